//! The generator behind seeded trees. Published pages depend on every bit of it, so it must never
//! change.

/// The SplitMix64 generator of Steele, Lea and Flood.
struct SplitMix64(u64);

impl SplitMix64 {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next()) * bound as u128) >> 64) as usize
    }
}

/// Fills `slots` with 1 to their count, shuffled by the inside-out Fisher–Yates method.
pub(super) fn deal(slots: &mut [u32], seed: u64) {
    let mut random = SplitMix64(seed);
    for index in 0..slots.len() {
        let other = random.below(index + 1);
        slots[index] = slots[other];
        slots[other] = index as u32 + 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_generator_gives_the_reference_outputs_of_splitmix64() {
        let mut random = SplitMix64(1_234_567);
        let outputs = [random.next(), random.next(), random.next()];
        assert_eq!(
            outputs,
            [
                6_457_827_717_110_365_317,
                3_203_168_211_198_807_973,
                9_817_491_932_198_370_423
            ]
        );
    }

    #[test]
    fn a_seed_deals_the_same_leaves_for_ever() {
        let mut slots = [0; 16];
        deal(&mut slots, 1);
        assert_eq!(
            slots,
            [1, 4, 16, 2, 11, 13, 15, 14, 5, 6, 8, 10, 3, 12, 7, 9]
        );
        deal(&mut slots, u64::MAX);
        assert_eq!(
            slots,
            [13, 4, 8, 15, 6, 2, 9, 1, 7, 12, 16, 3, 14, 11, 5, 10]
        );
    }
}

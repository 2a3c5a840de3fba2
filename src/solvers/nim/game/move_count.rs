//! Counts labelled positions by their number of winning moves.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x8};

use super::plane::{Vector, vectors};
use super::sweep::Tile;

pub(super) struct MoveCount {
    pub(super) lost: u64,
    pub(super) by_winning_moves: Vec<u64>,
}

impl MoveCount {
    /// Creates a count for positions with at most `most_moves` winning moves, which must be under
    /// 64.
    pub(super) fn new(most_moves: usize) -> Self {
        Self {
            lost: 0,
            by_winning_moves: vec![0; most_moves + 1],
        }
    }

    pub(super) fn add(&mut self, level: Level, tile: &Tile<'_>) {
        match self.by_winning_moves.len() - 1 {
            ..=3 => dispatch!(level, simd => self.add_in_binary::<_, 2, 4>(simd, tile)),
            4..=7 => dispatch!(level, simd => self.add_in_binary::<_, 3, 8>(simd, tile)),
            8..=15 => dispatch!(level, simd => self.add_in_binary::<_, 4, 16>(simd, tile)),
            _ => dispatch!(level, simd => self.add_in_binary::<_, 6, 64>(simd, tile)),
        }
    }

    /// Sums the heaps' bits for all positions of a vector at once, with one vector for each of the
    /// sum's binary `DIGITS`. `SUMS` is 2 to that power. Both are constants so that the digits stay
    /// in registers.
    #[inline(always)]
    fn add_in_binary<S: Simd, const DIGITS: usize, const SUMS: usize>(
        &mut self,
        simd: S,
        tile: &Tile<'_>,
    ) {
        let valid = vectors(tile.valid);
        let lost = vectors(tile.lost);
        let mut heaps: [&[Vector]; SUMS] = [&[]; SUMS];
        for (heap, winning) in heaps.iter_mut().zip(tile.winning_heaps()) {
            *heap = vectors(winning);
        }
        let heaps = &heaps[..self.by_winning_moves.len() - 1];
        let (pairs, odd_heap) = heaps.as_chunks();

        let zero = u64x8::splat(simd, 0);
        let mut lost_count = zero;
        let mut counts = [zero; SUMS];
        for at in 0..valid.len() {
            let mut digits = [zero; DIGITS];
            if let [winning] = odd_heap {
                digits[0] = u64x8::simd_from(simd, winning[at]);
            }
            for [first, second] in pairs {
                let first = u64x8::simd_from(simd, first[at]);
                let second = u64x8::simd_from(simd, second[at]);
                let mut carry = (first & second) | (digits[0] & (first | second));
                digits[0] ^= first ^ second;
                for digit in &mut digits[1..] {
                    let next_carry = *digit & carry;
                    *digit ^= carry;
                    carry = next_carry;
                }
            }
            // Sort the positions by their sum: each digit splits every group so far in two.
            let mut by_sum = [u64x8::simd_from(simd, valid[at]); SUMS];
            for (place, &digit) in digits.iter().enumerate() {
                for sum in 0..1 << place {
                    by_sum[sum + (1 << place)] = by_sum[sum] & digit;
                    by_sum[sum] &= !digit;
                }
            }
            for sum in 0..SUMS {
                counts[sum] += by_sum[sum].count_ones();
            }
            lost_count += u64x8::simd_from(simd, lost[at]).count_ones();
        }

        self.lost += lost_count.reduce_sum();
        for (total, count) in self.by_winning_moves.iter_mut().zip(counts) {
            *total += count.reduce_sum();
        }
    }
}

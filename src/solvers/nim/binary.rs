//! Heaps written in binary, and the moves that Bouton's rule recommends. Who wins is never decided
//! here, but by `game`.

use super::game::binary_sum;

/// Returns the number of binary digits of `size`. Zero has none.
pub(super) fn digits(size: u64) -> u32 {
    u64::BITS - size.leading_zeros()
}

/// Returns the place value of each column from the left, such as 4, 2, 1, for sizes up to
/// `largest`.
pub(super) fn places(largest: u64) -> Vec<u64> {
    (0..digits(largest).max(1))
        .rev()
        .map(|digit| 1 << digit)
        .collect()
}

pub(super) fn digit(size: u64, place: u64) -> &'static str {
    if size & place == 0 { "0" } else { "1" }
}

/// Returns the positions reached by cutting a heap `h` down to `h xor s`, wherever that is smaller.
/// `s` is the binary sum.
pub(super) fn rule_moves(heaps: &[u64]) -> Vec<Vec<u64>> {
    let sum = binary_sum(heaps);
    let cut = |heap: usize| {
        let mut reached = heaps.to_vec();
        reached[heap] ^= sum;
        (reached[heap] < heaps[heap]).then_some(reached)
    };
    (0..heaps.len()).filter_map(cut).collect()
}

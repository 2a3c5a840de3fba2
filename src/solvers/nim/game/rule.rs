//! Bouton's rule (1901), and its comparison with finished labels. Nothing here feeds back into the
//! labelling.
//!
//! The rule: a position is lost exactly when the binary sum of its heaps is zero. In misère play
//! the verdict is reversed where every heap holds at most one stone.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x8};

use super::layout::BitLayout;
use super::plane::{Plane, vectors, vectors_mut};
use super::sweep::Tile;

/// Returns the sum of the heaps in binary without carries, which is their xor.
pub(crate) fn binary_sum(heaps: &[u64]) -> u64 {
    sum_of(heaps.iter().copied())
}

fn sum_of(sizes: impl Iterator<Item = u64>) -> u64 {
    sizes.fold(0, |sum, size| sum ^ size)
}

/// The positions whose label is not what a rule predicts.
#[derive(Default)]
pub(super) struct Disagreements {
    pub(super) with_plain_rule: u64,
    /// Those of `with_plain_rule` whose heaps all hold 0 or 1.
    pub(super) on_single_stones: u64,
    pub(super) with_misere_rule: u64,
}

/// Counts where the labels differ from Bouton's rules. A position's binary sum is the xor of three
/// parts, which come from its tile, its word and its bit.
pub(super) struct Comparison {
    pub(super) disagreements: Disagreements,
    word_sums: Plane,
    /// For each sum up to 63, the bits of a word that have it. Entry 64 is empty, and serves all
    /// larger sums. It is `None` if a word holds one line, since bit i then has the sum i.
    bits_by_sum: Option<[u64; 65]>,
    /// The positions of a tile in which no heap is more than one stone above the tile's first
    /// position.
    single_stones: Plane,
    predicted_lost: Plane,
}

impl Comparison {
    pub(super) fn memory(layout: &BitLayout) -> u64 {
        3 * (layout.padded_words() * size_of::<u64>()) as u64
    }

    pub(super) fn new(layout: &BitLayout) -> Self {
        let [mut word_sums, mut single_stones, predicted_lost] =
            [layout.padded_words(); 3].map(Plane::zeroed);
        let single_stone_bits =
            layout.bits_where(|bit| layout.sizes_at_bit(bit).all(|size| size <= 1));
        for word in 0..layout.words {
            word_sums[word] = sum_of(layout.sizes_at_word(word));
            if layout.sizes_at_word(word).all(|size| size <= 1) {
                single_stones[word] = single_stone_bits;
            }
        }
        let bits_by_sum = (!layout.has_one_line_a_word()).then(|| {
            let mut bits = [0; 65];
            for bit in 0..layout.bits {
                let sum = sum_of(layout.sizes_at_bit(bit));
                bits[sum as usize] |= 1 << bit;
            }
            bits
        });
        Self {
            disagreements: Disagreements::default(),
            word_sums,
            bits_by_sum,
            single_stones,
            predicted_lost,
        }
    }

    pub(super) fn add(&mut self, level: Level, tile: &Tile<'_>) {
        dispatch!(level, simd => {
            self.predict(simd, binary_sum(tile.origin));
            self.compare(simd, tile);
        });
    }

    /// Fills `predicted_lost`. The whole sum is zero where the bit's part equals the xor of the
    /// other two.
    #[inline(always)]
    fn predict<S: Simd>(&mut self, simd: S, tile_sum: u64) {
        if let Some(bits_by_sum) = &self.bits_by_sum {
            for (predicted, word_sum) in self.predicted_lost.iter_mut().zip(self.word_sums.iter()) {
                *predicted = bits_by_sum[(tile_sum ^ word_sum).min(64) as usize];
            }
        } else {
            let zero = u64x8::splat(simd, 0);
            let one = u64x8::splat(simd, 1);
            let word_bits = u64x8::splat(simd, 64);
            let word_sums = vectors(&self.word_sums);
            let predicted = &mut vectors_mut(&mut self.predicted_lost)[..word_sums.len()];
            for at in 0..word_sums.len() {
                let bit = u64x8::simd_from(simd, word_sums[at]) ^ tile_sum;
                predicted[at] = *bit.simd_lt(word_bits).select(one << (bit & 63), zero);
            }
        }
    }

    #[inline(always)]
    fn compare<S: Simd>(&mut self, simd: S, tile: &Tile<'_>) {
        let lost = vectors(tile.lost);
        let valid = &vectors(tile.valid)[..lost.len()];
        let predicted = &vectors(&self.predicted_lost)[..lost.len()];
        let single_stones = &vectors(&self.single_stones)[..lost.len()];
        let has_single_stones = tile.origin.iter().all(|&size| size <= 1);

        let [mut plain, mut single, mut misere] = [u64x8::splat(simd, 0); 3];
        for at in 0..lost.len() {
            let valid = u64x8::simd_from(simd, valid[at]);
            let differing =
                (u64x8::simd_from(simd, predicted[at]) & valid) ^ u64x8::simd_from(simd, lost[at]);
            plain += differing.count_ones();
            if has_single_stones {
                let reversed = u64x8::simd_from(simd, single_stones[at]) & valid;
                single += (differing & reversed).count_ones();
                misere += (differing ^ reversed).count_ones();
            }
        }

        self.disagreements.with_plain_rule += plain.reduce_sum();
        self.disagreements.on_single_stones += single.reduce_sum();
        // The two rules differ only where every heap holds at most one stone.
        let with_misere_rule = if has_single_stones { misere } else { plain };
        self.disagreements.with_misere_rule += with_misere_rule.reduce_sum();
    }
}

//! Labels a box of positions tile by tile, remembering only which lines have met their lost
//! position.
//!
//! In each tile, vector passes close the positions that have a winning move into an earlier tile.
//! The scalar pass of `label` then takes the first open position of each line as lost. That pass
//! takes a step for each line, so short lines are slower for each position.
//!
//! `fearless_simd` picks the vector instructions at run time, as a `Level`. The tests hold each
//! level that the machine has equal to the portable one.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x8};

use super::Play;
use super::label::{Labeller, label_stretch};
use super::layout::{Axis, BitLayout, low_bits};
use super::plane::{Plane, vectors, vectors_mut};

/// The labels of one tile. Every plane has [`BitLayout::padded_words`] words.
pub(super) struct Tile<'a> {
    /// The heap sizes of the tile's first position.
    pub(super) origin: &'a [u64],
    /// The bits that stand for a position.
    pub(super) valid: &'a [u64],
    pub(super) lost: &'a [u64],
    seen: &'a [Plane],
    windows: &'a [usize],
}

impl Tile<'_> {
    /// Returns, for each heap, the positions where it has a winning move. Bits that are not `valid`
    /// mean nothing.
    #[inline(always)]
    pub(super) fn winning_heaps(&self) -> impl Iterator<Item = &[u64]> {
        self.seen
            .iter()
            .zip(self.windows)
            .map(|(seen, &start)| &seen[start..start + self.lost.len()])
    }

    #[cfg(test)]
    pub(super) fn with_labels<'a>(&'a self, lost: &'a [u64]) -> Tile<'a> {
        Tile { lost, ..*self }
    }
}

/// Hands every tile to `visit` in order, as soon as it is labelled.
pub(super) fn sweep(
    layout: &BitLayout,
    play: Play,
    level: Level,
    mut visit: impl FnMut(&Tile<'_>),
) {
    let mut sweep = Sweep::new(layout);
    for tile in 0..layout.tiles {
        let empty_is_won = tile == 0 && play == Play::Misere;
        dispatch!(level, simd => sweep.label_tile(simd, empty_is_won));
        visit(&sweep.tile());
        dispatch!(level, simd => sweep.mark_far_lines(simd));
        sweep.advance();
    }
}

/// Returns the bytes of the planes that a sweep holds.
pub(super) fn sweep_memory(layout: &BitLayout) -> u64 {
    let tiles: u64 = (0..layout.axes.len())
        .map(|axis| seen_tiles(layout, axis) as u64)
        .sum();
    (tiles + Sweep::SCRATCH_PLANES) * (layout.padded_words() * size_of::<u64>()) as u64
}

/// Returns the size of an axis's `seen` plane, in tiles. A step along a far axis skips `stride`
/// tiles, and each position in those is on a line of its own.
fn seen_tiles(layout: &BitLayout, axis: usize) -> usize {
    if layout.far().contains(&axis) {
        layout.axes[axis].tile.stride
    } else {
        1
    }
}

/// A shift that moves bits up a packed axis, and drops those that would leave their line.
struct Shift {
    by: u32,
    stays_on_line: u64,
}

struct Sweep<'a> {
    layout: &'a BitLayout,
    labeller: Labeller,
    /// For each packed axis, shifts by 1, 2, 4… sizes.
    shifts: Vec<Vec<Shift>>,
    /// Multiplying a position's bit by this gives that bit and those above it along the split axis.
    split_line: u64,
    origin: Vec<u64>,
    /// For each axis, the positions with a lost one below them on that line.
    seen: Vec<Plane>,
    /// Where this tile starts in each `seen` plane.
    windows: Vec<usize>,
    /// The lines of the split axis that met their lost position in an earlier word.
    carry: Plane,
    open: Plane,
    lost: Plane,
    /// The valid bits of a tile within the split axis, and of one at its end.
    valid: [Plane; 2],
}

impl<'a> Sweep<'a> {
    const SCRATCH_PLANES: u64 = 5;

    fn new(layout: &'a BitLayout) -> Self {
        let words = layout.padded_words();
        let split = &layout.axes[layout.split];
        Self {
            layout,
            labeller: Labeller::new(layout),
            shifts: layout.axes[..layout.split]
                .iter()
                .map(|axis| doubling_shifts(layout, axis))
                .collect(),
            split_line: (0..split.bit.radix)
                .map(|size| 1 << (size * split.bit.stride))
                .sum(),
            origin: vec![0; layout.axes.len()],
            seen: (0..layout.axes.len())
                .map(|axis| Plane::zeroed(seen_tiles(layout, axis) * words))
                .collect(),
            windows: vec![0; layout.axes.len()],
            carry: Plane::zeroed(words),
            open: Plane::zeroed(words),
            lost: Plane::zeroed(words),
            valid: [0, split.tile.radix as u64 - 1]
                .map(|tile| valid_bits(layout, tile * split.sizes_in_tile())),
        }
    }

    fn tile(&self) -> Tile<'_> {
        let valid = &self.valid[usize::from(self.is_at_end_of(self.layout.split))];
        Tile {
            origin: &self.origin,
            valid,
            lost: &self.lost,
            seen: &self.seen,
            windows: &self.windows,
        }
    }

    #[inline(always)]
    fn is_at_end_of(&self, axis: usize) -> bool {
        self.origin[axis] + self.layout.axes[axis].sizes_in_tile() >= self.layout.axes[axis].side
    }

    #[inline(always)]
    fn label_tile<S: Simd>(&mut self, simd: S, empty_is_won: bool) {
        self.find_open(simd);
        self.open[0] &= !u64::from(empty_is_won);
        if self.layout.axes[self.layout.split].word.radix > 1 {
            label_stretch(&self.open, &mut self.lost, &mut self.carry);
        } else {
            self.labeller.label(
                &mut self.open,
                &mut self.lost,
                &mut self.seen[self.layout.near.clone()],
            );
        }
        self.mark_packed_lines(simd);
        self.mark_split_lines(simd);
    }

    /// Finds the positions with no winning move into an earlier tile.
    #[inline(always)]
    fn find_open<S: Simd>(&mut self, simd: S) {
        let valid = &self.valid[usize::from(self.is_at_end_of(self.layout.split))];
        let open = vectors_mut(&mut self.open);
        let valid = &vectors(valid)[..open.len()];
        let carry = &vectors(&self.carry)[..open.len()];
        for at in 0..open.len() {
            open[at] = *(u64x8::simd_from(simd, valid[at]) & !u64x8::simd_from(simd, carry[at]));
        }
        for axis in self.layout.far() {
            let seen = &mut vectors_mut(&mut self.seen[axis][self.windows[axis]..])[..open.len()];
            if self.origin[axis] == 0 {
                // New lines start here, and reuse the storage of finished ones.
                seen.as_flattened_mut().fill(0);
                continue;
            }
            for at in 0..open.len() {
                open[at] = *(u64x8::simd_from(simd, open[at]) & !u64x8::simd_from(simd, seen[at]));
            }
        }
    }

    #[inline(always)]
    fn mark_packed_lines<S: Simd>(&mut self, simd: S) {
        let lost = vectors(&self.lost);
        for (shifts, seen) in self.shifts.iter().zip(&mut self.seen) {
            let seen = &mut vectors_mut(seen)[..lost.len()];
            for at in 0..lost.len() {
                let lost = u64x8::simd_from(simd, lost[at]);
                let mut from_lost = lost;
                for shift in shifts {
                    from_lost |= (from_lost << shift.by) & shift.stays_on_line;
                }
                seen[at] = *(from_lost & !lost);
            }
        }
    }

    #[inline(always)]
    fn mark_split_lines<S: Simd>(&mut self, simd: S) {
        let split = self.layout.axes[self.layout.split].bit;
        let largest_size = (self.layout.bits - split.stride) as u32;
        let line = self.split_line;
        let continuing_lines = if self.is_at_end_of(self.layout.split) {
            0
        } else {
            low_bits(split.stride)
        };
        let lost = vectors(&self.lost);
        let seen = &mut vectors_mut(&mut self.seen[self.layout.split])[..lost.len()];
        let carry = &mut vectors_mut(&mut self.carry)[..lost.len()];
        for at in 0..lost.len() {
            let lost = u64x8::simd_from(simd, lost[at]);
            // A line holds at most one lost position, so these products have no carries.
            let from_lost = (lost * line) | u64x8::simd_from(simd, carry[at]);
            seen[at] = *(from_lost & !lost);
            carry[at] = *(((from_lost >> largest_size) & continuing_lines) * line);
        }
    }

    #[inline(always)]
    fn mark_far_lines<S: Simd>(&mut self, simd: S) {
        let lost = vectors(&self.lost);
        for axis in self.layout.far() {
            if self.is_at_end_of(axis) {
                continue;
            }
            let seen = &mut vectors_mut(&mut self.seen[axis][self.windows[axis]..])[..lost.len()];
            for at in 0..lost.len() {
                seen[at] = *(u64x8::simd_from(simd, seen[at]) | u64x8::simd_from(simd, lost[at]));
            }
        }
    }

    fn advance(&mut self) {
        for axis in self.layout.far() {
            let next = self.windows[axis] + self.lost.len();
            self.windows[axis] = if next == self.seen[axis].len() {
                0
            } else {
                next
            };
        }
        for axis in self.layout.split..self.layout.axes.len() {
            if !self.is_at_end_of(axis) {
                self.origin[axis] += self.layout.axes[axis].sizes_in_tile();
                return;
            }
            self.origin[axis] = 0;
        }
    }
}

fn doubling_shifts(layout: &BitLayout, axis: &Axis) -> Vec<Shift> {
    let distances = (0..)
        .map(|power| 1 << power)
        .take_while(|&stones| stones < axis.bit.radix);
    let shift = |stones: usize| Shift {
        by: (stones * axis.bit.stride) as u32,
        stays_on_line: layout.bits_where(|bit| axis.bit.of(bit) >= stones),
    };
    distances.map(shift).collect()
}

/// Returns the bits that stand for a position, in a tile whose split heap starts at `first_size`.
fn valid_bits(layout: &BitLayout, first_size: u64) -> Plane {
    let split = &layout.axes[layout.split];
    let mut valid = Plane::zeroed(layout.padded_words());
    for (word, bits) in valid[..layout.words].iter_mut().enumerate() {
        let word_start = first_size + (split.word.of(word) * split.bit.radix) as u64;
        let sizes_left = split.side.saturating_sub(word_start);
        *bits = low_bits(sizes_left.min(split.bit.radix as u64) as usize * split.bit.stride);
    }
    valid
}

//! Finds the lost positions of one tile. This step cannot be vectorised, since each word depends on
//! the one before.
//!
//! A position is *open* while no move from it is known to reach a lost position. Every move leads
//! backwards, so the first open position of a line is lost, and it closes the positions above it on
//! each of its lines.

use super::layout::{BitLayout, low_bits};
use super::plane::Plane;

/// One line of heap 0, where a word holds several.
struct PackedLine {
    bits: u64,
    /// Multiplying a position's bit by this gives the bits of the positions in this word that reach
    /// it by a move in another heap.
    above: u64,
}

/// The step from one run of words to the next. The words of a tile form runs along its first near
/// axis, and each later run is one step up another near axis.
struct RunStep {
    /// The index of the axis among the near axes.
    axis: usize,
    stride: usize,
}

/// The precomputed masks and strides with which the tiles of one layout are labelled.
pub(super) struct Labeller {
    lines: Vec<PackedLine>,
    run_words: usize,
    /// The step that leads to each run.
    steps: Vec<Option<RunStep>>,
}

impl Labeller {
    pub(super) fn new(layout: &BitLayout) -> Self {
        let line_bits = layout.axes[0].bit.radix;
        let lines = (0..layout.bits).step_by(line_bits).map(|start| {
            let offsets = layout.axes[1..].iter().flat_map(|axis| {
                (1..axis.bit.radix - axis.bit.of(start)).map(|stones| stones * axis.bit.stride)
            });
            PackedLine {
                bits: low_bits(line_bits) << start,
                above: offsets.map(|offset| 1 << offset).sum(),
            }
        });
        let near = &layout.axes[layout.near.clone()];
        let run_words = near.first().map_or(1, |axis| axis.word.radix);
        let steps = (0..layout.words).step_by(run_words).map(|word| {
            let axis = near.iter().position(|axis| axis.word.of(word) > 0)?;
            Some(RunStep {
                axis,
                stride: near[axis].word.stride,
            })
        });
        Self {
            lines: lines.collect(),
            run_words,
            steps: steps.collect(),
        }
    }

    /// Fills `lost` and the `seen` plane of each near axis, given the positions that earlier tiles
    /// left `open`.
    #[inline(always)]
    pub(super) fn label(&self, open: &mut [u64], lost: &mut [u64], seen: &mut [Plane]) {
        if seen.is_empty() {
            lost[0] = self.lost_in_word(open[0]);
            return;
        }
        for (run, step) in self.steps.iter().enumerate() {
            let start = run * self.run_words;
            if let Some(RunStep { axis, stride }) = *step {
                let (seen_below, seen_here) =
                    seen[axis][start - stride..start + stride].split_at_mut(stride);
                let lost_below = &lost[start - stride..start];
                let open = &mut open[start..start + stride];
                for word in 0..stride {
                    seen_here[word] = seen_below[word] | lost_below[word];
                    open[word] &= !seen_here[word];
                }
            }
            let run = start..start + self.run_words;
            let open = &open[run.clone()];
            let lost = &mut lost[run.clone()];
            let seen = &mut seen[0][run];
            if self.lines.len() == 1 {
                label_run(open, lost, seen, lowest_bit);
            } else {
                label_run(open, lost, seen, |open| self.lost_in_word(open));
            }
        }
    }

    #[inline(always)]
    fn lost_in_word(&self, mut open: u64) -> u64 {
        let mut lost = 0;
        for line in &self.lines {
            let first = lowest_bit(open & line.bits);
            lost |= first;
            open &= !first.wrapping_mul(line.above);
        }
        lost
    }
}

#[inline(always)]
fn label_run(open: &[u64], lost: &mut [u64], seen: &mut [u64], lost_in_word: impl Fn(u64) -> u64) {
    let mut seen_so_far = 0;
    for word in 0..open.len() {
        seen[word] = seen_so_far;
        lost[word] = lost_in_word(open[word] & !seen_so_far);
        seen_so_far |= lost[word];
    }
}

/// Labels a tile of a game with one heap, where the whole tile is part of one line. `carry` says
/// whether an earlier tile had the lost position.
#[inline(always)]
pub(super) fn label_stretch(open: &[u64], lost: &mut [u64], carry: &mut [u64]) {
    let mut seen = carry[carry.len() - 1];
    for word in 0..open.len() {
        carry[word] = seen;
        lost[word] = lowest_bit(open[word] & !seen);
        if lost[word] != 0 {
            seen = !0;
        }
    }
}

#[inline(always)]
fn lowest_bit(word: u64) -> u64 {
    word & word.wrapping_neg()
}

//! Labels every position up to given heap sizes as won or lost.
//!
//! The work goes backwards: each lost position adds one winning move to every position that can
//! reach it. A position that has none by its turn is lost. Few positions are lost, so this is much
//! faster than trying every move of every position. Even with `repeat`, a position is visited at
//! most once for each move of the rules, since such a move connects it to at most one lost position.
//! So the work for a position does not grow with its heaps.

use super::{Advance, Moves, Play, positions_up_to};
use crate::base::ordering::Order as _;

/// How many positions are labelled between two reports of progress.
const BATCH: usize = 1 << 16;

/// The solved positions. They are in dictionary order, which puts each after its options.
pub(crate) struct LabelTable<'a> {
    moves: &'a Moves,
    play: Play,
    maxima: Vec<u64>,
    winning_moves: Vec<u8>,
}

/// A move, seen from the position that it leads to.
struct Step<'a> {
    take: &'a [u64],
    /// How far it goes in the table.
    stride: usize,
    /// The greatest common divisor of `take`: `[2, 4]` is the direction `[1, 2]` with the length 2.
    length: u64,
    /// The lengths of the earlier repeated moves in the same direction. A position that one of
    /// those reaches must not be counted again.
    earlier: Vec<u64>,
}

impl<'a> LabelTable<'a> {
    /// Labels all positions up to `maxima`, with one byte of memory for each.
    pub(crate) fn solve(
        moves: &'a Moves,
        maxima: &[u64],
        play: Play,
        advance: Advance<'_>,
    ) -> Self {
        let mut table = Self {
            moves,
            play,
            maxima: maxima.to_vec(),
            winning_moves: vec![0; positions_up_to(maxima) as usize],
        };
        let steps = table.steps();
        for start in (0..table.positions()).step_by(BATCH) {
            let batch = start..table.positions().min(start + BATCH);
            for index in batch.clone() {
                if table.is_lost_at(index) {
                    table.add_winning_moves_to(index, &steps);
                }
            }
            advance(batch.len() as u64);
        }
        table
    }

    fn steps(&self) -> Vec<Step<'a>> {
        let moves = self.moves;
        let mut steps: Vec<Step<'a>> = Vec::new();
        for take in moves.takes() {
            if moves.times(take, &self.maxima) == 0 {
                continue;
            }
            let length = take.iter().copied().fold(0, greatest_common_divisor);
            let overlaps = |other: &&Step<'_>| {
                let mut pairs = take.iter().zip(other.take);
                moves.repeats() && pairs.all(|(own, its)| own / length == its / other.length)
            };
            let earlier = steps.iter().filter(overlaps).map(|other| other.length);
            steps.push(Step {
                take,
                stride: self.index(take),
                length,
                earlier: earlier.collect(),
            });
        }
        steps
    }

    fn add_winning_moves_to(&mut self, lost: usize, steps: &[Step<'_>]) {
        let mut room = self.position(lost);
        for (size, max) in room.iter_mut().zip(&self.maxima) {
            *size = max - *size;
        }
        for step in steps {
            for times in 1..=self.moves.times(step.take, &room) {
                let reaches = |length: &u64| (times * step.length).is_multiple_of(*length);
                if !step.earlier.iter().any(reaches) {
                    self.winning_moves[lost + times as usize * step.stride] += 1;
                }
            }
        }
    }

    pub(crate) fn positions(&self) -> usize {
        self.winning_moves.len()
    }

    fn index(&self, heaps: &[u64]) -> usize {
        let digits = heaps.iter().zip(&self.maxima);
        digits.fold(0, |index, (size, max)| index * (max + 1) + size) as usize
    }

    pub(crate) fn position(&self, index: usize) -> Vec<u64> {
        let mut rest = index as u64;
        let mut heaps = self.maxima.clone();
        for heap in heaps.iter_mut().rev() {
            let side = *heap + 1;
            *heap = rest % side;
            rest /= side;
        }
        heaps
    }

    #[inline]
    pub(crate) fn is_lost_at(&self, index: usize) -> bool {
        self.winning_moves[index] == 0
            && (self.play == Play::Normal || self.moves.can_move(&self.position(index)))
    }

    pub(crate) fn is_lost(&self, heaps: &[u64]) -> bool {
        self.is_lost_at(self.index(heaps))
    }

    /// Returns the indices of the lost positions.
    pub(crate) fn lost(&self) -> impl Iterator<Item = usize> {
        (0..self.positions()).filter(|index| self.is_lost_at(*index))
    }

    /// Returns the lost positions one move from `heaps`, in dictionary order.
    pub(crate) fn winning_moves(&self, heaps: &[u64]) -> Vec<Vec<u64>> {
        let options = self.moves.options(heaps);
        let mut lost: Vec<_> = options.filter(|option| self.is_lost(option)).collect();
        lost.order();
        lost.dedup();
        lost
    }

    /// Counts the positions by their number of winning moves, up to the last count that is not 0.
    pub(crate) fn by_winning_moves(&self) -> Vec<u64> {
        let mut counts = [0; 256];
        for &winning_moves in &self.winning_moves {
            counts[usize::from(winning_moves)] += 1;
        }
        let last = counts.iter().rposition(|count| *count > 0).unwrap_or(0);
        counts[..=last].to_vec()
    }
}

fn greatest_common_divisor(first: u64, second: u64) -> u64 {
    match second {
        0 => first,
        _ => greatest_common_divisor(second, first % second),
    }
}

//! The Grundy values of one heap, in a game whose moves take stones and never split the heap.

use super::{Advance, Moves};

/// The largest repeated move that keeps a running set of values for each remainder. A larger one
/// has so few multiples that trying each is as fast.
const SHORT_MOVE: usize = u64::BITS as usize;

/// A set of Grundy values, with a bit for each.
#[derive(Clone, Default)]
pub(super) struct ValueSet(Vec<u64>);

impl ValueSet {
    pub(super) fn insert(&mut self, value: u32) {
        let word = (value / u64::BITS) as usize;
        self.grow_to(word + 1);
        self.0[word] |= 1 << (value % u64::BITS);
    }

    pub(super) fn include(&mut self, other: &Self) {
        self.grow_to(other.0.len());
        for (word, others) in self.0.iter_mut().zip(&other.0) {
            *word |= others;
        }
    }

    fn grow_to(&mut self, words: usize) {
        if self.0.len() < words {
            self.0.resize(words, 0);
        }
    }

    /// Returns the least value that is missing, the *mex*, and empties the set.
    pub(super) fn take_mex(&mut self) -> u32 {
        let full = self.0.iter().take_while(|word| **word == u64::MAX).count();
        let rest = self.0.get(full).map_or(0, |word| word.trailing_ones());
        self.0.clear();
        full as u32 * u64::BITS + rest
    }
}

/// Returns the values of the sizes from 0 to `max`. The moves must be for one heap.
pub(crate) fn one_heap_values(moves: &Moves, max: usize, advance: Advance<'_>) -> Vec<u32> {
    let takes = moves.takes().iter().map(|take| take[0]);
    let fitting = takes.filter(|take| *take <= max as u64);
    let (short, listed): (Vec<usize>, Vec<usize>) = fitting
        .map(|take| take as usize)
        .partition(|take| moves.repeats() && *take <= SHORT_MOVE);
    let most_times = if moves.repeats() { max } else { 1 };
    // Repeating "take 3" leads from 10 to 7, 4 and 1: the smaller sizes with the same remainder. So
    // one set of values for each remainder serves all sizes.
    let mut by_remainder: Vec<Vec<ValueSet>> = short
        .iter()
        .map(|take| vec![ValueSet::default(); *take])
        .collect();

    let mut values = Vec::with_capacity(max + 1);
    let mut reached = ValueSet::default();
    for size in 0..=max {
        for sets in &by_remainder {
            reached.include(&sets[size % sets.len()]);
        }
        for take in &listed {
            for times in 1..=most_times.min(size / take) {
                reached.insert(values[size - times * take]);
            }
        }
        let value = reached.take_mex();
        for (sets, take) in by_remainder.iter_mut().zip(&short) {
            sets[size % take].insert(value);
        }
        values.push(value);
    }
    advance(values.len() as u64);
    values
}

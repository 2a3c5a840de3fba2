//! Octal games, in which a move takes stones from one heap and may split what is left.

use std::collections::{HashSet, VecDeque};

use super::Advance;
use super::grundy::ValueSet;

/// The digits of an octal code after its point. The first is about taking one stone, the second
/// two, and so on. Each digit is a sum: 1 if the move may leave no heap, 2 if it may leave one, and
/// 4 if it may leave two. Kayles is 0.77.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Octal(Vec<u8>);

impl Octal {
    /// Each digit must be below 8.
    pub(crate) fn new(mut digits: Vec<u8>) -> Self {
        while digits.last() == Some(&0) {
            digits.pop();
        }
        Self(digits)
    }

    pub(crate) fn digits(&self) -> &[u8] {
        &self.0
    }

    pub(crate) fn largest_take(&self) -> usize {
        self.0.len()
    }

    fn allows(&self, take: usize, heaps_left: usize) -> bool {
        self.0[take - 1] & (1 << heaps_left) != 0
    }

    /// Returns the two parts that each move leaves of a heap, the smaller first. Both may be empty.
    pub(crate) fn parts(&self, size: usize) -> impl Iterator<Item = [usize; 2]> {
        (1..=self.largest_take().min(size)).flat_map(move |take| {
            let rest = size - take;
            let splits = (0..=rest / 2).map(move |smaller| [smaller, rest - smaller]);
            splits.filter(move |parts| {
                self.allows(take, parts.iter().filter(|part| **part > 0).count())
            })
        })
    }

    /// Returns the positions one move away, without their empty heaps.
    pub(crate) fn options(&self, heaps: &[u64]) -> impl Iterator<Item = Vec<u64>> {
        (0..heaps.len()).flat_map(move |heap| {
            self.parts(heaps[heap] as usize).map(move |parts| {
                let parts = parts.map(|part| part as u64);
                let mut option = [&heaps[..heap], &parts[..], &heaps[heap + 1..]].concat();
                option.retain(|size| *size > 0);
                option
            })
        })
    }

    /// Returns the positions one move away whose Grundy value is 0. Those with the same heaps in
    /// another order count once.
    pub(crate) fn winning_moves(&self, heaps: &[u64], values: &[u32]) -> Vec<Vec<u64>> {
        let mut seen = HashSet::new();
        let is_new = |option: &Vec<u64>| {
            let mut sorted = option.clone();
            sorted.sort_unstable();
            seen.insert(sorted)
        };
        let options = self.options(heaps);
        let lost = options.filter(|option| binary_sum(option, values) == 0);
        lost.filter(is_new).collect()
    }

    /// Returns the Grundy values of the sizes from 0 to `max`.
    pub(crate) fn values(&self, max: usize, advance: Advance<'_>) -> Vec<u32> {
        let can_split = (1..=self.largest_take()).any(|take| self.allows(take, 2));
        let mut values: Vec<u32> = Vec::with_capacity(max + 1);
        // For each of the latest sizes, newest first, the values of all ways to split it in two.
        // Each digit that allows a split reuses them.
        let mut splits: VecDeque<ValueSet> = VecDeque::new();
        let mut reached = ValueSet::default();
        let mut largest = 0;
        for size in 0..=max {
            for take in 1..=self.largest_take().min(size) {
                let rest = size - take;
                if self.allows(take, rest.min(1)) {
                    reached.insert(values[rest]);
                }
                if self.allows(take, 2) {
                    reached.include(&splits[take - 1]);
                }
            }
            let value = reached.take_mex();
            if can_split {
                splits.push_front(split_values(values.get(1..).unwrap_or(&[]), largest));
                splits.truncate(self.largest_take());
            }
            largest = largest.max(value);
            values.push(value);
            advance(1);
        }
        values
    }
}

/// Returns the values of all ways to split a heap of n stones in two. `smaller` holds the values of
/// the sizes 1 to n − 1, and `largest` is the greatest of them.
fn split_values(smaller: &[u32], largest: u32) -> ValueSet {
    // This loop takes nearly all the time, and storing a byte is faster than setting a bit.
    let mut is_reached = vec![false; (largest as usize + 1).next_power_of_two()];
    let half = &smaller[..smaller.len().div_ceil(2)];
    for (left, right) in half.iter().zip(smaller.iter().rev()) {
        is_reached[(left ^ right) as usize] = true;
    }
    let mut set = ValueSet::default();
    for (value, _) in (0..).zip(is_reached).filter(|(_, is_reached)| *is_reached) {
        set.insert(value);
    }
    set
}

/// Returns the Grundy value of several heaps, by the theorem of Sprague and Grundy.
pub(crate) fn binary_sum(heaps: &[u64], values: &[u32]) -> u32 {
    let each = heaps.iter().map(|size| values[*size as usize]);
    each.fold(0, |sum, value| sum ^ value)
}

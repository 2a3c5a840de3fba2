//! The reference for tests: plain solvers that try every move.

use std::collections::{BTreeMap, BTreeSet};

/// Whether a position is lost, and its winning moves.
pub(crate) type Verdict = (bool, Vec<Vec<u64>>);

fn options(takes: &[Vec<u64>], repeat: bool, heaps: &[u64]) -> BTreeSet<Vec<u64>> {
    let mut options = BTreeSet::new();
    for take in takes {
        let mut left = heaps.to_vec();
        while left.iter().zip(take).all(|(size, taken)| size >= taken) {
            left = left.iter().zip(take).map(|(a, b)| a - b).collect();
            options.insert(left.clone());
            if !repeat {
                break;
            }
        }
    }
    options
}

/// Solves every position with heaps of up to `maxima`.
pub(crate) fn solve(
    takes: &[Vec<u64>],
    repeat: bool,
    maxima: &[u64],
    misere: bool,
) -> BTreeMap<Vec<u64>, Verdict> {
    let mut positions = vec![Vec::new()];
    for &max in maxima {
        let extend = |start: Vec<u64>| (0..=max).map(move |last| [&start[..], &[last]].concat());
        positions = positions.into_iter().flat_map(extend).collect();
    }
    let mut solved: BTreeMap<Vec<u64>, Verdict> = BTreeMap::new();
    for heaps in positions {
        let options = options(takes, repeat, &heaps);
        let is_won_already = misere && options.is_empty();
        let winning: Vec<_> = options.into_iter().filter(|to| solved[to].0).collect();
        solved.insert(heaps, (winning.is_empty() && !is_won_already, winning));
    }
    solved
}

fn mex(values: &BTreeSet<u32>) -> u32 {
    (0..).find(|value| !values.contains(value)).unwrap()
}

pub(crate) fn one_heap_values(takes: &[Vec<u64>], repeat: bool, max: u64) -> Vec<u32> {
    let mut values = Vec::new();
    for size in 0..=max {
        let options = options(takes, repeat, &[size]);
        let reached = options.iter().map(|to| values[to[0] as usize]).collect();
        values.push(mex(&reached));
    }
    values
}

pub(crate) fn octal_values(digits: &[u8], max: usize) -> Vec<u32> {
    let mut values: Vec<u32> = Vec::new();
    for size in 0..=max {
        let mut reached = BTreeSet::new();
        for (take, digit) in (1..=size).zip(digits) {
            let rest = size - take;
            if digit & 1 != 0 && rest == 0 {
                reached.insert(0);
            }
            if digit & 2 != 0 && rest > 0 {
                reached.insert(values[rest]);
            }
            if digit & 4 != 0 {
                reached.extend((1..rest).map(|left| values[left] ^ values[rest - left]));
            }
        }
        values.push(mex(&reached));
    }
    values
}

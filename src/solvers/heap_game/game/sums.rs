//! Checks the theorem of Sprague and Grundy against a plain search of positions with several heaps.

use std::collections::HashSet;

use serde::Serialize;

use super::{Octal, binary_sum};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Sums {
    /// The most stones in a position that was searched.
    pub stones: u64,
    pub positions: u64,
    pub lost: u64,
    /// The positions where the theorem and the search disagree.
    pub disagreements: u64,
}

/// Searches every way to put up to `stones` stones in heaps, whose order does not count. The search
/// never looks at `values`, which must reach the size `stones`.
pub(crate) fn compare_sums(octal: &Octal, stones: u64, values: &[u32]) -> Sums {
    let mut sums = Sums {
        stones,
        ..Sums::default()
    };
    let mut lost: HashSet<Vec<u64>> = HashSet::new();
    for total in 0..=stones {
        each_partition(total, &mut Vec::new(), &mut |heaps| {
            let is_lost = !octal.options(heaps).any(|mut option| {
                option.sort_unstable();
                lost.contains(&option)
            });
            if is_lost {
                lost.insert(heaps.to_vec());
            }
            sums.positions += 1;
            sums.lost += u64::from(is_lost);
            sums.disagreements += u64::from(is_lost != (binary_sum(heaps, values) == 0));
        });
    }
    sums
}

/// Visits each way to add heaps with `rest` stones in all, such that the sizes never fall.
fn each_partition(rest: u64, heaps: &mut Vec<u64>, visit: &mut impl FnMut(&[u64])) {
    if rest == 0 {
        visit(heaps);
    }
    for size in heaps.last().copied().unwrap_or(1)..=rest {
        heaps.push(size);
        each_partition(rest - size, heaps, visit);
        heaps.pop();
    }
}

//! Finds the cheapest way to cut two sequences into matching runs, in near-linear time.
//!
//! A full search fills a table of all pairs of positions. This one fills a band along a guide, and widens the band
//! while the best path touches its edge. The guide passes through the items that are plainly each other's, and
//! follows the lengths of the others in between.

use std::collections::HashMap;

use super::diff;
use crate::base::source::Span;

/// How far the search strays from the guide, at first and at most.
const NARROWEST: usize = 16;
const WIDEST: usize = 512;

/// What the guide knows of an item.
#[derive(Clone, Copy)]
pub(super) struct Landmark {
    /// Two items belong together if they alone have this value. 0 says nothing.
    pub signature: u128,
    pub length: f32,
}

/// Takes the size of a run on the left, that of its match on the right, and their cost.
pub(super) type Offer<'a> = &'a mut dyn FnMut(usize, usize, f32);

/// Returns pairs of runs that cover both sides.
///
/// `runs(i, j, offer)` offers the pairs that may end after `i` and `j` items. They include each lone item.
pub(super) fn cheapest(
    left: &[Landmark],
    right: &[Landmark],
    runs: impl Fn(usize, usize, Offer<'_>),
) -> Vec<(Span, Span)> {
    let guide = guide(left, right);
    let mut width = NARROWEST;
    loop {
        let row =
            |i: usize| guide[i].saturating_sub(width)..(guide[i + 1] + width).min(right.len()) + 1;
        let path = search(left.len(), right.len(), row, &runs);
        let is_near_edge = |(i, j): &(Span, Span)| {
            let (row, margin) = (row(i.end), width / 4);
            (row.start > 0 && j.end < row.start + margin)
                || (row.end <= right.len() && j.end + margin >= row.end)
        };
        if width >= WIDEST || !path.iter().any(is_near_edge) {
            return path;
        }
        width *= 2;
    }
}

fn search(
    rows: usize,
    columns: usize,
    row: impl Fn(usize) -> Span,
    runs: impl Fn(usize, usize, Offer<'_>),
) -> Vec<(Span, Span)> {
    // Each cell has the least cost of reaching it, and the sizes of the last runs on that way.
    let mut table: Vec<Vec<(f32, u8, u8)>> = Vec::new();
    for i in 0..=rows {
        table.push(Vec::new());
        for j in row(i) {
            let mut best = (if i + j == 0 { 0.0 } else { f32::INFINITY }, 0, 0);
            runs(i, j, &mut |left, right, cost| {
                let column = (j - right).checked_sub(row(i - left).start);
                let before = column.and_then(|column| table[i - left].get(column));
                if let Some((so_far, ..)) = before.filter(|before| before.0 + cost < best.0) {
                    best = (so_far + cost, left as u8, right as u8);
                }
            });
            table[i].push(best);
        }
    }
    let (mut path, mut i, mut j) = (Vec::new(), rows, columns);
    while i + j > 0 {
        let (_, left, right) = table[i][j - row(i).start];
        let start = (i - usize::from(left), j - usize::from(right));
        path.push((start.0..i, start.1..j));
        (i, j) = start;
    }
    path.reverse();
    path
}

/// Returns the likely position on the right for each position on the left, and then the right's end.
fn guide(left: &[Landmark], right: &[Landmark]) -> Vec<usize> {
    let [(left_at, left_signatures), (right_at, right_signatures)] = [left, right].map(unique);
    let anchors = diff::matches(&left_signatures, &right_signatures).into_iter();
    let anchors = anchors.map(|(i, j)| (left_at[i], right_at[j]));
    let total =
        |items: &[Landmark]| items.iter().map(|item| f64::from(item.length)).sum::<f64>() + 1.0;
    let (mut guide, mut j) = (vec![0], 0);
    for (left_end, right_end) in anchors.chain([(left.len(), right.len())]) {
        let stretch = &left[guide.len() - 1..left_end];
        let (scale, mut lead) = (total(&right[j..right_end]) / total(stretch), 0.0);
        for item in stretch {
            lead += scale * f64::from(item.length);
            while j < right_end && lead > 0.0 {
                lead -= f64::from(right[j].length);
                j += 1;
            }
            guide.push(j);
        }
        j = right_end;
    }
    guide.push(right.len());
    guide
}

/// Returns the positions and the signatures of the items that share theirs with no other.
fn unique(items: &[Landmark]) -> (Vec<usize>, Vec<u128>) {
    let mut counts: HashMap<u128, usize> = HashMap::from([(0, 1)]);
    for item in items {
        *counts.entry(item.signature).or_default() += 1;
    }
    let signatures = items.iter().map(|item| item.signature).enumerate();
    signatures
        .filter(|(_, signature)| counts[signature] == 1)
        .unzip()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Levenshtein's distance, from the whole table.
    fn distance(left: &[u8], right: &[u8]) -> usize {
        let mut row = Vec::from_iter(0..=right.len());
        for (i, a) in (1..).zip(left) {
            let above = std::mem::replace(&mut row, vec![i]);
            for (j, b) in right.iter().enumerate() {
                row.push(
                    (above[j] + usize::from(a != b))
                        .min(above[j + 1] + 1)
                        .min(row[j] + 1),
                );
            }
        }
        row[right.len()]
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(40))]

        #[test]
        fn the_band_finds_what_the_whole_table_does(left in proptest::collection::vec(0..200_u8, 0..200), at in 0..200_usize, gone in 0..90_usize, added in proptest::collection::vec(200..=255_u8, 0..9)) {
            let right = [&left[..at.min(left.len())], &added, &left[(at + gone).min(left.len())..]].concat();
            let landmarks = |items: &[u8]| Vec::from_iter(items.iter().map(|item| Landmark { signature: (*item).into(), length: 1.0 }));
            let path = cheapest(&landmarks(&left), &landmarks(&right), |i, j, offer| {
                if i > 0 && j > 0 { offer(1, 1, f32::from(left[i - 1] != right[j - 1])) }
                if i > 0 { offer(1, 0, 1.0) }
                if j > 0 { offer(0, 1, 1.0) }
            });
            let cost = path.into_iter().filter(|(i, j)| left[i.clone()] != right[j.clone()]).count();
            prop_assert_eq!(cost, distance(&left, &right));
        }
    }
}

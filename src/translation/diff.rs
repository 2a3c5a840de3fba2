//! Finds what two sequences have in common.

use std::collections::HashSet;

use crate::base::source::Span;

/// Sequences that need a larger table count as having nothing in common.
const MOST_CELLS: usize = 4 << 20;

/// A stretch of the old sequence, and what stands for it in the new one.
pub(crate) struct Step {
    pub old: Span,
    pub new: Span,
    pub is_equal: bool,
}

/// Returns equal and differing stretches in turn, with as much equal as can be.
pub(crate) fn steps<T: PartialEq>(old: &[T], new: &[T]) -> Vec<Step> {
    let is_same = |(old, new): &(&T, &T)| old == new;
    let head = old.iter().zip(new).take_while(is_same).count();
    let ends = old[head..].iter().rev().zip(new[head..].iter().rev());
    let tail = ends.take_while(is_same).count();
    let (old_end, new_end) = (old.len() - tail, new.len() - tail);
    let score = |i: usize, j: usize| u32::from(old[i] == new[j]);
    let pairs = (0..head)
        .zip(0..head)
        .chain(best_pairs(head..old_end, head..new_end, score))
        .chain((old_end..old.len()).zip(new_end..));

    let mut steps: Vec<Step> = Vec::new();
    let mut from = (0, 0);
    for (i, j) in pairs.chain([(old.len(), new.len())]) {
        if (i, j) != from {
            steps.push(Step {
                old: from.0..i,
                new: from.1..j,
                is_equal: false,
            });
        }
        from = (i + 1, j + 1);
        match steps.last_mut() {
            _ if i == old.len() => {}
            Some(last) if last.is_equal => (last.old.end, last.new.end) = from,
            _ => steps.push(Step {
                old: i..i + 1,
                new: j..j + 1,
                is_equal: true,
            }),
        }
    }
    steps
}

/// Returns the pairs of indices, rising on both sides, with the greatest total score. A score of 0 forbids a pair.
pub(super) fn best_pairs(
    left: Span,
    right: Span,
    score: impl Fn(usize, usize) -> u32,
) -> Vec<(usize, usize)> {
    let width = right.len() + 1;
    if left.len().saturating_mul(width) > MOST_CELLS {
        return Vec::new();
    }
    let cell = |i: usize, j: usize| (i - left.start) * width + j - right.start;
    let mut best = vec![0; (left.len() + 1) * width];
    for i in left.clone().rev() {
        for j in right.clone().rev() {
            let paired = score(i, j) + best[cell(i + 1, j + 1)];
            best[cell(i, j)] = paired.max(best[cell(i + 1, j)]).max(best[cell(i, j + 1)]);
        }
    }
    let (mut pairs, mut i, mut j) = (Vec::new(), left.start, right.start);
    while i < left.end && j < right.end {
        let gain = score(i, j);
        if gain > 0 && best[cell(i, j)] == gain + best[cell(i + 1, j + 1)] {
            pairs.push((i, j));
            (i, j) = (i + 1, j + 1);
        } else if best[cell(i, j)] == best[cell(i + 1, j)] {
            i += 1;
        } else {
            j += 1;
        }
    }
    pairs
}

/// The words of a text, to tell how near another is.
pub(super) struct Vocabulary<'a>(HashSet<&'a str>);

impl<'a> Vocabulary<'a> {
    pub(super) fn of(text: &'a str) -> Self {
        let words = text.split(|c: char| !c.is_alphanumeric());
        Self(words.filter(|word| !word.is_empty()).collect())
    }

    /// Returns the share of words that both have, in percent.
    pub(super) fn likeness(&self, other: &Self) -> u32 {
        let shared = self.0.intersection(&other.0).count();
        (200 * shared / (self.0.len() + other.0.len()).max(1)) as u32
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn longest_common(old: &[u8], new: &[u8]) -> usize {
        match (old, new) {
            ([a, old @ ..], [b, new @ ..]) if a == b => 1 + longest_common(old, new),
            ([_, old_rest @ ..], [_, new_rest @ ..]) => {
                longest_common(old_rest, new).max(longest_common(old, new_rest))
            }
            _ => 0,
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]

        #[test]
        fn steps_cover_both_sides_and_keep_the_most(old in "[abc]{0,8}", new in "[abc]{0,8}") {
            let steps = steps(old.as_bytes(), new.as_bytes());
            prop_assert_eq!(&steps.iter().map(|step| &old[step.old.clone()]).collect::<String>(), &old);
            prop_assert_eq!(&steps.iter().map(|step| &new[step.new.clone()]).collect::<String>(), &new);
            let mut kept = 0;
            for step in steps.iter().filter(|step| step.is_equal) {
                prop_assert_eq!(&old[step.old.clone()], &new[step.new.clone()]);
                kept += step.old.len();
            }
            prop_assert_eq!(kept, longest_common(old.as_bytes(), new.as_bytes()));
        }
    }
}

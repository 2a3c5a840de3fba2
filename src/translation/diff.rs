//! Finds what two sequences have in common.

use std::collections::HashSet;
use std::hash::Hash;

use imara_diff::{Algorithm, Diff, InternedInput, Interner};

use crate::base::source::Span;

/// A stretch of the old sequence, and what stands for it in the new one.
pub(crate) struct Step {
    pub old: Span,
    pub new: Span,
    pub is_equal: bool,
}

/// Returns equal and differing stretches in turn, in near-linear time.
pub(crate) fn steps<T: Hash + Eq>(old: &[T], new: &[T]) -> Vec<Step> {
    if old == new && !old.is_empty() {
        let (old, new, is_equal) = (0..old.len(), 0..new.len(), true);
        return vec![Step { old, new, is_equal }];
    }
    let mut input = InternedInput {
        before: Vec::new(),
        after: Vec::new(),
        interner: Interner::new(old.len()),
    };
    input.update_before(old.iter());
    input.update_after(new.iter());
    let diff = Diff::compute(Algorithm::Myers, &input);
    let span = |range: std::ops::Range<u32>| range.start as usize..range.end as usize;
    let hunks = diff
        .hunks()
        .map(|hunk| (span(hunk.before), span(hunk.after)));
    let (mut steps, mut from) = (Vec::new(), (0, 0));
    for (removed, added) in hunks.chain([(old.len()..old.len(), new.len()..new.len())]) {
        steps.push(Step {
            old: from.0..removed.start,
            new: from.1..added.start,
            is_equal: true,
        });
        from = (removed.end, added.end);
        steps.push(Step {
            old: removed,
            new: added,
            is_equal: false,
        });
    }
    steps.retain(|step| step.old.len() + step.new.len() > 0);
    steps
}

/// Returns the indices of the items that stay, in both sequences.
pub(super) fn matches<T: Hash + Eq>(old: &[T], new: &[T]) -> Vec<(usize, usize)> {
    let equal = steps(old, new).into_iter().filter(|step| step.is_equal);
    equal.flat_map(|step| step.old.zip(step.new)).collect()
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

    /// Tells whether `other` has at least two thirds of these words.
    pub(super) fn is_mostly_in(&self, other: &Self) -> bool {
        !self.0.is_empty() && 3 * self.0.intersection(&other.0).count() >= 2 * self.0.len()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]

        #[test]
        fn steps_cover_both_sides(old in "[abc]{0,8}", new in "[abc]{0,8}") {
            let steps = steps(old.as_bytes(), new.as_bytes());
            prop_assert_eq!(&steps.iter().map(|step| &old[step.old.clone()]).collect::<String>(), &old);
            prop_assert_eq!(&steps.iter().map(|step| &new[step.new.clone()]).collect::<String>(), &new);
            for step in steps.iter().filter(|step| step.is_equal) {
                prop_assert_eq!(&old[step.old.clone()], &new[step.new.clone()]);
            }
            prop_assert_eq!(steps.iter().all(|step| step.is_equal), old == new);
        }
    }
}

//! Follows each unit of a source page from the text that was translated to today's.

use std::collections::HashSet;

use super::band::{self, Landmark};
use super::diff::{self, Vocabulary};
use super::outline::{Outline, Unit};
use crate::base::ordering::Order as _;
use crate::base::source::Span;

/// One unit of the source, by its index in the old and the new text. It is in one of them at least.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub old: Option<usize>,
    pub new: Option<usize>,
}

/// Returns the slots of the title, the body and the footnotes, in order.
pub(super) fn slots(old: &Outline, new: &Outline) -> Vec<Slot> {
    let (old_start, new_start) = (old.first_in_order(), new.first_in_order());
    let [old_keys, new_keys] = [&old.units[old_start..], &new.units[new_start..]].map(|units| {
        let keys = units
            .iter()
            .map(|unit| (unit.content, &unit.forms, unit.in_footnote));
        keys.collect::<Vec<_>>()
    });
    let steps = diff::steps(&old_keys, &new_keys);
    let differing = || steps.iter().filter(|step| !step.is_equal);
    let removed: HashSet<_> = differing()
        .flat_map(|step| &old_keys[step.old.clone()])
        .map(|key| key.0)
        .collect();
    let added: HashSet<_> = differing()
        .flat_map(|step| &new_keys[step.new.clone()])
        .map(|key| key.0)
        .collect();
    let moved = &removed & &added;

    let mut slots = Vec::new();
    for step in &steps {
        let left = old_start + step.old.start..old_start + step.old.end;
        let right = new_start + step.new.start..new_start + step.new.end;
        let pairs = match step.is_equal {
            true => left.clone().zip(right.clone()).collect(),
            false => rewritten(&old.units, left.clone(), &new.units, right.clone(), &moved),
        };
        let mut from = (left.start, right.start);
        for (i, j) in pairs.into_iter().chain([(left.end, right.end)]) {
            slots.extend((from.0..i).map(|old| Slot {
                old: Some(old),
                new: None,
            }));
            slots.extend((from.1..j).map(|new| Slot {
                old: None,
                new: Some(new),
            }));
            slots.extend((i < left.end).then_some(Slot {
                old: Some(i),
                new: Some(j),
            }));
            from = (i + 1, j + 1);
        }
    }
    // Where the body ends in a change, its new units must still come before the old footnotes.
    slots.order_by_key(|slot| slot.unit(old, new).in_footnote);
    slots
}

impl Slot {
    /// Returns today's unit, or else the old one.
    pub(super) fn unit<'a>(self, old: &'a Outline, new: &'a Outline) -> &'a Unit {
        match self.new {
            Some(index) => &new.units[index],
            None => &old.units[self.old.unwrap_or_default()],
        }
    }
}

/// Pairs the units of a stretch that differs with those that they most likely became.
fn rewritten(
    old: &[Unit],
    left: Span,
    new: &[Unit],
    right: Span,
    moved: &HashSet<u64>,
) -> Vec<(usize, usize)> {
    let [old_words, new_words] = [&old[left.clone()], &new[right.clone()]]
        .map(|units| Vec::from_iter(units.iter().map(|unit| Vocabulary::of(&unit.lines))));
    let landmarks = |units: &[Unit]| {
        let landmark = |unit: &Unit| Landmark {
            signature: unit.signature(),
            length: unit.lines.len() as f32,
        };
        Vec::from_iter(units.iter().map(landmark))
    };
    let (old, new) = (&old[left.clone()], &new[right.clone()]);
    let path = band::cheapest(&landmarks(old), &landmarks(new), |i, j, offer| {
        if let (Some(before), Some(after)) = (old[..i].last(), new[..j].last()) {
            let has_moved = before.content != after.content
                && (moved.contains(&before.content) || moved.contains(&after.content));
            if !has_moved && before.role == after.role && before.in_footnote == after.in_footnote {
                offer(
                    1,
                    1,
                    -1.0 - old_words[i - 1].likeness(&new_words[j - 1]) as f32,
                );
            }
        }
        if i > 0 {
            offer(1, 0, 0.0);
        }
        if j > 0 {
            offer(0, 1, 0.0);
        }
    });
    let pairs = path.into_iter().filter(|(i, j)| i.len() == j.len());
    pairs
        .map(|(i, j)| (left.start + i.start, right.start + j.start))
        .collect()
}

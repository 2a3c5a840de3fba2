//! A translation lined up with its source, in groups of segments that belong together.
//!
//! Three texts take part: the old source that was translated, today's new one, and the translation's own.
//! `revision` follows the old to the new, and `recall` finds which of its own units stand for which of those.

use std::collections::HashSet;
use std::sync::Arc;

use indexmap::IndexMap;

use super::outline::{Outline, Unit};
use super::recall::recall;
use super::record::{Pair, Record, Stamp, stamp};
use super::revision;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Status {
    #[default]
    Translated,
    /// The source has changed since.
    Stale,
    /// The source's text stands in.
    Untranslated,
    /// The translator left it out.
    Omitted,
    /// The source no longer has it.
    Obsolete,
    /// It belongs elsewhere now, where another group holds the same units.
    Moved,
}

/// The smallest run of units that lines up, as indices into the three outlines.
#[derive(Default)]
pub(super) struct Group {
    pub old: Vec<usize>,
    pub new: Vec<usize>,
    pub own: Vec<usize>,
    pub status: Status,
    /// The translation is stale and may state something false, so readers see the source.
    pub is_hidden: bool,
    /// The old and the translated units stand elsewhere in their files.
    pub has_moved: bool,
    /// Those of the new units that the old text lacks.
    pub added: Vec<usize>,
    /// The record has just these translated units for the old ones, so they were not edited since.
    pub is_recorded: bool,
    /// The translation's first unit in this group, or else its last one before.
    pub place: Option<usize>,
}

pub(super) struct Alignment {
    /// The source text that the translation was made from.
    pub old: Arc<Outline>,
    /// Today's source text.
    pub new: Arc<Outline>,
    /// The translation.
    pub own: Outline,
    /// A page without a copy has that of `new language`.
    pub record: Record,
    /// The files whose text the translation includes from the source, and which is therefore untranslated.
    pub shared: HashSet<String>,
    /// The digests of the tokens that today's source has and the old one lacks.
    pub gained: HashSet<u64>,
    pub groups: Vec<Group>,
}

/// How much of a page still needs a translator.
#[derive(Clone, Copy, Default)]
pub(crate) struct Work {
    pub segments: usize,
    pub words: usize,
}

impl std::iter::Sum for Work {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |sum, part| Self {
            segments: sum.segments + part.segments,
            words: sum.words + part.words,
        })
    }
}

impl Work {
    pub(super) fn of(unit: &Unit) -> Self {
        Self {
            segments: usize::from(unit.words > 0),
            words: unit.words,
        }
    }
}

impl Group {
    /// Tells whether its translated units have no place where they stand.
    pub(super) fn is_removed(&self) -> bool {
        matches!(self.status, Status::Obsolete | Status::Moved)
    }
}

impl Alignment {
    /// Returns the groups before they are judged, and the recorded pair that each old unit is in.
    pub(super) fn new(
        old: Arc<Outline>,
        new: Arc<Outline>,
        own: Outline,
        record: Record,
        shared: HashSet<String>,
    ) -> (Self, Vec<Option<usize>>) {
        let mut groups = by_key([&old, &new, &own]);
        let (first, slots) = (groups.len(), revision::slots(&old, &new));
        let recalled = recall(&record.pairs, &slots, [&old, &new, &own]);
        for bead in recalled.beads {
            let slots = || bead.slots.iter().map(|slot| slots[*slot]);
            groups.push(Group {
                old: slots().filter_map(|slot| slot.old).collect(),
                new: slots().filter_map(|slot| slot.new).collect(),
                added: slots()
                    .filter(|slot| slot.old.is_none())
                    .filter_map(|slot| slot.new)
                    .collect(),
                own: bead.units,
                ..Group::default()
            });
        }
        for (to, from) in recalled.parted {
            groups[first + from].status = Status::Moved;
            groups[first + to].own = groups[first + from].own.clone();
            groups[first + to].has_moved = true;
        }
        let alignment = Self {
            old,
            new,
            own,
            record,
            shared,
            gained: HashSet::new(),
            groups,
        };
        (alignment, recalled.pair_of_old)
    }

    pub(super) fn has_words(&self, group: &Group) -> bool {
        self.new.pick(&group.new).any(|unit| unit.words > 0)
    }

    /// Returns the stamp of a group's translation, if `import` wrote it.
    pub(super) fn imported(&self, group: &Group) -> Option<Stamp> {
        let stamp = stamp(&self.own.text(&group.own));
        self.record.imported.get(&stamp).copied()
    }

    pub(super) fn is_stale(&self) -> bool {
        !Arc::ptr_eq(&self.old, &self.new)
    }

    pub(super) fn compare_with_record(&mut self, pair_of_old: &[Option<usize>]) {
        let pairs = &self.record.pairs;
        let notes = pairs.iter().filter(|pair| pair.source.is_empty());
        let notes: HashSet<&[Stamp]> = notes.map(|pair| &pair.own[..]).collect();
        let mut last = None;
        for group in &mut self.groups {
            let own = self.own.stamps(&group.own);
            let mut known = Vec::from_iter(group.old.iter().filter_map(|old| pair_of_old[*old]));
            known.dedup();
            group.is_recorded = match known.is_empty() {
                true => group.new.is_empty() && notes.contains(&own[..]),
                false => known.iter().flat_map(|pair| &pairs[*pair].own).eq(&own),
            };
            group.place = group.own.first().copied().or(last);
            last = group.own.last().copied().or(last);
        }
    }

    /// Returns the pairs to record for a translation of today's source.
    pub(super) fn pairs(&self) -> Vec<Pair> {
        let groups = self
            .groups
            .iter()
            .filter(|group| group.status != Status::Moved);
        let pairs = groups.map(|group| Pair {
            source: self.new.stamps(&group.new),
            own: self.own.stamps(&group.own),
        });
        pairs
            .filter(|pair| pair.source.len() + pair.own.len() > 0)
            .collect()
    }

    pub(super) fn is_changed(&self, group: &Group) -> bool {
        let mut pairs = self.old.pick(&group.old).zip(self.new.pick(&group.new));
        group.old.len() != group.new.len() || pairs.any(|(old, new)| !old.says_the_same_as(new))
    }

    /// Returns the unit of a source text that the translation only repeats.
    pub(super) fn repeated<'a>(
        &self,
        group: &Group,
        source: &'a Outline,
        indices: &[usize],
    ) -> Option<&'a Unit> {
        let (&[own], &[original]) = (&group.own[..], indices) else {
            return None;
        };
        Some(&source.units[original]).filter(|original| self.own.units[own].is_copy_of(original))
    }

    pub(super) fn work_left(&self) -> Work {
        let open = self
            .groups
            .iter()
            .filter(|group| group.status != Status::Translated);
        open.flat_map(|group| self.new.pick(&group.new))
            .map(Work::of)
            .sum()
    }
}

/// Groups the phrases of the old, the new and the translated front matter.
fn by_key([old, new, own]: [&Outline; 3]) -> Vec<Group> {
    let mut groups: IndexMap<&[String], Group> = IndexMap::new();
    for (key, index) in new.keys() {
        groups.entry(key).or_default().new.push(index);
    }
    for (key, index) in old.keys() {
        groups.entry(key).or_default().old.push(index);
    }
    for (key, index) in own.keys() {
        groups.entry(key).or_default().own.push(index);
    }
    groups.into_values().collect()
}

//! A translation lined up with its source, and the standing of each of its segments.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use indexmap::IndexMap;

use super::outline::{Outline, Unit};
use super::record::{Record, stamp};
use super::token::{Token, TokenKind};
use super::{pairing, revision};

/// A segment of this many words is hardly the same in two languages.
const SENTENCE: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    Translated,
    /// The source has changed since.
    Stale,
    /// The source has changed, and the translation says something that it no longer does.
    Outdated,
    /// The source's text stands in.
    Untranslated,
    /// The translator left it out.
    Omitted,
    /// The source no longer has it.
    Obsolete,
    /// The source has it elsewhere now, where another group holds the same units.
    Departed,
}

/// The smallest run of units that lines up, as indices into the three outlines.
pub(super) struct Group {
    pub old: Vec<usize>,
    pub new: Vec<usize>,
    pub own: Vec<usize>,
    pub standing: Standing,
    /// The old and the translated units stand elsewhere in their files.
    pub has_moved: bool,
}

pub(super) struct Alignment {
    /// The source text that the translation was made from.
    pub old: Arc<Outline>,
    /// Today's source text.
    pub new: Arc<Outline>,
    /// The translation.
    pub own: Outline,
    /// This is absent until the page is first accepted.
    pub record: Option<Record>,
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

impl Outline {
    pub(super) fn pick<'a>(
        &'a self,
        indices: &'a [usize],
    ) -> impl Iterator<Item = &'a Unit> + Clone {
        indices.iter().map(|index| &self.units[*index])
    }

    pub(super) fn tokens<'a>(
        &'a self,
        indices: &'a [usize],
    ) -> impl Iterator<Item = &'a Token> + Clone {
        self.pick(indices).flat_map(|unit| &unit.tokens)
    }

    /// Returns the text of some units, with a blank line between two.
    pub(super) fn text(&self, indices: &[usize]) -> String {
        Vec::from_iter(self.pick(indices).map(Unit::text)).join("\n\n")
    }

    pub(super) fn all_tokens(&self) -> HashSet<&Token> {
        self.units.iter().flat_map(|unit| &unit.tokens).collect()
    }
}

impl Group {
    fn empty() -> Self {
        Self {
            old: Vec::new(),
            new: Vec::new(),
            own: Vec::new(),
            standing: Standing::Translated,
            has_moved: false,
        }
    }
}

impl Alignment {
    pub(super) fn new(
        old: Arc<Outline>,
        new: Arc<Outline>,
        own: Outline,
        record: Option<Record>,
    ) -> Self {
        let mut groups = by_key([&old, &new, &own]);
        let slots = revision::slots(&old, &new);
        for bead in pairing::beads(&slots, &old, &new, &own) {
            let slots = &slots[bead.slots];
            groups.push(Group {
                old: slots.iter().filter_map(|slot| slot.old).collect(),
                new: slots.iter().filter_map(|slot| slot.new).collect(),
                own: bead.units.collect(),
                ..Group::empty()
            });
        }
        let mut alignment = Self {
            old,
            new,
            own,
            record,
            groups,
        };
        alignment.follow_moves();
        alignment.judge();
        alignment
    }

    /// Lets a segment that has moved in the source keep its translation.
    fn follow_moves(&mut self) {
        let mut removed: HashMap<u64, Vec<usize>> = HashMap::new();
        for (index, group) in self.groups.iter().enumerate().rev() {
            if let ([old], [], [_, ..]) = (&group.old[..], &group.new[..], &group.own[..]) {
                removed
                    .entry(self.old.units[*old].content)
                    .or_default()
                    .push(index);
            }
        }
        for index in 0..self.groups.len() {
            let group = &self.groups[index];
            if let ([], [new], []) = (&group.old[..], &group.new[..], &group.own[..])
                && let Some(from) = removed
                    .get_mut(&self.new.units[*new].content)
                    .and_then(Vec::pop)
            {
                self.groups[from].standing = Standing::Departed;
                self.groups[index].old = self.groups[from].old.clone();
                self.groups[index].own = self.groups[from].own.clone();
                self.groups[index].has_moved = true;
            }
        }
    }

    fn judge(&mut self) {
        let untranslated = match &self.record {
            Some(record) => record.untranslated.clone(),
            None => self.seemingly_untranslated(),
        };
        let gone = match Arc::ptr_eq(&self.old, &self.new) {
            true => HashSet::new(),
            false => &self.old.all_tokens() - &self.new.all_tokens(),
        };
        let judged = self
            .groups
            .iter()
            .map(|group| self.standing(group, &untranslated, &gone));
        let standings: Vec<Standing> = judged.collect();
        for (group, standing) in self.groups.iter_mut().zip(standings) {
            group.standing = standing;
        }
    }

    /// `gone` holds the tokens that the old page has and today's lacks, which guards against a wrong pairing.
    fn standing(
        &self,
        group: &Group,
        untranslated: &BTreeSet<String>,
        gone: &HashSet<&Token>,
    ) -> Standing {
        let is_changed = self.is_changed(group);
        let is_surely_gone = |token: &Token| {
            gone.contains(token)
                && (token.is_required()
                    || (token.kind == TokenKind::Number && token.value.len() > 1))
        };
        let holds_what_is_gone = self.own.tokens(&group.own).any(is_surely_gone);
        let is_pending = |old: &Unit| match old.words {
            0 => is_changed,
            _ => untranslated.contains(&stamp(&old.text())),
        };
        match (&group.old[..], &group.new[..], &group.own[..]) {
            _ if group.standing == Standing::Departed => Standing::Departed,
            ([], [], _) if !holds_what_is_gone => Standing::Translated,
            (_, [], _) => Standing::Obsolete,
            (_, _, []) if is_changed => Standing::Untranslated,
            (_, _, []) => Standing::Omitted,
            _ if self
                .repeated(group, &self.old, &group.old)
                .is_some_and(is_pending) =>
            {
                Standing::Untranslated
            }
            _ if is_changed && self.repeated(group, &self.new, &group.new).is_some() => {
                Standing::Untranslated
            }
            _ if holds_what_is_gone || (is_changed && self.may_say_what_is_dropped(group)) => {
                Standing::Outdated
            }
            ([_, ..], _, _) if is_changed => Standing::Stale,
            _ => Standing::Translated,
        }
    }

    /// Makes every translated segment stale, for a page whose source has changed in some unknown way.
    pub(super) fn doubt(&mut self) {
        for group in self
            .groups
            .iter_mut()
            .filter(|group| group.standing == Standing::Translated)
        {
            let known: HashSet<&Token> = self.new.tokens(&group.new).collect();
            let is_foreign = |token: &Token| {
                (token.is_required() || token.kind == TokenKind::Number) && !known.contains(token)
            };
            if !group.new.is_empty() && self.own.tokens(&group.own).any(is_foreign) {
                group.standing = Standing::Outdated;
            } else if self.new.pick(&group.new).any(|unit| unit.words > 0) {
                group.standing = Standing::Stale;
            }
        }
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

    /// Returns the tokens that the source's units had, and no longer have.
    pub(super) fn dropped<'a>(&'a self, group: &'a Group) -> HashSet<&'a Token> {
        let kept: HashSet<&Token> = self.new.tokens(&group.new).collect();
        let had = self.old.tokens(&group.old);
        had.filter(|token| token.kind != TokenKind::Id && !kept.contains(token))
            .collect()
    }

    /// A number may be spelled out, so it counts as gone only once the number that replaced it is there.
    fn may_say_what_is_dropped(&self, group: &Group) -> bool {
        let dropped = self.dropped(group);
        let own: HashSet<&Token> = self.own.tokens(&group.own).collect();
        let old: HashSet<&Token> = self.old.tokens(&group.old).collect();
        let is_number = |token: &&Token| token.kind == TokenKind::Number;
        let is_updated = || {
            self.new
                .tokens(&group.new)
                .any(|token| !old.contains(token) && own.contains(token))
        };
        !dropped.is_disjoint(&own) || (dropped.iter().any(is_number) && !is_updated())
    }

    /// Returns the stamps of the source's segments that the page repeats, if one of them is a sentence.
    ///
    /// Once no sentence is left, what is repeated is a name or the like.
    pub(super) fn seemingly_untranslated(&self) -> BTreeSet<String> {
        let is_known_as_the_same = |group: &&Group| {
            self.record.is_some()
                && group.standing == Standing::Translated
                && !self.is_changed(group)
        };
        let open = self
            .groups
            .iter()
            .filter(|group| !is_known_as_the_same(group));
        let repeated = open.filter_map(|group| self.repeated(group, &self.new, &group.new));
        let mut repeated: Vec<&Unit> = repeated.filter(|unit| unit.words > 0).collect();
        if repeated.iter().all(|unit| unit.words < SENTENCE) {
            repeated.clear();
        }
        repeated.iter().map(|unit| stamp(&unit.text())).collect()
    }

    pub(super) fn work_left(&self) -> Work {
        let open = self
            .groups
            .iter()
            .filter(|group| group.standing != Standing::Translated);
        open.flat_map(|group| self.new.pick(&group.new))
            .map(Work::of)
            .sum()
    }
}

/// Groups the phrases of the old, the new and the translated front matter.
fn by_key([old, new, own]: [&Outline; 3]) -> Vec<Group> {
    let mut groups: IndexMap<&[String], Group> = IndexMap::new();
    for (key, index) in new.keys() {
        groups
            .entry(key)
            .or_insert_with(Group::empty)
            .new
            .push(index);
    }
    for (key, index) in old.keys() {
        groups
            .entry(key)
            .or_insert_with(Group::empty)
            .old
            .push(index);
    }
    for (key, index) in own.keys() {
        groups
            .entry(key)
            .or_insert_with(Group::empty)
            .own
            .push(index);
    }
    groups.into_values().collect()
}

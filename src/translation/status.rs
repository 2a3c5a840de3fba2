//! Judges each group of an alignment: is it translated, stale, or no longer fit to be shown?

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use super::alignment::{Alignment, Group, Status};
use super::outline::{Outline, Place, Role, Unit};
use super::record::{Pair, Record, Stamp};
use super::regroup;
use super::token::{Token, TokenKind};
use crate::base::ordering::Order as _;
use crate::document::Citation;

/// A segment of this many words is hardly the same in two languages.
const SENTENCE: usize = 4;

/// Lines up a translation with the source text that it was made from, and with today's.
pub(super) fn align(
    [old, new]: [Arc<Outline>; 2],
    own: Outline,
    record: Record,
    shared: HashSet<String>,
) -> Alignment {
    let (mut alignment, pair_of_old) = Alignment::new(old, new, own, record, shared);
    if alignment.is_stale() {
        regroup::follow_edits(&mut alignment);
    }
    alignment.compare_with_record(&pair_of_old);
    alignment.judge();
    alignment
}

impl Alignment {
    fn judge(&mut self) {
        let untranslated = match self.record.is_copied {
            true => self.seemingly_untranslated(),
            false => self.record.untranslated.clone(),
        };
        let mut gone = HashSet::new();
        if self.is_stale() {
            let (old, new) = (self.old.all_tokens(), self.new.all_tokens());
            self.gained = new.difference(&old).map(|token| token.digest()).collect();
            gone = &old - &new;
        }
        let judged = self
            .groups
            .iter()
            .map(|group| self.status(group, &untranslated, &gone));
        let judged = Vec::from_iter(judged);
        for (group, judged) in self.groups.iter_mut().zip(judged) {
            (group.status, group.is_hidden) = judged;
        }
        // What passes for a note may be the other half of a paragraph, so it is hidden with its neighbour.
        let forwards = (1..self.groups.len()).map(|at| (at, at - 1));
        for (at, beside) in forwards
            .clone()
            .chain(forwards.rev().map(|(after, at)| (at, after)))
        {
            let (note, beside) = (&self.groups[at], &self.groups[beside]);
            let is_withdrawn = beside.is_hidden
                || (beside.status == Status::Obsolete
                    && self.own.tokens(&beside.own).any(Token::is_required));
            let is_note = note.status == Status::Translated
                && note.new.is_empty()
                && self.own.pick(&note.own).all(|unit| unit.role == Role::Text);
            self.groups[at].is_hidden |= is_withdrawn && is_note;
        }
    }

    /// Also returns whether the group is hidden.
    ///
    /// `gone` holds the tokens that the old page has and today's lacks, which guards against a wrong pairing.
    fn status(
        &self,
        group: &Group,
        untranslated: &BTreeSet<Stamp>,
        gone: &HashSet<&Token>,
    ) -> (Status, bool) {
        let is_changed = self.is_changed(group);
        let is_surely_gone = |token: &Token| match token.kind {
            TokenKind::Number => token.value.len() > 1 && gone.contains(token),
            kind => (token.is_required() || kind == TokenKind::Markup) && gone.contains(token),
        };
        let holds_what_is_gone = self.own.tokens(&group.own).any(is_surely_gone);
        let is_pasted =
            !self.record.is_copied && !self.record.pairs.is_empty() && !group.is_recorded;
        let is_listed = |old: &Unit| untranslated.contains(&old.stamp);
        let is_pending = |old: &Unit| {
            is_listed(old)
                || (is_changed && (old.words == 0 || self.record.is_copied))
                || (is_pasted && old.words > 0)
        };
        let is_shared = |own: &Unit| {
            own.words > 0 && !self.shared.is_empty() && self.shared.contains(own.file())
        };
        let status = match (&group.old[..], &group.new[..], &group.own[..]) {
            _ if group.status == Status::Moved => Status::Moved,
            ([], [], _) if !holds_what_is_gone => Status::Translated,
            (_, [], _) => Status::Obsolete,
            (old, _, []) if is_changed || self.old.pick(old).any(is_listed) => Status::Untranslated,
            (_, _, []) => Status::Omitted,
            (old, ..) if self.repeated(group, &self.old, old).is_some_and(is_pending) => {
                Status::Untranslated
            }
            (_, new, own)
                if (is_changed || self.own.pick(own).all(is_shared))
                    && self.repeated(group, &self.new, new).is_some() =>
            {
                Status::Untranslated
            }
            _ if is_changed || holds_what_is_gone => Status::Stale,
            _ => Status::Translated,
        };
        (
            status,
            status == Status::Stale && (holds_what_is_gone || self.may_be_false(group)),
        )
    }

    /// Returns the tokens that the source's units had, and no longer have.
    pub(super) fn dropped<'a>(&'a self, group: &'a Group) -> HashSet<&'a Token> {
        let kept: HashSet<&Token> = self.new.tokens(&group.new).collect();
        let had = self.old.tokens(&group.old);
        had.filter(|token| token.kind != TokenKind::Id && !kept.contains(token))
            .collect()
    }

    /// Tells whether the stale translation of a changed group must give way to the source's text.
    ///
    /// "It rose by {{ n }}" may have become "It fell by {{ n }}". A dropped number may have been spelled out.
    fn may_be_false(&self, group: &Group) -> bool {
        let dropped = self.dropped(group);
        let states_a_fact = |unit: &Unit| {
            let is_fact = |token: &Token| {
                matches!(
                    token.kind,
                    TokenKind::Cited(Citation::Value | Citation::Claim)
                )
            };
            let is_a_claims_sentence =
                matches!(&unit.place, Place::Front(key) if key[0] == "claims");
            unit.role == Role::Verbatim || is_a_claims_sentence || unit.tokens.iter().any(is_fact)
        };
        let mut units = self.new.pick(&group.new).chain(self.own.pick(&group.own));
        let is_delicate =
            units.any(states_a_fact) || dropped.iter().any(|token| token.kind == TokenKind::Number);
        self.own
            .tokens(&group.own)
            .any(|token| dropped.contains(token))
            || (is_delicate && !self.has_new_token(group))
    }

    /// Tells whether the translation has a token that the old page had nowhere, which proves that it was updated.
    fn has_new_token(&self, group: &Group) -> bool {
        let own: HashSet<&Token> = self.own.tokens(&group.own).collect();
        let is_taken_up =
            |token: &Token| own.contains(token) && self.gained.contains(&token.digest());
        !group.is_recorded && self.new.tokens(&group.new).any(is_taken_up)
    }

    /// Tells whether the translator has worked on a group since its source changed, as far as can be known.
    pub(super) fn is_updated(&self, group: &Group) -> bool {
        match self.record.pairs.is_empty() {
            true => self.has_new_token(group),
            false => !group.is_recorded,
        }
    }

    /// Tells whether a group's translation is not one of the old source, but may be one of today's.
    pub(super) fn is_ahead(&self, group: &Group) -> bool {
        !group.new.is_empty()
            && self.is_changed(group)
            && (group.old.is_empty() || self.is_updated(group))
    }

    /// Returns the pairs to record for a translation of the old source. What follows today's already is left out.
    pub(super) fn old_pairs(&self) -> Vec<Pair> {
        let is_old = |group: &&Group| {
            group.status != Status::Moved
                && !self.is_ahead(group)
                && group.old.len() + group.own.len() > 0
        };
        let mut groups = Vec::from_iter(self.groups.iter().filter(is_old));
        if groups.iter().any(|group| group.has_moved) {
            groups.order_by_key(|group| group.old.first());
        }
        let pair = |group: &Group| Pair {
            source: self.old_stamps(group),
            own: self.own.stamps(&group.own),
        };
        groups.into_iter().map(pair).collect()
    }

    /// The code of a listing is today's even in the copy, so a changed one must not be recorded as translated.
    pub(super) fn old_stamps(&self, group: &Group) -> Vec<Stamp> {
        let is_changed = |unit: &Unit| unit.is_listing && self.is_changed(group);
        let stamp = |unit| {
            if is_changed(unit) {
                Stamp::default()
            } else {
                unit.stamp
            }
        };
        self.old.pick(&group.old).map(stamp).collect()
    }

    /// Returns the source text that a group was translated from, if that is known.
    pub(super) fn earlier_text(&self, group: &Group) -> Option<String> {
        let is_known = |unit: &Unit| !self.record.unknown.contains(&unit.stamp);
        self.old
            .pick(&group.old)
            .all(is_known)
            .then(|| self.old.text(&group.old))
    }

    /// Tells whether the page does nothing but repeat its source, old or new.
    pub(super) fn has_no_word_of_its_own(&self) -> bool {
        self.groups.iter().all(|group| {
            group.own.is_empty()
                || group.status == Status::Moved
                || self.copied_unit(group).is_some()
        })
    }

    /// Returns the unit of today's source, or else of the old one, that the translation only repeats.
    pub(super) fn copied_unit(&self, group: &Group) -> Option<&Unit> {
        self.repeated(group, &self.new, &group.new)
            .or_else(|| self.repeated(group, &self.old, &group.old))
    }

    /// Returns the stamps of the source's segments that the page repeats, if one of them is a sentence.
    ///
    /// Once no sentence is left, what is repeated is a name or the like.
    pub(super) fn seemingly_untranslated(&self) -> BTreeSet<Stamp> {
        let is_known_as_the_same =
            |group: &&Group| !self.record.is_copied && group.status == Status::Translated;
        let open = self
            .groups
            .iter()
            .filter(|group| !is_known_as_the_same(group));
        let mut repeated = Vec::from_iter(
            open.filter_map(|group| self.copied_unit(group))
                .filter(|unit| unit.words > 0),
        );
        if repeated.iter().all(|unit| unit.words < SENTENCE) {
            repeated.clear();
        }
        repeated.iter().map(|unit| unit.stamp).collect()
    }
}

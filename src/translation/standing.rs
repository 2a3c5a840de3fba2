//! Judges each group of an alignment: is it translated, stale, or no longer fit to be shown?

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use super::alignment::{Alignment, Group, Standing};
use super::outline::{Place, Role, Unit};
use super::record::Stamp;
use super::token::{Token, TokenKind};
use crate::document::Citation;

/// A segment of this many words is hardly the same in two languages.
const SENTENCE: usize = 4;

impl Alignment {
    pub(super) fn judge(&mut self) {
        let untranslated = match self.record.is_copied {
            true => self.seemingly_untranslated(),
            false => self.record.untranslated.clone(),
        };
        let mut gone = HashSet::new();
        if !Arc::ptr_eq(&self.old, &self.new) {
            let (old, new) = (self.old.all_tokens(), self.new.all_tokens());
            self.gained = new.difference(&old).map(|token| token.digest()).collect();
            gone = &old - &new;
        }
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
        untranslated: &BTreeSet<Stamp>,
        gone: &HashSet<&Token>,
    ) -> Standing {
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
        match (&group.old[..], &group.new[..], &group.own[..]) {
            _ if group.standing == Standing::Departed => Standing::Departed,
            ([], [], _) if !holds_what_is_gone => Standing::Translated,
            (_, [], _) => Standing::Obsolete,
            (old, _, []) if is_changed || self.old.pick(old).any(is_listed) => {
                Standing::Untranslated
            }
            (_, _, []) => Standing::Omitted,
            (old, ..) if self.repeated(group, &self.old, old).is_some_and(is_pending) => {
                Standing::Untranslated
            }
            (_, new, own)
                if (is_changed || self.own.pick(own).all(is_shared))
                    && self.repeated(group, &self.new, new).is_some() =>
            {
                Standing::Untranslated
            }
            _ if holds_what_is_gone || (is_changed && self.may_be_false(group)) => {
                Standing::Outdated
            }
            _ if is_changed => Standing::Stale,
            _ => Standing::Translated,
        }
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

    /// Tells whether the page does nothing but repeat its source, old or new.
    pub(super) fn has_no_word_of_its_own(&self) -> bool {
        self.groups.iter().all(|group| {
            group.own.is_empty()
                || group.standing == Standing::Departed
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
            |group: &&Group| !self.record.is_copied && group.standing == Standing::Translated;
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

//! Records that a translation is up to date, unless it has not followed a change in its source.

use super::alignment::{Alignment, Group, Status};
use super::checks::quote;
use super::original::{Original, Parsed};
use super::record::Record;
use super::splice::{Edits, Part};
use super::token::{Token, TokenKind};
use super::{Proposal, Stored, includes};
use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::base::source::Source;
use crate::locale::Locale;

/// What the person who accepts a page vouches for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Assurances {
    /// Sentences that repeat the source, or are left out, are meant to be so.
    pub complete: bool,
    /// The changes in the source that the page has not followed need no edit.
    pub unchanged: bool,
}

impl Original<'_> {
    /// Returns the files of a page once it is accepted, and reports what speaks against that.
    pub(crate) fn accept(
        &self,
        text: Source,
        copy: Option<Source>,
        assured: Assurances,
        locale: &Locale,
        report: &mut Vec<Diagnostic>,
    ) -> Proposal {
        let has_copy = copy.is_some();
        let files = Stored {
            text: Some(text.clone()),
            copy,
        };
        report.extend(files.lacks_record());
        let mut record = self.empty_record();
        if let Some(parsed) = self.parse(files, locale, &mut Vec::new()) {
            let alignment = parsed.alignment;
            if parsed.is_untouched && has_copy && !assured.complete {
                let message = "this page is still the untranslated copy";
                let hint = "translate it first; if it really is the same in this language, accept it with --complete";
                let error = Diagnostic::error(Code::TranslationState, message);
                report.push(error.hint(hint).in_file(text.path()));
            } else {
                report.extend(alignment.objections());
                report.extend(alignment.changes_to_follow(assured.unchanged));
            }
            let differences = alignment.differences().into_iter();
            report.extend(differences.filter(|found| !found.is_error()));
            let keeps_untranslated = !assured.complete && !parsed.is_untouched;
            if keeps_untranslated {
                record.untranslated = alignment.seemingly_untranslated();
            }
            for group in &alignment.groups {
                if keeps_untranslated
                    && group.own.is_empty()
                    && group.status == Status::Untranslated
                {
                    record.untranslated.extend(alignment.new.stamps(&group.new));
                }
                record.imported.extend(alignment.imported(group));
            }
            record.pairs = alignment.pairs();
        }
        let copy = Source::new(text.path(), record.after(self.document.source.text()));
        Proposal { text, copy }
    }

    /// Returns the copy with the pairs and the included texts that its record lacks, or `None` if it has pairs.
    ///
    /// The page's state stays as it is, but from now on an edit of the translation is known as one.
    pub(crate) fn with_pairs(&self, files: Stored, locale: &Locale) -> Option<String> {
        let (copy, mut record) = Record::split(files.copy.clone()?);
        let parsed = self
            .parse(files, locale, &mut Vec::new())
            .filter(|parsed| record.pairs.is_empty() && !parsed.is_untouched)?;
        let page = self.read(copy.clone().named(self.document.source.path()));
        let mut included = includes::texts(&includes::insertions(&page));
        included.append(&mut record.included);
        (record.pairs, record.included) = (parsed.alignment.old_pairs(), included);
        record.untranslated = parsed.alignment.record.untranslated;
        Some(record.after(copy.text()))
    }

    /// Returns a copy for a translation that was made from some earlier source, which is not known.
    ///
    /// The translation stands in for that text, so each of its segments is stale.
    pub(crate) fn unknown_copy(&self, text: Source, locale: &Locale) -> Option<String> {
        let (text, copy) = (Some(text), None);
        let Parsed { alignment, .. } =
            self.parse(Stored { text, copy }, locale, &mut Vec::new())?;
        let (mut edits, mut record) = (Edits::of(&alignment.new), Record::default());
        for group in &alignment.groups {
            if group.status == Status::Untranslated {
                record.untranslated.extend(alignment.new.stamps(&group.new));
            } else if alignment.copied_unit(group).is_none() {
                record.unknown.extend(alignment.own.stamps(&group.own));
                let parts = alignment.own.pick(&group.own).map(Part::of);
                edits.replace(&group.new, parts.collect());
            }
        }
        Some(record.after(edits.apply().source.text()))
    }
}

impl Alignment {
    /// Returns what is surely wrong in a translation of today's source.
    pub(super) fn objections(&self) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        let is_changed = |group: &&Group| group.status != Status::Moved && self.is_changed(group);
        for group in self.groups.iter().filter(is_changed) {
            let (dropped, original) = (self.dropped(group), self.place_of_change(group).map(quote));
            let is_dropped =
                |token: &&Token| token.kind == TokenKind::Number && dropped.contains(token);
            for token in self.own.tokens(&group.own).filter(is_dropped) {
                let message = format!("the source no longer has {} here", token.spelled());
                let hint = original.as_deref().unwrap_or("remove the segment");
                found.push(token.location.error(Code::TypedNumber, &message, hint));
            }
            if self.is_old_copy(group) && self.has_words(group) {
                let message = "this is an untranslated copy of a segment that has changed since";
                let hint = format!(
                    "translate or copy today's; {}",
                    original.unwrap_or_default()
                );
                let place = self.place_of(group);
                found.push(place.error(Code::TranslationState, message, &hint));
            }
        }
        found
    }

    fn is_old_copy(&self, group: &Group) -> bool {
        group.status == Status::Untranslated
            && !group.own.is_empty()
            && self.repeated(group, &self.new, &group.new).is_none()
    }

    /// Returns an error for each change in the source that the translation shows no sign of, unless it `needs_no_edit`.
    ///
    /// Each edit that is taken as the answer to a change gets a note, since it may have had another reason.
    fn changes_to_follow(&self, needs_no_edit: bool) -> Vec<Diagnostic> {
        const OR_ELSE: &str = "if the page is right as it is, accept it with --unchanged";
        let (mut found, code) = (Vec::new(), Code::TranslationState);
        for group in self.groups.iter().filter(|group| self.is_changed(group)) {
            let is_unedited = group.is_recorded && self.earlier_text(group).is_some();
            let (message, remedy) = match group.status {
                Status::Stale if self.is_updated(group) => {
                    let message = "this is recorded as the translation of a new or changed segment";
                    let hint = format!("check that it says: {}", self.new.text(&group.new));
                    found.push(self.note(group, code, message, &hint));
                    continue;
                }
                _ if needs_no_edit => continue,
                Status::Obsolete if !group.own.is_empty() => {
                    ("the source no longer has this segment", "remove it")
                }
                Status::Untranslated if group.own.is_empty() => (
                    "the source has a new segment after this one",
                    "translate or copy it",
                ),
                _ if self.is_old_copy(group) && !self.has_words(group) => {
                    ("the source has changed here", "copy today's")
                }
                Status::Stale if is_unedited => (
                    "the source has changed here, and this translation has not",
                    "edit it",
                ),
                Status::Stale => (
                    "the source has changed here, perhaps after this was translated",
                    "compare the two, and edit it",
                ),
                _ => continue,
            };
            let original = self.place_of_change(group).map(quote).unwrap_or_default();
            let hint = format!("{remedy}; {OR_ELSE}\n{original}");
            found.push(self.place_of(group).error(code, message, hint.trim_end()));
        }
        if !needs_no_edit && !found.has_errors() && self.keeps_old_layout() {
            let message = "the order or the kinds of the source's blocks have changed, and this page's have not";
            let hint = format!("follow {}; {OR_ELSE}", self.new.source.path());
            let error = Diagnostic::error(code, message).hint(hint);
            found.push(error.in_file(self.own.source.path()));
        }
        found
    }

    /// Tells whether the source has moved blocks or changed only their kinds, and the translation has not.
    fn keeps_old_layout(&self) -> bool {
        let first = self.own.first_in_order();
        let is_paired = |it: &&Group| {
            !it.old.is_empty() && !it.new.is_empty() && it.own.first() >= Some(&first)
        };
        let paired = Vec::from_iter(self.groups.iter().filter(is_paired));
        let is_reordered =
            !paired.is_sorted_by_key(|it| it.old[0]) && !paired.is_sorted_by_key(|it| it.own[0]);
        let is_restyled = self.own.layout == self.old.layout && self.old.layout != self.new.layout;
        is_reordered || (is_restyled && !self.groups.iter().any(|group| self.is_changed(group)))
    }
}

//! Records that a translation is up to date, unless it has not followed a change in its source.

use super::alignment::{Alignment, Group, Status};
use super::checks::quote;
use super::original::Original;
use super::record::{Record, stamp};
use super::splice::{Edits, Part};
use super::token::{Token, TokenKind};
use super::{Proposal, Stored, includes};
use crate::base::diagnostic::{Code, Diagnostic, Severity};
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
                let error = Diagnostic::error(
                    Code::TranslationState,
                    "this page is still the untranslated copy",
                );
                let hint = "translate it first; if it really is the same in this language, accept it with --complete";
                report.push(error.hint(hint).in_file(text.path()));
            } else {
                report.extend(
                    alignment
                        .objections()
                        .into_iter()
                        .chain(alignment.updates()),
                );
                report.extend(
                    alignment
                        .unfollowed()
                        .into_iter()
                        .filter(|_| !assured.unchanged),
                );
            }
            report.extend(
                alignment
                    .differences()
                    .into_iter()
                    .filter(|found| !found.is_error()),
            );
            if !assured.complete && !parsed.is_untouched {
                let lacking = alignment
                    .groups
                    .iter()
                    .filter(|group| group.own.is_empty() && group.status == Status::Untranslated);
                record.untranslated = alignment.seemingly_untranslated();
                record
                    .untranslated
                    .extend(lacking.flat_map(|group| alignment.new.stamps(&group.new)));
            }
            let present = alignment
                .groups
                .iter()
                .map(|group| stamp(&alignment.own.text(&group.own)));
            record.imported = present
                .filter(|stamp| alignment.record.imported.contains(stamp))
                .collect();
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
        let (alignment, page) = (
            parsed.alignment,
            self.read(copy.clone().named(self.document.source.path())),
        );
        record.pairs = alignment.old_pairs();
        record.untranslated = alignment.record.untranslated;
        record.included = includes::texts(&includes::insertions(&page))
            .into_iter()
            .chain(record.included)
            .collect();
        Some(record.after(copy.text()))
    }

    /// Returns a copy for a translation that was made from some earlier source, which is not known.
    ///
    /// The translation stands in for that text, so each of its segments is stale.
    pub(crate) fn unknown_copy(&self, text: Source, locale: &Locale) -> Option<String> {
        let alignment = self
            .parse(
                Stored {
                    text: Some(text),
                    copy: None,
                },
                locale,
                &mut Vec::new(),
            )?
            .alignment;
        let (mut edits, mut record) = (Edits::of(&alignment.new), Record::default());
        for group in &alignment.groups {
            match alignment.copied_unit(group) {
                Some(unit) => record
                    .untranslated
                    .extend((group.status == Status::Untranslated).then_some(unit.stamp)),
                None => {
                    record.unknown.extend(alignment.own.stamps(&group.own));
                    edits.replace(
                        &group.new,
                        alignment.own.pick(&group.own).map(Part::of).collect(),
                    );
                }
            }
        }
        Some(record.after(edits.apply().source.text()))
    }
}

impl Alignment {
    /// Returns what is surely wrong in a translation of today's source.
    pub(super) fn objections(&self) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        for group in self
            .groups
            .iter()
            .filter(|group| group.status != Status::Moved)
        {
            let dropped = self.dropped(group);
            let is_outdated =
                |token: &&Token| token.kind == TokenKind::Number && dropped.contains(token);
            for token in self.own.tokens(&group.own).filter(is_outdated) {
                let message = format!("the source no longer has {} here", token.spelled());
                let hint = self
                    .place_of_change(group)
                    .map_or("remove the segment".to_owned(), quote);
                found.push(
                    token
                        .location
                        .mark(Diagnostic::error(Code::TypedNumber, message).hint(hint)),
                );
            }
            if let Some(original) = self.original(group).filter(|_| {
                self.is_old_copy(group) && self.new.pick(&group.new).any(|unit| unit.words > 0)
            }) {
                let error = Diagnostic::error(
                    Code::TranslationState,
                    "this is an untranslated copy of a segment that has changed since",
                );
                found.push(
                    self.place_of(group).mark(
                        error.hint(format!("translate or copy today's; {}", quote(original))),
                    ),
                );
            }
        }
        found
    }

    /// Returns a note for each segment that is taken as the answer to a change. It may be an unrelated edit, or a note.
    fn updates(&self) -> impl Iterator<Item = Diagnostic> {
        let updated = self
            .groups
            .iter()
            .filter(|group| group.status == Status::Stale && self.is_updated(group));
        updated.map(|group| {
            let hint = format!("check that it says: {}", self.new.text(&group.new));
            let note = self.place_of(group).warning(
                Code::TranslationState,
                "this is recorded as the translation of a new or changed segment",
                &hint,
            );
            note.with_severity(Severity::Note)
        })
    }

    fn is_old_copy(&self, group: &Group) -> bool {
        group.status == Status::Untranslated
            && !group.own.is_empty()
            && self.repeated(group, &self.new, &group.new).is_none()
    }

    /// Returns an error for each change in the source that the translation shows no sign of.
    fn unfollowed(&self) -> Vec<Diagnostic> {
        let refuse = |message: &str, remedy: &str, original: Option<String>| {
            let hint = format!(
                "{remedy}; if the page is right as it is, accept it with --unchanged{}",
                original.unwrap_or_default()
            );
            Diagnostic::error(Code::TranslationState, message).hint(hint)
        };
        let mut found = Vec::new();
        for group in self.groups.iter().filter(|group| self.is_changed(group)) {
            let is_code = self.new.pick(&group.new).all(|unit| unit.words == 0);
            let (message, remedy) = match group.status {
                Status::Obsolete if !group.own.is_empty() => {
                    ("the source no longer has this segment", "remove it")
                }
                Status::Untranslated if group.own.is_empty() => (
                    "the source has a new segment after this one",
                    "translate or copy it",
                ),
                Status::Untranslated if is_code && self.is_old_copy(group) => {
                    ("the source has changed here", "copy today's")
                }
                Status::Stale if self.is_updated(group) => continue,
                Status::Stale if group.is_recorded && self.earlier_text(group).is_some() => (
                    "the source has changed here, and this translation has not",
                    "edit it",
                ),
                Status::Stale => (
                    "the source has changed here, perhaps after this was translated",
                    "compare the two, and edit it",
                ),
                _ => continue,
            };
            let original = self
                .place_of_change(group)
                .map(|original| format!("\n{}", quote(original)));
            found.push(self.place_of(group).mark(refuse(message, remedy, original)));
        }
        let (old, new) = (self.old.layout, self.new.layout);
        let placed = self.groups.iter().filter(|group| {
            !group.new.is_empty() && group.own.first() >= Some(&self.own.first_in_order())
        });
        let is_out_of_order = !placed.clone().is_sorted_by_key(|group| group.old.first())
            && placed.clone().all(|group| !group.old.is_empty())
            && !placed.is_sorted_by_key(|group| group.own[0]);
        if found.is_empty()
            && ((old != new
                && self.own.layout == old
                && self.groups.iter().all(|group| !self.is_changed(group)))
                || is_out_of_order)
        {
            let message = "the order or the kinds of the source's blocks have changed, and this page's have not";
            found.push(
                refuse(message, &format!("follow {}", self.new.source.path()), None)
                    .in_file(self.own.source.path()),
            );
        }
        found
    }
}

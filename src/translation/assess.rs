//! Checks a translation for a build, and finds its state and what readers see of it.

use std::collections::HashSet;

use super::alignment::{Alignment, Standing};
use super::comparison::Comparison;
use super::original::Parsed;
use super::{Change, Edition, Original, State, Stored};
use crate::base::diagnostic::{Diagnostic, Report, Severity};
use crate::locale::Locale;

impl Original<'_> {
    /// Parses and checks a translation, and returns what readers see of it.
    pub(crate) fn assess(
        &self,
        files: Stored,
        locale: &Locale,
        report: &mut Vec<Diagnostic>,
    ) -> Edition {
        if let Some(error) = files.lacks_record() {
            report.push(error.with_severity(Severity::Warning));
            return Edition::missing();
        }
        let mut found = Vec::new();
        let parsed = self.parse(files, locale, &mut found);
        let included = parsed
            .as_ref()
            .map(|parsed| parsed.document.included.clone())
            .unwrap_or_default();
        let Some(parsed) =
            parsed.filter(|parsed| !parsed.is_untouched && !parsed.document.front.draft)
        else {
            return Edition {
                included,
                ..Edition::missing()
            };
        };
        let is_broken = found.has_errors();
        report.append(&mut found);
        report.extend(self.differences(&parsed, locale, is_broken));
        let Parsed {
            mut document,
            made_from,
            alignment,
            lacks_included,
            ..
        } = parsed;
        let translation = if is_broken || self.has_errors || alignment.is_shown_as_written() {
            for missing in alignment.missing_ids() {
                document.adopt_heading_id(missing.position, missing.id);
            }
            (is_broken || made_from.is_none()).then_some(document)
        } else {
            self.shown(&alignment, &document)
        };
        let record = &alignment.record;
        let is_edited = alignment
            .groups
            .iter()
            .any(|group| !group.is_recorded && group.standing == Standing::Translated);
        Edition {
            state: match made_from {
                Some(_) => State::Stale,
                None if record.is_copied || lacks_included => State::Untracked,
                None => State::Current,
            },
            translation: translation.map(Box::new),
            left: alignment.work_left(),
            changes: changes(&alignment),
            has_unaccepted_edits: (is_edited && !record.pairs.is_empty())
                || !record.unconfirmed.is_empty(),
            included,
        }
    }

    fn differences(&self, parsed: &Parsed, locale: &Locale, has_errors: bool) -> Vec<Diagnostic> {
        if parsed.made_from.is_none() && self.has_errors {
            return Vec::new();
        }
        let comparison = Comparison {
            translation: &parsed.document,
            made_from: parsed.made_from.as_ref().unwrap_or(self.whole()),
            current: self.whole(),
            alignment: &parsed.alignment,
            source_locale: self.locale,
            locale,
        };
        let mut found = comparison.differences(has_errors);
        if !has_errors && !self.has_errors {
            let kind_and_place =
                |found: &Diagnostic| (found.0.code, found.is_error(), found.location());
            let known: HashSet<_> = found.iter().map(kind_and_place).collect();
            let by_segment = parsed.alignment.segment_differences().into_iter();
            found.extend(by_segment.filter(|new| !known.contains(&kind_and_place(new))));
        }
        found
    }
}

fn changes(alignment: &Alignment) -> Vec<Change> {
    let groups = alignment.groups.iter();
    let changed =
        groups.filter(|group| alignment.is_changed(group) && group.standing != Standing::Departed);
    let change = changed.map(|group| {
        let first = alignment.new.pick(&group.new).next();
        let place = first.map(|unit| {
            let (file, line) = super::segment_checks::line_of(&unit.location);
            match file == alignment.new.source.path() {
                true => format!("line {line}"),
                false => format!("{file}:{line}"),
            }
        });
        Change {
            place,
            old: alignment.old.text(&group.old),
            new: alignment.new.text(&group.new),
        }
    });
    change.collect()
}

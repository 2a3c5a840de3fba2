//! Checks a translation for a build, and finds its state and what readers see of it.

use super::alignment::{Alignment, Status};
use super::checks::line_of;
use super::original::Original;
use super::original::Parsed;
use super::outline::Outline;
use super::shown::{is_shown_as_written, shown};
use super::{Change, Edition, State, Stored};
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
        let Parsed {
            document,
            alignment,
            lacks_included,
            ..
        } = parsed;
        let is_broken = found.has_errors();
        report.append(&mut found);
        // A page with errors may only seem to have lost something.
        if !is_broken && !self.has_errors {
            report.extend(alignment.differences());
        }
        let translation = if is_broken || self.has_errors || is_shown_as_written(&alignment) {
            (is_broken || !alignment.is_stale()).then_some(document)
        } else {
            let [source, own] = [(self.whole(), self.locale), (&document, locale)]
                .map(|(page, locale)| (page, Outline::with_nodes(page, locale).1));
            shown(&alignment, source, own, self.options)
        };
        let record = &alignment.record;
        let is_edited = alignment
            .groups
            .iter()
            .any(|group| !group.is_recorded && group.status == Status::Translated);
        Edition {
            state: match alignment.is_stale() {
                true => State::Stale,
                false if record.is_copied || lacks_included => State::Untracked,
                false => State::Current,
            },
            translation: translation.map(Box::new),
            left: alignment.work_left(),
            changes: changes(&alignment),
            has_unaccepted_edits: (is_edited && !record.pairs.is_empty())
                || !record.unconfirmed.is_empty(),
            included,
        }
    }
}

fn changes(alignment: &Alignment) -> Vec<Change> {
    let groups = alignment.groups.iter();
    let changed =
        groups.filter(|group| alignment.is_changed(group) && group.status != Status::Moved);
    let change = changed.map(|group| {
        let first = alignment.new.pick(&group.new).next();
        let place = first.map(|unit| {
            let (file, line) = line_of(&unit.location);
            match file == alignment.new.source.path() {
                true => format!("line {line}"),
                false => format!("{file}:{line}"),
            }
        });
        Change {
            place,
            old: alignment.earlier_text(group),
            new: alignment.new.text(&group.new),
        }
    });
    change.collect()
}

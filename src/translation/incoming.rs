//! Checks a PO file as a whole, and decides whether an entry may replace what the site has.

use super::export::{COUNT, EXPORTED};
use super::po::{self, Entry, Located};
use super::record::{Record, stamp};
use crate::base::diagnostic::{Code, Diagnostic};

/// What `import` has found so far.
#[derive(Default)]
pub(crate) struct Findings {
    /// A hand edit gives way to the file.
    pub overwrite: bool,
    pub changed: usize,
    /// The entries that are as they were exported, while the site's translation has changed.
    pub overtaken: usize,
    /// The translated segments that went with their source.
    pub removed: usize,
    pub report: Vec<Diagnostic>,
}

/// Refuses a file that has fewer entries than were exported.
pub(crate) fn check_complete(entries: &[Located], last: &Located) -> Result<(), Diagnostic> {
    let total_in = |note: &String| {
        note.strip_prefix(COUNT[0])?
            .split_once(COUNT[1])?
            .1
            .parse()
            .ok()
    };
    let notes = entries.iter().flat_map(|located| &located.entry.notes);
    let message = match notes.filter_map(total_in).min() {
        _ if entries.is_empty() => "this file has no entries".to_owned(),
        Some::<usize>(total) if total > entries.len() => {
            format!(
                "this file has only {} of the {total} entries that were exported",
                entries.len()
            )
        }
        _ => return Ok(()),
    };
    Err(last.location.mark(po::cut_short(message)))
}

impl Entry {
    /// Fuzzy and empty entries change nothing.
    pub(crate) fn is_finished(&self) -> bool {
        !self.is_fuzzy && !self.translation.trim().is_empty()
    }

    pub(crate) fn is_edited(&self) -> bool {
        !self.was_exported_as(&self.translation)
    }

    fn was_exported_as(&self, text: &str) -> bool {
        self.comments
            .contains(&format!("{EXPORTED}{}", stamp(text)))
    }
}

impl Findings {
    /// Tells whether an entry may replace `current`, a different translation that stands at `place`.
    pub(super) fn may_replace(
        &mut self,
        located: &Located,
        current: &str,
        place: impl FnOnce() -> String,
        record: &Record,
    ) -> bool {
        if !located.entry.is_edited() {
            self.overtaken += 1;
            return false;
        }
        if self.overwrite
            || located.entry.was_exported_as(current)
            || record.imported.contains(&stamp(current))
        {
            return true;
        }
        let message = format!(
            "{} was edited by hand since this file was exported",
            place()
        );
        let hint = format!(
            "to keep that edit, mark this entry as needing work; to replace it, import with --overwrite. It now says: {current}"
        );
        let error = located.location.error(Code::Conflict, &message, &hint);
        self.report.push(error);
        false
    }

    /// Warns that a translator's work has no place any more.
    pub(crate) fn leave_out(&mut self, located: &Located, reason: &str) {
        if located.entry.is_finished() && located.entry.is_edited() {
            let message = format!("{reason}, so this translation is not imported");
            let hint = "keep this file, and export to another file to see today's text";
            let warning = located.location.warning(Code::Orphan, &message, hint);
            self.report.push(warning);
        }
    }
}

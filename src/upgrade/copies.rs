//! Brings the records under `.source/` up to date.
//!
//! `new language` once kept no record, but put `# untranslated: HASH` into its copy. The hash tells whether the copy was
//! edited since, and whether the source was. And `accept` once recorded neither pairs of segments nor included text.

use std::sync::Arc;

use super::Upgrade;
use super::wording::wording;
use crate::base::diagnostic::Report;
use crate::base::source::Source;
use crate::document::{Document, PageParts};
use crate::locale::{LanguageId, Locale};
use crate::project::{COPIES, Project};
use crate::translation::starting_copy::{self, OLD_MARK, plural_comment, with_forms_of};
use crate::translation::{Original, Record, State, Stored};

/// This line stood above the mark.
const EXPLANATION: &str =
    "# The next line tells the site that this is only a copy, until you change a word.\n";

/// Replaces each hash with a record.
pub(super) fn record(project: &Project, upgrade: &mut Upgrade) {
    each_translation(project, |original, source, files, language, copy_path| {
        let Some((text, hash)) = files
            .text
            .as_ref()
            .and_then(|text| Some((text, hash_in(text)?)))
        else {
            return;
        };
        let locale = &project.languages[language].locale;
        let is_untouched = hash
            == fingerprint(
                &text
                    .text()
                    .replacen(&format!("{OLD_MARK}{hash}"), OLD_MARK, 1),
            );
        let mut unmarked = String::from_iter(
            text.text()
                .split_inclusive('\n')
                .filter(|line| !(line.starts_with(OLD_MARK) && line.contains(hash))),
        );
        unmarked = unmarked.replacen(EXPLANATION, "", 1);
        let todays = original.starting_copy(locale).copy;
        // The first release took some front matter for text, and then today's record would not fit the untouched page.
        let fits = || {
            let files = Stored {
                text: Some(Source::new(text.path(), &unmarked)),
                copy: Some(todays.clone()),
            };
            !is_untouched || original.assess(files, locale, &mut Vec::new()).state == State::Missing
        };
        let copy = if files.copy.is_some() && !is_untouched {
            None
        } else if is_copy_of(source, locale, hash) && fits() {
            Some((
                todays.text().to_owned(),
                "recorded that the page was copied from today's source",
            ))
        } else if is_untouched {
            let record = Record::copied();
            Some((
                record.after(&unmarked),
                "recorded the earlier source that the page was copied from",
            ))
        } else {
            let copy = original.unknown_copy(Source::new(text.path(), &unmarked), locale);
            copy.map(|copy| {
                (
                    copy,
                    "recorded the page as stale, since its source changed after it was copied",
                )
            })
        };
        if let Some((copy, change)) = copy {
            upgrade.write(&copy_path, copy, change);
        }
        upgrade.write(
            text.path(),
            unmarked,
            "removed the `# untranslated:` comment",
        );
    });
}

/// Adds to each accepted page's record which of its segments stand for which, and what its source includes.
pub(super) fn add_pairs(project: &Project, upgrade: &mut Upgrade) {
    each_translation(project, |original, _, files, language, copy_path| {
        let Some(before) = files
            .copy
            .clone()
            .filter(|copy| !Record::split(copy.clone()).1.is_copied)
        else {
            return;
        };
        let copy = original.with_pairs(files, &project.languages[language].locale);
        if let Some(copy) = copy.filter(|copy| copy != before.text()) {
            upgrade.write(
                &copy_path,
                copy,
                "recorded which segments of the translation stand for which",
            );
        }
    });
}

/// Calls `visit` with the source, the files and the language of each translation, and the path of its copy.
fn each_translation(
    project: &Project,
    mut visit: impl FnMut(&Original<'_>, &Document, Stored, LanguageId, String),
) {
    let (options, folders) = (project.document_options(false), &project.inventory);
    for (name, path) in &folders.source().pages {
        let Ok(text) = project.files.text(path) else {
            continue;
        };
        let source = Document::parse(Arc::new(text), options, &mut Vec::new());
        let original = Original::new(&source, &project.languages.source().locale, options, false);
        for language in project.languages.translated_ids() {
            let (folder, mut report) = (&folders[language], Vec::new());
            let files = project
                .storage
                .translation(project, name, language, &mut report);
            let within = format!("{COPIES}{}", project.within_language(path));
            let new_path = || project.storage.file(&within, language);
            if !report.has_errors() {
                visit(
                    &original,
                    &source,
                    files,
                    language,
                    folder.copies.get(name).cloned().unwrap_or_else(new_path),
                );
            }
        }
    }
}

fn hash_in(page: &Source) -> Option<&str> {
    let front = PageParts::of(page, &mut Vec::new()).front?;
    let mut lines = page.text()[front].lines();
    lines
        .find_map(|line| line.strip_prefix(OLD_MARK))
        .map(str::trim)
}

fn fingerprint(text: &str) -> String {
    format!(
        "{:016x}",
        xxhash_rust::xxh3::xxh3_64(wording(&Source::new("", text)).as_bytes())
    )
}

/// The comments count as words in front matter that the first release did not know as such.
fn is_copy_of(source: &Document, locale: &Locale, hash: &str) -> bool {
    let copy = with_forms_of(locale, source);
    let notes = format!("{}{EXPLANATION}{OLD_MARK}\n", plural_comment(locale));
    let noted = starting_copy::text(source, locale, &notes);
    [copy.text(), &noted]
        .into_iter()
        .any(|text| fingerprint(text) == hash)
}

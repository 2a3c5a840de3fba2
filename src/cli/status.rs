//! `status`: which translations need work, and what changed in their source.

use std::fmt::Write;
use std::sync::Arc;

use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::{Console, Failure, conclude, read_project, words};
use crate::base::diagnostic::{Code, Diagnostic, count};
use crate::base::parallel;
use crate::locale::{LanguageId, placeholder};
use crate::pipeline::Pipeline;
use crate::project::{Page, Project};
use crate::translation::{Change, Original, State, Work, diff};

/// Unchanged words shown on either side of a change.
const CONTEXT: usize = 6;
/// Faults that make a state untrue. The others are for `check` to report.
const UNREADABLE: [Code; 7] = [
    Code::Encoding,
    Code::Conflict,
    Code::Io,
    Code::Limit,
    Code::Syntax,
    Code::SameUrl,
    Code::Language,
];

const MEANINGS: [(State, &str); 3] = [
    (
        State::Stale,
        "the source has changed, as shown below. Edit the translation, then run `proofpress accept LANG PAGE`;\n  add --unchanged if a change needs no edit.",
    ),
    (
        State::Untracked,
        "translated, but not accepted yet. Run `proofpress accept LANG PAGE` when it is ready.",
    ),
    (
        State::Missing,
        "not translated. Translate its copy, which `proofpress new language LANG` writes if there is none,\n  or the PO file that `proofpress export LANG --out LANG.po` writes.",
    ),
];

pub(super) fn run(
    site: &Pipeline,
    json: bool,
    language: Option<&str>,
    console: &Console,
) -> Result<(), Failure> {
    let (project, mut report) = read_project(site)?;
    let chosen = language
        .map(|tag| project.language_named(tag))
        .transpose()
        .map_err(Failure::Call)?;
    let languages: Vec<LanguageId> = project
        .languages
        .translated_ids()
        .filter(|language| chosen.is_none_or(|chosen| chosen == *language))
        .collect();
    let pages = project.pages(&mut report);
    let work = parallel::map(&pages, |page| work_left(&project, page, &languages));
    let overview = Overview {
        project: &project,
        pages: &pages,
        languages: &languages,
        work,
    };
    console.result(if json {
        overview.as_json()
    } else {
        overview.as_text()
    })?;
    // The JSON has only pages, so there the rest comes as warnings.
    report.extend(languages.iter().filter_map(|language| {
        let warning =
            Diagnostic::warning(Code::MissingWords, overview.untranslated_names(*language)?);
        Some(warning.hint("`proofpress export` gives them to a translator"))
    }));
    let beside_json = [Code::MissingWords, Code::UnknownWord, Code::Orphan];
    report.retain(|found| {
        UNREADABLE.contains(&found.0.code) || (json && beside_json.contains(&found.0.code))
    });
    conclude(report, console)
}

/// Returns what a page needs in each of the languages.
fn work_left(project: &Project, page: &Page, languages: &[LanguageId]) -> Vec<Work> {
    let original = Original::new(
        &page.source,
        &project.languages.source().locale,
        project.document_options(false),
        false,
    );
    let editions = languages.iter().map(|language| &page.editions[*language]);
    editions
        .map(|edition| {
            if edition.state == State::Missing {
                original.work()
            } else {
                edition.left
            }
        })
        .collect()
}

struct Overview<'a> {
    project: &'a Project,
    pages: &'a [Arc<Page>],
    languages: &'a [LanguageId],
    /// A row for each page, with a column for each language.
    work: Vec<Vec<Work>>,
}

impl Overview<'_> {
    fn tag(&self, language: LanguageId) -> &str {
        self.project.languages[language].tag()
    }

    fn as_json(&self) -> String {
        let mut rows = Vec::new();
        for (column, language) in self.languages.iter().enumerate() {
            for (page, work) in self.pages.iter().zip(&self.work) {
                rows.push(json!({
                    "language": self.tag(*language),
                    "page": page.name,
                    "state": page.editions[*language].state,
                    "segments_left": work[column].segments,
                    "words_left": work[column].words,
                }));
            }
        }
        format!("{:#}\n", json!(rows))
    }

    fn as_text(&self) -> String {
        if self.languages.is_empty() {
            return "There are no translations to show. `proofpress new language TAG` starts one.\n".into();
        }
        let mut text = self.states();
        for (column, language) in self.languages.iter().enumerate() {
            text += &self.left_to_translate(column, *language);
        }
        for page in self.pages {
            text += &self.changes(page);
        }
        for language in self.languages {
            text += &self.words_and_orphans(*language);
        }
        text
    }

    /// Returns the table of states, and what those in it mean.
    fn states(&self) -> String {
        let tags = self.languages.iter().map(|language| self.tag(*language));
        let mut rows = vec![Vec::from_iter(std::iter::once("page").chain(tags))];
        for page in self.pages {
            let states = self
                .languages
                .iter()
                .map(|language| page.editions[*language].state.name());
            rows.push(std::iter::once(page.name.as_str()).chain(states).collect());
        }
        let mut text = aligned(&rows);
        for (state, meaning) in MEANINGS {
            let advice = self.project.storage.refusal().and_then(|it| it.0.hint);
            let meaning = advice.as_deref().unwrap_or(meaning);
            if rows[1..].iter().any(|row| row[1..].contains(&state.name())) {
                let tag = if let [only] = self.languages {
                    self.tag(*only)
                } else {
                    "LANG"
                };
                let _ = write!(
                    text,
                    "\n{}: {}\n",
                    state.name(),
                    meaning.replace("LANG", tag)
                );
            }
        }
        text
    }

    fn left_to_translate(&self, column: usize, language: LanguageId) -> String {
        let amount = |work: Work| {
            format!(
                "{}, {}",
                count(work.segments, "segment"),
                count(work.words, "word")
            )
        };
        let total: Work = self.work.iter().map(|row| row[column]).sum();
        if total.segments == 0 {
            return String::new();
        }
        let mut text = format!(
            "\nLeft to translate in {}: {}\n",
            self.tag(language),
            amount(total)
        );
        for (page, row) in self
            .pages
            .iter()
            .zip(&self.work)
            .filter(|(_, row)| row[column].segments > 0)
        {
            let _ = writeln!(text, "  {}: {}", page.name, amount(row[column]));
        }
        text
    }

    fn changes(&self, page: &Page) -> String {
        // Most languages were translated from the same text, and share one list.
        let mut files: indexmap::IndexMap<&[Change], Vec<&str>> = indexmap::IndexMap::new();
        for language in self
            .languages
            .iter()
            .filter(|language| page.editions[**language].state == State::Stale)
        {
            let path = &self.project.inventory[*language].pages[&page.name];
            files
                .entry(&page.editions[*language].changes)
                .or_default()
                .push(path);
        }
        let mut text = String::new();
        for (changes, files) in files {
            let (files, source) = (files.join(", "), page.source.source.path());
            let _ = write!(
                text,
                "\nTo update: {files}\nWhat changed in {source}, as [-removed-] and {{+added+}}:\n"
            );
            for change in changes {
                let place = change.place.as_deref().unwrap_or("gone");
                let _ = writeln!(text, "  {place}: {}", word_by_word(change));
            }
            if changes.is_empty() {
                text += "  no words, but the order or the markup of its blocks\n";
            }
        }
        text
    }

    fn untranslated_names(&self, language: LanguageId) -> Option<String> {
        let words = words::of(self.project, self.pages, language);
        let names = Vec::from_iter(words.untranslated_names().map(|name| format!("{name:?}")));
        let file = self.project.word_files[language].path();
        (!names.is_empty()).then(|| {
            format!(
                "{file} does not translate these under [navigation]: {}",
                names.join(", ")
            )
        })
    }

    fn words_and_orphans(&self, language: LanguageId) -> String {
        let (coverage, folder) = (
            &self.project.coverage[language],
            &self.project.inventory[language],
        );
        let mut text = String::new();
        for (keys, what) in [
            (&coverage.missing, "is missing these words"),
            (&coverage.unknown, "has unknown keys"),
        ] {
            let lines: Vec<String> = keys.chunks(5).map(|keys| keys.join(", ")).collect();
            if !lines.is_empty() {
                let _ = write!(
                    text,
                    "\n{} {what}:\n  {}\n",
                    self.project.word_files[language].path(),
                    lines.join(",\n  ")
                );
            }
        }
        if let Some(names) = self.untranslated_names(language) {
            let _ = write!(text, "\n{names}\n");
        }
        for orphan in folder.orphans(self.project.inventory.source()) {
            let _ = write!(
                text,
                "\n{orphan}: its source page is gone. Rename or delete it.\n"
            );
        }
        text
    }
}

fn aligned(rows: &[Vec<&str>]) -> String {
    let widths: Vec<usize> = (0..rows[0].len())
        .map(|column| {
            rows.iter()
                .map(|row| row[column].width())
                .max()
                .unwrap_or(0)
        })
        .collect();
    let lines = rows.iter().map(|row| {
        let cells: String = row
            .iter()
            .zip(&widths)
            .map(|(cell, width)| format!("{cell}{}", " ".repeat(width + 2 - cell.width())))
            .collect();
        format!("{}\n", cells.trim_end())
    });
    lines.collect()
}

fn word_by_word(change: &Change) -> String {
    let today = change.new.replace('\n', " ");
    let Some(old) = &change.old else {
        return format!("the earlier text is not known, so compare yours with: {today}");
    };
    if *old == change.new {
        return format!("a file or an address that this takes from elsewhere has changed: {today}");
    }
    let [old, new] = [old, &change.new].map(|text| {
        Vec::from_iter(
            text.lines()
                .flat_map(words_of)
                .filter(|word| !word.is_empty()),
        )
    });
    let steps = diff::steps(&old, &new);
    let mut pieces = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        let (removed, added) = (&old[step.old.clone()], &new[step.new.clone()]);
        if step.is_equal {
            pieces.push(shortened(removed, index > 0, index + 1 < steps.len()));
            continue;
        }
        pieces.extend((!removed.is_empty()).then(|| format!("[-{}-]", removed.join(" "))));
        pieces.extend((!added.is_empty()).then(|| format!("{{+{}+}}", added.join(" "))));
    }
    pieces.join(" ")
}

/// A placeholder counts as one word.
fn words_of(line: &str) -> Vec<&str> {
    let inside: Vec<_> = placeholder::find(line, |_| false)
        .into_iter()
        .map(|found| found.span)
        .collect();
    let is_inside = |at: &usize| {
        inside
            .get(inside.partition_point(|span| span.end <= *at))
            .is_some_and(|span| span.contains(at))
    };
    let mut from = 0;
    let ends = line
        .match_indices(' ')
        .map(|(at, _)| at)
        .filter(|at| !is_inside(at))
        .chain([line.len()]);
    ends.map(|end| &line[std::mem::replace(&mut from, end + 1)..end])
        .collect()
}

fn shortened(words: &[&str], after_change: bool, before_change: bool) -> String {
    let (head, tail) = (
        if after_change { CONTEXT } else { 0 },
        if before_change { CONTEXT } else { 0 },
    );
    if words.len() <= head + tail + 2 {
        return words.join(" ");
    }
    [&words[..head], &["…"], &words[words.len() - tail..]]
        .concat()
        .join(" ")
}

//! `status`: which translations need work, and what changed in their source.

use std::fmt::Write;
use std::sync::Arc;
use std::time::Duration;

use serde_json::json;
use similar::{DiffTag, TextDiff};
use unicode_width::UnicodeWidthStr;

use super::{Console, Failure, conclude, read_content};
use crate::base::diagnostic::Code;
use crate::locale::{LanguageId, placeholder};
use crate::pipeline::Pipeline;
use crate::site::{Content, Page};
use crate::translation::{State, wording};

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

pub(super) fn run(
    site: &Pipeline,
    json: bool,
    language: Option<&str>,
    console: &Console,
) -> Result<(), Failure> {
    let (content, mut report) = read_content(site)?;
    let chosen = language
        .map(|tag| content.language_named(tag))
        .transpose()
        .map_err(Failure::Call)?;
    let languages: Vec<LanguageId> = content
        .languages
        .translated_ids()
        .filter(|language| chosen.is_none_or(|chosen| chosen == *language))
        .collect();
    let pages = content.pages(&mut report);
    console.result(if json {
        as_json(&content, &pages, &languages)
    } else {
        as_text(&content, &pages, &languages)
    })?;
    // The JSON has only pages, so there the rest comes as warnings.
    let beside_json = [Code::MissingWords, Code::UnknownWord, Code::Orphan];
    report.retain(|found| {
        UNREADABLE.contains(&found.0.code) || (json && beside_json.contains(&found.0.code))
    });
    conclude(report, &content, console)
}

fn as_json(content: &Content, pages: &[Arc<Page>], languages: &[LanguageId]) -> String {
    let rows = languages.iter().flat_map(|language| {
        pages.iter().map(|page| json!({ "language": content.languages[*language].tag(), "page": page.name, "state": page.editions[*language].state }))
    });
    format!("{:#}\n", rows.collect::<serde_json::Value>())
}

fn as_text(content: &Content, pages: &[Arc<Page>], languages: &[LanguageId]) -> String {
    if languages.is_empty() {
        return "There are no translations to show. `proofpress new language TAG` starts one.\n"
            .into();
    }
    let tag = |language: &LanguageId| content.languages[*language].tag();
    let mut rows = vec![
        std::iter::once("page")
            .chain(languages.iter().map(tag))
            .collect::<Vec<_>>(),
    ];
    for page in pages {
        rows.push(
            std::iter::once(page.name.as_str())
                .chain(
                    languages
                        .iter()
                        .map(|language| page.editions[*language].state.name()),
                )
                .collect(),
        );
    }
    let mut text = aligned(&rows);
    for (state, meaning) in [
        (
            State::Stale,
            "the source has changed, as shown below. Edit the translation, then run `proofpress accept LANG PAGE`.",
        ),
        (
            State::Untracked,
            "translated, but not accepted yet. Run `proofpress accept LANG PAGE` when it is ready.",
        ),
        (
            State::Missing,
            "not translated. `proofpress new language LANG` writes the copies to start from.",
        ),
    ] {
        if rows[1..].iter().any(|row| row[1..].contains(&state.name())) {
            let meaning = if let [only] = languages {
                meaning.replace("LANG", tag(only))
            } else {
                meaning.to_owned()
            };
            let _ = write!(text, "\n{}: {meaning}\n", state.name());
        }
    }
    for page in pages {
        // Most languages were translated from the same text, and share one comparison.
        let mut groups: indexmap::IndexMap<String, Vec<&str>> = indexmap::IndexMap::new();
        for language in languages {
            if let Some(old) = &page.editions[*language].made_from {
                groups
                    .entry(wording(old))
                    .or_default()
                    .push(page.document(*language).source.path());
            }
        }
        for (old, files) in groups {
            let source = &page.source.source;
            let _ = write!(
                text,
                "\nTo update: {}\nWhat changed in {}, as [-removed-] and {{+added+}}:\n",
                files.join(", "),
                source.path()
            );
            text += &changes(&old, &wording(source));
        }
    }
    for language in languages {
        let (coverage, folder) = (
            &content.coverage[*language],
            &content.folders[*language].path,
        );
        for (keys, what) in [
            (&coverage.missing, "is missing these words"),
            (&coverage.unknown, "has unknown keys"),
        ] {
            if !keys.is_empty() {
                let _ = write!(
                    text,
                    "\n{folder}ui.toml {what}:\n  {}\n",
                    keys.chunks(5)
                        .map(|keys| keys.join(", "))
                        .collect::<Vec<_>>()
                        .join(",\n  ")
                );
            }
        }
        for orphan in content.folders[*language].orphans(content.folders.source()) {
            let _ = write!(
                text,
                "\n{orphan}: its source page is gone. Rename or delete it.\n"
            );
        }
    }
    text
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

/// One line for each stretch of blocks that differ, word by word.
fn changes(old: &str, new: &str) -> String {
    let (old, new): (Vec<&str>, Vec<&str>) = (old.lines().collect(), new.lines().collect());
    let compare = |old: &[&str], new: &[&str]| {
        TextDiff::configure()
            .timeout(Duration::from_secs(1))
            .diff_slices(old, new)
            .ops()
            .to_vec()
    };
    let mut text = String::new();
    for blocks in compare(&old, &new)
        .iter()
        .filter(|blocks| blocks.tag() != DiffTag::Equal)
    {
        let [old, new] = [&old[blocks.old_range()], &new[blocks.new_range()]].map(|lines| {
            lines
                .iter()
                .flat_map(|line| words(line))
                .collect::<Vec<_>>()
        });
        let steps = compare(&old, &new);
        let pieces = steps.iter().enumerate().map(|(index, step)| {
            let (removed, added) = (&old[step.old_range()], &new[step.new_range()]);
            match step.tag() {
                DiffTag::Equal => shortened(removed, index > 0, index + 1 < steps.len()),
                DiffTag::Delete => format!("[-{}-]", removed.join(" ")),
                DiffTag::Insert => format!("{{+{}+}}", added.join(" ")),
                DiffTag::Replace => format!("[-{}-] {{+{}+}}", removed.join(" "), added.join(" ")),
            }
        });
        let _ = writeln!(text, "  {}", pieces.collect::<Vec<_>>().join(" "));
    }
    text
}

/// A placeholder counts as one word.
fn words(line: &str) -> Vec<&str> {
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

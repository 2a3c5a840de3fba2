//! Three extensions that put files into a page's text before it is Markdown, and so in code too.
//!
//! ```text
//! {!a.py!lines=1 3-5}                        markdown_include
//! {!> a.py [ln:1,3-5] !}                     mdx_include, where `>` repeats what stands before it on each line
//! {* a.py ln[3:5] hl[4] title["Sum"] *}      markdown_include_variants, which makes the fence too
//! ```

use std::sync::Arc;

use regex::{Captures, Regex};

use super::extensions::Extension;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::source::Source;
use crate::document::dialect::Dialect;
use crate::document::dialect::foreign::{Lines, option, ranges};
use crate::document::source::{Includer, Spliced, lines};
use crate::document::tree::Location;

/// Returns what is shown of a file, given the directive, its place, and the lines that it asks for.
type Show = fn(&Arc<Source>, &Captures<'_>, &Location, &[Lines]) -> Result<Spliced, Diagnostic>;

struct Syntax {
    directive: Regex,
    /// The folder in which a path starts, from the root.
    base: String,
    show: Show,
}

pub(super) fn markdown_include(dialect: &mut Dialect, extension: &mut Extension<'_>) {
    let pattern = r"\{! *(?<path>.+?) *!(?:lines=(?<lines>[0-9 -]+))?\}";
    add(dialect, extension, pattern, |file, _, _, wanted| {
        let text = select(file, wanted, "");
        let end = text.text.trim_end().len();
        Ok(text.part(end - text.text.trim().len()..end))
    });
}

pub(super) fn mdx_include(dialect: &mut Dialect, extension: &mut Extension<'_>) {
    let pattern = r"(?<escape>\\)?\{!(?:\+|(?<flat>-))?(?<repeats>>)? *(?<path>[^\]|\[\n]+?) *(?:\[ln:(?<lines>[0-9.,-]+)\] *)?(?:\|.+?)?!\}";
    add(dialect, extension, pattern, |file, _, _, wanted| {
        let text = select(file, wanted, "\n\n");
        Ok(match wanted {
            [] => text,
            _ => text.without_last_break(),
        })
    });
}

/// The other variants of the file are not shown, nor is the whole file below a part of it.
pub(super) fn variants(dialect: &mut Dialect, extension: &mut Extension<'_>) {
    let pattern =
        r"(?m)^\{\* *(?<path>\S+)(?<options>(?:.*?\bln\[(?:0|(?<lines>[^\]\n]+))\])?.*)\*\}$";
    add(dialect, extension, pattern, listing);
    extension.is_partly_read = true;
}

fn add(dialect: &mut Dialect, extension: &mut Extension<'_>, pattern: &str, show: Show) {
    let options = extension.options;
    // A file must be UTF-8 whatever `encoding` says, and one that is missing always gets a message.
    let is_read = |key: &str| ["base_path", "encoding", "throwException"].contains(&key);
    let mut keys = options.as_object().into_iter().flat_map(|it| it.keys());
    extension.is_partly_read = !keys.all(|key| is_read(key));
    let base = options["base_path"].as_str().unwrap_or(".");
    let syntax = Syntax {
        directive: Regex::new(pattern).expect("the pattern is valid"),
        base: format!("{}{base}/", extension.folder),
        show,
    };
    let preprocessors = &mut dialect.preprocessors;
    preprocessors.push(Box::new(move |text, _, it| syntax.expand(&text, it)));
}

impl Syntax {
    fn expand(&self, text: &Spliced, includer: &mut Includer<'_>) -> Spliced {
        includer.expand(
            text,
            &self.directive,
            &|includer, found, location, before| {
                let prefix = found.name("repeats").and(before.rsplit('\n').next());
                let inserted = self.include(found, location, includer);
                (inserted, prefix.unwrap_or_default().to_owned())
            },
        )
    }

    fn include(
        &self,
        found: &Captures<'_>,
        location: &Location,
        includer: &mut Includer<'_>,
    ) -> Result<Spliced, Diagnostic> {
        let written = found.name("lines").map(|it| it.as_str());
        let (wanted, part) = (numbers(written)?, written.unwrap_or_default());
        let file = includer.load(Some(&self.base), &found["path"], part, location)?;
        let length = file.text().lines().count();
        if let Some((first, _)) = wanted.iter().find(|it| it.0 as usize > length) {
            let message = format!("{} has no line {first}", file.path());
            let warning = location.warning(Code::Include, &message, "correct the number");
            includer.report.push(warning);
        }
        let text = (self.show)(&file, found, location, &wanted)?;
        includer
            .includes
            .spend(text.text.len().saturating_sub(file.text().len()))?;
        if found.name("flat").is_some() {
            return Ok(text);
        }
        includer.includes.enter(file.path(), part)?;
        let text = self.expand(&text, includer);
        includer.includes.open.pop();
        Ok(text)
    }
}

fn numbers(list: Option<&str>) -> Result<Vec<Lines>, Diagnostic> {
    ranges(list).ok_or_else(|| {
        let message = "these numbers of lines are not understood, so the file's text is missing";
        Diagnostic::error(Code::Include, message)
            .hint("give each range its first line and then its last, counted from 1")
    })
}

/// Returns the `wanted` lines with `gap` between their ranges, or else the whole file.
fn select(file: &Arc<Source>, wanted: &[Lines], gap: &str) -> Spliced {
    let mut starts = Vec::from_iter(lines(file.text()).map(|(_, span)| span.start));
    starts.push(file.text().len());
    let start = |line: u32| starts[(starts.len() - 1).min(line as usize)];
    let mut text = Spliced::default();
    for &(first, last) in wanted
        .iter()
        .chain(wanted.is_empty().then_some(&(1, u32::MAX)))
    {
        let part = Location::new(file, start(first - 1)..start(last));
        if !text.text.is_empty() {
            let end = if text.text.ends_with('\n') { "" } else { "\n" };
            text.push_stand_in(&format!("{end}{gap}"), part.clone());
        }
        text.push_file(&part);
        // The caller refuses so much.
        if text.text.len() as u64 > limits::DATA_BYTES {
            break;
        }
    }
    text
}

/// Makes a block of Python, with a comment wherever lines are left out. `hl` counts the lines of the file.
fn listing(
    file: &Arc<Source>,
    found: &Captures<'_>,
    location: &Location,
    wanted: &[Lines],
) -> Result<Spliced, Diagnostic> {
    const FENCE: &str = "````````";
    let marked = numbers(option(&found["options"], "hl["))?;
    let has = |all: &[Lines], line| all.iter().any(|it| (it.0..=it.1).contains(&line));
    let is_shown = |line| line == 0 || wanted.is_empty() || has(wanted, line);
    let rows = (1..).zip(lines(file.text()));
    let rows = rows.filter(|(line, _)| is_shown(*line) || is_shown(line - 1));
    let (mut code, mut marks) = (Spliced::default(), String::new());
    for (row, (line, (_, span))) in (1..).zip(rows) {
        match is_shown(line) {
            true => code.push_file(&Location::new(file, span)),
            false => code.push_stand_in("# …\n", location.clone()),
        }
        if is_shown(line) && has(&marked, line) {
            marks += &format!("{row} ");
        }
    }
    let title = option(&found["options"], "title[").map(|it| format!(" title={it}"));
    let marks = (!marks.is_empty()).then(|| format!(" hl_lines=\"{}\"", marks.trim_end()));
    let info = String::from_iter(title.into_iter().chain(marks));
    let (mut block, code) = (Spliced::default(), code.without_last_break());
    block.push_stand_in(&format!("{FENCE}python{info}\n"), location.clone());
    block.push_part(&code, 0..code.text.len());
    block.push_stand_in(&format!("\n{FENCE}\n"), location.clone());
    Ok(block)
}

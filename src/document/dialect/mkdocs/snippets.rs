//! pymdownx.snippets, which puts files into a page's text before it is Markdown, and so in code too.
//!
//! ```text
//! --8<-- "a.py:3:10,20:"    some lines; `:3` reaches to the end, and `:-2` counts from it
//! --8<-- "a.py:setup"       the lines between `--8<-- [start:setup]` and `--8<-- [end:setup]`
//! --8<--                    several files, one on each line up to the next such mark
//! ;--8<-- "a.py"            this very line, without its `;`
//! ```

use std::sync::{Arc, LazyLock};

use regex::Regex;

use super::extensions::Extension;
use crate::base::diagnostic::{Code, Diagnostic, Severity};
use crate::base::source::{Source, Span};
use crate::document::dialect::Dialect;
use crate::document::source::{Directive, Includer, PageParts, Spliced, is_markdown, lines};
use crate::document::tree::Location;
use crate::files::join;

/// Every mark holds this, however many hyphens it has.
pub(crate) const SCISSORS: &str = "-8<-";

static DIRECTIVE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"^(?<escape>;*)-+8<-+(?:[ \t]+(?:"(?<double>.+)"|'(?<single>.+)'))?$"#)
        .expect("the pattern is valid")
});
static SECTION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?<escape>;*)-+8<-+[ \t]+\[[ \t]*(?<side>start|end)[ \t]*:[ \t]*(?<name>[\w-]+)[ \t]*\]",
    )
    .expect("the pattern is valid")
});
static PART: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?<path>.*?)(?::(?<part>[-0-9:,]*|[a-zA-Z][\w-]*))?$")
        .expect("the pattern is valid")
});

/// The default is how our own dialect reads a snippet in code.
#[derive(Default)]
struct Snippets {
    /// The folders in which a path is looked for, from the root. Our own dialect has the root alone.
    bases: Vec<String>,
    is_restricted: bool,
    dedents: bool,
    /// MkDocs passes over a missing file or section, unless it has `check_paths`.
    check_paths: Option<bool>,
    drops_front_matter: bool,
}

pub(super) fn switch_on(dialect: &mut Dialect, extension: &mut Extension<'_>) {
    let options = extension.options;
    let list = |key: &str| {
        let items = options[key]
            .as_array()
            .map_or(std::slice::from_ref(&options[key]), Vec::as_slice);
        Vec::from_iter(items.iter().filter_map(|it| it.as_str()))
    };
    let base = |path: &str| {
        let path = path
            .replace("$config_dir", ".")
            .replace("$docs_dir", extension.docs_dir());
        format!("{}{path}/", extension.folder)
    };
    let bases = Some(list("base_path"))
        .filter(|it| !it.is_empty())
        .unwrap_or(vec!["."]);
    let snippets = Snippets {
        bases: bases.into_iter().map(base).collect(),
        is_restricted: options["restrict_base_path"] != false,
        dedents: options["dedent_subsections"] == true,
        check_paths: Some(options["check_paths"] == true),
        drops_front_matter: false,
    };
    let appended = Vec::from_iter(list("auto_append").into_iter().map(str::to_owned));
    dialect
        .preprocessors
        .push(Box::new(move |text, page, includer| {
            let mut text = snippets.expand(text, includer);
            let end = Location::new(page, page.text().len()..page.text().len());
            for path in &appended {
                let file = snippets.file(path, &end, &end, includer);
                text.push_stand_in("\n\n", end.clone());
                text.push_part(&file, 0..file.text.len());
            }
            text
        }));
}

/// Reads a snippet in our own dialect. Its path starts from the site's folder.
pub(crate) fn snippet(text: &str, at: usize) -> Option<Directive<'_>> {
    let is_alone = || text[..at].trim_start().trim_start_matches('\\').is_empty();
    let starts = text[at..].starts_with([';', '-']) && is_alone();
    let end = starts.then(|| directive_end(text, at))??;
    Some(Directive {
        expand: Some(|text, is_prose, includer| {
            let snippets = Snippets {
                bases: vec![String::new()],
                drops_front_matter: is_prose,
                ..Snippets::default()
            };
            snippets.directive(text, 0..text.text.len(), includer)
        }),
        ..Directive::new(at..end, "")
    })
}

/// Returns the end of the directive that starts at `at`. That of a block is on a later line.
fn directive_end(text: &str, at: usize) -> Option<usize> {
    let mut lines = lines(&text[at..]);
    let (first, _) = lines.next()?;
    let opens_block =
        |line: &str| line.starts_with('-') && line.ends_with('-') && DIRECTIVE.is_match(line);
    if !opens_block(first) {
        return DIRECTIVE.is_match(first).then_some(at + first.len());
    }
    let (_, last) = lines.find(|(line, _)| opens_block(line))?;
    Some(text[..at + last.end].trim_end().len())
}

impl Snippets {
    fn expand(&self, text: Spliced, includer: &mut Includer<'_>) -> Spliced {
        if !text.text.contains(SCISSORS) {
            return text;
        }
        let (mut expanded, mut copied) = (Spliced::default(), 0);
        for (line, span) in lines(&text.text) {
            if span.start < copied || !line.contains(SCISSORS) || includer.includes.are_past_limit()
            {
                continue;
            }
            let start = text.text[..span.end].trim_end().len() - line.len();
            if let Some(end) = directive_end(&text.text, start) {
                let (index, location) = (includer.includes.done.len(), text.locate(start..end));
                let inserted = self.directive(&text, start..end, includer);
                let inserted =
                    includer.indented(&inserted, &text.text[span.start..start], &location);
                if !line.starts_with(';') {
                    includer.includes.record(index, &location, &inserted);
                }
                expanded.push_part(&text, copied..start);
                expanded.push_part(&inserted, 0..inserted.text.len());
                copied = end;
            } else if let Some(mark) = SECTION.captures(line) {
                let escape = start + mark.get_match().start();
                let dropped = if mark["escape"].is_empty() {
                    span
                } else {
                    escape..escape + 1
                };
                expanded.push_part(&text, copied..dropped.start);
                copied = dropped.end;
            } else if DIRECTIVE.is_match(line) {
                let message = "this list of snippets never ends, and is shown as text";
                let hint = "add a line of `--8<--` below its last path";
                includer
                    .report
                    .push(text.locate(span).warning(Code::Include, message, hint));
            }
        }
        expanded.push_part(&text, copied..text.text.len());
        expanded
    }

    /// Returns what the directive at `span` stands for.
    fn directive(&self, text: &Spliced, span: Span, includer: &mut Includer<'_>) -> Spliced {
        let (written, location) = (&text.text[span.clone()], text.locate(span.clone()));
        let mut inserted = Spliced::default();
        match DIRECTIVE.captures(written) {
            Some(_) if written.starts_with(';') => {
                inserted.push_part(text, span.start + 1..span.end)
            }
            Some(found) => {
                let path = found.name("double").or(found.name("single"));
                return self.file(
                    path.map_or("", |it| it.as_str()),
                    &location,
                    &location,
                    includer,
                );
            }
            None => {
                let is_path =
                    |(line, _): &(&str, Span)| !line.starts_with(';') && !DIRECTIVE.is_match(line);
                for (index, (path, line)) in lines(written).filter(is_path).enumerate() {
                    let place = text.locate(span.start + line.start..span.start + line.end);
                    inserted.push_stand_in(if index > 0 { "\n" } else { "" }, place.clone());
                    let file = self.file(path, &location, &place, includer);
                    inserted.push_part(&file, 0..file.text.len());
                }
            }
        }
        inserted
    }

    /// Returns the lines that `argument` names, with their own snippets. A fault is reported at `place`.
    fn file(
        &self,
        argument: &str,
        directive: &Location,
        place: &Location,
        includer: &mut Includer<'_>,
    ) -> Spliced {
        let argument = argument.trim();
        let is_read = !argument.is_empty()
            && !argument.starts_with(';')
            && !includer.includes.are_past_limit();
        let Some(found) = PART.captures(argument).filter(|_| is_read) else {
            return Spliced::default();
        };
        let part = found.name("part").map_or("", |it| it.as_str());
        let read = self
            .load(found["path"].trim(), part, directive, includer)
            .and_then(|file| {
                let text = self.select(&file, part)?;
                includer.includes.enter(file.path(), part)?;
                let text = self.expand(text, includer);
                includer.includes.open.pop();
                Ok(text)
            });
        read.unwrap_or_else(|mut fault| {
            match (fault.0.code, self.check_paths) {
                (Code::MissingFile, Some(true)) => fault.0.code = Code::CheckPaths,
                (Code::MissingFile, Some(false)) => fault.0.severity = Severity::Warning,
                _ => {}
            }
            includer.report.push(place.mark(fault));
            Spliced::default()
        })
    }

    /// Reads the file from the first base that has it.
    fn load(
        &self,
        path: &str,
        part: &str,
        directive: &Location,
        includer: &mut Includer<'_>,
    ) -> Result<Arc<Source>, Diagnostic> {
        let mut fault = None;
        for base in &self.bases {
            // A base may be a file too, which then goes by its name.
            let beside = base
                .strip_suffix(&format!("/{path}/"))
                .map(|folder| format!("{folder}/"));
            let is_inside = |base: &str| {
                let (folder, file) = (join("", base), join("", &format!("{base}{path}")));
                folder
                    .zip(file)
                    .is_none_or(|(folder, file)| std::path::Path::new(&file).starts_with(folder))
            };
            let tried = [base].into_iter().chain(&beside);
            for base in tried.filter(|base| !self.is_restricted || is_inside(base)) {
                match includer.load(Some(base), path, part, directive) {
                    Ok(file) => return Ok(file),
                    Err(error) => drop(fault.get_or_insert(error)),
                }
            }
        }
        let outside = || {
            Diagnostic::error(
                Code::MissingFile,
                format!("`{path}` lies outside `base_path`"),
            )
        };
        let fault = fault.unwrap_or_else(outside);
        Err(match (fault.0.code, self.check_paths) {
            (Code::MissingFile, None) => {
                fault.hint("after `--8<--`, a path starts from the site's folder")
            }
            (Code::MissingFile, _) => fault.hint("after `--8<--`, a path starts from `base_path`"),
            _ => fault,
        })
    }

    /// As in Python, a file that ends with a line break has an empty line after that.
    fn select(&self, file: &Arc<Source>, part: &str) -> Result<Spliced, Diagnostic> {
        let (text, mut selected) = (file.text(), Spliced::default());
        if part.is_empty() {
            let whole = match self.drops_front_matter && is_markdown(file.path()) {
                true => PageParts::of(file, &mut Vec::new()).body,
                false => 0..text.len(),
            };
            selected.push_file(&Location::new(file, whole));
            return Ok(selected);
        }
        let mut all = Vec::from_iter(lines(text).map(|(_, span)| span));
        all.extend(text.ends_with('\n').then_some(text.len()..text.len()));
        let chosen = match part.starts_with(char::is_alphabetic) {
            true => section(file, &all, part)?,
            false => part
                .split(',')
                .flat_map(|range| by_numbers(&all, range))
                .cloned()
                .collect(),
        };
        if chosen.is_empty() && self.check_paths.is_none() {
            let message = format!("{} has no lines in `{part}`", file.path());
            return Err(Diagnostic::error(Code::Include, message)
                .hint("write the first and the last line, as in `3:10`"));
        }
        for (index, line) in chosen.into_iter().enumerate() {
            let line = line.start..line.end - usize::from(text[line].ends_with('\n'));
            let line = Location::new(file, line);
            selected.push_stand_in(if index > 0 { "\n" } else { "" }, line.clone());
            selected.push_file(&line);
        }
        Ok(if self.dedents {
            selected.dedented()
        } else {
            selected
        })
    }
}

/// Reads `3:10`, `3` or `:10`, whose numbers may count from the end.
fn by_numbers<'a>(lines: &'a [Span], range: &str) -> &'a [Span] {
    let (first, last) = range.split_once(':').unwrap_or((range, ""));
    let total = lines.len() as i64;
    let number = |text: &str, default| match text.parse::<i64>().unwrap_or(default) {
        from_end @ ..0 => total + 1 + from_end,
        number => number,
    };
    let [start, end] =
        [number(first, 1).max(1) - 1, number(last, total)].map(|it| it.clamp(0, total) as usize);
    lines.get(start..end).unwrap_or_default()
}

/// Returns the lines of a section, without those that mark others.
fn section(file: &Source, lines: &[Span], name: &str) -> Result<Vec<Span>, Diagnostic> {
    let mut kept: Option<Vec<Span>> = None;
    for line in lines {
        let mark = SECTION.captures(&file.text()[line.clone()]);
        match mark.filter(|mark| mark["escape"].is_empty()) {
            Some(mark) if &mark["name"] != name => {}
            Some(mark) if &mark["side"] == "end" => break,
            Some(_) => drop(kept.get_or_insert_default()),
            None => kept.iter_mut().for_each(|kept| kept.push(line.clone())),
        }
    }
    kept.ok_or_else(|| {
        let message = format!("{} has no section `{name}`", file.path());
        Diagnostic::error(Code::MissingFile, message).hint(format!(
            "mark it with the comments `--8<-- [start:{name}]` and `--8<-- [end:{name}]`"
        ))
    })
}

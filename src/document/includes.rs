//! Puts the text of other files in place of `{{#include file}}` and MkDocs' `--8<-- "file"`.

use std::sync::Arc;

use super::builder::Builder;
use super::line::{self, Line};
use super::spliced::Spliced;
use super::{Location, PageParts, scanner};
use crate::base::diagnostic::{Code, Diagnostic, count, suggest};
use crate::base::limits;
use crate::base::source::{Source, Span};
use crate::files::strip_ending;

const DEEPEST: usize = 20;
/// Each include counts as at least this many bytes, so that many tiny ones reach the limit too.
const LEAST_COST: usize = 8 << 10;
const SCISSORS: &str = "--8<--";

/// Reads the files that pages include.
pub(crate) trait Loader: Sync {
    /// Reads `path`, as it is written in the file `from`. Adds each path that it tries to `tried`.
    ///
    /// It returns the whole file, of which the page will show `part`.
    fn load(
        &self,
        from: &str,
        path: &str,
        part: &str,
        tried: &mut Vec<String>,
    ) -> Result<Source, Diagnostic>;
}

/// A directive that a page carried out, or tried to.
pub(crate) struct Include {
    pub location: Location,
    /// The file that it read, which is absent if there was none.
    pub file: Option<String>,
    pub part: String,
    pub is_listing: bool,
    /// The pieces of text in its place, with their origins. Only a directive in the page's own prose keeps them.
    pub text: Vec<(String, Location)>,
}

/// What one page has included so far.
#[derive(Default)]
pub(super) struct Includes {
    /// The paths that were read or looked for.
    pub files: Vec<String>,
    pub directives: Vec<Include>,
    /// The file and part of each include that is being expanded.
    open: Vec<(String, String)>,
    bytes: usize,
}

impl Includes {
    /// Such a page is refused, so nothing more is read or parsed for it.
    pub(super) fn are_past_limit(&self) -> bool {
        self.bytes as u64 > limits::DATA_BYTES
    }
}

pub(super) struct Directive<'a> {
    pub span: Span,
    path: &'a str,
    /// What follows the path's colon: an anchor, a range of lines, or nothing.
    part: &'a str,
    /// MkDocs' paths start from the site's folder.
    is_from_root: bool,
}

pub(super) fn may_include(text: &str) -> bool {
    text.contains("#include") && text.contains("{{") || text.contains(SCISSORS)
}

/// Reads the directive that starts at `at` in a line, if one does.
pub(super) fn directive(line: &str, at: usize) -> Option<Directive<'_>> {
    let rest = &line[at..];
    let (argument, length, is_from_root) = match rest.strip_prefix(SCISSORS) {
        Some(quoted) if line[..at].trim_start().trim_start_matches('\\').is_empty() => {
            let argument = quoted
                .trim()
                .strip_prefix(['"', '\''])?
                .strip_suffix(['"', '\''])?;
            (argument, rest.len(), true)
        }
        _ => {
            let inside = rest
                .strip_prefix("{{")?
                .trim_start()
                .strip_prefix("#include ")?;
            let (argument, after) = inside.split_at(inside.find(['{', '}'])?);
            (
                argument.trim(),
                rest.len() - after.strip_prefix("}}")?.len(),
                false,
            )
        }
    };
    let (path, part) = argument.split_once(':').unwrap_or((argument, ""));
    Some(Directive {
        span: at..at + length,
        path,
        part,
        is_from_root,
    })
}

/// Returns `text` with the includes outside its code expanded.
pub(super) fn expand(builder: &mut Builder<'_>, text: Spliced) -> Spliced {
    if !may_include(&text.text) {
        return text;
    }
    let (mut expanded, mut copied) = (Spliced::default(), 0);
    for prose in scanner::scan(&text.text).prose {
        let line = &text.text[prose.clone()];
        for directive in line::unquoted(line).filter_map(|at| directive(line, at)) {
            let span = prose.start + directive.span.start..prose.start + directive.span.end;
            if builder.includes.are_past_limit() {
                return Spliced::default();
            }
            if span.start < copied {
                continue;
            }
            expanded.push_part(&text, copied..span.start);
            copied = span.end;
            let location = text.locate(span);
            let (index, start) = (builder.includes.directives.len(), expanded.text.len());
            let prefix = continuation(&text.text[..prose.start]);
            if let Err(error) =
                include_prose(builder, &directive, &location, &prefix, &mut expanded)
            {
                builder.report_at(error, &location);
            }
            if builder.includes.open.is_empty() {
                let piece = |part: Span| {
                    (
                        expanded.text[part.clone()].to_owned(),
                        expanded.locate(part),
                    )
                };
                let pieces = expanded.parts(start..expanded.text.len());
                builder.includes.directives[index].text = pieces.map(piece).collect();
            }
        }
    }
    if builder.includes.are_past_limit() {
        return Spliced::default();
    }
    expanded.push_part(&text, copied..text.text.len());
    expanded
}

/// Returns the prefix that keeps further lines in the quotes and lists of the line that `before` ends in.
fn continuation(before: &str) -> String {
    let prefix = before.rsplit('\n').next().unwrap_or_default();
    let blank = |c| if matches!(c, '>' | '\t') { c } else { ' ' };
    prefix.chars().map(blank).collect()
}

fn include_prose(
    builder: &mut Builder<'_>,
    directive: &Directive<'_>,
    location: &Location,
    prefix: &str,
    expanded: &mut Spliced,
) -> Result<(), Diagnostic> {
    let source = Arc::new(load(builder, directive, location, false)?);
    let key = (source.path().to_owned(), directive.part.to_owned());
    check_depth(&builder.includes.open, &key)?;
    let mut spans = select(&source, directive.part)?;
    if directive.part.is_empty() && strip_ending(source.path(), &["md", "markdown"]).is_some() {
        spans = vec![PageParts::of(&source, &mut Vec::new()).body];
    }
    let mut text = Spliced::default();
    for span in spans {
        text.push_file(Location::new(&source, span));
    }
    builder.includes.open.push(key);
    let text = expand(builder, text);
    builder.includes.open.pop();

    // The directive's own line ends the last one.
    let lines = text.text.strip_suffix('\n').unwrap_or(&text.text);
    if prefix.is_empty() {
        expanded.push_part(&text, 0..lines.len());
        return Ok(());
    }
    spend(builder, lines.matches('\n').count() * prefix.len())?;
    let mut start = 0;
    for line in lines.split_inclusive('\n') {
        if start > 0 {
            expanded.push_stand_in(prefix, text.locate(start..start));
        }
        expanded.push_part(&text, start..start + line.len());
        start += line.len();
    }
    Ok(())
}

/// Returns the lines that a directive in a code block stands for. They are not searched for further includes.
pub(super) fn listing(
    builder: &mut Builder<'_>,
    directive: &Directive<'_>,
    location: &Location,
    indent: &str,
) -> Result<String, Diagnostic> {
    let source = load(builder, directive, location, true)?;
    let spans = select(&source, directive.part)?;
    let lines: String = spans.into_iter().map(|span| &source.text()[span]).collect();
    let lines = lines.strip_suffix('\n').unwrap_or(&lines);
    spend(builder, lines.matches('\n').count() * indent.len())?;
    Ok(lines.replace('\n', &format!("\n{indent}")))
}

fn load(
    builder: &mut Builder<'_>,
    directive: &Directive<'_>,
    location: &Location,
    is_listing: bool,
) -> Result<Source, Diagnostic> {
    let index = builder.includes.directives.len();
    builder.includes.directives.push(Include {
        location: location.clone(),
        file: None,
        part: directive.part.to_owned(),
        is_listing,
        text: Vec::new(),
    });
    spend(builder, LEAST_COST)?;
    let Some(loader) = builder.options.loader else {
        return Err(Diagnostic::error(
            Code::Include,
            "no file can be included here",
        ));
    };
    let from = location.source.path();
    let climb = if directive.is_from_root {
        from.matches('/').count()
    } else {
        0
    };
    let path = "../".repeat(climb) + directive.path;
    let loaded = loader.load(from, &path, directive.part, &mut builder.includes.files);
    let source = loaded.map_err(|error| match error.0.code {
        Code::MissingFile if directive.is_from_root => {
            error.hint("after `--8<--`, a path starts from the folder that holds content/")
        }
        _ => error,
    })?;
    builder.includes.directives[index].file = Some(source.path().to_owned());
    spend(builder, source.text().len().saturating_sub(LEAST_COST))?;
    Ok(source)
}

fn spend(builder: &mut Builder<'_>, bytes: usize) -> Result<(), Diagnostic> {
    builder.includes.bytes += bytes;
    if !builder.includes.are_past_limit() {
        return Ok(());
    }
    let message = format!(
        "this page includes more than the limit of {} MiB",
        limits::DATA_BYTES >> 20
    );
    Err(Diagnostic::error(Code::Limit, message).hint("include fewer files, or split the page"))
}

fn check_depth(open: &[(String, String)], next: &(String, String)) -> Result<(), Diagnostic> {
    if let Some(first) = open.iter().position(|known| known == next) {
        let circle: Vec<&str> = open[first..]
            .iter()
            .chain([next])
            .map(|(path, _)| path.as_str())
            .collect();
        let message = format!("these includes form a circle: {}", circle.join(" → "));
        return Err(Diagnostic::error(Code::Include, message).hint("remove one of them"));
    }
    if open.len() >= DEEPEST {
        let message = format!("includes are nested deeper than the limit of {DEEPEST} levels");
        return Err(Diagnostic::error(Code::Limit, message)
            .hint("include the innermost file from further out"));
    }
    Ok(())
}

/// Returns the lines of `source` that `part` names.
fn select(source: &Source, part: &str) -> Result<Vec<Span>, Diagnostic> {
    let text = source.text();
    if part.is_empty() {
        return Ok(Vec::from_iter(Some(0..text.len())));
    }
    let starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1));
    let span_of = |start| start..text.len().min(Line::at(text, start).end() + 1);
    let lines: Vec<Span> = starts
        .filter(|start| *start < text.len())
        .map(span_of)
        .collect();
    if part.contains(|c: char| !c.is_ascii_digit() && c != ':') {
        return between_anchors(source, lines, part);
    }
    let (first, last) = part.split_once(':').unwrap_or((part, part));
    let number = |text: &str, default| {
        if text.is_empty() {
            Some(default)
        } else {
            text.parse().ok()
        }
    };
    match (number(first, 1), number(last, lines.len())) {
        (Some(first @ 1..), Some(last)) if first <= last && last <= lines.len() => {
            Ok(lines[first - 1..last].to_vec())
        }
        _ => {
            let message = format!(
                "{} has {}, so there are no lines `{part}`",
                source.path(),
                count(lines.len(), "line")
            );
            let hint = "write the first and the last line, as in `3:10`; an anchor stays right when the file changes";
            Err(Diagnostic::error(Code::Include, message).hint(hint))
        }
    }
}

/// Returns the name of the anchor that a line marks, and whether the line starts its part.
fn anchor(line: &str) -> Option<(&str, bool)> {
    let marks = [
        ("ANCHOR:", true),
        ("ANCHOR_END:", false),
        ("--8<-- [start:", true),
        ("--8<-- [end:", false),
    ];
    marks.into_iter().find_map(|(mark, starts)| {
        let rest = line.split_once(mark)?.1.trim_start();
        let name = rest
            .split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-')
            .next()?;
        // The hyphens of `-->` are no part of the name.
        Some((name.trim_end_matches('-'), starts))
    })
}

/// The lines that mark other anchors are left out too.
fn between_anchors(source: &Source, lines: Vec<Span>, name: &str) -> Result<Vec<Span>, Diagnostic> {
    let anchor_in = |line: &Span| anchor(&source.text()[line.clone()]);
    let Some(first) = lines
        .iter()
        .position(|line| anchor_in(line) == Some((name, true)))
    else {
        let known: Vec<&str> = lines
            .iter()
            .filter_map(anchor_in)
            .filter(|(_, starts)| *starts)
            .map(|(name, _)| name)
            .collect();
        let hint = if known.is_empty() {
            format!("mark the part with the comments `ANCHOR: {name}` and `ANCHOR_END: {name}`")
        } else {
            suggest(name, known)
        };
        return Err(Diagnostic::error(
            Code::Include,
            format!("{} has no anchor `{name}`", source.path()),
        )
        .hint(hint));
    };
    let Some(length) = lines[first..]
        .iter()
        .position(|line| anchor_in(line) == Some((name, false)))
    else {
        let message = format!("the anchor `{name}` of {} never ends", source.path());
        return Err(Diagnostic::error(Code::Include, message).hint(format!(
            "add the comment `ANCHOR_END: {name}` below its last line"
        )));
    };
    Ok(lines[first..first + length]
        .iter()
        .filter(|line| anchor_in(line).is_none())
        .cloned()
        .collect())
}

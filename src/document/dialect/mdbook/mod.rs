//! mdBook's includes: `{{#include file}}`, with lines as in `file:3:10` or an anchor as in `file:setup`.

use crate::base::diagnostic::{Code, Diagnostic, count, suggest};
use crate::base::source::{Source, Span};
use crate::document::source::{Directive, lines};

pub(super) const INCLUDE: &str = "#include ";
/// The comments that start and end a named part of a file.
pub(super) const ANCHORS: [&str; 2] = ["ANCHOR:", "ANCHOR_END:"];

pub(super) fn include(line: &str, at: usize) -> Option<Directive<'_>> {
    let inside = line[at..].strip_prefix("{{")?.trim_start();
    let inside = inside.strip_prefix(INCLUDE)?;
    let (argument, after) = inside.split_at(inside.find(['{', '}'])?);
    let end = line.len() - after.strip_prefix("}}")?.len();
    Some(Directive::new(at..end, argument.trim(), None))
}

/// Returns the lines of `file` that `part` names. `anchors` has each pair of comments that marks a named part.
pub(super) fn select(
    file: &Source,
    part: &str,
    anchors: &[[&str; 2]],
) -> Result<Vec<Span>, Diagnostic> {
    if part.is_empty() {
        return Ok(Vec::from_iter(Some(0..file.text().len())));
    }
    if part.contains(|c: char| !c.is_ascii_digit() && c != ':') {
        return between_anchors(file, part, anchors);
    }
    let lines = Vec::from_iter(lines(file.text()).map(|(_, span)| span));
    let (first, last) = part.split_once(':').unwrap_or((part, part));
    let number = |text: &str, default| text.parse().ok().or(text.is_empty().then_some(default));
    if let (Some(first @ 1..), Some(last)) = (number(first, 1), number(last, lines.len()))
        && let Some(chosen @ [_, ..]) = lines.get(first - 1..last)
    {
        return Ok(chosen.to_vec());
    }
    let (path, length) = (file.path(), count(lines.len(), "line"));
    let message = format!("{path} has {length}, so there are no lines `{part}`");
    let hint = "write the first and the last line, as in `3:10`; an anchor stays right when the file changes";
    Err(Diagnostic::error(Code::Include, message).hint(hint))
}

/// The lines that mark other anchors are left out too.
fn between_anchors(
    file: &Source,
    name: &str,
    anchors: &[[&str; 2]],
) -> Result<Vec<Span>, Diagnostic> {
    let (mut chosen, mut is_inside, mut known) = (Vec::new(), false, Vec::new());
    for (line, span) in lines(file.text()) {
        match anchors.iter().find_map(|comments| anchor(line, *comments)) {
            Some((found, true)) if found == name => is_inside = true,
            Some((found, true)) => known.push(found),
            Some((found, false)) if found == name && is_inside => return Ok(chosen),
            None if is_inside => chosen.push(span),
            _ => {}
        }
    }
    let path = file.path();
    let message = match is_inside {
        true => format!("the anchor `{name}` of {path} never ends"),
        false => format!("{path} has no anchor `{name}`"),
    };
    let hint = match known[..] {
        _ if is_inside => format!("add the comment `ANCHOR_END: {name}` below its last line"),
        [] => format!("mark the part with the comments `ANCHOR: {name}` and `ANCHOR_END: {name}`"),
        _ => suggest(name, known),
    };
    Err(Diagnostic::error(Code::Include, message).hint(hint))
}

/// Returns the name of the anchor that a line marks, and whether the line starts its part.
fn anchor<'a>(line: &'a str, [start, end]: [&str; 2]) -> Option<(&'a str, bool)> {
    let started = line.split_once(start);
    let (_, rest) = started.or_else(|| line.split_once(end))?;
    let ends_name = |c: char| !c.is_alphanumeric() && c != '_' && c != '-';
    let name = rest.trim_start().split(ends_name).next()?;
    // The hyphens of `-->` are no part of the name.
    Some((name.trim_end_matches('-'), started.is_some()))
}

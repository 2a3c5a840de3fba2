//! Finds the part of a file that an include names: lines as in `file:3:10`, or an anchor as in `file:setup`.

use crate::base::diagnostic::{Code, Diagnostic, count, suggest};
use crate::base::source::{Source, Span};
use crate::document::source::{Directive, lines};

/// The comments that start and end a named part of a file.
pub(crate) const ANCHORS: [&str; 2] = ["ANCHOR:", "ANCHOR_END:"];

/// The lines of a file without those that mark anchors, and whether each belongs to the part.
pub(super) struct Part {
    pub lines: Vec<(Span, bool)>,
    /// After an error, the part is still what mdBook would show.
    pub fault: Option<Diagnostic>,
    /// The fault is only that the anchor never ends, which is how a book says "to the end of the file".
    pub is_open: bool,
}

/// Returns the lines, each with whether an include asks for it. `anchors` has each pair of comments that marks a named part.
pub(crate) fn select(
    file: &Source,
    include: &Directive<'_>,
    anchors: &[[&str; 2]],
    report: &mut Vec<Diagnostic>,
) -> Result<Vec<(Span, bool)>, Diagnostic> {
    if include.part.is_empty() {
        return Ok(vec![(0..file.text().len(), true)]);
    }
    let Part { lines, fault, .. } = Part::of(file, include, anchors);
    match fault {
        Some(error) if error.is_error() => return Err(error),
        warning => report.extend(warning),
    }
    Ok(lines)
}

impl Part {
    pub(super) fn of(file: &Source, include: &Directive<'_>, anchors: &[[&str; 2]]) -> Self {
        match include
            .part
            .contains(|c: char| !c.is_ascii_digit() && c != ':')
        {
            true => Self::between_anchors(file, include, anchors),
            false => Self::by_numbers(file, include.part),
        }
    }

    fn by_numbers(file: &Source, part: &str) -> Self {
        let length = file.text().lines().count();
        let (first, last) = part.split_once(':').unwrap_or((part, part));
        let number = |text: &str, default| match text {
            "" => default,
            _ => text.parse().unwrap_or(usize::MAX),
        };
        let chosen = number(first, 1)..=number(last, length);
        let exists = part.is_empty()
            || (*chosen.start() > 0 && !chosen.is_empty() && *chosen.end() <= length);
        let fault = (!exists).then(|| {
            let message = format!("{} has {}, so there are no lines `{part}`", file.path(), count(length, "line"));
            let hint = "write the first and the last line, as in `3:10`; an anchor stays right when the file changes";
            Diagnostic::error(Code::Include, message).hint(hint)
        });
        let lines = (1..)
            .zip(lines(file.text()))
            .map(|(number, (_, span))| (span, chosen.contains(&number)));
        Self {
            lines: lines.collect(),
            fault,
            is_open: false,
        }
    }

    fn between_anchors(file: &Source, include: &Directive<'_>, anchors: &[[&str; 2]]) -> Self {
        let (name, path) = (include.part, file.path());
        let (mut kept, mut is_inside, mut openings, mut known) = (Vec::new(), false, 0, Vec::new());
        let mut is_opened_again = false;
        for (line, span) in lines(file.text()) {
            match anchors.iter().find_map(|comments| anchor(line, *comments)) {
                Some((found, starts)) if found == name => {
                    openings += usize::from(starts && !is_inside);
                    is_opened_again = starts && is_inside;
                    is_inside = starts;
                }
                Some((found, starts)) => known.extend(starts.then_some(found)),
                None => kept.push((span, is_inside && (openings == 1 || include.joins_parts))),
            }
        }
        let error = |message: String, hint: String| {
            Some(Diagnostic::error(Code::Include, message).hint(hint))
        };
        let fault = match openings {
            0 if known.is_empty() => error(
                format!("{path} has no anchor `{name}`"),
                format!(
                    "mark the part with the comments `ANCHOR: {name}` and `ANCHOR_END: {name}`"
                ),
            ),
            0 => error(
                format!("{path} has no anchor `{name}`"),
                suggest(name, known),
            ),
            2.. if !include.joins_parts => {
                let message = format!(
                    "the anchor `{name}` opens {openings} times in {path}, and only its first part is shown"
                );
                let hint = "give each part a name of its own, or join them with `{{#rustdoc_include path:anchor}}`";
                Some(Diagnostic::warning(Code::Include, message).hint(hint))
            }
            _ if is_opened_again => {
                let message = format!(
                    "the anchor `{name}` of {path} opens again where it should end, so it runs to the end of the file"
                );
                let hint = format!("write `ANCHOR_END: {name}` there");
                Some(Diagnostic::warning(Code::Include, message).hint(hint))
            }
            _ if is_inside => error(
                format!("the anchor `{name}` of {path} never ends"),
                format!("add the comment `ANCHOR_END: {name}` below its last line"),
            ),
            _ => None,
        };
        Self {
            lines: kept,
            fault,
            is_open: is_inside && (openings == 1 || include.joins_parts),
        }
    }
}

/// Returns the name of the anchor that a line marks, and whether the line starts its part.
fn anchor<'a>(line: &'a str, [start, end]: [&str; 2]) -> Option<(&'a str, bool)> {
    let started = line.split_once(start);
    let (before, rest) = started.or_else(|| line.split_once(end))?;
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let rest = rest.trim_start();
    let (name, after) = rest.split_at(
        rest.find(|c| !is_word(c) && !"-.".contains(c))
            .unwrap_or(rest.len()),
    );
    // The hyphens of `-->` are no part of the name.
    let name = name.trim_end_matches(['-', '.']);
    // A word before it and more after it make code, such as `const ANCHOR: u8 = 1`.
    let is_code =
        before.ends_with(is_word) || (before.trim_end().ends_with(is_word) && !after.is_empty());
    (!name.is_empty() && !is_code).then_some((name, started.is_some()))
}

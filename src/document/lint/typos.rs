//! Warns of small typing errors that turn syntax into plain text.

use crate::base::diagnostic::{Code, Diagnostic};
use crate::document::dialect::foreign::REACH;
use crate::document::tree::{Excerpt, Node};

/// Each pair is the text that is left when some syntax just misses, and the remedy.
const LEFTOVERS: [(&str, &str); 6] = [
    ("(claim:", "write `[words](claim:name)` without spaces"),
    ("(figure:", "write `![caption](figure:name)` without spaces"),
    ("(table:", "write `![caption](table:name)` without spaces"),
    ("(card:", "write `![caption](card:name)` without spaces"),
    ("\\fact{", "outside a formula, write `{{ name }}`"),
    ("｛｛", "type the narrow braces `{{` and `}}`"),
];

pub(super) fn in_text(excerpt: Excerpt<'_>, report: &mut Vec<Diagnostic>) {
    let text = excerpt.text;
    let mut warn = |at: usize, message, hint| {
        let location = excerpt.locate(at..at + 1);
        report.push(location.warning(Code::Syntax, message, hint));
    };
    // On some keyboards, `#` is typed with the same modifier key as a no-break space.
    if text.starts_with('#') && text.trim_start_matches('#').starts_with('\u{a0}') {
        let message = "this is no heading, because a no-break space follows the `#`";
        warn(0, message, "delete that space and type it again");
    }
    let is_fence = text.starts_with("++") && text.trim_start_matches('+').starts_with('\n');
    if is_fence && text.contains('=') {
        let hint = "front matter starts the file, between two lines of `+++`";
        warn(0, "this is shown as text", hint);
    }
    for at in memchr::memchr_iter(b']', text.as_bytes()) {
        if text[at..].starts_with("][") && is_reference(excerpt.split_file(at)) {
            let hint =
                "add a line `[label]: address`, or put `\\` before the bracket if it is meant";
            warn(
                at,
                "this link's label has no definition, so it is shown as text",
                hint,
            );
        }
    }
    // Each leftover starts with one of these bytes.
    for at in memchr::memchr3_iter(b'(', b'\\', 0xEF, text.as_bytes()) {
        let (before, rest) = text.split_at(at);
        let follows_words = !rest.starts_with('(') || before.trim_end().ends_with(']');
        for (leftover, hint) in LEFTOVERS {
            if follows_words && rest.starts_with(leftover) {
                warn(at, "this is shown as text", hint);
            }
        }
    }
}

/// Tells whether a file has `[words][label]` around the place where it is split, and not `a[i][j]` or `[1][2]`.
fn is_reference((before, rest): (&str, &str)) -> bool {
    let near = &before[before.ceil_char_boundary(before.len().saturating_sub(REACH))..];
    let label = rest[..rest.floor_char_boundary(REACH)].strip_prefix("][");
    let (Some((outside, words)), Some((label, _))) = (
        near.rsplit_once('['),
        label.and_then(|it| it.split_once(']')),
    ) else {
        return false;
    };
    !outside.ends_with(|c: char| c.is_ascii_alphanumeric() || "])_\\".contains(c))
        && words.contains(char::is_alphabetic)
        && !words.contains([']', '\\'])
        && !label.contains(['[', '\\'])
}

pub(super) fn empty_heading(heading: &Node) -> Option<Diagnostic> {
    let hint = "write its words after the `#`, or delete the line";
    let warning = || {
        heading
            .location
            .warning(Code::Syntax, "this heading is empty", hint)
    };
    heading.children.iter().all(Node::is_blank).then(warning)
}

/// Markdown drops the cells that a row has beyond those of its table's head.
pub(super) fn surplus_cells(row: &Node) -> Option<Diagnostic> {
    let (last, whole) = (&row.children.last()?.location, &row.location);
    let rest = whole.source.text().get(last.span().end..whole.span().end)?;
    let surplus = rest.trim_start_matches(|c: char| c == '|' || c.is_whitespace());
    if surplus.is_empty() || last.source.path() != whole.source.path() {
        return None;
    }
    let message = "this row has more cells than the table, and the rest is left out";
    let hint = "add a column, or write `\\|` for a bar inside a cell";
    let location = row.locate(row.text().len().saturating_sub(surplus.len())..row.text().len());
    Some(location.warning(Code::Syntax, message, hint))
}

//! Warns of valid Markdown that its writer almost surely did not mean.

use super::builder::Builder;
use super::parser::Run;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;

/// Each pair is the text that is left when some syntax just misses, and the remedy.
const LEFTOVERS: [(&str, &str); 6] = [
    ("(claim:", "write `[words](claim:name)` without spaces"),
    ("(figure:", "write `![caption](figure:name)` without spaces"),
    ("(table:", "write `![caption](table:name)` without spaces"),
    ("(card:", "write `![caption](card:name)` without spaces"),
    ("\\fact{", "outside a formula, write `{{ name }}`"),
    ("｛｛", "type the narrow braces `{{` and `}}`"),
];

pub(super) fn in_text(builder: &mut Builder<'_>, run: &Run) {
    let text = run.text.as_str();
    let mut warn = |at: usize, message: &str, hint: &str| {
        builder.report(
            Diagnostic::warning(Code::Syntax, message).hint(hint),
            run.offsets.in_file(at)..run.offsets.in_file(at) + 1,
        );
    };
    // On some keyboards `#` needs a key that, held a moment longer, turns the space into a no-break one.
    if text.starts_with('#') && text.trim_start_matches('#').starts_with('\u{a0}') {
        warn(
            0,
            "this is no heading, because a no-break space follows the `#`",
            "delete that space and type it again",
        );
    }
    if text.starts_with("++")
        && text.contains('=')
        && text.trim_start_matches('+').starts_with('\n')
    {
        warn(
            0,
            "this is shown as text",
            "front matter starts the file, between two lines of `+++`",
        );
    }
    // One quick pass finds the first byte of any leftover.
    for at in memchr::memchr3_iter(b'(', b'\\', 0xEF, text.as_bytes()) {
        let follows_words = !text[at..].starts_with('(') || text[..at].trim_end().ends_with(']');
        if let Some((_, hint)) = LEFTOVERS
            .iter()
            .find(|(leftover, _)| follows_words && text[at..].starts_with(leftover))
        {
            warn(at, "this is shown as text", hint);
        }
    }
}

/// Markdown drops the cells that a row has beyond those of its table's head.
pub(super) fn after_last_cell(builder: &mut Builder<'_>, rest: Span) {
    let text = builder.source.text().get(rest.clone()).unwrap_or_default();
    if let Some(at) = text.find(|c: char| c != '|' && !c.is_whitespace()) {
        let warning = Diagnostic::warning(
            Code::Syntax,
            "this row has more cells than the table, and the rest is left out",
        );
        builder.report(
            warning.hint("add a column, or write `\\|` for a bar inside a cell"),
            rest.start + at..rest.end,
        );
    }
}

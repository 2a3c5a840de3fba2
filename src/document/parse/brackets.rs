//! Respells LaTeX's own ways to write a formula with dollar signs, for a dialect that reads them.
//!
//! `\(x\)` becomes ``$`x`$``. A paragraph that is all `\[x\]` or `\begin{align}x\end{align}` gets `$$` around it.

use super::blocks::Marks;
use super::{line, scanner};
use crate::document::dialect::Dialect;
use crate::document::source::Spliced;

pub(super) fn respell(written: Spliced, marks: &mut Marks, dialect: &Dialect) -> Spliced {
    let (text, read) = (&written.text, dialect.formula_brackets);
    let openings = [
        (read.round, "\\("),
        (read.square, "\\["),
        (read.environments, "\\begin{"),
    ];
    if !openings
        .iter()
        .any(|(is_read, opening)| *is_read && text.contains(opening))
    {
        return written;
    }
    let (lines, mut edits) = (scanner::prose_lines(text, dialect), Vec::new());
    for lines in
        lines.chunk_by(|above, below| text[above.end..below.start].matches('\n').count() == 1)
    {
        let start = lines[0].start;
        let paragraph = text[start..lines[lines.len() - 1].end].trim_end();
        let end = start + paragraph.len();
        let environment = paragraph
            .strip_prefix("\\begin{")
            .and_then(|it| it.split_once('}'));
        let is_environment =
            environment.is_some_and(|(name, _)| paragraph.ends_with(&format!("\\end{{{name}}}")));
        let closes_last = paragraph
            .find("\\]")
            .is_some_and(|at| at + 2 == paragraph.len());
        if read.square && paragraph.starts_with("\\[") && closes_last {
            edits.extend([(start..start + 2, "$$"), (end - 2..end, "$$")]);
        } else if read.environments && is_environment {
            edits.extend([(start..start, "$$"), (end..end, "$$")]);
        } else if read.round {
            edits.extend(round(paragraph).map(|(at, sign)| (start + at..start + at + 2, sign)));
        }
    }
    let insertions = Vec::from_iter(edits.iter().map(|it| &it.0).filter(|it| it.is_empty()));
    for (at, _) in marks {
        *at += "$$".len() * insertions.partition_point(|it| it.start < *at);
    }
    let (mut respelled, mut copied) = (Spliced::default(), 0);
    for (span, sign) in edits {
        respelled.push_part(&written, copied..span.start);
        copied = span.end;
        respelled.push_stand_in(sign, written.locate(span));
    }
    respelled.push_part(&written, copied..text.len());
    respelled
}

/// Returns the position of each `\(` and its `\)` outside code and other formulas, with the sign for it.
fn round(text: &str) -> impl Iterator<Item = (usize, &'static str)> {
    // The gaps between plain characters hold the escapes and the code.
    let (mut pairs, mut open, mut from, mut in_dollars) = (Vec::new(), None, 0, false);
    for at in line::unquoted(text).chain([text.len()]) {
        let mut gap = from;
        while gap < at {
            let rest = &text[gap..at];
            match rest.as_bytes() {
                [b'\\', b'(', ..] if !in_dollars => open = open.or(Some(gap)),
                [b'\\', b')', ..] => pairs.extend(
                    open.take()
                        .filter(|it| it + 2 < gap)
                        .map(|it| [(it, "$`"), (gap, "`$")]),
                ),
                [b'`', ..] => {
                    open = None;
                    gap += rest.rfind('`').unwrap_or_default() + 1;
                    continue;
                }
                _ => {}
            }
            gap = text.ceil_char_boundary(gap + 2);
        }
        in_dollars ^= text[at..].starts_with('$') && (in_dollars || text[at + 1..].contains('$'));
        from = text.ceil_char_boundary(at + 1);
    }
    pairs.into_iter().flatten()
}

//! The rows that the csv crate finds, with the place of each cell.

use std::borrow::Cow;

use csv::{ReaderBuilder, Terminator};

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::{Source, Span};

/// The most cells in a row: as many as a spreadsheet has columns.
const WIDTH: usize = 16_384;

/// What a cell holds, without its quotes and padding.
#[derive(Default)]
pub(super) struct Cell<'a> {
    pub text: Cow<'a, str>,
    pub span: Span,
}

#[derive(Default)]
pub(super) struct Row<'a> {
    /// The cells up to the last one that is filled.
    pub cells: Vec<Cell<'a>>,
    /// The number of cells, with the empty ones at the end.
    pub width: usize,
    pub span: Span,
    pub follows_gap: bool,
}

impl Row<'_> {
    pub(super) fn text(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &cell.text)
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells
            .iter()
            .map(|cell| &*cell.text)
            .filter(|text| !text.is_empty())
    }
}

/// Reads the rows in `part`. Empty ones are left out, except for `""`, which is how one empty cell is saved.
pub(super) fn rows(
    source: &Source,
    delimiter: u8,
    part: Span,
) -> impl Iterator<Item = Result<Row<'_>, Diagnostic>> {
    let text = source.text()[..part.end].trim_end_matches('\n');
    let rest = source.text()[part.clone()].trim_start_matches('\u{feff}');
    let mut at = part.end - rest.len();
    let records = ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .terminator(Terminator::Any(b'\n'))
        .from_reader(std::io::Cursor::new(quotes_first(rest, delimiter.into())))
        .into_byte_records();
    let mut follows_gap = false;
    // Reading bytes from memory cannot fail.
    records.flatten().filter_map(move |record| {
        while text.as_bytes().get(at) == Some(&b'\n') {
            follows_gap = true;
            at += 1;
        }
        if record.len() > WIDTH {
            let error = Diagnostic::error(
                Code::Limit,
                format!("this row is past the limit of {WIDTH} cells"),
            );
            return Some(Err(error
                .at(source, at..at)
                .hint("put each record on a line of its own")));
        }
        let start = at;
        let mut cells = Vec::new();
        for field in &record {
            let Some(cell) = cell(text, at, field, delimiter) else {
                return Some(Err(unclosed_quote().at(source, at..at + 1)));
            };
            at = cell.span.end + 1;
            cells.push(cell);
        }
        let last = cells.iter().rposition(|cell| !cell.text.is_empty());
        cells.truncate(last.map_or(0, |last| last + 1));
        cells.shrink_to_fit();
        let span = start..at - 1;
        let is_gap = cells.is_empty() && text.get(span.clone()) != Some("\"\"");
        let follows_gap = std::mem::replace(&mut follows_gap, is_gap);
        (!is_gap).then_some(Ok(Row {
            cells,
            width: record.len(),
            span,
            follows_gap,
        }))
    })
}

/// Moves quotes before the padding in `a, "b"`, since the crate sees them only there. No cell changes its length.
fn quotes_first(text: &str, delimiter: char) -> String {
    let ends = [delimiter, '\n'];
    let mut moved = String::with_capacity(text.len());
    for piece in text.split_inclusive(ends) {
        let unpadded = piece.trim_start_matches(|c| is_padding(c) && !ends.contains(&c));
        let rest = unpadded.trim_start_matches('"');
        let padding = &piece[..piece.len() - unpadded.len()];
        let quotes = &unpadded[..unpadded.len() - rest.len()];
        moved.extend([quotes, padding, rest]);
    }
    moved
}

/// Finds `field` in the text at `start`. It fails for a quote that does not close, which the crate accepts.
fn cell<'a>(text: &'a str, start: usize, field: &[u8], delimiter: u8) -> Option<Cell<'a>> {
    let mut span = start..start + field.len();
    let first = text
        .get(start..)?
        .chars()
        .find(|&c| !is_padding(c) || c == '\n' || c == char::from(delimiter));
    if first != Some('"') {
        let text = text.get(span.clone())?.trim_matches(is_padding).into();
        return Some(Cell { text, span });
    }
    let quotes = field.iter().filter(|&&byte| byte == b'"').count();
    span.end += quotes + 2;
    let quoted = text.get(span.clone())?.trim_matches(is_padding);
    let inner = quoted
        .strip_prefix('"')?
        .strip_suffix('"')?
        .trim_matches(is_padding);
    if inner.split("\"\"").any(|part| part.contains('"')) {
        return None;
    }
    let text = if quotes == 0 {
        inner.into()
    } else {
        inner.replace("\"\"", "\"").into()
    };
    Some(Cell { text, span })
}

fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
}

fn unclosed_quote() -> Diagnostic {
    Diagnostic::error(
        Code::Syntax,
        "the quote that opens this cell does not close at its end",
    )
    .hint(r#"put the whole cell in quotes, and double each quote inside it: "a ""b"" c""#)
}

//! The rows that csv-core finds, without the empty ones.

use std::borrow::Cow;

use csv_core::{ReadFieldResult::Field, ReaderBuilder};

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::{Source, Span};

/// The most cells in a row: as many as a spreadsheet has columns.
const WIDTH: usize = 16_384;

#[derive(Default)]
pub(super) struct Row<'a> {
    /// The cells up to the last one that is filled, without their quotes and padding.
    pub cells: Vec<Cow<'a, str>>,
    /// The number of cells, with the empty ones at the end.
    pub width: usize,
    pub span: Span,
    pub follows_gap: bool,
}

impl Row<'_> {
    pub(super) fn text(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = &str> {
        let texts = self.cells.iter().map(|cell| &**cell);
        texts.filter(|text| !text.is_empty())
    }
}

/// Adds at most `most` rows from `at` on. An empty row counts only as `""` in one column.
pub(super) fn read<'a>(
    source: &'a Source,
    delimiter: u8,
    mut at: usize,
    most: usize,
    rows: &mut Vec<Row<'a>>,
) -> Result<(), Diagnostic> {
    let text = source.text();
    let mut parser = ReaderBuilder::new().delimiter(delimiter).build();
    let mut output = vec![0; text.len()];
    let is_indent = |c| is_padding(c) && c != '\n' && c != char::from(delimiter);
    let (mut row, mut start) = (Row::default(), at);
    while at <= text.len() && rows.len() < most {
        // The parser sees no quote behind padding, and would pass over an empty line.
        let rest = text[at..].trim_start_matches(is_indent);
        let (length, is_last) = if row.width == 0 && rest.starts_with('\n') {
            (0, true)
        } else {
            match parser.read_field(rest.as_bytes(), &mut output) {
                (Field { record_end }, read @ 1.., _) => (read - 1, record_end),
                _ => (rest.len(), true),
            }
        };
        at = text.len() - rest.len();
        let Some(cell) = unquote(&rest[..length]) else {
            let message = "the quote that opens this cell does not close at its end";
            let hint = r#"put the whole cell in quotes, and double each quote in it: "a ""b"" c""#;
            let error = Diagnostic::error(Code::Syntax, message).hint(hint);
            return Err(error.at(source, at..at + 1));
        };
        at += length + 1;
        row.cells.push(cell);
        row.width += 1;
        if row.width > WIDTH {
            let message = format!("this row is past the limit of {WIDTH} cells");
            let error = Diagnostic::error(Code::Limit, message).at(source, start..start);
            return Err(error.hint("put each record on a line of its own"));
        }
        if is_last {
            while row.cells.pop_if(|cell| cell.is_empty()).is_some() {}
            row.span = start..at - 1;
            let is_one_column = rows.first().is_some_and(|header| header.width == 1);
            if !row.cells.is_empty() || (is_one_column && &text[start..at - 1] == "\"\"") {
                row.cells.shrink_to_fit();
                rows.push(std::mem::take(&mut row));
            } else {
                (row.width, row.follows_gap) = (0, true);
            }
            start = at;
        }
    }
    Ok(())
}

/// Fails for a quote that does not close at the end of the cell, which the parser accepts.
fn unquote(field: &str) -> Option<Cow<'_, str>> {
    let field = field.trim_end_matches(is_padding);
    let Some(quoted) = field.strip_prefix('"') else {
        return Some(field.into());
    };
    let inner = quoted.strip_suffix('"')?.trim_matches(is_padding);
    if !inner.contains('"') {
        return Some(inner.into());
    }
    let is_escaped = !inner.replace("\"\"", "").contains('"');
    is_escaped.then(|| inner.replace("\"\"", "\"").into())
}

fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
}

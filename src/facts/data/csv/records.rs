//! Splits a text into rows with csv-core, and leaves out the empty ones.
//!
//! No cell is copied. For `a,"b c"⏎1,2⏎` only the offsets 0, 2, 8, 10 and 12 are kept, and a row is a run of them.

use std::borrow::Cow;

use csv_core::{ReadFieldResult::Field, ReaderBuilder};

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::{Source, Span};

/// The most cells in a row: as many as a spreadsheet has columns.
const MAX_WIDTH: u16 = 16_384;

pub(super) struct Records<'a> {
    source: &'a Source,
    /// Where each cell starts. It ends one byte before the next.
    starts: Vec<u32>,
}

#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    records: &'a Records<'a>,
    /// The position of its first cell in `starts`.
    first: u32,
    /// How many empty cells were added in front of those that the file has.
    added: u16,
    /// The number of cells, with the empty ones at the end.
    pub width: usize,
    pub follows_gap: bool,
}

impl<'a> Records<'a> {
    pub(super) fn new(source: &'a Source) -> Self {
        let starts = Vec::new();
        Self { source, starts }
    }

    /// Returns at most `most` rows from the offset `at` on, and the fault that ended the reading early.
    pub(super) fn rows(
        &mut self,
        delimiter: u8,
        at: usize,
        most: usize,
    ) -> (Vec<Row<'_>>, Option<Diagnostic>) {
        let mut found = Vec::new();
        let fault = self.split(delimiter, at, most, &mut found).err();
        let records = &*self;
        let row = |(first, width, follows_gap): (u32, u16, bool)| Row {
            records,
            first,
            added: 0,
            width: width.into(),
            follows_gap,
        };
        (found.into_iter().map(row).collect(), fault)
    }

    /// Adds each row's first cell, its width, and whether an empty row comes before it.
    fn split(
        &mut self,
        delimiter: u8,
        mut at: usize,
        most: usize,
        rows: &mut Vec<(u32, u16, bool)>,
    ) -> Result<(), Diagnostic> {
        let (source, text) = (self.source, self.source.text());
        let mut parser = ReaderBuilder::new().delimiter(delimiter).build();
        let mut output = vec![0; text.len()];
        let is_indent = |c| is_padding(c) && c != '\n' && c != char::from(delimiter);
        let (mut start, mut width, mut is_filled, mut follows_gap) = (at, 0, false, false);
        self.starts.push(at as u32);
        while at <= text.len() && rows.len() < most {
            // Two cases are handled here: the parser would miss a quote after padding, and would
            // skip an empty line without saying so.
            let rest = text[at..].trim_start_matches(is_indent);
            let (length, is_last) = if width == 0 && rest.starts_with('\n') {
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
                let hint =
                    r#"put the whole cell in quotes, and double each quote in it: "a ""b"" c""#;
                let error = Diagnostic::error(Code::Syntax, message).hint(hint);
                return Err(error.at(source, at..at + 1));
            };
            at += length + 1;
            self.starts.push(at as u32);
            is_filled |= !cell.is_empty();
            width += 1;
            if width > MAX_WIDTH {
                let message = format!("this row is past the limit of {MAX_WIDTH} cells");
                let error = Diagnostic::error(Code::Limit, message).at(source, start..start);
                return Err(error.hint("put each record on a line of its own"));
            }
            if is_last {
                // In a table of one column, `""` is a row with an empty cell.
                let is_one_column = matches!(rows.first(), Some((_, 1, _)));
                let is_row = is_filled || (is_one_column && &text[start..at - 1] == "\"\"");
                if is_row {
                    let first = self.starts.len() - 1 - usize::from(width);
                    rows.push((first as u32, width, follows_gap));
                }
                (start, width, is_filled, follows_gap) = (at, 0, false, !is_row);
            }
        }
        Ok(())
    }
}

impl<'a> Row<'a> {
    /// Returns a cell without its quotes and padding. Past the row's end it is empty.
    pub(super) fn text(&self, column: usize) -> Cow<'a, str> {
        let cell = |span: Span| unquote(&self.records.source.text()[span]);
        self.cell(column).and_then(cell).unwrap_or_default()
    }

    /// Returns where a cell stands, with its quotes.
    pub(super) fn cell(&self, column: usize) -> Option<Span> {
        let written = column.checked_sub(self.added.into())?;
        (column < self.width).then(|| self.start(written)..self.start(written + 1) - 1)
    }

    pub(super) fn span(&self) -> Span {
        let (start, next) = (self.start(0), self.start(self.width - self.added as usize));
        start..next.saturating_sub(1).max(start)
    }

    fn start(&self, written: usize) -> usize {
        self.records.starts[self.first as usize + written] as usize
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = Cow<'a, str>> {
        let texts = (0..self.width).map(|column| self.text(column));
        texts.filter(|text| !text.is_empty())
    }

    /// Counts the cells up to the last one that is filled.
    pub(super) fn extent(&self) -> usize {
        let last = (0..self.width).rfind(|&column| !self.text(column).is_empty());
        last.map_or(0, |column| column + 1)
    }

    /// Returns this row with an empty cell before its first.
    pub(super) fn shifted(self) -> Self {
        Self {
            added: self.added + 1,
            width: self.width + 1,
            ..self
        }
    }

    /// Returns a row of as many cells, all empty.
    pub(super) fn blank(self) -> Self {
        let added = self.width as u16;
        Self { added, ..self }
    }
}

/// Returns a cell's text without its quotes and padding, or `None` if text follows the closing
/// quote. The parser would accept that.
fn unquote(field: &str) -> Option<Cow<'_, str>> {
    let field = trim(field);
    let mut rest = match field.as_bytes() {
        [b'"', .., b'"'] => trim(&field[1..field.len() - 1]),
        [b'"', ..] => return None,
        _ => return Some(field.into()),
    };
    let mut text = String::new();
    while let Some(at) = memchr::memchr(b'"', rest.as_bytes()) {
        if rest.as_bytes().get(at + 1) != Some(&b'"') {
            return None;
        }
        text.reserve(rest.len());
        text += &rest[..=at];
        rest = &rest[at + 2..];
    }
    Some(match text.is_empty() {
        true => rest.into(),
        false => (text + rest).into(),
    })
}

#[inline]
fn trim(text: &str) -> &str {
    // Most cells have no padding, and their end bytes show that without decoding them.
    match text.as_bytes() {
        [b'!'..=b'~'] | [b'!'..=b'~', .., b'!'..=b'~'] => text,
        _ => text.trim_matches(is_padding),
    }
}

fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
}

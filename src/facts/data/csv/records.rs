//! Splits text into rows and cells. Unlike the csv crate, it keeps each cell's place and refuses an unclosed quote.

use std::borrow::Cow;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::{Source, Span};

/// Cells in a row: as many as a spreadsheet has columns.
const WIDTH: usize = 16_384;

/// Where a cell's content is: inside its quotes, without padding. Data files are far smaller than 4 GiB.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    start: u32,
    end: u32,
    is_quoted: bool,
}

impl Cell {
    fn new(text: &str, span: Span, is_quoted: bool) -> Self {
        let is_padding = |c: char| {
            c.is_whitespace() || matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
        };
        let rest = text[span.clone()].trim_start_matches(is_padding);
        let start = span.end - rest.len();
        Self {
            start: start as u32,
            end: (start + rest.trim_end_matches(is_padding).len()) as u32,
            is_quoted,
        }
    }

    pub(super) fn span(self) -> Span {
        self.start as usize..self.end as usize
    }

    pub(super) fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub(super) fn text(self, source: &Source) -> Cow<'_, str> {
        let text = &source.text()[self.span()];
        if self.is_quoted && text.contains('"') {
            Cow::Owned(text.replace("\"\"", "\""))
        } else {
            Cow::Borrowed(text)
        }
    }
}

/// One row, with at least one cell.
pub(super) struct Record {
    pub cells: Vec<Cell>,
    pub span: Span,
}

impl Record {
    /// The number of cells up to the last one that is filled.
    pub(super) fn extent(&self) -> usize {
        self.cells
            .iter()
            .rposition(|cell| !cell.is_empty())
            .map_or(0, |last| last + 1)
    }

    pub(super) fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }
}

/// The rows from some line on. After a faulty row it goes on at the next line.
#[derive(Clone)]
pub(super) struct Records<'a> {
    source: &'a Source,
    separator: u8,
    at: usize,
}

impl<'a> Records<'a> {
    /// `separator` is ASCII.
    pub(super) fn new(source: &'a Source, separator: u8, at: usize) -> Self {
        Self {
            source,
            separator,
            at,
        }
    }

    pub(super) fn separator(&self) -> u8 {
        self.separator
    }

    pub(super) fn starting_at(&self, at: usize) -> Self {
        Self { at, ..*self }
    }

    fn record(&mut self) -> Result<Record, Diagnostic> {
        let (start, mut cells) = (self.at, Vec::new());
        loop {
            if cells.len() == WIDTH {
                return Err(Diagnostic::error(
                    Code::Limit,
                    format!("this row is past the limit of {WIDTH} cells"),
                )
                .at(self.source, start..self.at)
                .hint("put each record on a line of its own"));
            }
            cells.push(self.cell()?);
            self.at += 1;
            if self.source.text().as_bytes().get(self.at - 1) != Some(&self.separator) {
                return Ok(Record {
                    cells,
                    span: start..self.at - 1,
                });
            }
        }
    }

    /// Stops at the separator or line end after the cell.
    fn cell(&mut self) -> Result<Cell, Diagnostic> {
        let (text, separator) = (self.source.text(), self.separator);
        let bytes = text.as_bytes();
        let end_from = |at| {
            memchr::memchr2(separator, b'\n', &bytes[at..]).map_or(bytes.len(), |found| at + found)
        };
        let plain = Cell::new(text, self.at..end_from(self.at), false);
        if !text[plain.span()].starts_with('"') {
            self.at = end_from(plain.span().end);
            return Ok(plain);
        }
        let open = plain.span().start;
        let closed = closing_quote(bytes, open + 1).map(|close| (close, end_from(close + 1)));
        match closed.filter(|&(close, end)| text[close + 1..end].trim().is_empty()) {
            Some((close, end)) => {
                self.at = end;
                Ok(Cell::new(text, open + 1..close, true))
            }
            None => Err(Diagnostic::error(
                Code::Syntax,
                "the quote that opens this cell does not close at its end",
            )
            .at(self.source, plain.span())
            .hint(
                "put the whole cell in quotes, and double each quote inside it: \"a \"\"b\"\" c\"",
            )),
        }
    }
}

impl Iterator for Records<'_> {
    type Item = Result<Record, Diagnostic>;

    fn next(&mut self) -> Option<Self::Item> {
        let bytes = self.source.text().as_bytes();
        // A run of empty lines counts as one.
        while bytes.get(self.at..self.at + 2) == Some(b"\n\n") {
            self.at += 1;
        }
        (self.at < bytes.len()).then(|| {
            self.record().inspect_err(|_| {
                let rest = bytes.get(self.at..).unwrap_or_default();
                self.at += memchr::memchr(b'\n', rest).unwrap_or(rest.len()) + 1;
            })
        })
    }
}

fn closing_quote(bytes: &[u8], mut at: usize) -> Option<usize> {
    loop {
        at += memchr::memchr(b'"', &bytes[at..])?;
        if bytes.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        at += 2;
    }
}

//! Gives all the cells of a column one type, or says which cell is in the way.

use std::collections::BTreeSet;
use std::net::Ipv4Addr;
use std::sync::Arc;

use super::numeral::{self, Mark, Numeral, is_digits, is_missing};
use super::records::{Cell, Row};
use super::{Reader, list, offer};
use crate::base::diagnostic::Diagnostic;
use crate::facts::data::{brief, number};
use crate::facts::{Fact, fits_a_float};

pub(super) struct Column<'a> {
    pub name: String,
    pub index: usize,
    pub rows: &'a [Row<'a>],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Text,
    Truth,
    /// Holds the decimal mark, if some cell shows it.
    Number(Option<Mark>),
}

impl Reader<'_> {
    /// Returns the type of a column. The hint of an error is at most a `missing` setting.
    pub(super) fn kind(&mut self, column: &Column<'_>) -> Result<Kind, Diagnostic> {
        let cells = column
            .rows
            .iter()
            .filter_map(|row| row.cells.get(column.index));
        let cells: Vec<&Cell<'_>> = cells
            .filter(|cell| !is_missing(&cell.text) && !self.is_declared_missing(&cell.text))
            .collect();
        let (numbers, others): (Vec<&Cell<'_>>, Vec<_>) = cells
            .iter()
            .partition(|cell| Numeral::of(&cell.text).is_some());
        if self.settings.text.contains(&column.name)
            || cells
                .iter()
                .any(|cell| marked_as_text(&cell.text).is_some())
        {
            return Ok(Kind::Text);
        }
        let truths = others
            .iter()
            .filter(|cell| truth(&cell.text).is_some())
            .count();
        let words = others
            .iter()
            .filter(|cell| !is_digits(&cell.text) && !is_failure(&cell.text))
            .count();
        if truths > 0 && 2 * truths >= words + numbers.len() {
            let strays = cells.into_iter().filter(|cell| truth(&cell.text).is_none());
            return self
                .refuse(column, strays.collect(), "true or false")
                .map(|()| Kind::Truth);
        }
        if numbers.len() < words.max(1) || self.are_codes(&numbers, &others) {
            return Ok(Kind::Text);
        }
        self.refuse(column, others, "a number")?;

        let showing = |mark| {
            numbers
                .iter()
                .copied()
                .filter(move |cell| Numeral::of(&cell.text) == Some(Numeral::Only(mark)))
        };
        let (points, commas) = (showing(Mark::Point).count(), showing(Mark::Comma).count());
        let usual = if commas > points {
            Mark::Comma
        } else {
            Mark::Point
        };
        let mark = self.settings.decimal.unwrap_or(usual);
        if let Some(odd) = showing(mark.other()).next() {
            let message = format!(
                "`{}` is no number with the decimal mark `{}` of the column `{}`",
                brief(&odd.text),
                mark.sign(),
                brief(&column.name)
            );
            return Err(self.error(&odd.span, message));
        }
        // Only points between thousands speak for a decimal comma here, and they may be those of a code.
        if self.settings.decimal.is_none()
            && !numbers.iter().any(|cell| cell.text.contains(','))
            && let Some(cell) =
                showing(Mark::Comma).find(|cell| self.delimiter == b',' || is_address(cell))
        {
            let hint = offer(&format!(
                "{} to keep it as written, or `decimal = \",\"` if it is a number",
                self.text_setting([column])
            ));
            let doubt = self.error(
                &cell.span,
                format!("`{}` may be a code or a number", brief(&cell.text)),
            );
            self.notes.push(doubt.hint(hint).new_in_format_2());
        }
        Ok(Kind::Number((points + commas > 0).then_some(mark)))
    }

    /// Recognises codes such as `007` and `16a`, phone numbers and network addresses.
    fn are_codes(&self, numbers: &[&Cell<'_>], others: &[&Cell<'_>]) -> bool {
        let has_digits = |cell: &&Cell<'_>| is_digits(&cell.text);
        let is_phone = |cell: &&Cell<'_>| {
            cell.text.starts_with('+') && cell.text.bytes().filter(u8::is_ascii_digit).count() > 8
        };
        let is_amount = |cell: &&Cell<'_>| cell.text.contains(['.', ',', '-', '−']);
        let is_lettered = |cell: &&Cell<'_>| {
            cell.text
                .strip_suffix(['a', 'b', 'c'])
                .is_some_and(is_digits)
        };
        let has_codes =
            others.iter().any(has_digits) || (!others.is_empty() && others.iter().all(is_lettered));
        (has_codes && numbers.iter().all(has_digits))
            || (numbers.iter().any(is_phone) && !numbers.iter().any(is_amount))
            || (self.delimiter != b';' && numbers.iter().all(|cell| is_address(cell)))
    }

    fn refuse(
        &self,
        column: &Column<'_>,
        strays: Vec<&Cell<'_>>,
        expected: &str,
    ) -> Result<(), Diagnostic> {
        let Some(first) = strays.first() else {
            return Ok(());
        };
        let expected = if number::is_not_finite(&first.text) {
            "a finite number"
        } else {
            expected
        };
        let message = format!(
            "`{}` is not {expected}, unlike other cells of the column `{}`",
            brief(&first.text),
            brief(&column.name)
        );
        let error = self.error(&first.span, message);
        let marks: BTreeSet<&str> = strays.iter().map(|cell| &*cell.text).collect();
        // What holds a digit is a value, however it is spelled.
        if marks.len() > 3
            || marks
                .iter()
                .any(|mark| mark.len() > 20 || mark.contains(char::is_numeric))
        {
            return Err(error);
        }
        let missing = self
            .settings
            .missing
            .iter()
            .map(String::as_str)
            .chain(marks);
        Err(error.hint(format!(
            ", or `missing = {}` if that means no value",
            list(missing)
        )))
    }

    /// Converts the cells. `guess` gives the decimal mark for a number such as `1.234`.
    pub(super) fn facts(
        &self,
        column: &Column<'_>,
        kind: Kind,
        guess: impl Fn(&str) -> Option<Mark>,
    ) -> Result<Arc<[Fact]>, Diagnostic> {
        let as_text = || {
            offer(&format!(
                "{} to keep the column as written",
                self.text_setting([column])
            ))
        };
        let span = |row: &Row<'_>| row.cells[column.index].span.clone();
        let is_verbatim = self.settings.text.contains(&column.name);
        let mut facts = Vec::with_capacity(column.rows.len());
        for row in column.rows {
            let text = row.text(column.index);
            facts.push(match kind {
                _ if text.is_empty() || (!is_verbatim && self.is_declared_missing(text)) => {
                    Fact::Null
                }
                Kind::Text => marked_as_text(text).unwrap_or(text).into(),
                _ if is_missing(text) => Fact::Null,
                Kind::Truth => Fact::Bool(truth(text) == Some(true)),
                Kind::Number(mark) => {
                    let plain = (!text.contains(['.', ','])).then_some(Mark::Point);
                    let mark = self
                        .settings
                        .decimal
                        .or(mark)
                        .or(plain)
                        .or_else(|| guess(text));
                    let Some(plain) = mark.and_then(|mark| numeral::plain(text, mark)) else {
                        let message = format!(
                            "`{text}` in the column `{}` may be a decimal or a number of thousands",
                            brief(&column.name)
                        );
                        return Err(self.error(&span(row), message).hint(either_mark(text)));
                    };
                    number::decimal(&plain)
                        .map_err(|error| error.at(self.source, span(row)).hint(as_text()))?
                }
            });
        }
        // A spreadsheet saves 2.0 as 2, so one decimal makes decimals of all.
        if facts.iter().any(|fact| matches!(fact, Fact::Float(_))) {
            for (fact, row) in facts.iter_mut().zip(column.rows) {
                let Fact::Int(whole) = *fact else { continue };
                if !fits_a_float(whole) {
                    let message = format!(
                        "{whole} would be rounded, as the column `{}` holds decimals",
                        brief(&column.name)
                    );
                    return Err(self.error(&span(row), message).hint(as_text()));
                }
                *fact = Fact::Float(whole as f64);
            }
        }
        Ok(facts.into())
    }

    fn is_declared_missing(&self, text: &str) -> bool {
        self.settings.missing.iter().any(|known| known == text)
    }
}

fn either_mark(text: &str) -> String {
    let [point, comma] = [Mark::Point, Mark::Comma].map(|mark| {
        let value = numeral::plain(text, mark).unwrap_or_default();
        format!("`decimal = \"{}\"` if it is {value}", mark.sign())
    });
    offer(&format!("{point}, or {comma}"))
}

fn truth(text: &str) -> Option<bool> {
    [true, false]
        .into_iter()
        .find(|&value| text.eq_ignore_ascii_case(if value { "true" } else { "false" }))
}

/// `="007"` is how exporters keep a spreadsheet from reading a number.
fn marked_as_text(text: &str) -> Option<&str> {
    text.strip_prefix("=\"")?.strip_suffix('"')
}

fn is_address(cell: &Cell<'_>) -> bool {
    cell.text.parse::<Ipv4Addr>().is_ok()
}

/// Recognises what stands in for a number, such as `#DIV/0!`, and so makes no column text.
fn is_failure(text: &str) -> bool {
    number::is_not_finite(text)
        || ["none", "nil"]
            .iter()
            .any(|word| text.eq_ignore_ascii_case(word))
        || (text.starts_with('#') && text.ends_with(['!', '?', '#']))
}

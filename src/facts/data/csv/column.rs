//! Gives all the cells of a column one type, or says which cell is in the way.

use std::net::Ipv4Addr;
use std::str::FromStr;

use indexmap::IndexMap;
use serde_json::json;

use super::numeral::Mark::{self, Comma, Point};
use super::numeral::{fits, is_missing, is_number, plain};
use super::records::Row;
use super::{Reader, SAMPLE};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::facts::data::brief;
use crate::facts::data::number::{decimal, is_not_finite};
use crate::facts::{Fact, fits_a_float};

/// The row of a cell that does not have its column's type, and the reason.
type Misfit = (usize, &'static str);

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Verbatim,
    Text,
    Truth,
    /// Holds the decimal mark, if it is set or some cell shows it.
    Number(Option<Mark>),
}

impl Reader<'_> {
    pub(super) fn values(
        &self,
        rows: &[Row<'_>],
        places: &IndexMap<String, usize>,
    ) -> Result<Vec<Vec<Fact>>, Diagnostic> {
        let kind = |(name, &at)| match self.settings.text.contains(name) {
            true => Kind::Verbatim,
            false => self.kind(rows, at),
        };
        let kinds: Vec<Kind> = places.iter().map(kind).collect();
        let (mut values, mut misfit, mut names) = (Vec::new(), None, self.settings.text.clone());
        for ((name, &at), &kind) in places.iter().zip(&kinds) {
            let kind = match kind {
                Kind::Number(None) => Kind::Number(Some(self.mark(rows, at, &kinds)?)),
                known => known,
            };
            match self.facts(rows, at, kind) {
                Ok(facts) => values.push(facts),
                Err((row, problem)) => {
                    names.push(name.clone());
                    misfit.get_or_insert((name, &rows[row], at, problem));
                }
            }
        }
        let Some((name, row, at, problem)) = misfit else {
            return Ok(values);
        };
        let (cell, span) = (row.text(at), self.span(row, at));
        // One line of settings serves all the columns. TOML reads a list in JSON alike.
        let missing = json!([&self.settings.missing[..], &[cell.into()]].concat());
        let names = json!(names);
        let hint = format!(
            "`text = {names}` to keep those cells as written, or `missing = {missing}` if that \
             means no value; otherwise correct this cell"
        );
        let message = format!("`{}` in `{}` {problem}", brief(cell), brief(name));
        Err(self.doubt(&span, message, &hint))
    }

    /// Returns the columns whose first rows hold numbers, each with its likely decimal mark.
    pub(super) fn numeric_columns(&self, table: &[Row<'_>]) -> impl Iterator<Item = (usize, Mark)> {
        let rows = &table[1..table.len().min(SAMPLE)];
        (0..table[0].width).filter_map(|at| match self.kind(rows, at) {
            Kind::Number(mark) => Some((at, mark.unwrap_or(Point))),
            _ => None,
        })
    }

    /// Returns the type that at least half of the cells have.
    fn kind(&self, rows: &[Row<'_>], at: usize) -> Kind {
        let cells = rows.iter().map(|row| row.text(at));
        let cells = cells.filter(|text| !is_missing(text) && !self.is_listed(text));
        let (numbers, others): (Vec<&str>, Vec<_>) = cells.partition(|text| is_number(text));
        let truths = others.iter().filter_map(|text| truth(text)).count();
        let words = others.iter().filter(|text| !is_not_finite(text)).count();
        if others.iter().any(|text| marked_as_text(text).is_some()) {
            Kind::Text
        } else if truths > 0 && 2 * truths >= words + numbers.len() {
            Kind::Truth
        } else if numbers.len() < words.max(1) || self.are_codes(&numbers, &others) {
            Kind::Text
        } else {
            let shown = |text| match fits(text, Point) {
                true => (!fits(text, Comma)).then_some(Point),
                false => Some(Comma),
            };
            let shown = numbers.into_iter().find_map(shown);
            Kind::Number(self.settings.decimal.or(shown))
        }
    }

    /// Recognises codes such as `007` and `16a`, phone numbers and network addresses.
    fn are_codes(&self, numbers: &[&str], others: &[&str]) -> bool {
        let is_code = |text: &&str| u128::from_str(text.trim_end_matches(['a', 'b', 'c'])).is_ok();
        let is_phone = |text: &&str| text.starts_with('+') && text.len() > 9;
        let is_amount = |text: &&str| text.contains(['.', ',', '-', '−']);
        let is_address = |text: &&str| text.parse::<Ipv4Addr>().is_ok();
        let has_code = others.iter().any(is_code) || numbers.iter().any(is_phone);
        (has_code && !numbers.iter().any(is_amount))
            || (self.delimiter != b';' && numbers.iter().all(is_address))
    }

    /// Gives a column that shows no decimal mark that of the others, if it suits the delimiter.
    fn mark(&self, rows: &[Row<'_>], at: usize, all: &[Kind]) -> Result<Mark, Diagnostic> {
        let shows = |mark| all.contains(&Kind::Number(Some(mark)));
        let doubted = match (shows(Point), shows(Comma)) {
            (true, false) if self.delimiter != b';' => return Ok(Point),
            (false, true) if self.delimiter != b',' => return Ok(Comma),
            (false, false) if self.delimiter == b',' => &[','][..],
            _ => &[',', '.'],
        };
        let is_doubted = |text: &str| text.contains(doubted) && is_number(text);
        let Some(row) = rows.iter().find(|row| is_doubted(row.text(at))) else {
            return Ok(Point);
        };
        let text = row.text(at);
        let [point, comma] = [Point, Comma].map(|mark| plain(text, mark).unwrap_or_default());
        let message = format!("`{text}` may be a decimal or a number of thousands");
        let hint = format!(r#"`decimal = "."` if it is {point}, or `decimal = ","` if {comma}"#);
        Err(self.doubt(&self.span(row, at), message, &hint))
    }

    fn facts(&self, rows: &[Row<'_>], at: usize, kind: Kind) -> Result<Vec<Fact>, Misfit> {
        let convert = |text: &str| match kind {
            _ if text.is_empty() => Ok(Fact::Null),
            Kind::Verbatim => Ok(text.into()),
            _ if self.is_listed(text) => Ok(Fact::Null),
            Kind::Text => Ok(marked_as_text(text).unwrap_or(text).into()),
            _ if is_missing(text) => Ok(Fact::Null),
            Kind::Truth => truth(text).map(Fact::Bool).ok_or("is not true or false"),
            Kind::Number(mark) => match mark.and_then(|mark| plain(text, mark)) {
                Some(plain) => decimal(&plain).or(Err("is past the limit of 64 bits")),
                None if is_not_finite(text) => Err("is not a finite number"),
                None if is_number(text) => Err("does not have the column's decimal mark"),
                None => Err("is not a number, unlike other cells of that column"),
            },
        };
        let mut facts = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            facts.push(convert(row.text(at)).map_err(|problem| (index, problem))?);
        }
        // A spreadsheet saves 2.0 as 2, so one decimal makes decimals of all.
        let has_decimals = facts.iter().any(|fact| matches!(fact, Fact::Float(_)));
        for (row, fact) in facts.iter_mut().enumerate().filter(|_| has_decimals) {
            match *fact {
                Fact::Int(whole) if fits_a_float(whole) => *fact = Fact::Float(whole as f64),
                Fact::Int(_) => return Err((row, "would be rounded, as that column has decimals")),
                _ => {}
            }
        }
        Ok(facts)
    }

    fn span(&self, row: &Row<'_>, at: usize) -> Span {
        let found = self.source.find(row.text(at), row.span.clone());
        found.unwrap_or(row.span.clone())
    }

    fn is_listed(&self, text: &str) -> bool {
        self.settings.missing.iter().any(|known| known == text)
    }
}

fn truth(text: &str) -> Option<bool> {
    let is_true = text.eq_ignore_ascii_case("true");
    (is_true || text.eq_ignore_ascii_case("false")).then_some(is_true)
}

/// `="007"` is how exporters keep a spreadsheet from reading a number.
fn marked_as_text(text: &str) -> Option<&str> {
    text.strip_prefix("=\"")?.strip_suffix('"')
}

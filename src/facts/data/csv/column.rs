//! Gives all the cells of a column one type, or says which cell is in the way.

use std::sync::Arc;

use super::numeral::{self, Mark, Numeral, is_digits};
use super::records::Cell;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Source;
use crate::facts::data::{brief, number};
use crate::facts::{Fact, fits_a_float};

/// What people and programs put where a value is missing.
const NO_VALUE: [&str; 13] = [
    "na", "n/a", "n.a.", "null", "none", "nil", "\\n", "-", "--", "–", "—", "?", ".",
];
const AS_TEXT: &str = "if the column is text, write one of its cells as =\"text\"";

pub(super) struct Column {
    pub name: String,
    pub heading: Cell,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Text,
    Truth,
    /// With the decimal mark, if some cell shows it.
    Number(Option<Mark>),
}

/// The count and the first of the cells of some sort.
#[derive(Clone, Copy, Default)]
struct Tally {
    count: usize,
    first: Option<Cell>,
}

impl Tally {
    fn add(&mut self, cell: Cell) {
        self.count += 1;
        self.first.get_or_insert(cell);
    }
}

impl Column {
    pub(super) fn kind(&self, source: &Source) -> Result<Kind, Diagnostic> {
        let [
            mut numbers,
            mut points,
            mut commas,
            mut truths,
            mut codes,
            mut words,
            mut others,
        ] = [Tally::default(); 7];
        let mut only_digits = true;
        for &cell in self.cells.iter().filter(|cell| !cell.is_empty()) {
            let text = cell.text(source);
            if marked_as_text(&text).is_some() {
                return Ok(Kind::Text);
            }
            if let Some(numeral) = Numeral::of(&text) {
                numbers.add(cell);
                only_digits &= is_digits(&text);
                match numeral {
                    Numeral::Only(Mark::Point) => points.add(cell),
                    Numeral::Only(Mark::Comma) => commas.add(cell),
                    Numeral::Plain | Numeral::Ambiguous => {}
                }
                continue;
            }
            others.add(cell);
            if truth(&text).is_some() {
                truths.add(cell);
            } else if is_digits(&text) {
                codes.add(cell);
            } else if !stands_for_no_value(&text) {
                words.add(cell);
            }
        }
        if codes.count > 0 && only_digits {
            return Ok(Kind::Text);
        }
        if truths.count > 0 && truths.count >= words.count + numbers.count + codes.count {
            let stray = self
                .cells
                .iter()
                .find(|cell| !cell.is_empty() && truth(&cell.text(source)).is_none());
            return stray.map_or(Ok(Kind::Truth), |&cell| {
                Err(self.stray(source, cell, "true or false"))
            });
        }
        if numbers.count == 0 || numbers.count < words.count + truths.count {
            return Ok(Kind::Text);
        }
        match (others.first, points.first, commas.first) {
            (Some(cell), ..) => Err(self.stray(source, cell, "a number")),
            (None, Some(point), Some(comma)) if points.count < commas.count => {
                Err(self.mixed(source, point, comma))
            }
            (None, Some(point), Some(comma)) => Err(self.mixed(source, comma, point)),
            (None, point, comma) => Ok(Kind::Number(
                point.map(|_| Mark::Point).or(comma.map(|_| Mark::Comma)),
            )),
        }
    }

    /// `guess` gives the decimal mark for an ambiguous number in a column that shows none.
    pub(super) fn facts(
        &self,
        source: &Source,
        kind: Kind,
        guess: impl Fn(&str) -> Option<Mark>,
    ) -> Result<Arc<[Fact]>, Diagnostic> {
        let mut facts = Vec::with_capacity(self.cells.len());
        for &cell in &self.cells {
            let text = cell.text(source);
            facts.push(match kind {
                _ if cell.is_empty() => Fact::Null,
                Kind::Text => marked_as_text(&text).unwrap_or(&text).into(),
                Kind::Truth => Fact::Bool(truth(&text) == Some(true)),
                Kind::Number(mark) => {
                    let mark = if text.contains(['.', ',']) {
                        mark.or_else(|| guess(&text))
                    } else {
                        Some(Mark::Point)
                    };
                    let value = mark.and_then(|mark| numeral::value(&text, mark));
                    value
                        .unwrap_or_else(|| Err(self.ambiguous(&text)))
                        .map_err(|error| error.at(source, cell.span()))?
                }
            });
        }
        if facts.iter().any(|fact| matches!(fact, Fact::Float(_))) {
            self.refuse_versions(source)?;
            self.make_decimal(source, &mut facts)?;
        }
        Ok(facts.into())
    }

    /// As a number, the version 3.10 that follows 3.9 would be published as 3.1.
    fn refuse_versions(&self, source: &Source) -> Result<(), Diagnostic> {
        let texts = || self.cells.iter().map(|cell| (cell, cell.text(source)));
        let short = texts().filter_map(|(_, text)| {
            text.split_once('.')
                .filter(|(_, minor)| minor.len() == 1)
                .map(|(major, _)| major.to_owned())
        });
        let short: std::collections::HashSet<String> = short.collect();
        let Some((cell, text)) = texts().find(|(_, text)| {
            text.strip_suffix(".10")
                .is_some_and(|major| short.contains(major))
        }) else {
            return Ok(());
        };
        let message = format!(
            "`{text}` in the column `{}` may be a version or a number",
            brief(&self.name)
        );
        Err(Diagnostic::error(Code::Data, message)
            .at(source, cell.span())
            .hint(format!("if it is a number, drop its last zero; {AS_TEXT}")))
    }

    /// A spreadsheet saves 2.0 as 2, and expressions do not mix whole numbers with decimals.
    fn make_decimal(&self, source: &Source, facts: &mut [Fact]) -> Result<(), Diagnostic> {
        for (fact, cell) in facts.iter_mut().zip(&self.cells) {
            let Fact::Int(whole) = *fact else { continue };
            if !fits_a_float(whole) {
                let message = format!(
                    "{whole} would be rounded, as the column `{}` holds decimals",
                    brief(&self.name)
                );
                return Err(Diagnostic::error(Code::Data, message)
                    .at(source, cell.span())
                    .hint(format!(
                        "write {whole}.0 to allow that, or keep only whole numbers in this column"
                    )));
            }
            *fact = Fact::Float(whole as f64);
        }
        Ok(())
    }

    fn stray(&self, source: &Source, cell: Cell, expected: &str) -> Diagnostic {
        let text = cell.text(source);
        if number::is_not_finite(&text) {
            return number::not_finite(&text).at(source, cell.span());
        }
        let (text, name) = (brief(&text), brief(&self.name));
        Diagnostic::error(
            Code::Data,
            format!("`{text}` is not {expected}, unlike other cells of the column `{name}`"),
        )
        .at(source, cell.span())
        .hint(format!(
            "write {expected} alone, or leave the cell empty; {AS_TEXT}"
        ))
    }

    fn mixed(&self, source: &Source, odd: Cell, usual: Cell) -> Diagnostic {
        let message = format!(
            "`{}` and `{}` on line {} use points and commas differently in the column `{}`",
            brief(&odd.text(source)),
            brief(&usual.text(source)),
            source.place(usual.span()).line,
            brief(&self.name),
        );
        Diagnostic::error(Code::Data, message)
            .at(source, odd.span())
            .hint("use one decimal mark in the whole column")
    }

    fn ambiguous(&self, text: &str) -> Diagnostic {
        let name = brief(&self.name);
        Diagnostic::error(
            Code::Data,
            format!("`{text}` in the column `{name}` may be a decimal or a number of thousands"),
        )
        .hint(format!(
            "write {text}0 if it is a decimal; otherwise save the column without separators, as {}",
            text.replace(['.', ','], "")
        ))
    }
}

fn truth(text: &str) -> Option<bool> {
    [("true", true), ("false", false)]
        .iter()
        .find(|(word, _)| text.eq_ignore_ascii_case(word))
        .map(|known| known.1)
}

/// `="007"` is how exporters keep a spreadsheet from reading a number.
fn marked_as_text(text: &str) -> Option<&str> {
    text.strip_prefix("=\"")?.strip_suffix('"')
}

/// Also a spreadsheet's errors, such as `#DIV/0!`.
fn stands_for_no_value(text: &str) -> bool {
    NO_VALUE
        .iter()
        .any(|known| text.eq_ignore_ascii_case(known))
        || number::is_not_finite(text)
        || (text.starts_with('#') && text.ends_with(['!', '?', '#', 'A']))
}

//! Tables that can be read, but probably not as they were meant.

use super::column::{Column, Kind};
use super::numeral::Numeral;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Source;
use crate::facts::data::brief;

const TOTAL: [&str; 15] = [
    "total",
    "totals",
    "grand total",
    "sum",
    "summe",
    "gesamt",
    "totale",
    "somme",
    "suma",
    "razem",
    "итого",
    "всего",
    "разом",
    "усього",
    "всього",
];

/// Without a header, the first row of values would be lost as names.
pub(super) fn missing_header(
    source: &Source,
    columns: &[Column],
    kinds: &[Kind],
) -> Option<Diagnostic> {
    let is_year = |text: &str| {
        text.parse()
            .is_ok_and(|year: u16| (1500..2200).contains(&year))
    };
    let is_name = |column: &&Column| {
        let years_below = || column.cells.iter().any(|cell| is_year(&cell.text(source)));
        Numeral::of(&column.name).is_none() || (is_year(&column.name) && !years_below())
    };
    let of_numbers = columns
        .iter()
        .zip(kinds)
        .filter(|(_, kind)| matches!(kind, Kind::Number(_)));
    let mut of_numbers = of_numbers.map(|(column, _)| column).peekable();
    let first = *of_numbers.peek()?;
    (!of_numbers.any(|column| is_name(&column))).then(|| {
        let name = brief(&first.name);
        Diagnostic::error(
            Code::Data,
            format!("`{name}` looks like a value, but this row must name the columns"),
        )
        .at(source, first.heading.span())
        .hint(format!(
            "add a row with a name for each column above it; if it is a name, add a letter: n{name}"
        ))
    })
}

/// A last row of totals would be counted twice in every sum.
pub(super) fn row_of_totals(
    source: &Source,
    columns: &[Column],
    kinds: &[Kind],
) -> Option<Diagnostic> {
    let has_numbers = kinds.iter().any(|kind| matches!(kind, Kind::Number(_)));
    let last_row = columns
        .iter()
        .filter(|column| has_numbers && column.cells.len() > 2)
        .filter_map(|c| c.cells.last());
    let label = last_row.into_iter().find(|cell| !cell.is_empty())?;
    let text = label.text(source);
    TOTAL
        .contains(&text.trim_end_matches([':', ' ']).to_lowercase().as_str())
        .then(|| {
            Diagnostic::error(
                Code::Data,
                format!("`{text}` looks like a row of totals, which sums would count twice"),
            )
            .at(source, label.span())
            .hint(format!(
                "delete the row and use sum(…); if it is a row like the others, write =\"{text}\""
            ))
        })
}

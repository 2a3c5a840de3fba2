//! Tables that can be read, but probably not as they were meant.

use super::header::{has_years, names_columns};
use super::numeral::{self, Mark, Numeral, is_missing};
use super::records::Row;
use super::{Reader, offer};
use crate::base::diagnostic::Diagnostic;

/// A last row with one of these labels is doubted even if it holds no sums.
const TOTAL: &str =
    "total|totals|grand total|summe|gesamt|totale|somme|suma|razem|итого|всего|разом|усього|всього";

impl Reader<'_> {
    /// Doubts a header that looks like values, or like a title above the true names.
    pub(super) fn check_header(&self, table: &[Row<'_>]) -> Result<(), Diagnostic> {
        let (header, rows) = (&table[0], &table[1..]);
        let line = self.line(header);
        let mut names = numeric_columns(table)
            .map(|column| header.text(column))
            .filter(|name| !is_missing(name))
            .peekable();
        if names.peek().is_some()
            && names.all(|name| Numeral::of(name).is_some())
            && !has_years(header, rows)
        {
            let hint = offer(&format!(
                "`header = 0` if no line names them, or `header = {line}` if this one does"
            ));
            return Err(self
                .error(
                    &header.span,
                    "this looks like a row of values, but it must name the columns",
                )
                .hint(hint));
        }
        let fullest = rows.iter().take(20).map(|row| row.filled().count()).max();
        // The corner above the columns of labels is often empty.
        let is_full = |row: &Row<'_>| Some(row.filled().count() * 4 / 3) >= fullest;
        let lacks_name = |row: &Row<'_>| {
            (1..row.cells.len())
                .any(|column| header.text(column).is_empty() && !row.text(column).is_empty())
        };
        let first_full = (1..table.len().min(10)).find(|&at| is_full(&table[at]));
        if let Some(at) =
            first_full.filter(|&at| lacks_name(&table[at]) && names_columns(&table[at..]))
        {
            let lower = self.line(&table[at]);
            let hint = offer(&format!(
                "`header = {lower}` to leave out the lines above that one, or `header = {line}` to read from here"
            ));
            return Err(self
                .error(
                    &header.span,
                    format!(
                        "this line leaves columns without a name, and line {lower} may name them"
                    ),
                )
                .hint(hint));
        }
        Ok(())
    }

    /// Doubts a second table, notes under the table, and a last row of totals.
    pub(super) fn check_end(&mut self, table: &[Row<'_>]) -> Result<(), Diagnostic> {
        let header = &table[0];
        let doubt = |at: usize, what: &str| {
            let hint = offer(&format!(
                "{}, or `footer = 0` if it is data",
                self.footer(table, at)
            ));
            self.error(&table[at].span, format!("this looks like {what}"))
                .hint(hint)
        };
        let is_lone = |row: &Row<'_>| row.filled().count() == 1;
        if header.filled().count() > 1 {
            if let Some(at) = (1..table.len()).find(|&at| table[at].filled().eq(header.filled())) {
                return Err(doubt(
                    at,
                    "a second table, since it repeats the names of the columns",
                ));
            }
            let lone_rows = (2..table.len()).rev().take_while(|&at| is_lone(&table[at]));
            if let Some(at) = lone_rows.filter(|&at| table[at].follows_gap).last() {
                return Err(doubt(at, "a note under the table"));
            }
        }
        let totals = || {
            doubt(
                table.len() - 1,
                "a row of totals, which sums would count twice",
            )
        };
        let ending = ending(table);
        if ending == Ending::LabelledTotals {
            return Err(totals());
        }
        let second =
            (2..table.len()).find(|&at| table[at].follows_gap && names_columns(&table[at..]));
        let second = second.map(|at| doubt(at, "the header of a second table"));
        let note = second.or_else(|| (ending == Ending::Sums).then(totals));
        self.notes.extend(note.map(Diagnostic::new_in_format_2));
        Ok(())
    }

    /// Words the setting that leaves out the rows from `at` on, and totals just above them, which it would hide.
    pub(super) fn footer(&self, table: &[Row<'_>], at: usize) -> String {
        let at = at - usize::from(ending(&table[..at]) != Ending::Data);
        let rows = table.len() - at + self.settings.footer.unwrap_or(0);
        format!(
            "`footer = {rows}` to end the table above line {}",
            self.line(&table[at])
        )
    }
}

/// What the last row of a table seems to hold.
#[derive(PartialEq)]
enum Ending {
    Data,
    Sums,
    LabelledTotals,
}

fn ending(table: &[Row<'_>]) -> Ending {
    let numeric: Vec<usize> = numeric_columns(table).collect();
    let ([_, _, _, .., last], [_, ..]) = (table, &numeric[..]) else {
        return Ending::Data;
    };
    let has_sum = |column| {
        [Mark::Point, Mark::Comma]
            .into_iter()
            .any(|mark| adds_up(&table[1..], column, mark))
    };
    // A row of totals may hold rates and means too.
    let has_sums = 3 * numeric.iter().filter(|&&column| has_sum(column)).count() >= numeric.len();
    let label = last.filled().next().unwrap_or_default().to_lowercase();
    match label.trim_end_matches([':', ' ']) {
        "sum" if has_sums => Ending::LabelledTotals,
        label if TOTAL.split('|').any(|word| word == label) => Ending::LabelledTotals,
        _ if has_sums => Ending::Sums,
        _ => Ending::Data,
    }
}

/// Returns the columns in which at least half of the first values are numbers.
fn numeric_columns<'t>(table: &'t [Row<'t>]) -> impl Iterator<Item = usize> {
    (0..table[0].width).filter(|&column| {
        let cells = table[1..]
            .iter()
            .map(|row| row.text(column))
            .filter(|text| !is_missing(text))
            .take(200);
        let numbers = cells.clone().filter_map(Numeral::of).count();
        numbers > 0 && 2 * numbers >= cells.count()
    })
}

/// Returns whether the last number of a column is the sum of those above it.
fn adds_up(rows: &[Row<'_>], column: usize, mark: Mark) -> bool {
    let number = |row: &Row<'_>| numeral::plain(row.text(column), mark)?.parse::<f64>().ok();
    let Some(last) = rows.last().and_then(number) else {
        return false;
    };
    let terms: Vec<f64> = rows[..rows.len() - 1]
        .iter()
        .filter_map(number)
        .filter(|term| *term != 0.0)
        .collect();
    let is_counting = matches!(terms[..], [first, second] if second == 2.0 * first);
    let is_rounded = terms.iter().any(|term| term.fract() != 0.0);
    let slack = if is_rounded { last.abs() / 500.0 } else { 0.0 };
    terms.len() > 1
        && !is_counting
        && last != 0.0
        && (terms.iter().sum::<f64>() - last).abs() <= slack
}

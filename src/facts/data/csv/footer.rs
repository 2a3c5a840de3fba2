//! Doubts a second table, notes under the table, and a last row of totals.

use super::Reader;
use super::numeral::{Mark, plain};
use super::records::Row;
use crate::base::diagnostic::Diagnostic;

/// A last row with one of these labels is doubted even if it holds no sums.
const TOTAL: &str =
    "total|totals|grand total|summe|gesamt|totale|somme|suma|razem|итого|всего|разом|усього|всього";

impl Reader<'_> {
    pub(super) fn check_footer(&mut self, table: &[Row<'_>]) -> Result<(), Diagnostic> {
        let doubt = |at: usize, what: &str| {
            let hint = format!("{}, or `footer = 0` if it is data", self.footer(table, at));
            self.doubt(&table[at].span, format!("this looks like {what}"), &hint)
        };
        let (header, last) = (&table[0], table.len() - 1);
        if header.filled().count() > 1 {
            if let Some(at) = (1..=last).find(|&at| table[at].filled().eq(header.filled())) {
                return Err(doubt(at, "a second table, since it repeats the header"));
            }
            let lone = (2..=last)
                .rev()
                .take_while(|&at| table[at].filled().count() == 1);
            if let Some(at) = lone.filter(|&at| table[at].follows_gap).last() {
                return Err(doubt(at, "a note under the table"));
            }
        }
        let totals = || doubt(last, "a row of totals, which sums would count twice");
        match self.totals_are_labelled(table) {
            Some(true) => return Err(totals()),
            Some(false) => self.notes.push(totals().new_in_format_2()),
            None => {}
        }
        Ok(())
    }

    /// Words the setting that leaves out the rows from `at` on, and any totals just above them.
    pub(super) fn footer(&self, table: &[Row<'_>], at: usize) -> String {
        let at = at - usize::from(self.totals_are_labelled(&table[..at]).is_some());
        let rows = table.len() - at + self.settings.footer.unwrap_or(0);
        let line = self.line(&table[at]);
        format!("`footer = {rows}` to end the table above line {line}")
    }

    /// Returns whether the last row says that it holds totals, if it seems to hold them.
    fn totals_are_labelled(&self, table: &[Row<'_>]) -> Option<bool> {
        let label = table.get(3..)?.last()?.filled().next()?.to_lowercase();
        let label = label.trim_end_matches([':', ' ']);
        let is_total = TOTAL.split('|').any(|word| word == label);
        let mut numeric = self.numeric_columns(table).peekable();
        numeric.peek()?;
        let has_totals = is_total || numeric.any(|(at, mark)| adds_up(table, at, mark));
        has_totals.then_some(is_total || label == "sum")
    }
}

/// Returns whether the last number of a column is the sum of those above it, but for rounding.
fn adds_up(table: &[Row<'_>], column: usize, mark: Mark) -> bool {
    let number = |row: &Row<'_>| plain(row.text(column), mark)?.parse::<f64>().ok();
    let Some(last) = table.last().and_then(number).filter(|last| *last != 0.0) else {
        return false;
    };
    let terms = table[1..table.len() - 1].iter().filter_map(number);
    let terms: Vec<f64> = terms.filter(|term| *term != 0.0).collect();
    let is_counting = matches!(terms[..], [first, second] if second == 2.0 * first);
    let is_close = (terms.iter().sum::<f64>() - last).abs() <= last.abs() / 500.0;
    terms.len() > 1 && !is_counting && is_close
}

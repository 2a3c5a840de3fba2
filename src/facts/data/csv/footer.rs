//! Doubts a second table, notes, totals and means at the end.

use super::Reader;
use super::numeral::{Mark, plain};
use super::records::Row;
use crate::base::diagnostic::Diagnostic;

/// A last row with one of these labels is doubted even if it holds no sums.
const TOTAL: &str =
    "total|totals|grand total|summe|gesamt|totale|somme|suma|razem|итого|всего|разом|усього|всього";
const MEAN: &str =
    "mean|average|avg|mittelwert|durchschnitt|moyenne|media|promedio|średnia|среднее|середнє";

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
            let is_lone = |&at: &usize| table[at].filled().count() == 1;
            let lone = (2..=last).rev().take_while(is_lone);
            if let Some(at) = lone.filter(|&at| table[at].follows_gap).last() {
                return Err(doubt(at, "a note under the table"));
            }
        }
        if let Some(at) = self.summary(table) {
            let totals = doubt(at, "a row of totals or means");
            if says(&table[last], &format!("{TOTAL}|sum")) {
                return Err(totals);
            }
            self.notes.push(totals);
        }
        Ok(())
    }

    /// Words the setting that leaves out the rows from `at` on, and any totals just above them.
    pub(super) fn footer(&self, table: &[Row<'_>], at: usize) -> String {
        let above = self.summary(&table[..at]);
        let at = above
            .filter(|_| !self.ends_with_sum(&table[..=at]))
            .unwrap_or(at);
        let rows = table.len() - at + self.settings.footer.unwrap_or(0);
        let line = self.line(&table[at]);
        format!("`footer = {rows}` to end the table above line {line}")
    }

    fn ends_with_sum(&self, rows: &[Row<'_>]) -> bool {
        self.numeric_columns(rows)
            .any(|column| sums_up(rows, column, false))
    }

    /// Finds the first of the last rows that sums up those above it.
    fn summary(&self, table: &[Row<'_>]) -> Option<usize> {
        (table.len().saturating_sub(5).max(3)..table.len()).find(|&at| {
            let (rows, is_last) = (&table[..=at], at + 1 == table.len());
            let [is_total, is_mean] = [TOTAL, MEAN].map(|words| says(&table[at], words));
            let fits = |column| (is_total && is_last) || sums_up(rows, column, is_mean);
            let fits: Vec<bool> = self.numeric_columns(rows).map(fits).collect();
            // Higher up, a sum without a label may be chance, and is if the last row counts it in.
            let is_no_chance = || at > 3 && !fits.contains(&false) && !self.ends_with_sum(table);
            let is_sure = is_last || is_total || is_mean || is_no_chance();
            is_sure && fits.contains(&true)
        })
    }
}

fn says(row: &Row<'_>, words: &str) -> bool {
    let label = row.filled().next().unwrap_or("").to_lowercase();
    let label = label.trim_end_matches([':', ' ']);
    words.split('|').any(|word| word == label)
}

/// Returns whether a column ends with the sum or mean of its numbers, but for rounding.
fn sums_up(rows: &[Row<'_>], (at, mark): (usize, Mark), is_mean: bool) -> bool {
    let number = |row: &Row<'_>| plain(row.text(at), mark)?.parse::<f64>().ok();
    let Some(last) = rows.last().and_then(number).filter(|last| *last != 0.0) else {
        return false;
    };
    let mut terms: Vec<f64> = rows[1..rows.len() - 1].iter().filter_map(number).collect();
    let sum: f64 = terms.iter().sum();
    if is_mean {
        let digits = last.to_string().split('.').nth(1).map_or(0, str::len);
        return (sum / terms.len() as f64 - last).abs() < 0.51 / 10_f64.powi(digits as i32);
    }
    terms.retain(|term| *term != 0.0);
    let is_counting = matches!(terms[..], [first, second] if second == 2.0 * first);
    terms.len() > 1 && !is_counting && (sum - last).abs() <= last.abs() / 500.0
}

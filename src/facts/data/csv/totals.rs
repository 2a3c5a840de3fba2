//! Stops at rows of totals or means, which a sum over the table would count twice.
//!
//! Near either end of the table the numbers give such a row away: `All,9` under `a,4` and `b,5`, or above them.
//! Elsewhere only its label does.

use std::sync::LazyLock;

use regex::Regex;

use super::Reader;
use super::numeral::plain;
use super::records::Row;
use crate::base::diagnostic::Diagnostic;

/// How many rows at each end are compared with the rest.
const NEAR: usize = 5;

static TOTAL: LazyLock<Regex> = LazyLock::new(|| {
    label(
        "(sub-?|grand )?totals?|(zwischen)?summe|gesamt|totale|somme|suma|razem|итого|всего|разом|усього|всього",
    )
});
static MEAN: LazyLock<Regex> = LazyLock::new(|| {
    label("mean|average|avg|mittelwert|durchschnitt|moyenne|media|promedio|średnia|среднее|середнє")
});

fn label(words: &str) -> Regex {
    Regex::new(&format!("(?i)^({words})[: ]*$")).expect("the pattern is valid")
}

/// A row's label is its first cell that does not start with a digit, as an index or a date does.
fn says(row: &Row<'_>, label: &Regex) -> bool {
    let mut cells = row.filled();
    let first = cells.find(|text| !text.as_bytes()[0].is_ascii_digit());
    first.is_some_and(|text| label.is_match(&text))
}

pub(super) fn is_labelled_total(row: &Row<'_>) -> bool {
    says(row, &TOTAL)
}

/// How the rows at one end of a table compare with those further in. Each list starts with the outermost row.
#[derive(Default)]
struct End {
    /// The number of columns of numbers.
    columns: usize,
    /// In how many of them each row is the sum of the rows further in, and in how many their mean.
    sums: [usize; NEAR],
    means: [usize; NEAR],
}

impl Reader<'_> {
    pub(super) fn check_totals(&self, table: &[Row<'_>]) -> Result<(), Diagnostic> {
        let (rows, settings) = (&table[1..], self.settings);
        let [top, bottom] = self.ends(table);
        if let (None, count @ 1..) = (settings.footer, bottom.totals(rows.iter().rev())) {
            return Err(self.footer_doubt(table, table.len() - count, "a row of totals or means"));
        }
        if let (None, count @ 1..) = (settings.skip, top.totals(rows.iter())) {
            let (row, message) = (&rows[count - 1], "this looks like a row of totals or means");
            let line = self.line(row);
            let hint = format!(
                "`skip = {count}` to start the table below line {line}, or `skip = 0` if it is data"
            );
            return Err(self.doubt(row.span(), message, &hint));
        }
        if settings.totals.is_some() || top.columns == 0 {
            return Ok(());
        }
        // `skip = 0` and `footer = 0` say that the row at their end is data.
        let [first, last] =
            [settings.skip, settings.footer].map(|rows| usize::from(rows == Some(0)));
        let mut inner = rows[..rows.len() - last].iter().skip(first);
        let Some(row) = inner.find(|row| is_labelled_total(row)) else {
            return Ok(());
        };
        let hint = r#"`totals = "drop"` to leave out the rows so labelled, or `totals = "keep"` if they are data"#;
        Err(self.doubt(row.span(), "this row is labelled as a total", hint))
    }

    /// Counts the rows of totals just above `table[at]`. There are none if that row counts them in.
    pub(super) fn totals_above(&self, table: &[Row<'_>], at: usize) -> usize {
        let [[_, above], [_, with]] = [at, at + 1].map(|end| self.ends(&table[..end]));
        match with.sums[0] {
            0 => above.totals(table[1..at].iter().rev()),
            _ => 0,
        }
    }

    /// Returns the top and the bottom of a table.
    fn ends(&self, table: &[Row<'_>]) -> [End; 2] {
        let [mut top, mut bottom] = [End::default(), End::default()];
        for (at, mark) in self.numeric_columns(table) {
            let number = |row: &Row<'_>| plain(&row.text(at), mark)?.parse().ok();
            let numbers = table[1..].iter().map(|row| number(row).unwrap_or(f64::NAN));
            let numbers: Vec<f64> = numbers.collect();
            top.add_column(numbers.iter().rev());
            bottom.add_column(numbers.iter());
        }
        [top, bottom]
    }
}

impl End {
    /// Takes a column's cells, running towards this end. One without a number is NaN.
    fn add_column<'a>(&mut self, numbers: impl ExactSizeIterator<Item = &'a f64>) {
        self.columns += 1;
        let (mut sum, mut count, mut terms, mut first) = (0.0, 0_usize, 0, None);
        for (depth, &number) in (0..numbers.len()).rev().zip(numbers) {
            if depth < NEAR && number != 0.0 && count > 0 {
                // In 1, 2, 3 the last number is a sum by chance.
                let is_counting = terms == 2 && first.is_some_and(|first| sum == 3.0 * first);
                let is_sum = (sum - number).abs() <= number.abs() / 500.0;
                self.sums[depth] += usize::from(terms > 1 && !is_counting && is_sum);
                let digits = number.to_string().split('.').nth(1).map_or(0, str::len);
                let rounding = 0.51 / 10_f64.powi(digits as i32);
                self.means[depth] += usize::from((sum / count as f64 - number).abs() < rounding);
            }
            if !number.is_nan() {
                (sum, count) = (sum + number, count + 1);
                terms += usize::from(number != 0.0);
                first = first.or((number != 0.0).then_some(number));
            }
        }
    }

    /// Counts the rows up to the innermost one that sums up the rest. `rows` start at this end.
    fn totals<'a>(&self, rows: impl ExactSizeIterator<Item = &'a Row<'a>>) -> usize {
        let length = rows.len();
        let is_summary = |&(depth, row): &(usize, &Row<'_>)| {
            let (sums, further_in) = (self.sums[depth], length - depth - 1);
            if says(row, &MEAN) {
                self.means[depth] > 0
            } else if is_labelled_total(row) {
                sums > 0 || (depth == 0 && self.columns > 0)
            } else if depth == 0 {
                sums > 0
            } else {
                // Further in, a sum without a label may be chance, and is if the outermost row counts it in.
                further_in > 2 && sums > 0 && sums == self.columns && self.sums[0] == 0
            }
        };
        let near = rows.enumerate().take(length.saturating_sub(2).min(NEAR));
        let innermost = near.filter(is_summary).last();
        innermost.map_or(0, |(depth, _)| depth + 1)
    }
}

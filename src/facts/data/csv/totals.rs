//! Finds rows of totals or means, which would make a sum over the table count everything twice.
//!
//! Near the top or the bottom of the table, such a row is found by its numbers: `All,9` under `a,4`
//! and `b,5`. Elsewhere it is found only by a label such as `Total`.

use std::sync::LazyLock;

use regex::Regex;

use super::numbers::plain;
use super::records::Row;
use super::{CsvFile, column};

/// How many rows at each end are compared with the rest.
const NEAR: usize = 5;

static TOTAL: LazyLock<Regex> = LazyLock::new(|| {
    label(
        "(sub-?|grand )?totals?|(zwischen)?summe|(ins)?gesamt|totale|somme|suma|razem|итого|всего|разом|усього|всього",
    )
});
static MEAN: LazyLock<Regex> = LazyLock::new(|| {
    label("mean|average|avg|mittelwert|durchschnitt|moyenne|media|promedio|średnia|среднее|середнє")
});

fn label(words: &str) -> Regex {
    Regex::new(&format!("(?i)^({words})[: ]*$")).expect("the pattern is valid")
}

/// Tells whether a row's label matches. The label is the first cell that does not start with a
/// digit, which passes over an index or a date.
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
pub(super) struct End {
    /// The number of columns of numbers.
    pub columns: usize,
    /// For each row, the number of columns in which it is the sum of the rows further in. `means`
    /// is the same for their mean.
    sums: [usize; NEAR],
    means: [usize; NEAR],
}

/// Counts the rows of totals just above `table[at]`. If that row is itself their sum, they are
/// data, and the count is 0.
pub(super) fn totals_above(file: &CsvFile<'_>, table: &[Row<'_>], at: usize) -> usize {
    let [[_, above], [_, with]] = [at, at + 1].map(|end| ends(file, &table[..end]));
    match with.sums[0] {
        0 => above.totals(table[1..at].iter().rev()),
        _ => 0,
    }
}

/// Compares the rows at the top and at the bottom of a table with the rest.
pub(super) fn ends(file: &CsvFile<'_>, table: &[Row<'_>]) -> [End; 2] {
    let [mut top, mut bottom] = [End::default(), End::default()];
    for (at, mark) in column::numeric_columns(file, table) {
        let number = |row: &Row<'_>| plain(&row.text(at), mark)?.parse().ok();
        let numbers = table[1..].iter().map(|row| number(row).unwrap_or(f64::NAN));
        let numbers: Vec<f64> = numbers.collect();
        top.add_column(numbers.iter().rev());
        bottom.add_column(numbers.iter());
    }
    [top, bottom]
}

impl End {
    /// Compares one column. `numbers` start at the far end of the table, and have NaN for a cell
    /// without a number.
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
    pub(super) fn totals<'a>(&self, rows: impl ExactSizeIterator<Item = &'a Row<'a>>) -> usize {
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
                // A row further in that has no label needs more proof: it must be the sum in every
                // column, and the outermost row must not be a sum that includes it.
                further_in > 2 && sums > 0 && sums == self.columns && self.sums[0] == 0
            }
        };
        let near = rows.enumerate().take(length.saturating_sub(2).min(NEAR));
        let innermost = near.filter(is_summary).last();
        innermost.map_or(0, |(depth, _)| depth + 1)
    }
}

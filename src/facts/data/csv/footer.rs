//! Refuses rows that are not data: a note or a second table under the table, and rows of totals or
//! means.

use super::numbers::is_number;
use super::records::Row;
use super::totals::is_labelled_total;
use super::{CsvFile, totals};
use crate::base::diagnostic::Diagnostic;

pub(super) fn check_footer(file: &CsvFile<'_>, table: &[Row<'_>]) -> Result<(), Diagnostic> {
    let (header, last) = (&table[0], table.len() - 1);
    let names: Vec<_> = header.filled().collect();
    if names.len() < 2 {
        return Ok(());
    }
    let repeats = |&at: &usize| table[at].filled().eq(names.iter().map(|name| &**name));
    if let Some(at) = (1..=last).find(repeats) {
        return Err(footer_ambiguity(
            file,
            table,
            at,
            "a second table, since it repeats the header",
        ));
    }
    let is_lone = |&at: &usize| table[at].filled().count() == 1;
    let lone = (2..=last).rev().take_while(is_lone);
    match lone.filter(|&at| table[at].follows_gap).last() {
        Some(at) => Err(footer_ambiguity(file, table, at, "a note under the table")),
        None => Ok(()),
    }
}

/// Refuses rows of totals or means, unless the settings say what to do with them.
/// `left_out` are the rows that `footer` has cut off.
pub(super) fn check_totals(
    file: &CsvFile<'_>,
    table: &[Row<'_>],
    left_out: &[Row<'_>],
) -> Result<(), Diagnostic> {
    let (rows, settings) = (&table[1..], file.settings);
    let [top, bottom] = totals::ends(file, table);
    // Rows with a label are left to `totals`, which still fits when the file gains or loses rows.
    let lacks_label = |rows: &[Row<'_>]| !rows.iter().all(is_labelled_total);
    let count = bottom.totals(rows.iter().rev());
    if settings.footer.is_none() && lacks_label(&rows[rows.len() - count..]) {
        return Err(footer_ambiguity(
            file,
            table,
            table.len() - count,
            "a row of totals or means",
        ));
    }
    let count = top.totals(rows.iter());
    if settings.skip.is_none() && lacks_label(&rows[..count]) {
        let (row, message) = (&rows[count - 1], "this looks like a row of totals or means");
        let line = file.line(row);
        let hint = format!(
            "`skip = {count}` to start the table below line {line}, or `skip = 0` if it is data"
        );
        return Err(file.ambiguity(row.span(), message, &hint));
    }
    if settings.totals.is_some() || top.columns == 0 {
        return Ok(());
    }
    // `skip = 0` and `footer = 0` say that the row at their end is data.
    let [first, last] = [settings.skip, settings.footer].map(|rows| usize::from(rows == Some(0)));
    let mut inner = rows[..rows.len() - last].iter().skip(first);
    let Some(row) = inner.find(|row| is_labelled_total(row)) else {
        return Ok(());
    };
    let mut hint = r#"`totals = "drop"` to leave out the rows so labelled, or `totals = "keep"` if they are data"#.to_owned();
    let is_data = |row: &&Row<'_>| {
        !is_labelled_total(row) && row.filled().skip(1).any(|cell| is_number(&cell))
    };
    if let Some(lost) = left_out.iter().find(is_data) {
        let (count, line) = (left_out.len(), file.line(lost));
        hint += &format!(
            "; also check `footer = {count}`, which leaves out line {line} though that looks like data"
        );
    }
    Err(file.ambiguity(row.span(), "this row is labelled as a total", &hint))
}

fn footer_ambiguity(file: &CsvFile<'_>, table: &[Row<'_>], at: usize, what: &str) -> Diagnostic {
    let hint = format!(
        "{}, or `footer = 0` if it is data",
        footer_setting(file, table, at)
    );
    file.ambiguity(table[at].span(), format!("this looks like {what}"), &hint)
}

/// Returns the hint for the `footer` that leaves out the rows from `at` on, with any totals just
/// above them.
pub(super) fn footer_setting(file: &CsvFile<'_>, table: &[Row<'_>], at: usize) -> String {
    let at = at - totals::totals_above(file, table, at);
    let rows = table.len() - at + file.settings.footer.unwrap_or(0);
    let line = file.line(&table[at]);
    format!("`footer = {rows}` to end the table above line {line}")
}

//! Finds the row that names the columns. Only comments and one title are left out without asking.

use std::borrow::Cow;

use regex::Regex;

use super::numbers::{is_missing, is_number};
use super::records::Row;
use super::{CsvFile, SAMPLE, column};
use crate::base::diagnostic::Diagnostic;

/// Returns the index of the row that names the columns.
pub(super) fn find_header(file: &CsvFile<'_>, rows: &[Row<'_>]) -> Result<usize, Diagnostic> {
    if file.settings.header.is_some() {
        return Ok(0);
    }
    let comments = count_comments(file, rows);
    let rows = &rows[comments..rows.len().min(comments + SAMPLE)];
    let extent = rows.iter().map(Row::extent).max().unwrap_or(0);
    // The first column needs no name, since it may be an index.
    let is_used = |&at: &usize| rows.iter().any(|row| !row.text(at).is_empty());
    let used: Vec<usize> = (1..extent).filter(is_used).collect();
    let names_all = |row: &Row<'_>| used.iter().all(|&at| !row.text(at).is_empty());
    let at = rows.iter().position(names_all).unwrap_or(rows.len().min(1));
    let ([first, ..], table @ [header, below @ ..]) = rows.split_at(at) else {
        return Ok(comments);
    };
    // A title has one cell, or two if an empty row sets it apart.
    let is_title =
        |at: usize| rows[at].filled().count() <= 1 + usize::from(rows[at + 1].follows_gap);
    let are_titles = (0..at).all(is_title) && below.first().is_some_and(|row| row.width > 1);
    let is_lone = at == 1 && first.filled().count() == 1;
    if are_titles && is_lone && names_numbers(file, table) == Some(true) {
        return Ok(comments + 1);
    }
    let may_be_name = is_lone && !header.follows_gap && !first.text(0).contains(' ');
    // Keep the first row as the header in two cases: it is like `name,` and no column has numbers;
    // or it is no title, and merely narrower than the next row, which `check_widths` reports.
    let is_name =
        may_be_name && first.width == 2 && column::numeric_columns(file, table).count() == 0;
    if is_name || (!are_titles && first.width < header.width) {
        return Ok(comments);
    }
    let lower = file.line(header);
    let message = format!("either this line or line {lower} may name the columns");
    let hint = format!("{}, or `header = {lower}`", header_setting(file, first));
    Err(file.ambiguity(first.span(), message, &hint))
}

/// Returns the hint for the setting that makes `header` the row of names.
pub(super) fn header_setting(file: &CsvFile<'_>, header: &Row<'_>) -> String {
    let line = file.line(header);
    match header.width {
        1 => r#"`delimiter = "\t"` if there is one column"#.into(),
        _ => format!("`header = {line}` if this line has the names"),
    }
}

/// Counts the lines at the top that are comments with `#`. The last of them is not counted if it
/// looks like a header, as `# of runs,name` does.
fn count_comments(file: &CsvFile<'_>, rows: &[Row<'_>]) -> usize {
    let raw = |row: &Row<'_>| &file.source.text()[row.span()];
    let comment = Regex::new("^#($| |[^,;]* .*, )").expect("the pattern is valid");
    let is_marked = |row: &&Row<'_>| comment.is_match(raw(row));
    let count = rows.iter().take_while(is_marked).count();
    let ([.., last], [next, ..]) = rows.split_at(count) else {
        return 0;
    };
    let is_prose = raw(last).contains(", ") && !raw(next).contains(", ");
    count - usize::from(last.width == next.width && !is_prose)
}

/// Refuses a header that looks like data, and a first row of data that looks like units.
pub(super) fn check_header(file: &CsvFile<'_>, table: &[Row<'_>]) -> Result<(), Diagnostic> {
    let keep = format!("`header = {}`", file.line(&table[0]));
    if names_numbers(file, table) == Some(false) {
        let message = "this looks like a row of values, but it must name the columns";
        let hint = format!("`header = 0` if no line does, or {keep} if this one does");
        return Err(file.ambiguity(table[0].span(), message, &hint));
    }
    if let [_, row @ Row { width: 2.., .. }, ..] = table
        && file.settings.skip.is_none()
        && row.filled().all(|text| is_missing(&text))
        && column::numeric_columns(file, table).count() > 0
    {
        let message = "this row holds no value, and may give the units";
        let hint = format!("`skip = 1` to leave it out, or {keep} to read it as empty values");
        return Err(file.ambiguity(row.span(), message, &hint));
    }
    Ok(())
}

/// Tells whether the first row looks like names for the columns of numbers: it has a word above one
/// of them, or years above other numbers. Returns `None` if no column has numbers.
fn names_numbers(file: &CsvFile<'_>, table: &[Row<'_>]) -> Option<bool> {
    let columns = column::numeric_columns(file, table).map(|(at, _)| at);
    let columns: Vec<usize> = columns
        .filter(|&at| !is_missing(&table[0].text(at)))
        .collect();
    let mut names = columns.iter().map(|&at| table[0].text(at));
    let is_year = |text: Cow<'_, str>| matches!(text.parse(), Ok(1500..2200));
    let below = table[1..].iter().take(SAMPLE);
    let mut cells = below.flat_map(|row| columns.iter().map(|&at| row.text(at)));
    let differs = match columns.len() {
        0 => return None,
        1 => !cells.any(is_year),
        _ => !cells.all(is_year),
    };
    Some((differs && names.clone().all(is_year)) || !names.all(|name| is_number(&name)))
}

//! Finds the row that names the columns. Only comments and titles are left out without asking.

use super::delimiter::{sample, usual_width};
use super::numeral::{Numeral, is_missing};
use super::records::Row;
use super::{Reader, offer};
use crate::base::diagnostic::Diagnostic;

impl Reader<'_> {
    /// Returns where the header starts, at or after `start`.
    pub(super) fn find_header(&mut self, start: usize) -> Result<usize, Diagnostic> {
        let sample = sample(self.source, self.delimiter, start);
        let rows = &sample[self.comments(&sample)..];
        let (above, table) = rows.split_at(narrow_rows(rows));
        let Some(header) = table.first() else {
            return Ok(start);
        };
        let Some(first) = above.first() else {
            return Ok(header.span.start);
        };

        let is_wide = |row: &Row<'_>| row.filled().count() > 1;
        let is_word = |row: &Row<'_>| !row.filled().any(|text| text.contains(' '));
        let could_be_rows = above.iter().any(is_wide) || above[1..].iter().any(is_word);
        let is_header = names_columns(table);
        if is_header && !could_be_rows {
            return Ok(header.span.start);
        }
        let could_be_name = !is_header && above.len() == 1 && is_word(first) && !header.follows_gap;
        if could_be_name && first.width == 2 && header.width == 2 {
            return Ok(first.span.start);
        }

        let (upper, lower) = (self.line(first), self.line(header));
        let one_column = self.one_column(first);
        let doubt = self.error(&first.span, format!("it is not clear whether line {upper} or line {lower} names the columns"))
            .hint(offer(&format!("`header = {lower}` to leave out the lines above that one, or `header = {upper}`{one_column} to read from here")));
        // A plain line above rows with commas is seldom a name, since one column would have them in quotes.
        let loses_name = could_be_name && (first.width > 1 || self.delimiter != b',');
        let loses_table = above
            .windows(2)
            .any(|pair| pair.iter().all(is_wide) && !pair[1].follows_gap);
        if loses_name || loses_table {
            return Err(doubt);
        }
        self.notes.push(doubt.new_in_format_2());
        Ok(header.span.start)
    }

    /// Counts the comments at the top. The last may be a header after all, such as `# of runs,name`.
    fn comments(&self, rows: &[Row<'_>]) -> usize {
        let raw = |row: &Row<'_>| &self.source.text()[row.span.clone()];
        let count = rows
            .iter()
            .take_while(|row| raw(row).starts_with("# ") || row.filled().eq(["#"]))
            .count();
        let ([.., last], [next, ..]) = rows.split_at(count) else {
            return 0;
        };
        let is_prose = raw(last).contains(", ") && !raw(next).contains(", ");
        let is_comment = last.width != next.width || is_prose || names_columns(&rows[count..]);
        count - usize::from(!is_comment)
    }
}

/// Counts the titles at the top, or the notes of two cells that an empty row sets apart.
fn narrow_rows(rows: &[Row<'_>]) -> usize {
    let (_, width) = usual_width(rows);
    let full = rows.iter().filter(|row| row.width == width);
    let extent = full.map(|row| row.cells.len()).max().unwrap_or(0);
    let is_note = |row: &Row<'_>| row.cells.len() < extent && row.filled().count() <= 2;
    let notes = rows.iter().take_while(|row| is_note(row));
    let titles = notes
        .clone()
        .take_while(|row| row.filled().count() <= 1)
        .count();
    let notes = notes.count();
    let is_set_apart = rows
        .get(notes)
        .is_some_and(|row| row.follows_gap && row.cells.len() >= extent);
    let count = if is_set_apart { notes } else { titles };

    // Otherwise one stray wide row would hide the table above it.
    let below = &rows[count..];
    let even = below.iter().filter(|row| row.width == width).count();
    let has_columns = below.iter().any(|row| row.filled().count() > 1);
    if has_columns && below.len() > 1 && 2 * even > below.len() {
        count
    } else {
        0
    }
}

/// Returns whether the first row has years, or a word above a column of numbers, dates or prices.
pub(super) fn names_columns(rows: &[Row<'_>]) -> bool {
    let Some((header, below)) = rows.split_first() else {
        return false;
    };
    let is_value = |text: &str| {
        text.chars()
            .find(|c| c.is_alphanumeric())
            .is_some_and(|c| c.is_ascii_digit())
    };
    let heads_values = |column: usize| {
        let cells = below
            .iter()
            .take(20)
            .map(|row| row.text(column))
            .filter(|text| !is_missing(text));
        let name = header.text(column);
        let mostly_values = 2 * cells.clone().filter(|text| is_value(text)).count() > cells.count();
        !is_missing(name) && !is_value(name) && mostly_values
    };
    (0..header.cells.len()).any(heads_values) || has_years(header, below)
}

/// Returns whether the numbers in `header` are years, unlike those below them.
pub(super) fn has_years(header: &Row<'_>, below: &[Row<'_>]) -> bool {
    let is_year = |text: &str| {
        text.parse()
            .is_ok_and(|year: u16| (1500..2200).contains(&year))
    };
    let columns =
        (0..header.cells.len()).filter(|&column| Numeral::of(header.text(column)).is_some());
    let names: Vec<&str> = columns.clone().map(|column| header.text(column)).collect();
    let mut cells =
        columns.flat_map(|column| below.iter().take(200).map(move |row| row.text(column)));
    let is_series = names.len() > 1 && (names.is_sorted() || names.iter().rev().is_sorted());
    !names.is_empty()
        && names.iter().all(|name| is_year(name))
        && if is_series {
            !cells.all(is_year)
        } else {
            !cells.any(is_year)
        }
}

//! Cuts the table out of the file's rows, names its columns, and refuses rows of the wrong width.

use indexmap::IndexMap;

use super::records::Row;
use super::settings::Totals;
use super::totals::is_labelled_total;
use super::{CsvFile, footer, header};
use crate::base::diagnostic::{Code, Diagnostic, count, suggest};
use crate::base::source::Source;
use crate::facts::data::brief;

const MAX_LINES: usize = 8_000_000;
/// Written out as JSON, each row repeats every column's name, so a small file can ask for much.
const MAX_BYTES: usize = 2 << 30;
const BYTES_PER_CELL: usize = 32;

pub(super) fn check_lines(source: &Source) -> Result<(), Diagnostic> {
    let mut ends = memchr::memchr_iter(b'\n', source.text().as_bytes());
    let past = ends.nth(MAX_LINES);
    let limit = format!("{} million lines", MAX_LINES / 1_000_000);
    past.map_or(Ok(()), |at| Err(too_large(source, at, &limit)))
}

fn too_large(source: &Source, at: usize, limit: &str) -> Diagnostic {
    let message = format!("here the table is past the limit of {limit}");
    let error = Diagnostic::error(Code::Limit, message).at(source, at..at);
    error.hint("leave out what no page needs, or sum the rows up with a command")
}

/// Returns the row of names and the rows of data, without those that the settings leave out.
pub(super) fn trim<'a>(
    file: &CsvFile<'_>,
    mut table: Vec<Row<'a>>,
) -> Result<Vec<Row<'a>>, Diagnostic> {
    let top = header::find_header(file, &table)?;
    let [skip, footer] = [file.settings.skip, file.settings.footer].map(|n| n.unwrap_or(0));
    let end = table.len().saturating_sub(footer);
    if end.saturating_sub(skip) <= top {
        let hint = "it needs a row of names, which `header`, `skip` and `footer` must leave in";
        return Err(file.error(0..0, "this file holds no table").hint(hint));
    }
    let row_bytes = table[top].width * BYTES_PER_CELL + table[top].span().len();
    if let Some(row) = table.get(MAX_BYTES / row_bytes + 1) {
        let limit = "2 GiB, with the names of the columns counted in each row";
        return Err(too_large(file.source, row.span().start, limit));
    }
    table.truncate(end);
    table.drain(..top);
    if file.settings.header == Some(0) {
        table.insert(0, table[skip].blank());
    }
    // R's `write.table` writes no cell above its row numbers.
    if let [header, first, ..] = &mut table[..]
        && first.width == header.width + 1
        && file.source.text()[first.span()].starts_with("\"1\"")
    {
        *header = header.shifted();
    }
    table.drain(1..1 + skip);
    if file.settings.totals == Some(Totals::Drop) {
        let header = table.remove(0);
        table.retain(|row| !is_labelled_total(row));
        table.insert(0, header);
    }
    Ok(table)
}

pub(super) fn check_widths(file: &CsvFile<'_>, table: &[Row<'_>]) -> Result<(), Diagnostic> {
    let (header, named) = (&table[0], table[0].extent());
    // Some programs put a delimiter at the end of the header only, and some at the end of every row
    // but the header.
    let usual = table.get(1).map_or(0, |row| row.width.max(named));
    let fits = |row: &Row<'_>| {
        let is_within = row.width <= header.width || row.extent() <= header.width;
        [header.width, named, usual].contains(&row.width) && is_within
    };
    let Some(at) = table.iter().position(|row| !fits(row)) else {
        return Ok(());
    };
    let (row, line) = (&table[at], file.line(header));
    let (found, named) = (count(row.width, "cell"), count(header.width, "column"));
    let message = format!("this row has {found}, but line {line} names {named}");
    let mend = "give each row all its cells, and quote a cell that holds the delimiter";
    let setting = if header.width == 1 {
        header::header_setting(file, header)
    } else if row.width > header.width {
        header::header_setting(file, row)
    } else if row.follows_gap || !table[at..].iter().any(fits) {
        footer::footer_setting(file, table, at)
    } else {
        return Err(file.error(row.span(), message).hint(mend));
    };
    Err(file.ambiguity(row.span(), message, &format!("{setting}; otherwise {mend}")))
}

/// Gives the place of each column by name, except those with neither a name nor a value.
pub(super) fn names(
    file: &CsvFile<'_>,
    table: &[Row<'_>],
) -> Result<IndexMap<String, usize>, Diagnostic> {
    let (header, mut names) = (&table[0], IndexMap::new());
    let is_used = |&index: &usize| table.iter().any(|row| !row.text(index).is_empty());
    for index in (0..header.width).filter(is_used) {
        // A name may be wrapped inside its cell.
        let text = header.text(index);
        let words: Vec<&str> = text.split_whitespace().collect();
        let mut name = words.join(" ");
        if name.is_empty() {
            name = format!("column{}", index + 1);
        }
        while names.contains_key(&name) {
            if file.settings.header.is_none() {
                let message = format!("two columns are named `{}`", brief(&name));
                let (line, place) = (file.line(header), index + 1);
                let hint = format!("`header = {line}` to add `_{place}` to the second name");
                return Err(file.ambiguity(header.span(), message, &hint));
            }
            name += &format!("_{}", index + 1);
        }
        names.insert(name, index);
    }
    let mut text = file.settings.text.iter();
    if let Some(name) = text.find(|name| !names.contains_key(*name)) {
        let message = format!("`text` under [csv] names `{name}`, which is no column here");
        let hint = suggest(name, names.keys().map(String::as_str));
        return Err(file.error(header.span(), message).hint(hint));
    }
    Ok(names)
}

//! Gives all the cells of a column one type, or says which cell is in the way.

use std::net::Ipv4Addr;
use std::str::FromStr;
use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::json;

use super::cells::{Cell, Cells};
use super::numbers::DecimalMark::{self, Comma, Point};
use super::numbers::{fits, is_missing, is_number, minor_version, plain};
use super::records::Row;
use super::{CsvFile, SAMPLE};
use crate::base::diagnostic::Diagnostic;
use crate::facts::data::brief;
use crate::facts::data::number::{decimal, is_not_finite};
use crate::facts::table::Column;
use crate::facts::{Fact, fits_a_float};

/// The row of a cell that does not have its column's type, and the reason.
type Misfit = (usize, &'static str);

/// The one reason whose remedy is the setting `decimal`. All other reasons suggest `missing`.
const VERSION: &str = "may be a version, which would lose its last zero as a number";

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Verbatim,
    Text,
    Truth,
    /// Holds the decimal mark, if it is set or some cell shows it.
    Number(Option<DecimalMark>),
}

/// Turns the cells into columns of facts. `places` gives the position of each column by its name.
pub(super) fn convert(
    file: &CsvFile<'_>,
    rows: &[Row<'_>],
    places: IndexMap<String, usize>,
) -> Result<IndexMap<String, Column>, Diagnostic> {
    let cells: Vec<Cells<'_>> = places.values().map(|&at| Cells::new(rows, at)).collect();
    let kind = |(name, cells)| match file.settings.text.contains(name) {
        true => Kind::Verbatim,
        false => kind_of(file, cells),
    };
    let kinds: Vec<Kind> = places.keys().zip(&cells).map(kind).collect();
    let shown = [Point, Comma].map(|mark| kinds.contains(&Kind::Number(Some(mark))));
    let (mut columns, mut misfits) = (IndexMap::new(), Vec::new());
    for ((name, cells), kind) in places.into_keys().zip(cells).zip(kinds) {
        let kind = match kind {
            Kind::Number(None) => Kind::Number(Some(implied_mark(file, &cells, shown)?)),
            known => known,
        };
        let values = check_versions(file, &name, &cells, kind);
        match values.and_then(|()| facts(file, &cells, kind)) {
            Ok(values) => drop(columns.insert(name, Column::new(values, cells.into_codes()))),
            Err(misfit) => misfits.push((name, cells.column, misfit)),
        }
    }
    let Some((name, at, (row, problem))) = misfits.first() else {
        return Ok(columns);
    };
    // The hint lists every column with a misfit, so that one edit mends all. A JSON list of texts
    // is valid TOML too.
    let more = misfits.iter().map(|(name, ..)| name);
    let names = json!(file.settings.text.iter().chain(more).collect::<Vec<_>>());
    let cell = rows[*row].text(*at);
    let other = if *problem == VERSION {
        r#"`decimal = "."` if they are numbers"#.to_owned()
    } else {
        let missing = json!([&file.settings.missing[..], &[cell.to_string()]].concat());
        let skip = file.settings.skip.unwrap_or(0) + 1;
        let units = (*row == 0).then(|| format!(", or `skip = {skip}` to leave this row out"));
        let units = units.unwrap_or_default();
        format!("`missing = {missing}` if that means no value{units}; otherwise correct this cell")
    };
    let hint = format!("`text = {names}` to keep those cells as written, or {other}");
    let message = format!("`{}` in `{}` {problem}", brief(&cell), brief(name));
    Err(cell_ambiguity(file, &rows[*row], *at, message, &hint))
}

/// Returns the columns whose first rows hold numbers, each with its likely decimal mark.
pub(super) fn numeric_columns(
    file: &CsvFile<'_>,
    table: &[Row<'_>],
) -> impl Iterator<Item = (usize, DecimalMark)> {
    let rows = &table[1..table.len().min(SAMPLE)];
    (0..table[0].width).filter_map(|at| match kind_of(file, &Cells::new(rows, at)) {
        Kind::Number(mark) => Some((at, mark.unwrap_or(Point))),
        _ => None,
    })
}

/// Returns the type that at least half of the cells have. Codes such as `007` and `16a`, phone numbers and
/// network addresses are text.
fn kind_of(file: &CsvFile<'_>, cells: &Cells<'_>) -> Kind {
    let (mut numbers, mut truths, mut words) = (0, 0, 0);
    let (mut has_code, mut has_amount) = (false, false);
    let (mut are_addresses, mut mark) = (file.delimiter != b';', file.settings.decimal);
    for Cell { text, count, .. } in cells.iter() {
        if is_missing(&text) || is_listed(file, &text) {
            continue;
        }
        if is_number(&text) {
            numbers += count;
            has_code |= text.len() > 9 && text.starts_with('+');
            has_amount = has_amount || text.contains(['.', ',', '-', '−']);
            are_addresses = are_addresses && text.parse::<Ipv4Addr>().is_ok();
            mark = mark.or_else(|| match fits(&text, Point) {
                true => (!fits(&text, Comma)).then_some(Point),
                false => Some(Comma),
            });
        } else if marked_as_text(&text).is_some() {
            return Kind::Text;
        } else if !is_not_finite(&text) {
            words += count;
            truths += truth(&text).map_or(0, |_| count);
            has_code |= u128::from_str(text.trim_end_matches(['a', 'b', 'c'])).is_ok();
        }
    }
    if truths > 0 && 2 * truths >= words + numbers {
        Kind::Truth
    } else if numbers < words.max(1) || (has_code && !has_amount) || are_addresses {
        Kind::Text
    } else {
        Kind::Number(mark)
    }
}

/// Returns the decimal mark of a column whose own cells do not show it, such as `1,234`. It takes
/// the mark of the other columns, if that is usual with the delimiter.
fn implied_mark(
    file: &CsvFile<'_>,
    cells: &Cells<'_>,
    [point, comma]: [bool; 2],
) -> Result<DecimalMark, Diagnostic> {
    let doubted = match (point, comma) {
        (true, false) if file.delimiter != b';' => return Ok(Point),
        (false, true) if file.delimiter != b',' => return Ok(Comma),
        (false, false) if file.delimiter == b',' => &[','][..],
        _ => &[',', '.'],
    };
    let is_doubted = |cell: &Cell<'_>| cell.text.contains(doubted) && is_number(&cell.text);
    let Some(Cell { text, row, .. }) = cells.iter().find(is_doubted) else {
        return Ok(Point);
    };
    let [point, comma] = [Point, Comma].map(|mark| plain(&text, mark).unwrap_or_default());
    let message = format!("`{text}` may be a decimal or a number of thousands");
    let hint = format!(r#"`decimal = "."` if it is {point}, or `decimal = ","` if {comma}"#);
    Err(cell_ambiguity(
        file,
        &cells.rows[row],
        cells.column,
        message,
        &hint,
    ))
}

/// Refuses a column with `3.10` beside `3.9`, which is likely to hold versions. A program that
/// writes numbers would have written `3.1`, or else `3.90`.
fn check_versions(
    file: &CsvFile<'_>,
    name: &str,
    cells: &Cells<'_>,
    kind: Kind,
) -> Result<(), Misfit> {
    if kind != Kind::Number(Some(Point)) || file.settings.decimal.is_some() {
        return Ok(());
    }
    let (mut padded, mut length) = (None, None);
    let mut is_doubted = name.to_lowercase().contains("version");
    let has_point = |cell: &Cell<'_>| cell.text.contains('.') && is_number(&cell.text);
    for Cell { text, row, .. } in cells.iter().filter(has_point) {
        match minor_version(&text) {
            Some(minor) => {
                is_doubted |= *length.get_or_insert(minor.len()) != minor.len();
                padded = padded.or((minor.len() > 1 && minor.ends_with('0')).then_some(row));
            }
            None => return Ok(()),
        }
    }
    let padded = padded.filter(|_| is_doubted);
    padded.map_or(Ok(()), |row| Err((row, VERSION)))
}

/// Returns a fact for each of `cells.iter()`.
fn facts(file: &CsvFile<'_>, cells: &Cells<'_>, kind: Kind) -> Result<Arc<[Fact]>, Misfit> {
    let to_fact = |text: &str| match kind {
        _ if text.is_empty() => Ok(Fact::Null),
        Kind::Verbatim => Ok(text.into()),
        _ if is_listed(file, text) => Ok(Fact::Null),
        Kind::Text => Ok(marked_as_text(text).unwrap_or(text).into()),
        _ if is_missing(text) => Ok(Fact::Null),
        Kind::Truth => truth(text).map(Fact::Bool).ok_or("is not true or false"),
        Kind::Number(mark) => match mark.and_then(|mark| plain(text, mark)) {
            Some(plain) => decimal(&plain).or(Err("is past the limit of 64 bits")),
            None if is_not_finite(text) => Err("is not a finite number"),
            None if is_number(text) => Err("does not have the column's decimal mark"),
            None => Err("is not a number, unlike other cells of that column"),
        },
    };
    // The list is filled in place, since collecting results would make a second copy of it.
    let mut list: Arc<[Fact]> = std::iter::repeat_n(Fact::Null, cells.iter().len()).collect();
    let facts = Arc::make_mut(&mut list);
    for (fact, cell) in facts.iter_mut().zip(cells.iter()) {
        *fact = to_fact(&cell.text).map_err(|problem| (cell.row, problem))?;
    }
    // A spreadsheet saves 2.0 as 2. So if one cell is a decimal, the whole numbers become decimals
    // too.
    if facts.iter().any(|fact| matches!(fact, Fact::Float(_))) {
        for (at, fact) in facts.iter_mut().enumerate() {
            match *fact {
                Fact::Int(whole) if fits_a_float(whole) => *fact = Fact::Float(whole as f64),
                Fact::Int(_) => {
                    let row = cells.iter().nth(at).map_or(0, |cell| cell.row);
                    return Err((row, "would be rounded, as that column has decimals"));
                }
                _ => {}
            }
        }
    }
    Ok(list)
}

fn cell_ambiguity(
    file: &CsvFile<'_>,
    row: &Row<'_>,
    at: usize,
    message: String,
    settings: &str,
) -> Diagnostic {
    let cell = row.cell(at).unwrap_or_else(|| row.span());
    let text = file.source.find(&row.text(at), cell.clone());
    file.ambiguity(text.unwrap_or(cell), message, settings)
}

fn is_listed(file: &CsvFile<'_>, text: &str) -> bool {
    file.settings.missing.iter().any(|known| known == text)
}

fn truth(text: &str) -> Option<bool> {
    let is_true = text.eq_ignore_ascii_case("true");
    (is_true || text.eq_ignore_ascii_case("false")).then_some(is_true)
}

/// Returns the `007` of `="007"`. Programs write that to keep a spreadsheet from reading a number.
fn marked_as_text(text: &str) -> Option<&str> {
    text.strip_prefix("=\"")?.strip_suffix('"')
}

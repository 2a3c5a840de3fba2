//! Reads tables as spreadsheets save them. Where a file could be read in two ways, that is an error
//! whose hint gives the setting that decides.
//!
//! ```text
//! Results              a title, which `header` passes over
//! city;seconds         `delimiter` finds the `;`, and `records` splits the rows at it
//! Bern;1,5             `column` gives each column one type: here text, and decimals with a comma
//! Genf;2,25
//! Total;3,75           `totals` finds this row, and `footer` stops with the hint `totals = "drop"`
//! ```

mod cells;
mod column;
mod delimiter;
mod footer;
mod header;
mod numbers;
mod records;
mod settings;
mod table;
#[cfg(test)]
mod tests;
mod totals;

use indexmap::IndexMap;

use self::records::{Records, Row};
pub(crate) use self::settings::CsvSettings;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::{Source, Span};
use crate::facts::Fact;
use crate::facts::table::{Column, rows_and_columns};

/// The most rows that a guess looks at.
const SAMPLE: usize = 200;

/// The file that is being read, with its settings and its delimiter.
struct CsvFile<'a> {
    source: &'a Source,
    settings: &'a CsvSettings,
    delimiter: u8,
}

pub(super) fn read(source: &Source, settings: &CsvSettings) -> Result<Fact, Diagnostic> {
    let (rows, columns) = rows_and_columns(columns(source, settings)?);
    let facts = [("rows".into(), rows), ("columns".into(), columns)];
    Ok(Fact::table(facts.into()))
}

fn columns(
    source: &Source,
    settings: &CsvSettings,
) -> Result<IndexMap<String, Column>, Diagnostic> {
    table::check_lines(source)?;
    let (declared, start) = delimiter::declared(source.text()).unzip();
    let lines = source.text().split_inclusive('\n');
    let start = match settings.header {
        Some(line @ 1..) => lines.take(line - 1).map(str::len).sum(),
        _ => start.unwrap_or(0),
    };
    let delimiter = match settings.delimiter.or(declared) {
        Some(delimiter) => delimiter,
        None => delimiter::guess(source, start)?,
    };
    let file = CsvFile {
        source,
        settings,
        delimiter,
    };
    let mut records = Records::new(source);
    let rows = match records.rows(delimiter, start, usize::MAX) {
        (_, Some(fault)) => return Err(fault),
        (rows, None) => rows,
    };
    let left_out = rows[rows.len().saturating_sub(settings.footer.unwrap_or(0))..].to_vec();
    let table = table::trim(&file, rows)?;
    table::check_widths(&file, &table)?;
    if settings.header.is_none() {
        header::check_header(&file, &table)?;
    }
    if settings.footer.is_none() {
        footer::check_footer(&file, &table)?;
    }
    footer::check_totals(&file, &table, &left_out)?;
    column::convert(&file, &table[1..], table::names(&file, &table)?)
}

impl CsvFile<'_> {
    fn error(&self, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(Code::Data, message).at(self.source, span)
    }

    /// Returns the error for something that could be read in two ways. `settings` are the lines
    /// that would decide it.
    fn ambiguity(&self, span: Span, message: impl Into<String>, settings: &str) -> Diagnostic {
        self.error(span, message).hint(settings_hint(settings))
    }

    fn line(&self, row: &Row<'_>) -> usize {
        self.source.place(row.span()).line
    }
}

fn settings_hint(settings: &str) -> String {
    format!("under [csv] in the module, write {settings}")
}

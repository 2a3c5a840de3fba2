//! Tables as spreadsheets save them. Where a file can be read in two ways, the error gives the setting that decides.
//!
//! ```text
//! Results              a title, which `header` passes over
//! city;seconds         `delimiter` finds the `;`, and `records` splits the rows at it
//! Bern;1,5             `column` gives each column one type: here text, and decimals with a comma
//! Genf;2,25
//! Total;3,75           `totals` stops here, and offers `footer = 1`
//! ```

mod cells;
mod column;
mod delimiter;
mod footer;
mod header;
mod numeral;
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

struct Reader<'a> {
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
    let reader = Reader {
        source,
        settings,
        delimiter,
    };
    let mut records = Records::new(source);
    let table = match records.rows(delimiter, start, usize::MAX) {
        (_, Some(fault)) => return Err(fault),
        (rows, None) => reader.table(rows)?,
    };
    reader.check_widths(&table)?;
    if settings.header.is_none() {
        reader.check_header(&table)?;
    }
    if settings.footer.is_none() {
        reader.check_footer(&table)?;
    }
    reader.check_totals(&table)?;
    reader.columns(&table[1..], reader.names(&table)?)
}

impl Reader<'_> {
    fn error(&self, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(Code::Data, message).at(self.source, span)
    }

    fn doubt(&self, span: Span, message: impl Into<String>, settings: &str) -> Diagnostic {
        self.error(span, message).hint(offer(settings))
    }

    fn line(&self, row: &Row<'_>) -> usize {
        self.source.place(row.span()).line
    }
}

fn offer(settings: &str) -> String {
    format!("under [csv] in the module, write {settings}")
}

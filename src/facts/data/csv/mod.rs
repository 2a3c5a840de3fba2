//! Tables as spreadsheets save them. A doubt is named, with the setting that answers it.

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
    /// The doubts that stop only format 2, since the file may be right as it is read.
    notes: &'a mut Vec<Diagnostic>,
}

pub(super) fn read(
    source: &Source,
    settings: &CsvSettings,
    notes: &mut Vec<Diagnostic>,
) -> Result<Fact, Diagnostic> {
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
    let mut reader = Reader {
        source,
        settings,
        delimiter,
        notes,
    };
    let table = reader.table(start)?;
    reader.check_widths(&table)?;
    if settings.header.is_none() {
        reader.check_header(&table)?;
    }
    if settings.footer.is_none() {
        reader.check_footer(&table)?;
    }
    let places = reader.names(&table)?;
    let values = reader.values(&table[1..], &places)?;

    let column = |values: Vec<Fact>| {
        let codes = (0..values.len() as u32).collect();
        Column::new(values, codes)
    };
    let columns = places.into_keys().zip(values.into_iter().map(column));
    let (rows, columns) = rows_and_columns(columns.collect());
    let facts = [("rows".into(), rows), ("columns".into(), columns)];
    Ok(Fact::table(facts.into()))
}

impl Reader<'_> {
    fn error(&self, span: &Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(Code::Data, message).at(self.source, span.clone())
    }

    fn doubt(&self, span: &Span, message: impl Into<String>, settings: &str) -> Diagnostic {
        self.error(span, message).hint(offer(settings))
    }

    fn line(&self, row: &records::Row<'_>) -> usize {
        self.source.place(row.span.clone()).line
    }
}

fn offer(settings: &str) -> String {
    format!("under [csv] in the module, write {settings}")
}

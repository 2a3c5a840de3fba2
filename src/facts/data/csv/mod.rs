//! Tables as spreadsheets save them. A doubt is named, with the setting that answers it.

mod column;
mod delimiter;
mod doubts;
mod header;
mod numeral;
mod records;
mod settings;
mod table;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use indexmap::IndexMap;

use self::column::{Column, Kind};
use self::numeral::Mark;
use self::records::Row;
pub(crate) use self::settings::CsvSettings;
use super::brief;
use crate::base::diagnostic::{Code, Diagnostic, Report, suggest};
use crate::base::source::{Source, Span};
use crate::facts::Fact;

/// The most columns whose errors are shown.
const SHOWN: usize = 20;

struct Reader<'a> {
    source: &'a Source,
    settings: &'a CsvSettings,
    delimiter: u8,
    notes: &'a mut Vec<Diagnostic>,
}

pub(super) fn read(
    source: &Source,
    settings: &CsvSettings,
    notes: &mut Vec<Diagnostic>,
) -> Result<Fact, Vec<Diagnostic>> {
    let declared = delimiter::declared(source.text());
    let mut start = match settings.header {
        Some(line @ 1..) => source
            .text()
            .split_inclusive('\n')
            .take(line - 1)
            .map(str::len)
            .sum(),
        _ => declared.map_or(0, |(_, start)| start),
    };
    let delimiter = match settings.delimiter.or(declared.map(|(sign, _)| sign)) {
        Some(delimiter) => delimiter,
        None => delimiter::guess(source, start)?,
    };
    let mut reader = Reader {
        source,
        settings,
        delimiter,
        notes,
    };
    if settings.header.is_none() {
        start = reader.find_header(start)?;
    }
    let table = reader.table(start)?;
    reader.check_widths(&table)?;
    if settings.header.is_none() {
        reader.check_header(&table)?;
    }
    if settings.footer.is_none() {
        reader.check_end(&table)?;
    }
    let columns = reader.columns(&table)?;
    reader.check_names(&columns, &table[0])?;
    let values = reader.values(&columns)?;
    Ok(by_row_and_column(&columns, values, table.len() - 1))
}

impl Reader<'_> {
    fn check_names(&self, columns: &[Column<'_>], header: &Row<'_>) -> Result<(), Diagnostic> {
        let names = || columns.iter().map(|column| column.name.as_str());
        let Some(unknown) = self
            .settings
            .text
            .iter()
            .find(|text| names().all(|name| name != *text))
        else {
            return Ok(());
        };
        let message = format!(
            "`text` under [csv] names `{}`, which is no column here",
            brief(unknown)
        );
        Err(self
            .error(&header.span, message)
            .hint(suggest(unknown, names())))
    }

    fn values(&mut self, columns: &[Column<'_>]) -> Result<Vec<Arc<[Fact]>>, Vec<Diagnostic>> {
        let kinds: Vec<_> = columns.iter().map(|column| self.kind(column)).collect();
        // One line of settings serves all the columns that have no type.
        let untyped = columns.iter().zip(&kinds).filter(|(_, kind)| kind.is_err());
        let text = self.text_setting(untyped.map(|(column, _)| column));
        let kinds = all(kinds.into_iter().map(|kind| {
            kind.map_err(|mut error| {
                let missing = error.0.hint.take().unwrap_or_default();
                error.hint(offer(&format!(
                    "{text} to keep the cells as written{missing}; otherwise correct this cell"
                )))
            })
        }))?;

        let shows = |mark| kinds.contains(&Kind::Number(Some(mark)));
        // The mark of the other columns holds, unless the delimiter speaks against it.
        let shown = (shows(Mark::Point), shows(Mark::Comma));
        let guess = |text: &str| match shown {
            (true, false) if self.delimiter != b';' => Some(Mark::Point),
            (false, true) if self.delimiter != b',' => Some(Mark::Comma),
            (false, false) if self.delimiter == b',' && text.contains('.') => Some(Mark::Point),
            _ => None,
        };
        all(columns
            .iter()
            .zip(&kinds)
            .map(|(column, &kind)| self.facts(column, kind, guess)))
    }

    fn error(&self, span: &Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(Code::Data, message).at(self.source, span.clone())
    }

    fn line(&self, row: &Row<'_>) -> usize {
        self.source.place(row.span.clone()).line
    }

    /// Words the setting that keeps whole lines, if `header` is one cell.
    fn one_column(&self, header: &Row<'_>) -> &'static str {
        match (header.width, self.delimiter) {
            (1, b',') => " and `delimiter = \"\\t\"`",
            (1, _) => " and `delimiter = \",\"`",
            _ => "",
        }
    }

    /// Words the `text` setting with `columns` added.
    fn text_setting<'c>(&'c self, columns: impl IntoIterator<Item = &'c Column<'c>>) -> String {
        let added = columns.into_iter().map(|column| &column.name);
        format!(
            "`text = {}`",
            list(self.settings.text.iter().chain(added).map(String::as_str))
        )
    }
}

pub(super) fn offer(settings: &str) -> String {
    format!("under [csv] in the module, write {settings}")
}

/// Writes a list of strings in JSON, which TOML reads alike.
fn list<'a>(items: impl Iterator<Item = &'a str>) -> String {
    let quoted: Vec<String> = items
        .map(|item| serde_json::Value::from(item).to_string())
        .collect();
    format!("[{}]", quoted.join(", "))
}

/// Returns every value, or the first errors.
fn all<T>(results: impl Iterator<Item = Result<T, Diagnostic>>) -> Result<Vec<T>, Vec<Diagnostic>> {
    let mut errors = Vec::new();
    let mut values = Vec::new();
    for result in results {
        values.extend(errors.keep(result));
        if errors.len() == SHOWN {
            break;
        }
    }
    if errors.is_empty() {
        Ok(values)
    } else {
        Err(errors)
    }
}

fn by_row_and_column(columns: &[Column<'_>], values: Vec<Arc<[Fact]>>, rows: usize) -> Fact {
    let names = || columns.iter().map(|column| column.name.clone());
    let row = |index: usize| {
        Fact::table(
            names()
                .zip(values.iter().map(|facts| facts[index].clone()))
                .collect(),
        )
    };
    let rows = Fact::List((0..rows).map(row).collect());
    let columns = Fact::table(names().zip(values.into_iter().map(Fact::List)).collect());
    Fact::table(IndexMap::from([
        ("rows".to_owned(), rows),
        ("columns".to_owned(), columns),
    ]))
}

//! Tables as spreadsheets save them. Whatever could be read in two ways is refused.

mod column;
mod doubts;
mod grid;
mod layout;
mod numeral;
mod records;
mod settings;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use indexmap::IndexMap;

use self::column::{Column, Kind};
use self::numeral::Mark;
pub(crate) use self::settings::CsvSettings;
use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::source::Source;
use crate::facts::Fact;

pub(super) fn read(
    source: &Source,
    _settings: &CsvSettings,
    _notes: &mut Vec<Diagnostic>,
) -> Result<Fact, Vec<Diagnostic>> {
    let records = layout::table(source);
    let separator = records.separator();
    let columns = grid::columns(source, records)?;
    let kinds = all(columns.iter().map(|column| column.kind(source)))?;
    let doubt = doubts::missing_header(source, &columns, &kinds);
    if let Some(doubt) = doubt.or_else(|| doubts::row_of_totals(source, &columns, &kinds)) {
        return Err(doubt.into());
    }
    let shows = |mark| kinds.contains(&Kind::Number(Some(mark)));
    let shown = (shows(Mark::Point), shows(Mark::Comma));
    let guess = |text: &str| likely_mark(text, separator, shown);
    let values = all(columns
        .iter()
        .zip(&kinds)
        .map(|(column, &kind)| column.facts(source, kind, guess)))?;
    Ok(by_row_and_column(columns, values))
}

/// Every value, or the errors of the first few columns.
fn all<T>(results: impl Iterator<Item = Result<T, Diagnostic>>) -> Result<Vec<T>, Vec<Diagnostic>> {
    const SHOWN: usize = 20;
    let mut errors = Vec::new();
    let values = results.filter_map(|result| errors.keep(result)).collect();
    errors.truncate(SHOWN);
    if errors.is_empty() {
        Ok(values)
    } else {
        Err(errors)
    }
}

/// The mark in `1.234` or `1,234`: that of the other columns, unless the separator speaks against it.
fn likely_mark(text: &str, separator: u8, (points, commas): (bool, bool)) -> Option<Mark> {
    match (points, commas) {
        (true, false) if separator != b';' => Some(Mark::Point),
        (false, true) if separator != b',' => Some(Mark::Comma),
        (false, false) if separator == b',' && text.contains('.') => Some(Mark::Point),
        _ => None,
    }
}

fn by_row_and_column(columns: Vec<Column>, values: Vec<Arc<[Fact]>>) -> Fact {
    let named: Vec<_> = columns
        .into_iter()
        .map(|column| column.name)
        .zip(values)
        .collect();
    let row = |index: usize| {
        Fact::table(
            named
                .iter()
                .map(|(name, facts)| (name.clone(), facts[index].clone()))
                .collect(),
        )
    };
    let rows = Fact::List((0..named[0].1.len()).map(row).collect());
    let columns = Fact::table(
        named
            .into_iter()
            .map(|(name, facts)| (name, Fact::List(facts)))
            .collect(),
    );
    Fact::table(IndexMap::from([
        ("rows".to_owned(), rows),
        ("columns".to_owned(), columns),
    ]))
}

//! The general kind of table, over any facts.

use indexmap::IndexMap;
use serde::Deserialize;
use toml::Spanned;

use super::Exhibit;
use super::claims::Evaluator;
use crate::base::diagnostic::{Code, Diagnostic, Report, suggest};
use crate::facts::Fact;
use crate::figure::Table;
use crate::files::toml_text::{TomlText, Value};

const MOST_CELLS: usize = 100_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    rows: Spanned<String>,
    /// A column's name, and the dotted path of its value within a row.
    #[serde(default)]
    columns: IndexMap<String, String>,
    digits: Option<u8>,
}

pub(super) fn read(
    toml: TomlText<'_>,
    keys: Value<'_>,
    evaluator: &Evaluator<'_>,
    report: &mut Vec<Diagnostic>,
) -> Option<Exhibit<Table>> {
    let keys: Keys = report.keep(toml.read(keys))?;
    let rows = evaluator.evaluate(&keys.rows, report)?.fact;
    report.keep(
        arrange(&rows, keys.columns, keys.digits)
            .map_err(|error| toml.locate(error, keys.rows.span())),
    )
}

/// Returns the table for `table:NAME`, where the name is that of a fact.
pub(crate) fn table_of(rows: &Fact) -> Result<Exhibit<Table>, Diagnostic> {
    arrange(rows, IndexMap::new(), None)
}

fn arrange(
    rows: &Fact,
    mut columns: IndexMap<String, String>,
    digits: Option<u8>,
) -> Result<Exhibit<Table>, Diagnostic> {
    let names = rows.as_table().map(|table| {
        table
            .keys()
            .map(|name| Fact::from(name.as_str()))
            .collect::<Vec<_>>()
    });
    let rows: Vec<&Fact> = rows.as_table().map_or_else(
        || rows.as_list().unwrap_or_default().iter().collect(),
        |table| table.values().collect(),
    );
    if rows.is_empty() {
        return Err(Diagnostic::error(Code::BadValue, "this table has no rows")
            .hint("give it a list or a table of facts"));
    }
    let are_chosen = !columns.is_empty();
    for row in rows.iter().filter(|_| !are_chosen) {
        let same = |key: String| (key.clone(), key);
        match row {
            Fact::Table(table) => columns.extend(
                table
                    .iter()
                    .filter(|(_, cell)| cell.as_table().is_none())
                    .map(|(key, _)| same(key.clone())),
            ),
            Fact::List(cells) => {
                columns.extend((0..cells.len()).map(|index| same(index.to_string())))
            }
            _ => drop(columns.insert("value".to_owned(), String::new())),
        }
    }
    if rows.len().saturating_mul(columns.len()) > MOST_CELLS {
        let message =
            format!("this table would be too large to read: the limit is {MOST_CELLS} cells");
        return Err(Diagnostic::error(Code::Limit, message)
            .hint("choose fewer rows with `filter`, or fewer `columns`"));
    }
    let mut cells = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let values = columns.values().map(|path| {
            cell(row, path, index, digits).or_else(|error| {
                if are_chosen {
                    Err(error)
                } else {
                    Ok(Fact::Null)
                }
            })
        });
        cells.push(
            names
                .iter()
                .map(|names| Ok(names[index].clone()))
                .chain(values)
                .collect::<Result<Vec<_>, _>>()?,
        );
    }
    let keys: Vec<String> = names
        .map(|_| "name".to_owned())
        .into_iter()
        .chain(columns.into_keys())
        .collect();
    Ok(Exhibit::new(
        keys.clone(),
        Box::new(move |language, labels| {
            let head = keys
                .iter()
                .map(|key| labels.get(key).unwrap_or(key).clone())
                .collect();
            Ok(Table {
                head,
                rows: cells
                    .iter()
                    .map(|row| row.iter().map(|cell| language.show(cell.clone())).collect())
                    .collect(),
            })
        }),
    ))
}

fn cell(row: &Fact, path: &str, index: usize, digits: Option<u8>) -> Result<Fact, Diagnostic> {
    let by_dots = || {
        path.split('.')
            .filter(|key| !key.is_empty())
            .try_fold(row, |fact, key| fact.child(key))
    };
    match (row.child(path).or_else(by_dots), digits) {
        (Some(fraction @ Fact::Float(_)), Some(digits)) => Ok(fraction.rounded(digits)),
        (Some(fact), _) if fact.as_table().is_none() => Ok(fact.clone()),
        _ => {
            let known = row
                .as_table()
                .into_iter()
                .flatten()
                .map(|(key, _)| key.as_str());
            Err(Diagnostic::error(
                Code::UnknownName,
                format!("row {index} of this table has no value `{path}`"),
            )
            .hint(suggest(path, known)))
        }
    }
}

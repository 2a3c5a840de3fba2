//! The general kind of table, over any facts.

use std::cmp::Ordering;

use indexmap::{IndexMap, IndexSet};
use serde::Deserialize;
use toml::Spanned;
use toml::de::DeValue;

use super::exhibit::evaluate_data;
use super::{Exhibit, Labels};
use crate::base::diagnostic::{Code, Diagnostic, Report, suggest};
use crate::base::ordering::Order as _;
use crate::facts::{Fact, Precision, TextOrder, instant};
use crate::figure::Table;
use crate::files::toml_text::{TomlText, Value};
use crate::locale::Language;
use crate::module::format::WithFormat;
use crate::module::values::Evaluator;

const MAX_CELLS: usize = 100_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    rows: Spanned<String>,
    /// Only accepted here. It is read later, since each column may be a path or a table of keys.
    #[serde(default, rename = "columns")]
    _columns: IndexMap<String, serde::de::IgnoredAny>,
    #[serde(rename = "sort")]
    _sort: Option<serde::de::IgnoredAny>,
    digits: Option<Spanned<u8>>,
    significant: Option<Spanned<u8>>,
}

/// The rows of a table or a chart, with their names if they came from a table of facts.
pub(super) struct Rows<'a> {
    names: Option<Vec<Fact>>,
    items: Vec<&'a Fact>,
}

struct Column {
    key: String,
    cells: Vec<Fact>,
}

/// The values that order the rows, one for each row.
struct SortKey {
    values: Vec<Fact>,
    is_descending: bool,
}

pub(super) fn read(
    toml: TomlText<'_>,
    value: Value<'_>,
    evaluator: &Evaluator<'_>,
    report: &mut Vec<Diagnostic>,
) -> Option<Exhibit<Table>> {
    let keys: Keys = report.keep(toml.read(value.clone()))?;
    let fact = evaluate_data(toml, evaluator, &keys.rows, report)?.fact;
    let at_rows = |error| toml.locate(error, keys.rows.span());
    let rows = report.keep(Rows::new(&fact).map_err(at_rows))?;
    let for_fractions = WithFormat {
        digits: keys.digits.clone(),
        significant: keys.significant.clone(),
        ..WithFormat::bare(())
    };

    let chosen = value.get_ref().get("columns");
    let chosen = chosen.and_then(|columns| columns.get_ref().as_table());
    let mut columns = Vec::from_iter(rows.name_column());
    match chosen.filter(|chosen| !chosen.is_empty()) {
        None => columns.extend(report.keep(rows.all_columns().map_err(at_rows))?),
        Some(chosen) => {
            report.keep(rows.check_size(chosen.len()).map_err(at_rows))?;
            for (key, column) in chosen {
                let key = key.get_ref().to_string();
                columns.push(rows.chosen_column(toml, key, column.clone(), report)?);
            }
        }
    }
    round_fractions(toml, &mut columns, &for_fractions, report)?;

    let mut order = Vec::new();
    for name in report.keep(sort_names(toml, &value))? {
        let key = rows.sort_key(name.get_ref(), &columns);
        order.push(report.keep(key.map_err(|error| toml.locate(error, name.span())))?);
    }
    Some(exhibit(columns, order, rows.items.len()))
}

/// Returns the table for `table:NAME`, where the name is that of a fact.
pub(crate) fn table_of(fact: &Fact) -> Result<Exhibit<Table>, Diagnostic> {
    let rows = Rows::new(fact)?;
    let columns = rows.name_column().into_iter().chain(rows.all_columns()?);
    Ok(exhibit(columns.collect(), Vec::new(), rows.items.len()))
}

/// Reads `sort`, which is one name or a list of them.
fn sort_names(toml: TomlText<'_>, keys: &Value<'_>) -> Result<Vec<Spanned<String>>, Diagnostic> {
    match keys.get_ref().get("sort") {
        None => Ok(Vec::new()),
        Some(sort) if matches!(sort.get_ref(), DeValue::Array(_)) => toml.read(sort.clone()),
        Some(sort) => Ok(vec![toml.read(sort.clone())?]),
    }
}

/// Applies the table's own rounding to the fractions that have no format yet.
fn round_fractions(
    toml: TomlText<'_>,
    columns: &mut [Column],
    keys: &WithFormat<()>,
    report: &mut Vec<Diagnostic>,
) -> Option<()> {
    let format = report.keep(keys.checked(toml))?;
    let mut rounded = Vec::new();
    for cell in columns.iter_mut().flat_map(|column| &mut column.cells) {
        let is_exact = cell.format().precision == Precision::Exact;
        if matches!(cell.plain(), Fact::Float(_)) && is_exact {
            *cell = cell.reformatted(|own| own.precision = format.precision);
            rounded.push(cell.clone());
        }
    }
    keys.warn_of_zero(toml, &Fact::List(rounded.into()), report);
    Some(())
}

impl<'a> Rows<'a> {
    pub(super) fn new(fact: &'a Fact) -> Result<Self, Diagnostic> {
        let rows = match fact.as_table() {
            Some(table) => Self {
                names: Some(table.keys().map(|name| name.as_str().into()).collect()),
                items: table.values().collect(),
            },
            None => Self {
                names: None,
                items: fact.as_list().unwrap_or_default().iter().collect(),
            },
        };
        if rows.items.is_empty() {
            return Err(
                Diagnostic::error(Code::BadValue, "there are no rows to show")
                    .hint("give it a list or a table of facts"),
            );
        }
        Ok(rows)
    }

    fn check_size(&self, columns: usize) -> Result<(), Diagnostic> {
        if self.items.len().saturating_mul(columns) <= MAX_CELLS {
            return Ok(());
        }
        let message =
            format!("this table would be too large to read: the limit is {MAX_CELLS} cells");
        Err(Diagnostic::error(Code::Limit, message)
            .hint("choose fewer rows with `filter`, or fewer `columns`"))
    }

    fn name_column(&self) -> Option<Column> {
        Some(Column {
            key: "name".to_owned(),
            cells: self.names.clone()?,
        })
    }

    /// Returns a column for each entry that some row has, in the order in which they first occur.
    fn all_columns(&self) -> Result<Vec<Column>, Diagnostic> {
        let mut paths = IndexSet::new();
        for row in &self.items {
            match row {
                Fact::Table(table) => {
                    let cells = table.iter().filter(|(_, cell)| cell.as_table().is_none());
                    paths.extend(cells.map(|(key, _)| Some(key.clone())));
                }
                Fact::List(cells) => {
                    paths.extend((0..cells.len()).map(|index| Some(index.to_string())));
                }
                _ => drop(paths.insert(None)),
            }
        }
        self.check_size(paths.len())?;
        let column = |path: Option<String>| {
            let cell_of = |row: &&Fact| cell(row, path.as_deref().unwrap_or_default()).cloned();
            let cells = self.items.iter().map(cell_of);
            Column {
                cells: cells.map(|cell| cell.unwrap_or(Fact::Null)).collect(),
                key: path.unwrap_or_else(|| "value".to_owned()),
            }
        };
        Ok(paths.into_iter().map(column).collect())
    }

    /// Reads an entry of `columns`. Without a `value`, its name is its path.
    fn chosen_column(
        &self,
        toml: TomlText<'_>,
        key: String,
        entry: Value<'_>,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Column> {
        let span = entry.span();
        let keys = report.keep(WithFormat::<Option<String>>::read(toml, entry))?;
        let cells = self.cells_at(keys.value.as_ref().unwrap_or(&key));
        let cells = report.keep(cells.map_err(|error| toml.locate(error, span.clone())))?;
        let formatted = keys.apply(toml, &Fact::List(cells.into()), span, report)?;
        let cells = formatted.as_list()?.to_vec();
        Some(Column { key, cells })
    }

    /// Returns the value at `path` in each row. If the rows are the entries of a table and have no
    /// `name`, the path `name` gives their keys.
    pub(super) fn named_or_at(&self, path: &str) -> Result<Vec<Fact>, Diagnostic> {
        let names = || self.names.clone().filter(|_| path == "name");
        self.cells_at(path).or_else(|error| names().ok_or(error))
    }

    /// Returns the value at a dotted path in each row, all of which must have it.
    fn cells_at(&self, path: &str) -> Result<Vec<Fact>, Diagnostic> {
        let cell_of = |(index, row): (usize, &&Fact)| {
            cell(row, path).cloned().ok_or_else(|| {
                let known = row.as_table().into_iter().flat_map(|row| row.keys());
                let message = format!("row {index} has no value `{path}`");
                Diagnostic::error(Code::UnknownName, message)
                    .hint(suggest(path, known.map(String::as_str)))
            })
        };
        self.items.iter().enumerate().map(cell_of).collect()
    }

    /// Finds what `name` sorts by: a column, or else a path in the rows. It may be written as `-natural(name)`.
    fn sort_key(&self, name: &str, columns: &[Column]) -> Result<SortKey, Diagnostic> {
        let is_descending = name.starts_with('-');
        let name = name.strip_prefix('-').unwrap_or(name);
        let natural = name
            .strip_prefix("natural(")
            .and_then(|rest| rest.strip_suffix(')'));
        let name = natural.unwrap_or(name);
        let mut values = match columns.iter().find(|column| column.key == name) {
            Some(column) => column.cells.clone(),
            None => self.cells_at(name)?,
        };
        let filled = values.iter().filter(|value| **value != Fact::Null);
        let kinds: IndexSet<&str> = filled.map(Fact::kind).collect();
        if kinds.len() > 1 || kinds.contains("a list") {
            let kinds = Vec::from_iter(kinds).join(" and ");
            let message = format!("the rows cannot be sorted by `{name}`, which holds {kinds}");
            return Err(Diagnostic::error(Code::BadValue, message)
                .hint("sort by a column of numbers alone, or of text alone"));
        }
        let texts = values.iter().filter_map(|value| match value.plain() {
            Fact::Text(text) => Some(&**text),
            _ => None,
        });
        match TextOrder::of(texts) {
            TextOrder::Dates => {
                for value in &mut values {
                    if let Fact::Text(date) = value.plain() {
                        *value = instant(date).map_or(Fact::Null, Fact::Int);
                    }
                }
            }
            TextOrder::Unknown(text) if natural.is_none() => {
                let message = format!(
                    "{} is text with digits, so it has no sure order",
                    Fact::from(text)
                );
                let sign = if is_descending { "-" } else { "" };
                return Err(Diagnostic::error(Code::BadValue, message).hint(format!(
                    "sort by a column of numbers, or of dates such as 2026-09-15; for names and versions, \
                     write `sort = \"{sign}natural({name})\"`, which reads each run of digits as a whole number"
                )));
            }
            _ => {}
        }
        Ok(SortKey {
            values,
            is_descending,
        })
    }
}

fn cell<'a>(row: &'a Fact, path: &str) -> Option<&'a Fact> {
    let by_dots = || {
        let mut keys = path.split('.').filter(|key| !key.is_empty());
        keys.try_fold(row, |fact, key| fact.child(key))
    };
    let found = row.child(path).or_else(by_dots);
    found.filter(|fact| fact.as_table().is_none())
}

impl SortKey {
    /// Compares two rows. Empty values come last in both directions.
    fn compare(&self, left: usize, right: usize, language: &Language) -> Ordering {
        let (left, right) = (&self.values[left], &self.values[right]);
        let number = |fact: &Fact| match fact.plain() {
            Fact::Bool(value) => Some(f64::from(*value)),
            _ => fact.as_f64(),
        };
        let whole = |fact: &Fact| match fact.plain() {
            Fact::Int(whole) => *whole,
            other => other.as_f64().unwrap_or_default() as i64,
        };
        let ascending = match (left.plain(), right.plain(), number(left), number(right)) {
            (Fact::Null, Fact::Null, ..) => return Ordering::Equal,
            (Fact::Null, ..) => return Ordering::Greater,
            (_, Fact::Null, ..) => return Ordering::Less,
            (Fact::Text(left), Fact::Text(right), None, None) => {
                let (left, right) = (language.label(left), language.label(right));
                language.locale.compare(left, right)
            }
            // Whole numbers past 2^53 may differ where their floats do not.
            (.., first, second) => first
                .partial_cmp(&second)
                .unwrap_or(Ordering::Equal)
                .then(whole(left).cmp(&whole(right))),
        };
        if self.is_descending {
            ascending.reverse()
        } else {
            ascending
        }
    }
}

/// Returns the finished table. It sorts its rows each time it is drawn, since each language has its
/// own order of letters.
fn exhibit(columns: Vec<Column>, order: Vec<SortKey>, row_count: usize) -> Exhibit<Table> {
    let label_keys = columns.iter().map(|column| column.key.clone()).collect();
    let draw = move |language: &Language, labels: &Labels| {
        let mut indices: Vec<usize> = (0..row_count).collect();
        indices.order_by(|&left, &right| {
            let mut results = order.iter().map(|key| key.compare(left, right, language));
            results
                .find(|result| result.is_ne())
                .unwrap_or(Ordering::Equal)
        });
        let heading = |column: &Column| match labels.get(&column.key) {
            Some(label) => label.clone(),
            None => language.label(&column.key).to_owned(),
        };
        let row =
            |index: usize| Vec::from_iter(columns.iter().map(|column| column.cells[index].clone()));
        let head = columns.iter().map(heading).collect();
        Ok(Table::of_facts(
            head,
            indices.into_iter().map(row),
            language,
        ))
    };
    Exhibit::new(label_keys, draw)
}

//! Turns the keys of a chart into lists: the columns of its `rows`, or else the results of expressions.

use toml::Spanned;

use super::bad;
use super::keys::Keys;
use crate::base::diagnostic::{Diagnostic, Report, count};
use crate::base::source::Span;
use crate::facts::{Expression, Fact, FactTable, Order};
use crate::files::toml_text::{TomlText, Value};
use crate::module::exhibits::exhibit::evaluate_data;
use crate::module::exhibits::tables::Rows;
use crate::module::format::{self, WithFormat};
use crate::module::values::Evaluator;

/// The entries of `x`, the names of series, or the numbers of one series or of its errors.
pub(super) struct Column {
    /// The key that it stands under, such as `y` or `error.before`.
    pub key: String,
    /// The last part of that key, or else the name of its series.
    pub name: String,
    /// The path or the expression that gave it.
    pub text: String,
    pub span: Span,
    pub fact: Fact,
    /// Where its items come from, for the check that lists belong together. Columns of `rows`
    /// always do, so they have none.
    pub order: Option<Order>,
}

/// Reads the columns of one chart, and reports their errors.
pub(super) struct ColumnReader<'a> {
    toml: TomlText<'a>,
    pub evaluator: &'a Evaluator<'a>,
    report: &'a mut Vec<Diagnostic>,
    table: &'a Value<'a>,
    rows: Option<Fact>,
    /// The format of the values.
    format: WithFormat<()>,
}

impl Column {
    pub(super) fn items(&self) -> &[Fact] {
        self.fact.as_list().unwrap_or_default()
    }

    /// Returns one value for each entry of `x`, from a list or from a table whose keys are the `x`.
    fn along(&self, x: &mut Option<Vec<Fact>>) -> Result<Vec<Fact>, Diagnostic> {
        let Self { name, fact, .. } = self;
        let values = match fact.as_table() {
            Some(table) => {
                let keys =
                    x.get_or_insert_with(|| table.keys().map(|key| key.as_str().into()).collect());
                let by_key = keys
                    .iter()
                    .map(|key| table.get(&super::entries::identity(key)).cloned());
                let found = by_key.collect::<Option<Vec<_>>>();
                found
                    .filter(|found| found.len() == table.len())
                    .ok_or_else(|| {
                        let keys = Fact::List(keys[..].into());
                        let message =
                            format!("the keys of `{name}` are not the chart's `x`, {keys}");
                        bad(&message, "give every series the same keys, or give lists")
                    })?
            }
            None => self.items().to_vec(),
        };
        let expected = x
            .get_or_insert_with(|| (0..values.len()).map(Fact::from).collect())
            .len();
        let is_odd = |value: &Fact| *value != Fact::Null && value.as_f64().is_none();
        let (message, hint) = match values.iter().position(is_odd) {
            Some(index) => (
                format!(
                    "item {index} of `{name}` is {}, not a number",
                    values[index]
                ),
                "a chart takes numbers, and empty values as gaps; in a CSV file, `missing` names other marks for these",
            ),
            None if values.is_empty() => (
                format!("`{name}` is {fact}, not a list of numbers"),
                "give the chart `rows`, and name their columns as `x` and `y`",
            ),
            None if values.len() != expected => (
                format!(
                    "`{name}` has {}, but the chart has {expected}",
                    count(values.len(), "value")
                ),
                "give the chart `rows`, and name their columns as `x` and `y`; a filter then serves them all",
            ),
            None => return Ok(values),
        };
        Err(bad(&message, hint))
    }
}

impl<'a> ColumnReader<'a> {
    pub(super) fn new(
        toml: TomlText<'a>,
        evaluator: &'a Evaluator<'a>,
        table: &'a Value<'a>,
        keys: &Keys,
        report: &'a mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let mut rows = None;
        if let Some(text) = &keys.rows {
            let fact = evaluate_data(toml, evaluator, text, report)?.fact;
            report.keep(Rows::new(&fact).map_err(|error| toml.locate(error, text.span())))?;
            rows = Some(fact);
        }
        Some(Self {
            toml,
            evaluator,
            report,
            table,
            rows,
            format: keys.format(),
        })
    }

    pub(super) fn keep<T>(&mut self, result: Result<T, Diagnostic>, span: &Span) -> Option<T> {
        let toml = self.toml;
        self.report
            .keep(result.map_err(|error| toml.locate(error, span.clone())))
    }

    /// Returns what titles an axis by default: the name of its column, if it has just one.
    pub(super) fn title(&self, columns: &[Column]) -> Option<String> {
        match columns {
            [column] if self.rows.is_some() => Some(column.text.clone()),
            _ => None,
        }
    }

    /// Reads a key that gives a list of numbers, dates or text, in a format of its own. It is `Some(None)` if absent.
    pub(super) fn names(&mut self, key: &str) -> Option<Option<Column>> {
        let Some(entry) = self.table.get_ref().get(key) else {
            return Some(None);
        };
        let keys: WithFormat = self
            .report
            .keep(WithFormat::read(self.toml, entry.clone()))?;
        let (text, format) = keys.split();
        // Names may be written out in the module. Only the numbers of a chart must come from facts.
        let fact = match self.rows {
            Some(_) => self.cells(&text)?,
            None => self.evaluator.evaluate(&text, self.report)?.fact,
        };
        if fact.as_list().is_none() {
            let error = bad(
                &format!("`{key}` is {}", fact.kind()),
                "give it a list of numbers, dates or text",
            );
            return self.keep(Err(error), &text.span());
        }
        let fact = format.apply(self.toml, &fact, text.span(), self.report)?;
        Some(Some(self.column(key, key, &text, None, fact)))
    }

    /// Reads a key that gives numbers: one column, `{ value = … }` with a format, or several columns by name.
    pub(super) fn values(&mut self, key: &str) -> Option<Vec<Column>> {
        let Some(entry) = self.table.get_ref().get(key) else {
            return Some(Vec::new());
        };
        let mut texts: Vec<(String, Spanned<String>)> = Vec::new();
        match entry.get_ref().as_table() {
            Some(table) if !table.is_empty() && !has_format(entry) => {
                for (name, text) in table {
                    let text = self.report.keep(self.toml.read(text.clone()))?;
                    texts.push((name.get_ref().to_string(), text));
                }
            }
            _ => {
                let keys: WithFormat = self
                    .report
                    .keep(WithFormat::read(self.toml, entry.clone()))?;
                let (text, format) = keys.split();
                if format.has_format() && (self.format.has_format() || key == "error") {
                    let error = bad("the values have one format", "give its keys in one place");
                    return self.keep(Err(error), &entry.span());
                } else if format.has_format() {
                    self.format = format;
                }
                texts.push((key.to_owned(), text));
            }
        }

        let mut columns = Vec::new();
        for (name, text) in texts {
            let fact = match self.rows {
                Some(_) => self.cells(&text)?,
                None => evaluate_data(self.toml, self.evaluator, &text, self.report)?.fact,
            };
            let fact = self
                .format
                .apply(self.toml, &fact, text.span(), self.report)?;
            let are_lists = |table: &&FactTable| {
                !table.is_empty() && table.values().all(|entry| entry.as_list().is_some())
            };
            match fact.as_table().filter(are_lists) {
                Some(lists) => {
                    columns.extend(lists.iter().map(|(name, list)| {
                        self.column(key, name, &text, Some(name), list.clone())
                    }))
                }
                None => columns.push(self.column(key, &name, &text, None, fact)),
            }
        }
        Some(columns)
    }

    fn cells(&mut self, path: &Spanned<String>) -> Option<Fact> {
        let cells =
            Rows::new(self.rows.as_ref()?).and_then(|rows| rows.named_or_at(path.get_ref()));
        Some(Fact::List(self.keep(cells, &path.span())?.into()))
    }

    /// Makes a column. `fact` is the result of the expression `text`, or its entry `entry` if the
    /// result is a table of lists.
    fn column(
        &self,
        key: &str,
        name: &str,
        text: &Spanned<String>,
        entry: Option<&str>,
        fact: Fact,
    ) -> Column {
        let order = || {
            Expression::parse(text.get_ref())
                .ok()?
                .order(&self.evaluator.facts, entry)
        };
        Column {
            key: if name == key {
                key.to_owned()
            } else {
                format!("{key}.{}", toml_edit::Key::new(name))
            },
            name: name.to_owned(),
            text: entry.map_or_else(
                || text.get_ref().clone(),
                |entry| format!("{text}['{entry}']"),
            ),
            span: text.span(),
            fact,
            order: if self.rows.is_some() { None } else { order() },
        }
    }

    /// Returns a number or an empty value for each entry of `x`. The first column decides on `x` if there is none.
    pub(super) fn numbers(
        &mut self,
        column: &Column,
        x: &mut Option<Vec<Fact>>,
    ) -> Option<Vec<Fact>> {
        self.keep(column.along(x), &column.span)
    }

    pub(super) fn errors(
        &mut self,
        column: &Column,
        x: &mut Option<Vec<Fact>>,
    ) -> Option<Vec<Fact>> {
        let errors = self.numbers(column, x)?;
        let Some(index) = errors
            .iter()
            .position(|error| error.as_f64().is_some_and(|error| error < 0.0))
        else {
            return Some(errors);
        };
        let message = format!("item {index} of `{}` is {}", column.name, errors[index]);
        let hint = "give each point a number that is not negative, or an empty value";
        self.keep(Err(bad(&message, hint)), &column.span)
    }
}

/// Tells whether a table is one `value` with its format, and not several series by name.
fn has_format(entry: &Value<'_>) -> bool {
    let table = entry.get_ref();
    table.get("value").is_some() && format::KEYS.iter().any(|key| table.get(key).is_some())
}

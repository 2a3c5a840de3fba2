//! The general kinds of figure, over any facts.

use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::Spanned;

use super::Exhibit;
use super::claims::Evaluator;
use super::exhibits::evaluate_data;
use super::format::{self, WithFormat};
use super::row_order::{self, Paired};
use crate::base::diagnostic::{Code, Diagnostic, Report, count};
use crate::base::source::Span;
use crate::facts::{Date, Fact, Format, Reads, Style};
use crate::figure::{Chart, ChartKind, ChartOptions, Figure, MAX_BARS, Series};
use crate::files::toml_text::{TomlText, Value};

pub(super) const KINDS: [&str; 4] = ["bars", "lines", "scatter", "histogram"];

/// `x`, `y` and `error` are read apart, since each is an expression or a table.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    kind: ChartKind,
    x: Option<Spanned<IgnoredAny>>,
    y: Option<Spanned<IgnoredAny>>,
    error: Option<Spanned<IgnoredAny>>,
    scale: Option<Scale>,
    x_scale: Option<Spanned<Scale>>,
    bins: Option<Spanned<usize>>,
    format: Option<Spanned<Style>>,
    digits: Option<Spanned<u8>>,
    significant: Option<Spanned<u8>>,
    unit: Option<Spanned<String>>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Scale {
    Linear,
    Log,
}

/// The numbers of one series, or their errors.
struct Column {
    name: String,
    fact: Fact,
    span: Span,
}

struct Reader<'a> {
    toml: TomlText<'a>,
    evaluator: &'a Evaluator<'a>,
    report: &'a mut Vec<Diagnostic>,
    table: &'a Value<'a>,
    /// The format of the values.
    format: WithFormat<()>,
    /// The entries of `x`, once they are given or a series implies them.
    x: Option<Vec<Fact>>,
    x_expression: Option<String>,
}

pub(super) fn read(
    toml: TomlText<'_>,
    table: Value<'_>,
    evaluator: &Evaluator<'_>,
    report: &mut Vec<Diagnostic>,
) -> Option<Exhibit<Figure>> {
    let keys: Keys = report.keep(toml.read(table.clone()))?;
    report.keep(keys.check(toml, table.span()))?;
    let mut reader = Reader {
        toml,
        evaluator,
        report,
        table: &table,
        format: WithFormat {
            value: (),
            format: keys.format.clone(),
            digits: keys.digits.clone(),
            significant: keys.significant.clone(),
            unit: keys.unit.clone(),
        },
        x: None,
        x_expression: None,
    };
    let logarithmic_x = keys
        .x_scale
        .as_ref()
        .is_some_and(|scale| *scale.get_ref() == Scale::Log);
    let series = if keys.kind == ChartKind::Histogram {
        reader.samples(if keys.x.is_some() { "x" } else { "y" })?
    } else {
        reader.read_x(logarithmic_x)?;
        reader.series()?
    };
    let options = ChartOptions {
        errors: reader.errors(&series)?,
        logarithmic_x,
        bins: keys.bins.as_ref().map(|bins| *bins.get_ref()),
    };
    let x = reader.x.take().unwrap_or_default();
    let has_slope = matches!(keys.kind, ChartKind::Lines | ChartKind::Scatter);
    if let Some(error) = false_date(&x).or_else(|| has_slope.then(|| odd_entry(&x))?) {
        let span = keys.x.as_ref().map_or(table.span(), Spanned::span);
        report.push(toml.locate(error, span));
    }
    let x = with_dates(x);
    Some(exhibit(&keys, x, series, options))
}

fn exhibit(
    keys: &Keys,
    x: Vec<Fact>,
    series: Vec<Series>,
    options: ChartOptions,
) -> Exhibit<Figure> {
    let (kind, logarithmic) = (keys.kind, keys.scale == Some(Scale::Log));
    let names = series.iter().map(|series| series.name.clone());
    let label_keys = ["x", "y"].map(str::to_owned).into_iter().chain(names);
    Exhibit::new(
        label_keys.collect(),
        Box::new(move |language, labels| {
            let labelled = |series: &Series| Series {
                name: labels.get(&series.name).unwrap_or(&series.name).clone(),
                values: series.values.clone(),
            };
            let chart = Chart {
                x: x.clone(),
                series: series.iter().map(labelled).collect(),
                x_title: labels.get("x").cloned().unwrap_or_default(),
                y_title: labels.get("y").cloned().unwrap_or_default(),
                logarithmic,
            };
            Ok(Figure {
                panels: vec![chart.draw(kind, &options, language)?],
                legend: chart.legend(),
            })
        }),
    )
}

impl Keys {
    /// Refuses the keys that this kind of chart would have to ignore.
    fn check(&self, toml: TomlText<'_>, whole: Span) -> Result<(), Diagnostic> {
        let refuse = |message: &str, hint: &str, span| Err(toml.locate(bad(message, hint), span));
        let is_histogram = self.kind == ChartKind::Histogram;
        if self.y.is_none() && (self.x.is_none() || !is_histogram) {
            let key = if is_histogram { "x" } else { "y" };
            let error = Diagnostic::error(Code::MissingKey, format!("the key `{key}` is missing"));
            let hint = format!("add `{key} = \"…\"`, with an expression for a list of numbers");
            return Err(toml.locate(error.hint(hint), whole));
        }
        if let (true, Some(_), Some(y)) = (is_histogram, &self.x, &self.y) {
            let hint = "remove `y`, or use `kind = \"bars\"` for counts that you have already";
            return refuse(
                "a histogram counts the numbers in `x` by itself",
                hint,
                y.span(),
            );
        }
        if let (true, Some(error)) = (is_histogram, &self.error) {
            return refuse(
                "a histogram has no error bars",
                "remove `error`",
                error.span(),
            );
        }
        if let (ChartKind::Bars | ChartKind::Histogram, Some(scale)) = (self.kind, &self.x_scale) {
            let message = "only `lines` and `scatter` have an `x_scale`";
            return refuse(message, "remove it", scale.span());
        }
        match &self.bins {
            Some(bins) if !is_histogram => {
                refuse("only a histogram has `bins`", "remove it", bins.span())
            }
            Some(bins) if !(1..=MAX_BARS).contains(bins.get_ref()) => {
                let message = format!("a histogram has 1 to {MAX_BARS} bins");
                refuse(
                    &message,
                    "without `bins`, they get round edges",
                    bins.span(),
                )
            }
            _ => Ok(()),
        }
    }
}

impl Reader<'_> {
    fn keep<T>(&mut self, result: Result<T, Diagnostic>, span: Span) -> Option<T> {
        let toml = self.toml;
        self.report
            .keep(result.map_err(|error| toml.locate(error, span)))
    }

    fn read_x(&mut self, logarithmic: bool) -> Option<()> {
        let Some(entry) = self.table.get_ref().get("x") else {
            let error = bad(
                "a logarithmic `x_scale` needs an `x`",
                "add a list of numbers as `x`",
            );
            return self.keep(
                if logarithmic { Err(error) } else { Ok(()) },
                self.table.span(),
            );
        };
        let keys: WithFormat = self
            .report
            .keep(WithFormat::read(self.toml, entry.clone()))?;
        let fact = self.evaluator.evaluate(&keys.value, self.report)?.fact;
        let fact = keys.apply(self.toml, &fact, keys.value.span(), self.report)?;
        self.x = Some(self.keep(entries_of_x(&fact, logarithmic), keys.value.span())?);
        self.x_expression = Some(keys.value.into_inner());
        Some(())
    }

    /// Evaluates a key that is an expression, `{ value = … }` with a format, or expressions by name.
    fn columns(&mut self, key: &str) -> Option<Vec<Column>> {
        let entry = self.table.get_ref().get(key)?;
        let mut expressions: Vec<(String, Spanned<String>)> = Vec::new();
        match entry.get_ref().as_table() {
            Some(table) if !has_format(entry) => {
                for (name, text) in table {
                    let text = self.report.keep(self.toml.read(text.clone()))?;
                    expressions.push((name.get_ref().to_string(), text));
                }
            }
            _ => {
                let keys: WithFormat = self
                    .report
                    .keep(WithFormat::read(self.toml, entry.clone()))?;
                let (text, format) = keys.split();
                if format.has_format() && (self.format.has_format() || key == "error") {
                    let error = bad("the values have one format", "give its keys in one place");
                    return self.keep(Err(error), entry.span());
                } else if format.has_format() {
                    self.format = format;
                }
                expressions.push((key.to_owned(), text));
            }
        }

        let mut columns = Vec::new();
        for (name, text) in expressions {
            let evaluated = evaluate_data(self.toml, self.evaluator, &text, self.report)?;
            let fact = self
                .format
                .apply(self.toml, &evaluated.fact, text.span(), self.report)?;
            let column = |name: &str, fact: &Fact| Column {
                name: name.to_owned(),
                fact: fact.clone(),
                span: text.span(),
            };
            let are_lists = |table: &&crate::facts::FactTable| {
                !table.is_empty() && table.values().all(|entry| entry.as_list().is_some())
            };
            let given = match fact.as_table().filter(are_lists) {
                Some(lists) => Vec::from_iter(lists.iter().map(|(name, list)| column(name, list))),
                None => vec![column(&name, &fact)],
            };
            self.check_order(&given, &evaluated.reads);
            columns.extend(given);
        }
        Some(columns)
    }

    /// A list is paired with `x` by position, which is wrong once the two differ in their order.
    fn check_order(&mut self, columns: &[Column], reads: &Reads) {
        let Some(x) = self.x_expression.as_deref().zip(self.x.as_deref()) else {
            return;
        };
        let paths = &self.evaluator.paths(reads);
        let check = |Column { name, fact, span }: &Column| {
            let values = fact.as_list()?;
            let series = Paired {
                name,
                values,
                paths,
            };
            let error = row_order::check(&series, x, &self.evaluator.facts)?;
            Some(self.toml.locate(error, span.clone()))
        };
        self.report.extend(columns.iter().filter_map(check));
    }

    fn series(&mut self) -> Option<Vec<Series>> {
        let mut series = Vec::new();
        for column in self.columns("y")? {
            let values = column.along(&mut self.x, |value| value.as_f64().is_some());
            series.push(Series {
                values: self.keep(values, column.span)?,
                name: column.name,
            });
        }
        Some(series)
    }

    /// Reads the numbers that a histogram counts. Its series need not be of one length.
    fn samples(&mut self, key: &str) -> Option<Vec<Series>> {
        let mut series = Vec::new();
        for column in self.columns(key)? {
            let values = column.along(&mut None, |value| value.as_f64().is_some());
            series.push(Series {
                values: self.keep(values, column.span)?,
                name: column.name,
            });
        }
        Some(series)
    }

    /// Returns the errors in the order of `series`. A single expression serves a single series.
    fn errors(&mut self, series: &[Series]) -> Option<Vec<Vec<Fact>>> {
        if self.table.get_ref().get("error").is_none() {
            return Some(Vec::new());
        }
        let mut errors = vec![Vec::new(); series.len()];
        for column in self.columns("error")? {
            let by_name = series.iter().position(|series| series.name == column.name);
            let only = (series.len() == 1 && column.name == "error").then_some(0);
            let index = by_name.or(only).ok_or_else(|| {
                let entries = series
                    .iter()
                    .map(|series| format!("{} = \"…\"", series.name));
                let hint = format!(
                    "write `error = {{ {} }}`",
                    Vec::from_iter(entries).join(", ")
                );
                bad("this error names no series of the chart", &hint)
            });
            let index = self.keep(index, column.span.clone())?;
            let is_error = |error: &Fact| *error == Fact::Null || error.as_f64() >= Some(0.0);
            let values = column.along(&mut self.x, is_error).map_err(|error| {
                error.hint("give each point a number that is not negative, or an empty value")
            });
            errors[index] = self.keep(values, column.span)?;
        }
        Some(errors)
    }
}

impl Column {
    /// Returns one value for each entry of `x`, from a list or from a table whose keys are the `x`.
    fn along(
        &self,
        x: &mut Option<Vec<Fact>>,
        is_allowed: impl Fn(&Fact) -> bool,
    ) -> Result<Vec<Fact>, Diagnostic> {
        let Self { name, fact, .. } = self;
        let values = match fact.as_table() {
            Some(table) => {
                let keys =
                    x.get_or_insert_with(|| table.keys().map(|key| key.as_str().into()).collect());
                let by_key = keys.iter().map(|key| match key.plain() {
                    Fact::Text(key) => table.get(&**key).cloned(),
                    number => table.get(&number.to_string()).cloned(),
                });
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
            None => fact.as_list().map(<[Fact]>::to_vec).unwrap_or_default(),
        };
        let expected = x
            .get_or_insert_with(|| (0..values.len()).map(Fact::from).collect())
            .len();
        let fault = match values.iter().position(|value| !is_allowed(value)) {
            Some(index) if values[index].as_f64().is_some() => {
                format!("item {index} of `{name}` is {}", values[index])
            }
            Some(index) => format!("item {index} of `{name}` is {}", values[index].kind()),
            None if values.is_empty() => format!("`{name}` is {fact}, not a list of numbers"),
            None if values.len() != expected => {
                let given = count(values.len(), "value");
                format!("`{name}` has {given}, but the chart has {expected}")
            }
            None => return Ok(values),
        };
        Err(bad(
            &fault,
            "a chart takes lists of numbers, all as long as `x`",
        ))
    }
}

/// Tells whether a table is one `value` with its format, and not several series by name.
fn has_format(entry: &Value<'_>) -> bool {
    let table = entry.get_ref();
    table.get("value").is_some() && format::KEYS.iter().any(|key| table.get(key).is_some())
}

fn entries_of_x(fact: &Fact, logarithmic: bool) -> Result<Vec<Fact>, Diagnostic> {
    let Some(entries) = fact.as_list() else {
        let message = format!("`x` is {}", fact.kind());
        return Err(bad(&message, "give it a list of numbers, dates or text"));
    };
    let is_positive = |entry: &&Fact| entry.as_f64() > Some(0.0);
    if logarithmic && let Some(entry) = entries.iter().find(|entry| !is_positive(entry)) {
        let message = format!("a logarithmic scale cannot show {entry}");
        return Err(bad(&message, "remove `x_scale = \"log\"`"));
    }
    Ok(entries.to_vec())
}

/// Finds an entry such as 2026-02-30 among dates, which would turn them all into mere names.
fn false_date(x: &[Fact]) -> Option<Diagnostic> {
    let has_shape = |entry: &&Fact| match entry {
        Fact::Text(text) => text
            .replace(|c: char| c.is_ascii_digit(), "0")
            .starts_with("0000-00-00"),
        _ => false,
    };
    let error = x
        .iter()
        .filter(has_shape)
        .find_map(|entry| Date::of(entry).err());
    error.filter(|_| x.iter().any(|entry| Date::of(entry).is_ok()))
}

/// Finds an entry that would turn an axis of numbers or dates into evenly spaced names.
fn odd_entry(x: &[Fact]) -> Option<Diagnostic> {
    let is_number = |entry: &Fact| entry.as_f64().is_some();
    let is_date = |entry: &Fact| Date::of(entry).is_ok();
    let is_empty = |entry: &Fact| match entry.plain() {
        Fact::Text(text) => text.trim().is_empty(),
        other => *other == Fact::Null,
    };
    let given = x.iter().filter(|entry| !is_empty(entry)).count();
    let are_most = |is_of_kind: &dyn Fn(&Fact) -> bool| {
        x.iter().filter(|entry| is_of_kind(entry)).count() * 2 >= given.max(1)
    };
    let (index, wanted) = if are_most(&is_number) {
        (x.iter().position(|entry| !is_number(entry))?, "a number")
    } else if are_most(&|entry| is_date(entry) || looks_like_date(entry)) {
        let index = x.iter().position(|entry| !is_date(entry))?;
        (index, "a date such as 2026-09-01")
    } else {
        return None;
    };
    let entry = &x[index];
    let shown = if is_empty(entry) {
        "empty".to_owned()
    } else {
        entry.to_string()
    };
    Some(bad(
        &format!(
            "item {index} of `x` is {shown}, not {wanted}, so the points would be spaced evenly"
        ),
        "correct it, or `filter` its row out of `x` and `y`; if these are names, use `kind = \"bars\"`",
    ))
}

/// Tells whether an entry is written like 2026-2-1, 01.02.2026 or 2/1/2026.
fn looks_like_date(entry: &Fact) -> bool {
    let Fact::Text(text) = entry.plain() else {
        return false;
    };
    let day = text.trim().split([' ', 'T']).next().unwrap_or_default();
    let digits = |part: &str| part.parse::<u16>().ok().map(|_| part.len());
    match day
        .split(['-', '.', '/'])
        .map(digits)
        .collect::<Option<Vec<_>>>()
        .as_deref()
    {
        Some([1 | 2, 1 | 2, 4]) => true,
        // With points, this is as likely a version.
        Some([4, 1 | 2, 1 | 2]) => !day.contains('.'),
        _ => false,
    }
}

/// Gives the entries the format of dates, if every one of them is a date.
fn with_dates(x: Vec<Fact>) -> Vec<Fact> {
    if x.iter().any(|entry| Date::of(entry).is_err()) {
        return x;
    }
    let format = Format {
        style: Style::Date,
        ..Format::NONE
    };
    x.iter()
        .map(|entry| entry.with_format(format.clone()))
        .collect()
}

fn bad(message: &str, hint: &str) -> Diagnostic {
    Diagnostic::error(Code::BadValue, message).hint(hint)
}

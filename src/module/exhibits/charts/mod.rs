//! The general kinds of figure, over any facts.
//!
//! `keys` reads a `[figures.NAME]`. `columns` turns `x`, `y` and the like into lists, from `rows` or from expressions,
//! which `pairs` makes sure belong together. `entries` checks what stands along `x`. Here the lists become series:
//! with `series = "source"`, the rows (2019, Coal, 3), (2019, Wind, 1), (2020, Wind, 2) give the entries 2019 and 2020,
//! a series Coal with one value, and a series Wind with two.

mod columns;
mod entries;
mod keys;
mod pairs;

use std::collections::HashSet;

use indexmap::IndexMap;

use self::columns::{Column, ColumnReader};
use self::keys::Keys;
use super::{Exhibit, Labels};
use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::base::ordering::Order as _;
use crate::facts::Fact;
use crate::figure::{Chart, ChartKind, ChartOptions, Datum, Figure, Guide, Series, as_number};
use crate::files::toml_text::{TomlText, Value};
use crate::locale::Language;
use crate::module::values::Evaluator;

pub(super) const KINDS: [&str; 6] = ["bars", "lines", "area", "scatter", "histogram", "heatmap"];

/// The keys under which a page gives the titles of the axes.
const TITLES: [&str; 2] = ["x", "y"];

/// The data of a chart, in no language yet.
#[derive(Default)]
struct Data {
    x: Vec<Fact>,
    /// Each has a name from the module, or a value from the data.
    series: Vec<(Fact, Vec<Datum>)>,
    /// The column that titles an axis unless the page does, by the key of that title.
    titles: IndexMap<&'static str, String>,
}

pub(super) fn read(
    toml: TomlText<'_>,
    table: Value<'_>,
    evaluator: &Evaluator<'_>,
    report: &mut Vec<Diagnostic>,
) -> Option<Exhibit<Figure>> {
    let keys: Keys = report.keep(toml.read(table.clone()))?;
    report.keep(keys.check(toml, &table))?;
    let options = keys.options(toml, evaluator, report)?;
    let mut reader = ColumnReader::new(toml, evaluator, &table, &keys, report)?;
    let data = match keys.kind {
        ChartKind::Histogram => samples(&mut reader, &keys)?,
        _ => points(&mut reader, &keys)?,
    };
    Some(exhibit(keys.kind, keys.is_logarithmic(), data, options))
}

/// Reads the numbers that a histogram counts. Its series need not be of one length.
fn samples(reader: &mut ColumnReader<'_>, keys: &Keys) -> Option<Data> {
    let columns = reader.values(if keys.x.is_some() { "x" } else { "y" })?;
    let groups = reader.names("series")?;
    let mut data = Data::default();
    data.titles
        .extend(reader.title(&columns).map(|title| ("x", title)));
    for column in &columns {
        if let Some(groups) = &groups {
            check_pairs(reader, Some(groups), &[column])?;
        }
        let values = reader.numbers(column, &mut None)?;
        data.add_series(column, values);
    }
    if let Some(groups) = &groups {
        data.split_by(groups, reader)?;
    }
    Some(data)
}

fn points(reader: &mut ColumnReader<'_>, keys: &Keys) -> Option<Data> {
    let is_heatmap = keys.kind == ChartKind::Heatmap;
    let (value_key, group_key) = if is_heatmap {
        ("value", "y")
    } else {
        ("y", "series")
    };
    let x = reader.names("x")?;
    let (columns, errors) = (reader.values(value_key)?, reader.values("error")?);
    let groups = reader.names(group_key)?;
    check_pairs(
        reader,
        x.as_ref(),
        &Vec::from_iter(columns.iter().chain(&errors).chain(&groups)),
    )?;

    let mut data = Data::default();
    let titled = [
        ("x", x.as_slice()),
        (value_key, &columns),
        (group_key, groups.as_slice()),
    ];
    data.titles.extend(
        titled
            .into_iter()
            .filter_map(|(key, columns)| Some((key, reader.title(columns)?))),
    );
    let mut entries = x.as_ref().map(|x| x.items().to_vec());
    for column in &columns {
        let values = reader.numbers(column, &mut entries)?;
        data.add_series(column, values);
    }
    for column in &errors {
        let series = reader.keep(series_of(column, &columns), &column.span)?;
        for (datum, error) in data.series[series]
            .1
            .iter_mut()
            .zip(reader.errors(column, &mut entries)?)
        {
            datum.error = error;
        }
    }
    let span = x.as_ref().map_or(&columns[0].span, |x| &x.span);
    data.x = reader.keep(
        entries::checked(entries.unwrap_or_default(), keys.kind),
        span,
    )?;
    if let Some(groups) = &groups {
        data.split_by(groups, reader)?;
    }
    // Points may share an `x`, and so may bars that are listed one by one.
    let may_repeat = keys.kind == ChartKind::Scatter
        || (keys.kind == ChartKind::Bars && keys.rows.is_none() && groups.is_none());
    if !may_repeat {
        data.merge_entries();
        if let Some(error) = data.repeated_entry(x.as_ref(), &columns[0], is_heatmap) {
            return reader.keep(Err(error), span);
        }
    }
    if is_heatmap && data.series.iter().all(|(row, _)| as_number(row).is_some()) {
        let number = |row: &Fact| as_number(row).unwrap_or_default();
        data.series
            .order_by(|(left, _), (right, _)| number(left).total_cmp(&number(right)));
    }
    Some(data)
}

/// Returns the index of the series that `error` belongs to. A single expression serves a single series.
fn series_of(error: &Column, series: &[Column]) -> Result<usize, Diagnostic> {
    let by_name = series.iter().position(|series| series.name == error.name);
    let only = (series.len() == 1 && error.name == "error").then_some(0);
    by_name.or(only).ok_or_else(|| {
        let entries = Vec::from_iter(
            series
                .iter()
                .map(|series| format!("{} = \"…\"", series.name)),
        );
        bad(
            "this error names no series of the chart",
            &format!("write `error = {{ {} }}`", entries.join(", ")),
        )
    })
}

impl Data {
    fn add_series(&mut self, column: &Column, values: Vec<Fact>) {
        let series = Series::new(column.name.clone(), values);
        self.series.push((series.name.into(), series.data));
    }

    /// Turns the one series into a series for each value of `groups`, in the order in which they first occur.
    fn split_by(&mut self, groups: &Column, reader: &mut ColumnReader<'_>) -> Option<()> {
        let [(_, whole)] = &self.series[..] else {
            let message = format!(
                "`{}` cannot split values that are already several series",
                groups.name
            );
            return reader.keep(
                Err(bad(&message, "give the values as one column")),
                &groups.span,
            );
        };
        let names = entries::of_groups(&groups.name, groups.items(), whole.len());
        let names = reader.keep(names, &groups.span)?;
        let mut split = IndexMap::new();
        for (datum, name) in whole.iter().zip(names) {
            let (_, data) = split
                .entry(entries::identity(&name))
                .or_insert((name, Vec::new()));
            data.push(datum.clone());
        }
        self.series = split.into_values().collect();
        Some(())
    }

    /// Makes equal entries of `x` one.
    fn merge_entries(&mut self) {
        let mut merged = IndexMap::new();
        let mut indices = Vec::new();
        for entry in self.x.drain(..) {
            let place = merged.entry(entries::identity(&entry));
            indices.push(place.index());
            place.or_insert(entry);
        }
        self.x = merged.into_values().collect();
        for datum in self.series.iter_mut().flat_map(|(_, data)| data) {
            datum.entry = indices[datum.entry];
        }
    }

    fn repeated_entry(
        &self,
        x: Option<&Column>,
        values: &Column,
        is_heatmap: bool,
    ) -> Option<Diagnostic> {
        let (name, entry) = self.series.iter().find_map(|(name, data)| {
            let mut seen = HashSet::new();
            Some((
                name,
                data.iter().find(|datum| !seen.insert(datum.entry))?.entry,
            ))
        })?;
        let owner = if self.series.len() > 1 {
            name.to_string()
        } else {
            "this chart".to_owned()
        };
        let message = format!(
            "{owner} has two values for the `x` {}, and room for one",
            self.x[entry]
        );
        let hint = match is_heatmap {
            true => "give each cell one row: `filter` the others out, or combine them with `groupBy` and `mean`".to_owned(),
            false => pairs::split_hint(x?, values),
        };
        Some(bad(&message, &hint))
    }
}

fn exhibit(
    kind: ChartKind,
    logarithmic: bool,
    data: Data,
    options: ChartOptions,
) -> Exhibit<Figure> {
    let mut label_keys = Vec::from(TITLES.map(str::to_owned));
    label_keys.extend((kind == ChartKind::Heatmap).then(|| "value".to_owned()));
    label_keys.extend(options.trend.as_ref().map(|_| "trend".to_owned()));
    label_keys.extend(options.guides.iter().map(|guide| guide.label.clone()));
    label_keys.extend(data.series.iter().map(|(name, _)| entries::identity(name)));
    let draw = move |language: &Language, labels: &Labels| {
        let label = |key: &str, otherwise: &str| {
            labels
                .get(key)
                .cloned()
                .unwrap_or_else(|| language.label(otherwise).to_owned())
        };
        let title = |key: &str| label(key, data.titles.get(key).map_or("", String::as_str));
        let series = |(name, data): &(Fact, Vec<Datum>)| {
            let key = entries::identity(name);
            let own = labels.get(&key).filter(|_| !TITLES.contains(&key.as_str()));
            Series {
                name: own.cloned().unwrap_or_else(|| language.show(name.clone())),
                data: data.clone(),
            }
        };
        let guide = |guide: &Guide| Guide {
            label: label(&guide.label, &guide.label),
            ..guide.clone()
        };
        let chart = Chart {
            x: data.x.clone(),
            series: data.series.iter().map(series).collect(),
            x_title: title("x"),
            y_title: title("y"),
            logarithmic,
        };
        let options = ChartOptions {
            trend: options
                .trend
                .as_ref()
                .map(|_| label("trend", &language.word("chart.trend"))),
            guides: options.guides.iter().map(guide).collect(),
            value_title: if kind == ChartKind::Heatmap {
                title("value")
            } else {
                String::new()
            },
            ..options.clone()
        };
        Ok(chart.draw(kind, &options, language)?)
    };
    Exhibit::new(label_keys, draw)
}

fn bad(message: &str, hint: &str) -> Diagnostic {
    Diagnostic::error(Code::BadValue, message).hint(hint)
}

fn check_pairs(
    reader: &mut ColumnReader<'_>,
    x: Option<&Column>,
    others: &[&Column],
) -> Option<()> {
    match pairs::check(x, others, &reader.evaluator.facts) {
        Some((error, span)) => reader.keep(Err(error), span),
        None => Some(()),
    }
}

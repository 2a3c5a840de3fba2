//! A chart in words: on hover, for a screen reader, and as the points that `diff` compares and the
//! JSON publishes.

use super::plot::Plot;
use super::{Datum, FEW_VALUES, Guide, Kind};
use crate::facts::{Fact, Precision};
use crate::figure::DataPoint;

pub(super) fn point(plot: &Plot<'_>, series: usize, datum: &Datum) -> DataPoint {
    let entry = |entry: usize| plot.x_printer.in_full(&plot.chart.x[entry]);
    let mut x = entry(datum.entry);
    if plot.kind == Kind::Histogram {
        x += &format!(" – {}", entry(datum.entry + 1));
    }
    let mut value = plot.printer.in_full(&datum.value);
    if datum.error != Fact::Null {
        value += &format!(" ± {}", plot.printer.in_full(&datum.error));
    }
    let series = match plot.names_series() {
        true => plot.chart.series[series].name.clone(),
        false => String::new(),
    };
    DataPoint { series, x, value }
}

/// Returns the points that are drawn, and then one for each guide, named by its label.
pub(super) fn points(plot: &Plot<'_>) -> Vec<DataPoint> {
    let mut points = Vec::new();
    for (series, spots) in plot.spots.iter().enumerate() {
        points.extend(spots.iter().map(|spot| point(plot, series, spot.datum)));
    }
    points.extend(
        plot.options
            .guides
            .iter()
            .map(|guide| guide_point(plot, guide)),
    );
    points
}

pub(super) fn guide_point(plot: &Plot<'_>, guide: &Guide) -> DataPoint {
    let printer = if guide.is_x {
        &plot.x_printer
    } else {
        &plot.printer
    };
    // A guide keeps its own digits, since rounding a limit of 1.5 like the values might give 2.
    let at = match guide.at.as_f64() {
        Some(number) => printer.number(number, guide.at.format().precision),
        None => guide.at.with_format(printer.format.clone()),
    };
    DataPoint {
        series: guide.label.clone(),
        x: String::new(),
        value: printer.in_full(&at),
    }
}

/// Tells the values at which a series' trend starts and ends, as in "Trend: 3.1 → 4.7".
pub(super) fn describe_trend(plot: &Plot<'_>, series: usize) -> String {
    let precision = match plot.printer.format.precision {
        Precision::Exact => Precision::Significant(4),
        asked => asked,
    };
    let print = |(_, value)| plot.printer.in_full(&plot.printer.number(value, precision));
    let label = plot.options.trend.clone().unwrap_or_default();
    let name = plot
        .names_series()
        .then_some(&plot.chart.series[series].name);
    let ends = plot.trends[series].ends.map(print).join(" → ");
    format!("{}: {ends}", join([&label].into_iter().chain(name), ", "))
}

/// Returns the text alternative: the titles, the values or an even sample of them, the trends and the guides.
pub(super) fn description(plot: &Plot<'_>) -> String {
    let titles = [
        &plot.chart.x_title,
        &plot.chart.y_title,
        &plot.options.value_title,
    ];
    let mut sentences = vec![join(titles, ": ")];
    for (series, own) in plot.chart.series.iter().enumerate() {
        if plot.names_series() {
            sentences.push(own.name.clone());
        }
        let stride = own.data.len().div_ceil(FEW_VALUES).max(1);
        let is_listed = |index: &usize| index.is_multiple_of(stride) || index + 1 == own.data.len();
        let entries = (0..own.data.len()).filter(is_listed).map(|index| {
            let DataPoint { x, value, .. } = point(plot, series, &own.data[index]);
            format!("{x}: {value}")
        });
        sentences.push(Vec::from_iter(entries).join("; "));
    }
    sentences.extend((0..plot.trends.len()).map(|series| describe_trend(plot, series)));
    let guides = plot.options.guides.iter();
    sentences.extend(guides.map(|guide| guide_point(plot, guide).in_words()));
    join(&sentences, ". ")
}

impl DataPoint {
    /// Returns "Coal, 2019: 35".
    pub(super) fn in_words(&self) -> String {
        format!("{}: {}", join([&self.series, &self.x], ", "), self.value)
    }
}

/// Joins the texts that are not empty.
pub(super) fn join<'a>(texts: impl IntoIterator<Item = &'a String>, separator: &str) -> String {
    let given = texts.into_iter().filter(|text| !text.is_empty());
    Vec::from_iter(given.map(String::as_str)).join(separator)
}

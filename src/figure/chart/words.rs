//! A chart in words: on hover, for a screen reader, and for those who compare or publish its points.

use super::plot::Plot;
use super::{Datum, FEW_VALUES, Guide, Kind};
use crate::facts::{Fact, Precision};
use crate::figure::DataPoint;

impl Plot<'_> {
    pub(super) fn point(&self, series: usize, datum: &Datum) -> DataPoint {
        let entry = |entry: usize| self.x_printer.in_full(&self.chart.x[entry]);
        let mut x = entry(datum.entry);
        if self.kind == Kind::Histogram {
            x += &format!(" – {}", entry(datum.entry + 1));
        }
        let mut value = self.printer.in_full(&datum.value);
        if datum.error != Fact::Null {
            value += &format!(" ± {}", self.printer.in_full(&datum.error));
        }
        let series = match self.names_series() {
            true => self.chart.series[series].name.clone(),
            false => String::new(),
        };
        DataPoint { series, x, value }
    }

    /// The title of the axis already names a single series.
    pub(super) fn names_series(&self) -> bool {
        self.spots.len() > 1 || self.kind == Kind::Heatmap
    }

    /// Returns the points that are drawn, and then one for each guide, named by its label.
    pub(super) fn points(&self) -> Vec<DataPoint> {
        let mut points = Vec::new();
        for (series, spots) in self.spots.iter().enumerate() {
            points.extend(spots.iter().map(|spot| self.point(series, spot.datum)));
        }
        points.extend(
            self.options
                .guides
                .iter()
                .map(|guide| self.guide_point(guide)),
        );
        points
    }

    pub(super) fn guide_point(&self, guide: &Guide) -> DataPoint {
        let printer = if guide.is_x {
            &self.x_printer
        } else {
            &self.printer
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
    pub(super) fn describe_trend(&self, series: usize) -> String {
        let precision = match self.printer.format.precision {
            Precision::Exact => Precision::Significant(4),
            asked => asked,
        };
        let print = |(_, value)| self.printer.in_full(&self.printer.number(value, precision));
        let point = DataPoint {
            series: self.options.trend.clone().unwrap_or_default(),
            x: Vec::from_iter(
                self.names_series()
                    .then_some(&*self.chart.series[series].name),
            )
            .concat(),
            value: self.trends[series].ends.map(print).join(" → "),
        };
        point.in_words()
    }

    /// Returns the text alternative: the titles, the values or an even sample of them, the trends and the guides.
    pub(super) fn description(&self) -> String {
        let titles = [
            &self.chart.x_title,
            &self.chart.y_title,
            &self.options.value_title,
        ];
        let mut sentences = vec![join(titles, ": ")];
        for (series, own) in self.chart.series.iter().enumerate() {
            if self.names_series() {
                sentences.push(own.name.clone());
            }
            let stride = own.data.len().div_ceil(FEW_VALUES).max(1);
            let is_listed =
                |index: &usize| index.is_multiple_of(stride) || index + 1 == own.data.len();
            let entries = (0..own.data.len()).filter(is_listed).map(|index| {
                let DataPoint { x, value, .. } = self.point(series, &own.data[index]);
                format!("{x}: {value}")
            });
            sentences.push(Vec::from_iter(entries).join("; "));
        }
        sentences.extend((0..self.trends.len()).map(|series| self.describe_trend(series)));
        let guides = self.options.guides.iter();
        sentences.extend(guides.map(|guide| self.guide_point(guide).in_words()));
        join(&sentences, ". ")
    }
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

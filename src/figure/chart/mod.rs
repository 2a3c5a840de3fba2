//! Bar, line and scatter charts and histograms, for modules and for solvers.

mod axis;
mod histogram;
mod labels;
mod layout;
mod marks;
mod positions;
#[cfg(test)]
mod tests;
mod time;

use std::ops::Range;

use axis::{Axis, Steps, bounds};
use histogram::Bins;
use labels::{FONT_SIZE, Printer};
use layout::WIDEST_VALUE;
use serde::Deserialize;

use super::{DataPoint, Ink, Key, Panel, wrap};
use crate::facts::{Date, Fact};
use crate::locale::Language;

pub(crate) const MAX_BARS: usize = 200;
const MAX_POINTS: usize = 10_000;
/// Up to this many values are spelled out in the text alternative, and marked on a line.
const MAX_LISTED_VALUES: usize = 40;

/// The ink of each series, and whether it is hollow. Adjacent series differ in fill as well as in
/// colour, since the style sheet draws hollow green dotted.
const SERIES_STYLES: [(Ink, bool); 6] = [
    (Ink::Blue, false),
    (Ink::Amber, true),
    (Ink::Green, true),
    (Ink::Violet, false),
    (Ink::Muted, true),
    (Ink::Red, false),
];

/// The data and titles of a chart. Each series has one value for each entry of `x`.
pub(crate) struct Chart {
    pub x: Vec<Fact>,
    pub series: Vec<Series>,
    pub x_title: String,
    pub y_title: String,
    /// Whether the value axis counts in powers of ten, which needs positive values.
    pub logarithmic: bool,
}

pub(crate) struct Series {
    pub name: String,
    pub values: Vec<Fact>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Bars,
    Lines,
    Scatter,
    /// Counts the values of each series in bins, and has no use for `x`.
    Histogram,
}

/// What a module's chart may have beside its data.
#[derive(Default)]
pub(crate) struct Options {
    /// The ± range of each value, series by series. A value without one has an empty value here.
    pub errors: Vec<Vec<Fact>>,
    pub logarithmic_x: bool,
    /// The number of a histogram's bins, if they are not to have round edges.
    pub bins: Option<usize>,
}

/// The reason why a chart cannot be drawn.
#[derive(Debug)]
pub(crate) enum ChartError {
    /// The chart has more values or more series than a reader could tell apart.
    TooLarge {
        max_values: usize,
        max_series: usize,
    },
    /// None of the values is a number.
    NoNumbers,
    /// The scale is logarithmic, and some value is zero or less.
    NotPositive,
}

/// A chart that is known to be drawable, in one language.
struct Plot<'a> {
    kind: Kind,
    /// For a histogram, the edges of the bins.
    x: &'a [Fact],
    series: &'a [Series],
    errors: &'a [Vec<Fact>],
    x_title: &'a str,
    y_title: &'a str,
    logarithmic: bool,
    logarithmic_x: bool,
    language: &'a Language,
    /// Prints the values.
    printer: Printer<'a>,
}

impl Kind {
    fn has_bars(self) -> bool {
        matches!(self, Self::Bars | Self::Histogram)
    }
}

impl Chart {
    /// Returns the legend. It is empty for a single series, which the axis title already names.
    pub(crate) fn legend(&self) -> Vec<Key> {
        if self.series.len() <= 1 {
            return Vec::new();
        }
        let keys = self.series.iter().zip(SERIES_STYLES);
        keys.map(|(series, (ink, hollow))| Key {
            ink,
            hollow,
            label: series.name.clone(),
        })
        .collect()
    }

    pub(crate) fn bars(&self, language: &Language) -> Result<Panel, ChartError> {
        self.draw(Kind::Bars, &Options::default(), language)
    }

    pub(crate) fn lines(&self, language: &Language) -> Result<Panel, ChartError> {
        self.draw(Kind::Lines, &Options::default(), language)
    }

    /// Draws horizontal bars with no scale however short the labels are, for charts that must look
    /// alike.
    pub(crate) fn bars_in_rows(&self, language: &Language) -> Result<Panel, ChartError> {
        let options = Options::default();
        let plot = Plot::new(self, Kind::Bars, &options, language)?;
        Ok(Panel::new(plot.in_rows(false), plot.description()))
    }

    /// Draws the chart upright if its labels fit a phone that way, and in rows otherwise.
    pub(crate) fn draw(
        &self,
        kind: Kind,
        options: &Options,
        language: &Language,
    ) -> Result<Panel, ChartError> {
        let counted = (kind == Kind::Histogram).then(|| self.counted(options.bins));
        let counted = counted.transpose()?;
        let plot = Plot::new(counted.as_ref().unwrap_or(self), kind, options, language)?;
        let svg = plot.upright().unwrap_or_else(|| plot.in_rows(true));
        let indices = plot.series.iter().enumerate();
        let points = indices
            .flat_map(|(series, own)| (0..own.values.len()).map(move |index| (series, index)));
        Ok(Panel {
            points: points
                .map(|(series, index)| plot.point(series, index))
                .collect(),
            ..Panel::new(svg, plot.description())
        })
    }

    /// Returns the chart of how many values each bin has.
    fn counted(&self, bins: Option<usize>) -> Result<Self, ChartError> {
        let values = || self.series.iter().flat_map(|series| &series.values);
        let format = values().next().ok_or(ChartError::NoNumbers)?.format();
        let numbers: Vec<f64> = values().filter_map(Fact::as_f64).collect();
        let whole = numbers.iter().all(|number| number.fract() == 0.0);
        let bins = Bins::new(&numbers, bins, whole);
        let count = |series: &Series| Series {
            name: series.name.clone(),
            values: bins.count(series.values.iter().filter_map(Fact::as_f64)),
        };
        Ok(Self {
            x: bins.as_facts(format),
            series: self.series.iter().map(count).collect(),
            x_title: self.x_title.clone(),
            y_title: self.y_title.clone(),
            logarithmic: self.logarithmic,
        })
    }
}

impl<'a> Plot<'a> {
    fn new(
        chart: &'a Chart,
        kind: Kind,
        options: &'a Options,
        language: &'a Language,
    ) -> Result<Self, ChartError> {
        let first_value = chart.series.iter().flat_map(|series| &series.values).next();
        let plot = Self {
            kind,
            x: &chart.x,
            series: &chart.series,
            errors: &options.errors,
            x_title: &chart.x_title,
            y_title: &chart.y_title,
            logarithmic: chart.logarithmic,
            logarithmic_x: options.logarithmic_x,
            language,
            printer: Printer::new(first_value, language),
        };
        let max_values = if kind.has_bars() {
            MAX_BARS
        } else {
            MAX_POINTS
        };
        if plot.values().count() > max_values || plot.series.len() > SERIES_STYLES.len() {
            return Err(ChartError::TooLarge {
                max_values,
                max_series: SERIES_STYLES.len(),
            });
        }
        if plot.values().all(|value| value.as_f64().is_none()) {
            return Err(ChartError::NoNumbers);
        }
        if plot.logarithmic && plot.value_bounds().start <= 0.0 {
            return Err(ChartError::NotPositive);
        }
        Ok(plot)
    }

    fn values(&self) -> impl Iterator<Item = &Fact> {
        self.series.iter().flat_map(|series| &series.values)
    }

    /// Returns a value as it stands beside a bar that lies on its side.
    fn value_lines(&self, value: &Fact) -> Vec<String> {
        wrap(&self.printer.print(value), FONT_SIZE, WIDEST_VALUE)
    }

    fn error(&self, series: usize, index: usize) -> Option<&Fact> {
        let error = self.errors.get(series)?.get(index)?;
        error.as_f64().map(|_| error)
    }

    fn error_range(&self, series: usize, index: usize) -> Option<Range<f64>> {
        let error = self.error(series, index)?.as_f64()?;
        let value = self.series[series].values[index].as_f64()?;
        Some((value - error).max(f64::MIN)..(value + error).min(f64::MAX))
    }

    /// Returns the range of the values with their errors.
    fn value_bounds(&self) -> Range<f64> {
        let mut numbers: Vec<f64> = self.values().filter_map(Fact::as_f64).collect();
        for (series, errors) in self.errors.iter().enumerate() {
            let ranges = (0..errors.len()).filter_map(|index| self.error_range(series, index));
            numbers.extend(ranges.flat_map(|range| [range.start, range.end]));
        }
        bounds(numbers)
    }

    /// Returns the axis of the values, with about `most` ticks. Only a scatter plot may lack zero.
    fn value_axis(&self, most: usize) -> Axis {
        let mut range = self.value_bounds();
        if self.logarithmic {
            let label = |tick| self.printer.print_exactly(tick);
            return Axis::logarithmic(&range, most + 2, self.kind.has_bars(), label);
        }
        if self.kind != Kind::Scatter {
            range = bounds([range.start, range.end, 0.0]);
        }
        let whole = self
            .values()
            .all(|value| matches!(value.plain(), Fact::Int(_)));
        let steps = Steps::covering(&range, most, whole);
        Axis::linear(&steps, &self.printer.format, |tick| {
            self.printer.print(tick)
        })
    }

    /// Returns the entries of `x` as labels.
    fn names(&self) -> Vec<String> {
        let printer = Printer::new(self.x.first(), self.language);
        self.x.iter().map(|x| printer.print(x)).collect()
    }

    /// Returns the order in which a line joins the entries: that of time, or else as they are given.
    fn line_order(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.x.len()).collect();
        let days = self.x.iter().map(|x| Date::of(x).ok().map(Date::days));
        if let Some(days) = days.collect::<Option<Vec<f64>>>() {
            order.sort_by(|left, right| days[*left].total_cmp(&days[*right]));
        }
        order
    }

    /// Returns the text alternative: the titles, then the values or an even sample of them.
    fn description(&self) -> String {
        let mut sentences = Vec::new();
        let mut titles = vec![self.x_title, self.y_title];
        titles.retain(|title| !title.is_empty());
        if !titles.is_empty() {
            sentences.push(titles.join(": "));
        }
        for (series, Series { name, values }) in self.series.iter().enumerate() {
            if self.series.len() > 1 {
                sentences.push(name.clone());
            }
            let stride = values.len().div_ceil(MAX_LISTED_VALUES).max(1);
            let is_listed =
                |index: &usize| index.is_multiple_of(stride) || index + 1 == values.len();
            let listed = (0..values.len()).filter(is_listed);
            let entries: Vec<String> = listed.map(|index| self.describe(series, index)).collect();
            sentences.push(entries.join("; "));
        }
        sentences.join(". ")
    }

    fn describe(&self, series: usize, index: usize) -> String {
        let DataPoint { x, value, .. } = self.point(series, index);
        format!("{x}: {value}")
    }

    fn point(&self, series: usize, index: usize) -> DataPoint {
        let show = |fact: &Fact| self.language.show(fact.clone());
        let mut x = show(&self.x[index]);
        if self.kind == Kind::Histogram {
            x += &format!(" – {}", show(&self.x[index + 1]));
        }
        let mut value = show(&self.series[series].values[index]);
        if let Some(error) = self.error(series, index) {
            value += &format!(" ± {}", show(error));
        }
        let series = match self.series {
            [_] => String::new(),
            all => all[series].name.clone(),
        };
        DataPoint { series, x, value }
    }
}

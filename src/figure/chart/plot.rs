//! Checks that a chart can be drawn, and works out what its layouts share: stacks, trends and the axis of values.

use std::ops::Range;

use super::axis::{Axis, Steps, bounds};
use super::printer::Printer;
use super::styles::{MAX_SERIES, STYLES};
use super::{Chart, ChartError, Datum, FONT_SIZE, Guide, Kind, MAX_BARS, Options};
use crate::base::ordering::Order as _;
use crate::facts::{Date, Fact, Fit};
use crate::figure::{Ink, wrap};
use crate::locale::Language;

const MAX_POINTS: usize = 10_000;
/// A value that is wider than this many pixels is wrapped.
pub(super) const WIDEST_VALUE: i32 = 140;

/// A chart that is known to be drawable, in one language.
pub(super) struct Plot<'a> {
    pub kind: Kind,
    /// For a histogram, its `x` are the edges of the bins.
    pub chart: &'a Chart,
    pub options: &'a Options,
    pub language: &'a Language,
    pub x_printer: Printer<'a>,
    /// Prints the values.
    pub printer: Printer<'a>,
    /// Each entry of `x` as a number or in days, unless they are names.
    pub x_numbers: Option<Vec<f64>>,
    /// The values of each series that are not empty, in the order of the axis.
    pub spots: Vec<Vec<Spot<'a>>>,
    /// One for each series, or none.
    pub trends: Vec<Trend>,
}

/// One value of a series, with where its mark starts and ends.
pub(super) struct Spot<'a> {
    pub datum: &'a Datum,
    /// In a stack, the sum of what lies under it.
    pub foot: Option<f64>,
    /// Where its mark ends: the value, plus `foot` in a stack.
    pub tip: f64,
    pub follows_gap: bool,
}

/// The least-squares line of a series, over the `x` that it has values for.
pub(super) struct Trend {
    /// The two ends of the line, each as an `x` and a value.
    pub ends: [(f64, f64); 2],
}

impl Spot<'_> {
    pub(super) fn error_range(&self) -> Option<Range<f64>> {
        let error = self.datum.error.as_f64()?;
        Some((self.tip - error).max(f64::MIN)..(self.tip + error).min(f64::MAX))
    }

    /// Returns the least and the greatest value that its mark reaches.
    pub(super) fn reach(&self) -> Range<f64> {
        self.error_range().unwrap_or(self.tip..self.tip)
    }
}

impl<'a> Plot<'a> {
    pub(super) fn new(
        chart: &'a Chart,
        kind: Kind,
        options: &'a Options,
        language: &'a Language,
    ) -> Result<Self, ChartError> {
        check_size(chart, kind, options)?;
        chart.first_number()?;
        let are_alike = chart.x.iter().all(|x| is_date(x) == is_date(&chart.x[0]));
        let x_numbers = chart.x.iter().map(as_number).collect::<Option<Vec<_>>>();
        let mut plot = Self {
            kind,
            chart,
            options,
            language,
            x_printer: Printer::new(chart.x.iter(), language),
            printer: Printer::new(chart.values(), language),
            x_numbers: x_numbers.filter(|_| are_alike),
            spots: Vec::new(),
            trends: Vec::new(),
        };
        plot.spots = plot.place_spots();
        plot.check_x()?;
        plot.check_values()?;
        plot.trends = plot.fit_trends()?;
        Ok(plot)
    }

    /// Returns the indices of the entries of `x` in the order of the axis.
    pub(super) fn entries_in_order(&self) -> Vec<usize> {
        let mut order = Vec::from_iter(0..self.chart.x.len());
        if let Some(numbers) = &self.x_numbers {
            order.order_by(|left, right| numbers[*left].total_cmp(&numbers[*right]));
        }
        order
    }

    /// Returns the spots of each series. In a stack, positive values pile upwards from zero, and
    /// negative ones downwards.
    fn place_spots(&self) -> Vec<Vec<Spot<'a>>> {
        let mut ranks = vec![0; self.chart.x.len()];
        for (rank, entry) in self.entries_in_order().into_iter().enumerate() {
            ranks[entry] = rank;
        }
        let mut sums = vec![[0.0_f64; 2]; ranks.len()];
        let mut all = Vec::new();
        for series in &self.chart.series {
            let mut data = Vec::from_iter(&series.data);
            if matches!(self.kind, Kind::Lines | Kind::Area) {
                data.order_by_key(|datum| ranks[datum.entry]);
            }
            let mut spots = Vec::new();
            let mut last_rank = None;
            for datum in data {
                let Some(value) = datum.value.as_f64() else {
                    last_rank = None;
                    continue;
                };
                let rank = ranks[datum.entry];
                // In a stack, a series breaks at an entry that it lacks. Drawn straight across, it
                // would cut through the series that have a value there.
                let is_joined =
                    last_rank.is_some_and(|last| !self.options.stack || last + 1 == rank);
                let sum = &mut sums[datum.entry][usize::from(value < 0.0)];
                let foot = self.options.stack.then_some(*sum);
                *sum = (foot.unwrap_or(0.0) + value).clamp(f64::MIN, f64::MAX);
                spots.push(Spot {
                    datum,
                    foot,
                    tip: *sum,
                    follows_gap: !is_joined,
                });
                last_rank = Some(rank);
            }
            all.push(spots);
        }
        all
    }

    /// Returns the places that `x_range` and the guides add to the axis of `x`.
    pub(super) fn further_x(&self) -> impl Iterator<Item = &'a Fact> {
        let guides = self.guides(true).map(|guide| &guide.at);
        guides.chain(self.options.x_range.iter().flatten())
    }

    fn guides(&self, is_x: bool) -> impl Iterator<Item = &'a Guide> {
        self.options
            .guides
            .iter()
            .filter(move |guide| guide.is_x == is_x)
    }

    fn check_x(&self) -> Result<(), ChartError> {
        let (x, range) = (&self.chart.x, self.options.x_range.as_ref());
        let guides = || self.guides(true).map(|guide| &guide.at);
        let ends = range.into_iter().flatten().map(|end| ("x_range", end));
        for (key, place) in ends.chain(guides().map(|at| ("guides", at))) {
            if self.x_numbers.is_none()
                || as_number(place).is_none()
                || is_date(place) != is_date(&x[0])
            {
                let message = format!(
                    "{place} has no place on an axis of entries such as {}",
                    x[0]
                );
                let hint = "give a number if `x` has numbers, or a date if it has dates; names have no places between them";
                return Err(ChartError::misfit(key, message, hint));
            }
        }
        let is_positive = |entry: &&Fact| entry.as_f64() > Some(0.0);
        let mut all = x.iter().chain(self.further_x());
        if self.options.logarithmic_x
            && let Some(entry) = all.find(|entry| !is_positive(entry))
        {
            let message = format!("a logarithmic scale cannot show {entry}");
            return Err(ChartError::misfit(
                "x_scale",
                message,
                "remove `x_scale = \"log\"`",
            ));
        }
        // The round edges of bins may lie outside the range of what they count.
        let entries = x.iter().filter(|_| self.kind != Kind::Histogram);
        check_within("x_range", range, entries.chain(guides()))
    }

    fn check_values(&self) -> Result<(), ChartError> {
        let range = self.options.y_range.as_ref();
        let Range { start, end } = self.value_bounds();
        check_within("y_range", range, [start, end].map(Fact::Float).iter())?;
        let shown = range.map_or(start..end, as_range);
        if self.chart.logarithmic && shown.start <= 0.0 {
            let message = "a logarithmic scale cannot show zero or less";
            return Err(ChartError::misfit(
                "scale",
                message,
                "remove `scale = \"log\"`",
            ));
        }
        let lacks_zero = shown.start > 0.0 || shown.end < 0.0;
        if range.is_some() && lacks_zero && self.kind.starts_at_zero() && !self.chart.logarithmic {
            let message = "bars and areas start at zero, since their sizes would mislead otherwise";
            let hint = "include 0 in `y_range`, or use `kind = \"lines\"` or `\"scatter\"`";
            return Err(ChartError::misfit("y_range", message, hint));
        }
        Ok(())
    }

    /// Returns the range of the values, with their errors and the guides.
    pub(super) fn value_bounds(&self) -> Range<f64> {
        let reaches = self.spots.iter().flatten().map(Spot::reach);
        let ends = reaches.flat_map(|reach| [reach.start, reach.end]);
        bounds(ends.chain(self.guides(false).filter_map(|guide| guide.at.as_f64())))
    }

    /// Returns the axis of the values, with about `most` ticks. It ends at ticks, unless `y_range` says otherwise.
    pub(super) fn value_axis(&self, most: usize) -> Axis {
        let limits = self.options.y_range.as_ref().map(as_range);
        let Range { start, end } = limits.clone().unwrap_or_else(|| self.value_bounds());
        let trends = self
            .trends
            .iter()
            .flat_map(|trend| trend.ends.map(|(_, value)| value));
        let has_zero = self.kind.starts_at_zero() && !self.chart.logarithmic;
        let range = bounds(trends.chain([start, end]).chain(has_zero.then_some(0.0)));
        let axis = if self.chart.logarithmic {
            Axis::logarithmic(&range, most + 2, self.kind.starts_at_zero(), &self.printer)
        } else {
            let whole = self
                .chart
                .values()
                .all(|value| matches!(value.plain(), Fact::Int(_) | Fact::Null));
            Axis::linear(&Steps::covering(&range, most, whole), &self.printer)
        };
        match limits {
            Some(limits) => axis.limited_to(&limits, &self.printer),
            None => axis,
        }
    }

    /// Fits a line to each series as it is drawn. On a logarithmic scale it therefore fits the
    /// logarithms.
    fn fit_trends(&self) -> Result<Vec<Trend>, ChartError> {
        if self.options.trend.is_none() {
            return Ok(Vec::new());
        }
        let refuse = |message| ChartError::misfit("trend", message, "remove `trend`");
        let numbers = self
            .x_numbers
            .as_ref()
            .ok_or_else(|| refuse("a trend needs numbers or dates as `x`"))?;
        let (log_x, log_y) = (self.options.logarithmic_x, self.chart.logarithmic);
        let drawn = |number: f64, log: bool| if log { libm::log10(number) } else { number };
        let meant = |number: f64, log: bool| if log { libm::exp10(number) } else { number };
        let trend = |spots: &Vec<Spot<'_>>| {
            let point = |spot: &Spot<'_>| {
                (
                    drawn(numbers[spot.datum.entry], log_x),
                    drawn(spot.tip, log_y),
                )
            };
            let points = Vec::from_iter(spots.iter().map(point));
            let Fit {
                slope, intercept, ..
            } = Fit::of(&points)?;
            let Range { mut start, mut end } = bounds(points.iter().map(|(x, _)| *x));
            // The line ends where it leaves the author's range.
            if let Some(limits) = self.options.y_range.as_ref().map(as_range)
                && slope != 0.0
            {
                let within = bounds(
                    [limits.start, limits.end].map(|y| (drawn(y, log_y) - intercept) / slope),
                );
                (start, end) = (start.max(within.start), end.min(within.end));
            }
            let ends = [start, end].map(|x| (meant(x, log_x), meant(slope * x + intercept, log_y)));
            let is_drawable = |(_, y): &(f64, f64)| y.is_finite() && (*y > 0.0 || !log_y);
            ends.iter().all(is_drawable).then_some(Trend { ends })
        };
        let trends = self.spots.iter().map(trend).collect::<Option<_>>();
        trends.ok_or_else(|| refuse("a trend needs values at two different `x` in every series"))
    }

    /// Returns the class of a series' bars or area.
    pub(super) fn fill_class(&self, series: usize) -> [(&'static str, &'static str); 1] {
        let class = match self.kind {
            _ if self.options.stack => "layer",
            Kind::Area => "tint",
            _ if STYLES[series].is_hollow => "hollow",
            _ => "solid",
        };
        [("class", class)]
    }

    /// Returns the colour of a trend: that of its series, or that of the text if there is only one
    /// series.
    pub(super) fn trend_ink(&self, series: usize) -> Ink {
        if self.names_series() {
            STYLES[series].ink
        } else {
            Ink::Text
        }
    }

    /// Tells whether the series need names. A single one does not, since the title of the axis
    /// names it.
    pub(super) fn names_series(&self) -> bool {
        self.spots.len() > 1 || self.kind == Kind::Heatmap
    }

    /// Returns the entries of `x` as labels.
    pub(super) fn names(&self) -> Vec<String> {
        self.chart
            .x
            .iter()
            .map(|x| self.x_printer.print(x))
            .collect()
    }

    /// Returns a value as it stands beside a bar that lies on its side.
    pub(super) fn value_lines(&self, value: &Fact) -> Vec<String> {
        wrap(&self.printer.print(value), FONT_SIZE, WIDEST_VALUE)
    }

    /// Returns how many bars stand side by side at one entry.
    pub(super) fn lanes(&self) -> usize {
        if self.options.stack {
            1
        } else {
            self.spots.len()
        }
    }
}

fn check_size(chart: &Chart, kind: Kind, options: &Options) -> Result<(), ChartError> {
    let values = chart.values().count();
    let bars = if options.stack { chart.x.len() } else { values };
    let limit = match kind {
        _ if values > MAX_POINTS => format!("{MAX_POINTS} values"),
        Kind::Heatmap if chart.series.len() > MAX_BARS => format!("{MAX_BARS} rows"),
        Kind::Heatmap => return Ok(()),
        _ if chart.series.len() > MAX_SERIES => format!("{MAX_SERIES} series"),
        _ if kind.has_bars() && bars > MAX_BARS => format!("{MAX_BARS} bars"),
        _ => return Ok(()),
    };
    Err(ChartError::TooLarge(limit))
}

/// Refuses a mark outside the range of its axis, since plotters would draw it on the edge.
pub(super) fn check_within<'a>(
    key: &'static str,
    ends: Option<&[Fact; 2]>,
    mut marks: impl Iterator<Item = &'a Fact>,
) -> Result<(), ChartError> {
    let Some(Range { start, end }) = ends.map(as_range) else {
        return Ok(());
    };
    // The sum of a stack may pass its true value by the error of rounding.
    let slack = end * 1e-12 - start * 1e-12;
    let is_outside = |mark: &&Fact| {
        as_number(mark).is_some_and(|mark| mark < start - slack || mark > end + slack)
    };
    marks.find(is_outside).map_or(Ok(()), |mark| {
        let message = format!("the chart reaches {mark}, which is outside `{key}`");
        let hint = "widen the range, remove it, or `filter` the rows outside it out of `rows`";
        Err(ChartError::misfit(key, message, hint))
    })
}

pub(super) fn is_date(fact: &Fact) -> bool {
    matches!(fact.plain(), Fact::Text(text) if Date::parse(text).is_some())
}

/// Returns a number as it is, and a date in days.
pub(crate) fn as_number(fact: &Fact) -> Option<f64> {
    match fact.plain() {
        Fact::Text(text) => Date::parse(text).map(Date::days),
        other => other.as_f64(),
    }
}

pub(super) fn as_range(ends: &[Fact; 2]) -> Range<f64> {
    bounds(ends.iter().filter_map(as_number))
}

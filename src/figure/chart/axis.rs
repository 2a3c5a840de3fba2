//! An axis of a chart: its range, where it puts a value, and its labelled ticks.

use std::ops::Range;

use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint, Ranged};
use plotters::coord::types::{RangedCoordf64, RangedCoordi64};

use super::printer::Printer;
use crate::base::ordering::Order as _;
use crate::facts::{Format, Precision, Style};

/// One axis. Its coordinates are the values divided by a power of ten, so that huge and tiny values
/// are drawn as exactly as any others.
#[derive(Clone)]
pub(super) struct Axis {
    pub range: Range<f64>,
    pub ticks: Vec<Tick>,
    /// What the labels leave out, such as the year of their days.
    pub note: Option<String>,
    scale: Scale,
}

#[derive(Clone)]
pub(super) struct Tick {
    pub at: f64,
    /// The lines of the label. Empty ones move it down, out of its neighbours' way.
    pub lines: Vec<String>,
}

#[derive(Clone, Copy)]
enum Scale {
    /// One coordinate stands for ten to this power.
    Linear(i32),
    Logarithmic,
}

/// Round numbers at even steps, each a whole number times ten to the `exponent`.
pub(super) struct Steps {
    pub first: i64,
    pub last: i64,
    pub step: i64,
    exponent: i32,
}

impl Steps {
    /// Covers `bounds` with about `most` numbers, which are whole ones if `whole` is set.
    pub(super) fn covering(bounds: &Range<f64>, most: usize, whole: bool) -> Self {
        let size = bounds.start.abs().max(bounds.end.abs());
        // Dividing before subtracting keeps the difference finite.
        let hundredth = match bounds.end / 100.0 - bounds.start / 100.0 {
            0.0 if size == 0.0 => 1.0,
            0.0 => size / 10.0,
            hundredth => hundredth.max(size * 1e-14),
        };
        let least_exponent = if whole { 0 } else { -300 };
        let exponent = (libm::log10(hundredth).floor() as i32).max(least_exponent);
        let mut low = (bounds.start / decimal(1, exponent)).round() as i64;
        let mut high = (bounds.end / decimal(1, exponent)).round() as i64;
        // The division may be off by one, so each end is checked against the exact decimal.
        low -= i64::from(decimal(low, exponent) > bounds.start);
        high += i64::from(decimal(high, exponent) < bounds.end);

        // Plotters' key points are exact for whole numbers, and not for floats.
        let span = (high - low).max(1);
        let points = RangedCoordi64::from(0..span).key_points(most.max(3));
        let step = points.get(1).copied().unwrap_or(span);
        let first = low.div_euclid(step) * step;
        let last = (high + step - 1).div_euclid(step) * step;
        Self {
            first,
            last: last.max(first + step),
            step,
            exponent,
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = i64> + use<> {
        (self.first..=self.last).step_by(self.step as usize)
    }

    pub(super) fn value(&self, coordinate: i64) -> f64 {
        decimal(coordinate, self.exponent)
    }

    /// Returns the decimal places that tell these numbers apart in `format`.
    fn precision(&self, format: &Format) -> Precision {
        let in_percent = if format.style == Style::Percent { 2 } else { 0 };
        let zeros = self.step.ilog10() as i32;
        let needed = -(self.exponent + zeros + in_percent);
        u8::try_from(needed.max(0)).map_or(Precision::Exact, Precision::Digits)
    }
}

impl Axis {
    /// Creates an axis on which a value is its own coordinate.
    pub(super) fn new(range: Range<f64>, ticks: Vec<Tick>) -> Self {
        Self {
            range,
            ticks,
            note: None,
            scale: Scale::Linear(0),
        }
    }

    pub(super) fn linear(steps: &Steps, printer: &Printer<'_>) -> Self {
        let axis = Self {
            scale: Scale::Linear(steps.exponent),
            ..Self::new(steps.first as f64..steps.last as f64, Vec::new())
        };
        let places = steps.iter().map(|at| at as f64);
        let labels = printer.ticks(
            steps.iter().map(|at| steps.value(at)),
            steps.precision(&printer.format),
        );
        axis.with_ticks(places, labels)
    }

    /// Creates an axis of at most `most` powers of ten. For bars it starts below the least value, so
    /// that this value has a bar too.
    pub(super) fn logarithmic(
        bounds: &Range<f64>,
        most: usize,
        for_bars: bool,
        printer: &Printer<'_>,
    ) -> Self {
        let least = libm::log10(bounds.start);
        let first = if for_bars {
            least.ceil() - 1.0
        } else {
            least.floor()
        } as i32;
        let decades = (libm::log10(bounds.end).ceil() as i32 - first).max(1) as usize;
        let every = decades.div_ceil(most.max(2) - 1);
        let last = first + decades.next_multiple_of(every) as i32;
        let powers = (first..=last).step_by(every);
        let labels = printer.ticks(
            powers.clone().map(|power| decimal(1, power)),
            Precision::Exact,
        );
        let axis = Self {
            scale: Scale::Logarithmic,
            ..Self::new(first.into()..last.into(), Vec::new())
        };
        axis.with_ticks(powers.map(f64::from), labels)
    }

    pub(super) fn with_ticks(
        mut self,
        places: impl Iterator<Item = f64>,
        labels: Vec<String>,
    ) -> Self {
        self.ticks = places
            .zip(labels)
            .map(|(at, label)| Tick::new(at, label))
            .collect();
        self.ticks
            .order_by(|left, right| left.at.total_cmp(&right.at));
        self
    }

    /// Makes the axis span just these values, and drops the ticks outside them.
    pub(super) fn cut_to(mut self, values: &Range<f64>) -> Self {
        self.range = self.place(values.start)..self.place(values.end);
        let within = self.range.start - 1e-9..=self.range.end + 1e-9;
        self.ticks.retain(|tick| within.contains(&tick.at));
        self
    }

    /// Cuts the axis to a range that the author chose, whose ends are labelled if too few ticks remain.
    pub(super) fn limited_to(self, values: &Range<f64>, printer: &Printer<'_>) -> Self {
        let axis = self.cut_to(values);
        if axis.ticks.len() >= 2 {
            return axis;
        }
        let labels = printer.ticks([values.start, values.end].into_iter(), Precision::Exact);
        let places = [axis.range.start, axis.range.end];
        axis.with_ticks(places.into_iter(), labels)
    }

    pub(super) fn length(&self) -> f64 {
        self.range.end - self.range.start
    }

    /// Returns the coordinate at which bars start.
    pub(super) fn base(&self) -> f64 {
        match self.scale {
            Scale::Linear(_) => 0.0_f64.clamp(self.range.start, self.range.end),
            Scale::Logarithmic => self.range.start,
        }
    }

    /// Returns the coordinate of `value`.
    pub(super) fn place(&self, value: f64) -> f64 {
        match self.scale {
            Scale::Linear(exponent) => value / decimal(1, exponent),
            Scale::Logarithmic => libm::log10(value),
        }
    }

    /// Returns the label of the tick at a coordinate, with a line break between its lines.
    pub(super) fn label(&self, at: f64) -> String {
        let tick = self.ticks.iter().find(|tick| tick.at == at);
        tick.map(|tick| tick.lines.join("\n")).unwrap_or_default()
    }
}

impl Tick {
    pub(super) fn new(at: f64, label: String) -> Self {
        Self {
            at,
            lines: vec![label],
        }
    }
}

impl Ranged for Axis {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, pixels: (i32, i32)) -> i32 {
        RangedCoordf64::from(self.range.clone()).map(value, pixels)
    }

    /// Returns the ticks. There are no minor ones, so the grid has one line for each label.
    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() {
            return Vec::new();
        }
        self.ticks.iter().map(|tick| tick.at).collect()
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

/// Returns the least and the greatest of `numbers`.
pub(super) fn bounds(numbers: impl IntoIterator<Item = f64>) -> Range<f64> {
    let widen = |range: Range<f64>, number: f64| range.start.min(number)..range.end.max(number);
    numbers.into_iter().fold(f64::MAX..f64::MIN, widen)
}

/// Returns `digits` times ten to the `exponent`. It parses text, because 3 × 0.1 is not 0.3 in
/// floating point.
fn decimal(digits: i64, exponent: i32) -> f64 {
    let number: f64 = format!("{digits}e{exponent}").parse().unwrap_or_default();
    number.clamp(f64::MIN, f64::MAX)
}

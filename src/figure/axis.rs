//! The range and the round numbers of a chart's value axis.

use std::ops::Range;

use crate::facts::Fact;

/// A value axis from tick `first` to tick `last`. Its coordinates count steps between ticks, so
/// that huge and tiny values are mapped alike.
pub(super) struct Axis {
    first: i32,
    last: i32,
    scale: Scale,
}

enum Scale {
    /// One step is `factor` times ten to the `exponent`.
    Linear {
        factor: i32,
        exponent: i32,
    },
    Logarithmic,
}

impl Axis {
    /// Creates a linear axis that covers `values` and zero. If `whole` is set, every tick is a
    /// whole number.
    pub(super) fn linear(values: &[f64], whole: bool) -> Self {
        let least = values.iter().copied().fold(0.0, f64::min);
        let most = values.iter().copied().fold(0.0, f64::max);
        let smallest_step = if whole || most == least { 1.0 } else { 1e-300 };
        // Dividing before subtracting keeps the difference finite.
        let rough_step = (most / 5.0 - least / 5.0).max(smallest_step);
        let exponent = libm::log10(rough_step).floor() as i32;
        let factor = [1, 2, 5]
            .into_iter()
            .find(|factor| decimal(*factor, exponent) >= rough_step)
            .unwrap_or(10);
        let step = decimal(factor, exponent);
        let first = (least / step).floor() as i32;
        Self {
            first,
            last: ((most / step).ceil() as i32).max(first + 1),
            scale: Scale::Linear { factor, exponent },
        }
    }

    /// Creates an axis of powers of ten. For bars it starts below the least value, so that this
    /// value has a bar too.
    pub(super) fn logarithmic(values: &[f64], for_bars: bool) -> Self {
        let powers = || values.iter().map(|value| libm::log10(*value));
        let least = powers().fold(f64::MAX, f64::min);
        let first = if for_bars {
            least.ceil() - 1.0
        } else {
            least.floor()
        } as i32;
        let last = powers().fold(f64::MIN, f64::max).ceil() as i32;
        Self {
            first,
            last: last.max(first + 1),
            scale: Scale::Logarithmic,
        }
    }

    pub(super) fn range(&self) -> Range<f64> {
        self.first.into()..self.last.into()
    }

    /// Returns the coordinate at which bars start.
    pub(super) fn base(&self) -> f64 {
        if matches!(self.scale, Scale::Logarithmic) {
            self.first.into()
        } else {
            0.0
        }
    }

    /// Returns the coordinate of `value`.
    pub(super) fn place(&self, value: &Fact) -> f64 {
        let value = value.as_f64().unwrap_or(0.0);
        match self.scale {
            Scale::Linear { factor, exponent } => value / decimal(factor, exponent),
            Scale::Logarithmic => libm::log10(value),
        }
    }

    /// Returns the coordinate and the value of each labelled tick.
    pub(super) fn ticks(&self) -> impl Iterator<Item = (f64, Fact)> {
        let every = self.last.abs_diff(self.first).div_ceil(7) as usize;
        (self.first..=self.last).step_by(every).map(|step| {
            let value = match self.scale {
                Scale::Linear { factor, exponent } => decimal(step * factor, exponent),
                Scale::Logarithmic => decimal(1, step),
            };
            (step.into(), Fact::Float(value))
        })
    }
}

/// Returns `digits` times ten to the `exponent`. It parses text, because 3 × 0.1 is not 0.3 in
/// floating point.
fn decimal(digits: i32, exponent: i32) -> f64 {
    format!("{digits}e{exponent}").parse().unwrap_or(f64::MAX)
}

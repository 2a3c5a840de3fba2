//! How a value prints: its style, its digits and its unit. Expressions and the JSON ignore all
//! three.

use std::sync::Arc;

use fixed_decimal::{Decimal, SignedRoundingMode, UnsignedRoundingMode};
use serde::Deserialize;

use super::floats::RELIABLE_DIGITS;
use super::{Date, Fact};
use crate::base::diagnostic::{Code, Diagnostic};

const HALF_AWAY_FROM_ZERO: SignedRoundingMode =
    SignedRoundingMode::Unsigned(UnsignedRoundingMode::HalfExpand);

/// A number or a date with its format.
#[derive(Debug, PartialEq)]
pub(crate) struct Formatted {
    /// An `Int`, a `Float`, or the `Text` of a date.
    pub(super) plain: Fact,
    pub(super) format: Format,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Format {
    pub style: Style,
    pub precision: Precision,
    /// The unit as the module writes it, which is also its key under `[units]` in `ui.toml`.
    pub unit: Option<Arc<str>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Style {
    #[default]
    Number,
    Percent,
    Date,
    /// A number whose digits are never grouped, such as a postcode.
    Plain,
    /// A number whose digits are grouped even if it has only four.
    Grouped,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Precision {
    /// All the digits that the number has.
    Exact,
    /// This many decimal places.
    Digits(u8),
    /// This many significant digits.
    Significant(u8),
}

impl Format {
    pub(crate) const NONE: Self = Self {
        style: Style::Number,
        precision: Precision::Exact,
        unit: None,
    };

    /// Tells whether a unit or a per cent sign stands beside the number.
    pub(crate) fn has_unit(&self) -> bool {
        self.unit.is_some() || self.style == Style::Percent
    }

    /// Returns the digits that a reader sees of `number`. A percentage is multiplied by 100 first.
    pub(super) fn round(&self, mut number: Decimal) -> Decimal {
        let last_reliable = number.nonzero_magnitude_start() + 1 - RELIABLE_DIGITS;
        let asks_for_more = match self.precision {
            Precision::Exact => false,
            Precision::Digits(digits) => -i16::from(digits) <= last_reliable,
            Precision::Significant(digits) => i16::from(digits) >= RELIABLE_DIGITS,
        };
        if last_reliable < 0 && !asks_for_more {
            number.round_with_mode(last_reliable, HALF_AWAY_FROM_ZERO);
            number.trim_end();
        }
        if self.style == Style::Percent {
            number.multiply_pow10(2);
            number.trim_start();
        }
        let last_place = |number: &Decimal| match self.precision {
            Precision::Exact => None,
            Precision::Digits(digits) => Some(-i16::from(digits)),
            Precision::Significant(digits) => {
                Some(number.nonzero_magnitude_start() + 1 - i16::from(digits))
            }
        };
        // To three significant digits, 9.996 first becomes 10.00, which has four. The second round
        // makes it 10.0.
        for _ in 0..2 {
            if let Some(place) = last_place(&number) {
                number.round_with_mode(place, HALF_AWAY_FROM_ZERO);
                number.trim_end();
                number.pad_end(place);
            }
        }
        number
    }

    /// Returns a copy of `fact` in which every number or date has this format.
    ///
    /// Empty values stay empty. Text stays as it is if the format only rounds, and is an error if
    /// the format has a unit or a style.
    pub(crate) fn apply(&self, fact: &Fact) -> Result<Fact, Diagnostic> {
        if *self == Self::NONE {
            return Ok(fact.clone());
        }
        match fact {
            Fact::List(items) => {
                let items = items.iter().map(|item| self.apply(item));
                Ok(Fact::List(items.collect::<Result<_, _>>()?))
            }
            Fact::Table(table) => {
                let entries = table
                    .iter()
                    .map(|(key, item)| Ok((key.clone(), self.apply(item)?)));
                Ok(Fact::table(entries.collect::<Result<_, Diagnostic>>()?))
            }
            Fact::Null => Ok(Fact::Null),
            _ if self.style == Style::Date => {
                Date::of(fact)?;
                Ok(fact.with_format(self.clone()))
            }
            _ if fact.as_f64().is_some() => Ok(fact.with_format(self.clone())),
            _ if self.style == Style::Number && self.unit.is_none() => Ok(fact.clone()),
            _ => Err(Diagnostic::error(
                Code::BadValue,
                format!("{fact} is {}, but this format is for numbers", fact.kind()),
            )
            .hint("remove `format` and `unit`, or give a number; `double(…)` reads one from text")),
        }
    }
}

/// Tells whether a number prints with its digits in groups by default.
///
/// A whole number of four digits does not, since it may be a year or a port.
pub(crate) fn is_grouped(number: &Decimal) -> bool {
    let places = number.magnitude_range();
    *places.end() > 3 || (*places.end() == 3 && *places.start() < 0)
}

/// Makes a column or an axis consistent: beside 12,500, the number 1200 prints as 1,200.
pub(crate) fn group_alike(numbers: &mut [Fact]) {
    let is_default = |number: &Fact| number.format().style == Style::Number;
    let prints_grouped =
        |number: &Fact| number.as_decimal().is_some_and(|shown| is_grouped(&shown));
    if !numbers.iter().any(|n| is_default(n) && prints_grouped(n)) {
        return;
    }
    for number in numbers {
        if is_default(number) && number.as_f64().is_some() {
            *number = number.reformatted(|format| format.style = Style::Grouped);
        }
    }
}

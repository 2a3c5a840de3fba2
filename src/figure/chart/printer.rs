//! Prints the numbers of a chart: short in labels, and in full on hover.

use fixed_decimal::Decimal;

use super::FONT_SIZE;
use crate::facts::{Fact, Format, Precision, Style, group_alike};
use crate::figure::text_width;
use crate::locale::Language;

/// A unit that is wider than this is written once, in the title of its axis.
const WIDEST_UNIT: i32 = 36;
/// A number with more digits than this before or after its point is written as 1.5E20.
const MOST_PLACES: i16 = 12;
const MINUS: &str = "\u{2212}";

/// Prints the numbers along one axis, all of which have one format.
pub(super) struct Printer<'a> {
    language: &'a Language,
    pub format: Format,
    long_unit: Option<String>,
}

impl<'a> Printer<'a> {
    pub(super) fn new<'f>(facts: impl Iterator<Item = &'f Fact>, language: &'a Language) -> Self {
        let mut facts = Vec::from_iter(facts.filter(|fact| **fact != Fact::Null).cloned());
        group_alike(&mut facts);
        let format = facts
            .first()
            .map_or(Format::NONE, |fact| fact.format().clone());
        let unit = format.unit.as_ref().map(|unit| language.unit_name(unit));
        Self {
            language,
            format,
            long_unit: unit.filter(|unit| text_width(unit, FONT_SIZE) > WIDEST_UNIT),
        }
    }

    /// Prints a label, which leaves a long unit to the title.
    pub(super) fn print(&self, fact: &Fact) -> String {
        let mut format = fact.format().clone();
        format.unit = format.unit.filter(|_| self.long_unit.is_none());
        let fact = fact.with_format(format);
        match fact.as_decimal() {
            Some(number) if number.nonzero_magnitude_start().abs() > MOST_PLACES => {
                self.with_exponent(&fact, number)
            }
            _ => self.in_full(&fact),
        }
    }

    /// Prints a fact with its unit and all its digits.
    pub(super) fn in_full(&self, fact: &Fact) -> String {
        let Some(number) = fact.as_f64() else {
            return self.language.show(fact.clone());
        };
        let mut format = fact.format().clone();
        if (format.style, self.format.style) == (Style::Number, Style::Grouped) {
            format.style = Style::Grouped;
        }
        let signs = usize::from(number < 0.0);
        self.language
            .show(fact.with_format(format))
            .replacen('-', MINUS, signs)
    }

    /// Returns a number that the chart computed, in the style and the unit of the others.
    pub(super) fn number(&self, number: f64, precision: Precision) -> Fact {
        Fact::Float(number).with_format(Format {
            precision,
            ..self.format.clone()
        })
    }

    pub(super) fn ticks(
        &self,
        numbers: impl Iterator<Item = f64>,
        precision: Precision,
    ) -> Vec<String> {
        let mut ticks = Vec::from_iter(numbers.map(|number| self.number(number, precision)));
        group_alike(&mut ticks);
        ticks.iter().map(|tick| self.print(tick)).collect()
    }

    fn with_exponent(&self, fact: &Fact, mut number: Decimal) -> String {
        let locale = &self.language.locale;
        let exponent = number.nonzero_magnitude_start();
        number.multiply_pow10(-exponent);
        number.trim_start();
        number.trim_end();
        let percent = (fact.format().style == Style::Percent).then(|| "%".to_owned());
        let unit = fact.format().unit.as_ref();
        let unit = unit.map(|unit| format!("\u{a0}{}", self.language.unit_name(unit)));
        let signs: String = percent.into_iter().chain(unit).collect();
        let exponent = locale.number(&exponent.into());
        format!("{}E{exponent}", locale.number(&number)).replace('-', MINUS) + &signs
    }

    /// Returns the title of the axis, with the unit that its numbers leave out.
    pub(super) fn title(&self, title: &str) -> String {
        with_note(title, self.long_unit.as_deref())
    }
}

pub(super) fn with_note(title: &str, note: Option<&str>) -> String {
    match note {
        None => title.to_owned(),
        Some(note) if title.is_empty() => note.to_owned(),
        Some(note) => format!("{title} ({note})"),
    }
}

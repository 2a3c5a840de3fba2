//! Prints a number or a date in its format: as a percentage, ungrouped, or with a unit.

use fixed_decimal::{Decimal, Sign};
use icu_decimal::DecimalFormatter;

use super::words::Part;
use super::{DateLength, Language, Locale};
use crate::facts::{Date, Fact, Style};

/// The name by which a word under `[units]` places the number.
pub(super) const UNIT_VALUE: &str = "value";

/// The units that follow their number without a space.
const CLOSE_UNITS: [&str; 4] = ["°", "′", "″", "×"];

/// Tells whether ICU writes numbers as the root locale does, as for any language that it lacks.
pub(super) fn writes_as_root(numbers: &DecimalFormatter) -> bool {
    let mut sample = Decimal::from(12_345_678);
    sample.multiply_pow10(-1);
    numbers.format(&sample).to_string() == "1,234,567.8"
}

impl Locale {
    /// Writes a number. For some small languages ICU4X falls back to 1,092, which their readers
    /// would take for a fraction. Those get their own marks from `patterns.tsv`.
    pub(super) fn write(&self, formatter: &DecimalFormatter, number: &Decimal) -> String {
        let written = formatter.format(number).to_string();
        if self.has_root_numbers {
            self.patterns.with_own_symbols(&written)
        } else {
            written
        }
    }

    pub(crate) fn date(&self, date: Date, length: DateLength) -> String {
        let own_digit = |c: char| match c.to_digit(10) {
            Some(digit) => self.number(&digit.into()),
            None => c.to_string(),
        };
        let text = self.patterns.date(date, length);
        text.chars().map(own_digit).collect()
    }

    /// Writes a number of hundredths as a percentage.
    fn percent(&self, hundredths: &Decimal) -> String {
        let digits = self.number(&hundredths.clone().with_sign(Sign::None));
        self.patterns
            .percent(&digits, hundredths.sign == Sign::Negative)
    }
}

impl Language {
    /// Prints a number or a date in its format. Returns `None` for any other fact.
    pub(super) fn print_formatted(&self, fact: &Fact) -> Option<String> {
        let format = fact.format();
        let number = match format.style {
            Style::Date => return Some(self.locale.date(Date::of(fact).ok()?, DateLength::Long)),
            Style::Number => self.locale.number(&fact.as_decimal()?),
            Style::Grouped => self.locale.grouped(&fact.as_decimal()?),
            Style::Percent => self.locale.percent(&fact.as_decimal()?),
            Style::Plain => self
                .locale
                .write(&self.locale.ungrouped, &fact.as_decimal()?),
        };
        let Some(unit) = format.unit.as_deref() else {
            return Some(number);
        };
        let key = format!("units.{unit}");
        let has_place = |key| Some(self.words.get(key)?.placeholders().count() > 0);
        if has_place(&key) == Some(true) {
            let bare = fact.reformatted(|format| format.unit = None);
            let phrase = self.try_message(&key, |name| (name == UNIT_VALUE).then(|| bare.clone()));
            if phrase.is_some() {
                return phrase;
            }
        }
        Some(match self.unit_name(unit).as_str() {
            "%" if format.style == Style::Number => self.locale.percent(&fact.as_decimal()?),
            name if CLOSE_UNITS.contains(&name) => format!("{number}{name}"),
            name => format!("{number}\u{a0}{name}"),
        })
    }

    /// Returns what a unit is called without a number, as in the title of an axis.
    pub(crate) fn unit_name(&self, unit: &str) -> String {
        let Some(word) = self.words.get(&format!("units.{unit}")) else {
            return unit.to_owned();
        };
        let parts = word.parts.iter().map(|part| match part {
            Part::Text(text) => text.as_str(),
            Part::Value(placeholder) => placeholder.forms.last().map_or("", String::as_str),
        });
        let name = parts.collect::<String>().replace('#', "");
        name.trim().to_owned()
    }
}

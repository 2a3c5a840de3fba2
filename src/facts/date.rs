//! Dates of the Gregorian calendar, as ISO 8601 writes them.

use super::Fact;
use crate::base::diagnostic::{Code, Diagnostic};

const SECONDS_A_DAY: f64 = 86_400.0;

/// A day, or a whole month.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Date {
    pub year: i32,
    /// January is 1.
    pub month: u8,
    pub day: Option<u8>,
    /// The seconds from the start of this day in UTC, if a time was given.
    seconds: i32,
}

impl Date {
    pub(crate) fn new(year: i32, month: u8, day: u8) -> Self {
        Self {
            year,
            month,
            day: Some(day),
            seconds: 0,
        }
    }

    /// Reads `2026-09`, `2026-09-01`, or a day with a time as RFC 3339 has it.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let is_month = text.len() == "2026-09".len();
        let whole = if is_month {
            format!("{text}-01")
        } else {
            text.to_owned()
        };
        let toml::value::Datetime { date, time, offset } = whole.parse().ok()?;
        let date = date.filter(|date| date.year > 0)?;
        let ahead = match offset {
            Some(toml::value::Offset::Custom { minutes }) => i32::from(minutes),
            _ => 0,
        };
        let seconds = time.map_or(0, |time| {
            let minutes = i32::from(time.hour) * 60 + i32::from(time.minute) - ahead;
            minutes * 60 + i32::from(time.second.unwrap_or(0))
        });
        Some(Self {
            year: date.year.into(),
            month: date.month,
            day: (!is_month).then_some(date.day),
            seconds,
        })
    }

    /// Returns the date that a fact's text holds.
    pub(crate) fn of(fact: &Fact) -> Result<Self, Diagnostic> {
        let date = match fact.plain() {
            Fact::Text(text) => Self::parse(text),
            _ => None,
        };
        date.ok_or_else(|| {
            Diagnostic::error(Code::BadValue, format!("{fact} is not a date")).hint(
                "a date is text such as 2026-09-01, 2026-09 or 2026-09-01T14:30:00Z, \
                 and names a day that exists; for a year alone, use `format = \"plain\"`",
            )
        })
    }

    /// Returns the days since the start of the year 1, with the time of day as their fraction.
    pub(crate) fn days(self) -> f64 {
        let past_years = self.year - 1;
        let leap_days = past_years / 4 - past_years / 100 + past_years / 400;
        let past_months = (1..self.month).map(|month| i32::from(days_in(self.year, month)));
        let past_days = i32::from(self.day.unwrap_or(1)) - 1;
        let days = past_years * 365 + leap_days + past_months.sum::<i32>() + past_days;
        f64::from(days) + f64::from(self.seconds) / SECONDS_A_DAY
    }

    /// Returns the start of the next day.
    pub(crate) fn next_day(self) -> Self {
        match self.day.unwrap_or(1) {
            day if day < days_in(self.year, self.month) => {
                Self::new(self.year, self.month, day + 1)
            }
            _ => self.next_month(),
        }
    }

    /// Returns the first day of the next month.
    pub(crate) fn next_month(self) -> Self {
        match self.month {
            12 => Self::new(self.year + 1, 1, 1),
            month => Self::new(self.year, month + 1, 1),
        }
    }
}

fn days_in(year: i32, month: u8) -> u8 {
    let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    match month {
        2 => 28 + u8::from(is_leap),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn days_are_counted_as_python_counts_them() {
        // Each is `date.fromisoformat(text).toordinal() - 1`.
        for (text, days) in [
            ("0001-01-01", 0.0),
            ("1900-03-01", 693_654.0),
            ("2000-03-01", 730_179.0),
            ("2026-09", 739_859.0),
            ("2026-09-01T14:00:00+02:00", 739_859.5),
            ("2026-09-01 06:00", 739_859.25),
        ] {
            assert_eq!(Date::parse(text).unwrap().days(), days, "{text}");
        }
    }

    #[test]
    fn a_day_that_does_not_exist_is_no_date() {
        let texts = "2026-02-29 1900-02-29 2026-04-31 2026-13 2026 01.09.2026 12:30:00 0000-01-01";
        for text in texts.split(' ') {
            assert_eq!(Date::parse(text), None, "{text}");
        }
        assert!(Date::parse("2000-02-29").is_some());
    }
}

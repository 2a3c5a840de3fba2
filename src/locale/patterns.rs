//! How a language writes percentages and dates, from `patterns.tsv`.
//!
//! ICU4X has these too, but only in crates that bring every calendar, time zone and currency along.

use crate::facts::Date;

const TABLE: &str = include_str!("patterns.tsv");

/// The patterns for a language that the table lacks. Its dates are written as in ISO 8601.
const NEUTRAL: [&str; 7] = [
    ROOT_SYMBOLS,
    "#%",
    "-#%",
    ISO_DAY,
    ISO_MONTH,
    ISO_DAY,
    ISO_MONTH,
];
const ROOT_SYMBOLS: &str = "0123456789.,";
const ISO_DAY: &str = "{y}-[01|02|03|04|05|06|07|08|09|10|11|12]-{dd}";
const ISO_MONTH: &str = "{y}-[01|02|03|04|05|06|07|08|09|10|11|12]";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum DateLength {
    /// September 1, 2026, or September 2026.
    Long,
    /// Sep 1, or Sep 2026.
    Short,
}

pub(super) struct Patterns {
    /// The ten digits, the decimal mark and the mark between groups.
    symbols: &'static str,
    percent: &'static str,
    negative_percent: &'static str,
    long_day: &'static str,
    long_month: &'static str,
    short_day: &'static str,
    short_month: &'static str,
}

impl Patterns {
    pub(super) fn new(tag: &str) -> Self {
        let mut cells = NEUTRAL;
        // The row of `de` comes before that of `de-AT`, which gives only what differs.
        for (row_tag, row) in TABLE.lines().filter_map(|line| line.split_once('\t')) {
            let rest = tag.strip_prefix(row_tag);
            if rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('-')) {
                let pairs = cells.iter_mut().zip(row.split('\t'));
                for (cell, own) in pairs.filter(|(_, own)| !own.is_empty()) {
                    *cell = own;
                }
            }
        }
        Self {
            symbols: cells[0],
            percent: cells[1],
            negative_percent: cells[2],
            long_day: cells[3],
            long_month: cells[4],
            short_day: cells[5],
            short_month: cells[6],
        }
    }

    /// Rewrites a number such as 1,234.5 in the language's own digits and marks.
    pub(super) fn with_own_symbols(&self, number: &str) -> String {
        let own = |c: char| self.symbols.chars().nth(ROOT_SYMBOLS.find(c)?);
        number.chars().map(|c| own(c).unwrap_or(c)).collect()
    }

    /// Puts the signs of a percentage around its digits.
    pub(super) fn percent(&self, digits: &str, is_negative: bool) -> String {
        let pattern = if is_negative {
            self.negative_percent
        } else {
            self.percent
        };
        pattern.replace('#', digits)
    }

    /// Returns a date, with the digits 0 to 9 in any language.
    pub(super) fn date(&self, date: Date, length: DateLength) -> String {
        let pattern = match (length, date.day) {
            (DateLength::Long, Some(_)) => self.long_day,
            (DateLength::Long, None) => self.long_month,
            (DateLength::Short, Some(_)) => self.short_day,
            (DateLength::Short, None) => self.short_month,
        };
        let (before, rest) = pattern.split_once('[').unwrap_or_default();
        let (months, after) = rest.split_once(']').unwrap_or_default();
        let month = months.split('|').nth(usize::from(date.month) - 1);
        let day = date.day.unwrap_or(1);
        [before, month.unwrap_or_default(), after]
            .concat()
            .replace("{y}", &date.year.to_string())
            .replace("{dd}", &format!("{day:02}"))
            .replace("{d}", &day.to_string())
    }
}

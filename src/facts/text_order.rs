//! Which texts may be put in order.
//!
//! Letter by letter, `1200 ms` comes before `900 ms`, and `3.10` before `3.9`. So text with digits has an order only
//! if it is a date, or if the author asks for the natural one.

use std::cmp::Ordering;

use super::Date;

/// How a set of texts is put in order.
pub(crate) enum TextOrder<'a> {
    Letters,
    Dates,
    /// This text has digits, so the author must say how to order it.
    Unknown(&'a str),
}

impl<'a> TextOrder<'a> {
    pub(crate) fn of(mut texts: impl Iterator<Item = &'a str> + Clone) -> Self {
        let mut with_digits = texts.clone().filter(|text| text.contains(char::is_numeric));
        let is_no_date = |text: &&str| Date::parse(text).is_none();
        match with_digits.clone().next() {
            None => Self::Letters,
            Some(_) if !texts.any(|text| is_no_date(&text)) => Self::Dates,
            Some(first) => Self::Unknown(with_digits.find(is_no_date).unwrap_or(first)),
        }
    }
}

/// Returns a number by which dates sort, whatever their time zones: the microseconds since the
/// start of the year 1.
pub(crate) fn instant(date: &str) -> Option<i64> {
    let seconds = (Date::parse(date)?.days() * 86_400.0).round() as i64;
    let decimals = date.split_once('.').map_or("", |(_, rest)| rest).bytes();
    let digits = decimals
        .take_while(u8::is_ascii_digit)
        .chain([b'0'; 6])
        .take(6);
    Some(digits.fold(seconds, |count, digit| count * 10 + i64::from(digit - b'0')))
}

/// Compares letter by letter, with each run of digits as one whole number: `run9` comes before `run10`.
pub(super) fn natural(left: &str, right: &str) -> Ordering {
    fn parts(text: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        let runs = text
            .as_bytes()
            .chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        runs.map(|run| {
            let zeros = run.iter().take_while(|byte| **byte == b'0').count();
            let first = if run[0].is_ascii_digit() {
                b'0'
            } else {
                run[0]
            };
            (first, run.len() - zeros, &run[zeros..])
        })
    }
    parts(left).cmp(parts(right)).then_with(|| left.cmp(right))
}

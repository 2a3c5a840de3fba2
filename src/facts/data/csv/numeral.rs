//! Numbers as spreadsheets spell them in different countries.

use crate::base::diagnostic::Diagnostic;
use crate::facts::Fact;
use crate::facts::data::number;

/// Between thousands in any country.
const GAPS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];
const MINUS: [char; 3] = ['-', '−', '–'];

/// The sign before the fraction. The other one may group thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
pub(super) enum Mark {
    #[serde(rename = ".")]
    Point,
    #[serde(rename = ",")]
    Comma,
}

/// What the spelling of a number says about its decimal mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Numeral {
    /// The same number with either.
    Plain,
    Only(Mark),
    /// Such as `1.234`: a different number with each.
    Ambiguous,
}

impl Numeral {
    pub(super) fn of(text: &str) -> Option<Self> {
        match (
            Parts::of(text, Mark::Point).is_some(),
            Parts::of(text, Mark::Comma).is_some(),
        ) {
            (true, true) if text.contains(['.', ',']) => Some(Self::Ambiguous),
            (true, true) => Some(Self::Plain),
            (true, false) => Some(Self::Only(Mark::Point)),
            (false, true) => Some(Self::Only(Mark::Comma)),
            (false, false) => None,
        }
    }
}

/// `None` if the text is no number with this mark.
pub(super) fn value(text: &str, mark: Mark) -> Option<Result<Fact, Diagnostic>> {
    let Parts {
        is_negative,
        whole,
        fraction,
        exponent,
    } = Parts::of(text, mark)?;
    let sign = is_negative.then_some('-');
    let whole: String = sign
        .into_iter()
        .chain(whole.chars().filter(char::is_ascii_digit))
        .collect();
    Some(match (fraction, exponent) {
        (None, None) => number::whole(&whole, 10),
        (Some(fraction), None) => number::float(&format!("{whole}.{fraction}")),
        (_, Some(exponent)) => {
            number::float(&format!("{whole}.{}e{exponent}", fraction.unwrap_or("0")))
        }
    })
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

struct Parts<'a> {
    is_negative: bool,
    whole: &'a str,
    fraction: Option<&'a str>,
    exponent: Option<&'a str>,
}

impl<'a> Parts<'a> {
    fn of(text: &'a str, mark: Mark) -> Option<Self> {
        let (decimal, grouping) = if mark == Mark::Point {
            ('.', ',')
        } else {
            (',', '.')
        };
        let split = |text: &'a str, at: &[char]| {
            text.split_once(at)
                .map_or((text, None), |(a, b)| (a, Some(b)))
        };
        let unsigned = text
            .strip_prefix(MINUS)
            .or_else(|| text.strip_prefix('+'))
            .unwrap_or(text);
        let (mantissa, exponent) = split(unsigned, &['e', 'E']);
        let (whole, fraction) = split(mantissa, &[decimal]);
        let whole_fits = match whole {
            "" => fraction.is_some(),
            _ if whole.starts_with('0') => whole == "0",
            _ => is_digits(whole) || (exponent.is_none() && is_grouped(whole, grouping)),
        };
        let exponent_fits =
            exponent.is_none_or(|text| is_digits(text.strip_prefix(['+', '-']).unwrap_or(text)));
        let parts = Self {
            is_negative: text.starts_with(MINUS),
            whole,
            fraction,
            exponent,
        };
        (whole_fits && fraction.is_none_or(is_digits) && exponent_fits).then_some(parts)
    }
}

/// In threes, or with commas in the Indian way: 12,34,567.
fn is_grouped(whole: &str, grouping: char) -> bool {
    let Some(gap) = whole
        .chars()
        .find(|c| !c.is_ascii_digit())
        .filter(|c| *c == grouping || GAPS.contains(c))
    else {
        return false;
    };
    let in_groups_of = |size: usize| {
        let mut groups = whole.split(gap);
        groups.next().is_some_and(|first| first.len() <= size)
            && groups.next_back().is_some_and(|last| last.len() == 3)
            && groups.all(|group| group.len() == size)
    };
    whole.split(gap).all(is_digits) && (in_groups_of(3) || (gap == ',' && in_groups_of(2)))
}

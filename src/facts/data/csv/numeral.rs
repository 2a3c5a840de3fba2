//! Numbers as spreadsheets spell them in different countries.

use serde::Deserialize;

/// What stands between thousands in any country.
const GAPS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];
const MINUS: [char; 3] = ['-', '−', '–'];
const MISSING: [&str; 15] = [
    "", "na", "n/a", "#n/a", "n.a.", "null", "\\n", "-", "--", "–", "—", "?", ".", "..", "...",
];

/// The sign before the fraction. The other one may group thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(super) enum Mark {
    #[serde(rename = ".")]
    Point,
    #[serde(rename = ",")]
    Comma,
}

impl Mark {
    pub(super) fn sign(self) -> char {
        if self == Self::Point { '.' } else { ',' }
    }

    pub(super) fn other(self) -> Self {
        if self == Self::Point {
            Self::Comma
        } else {
            Self::Point
        }
    }
}

/// What the spelling of a number says about its decimal mark.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Numeral {
    Either,
    Only(Mark),
}

impl Numeral {
    pub(super) fn of(text: &str) -> Option<Self> {
        match (is_number(text, Mark::Point), is_number(text, Mark::Comma)) {
            (true, true) => Some(Self::Either),
            (true, false) => Some(Self::Only(Mark::Point)),
            (false, true) => Some(Self::Only(Mark::Comma)),
            (false, false) => None,
        }
    }
}

/// Spells a number as Rust reads it, if the text is one with this mark.
pub(super) fn plain(text: &str, mark: Mark) -> Option<String> {
    let respell = |c| match c {
        '0'..='9' | 'e' | 'E' => Some(c),
        _ if c == mark.sign() => Some('.'),
        _ => MINUS.contains(&c).then_some('-'),
    };
    is_number(text, mark).then(|| text.chars().filter_map(respell).collect())
}

/// Recognises what people and programs write where there is no value.
pub(super) fn is_missing(text: &str) -> bool {
    MISSING.iter().any(|known| text.eq_ignore_ascii_case(known))
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_number(text: &str, mark: Mark) -> bool {
    let unsigned = text
        .strip_prefix(|c| c == '+' || MINUS.contains(&c))
        .unwrap_or(text);
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unzip();
    let mantissa = mantissa.unwrap_or(unsigned);
    let (whole, fraction) = mantissa.split_once(mark.sign()).unzip();
    let whole_fits = match whole.unwrap_or(mantissa) {
        "" => fraction.is_some(),
        whole if whole.starts_with('0') => whole == "0",
        whole => is_digits(whole) || (exponent.is_none() && is_grouped(whole, mark.other().sign())),
    };
    let is_signed = |text: &str| is_digits(text.strip_prefix(['+', '-']).unwrap_or(text));
    whole_fits && fraction.is_none_or(is_digits) && exponent.is_none_or(is_signed)
}

/// Recognises groups of three, or commas in the Indian way: 12,34,567.
fn is_grouped(whole: &str, grouping: char) -> bool {
    let gap = whole.chars().find(|c| !c.is_ascii_digit());
    let Some(gap) = gap.filter(|c| *c == grouping || GAPS.contains(c)) else {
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

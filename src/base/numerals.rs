//! Numbers, versions and dates that are stored as text, whose order as text may not be their own.

use std::sync::LazyLock;

use regex::Regex;

/// What may stand before the digits of an amount or a version.
const SIGNS: [char; 11] = ['+', '-', '−', '~', '≈', '.', '$', '€', '£', '¥', 'v'];

/// How texts are put in order.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Collation {
    CodePoints,
    /// Each run of digits counts as a whole number, as in a table.
    Numeric,
}

struct Patterns {
    number: Regex,
    /// One number that is not negative, with any unit; or a time of day.
    amount: Regex,
    version: Regex,
    /// A date that starts with its day, or a time on a clock of twelve hours.
    out_of_order: Regex,
    year_first: Regex,
    /// Captures the letter before the time, the time and the zone.
    iso_date: Regex,
}

static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| {
    let regex =
        |pattern: &str| Regex::new(&pattern.replace(r"\d", "[0-9]")).expect("the pattern is valid");
    Patterns {
        number: regex(r"^[-+−]?\d+([.,]\d+)*([eE][-+]?\d+)?$"),
        amount: regex(r"^[+~≈$€£¥v]?\d+(:\d\d)*([.,]\d+)?[^0-9]*$"),
        version: regex(r"^v?\d+(\.\d+){2,}$"),
        out_of_order: regex(
            r"^(\d\d?\.\d\d?\.\d{4}|\d\d\.\d\d\.\d\d|\d\d?(:\d\d)* ?(?i:[ap]\.?m\.?))$",
        ),
        year_first: regex(r"^\d{4}([-/. ]?[QWH]?\d\d?)+$"),
        iso_date: regex(
            r"^\d{4}(?:-\d\d(?:-\d\d(?:([T ])(\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|UTC|[-+][0-9:]+)?)?)?)?$",
        ),
    }
});

/// Returns whether the whole text is a number.
pub(crate) fn is_number(text: &str) -> bool {
    const LONGEST: usize = 64;
    text.len() <= LONGEST && PATTERNS.number.is_match(text)
}

/// Returns two of `texts` that start with a number, and that `collation` may put in the wrong order.
pub(crate) fn doubtful_pair<'a>(
    texts: impl IntoIterator<Item = &'a str>,
    collation: Collation,
) -> Option<(&'a str, &'a str)> {
    let mut numerals = texts.into_iter().filter(|text| starts_with_number(text));
    let mut previous = numerals.next()?;
    numerals
        .map(|text| (std::mem::replace(&mut previous, text), text))
        .find(|(left, right)| !is_ordered_rightly(left, right, collation))
}

fn starts_with_number(text: &str) -> bool {
    let unsigned = text.trim_start().trim_start_matches(SIGNS);
    unsigned.starts_with(|c: char| c.is_ascii_digit())
}

fn is_ordered_rightly(left: &str, right: &str, collation: Collation) -> bool {
    if left == right {
        return true;
    }
    let patterns = &*PATTERNS;
    let are_both = |pattern: &Regex| pattern.is_match(left) && pattern.is_match(right);
    let is_alike = match collation {
        Collation::CodePoints => shape(left).eq(shape(right)),
        Collation::Numeric => {
            let ((left_sign, left), (right_sign, right)) =
                (around_whole(left), around_whole(right));
            left_sign == right_sign && shape(left).eq(shape(right))
        }
    };
    if are_both(&patterns.out_of_order) {
        return false;
    }
    if is_alike && (are_both(&patterns.amount) || are_both(&patterns.year_first)) {
        return true;
    }
    if are_both(&patterns.version) {
        return is_alike || collation == Collation::Numeric;
    }
    are_comparable_dates(left, right)
}

/// Times compare only if they are written alike, and in one zone.
fn are_comparable_dates(left: &str, right: &str) -> bool {
    let dates = [left, right].map(|text| PATTERNS.iso_date.captures(text));
    let [Some(left), Some(right)] = dates else {
        return false;
    };
    let [left, right] = [left, right].map(|date| {
        let zone = date.get(3).map(|zone| zone.as_str());
        Some((date.get(1)?.as_str(), date.get(2)?.len(), zone))
    });
    left.is_none() || right.is_none() || left == right
}

/// Returns the text's bytes, with every digit as a zero.
fn shape(text: &str) -> impl Iterator<Item = u8> {
    let hide = |byte: u8| if byte.is_ascii_digit() { b'0' } else { byte };
    text.bytes().map(hide)
}

/// Returns what stands before and after the first run of digits.
fn around_whole(text: &str) -> (&str, &str) {
    let is_digit = |c: char| c.is_ascii_digit();
    let (sign, rest) = text.split_at(text.find(is_digit).unwrap_or(0));
    (sign, rest.trim_start_matches(is_digit))
}

//! Numbers, versions and dates that are stored as text, whose order as text may not be their own.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

/// What may stand before the digits of an amount or a version.
const SIGNS: [char; 11] = ['+', '-', '−', '~', '≈', '.', '$', '€', '£', '¥', 'v'];

/// The months in the languages of the interface, and the English days of the week.
const CALENDAR: &str = "january february march april may june july august september october november december \
    monday tuesday wednesday thursday friday saturday sunday \
    januar februar märz mai juni juli oktober dezember \
    janvier février mars avril juin juillet août septembre octobre novembre décembre \
    enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre \
    gennaio febbraio aprile maggio giugno luglio settembre ottobre dicembre \
    styczeń luty marzec kwiecień maj czerwiec lipiec sierpień wrzesień październik listopad grudzień \
    январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь \
    січень лютий березень квітень травень червень липень серпень вересень жовтень листопад грудень";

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
    /// A number inside a text, with its groups, decimals or minutes.
    inner_number: Regex,
    /// Captures the year at the end of a text, which after a quarter or half may have two digits.
    last_year: Regex,
    /// A common unit or multiple, or none.
    unit: Regex,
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
        inner_number: regex(r"\d+([.,:]\d+|[ '\u{a0}\u{202f}]\d{3}(?-u:\b))*"),
        last_year: regex(r"(?:[^0-9](?:19|20)|^[QH]\d[^0-9]+)(\d\d)$"),
        unit: regex(r"^ ?(|[kKMG]|bn|([kKMGT]i?)?B|[nµμum]?s|min|h|[kcm]?m|[km]?g)$"),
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

/// Returns two of `texts` that hold numbers or dates, and that `collation` may put in the wrong order.
pub(crate) fn doubtful_pair<'a>(
    texts: impl Iterator<Item = &'a str> + Clone,
    collation: Collation,
) -> Option<(&'a str, &'a str)> {
    doubtful_numerals(texts.clone(), collation)
        .or_else(|| different_months(texts.clone()))
        .or_else(|| doubtful_labels(texts, collation))
}

fn doubtful_numerals<'a>(
    texts: impl Iterator<Item = &'a str>,
    collation: Collation,
) -> Option<(&'a str, &'a str)> {
    let mut numerals = texts.filter(|text| starts_with_number(text));
    let mut previous = numerals.next()?;
    numerals
        .map(|text| (std::mem::replace(&mut previous, text), text))
        .find(|(left, right)| !is_ordered_rightly(left, right, collation))
}

/// Jan and May are also people, so the names count only where they are most of the texts.
fn different_months<'a>(
    texts: impl Iterator<Item = &'a str> + Clone,
) -> Option<(&'a str, &'a str)> {
    let mut dates = texts.clone().filter_map(|text| Some((month(text)?, text)));
    let are_most = dates.clone().count() * 2 > texts.filter(|text| !text.is_empty()).count();
    let (first_month, first) = dates.next().filter(|_| are_most)?;
    let (_, other) = dates.find(|(month, _)| *month != first_month)?;
    Some((first, other))
}

/// Returns the month or weekday that starts `text`, if it stands alone or before a number.
fn month(text: &str) -> Option<&str> {
    static NAMES: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        let with_short_forms = |name: &'static str| {
            let ends = name.char_indices().skip(3).take(2);
            ends.map(|(end, _)| &name[..end]).chain([name])
        };
        CALENDAR.split(' ').flat_map(with_short_forms).collect()
    });
    let text = text.trim();
    let rest = text.trim_start_matches(char::is_alphabetic);
    let word = &text[..text.len() - rest.len()];
    let is_date = matches!(rest, "" | ".") || rest.contains(|c: char| c.is_ascii_digit());
    (is_date && NAMES.contains(&*word.to_lowercase())).then_some(word)
}

/// Looks among texts such as `week 9`. Sorting makes neighbours of those that start alike.
fn doubtful_labels<'a>(
    texts: impl Iterator<Item = &'a str>,
    collation: Collation,
) -> Option<(&'a str, &'a str)> {
    let is_label = |text: &&str| {
        text.trim_start().starts_with(char::is_alphabetic)
            && text.contains(|c: char| c.is_ascii_digit())
            && !starts_with_number(text)
    };
    let mut labels: Vec<&str> = texts.filter(is_label).collect();
    labels.sort_unstable();
    labels.dedup();
    let mut pairs = labels.windows(2).map(|pair| (pair[0], pair[1]));
    pairs.find(|(left, right)| is_misled_by_number(left, right, collation))
}

/// Tells whether two texts first differ in a number, which may not give their order. `left` is the lesser by letters.
fn is_misled_by_number(left: &str, right: &str, collation: Collation) -> bool {
    let patterns = &*PATTERNS;
    let [in_left, in_right] = [left, right].map(|text| patterns.inner_number.find_iter(text));
    let differing = in_left
        .zip(in_right)
        .find(|(a, b)| a.as_str() != b.as_str());
    let Some((a, b)) = differing.filter(|(a, b)| left[..a.start()] == right[..b.start()]) else {
        return false;
    };
    let years = [left, right].map(|text| Some(patterns.last_year.captures(text)?.get(1)?.as_str()));
    let is_year_last = a.len() <= 2 && matches!(years, [Some(one), Some(other)] if one != other);
    let units = [&left[a.end()..], &right[b.end()..]];
    let has_two_units = left[..a.start()].ends_with(' ')
        && units[0] != units[1]
        && units.iter().all(|unit| patterns.unit.is_match(unit));
    let is_in_order = match (a.as_str().parse::<u64>(), b.as_str().parse::<u64>()) {
        (Ok(a), Ok(b)) => a <= b || collation == Collation::Numeric,
        _ => is_ordered_rightly(a.as_str(), b.as_str(), collation),
    };
    is_year_last || has_two_units || !is_in_order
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

//! Numbers as spreadsheets spell them in different countries.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;

/// What people and programs write for "no value".
const MISSING: [&str; 15] = [
    "", "na", "n/a", "#n/a", "n.a.", "null", "\\n", "-", "--", "–", "—", "?", ".", "..", "...",
];

/// The sign before a number's decimals. The other of the two signs may group its thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(super) enum DecimalMark {
    #[serde(rename = ".")]
    Point,
    #[serde(rename = ",")]
    Comma,
}

/// Matches the numbers that have this decimal mark and this sign between thousands.
fn pattern(mark: char, group: char) -> Regex {
    let fraction = format!("[{mark}][0-9]+");
    let bare = format!("((0|[1-9][0-9]*)({fraction})?|{fraction})([eE][+-]?[0-9]+)?");
    let thousands = format!("([{group}][0-9]{{3}})+|([ \u{a0}\u{202f}\u{2009}'’][0-9]{{3}})+");
    let grouped = format!("[1-9][0-9]{{0,2}}({thousands})");
    let indian = format!("[1-9][0-9]?([{group}&&,][0-9]{{2}})+,[0-9]{{3}}");
    let number = format!("^[-+−–]?({bare}|({grouped}|{indian})({fraction})?)$");
    Regex::new(&number).expect("the pattern is valid")
}

pub(super) fn fits(text: &str, mark: DecimalMark) -> bool {
    static BOTH: LazyLock<[Regex; 2]> = LazyLock::new(|| [pattern('.', ','), pattern(',', '.')]);
    // The first two tests decide most cells, in a fraction of the pattern's time.
    is_plain(text, mark)
        || (text.as_bytes().last().is_some_and(u8::is_ascii_digit)
            && BOTH[usize::from(mark == DecimalMark::Comma)].is_match(text))
}

/// Returns whether this is a number like `12` or `-0.5`, which Rust reads as it stands.
fn is_plain(text: &str, mark: DecimalMark) -> bool {
    let ([b'-', unsigned @ ..] | unsigned) = text.as_bytes();
    let digits = unsigned.iter().take_while(|byte| byte.is_ascii_digit());
    match unsigned.split_at(digits.count()) {
        ([] | [b'0', _, ..], _) => false,
        (_, [b'.', fraction @ ..]) if mark == DecimalMark::Point => {
            !fraction.is_empty() && fraction.iter().all(u8::is_ascii_digit)
        }
        (_, rest) => rest.is_empty(),
    }
}

pub(super) fn is_number(text: &str) -> bool {
    fits(text, DecimalMark::Point) || fits(text, DecimalMark::Comma)
}

/// Spells a number as Rust reads it, if the text is one with this mark.
pub(super) fn plain(text: &str, mark: DecimalMark) -> Option<Cow<'_, str>> {
    if is_plain(text, mark) {
        return Some(text.into());
    }
    let respell = |c| match (c, mark) {
        ('0'..='9' | 'e' | 'E', _) => Some(c),
        ('.', DecimalMark::Point) | (',', DecimalMark::Comma) => Some('.'),
        ('-' | '−' | '–', _) => Some('-'),
        _ => None,
    };
    fits(text, mark).then(|| text.chars().filter_map(respell).collect())
}

/// Returns the `10` of `3.10`, if the text is two whole numbers with a point between them. `3.05` is not.
pub(super) fn minor_version(text: &str) -> Option<&str> {
    let is_whole = |part: &str| !part.starts_with('-') && is_plain(part, DecimalMark::Comma);
    let (major, minor) = text.split_once('.')?;
    (is_whole(major) && is_whole(minor)).then_some(minor)
}

pub(super) fn is_missing(text: &str) -> bool {
    let may_be = text.len() < 5 && !text.as_bytes().last().is_some_and(u8::is_ascii_digit);
    may_be && MISSING.iter().any(|known| text.eq_ignore_ascii_case(known))
}

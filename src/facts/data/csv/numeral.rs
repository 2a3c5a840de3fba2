//! Numbers as spreadsheets spell them in different countries.

use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;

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

pub(super) fn fits(text: &str, mark: Mark) -> bool {
    static BOTH: LazyLock<[Regex; 2]> = LazyLock::new(|| [pattern('.', ','), pattern(',', '.')]);
    let is_whole = !text.starts_with(['0', '+']) && text.parse::<u64>().is_ok();
    is_whole || BOTH[usize::from(mark == Mark::Comma)].is_match(text)
}

pub(super) fn is_number(text: &str) -> bool {
    fits(text, Mark::Point) || fits(text, Mark::Comma)
}

/// Spells a number as Rust reads it, if the text is one with this mark.
pub(super) fn plain(text: &str, mark: Mark) -> Option<String> {
    let respell = |c| match (c, mark) {
        ('0'..='9' | 'e' | 'E', _) => Some(c),
        ('.', Mark::Point) | (',', Mark::Comma) => Some('.'),
        ('-' | '−' | '–', _) => Some('-'),
        _ => None,
    };
    fits(text, mark).then(|| text.chars().filter_map(respell).collect())
}

pub(super) fn is_missing(text: &str) -> bool {
    text.len() < 5 && MISSING.iter().any(|known| text.eq_ignore_ascii_case(known))
}

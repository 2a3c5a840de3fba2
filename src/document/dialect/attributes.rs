//! Reads lists such as `{#id .class title="Two words"}`, which headings, blocks and code fences share.

use unicode_width::UnicodeWidthChar;

use crate::base::source::Span;

/// One item of a list. A bare word such as `.class` has no value.
pub(crate) struct Attribute<'a> {
    pub key: &'a str,
    pub value: Option<&'a str>,
    /// Where the value stands in the list's text, without its quotes.
    pub value_span: Span,
}

/// Splits `text` at spaces and braces, except inside quoted values.
pub(crate) fn parse(text: &str) -> Vec<Attribute<'_>> {
    let is_gap = |c: char| c.is_whitespace() || c == '{' || c == '}';
    let end_of = |from: usize, ends: &dyn Fn(char) -> bool| {
        text[from..].find(ends).map_or(text.len(), |at| from + at)
    };
    let mut attributes = Vec::new();
    let mut at = end_of(0, &|c| !is_gap(c));
    while at < text.len() {
        let key_end = end_of(at, &|c| is_gap(c) || c == '=');
        let (value_span, end) = match text.as_bytes()[key_end..] {
            [b'=', quote @ (b'"' | b'\''), ..] => {
                let close = escaped_value_end(text, key_end + 2, char::from(quote))
                    .unwrap_or_else(|| end_of(key_end + 2, &|c| c == char::from(quote)));
                (key_end + 2..close, text.len().min(close + 1))
            }
            [b'=', ..] => {
                let end = end_of(key_end + 1, &is_gap);
                (key_end + 1..end, end)
            }
            _ => (key_end..key_end, key_end),
        };
        attributes.push(Attribute {
            key: &text[at..key_end],
            value: (end > key_end).then(|| &text[value_span.clone()]),
            value_span,
        });
        at = end_of(end, &|c| !is_gap(c));
    }
    attributes
}

/// Finds the closing quote of a value that may hold `\"`. It must end the item, since `"C:\"` is a value too.
fn escaped_value_end(text: &str, start: usize, quote: char) -> Option<usize> {
    let mut quotes = text[start..].match_indices(quote).map(|(at, _)| start + at);
    let close = quotes.find(|at| !text[..*at].ends_with('\\'))?;
    let next = text[close + 1..].chars().next();
    next.is_none_or(|c| c.is_whitespace() || c == '}')
        .then_some(close)
}

pub(crate) fn is_id(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| is_letter(c) || "-_.".contains(c))
}

/// Accents and vowel signs count too. They are the characters that take no width.
pub(crate) fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || (!c.is_ascii() && c.width() == Some(0))
}

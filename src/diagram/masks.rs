//! Hides punctuation from Mermaid's parser, where it is part of a label's words.
//!
//! Each such character is replaced by one for private use, and comes back when the words are measured or written.

const FIRST_MASK: u32 = 0x10_ff00;

fn masked(c: char) -> char {
    char::from_u32(FIRST_MASK + u32::from(c)).unwrap_or(c)
}

pub(crate) fn unmasked(text: &str) -> String {
    let original = |c: char| {
        let byte = u8::try_from(u32::from(c).checked_sub(FIRST_MASK)?).ok()?;
        Some(char::from(byte)).filter(char::is_ascii_punctuation)
    };
    text.chars().map(|c| original(c).unwrap_or(c)).collect()
}

/// Prepares a value for a label, which it then cannot end: `a] --> b` stays one label.
pub(crate) fn as_words(value: &str) -> String {
    let hidden = |c: char| match c {
        '\n' | '\r' => ' ',
        _ if c.is_ascii_punctuation() => masked(c),
        _ => c,
    };
    value.chars().map(hidden).collect()
}

/// Mermaid would take the `<T>` of `List<T>` for a tag, and drop it. `<br>` and `<<interface>>` keep their meaning.
pub(super) fn with_tags_as_words(source: &str) -> String {
    let opens_tag = |at: usize| {
        let rest = &source[at + 1..];
        !source[..at].ends_with('<')
            && rest.starts_with(|c: char| c.is_ascii_alphabetic() || "/!?".contains(c))
            && after_line_break(rest).is_none()
    };
    let hidden = |(at, c)| match c {
        '<' if opens_tag(at) => masked(c),
        _ => c,
    };
    source.char_indices().map(hidden).collect()
}

/// Masks each `<` and `>` that is in a label, where merman would draw `x > 5` as "x 5".
///
/// The parser knows which those are: `means_the_same` tells whether it reads a masked source as it read this one.
/// It is not asked about the usual arrows, unless `labels` has one.
pub(super) fn with_signs_as_words(
    source: &str,
    labels: &str,
    means_the_same: impl Fn(&str) -> bool,
) -> String {
    let mut result = source.to_owned();
    for (at, sign) in source.char_indices().rev().filter(|it| "<>".contains(it.1)) {
        let is_arrow = |arrow: &&str| source[..=at].ends_with(arrow) && !labels.contains(arrow);
        let tag = source[..=at].rfind('<').map(|start| &source[start + 1..]);
        let after_break = tag.and_then(after_line_break);
        let in_break = after_break.is_some_and(|rest| at < source.len() - rest.len());
        if !in_break && !["-->", "==>", ".->"].iter().any(is_arrow) {
            let tried = format!("{}{}{}", &result[..at], masked(sign), &result[at + 1..]);
            if means_the_same(&tried) {
                result = tried;
            }
        }
    }
    result
}

/// Takes the text after a `<`. If that opened a `<br>` in any spelling, returns the text after it.
pub(super) fn after_line_break(text: &str) -> Option<&str> {
    let (name, rest) = text.trim_start_matches('/').split_at_checked(2)?;
    let rest = rest.trim_start_matches([' ', '/']).strip_prefix('>')?;
    name.eq_ignore_ascii_case("br").then_some(rest)
}

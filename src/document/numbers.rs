//! Numbers typed into the text, in any language's spelling.

use super::{Document, Kind, Location, Node, descendants, formula};
use crate::base::source::Span;
use crate::base::text::has_byte;

/// The zero of each script that CLDR uses by default for some language, and the full-width one.
const ZEROS: [char; 10] = ['0', '٠', '۰', '०', '০', '၀', '༠', '᱐', '߀', '０'];
const DECIMAL_MARKS: [char; 3] = ['.', ',', '٫'];
const GROUP_MARKS: [char; 8] = [' ', '\n', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’', '٬'];

/// A number of two digits or more, or a run such as 7-5-3, as the writer typed it.
pub(crate) struct TypedNumber {
    pub text: String,
    pub location: Location,
}

/// Returns the numbers typed in a page, in the order of the file.
pub(super) fn typed_in(document: &Document) -> Vec<TypedNumber> {
    let mut typed = Vec::new();
    for segment in document.segments() {
        for node in descendants(segment.nodes) {
            collect(node, &mut typed);
        }
    }
    for node in descendants(&document.body) {
        // A line that starts with "1092." becomes a list, and still shows that number.
        if matches!(node.kind, Kind::List(Some(10..))) {
            let marker = node.text().split(['.', ')']).next().unwrap_or_default();
            typed.extend(located(marker, |span| node.locate(span)));
        }
    }
    typed.sort_by_key(|number| number.location.span().start);
    typed
}

fn collect(node: &Node, typed: &mut Vec<TypedNumber>) {
    match &node.kind {
        Kind::Text(text) if text.is_prose => {
            typed.extend(located(node.text(), |span| node.locate(span)))
        }
        Kind::Value(placeholder) => {
            for form in &placeholder.forms {
                typed.extend(located(form, |_| node.location.clone()));
            }
        }
        Kind::Formula(formula) => {
            let mut latex = formula.latex.clone();
            for operand in formula::operands(node) {
                latex.replace_range(operand.span.clone(), &" ".repeat(operand.span.len()));
            }
            let latex = latex.replace("{,}", ",").replace("\\,", " ");
            let in_file = |span: Span| formula.start + span.start..formula.start + span.end;
            typed.extend(located(&latex, |span| {
                Location::new(&node.location.source, in_file(span))
            }));
        }
        _ => {}
    }
}

fn located(text: &str, locate: impl Fn(Span) -> Location) -> impl Iterator<Item = TypedNumber> {
    find(text).into_iter().map(move |span| TypedNumber {
        text: text[span.clone()].to_owned(),
        location: locate(span),
    })
}

fn digit(c: char) -> Option<char> {
    if c.is_ascii() {
        return c.is_ascii_digit().then_some(c);
    }
    ZEROS
        .iter()
        .find_map(|zero| char::from_digit((c as u32).checked_sub(*zero as u32)?, 10))
}

/// Returns how many digits start `text`, and their length in bytes.
fn digits_at(text: &str) -> (usize, usize) {
    let digits = text.chars().take_while(|c| digit(*c).is_some());
    digits.fold((0, 0), |(count, bytes), c| {
        (count + 1, bytes + c.len_utf8())
    })
}

/// Finds each number of two digits or more, with its separators, and each run such as 7-5-3.
fn find(text: &str) -> Vec<Span> {
    find_with_at_least(2, text)
}

/// Like `find`, but a single digit counts too.
pub(crate) fn find_all(text: &str) -> Vec<Span> {
    find_with_at_least(1, text)
}

fn find_with_at_least(digits: usize, text: &str) -> Vec<Span> {
    let mut found = Vec::new();
    let mut from = 0;
    // Every digit's first byte is one of these, which spares decoding most text.
    let may_start =
        |byte: &u8| matches!(byte, b'0'..=b'9' | 0xD9 | 0xDB | 0xDF | 0xE0 | 0xE1 | 0xEF);
    if !has_byte(text, |byte| may_start(&byte)) {
        return found;
    }
    while let Some(start) = text.as_bytes()[from..]
        .iter()
        .position(may_start)
        .map(|at| from + at)
    {
        let (mut count, bytes) = digits_at(&text[start..]);
        let mut end = start + bytes;
        let can_group = (1..=3).contains(&count);
        while let Some(mark) = text[end..].chars().next().filter(|_| count > 0) {
            let (more, bytes) = digits_at(&text[end + mark.len_utf8()..]);
            if !(DECIMAL_MARKS.contains(&mark) && more > 0
                || GROUP_MARKS.contains(&mark) && more == 3 && can_group)
            {
                break;
            }
            (count, end) = (count + more, end + mark.len_utf8() + bytes);
        }
        // A run such as 7-5-3 is one number, but a date that starts with its year is not.
        let mut chain = end;
        while can_group && text[chain..].starts_with('-') && digits_at(&text[chain + 1..]).0 > 0 {
            chain += 1 + digits_at(&text[chain + 1..]).1;
        }
        if text[end..chain].matches('-').count() >= 2 {
            (count, end) = (count + 2, chain);
        }
        if count >= digits {
            found.push(start..end);
        }
        from = end.max(start + 1);
    }
    found
}

/// Returns what a typed number may mean, as plain digits: `1.092` is both 1092 and 1.092.
pub(crate) fn readings(typed: &str) -> Vec<String> {
    if typed.contains('-') {
        return vec![typed.to_owned()];
    }
    let groups: Vec<String> = typed
        .split(|c| digit(c).is_none())
        .map(|group| group.chars().filter_map(digit).collect())
        .collect();
    // Indian grouping has pairs before its last three digits.
    let whole = |groups: &[String]| match groups {
        [only] => Some(only.clone()),
        [first, middle @ .., last]
            if first.len() <= 3 && !first.starts_with('0') && last.len() == 3 =>
        {
            middle
                .iter()
                .all(|group| matches!(group.len(), 2 | 3))
                .then(|| groups.concat())
        }
        _ => None,
    };
    let mut readings: Vec<String> = whole(&groups).into_iter().collect();
    if typed
        .chars()
        .rfind(|c| digit(*c).is_none())
        .is_some_and(|mark| DECIMAL_MARKS.contains(&mark))
        && let [before @ .., fraction] = &groups[..]
    {
        readings.extend(whole(before).map(|whole| format!("{whole}.{fraction}")));
    }
    if readings.is_empty() {
        readings.push(groups.join("."));
    }
    readings
}

/// Returns the one reading that a language with this decimal mark gives it.
pub(crate) fn value(typed: &str, decimal_mark: char) -> String {
    let mut readings = readings(typed);
    let is_fraction = typed.chars().rfind(|c| digit(*c).is_none()) == Some(decimal_mark);
    readings.swap_remove(if is_fraction { readings.len() - 1 } else { 0 })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_number_reads_as_its_value() {
        for text in [
            "x 1092.",
            "1.092 x",
            "1,092",
            "1 092",
            "1\u{202f}092",
            "1’092",
            "١٬٠٩٢",
            "１０９２",
        ] {
            let spans = find(text);
            assert_eq!(spans.len(), 1, "{text}");
            assert!(
                readings(&text[spans[0].clone()]).contains(&"1092".to_owned()),
                "{text}"
            );
        }
        assert_eq!(readings("2,24"), ["2.24"]);
    }

    #[test]
    fn single_digits_and_neighbours_are_not_one_number() {
        assert!(find("7-5, or 1, 2 and 3").is_empty());
        assert_eq!(find("from 7-5-3 to 6-5-3"), [5..10, 14..19]);
        assert_eq!(find("91, 148 or 2024 100").len(), 4);
    }
}

//! Finds and reads numbers in any language's spelling: `1,092`, `1.092`, `1 092` and `١٬٠٩٢` are all 1092.

use crate::base::source::Span;
use crate::base::text::has_byte;

/// The zero of each script that CLDR uses by default for some language, and the full-width one.
const ZEROS: [char; 10] = ['0', '٠', '۰', '०', '০', '၀', '༠', '᱐', '߀', '０'];
const DECIMAL_MARKS: [char; 3] = ['.', ',', '٫'];
const GROUP_MARKS: [char; 8] = [' ', '\n', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’', '٬'];

fn digit(c: char) -> Option<char> {
    if c.is_ascii() {
        return c.is_ascii_digit().then_some(c);
    }
    let in_script = |zero: &char| char::from_digit((c as u32).checked_sub(*zero as u32)?, 10);
    ZEROS.iter().find_map(in_script)
}

/// Returns how many digits start `text`, and their length in bytes.
fn digits_at(text: &str) -> (usize, usize) {
    let digits = text.chars().take_while(|c| digit(*c).is_some());
    digits.fold((0, 0), |(count, bytes), c| {
        (count + 1, bytes + c.len_utf8())
    })
}

/// Finds each number of two digits or more, with its separators, and each run such as 7-5-3.
pub(super) fn find(text: &str) -> Vec<Span> {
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
    while let Some(skipped) = text.as_bytes()[from..].iter().position(may_start) {
        let start = from + skipped;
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
            let are_groups = middle.iter().all(|group| matches!(group.len(), 2 | 3));
            are_groups.then(|| groups.concat())
        }
        _ => None,
    };
    let mut readings: Vec<String> = whole(&groups).into_iter().collect();
    if last_mark(typed).is_some_and(|mark| DECIMAL_MARKS.contains(&mark))
        && let [before @ .., fraction] = &groups[..]
    {
        readings.extend(whole(before).map(|whole| format!("{whole}.{fraction}")));
    }
    if readings.is_empty() {
        readings.push(groups.join("."));
    }
    readings
}

fn last_mark(typed: &str) -> Option<char> {
    typed.chars().rfind(|c| digit(*c).is_none())
}

/// Returns the one reading that a language with this decimal mark gives it.
pub(crate) fn value(typed: &str, decimal_mark: char) -> String {
    let mut readings = readings(typed);
    let is_fraction = last_mark(typed) == Some(decimal_mark);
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

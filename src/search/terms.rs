//! Splits text into words, and folds each into the terms by which it is found.
//!
//! `static/assets/search/terms.js` does the same to a query. `tests/search-terms.tsv` holds the two equal.

use icu_normalizer::DecomposingNormalizerBorrowed;
use icu_properties::props::{ExtendedPictographic, GeneralCategory, GeneralCategoryGroup};
use icu_properties::{CodePointMapData, CodePointSetData};
use smol_str::{SmolStr, SmolStrBuilder};

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Letter,
    Digit,
    /// An emoji, or a letter of Chinese, Japanese or Thai, which have no spaces. Each is a word by itself.
    Single,
    /// Hyphens, apostrophes and the like join the parts of one word.
    Joint,
    /// These join the digits of one number.
    Separator,
    Other,
}

#[inline]
fn class(c: char) -> Class {
    match c {
        'a'..='z' | 'A'..='Z' => Class::Letter,
        '0'..='9' => Class::Digit,
        '-' | '_' | '\'' => Class::Joint,
        '.' | ',' => Class::Separator,
        '\0'..='\x7f' => Class::Other,
        _ => class_beyond_ascii(c),
    }
}

#[rustfmt::skip]
fn class_beyond_ascii(c: char) -> Class {
    const LETTERS: GeneralCategoryGroup = GeneralCategoryGroup::Letter
        .union(GeneralCategoryGroup::Mark)
        .union(GeneralCategoryGroup::Number);
    match c {
        '’' | 'ʼ' | '·' | '\u{ad}' | '\u{200c}' | '\u{200d}' | '\u{2010}' | '\u{2011}' | '–' | '\u{2060}' => Class::Joint,
        '\u{a0}' | '\u{2009}' | '\u{202f}' | '\u{66b}' | '\u{66c}' => Class::Separator,
        '\u{e01}'..='\u{e30}' | '\u{e32}' | '\u{e33}' | '\u{e40}'..='\u{e46}' | '々' | 'ぁ'..='ゖ' | 'ァ'..='ヺ' | 'ー'
        | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | 'ｦ'..='ﾝ' | '\u{1f1e6}'..='\u{1f1ff}'
        | '\u{20000}'..='\u{323af}' => Class::Single,
        _ => match category(c) {
            GeneralCategory::DecimalNumber => Class::Digit,
            category if LETTERS.contains(category) => Class::Letter,
            _ if CodePointSetData::new::<ExtendedPictographic>().contains(c) => Class::Single,
            _ => Class::Other,
        },
    }
}

fn category(c: char) -> GeneralCategory {
    CodePointMapData::<GeneralCategory>::new().get(c)
}

fn is_alphanumeric(c: char) -> bool {
    matches!(class(c), Class::Letter | Class::Digit)
}

fn is_digit(c: char) -> bool {
    class(c) == Class::Digit
}

/// Returns the words of a text: `Run`, `--no-cache`, `v3.12`, `C++`, `石`.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let is_start = |c| matches!(class(c), Class::Letter | Class::Digit | Class::Single);
        // Most words are plain letters between spaces.
        if let [b' ', after @ ..] = rest.as_bytes()
            && let Some(length @ 1..) = after.iter().position(|it| !it.is_ascii_alphabetic())
            && after[length] == b' '
        {
            let word;
            (word, rest) = rest[1..].split_at(length);
            return Some(word);
        }
        let (gap, from) = rest.split_at(rest.find(is_start)?);
        // An option keeps its one or two hyphens, unless they hang on the word before, as in `this--that`.
        let hyphens = gap.len() - gap.trim_end_matches('-').len();
        let hangs_on =
            hyphens == gap.len() && text[..text.len() - rest.len()].ends_with(is_alphanumeric);
        let is_option = hyphens <= 2 && !hangs_on && from.as_bytes()[0].is_ascii_alphabetic();
        let start = gap.len() - if is_option { hyphens } else { 0 };
        let (word, after) = rest.split_at(gap.len() + word_length(from));
        rest = after;
        Some(&word[start..])
    })
}

/// Counts the bytes of the word that `text` starts with.
fn word_length(text: &str) -> usize {
    let mut chars = text.char_indices();
    let mut last = chars.next().map_or(Class::Other, |(_, c)| class(c));
    if last == Class::Single {
        let is_mark = |c| matches!(c, 'ﾞ' | 'ﾟ') || GeneralCategoryGroup::Mark.contains(category(c));
        return chars
            .find(|(_, c)| !is_mark(*c))
            .map_or(text.len(), |(at, _)| at);
    }
    while let Some((at, c)) = chars.next() {
        let this = class(c);
        let goes_on = match this {
            Class::Letter | Class::Digit => true,
            Class::Joint => chars.as_str().starts_with(is_alphanumeric),
            Class::Separator => last == Class::Digit && chars.as_str().starts_with(is_digit),
            Class::Single | Class::Other => false,
        };
        if !goes_on {
            return match text.as_bytes() {
                [first, b'+', b'+', ..] if first.is_ascii_alphabetic() => 3,
                [first, b'#', ..] if first.is_ascii_alphabetic() => 2,
                _ => at,
            };
        }
        last = this;
    }
    text.len()
}

/// Visits the spellings that find a word, each with the number of parts before it. The offsets never fall.
///
/// `--py3.12` gives itself, `py3.12` and `py` at 0, then `3.12` and `3` at 1, and `12` at 2.
pub(super) fn spellings(word: &str, mut visit: impl FnMut(&str, u32)) {
    visit(word, 0);
    let name = word.trim_start_matches('-');
    if name.len() < word.len() {
        visit(name, 0);
    }
    if name.ends_with(['+', '#']) || name.starts_with(|c| class(c) == Class::Single) {
        return;
    }
    let (mut rest, mut offset, mut in_number) = (name, 0, false);
    while let Some(start) = rest.find(is_alphanumeric) {
        in_number &= rest.starts_with(|c| class(c) == Class::Separator);
        rest = &rest[start..];
        let (part, after) = rest.split_at(part_length(rest));
        if !in_number {
            let in_it = |c| matches!(class(c), Class::Digit | Class::Separator);
            let number = &rest[..rest.len() - rest.trim_start_matches(in_it).len()];
            in_number = number.len() > part.len();
            if in_number && number.len() < name.len() {
                visit(number, offset);
            }
        }
        if part.len() < name.len() {
            visit(part, offset);
        }
        (rest, offset) = (after, offset + 1);
    }
}

/// A part ends at a joint, between letters and digits, and where a capital follows a small letter.
fn part_length(text: &str) -> usize {
    let mut pairs = text.chars().zip(text.char_indices().skip(1));
    let end = pairs.find(|(before, (_, c))| {
        class(*before) != class(*c) || before.is_lowercase() && c.is_uppercase()
    });
    end.map_or(text.len(), |(_, (at, _))| at)
}

/// Returns the letters of a spelling without its joints, unless it has more than those.
pub(super) fn letters(spelling: &str) -> Option<SmolStr> {
    if spelling.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return Some(spelling.into());
    }
    let is_plain = |c| matches!(class(c), Class::Letter | Class::Joint);
    let letters = spelling.chars().filter(|c| class(*c) == Class::Letter);
    (!spelling.starts_with('-') && spelling.chars().all(is_plain)).then(|| letters.collect())
}

/// Returns the term that all spellings of a word share, whatever their case, diacritics and joints.
///
/// A number loses its separators up to its last group of three digits, and the others become full stops. So `1,092` is
/// `1092`, while `0.1.10` and `0.11.0` stay apart.
pub(super) fn fold(spelling: &str) -> SmolStr {
    if spelling.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return spelling.into();
    }
    let name = spelling.trim_start_matches('-');
    let mut term = SmolStrBuilder::new();
    term.push_str(&spelling[..spelling.len() - name.len()]);
    let groups = || (0..).zip(name.split(|c| class(c) == Class::Separator));
    let has_three = |group: &str| group.chars().take_while(|c| is_digit(*c)).count() == 3;
    let last_of_three = groups().filter(|(_, group)| has_three(group)).last();
    for (number, group) in groups() {
        if number > last_of_three.map_or(0, |(number, _)| number) {
            term.push('.');
        }
        let decomposed = DecomposingNormalizerBorrowed::new_nfkd().normalize(group);
        for c in decomposed.chars().flat_map(char::to_lowercase) {
            push_folded(c, &mut term);
        }
    }
    term.finish()
}

fn push_folded(c: char, term: &mut SmolStrBuilder) {
    match c {
        'a'..='z' | '0'..='9' | '+' | '#' => term.push(c),
        // Diacritics, the vowel points of Hebrew and Arabic, the Arabic filler, and the selectors of an emoji's look.
        '\u{300}'..='\u{36f}' | '\u{591}'..='\u{5c7}' | '\u{64b}'..='\u{65f}' | '\u{670}' | 'ـ' => {
        }
        '\u{fe00}'..='\u{fe0f}' => {}
        // Unicode does not take these apart into a letter and a diacritic.
        'ł' => term.push('l'),
        'ø' => term.push('o'),
        'đ' => term.push('d'),
        'ı' => term.push('i'),
        'ς' => term.push('σ'),
        'œ' => term.push_str("oe"),
        'ß' => term.push_str("ss"),
        // Arabic and Persian keyboards have different forms of these two letters.
        'ی' | 'ى' => term.push('ي'),
        'ک' => term.push('ك'),
        // Katakana become hiragana.
        'ァ'..='ヶ' => term.push(char::from_u32(u32::from(c) - 0x60).unwrap_or(c)),
        _ => match class(c) {
            Class::Digit => {
                // Each script's digits stand in a row, from zero.
                let below = ('\0'..c).rev().take_while(|c| is_digit(*c)).count();
                term.push(char::from(b'0' + (below % 10) as u8));
            }
            Class::Letter | Class::Single => term.push(c),
            _ => {}
        },
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Writes the terms as the table does: `/` stands between those of one position, and a space between positions.
    fn terms_of(text: &str) -> String {
        let mut positions = Vec::<Vec<SmolStr>>::new();
        for word in words(text) {
            let start = positions.len();
            spellings(word, |spelling, offset| {
                positions.resize(start + offset as usize + 1, Vec::new());
                positions[start + offset as usize].push(fold(spelling));
            });
        }
        Vec::from_iter(positions.iter().map(|terms| terms.join("/"))).join(" ")
    }

    #[test]
    fn the_terms_are_those_of_the_table_that_the_script_meets_too() {
        let table = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/search-terms.tsv");
        for row in std::fs::read_to_string(table).unwrap().lines().skip(1) {
            let (text, terms) = row.split_once('\t').unwrap();
            let terms = DecomposingNormalizerBorrowed::new_nfd().normalize(terms);
            assert_eq!(terms_of(text), terms, "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        /// The index sets terms apart by spaces, and the places of a spelling must rise.
        #[test]
        fn a_term_has_no_space_and_the_offsets_never_fall(text in "(\\PC|[_ ʼ+#.,1aB\u{a0}-]){0,20}") {
            for word in words(&text) {
                let mut seen = Vec::new();
                spellings(word, |spelling, offset| seen.push((offset, fold(spelling))));
                prop_assert!(seen.is_sorted_by_key(|(offset, _)| *offset));
                prop_assert!(seen.iter().all(|(_, term)| !term.contains(' ')));
            }
        }

        #[test]
        fn capitals_change_no_term(text in "[a-zäßıłœςσяё ]{0,20}") {
            prop_assert_eq!(terms_of(&text.to_uppercase()), terms_of(&text));
        }
    }
}

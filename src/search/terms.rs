//! Turns text into the terms that are indexed.
//!
//! `static/assets/search/terms.js` does the same to a query. `tests/search-terms.tsv` holds the two equal.

use std::sync::LazyLock;

use icu_normalizer::ComposingNormalizerBorrowed;
use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup};
use regex::Regex;

/// Chinese, Japanese and Thai have no spaces, so each letter is a word and a query is a phrase of them.
const UNSPACED: &str = "\u{e01}-\u{e30}\u{e32}\u{e33}\u{e40}-\u{e46}\u{3005}\u{3041}-\u{3096}\u{30a1}-\u{30fa}\u{30fc}\
                        \u{3400}-\u{9fff}\u{ff66}-\u{ff9d}\u{20000}-\u{323af}";
/// Hyphens, apostrophes and the like join the parts of one word.
const JOINTS: &str = "-_'’ʼ·\u{ad}\u{200c}\u{200d}\u{2010}\u{2011}\u{2013}\u{2060}";
/// These join the digits of one number.
const SEPARATORS: &str = ".,\u{a0}\u{2009}\u{202f}\u{66b}\u{66c}";

static WORD: LazyLock<Regex> = LazyLock::new(|| {
    let letter = format!(r"[[\p{{L}}\p{{M}}\p{{N}}]--[ʼ{UNSPACED}]]");
    let part = format!(r"(?:\d+(?:[{SEPARATORS}]\d+)+|{letter})+");
    let pattern = format!(r"[{UNSPACED}][\p{{M}}ﾞﾟ]*|{part}(?:[{JOINTS}]{part})*(?:\+\+|#)?");
    Regex::new(&pattern).expect("the pattern is fixed, and tested")
});

/// Endings that change a stem, or that Pagefind's stemmer misses because it drops diacritics first.
/// Each comes with what to put in its place.
fn irregular_endings(language: &str) -> &'static [(&'static str, &'static str)] {
    match language {
        "es" => &[("ces", "z")],
        "fr" => &[("eux", "eu"), ("oux", "ou")],
        "pl" => &[("ów", ""), ("ek", "k"), ("el", "l")],
        "ru" => &[
            ("ей", ""),
            ("ой", ""),
            ("ий", ""),
            ("ый", ""),
            ("ок", "к"),
            ("ек", "к"),
        ],
        "uk" => &[("ок", "к"), ("ці", "к"), ("ень", "н"), ("ець", "ц")],
        _ => &[],
    }
}

/// Appends the terms of `text`, each followed by a space. `language` is the first part of a tag.
///
/// A word gives itself, then its parts if it has several, then the regular forms of those.
pub(super) fn write(text: &str, language: &str, terms: &mut String) {
    let endings = irregular_endings(language);
    for run in text.split([' ', '\n']).filter(|run| !run.is_empty()) {
        if run.bytes().all(|byte| byte.is_ascii_lowercase()) {
            write_with_regular_form(run, endings, terms);
            continue;
        }
        for word in WORD.find_iter(run) {
            let whole = fold(word.as_str());
            write_with_regular_form(&whole, endings, terms);
            for part in parts(word.as_str()).into_iter().map(fold) {
                if part != whole && part.chars().nth(1).is_some() {
                    write_with_regular_form(&part, endings, terms);
                }
            }
        }
    }
}

fn write_with_regular_form(term: &str, endings: &[(&str, &str)], terms: &mut String) {
    terms.extend([term, " "]);
    for (ending, regular) in endings {
        if let Some(stem) = term.strip_suffix(ending)
            && stem.chars().count() + regular.chars().count() >= 3
        {
            return terms.extend([stem, regular, " "]);
        }
    }
}

/// Splits a word at its joints, and where a capital follows a small letter.
fn parts(word: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    for joined in word.split(|c| !is_letter(c)) {
        let (mut start, mut after_small) = (0, false);
        for (at, c) in joined.char_indices() {
            if after_small && c.is_uppercase() {
                parts.push(&joined[start..at]);
                start = at;
            }
            after_small = c.is_lowercase();
        }
        parts.push(&joined[start..]);
    }
    parts
}

fn is_letter(c: char) -> bool {
    const GROUPS: GeneralCategoryGroup = GeneralCategoryGroup::Letter
        .union(GeneralCategoryGroup::Mark)
        .union(GeneralCategoryGroup::Number);
    match c {
        '\0'..='\x7f' => c.is_ascii_alphanumeric(),
        // The apostrophe and the Arabic filler count as letters in Unicode.
        'ʼ' | 'ـ' => false,
        _ => GROUPS.contains(category(c)),
    }
}

fn category(c: char) -> GeneralCategory {
    CodePointMapData::<GeneralCategory>::new().get(c)
}

/// Gives all spellings of a word one form. Diacritics stay, since Pagefind ignores them but ranks by them.
fn fold(word: &str) -> String {
    let mut folded = String::with_capacity(word.len());
    if word.is_ascii() {
        word.chars()
            .for_each(|c| push_folded(c.to_ascii_lowercase(), &mut folded));
    } else {
        let normal = ComposingNormalizerBorrowed::new_nfkc().normalize(word);
        let lower = normal.replace('İ', "i").to_lowercase();
        lower.chars().for_each(|c| push_folded(c, &mut folded));
    }
    folded
}

fn push_folded(c: char, folded: &mut String) {
    match c {
        'a'..='z' | '0'..='9' => folded.push(c),
        '+' => *folded += "plus",
        '#' => *folded += "sharp",
        // Unicode does not take these apart into a letter and a diacritic.
        'ł' => folded.push('l'),
        'ø' => folded.push('o'),
        'đ' => folded.push('d'),
        'ı' => folded.push('i'),
        'ς' => folded.push('σ'),
        'œ' => *folded += "oe",
        'ß' => *folded += "ss",
        // Arabic and Persian keyboards have different forms of these two letters.
        'ی' | 'ى' => folded.push('ي'),
        'ک' => folded.push('ك'),
        // Katakana become hiragana.
        'ァ'..='ヶ' => folded.extend(char::from_u32(u32::from(c) - 0x60)),
        _ if is_digit(c) => {
            // Each script's digits stand in a row, from zero.
            let below = ('\0'..c).rev().take_while(|c| is_digit(*c)).count();
            folded.extend(char::from_digit((below % 10) as u32, 10));
        }
        _ if is_letter(c) => folded.push(c),
        _ => {}
    }
}

fn is_digit(c: char) -> bool {
    category(c) == GeneralCategory::DecimalNumber
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn terms_of(text: &str, language: &str) -> String {
        let mut terms = String::new();
        write(text, language, &mut terms);
        terms.trim_end().to_owned()
    }

    #[test]
    fn the_terms_are_those_of_the_table_that_the_script_meets_too() {
        let table = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/search-terms.tsv");
        for row in std::fs::read_to_string(table).unwrap().lines().skip(1) {
            let cells: Vec<&str> = row.split('\t').collect();
            assert_eq!(terms_of(cells[1], cells[0]), cells[2], "{row}");
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        /// Pagefind takes some words with underscores for orders, and is slow on any punctuation.
        #[test]
        fn a_term_has_only_letters_and_digits(text in r"(\PC|[_ ʼ+#-]|___PAGEFIND_WEIGHT___){0,20}") {
            prop_assert!(terms_of(&text, "pl").chars().all(|c| c == ' ' || is_letter(c)));
        }

        #[test]
        fn capitals_change_no_term(text in "[a-zäßıłœςσяё ]{0,20}") {
            prop_assert_eq!(terms_of(&text.to_uppercase(), "de"), terms_of(&text, "de"));
        }
    }
}

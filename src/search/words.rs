//! Adds helper words where Pagefind would miss a word. `static/assets/search-words.js` takes them out again.
//!
//! Pagefind indexes and stores one text, and skips ASCII punctuation, so a leading sign tells the script what a word is.

use icu_normalizer::ComposingNormalizerBorrowed;

/// Never shown: a match on it marks the word before it.
const HELPER: char = '^';
/// Shown with no space before it.
const JOINED: char = '~';
/// Shown as it is, though it starts with one of these signs or like one of Pagefind's own markers.
const LITERAL: char = '\\';

/// Endings that change a stem or that Pagefind's stemmer misses, because it drops diacritics first; and what to put
/// in their place.
fn irregular_endings(language: &str) -> &'static [(&'static str, &'static str)] {
    match language {
        "pl" => &[("ów", ""), ("ek", "k"), ("eł", "l")],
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

/// `language` is a tag's first part.
pub(super) fn annotate(text: &str, language: &str) -> String {
    // Pagefind drops a word of zero-width spaces, and takes any of them for the page's word separator.
    let text = text.replace(['\u{200b}', '\u{ad}'], "");
    let text = ComposingNormalizerBorrowed::new_nfc().normalize(&text);
    let mut annotated = String::with_capacity(text.len() + text.len() / 8);
    for (number, word) in text
        .split_whitespace()
        .flat_map(|run| words_of(run).enumerate())
    {
        if number > 0 {
            annotated.push(JOINED);
        } else if word.starts_with([HELPER, JOINED, LITERAL, '_']) {
            annotated.push(LITERAL);
        }
        annotated.push_str(word);
        annotated.push(' ');
        for helper in helpers(word, language) {
            annotated.push(HELPER);
            annotated.push_str(&helper);
            annotated.push(' ');
        }
    }
    annotated.pop();
    annotated
}

/// In Chinese, Japanese and Thai each letter counts as a word, and the script looks for a phrase of them.
fn words_of(mut run: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = run.chars().next()?;
        let starts_word =
            |c: char| is_unspaced(c) || (is_unspaced(first) && c.is_ascii_alphanumeric());
        let end = run
            .char_indices()
            .skip(1)
            .find(|(_, c)| starts_word(*c))
            .map_or(run.len(), |(at, _)| at);
        let (word, rest) = run.split_at(end);
        run = rest;
        Some(word)
    })
}

/// The same letters as `UNSPACED` in the script.
fn is_unspaced(c: char) -> bool {
    matches!(u32::from(c), 0xE01..=0xE30 | 0xE32 | 0xE33 | 0xE40..=0xE46 | 0x3005 | 0x3041..=0x3096 | 0x30A1..=0x30FA
        | 0x30FC | 0x3400..=0x9FFF | 0x20000..=0x323AF)
}

fn helpers(word: &str, language: &str) -> Vec<String> {
    let endings = irregular_endings(language);
    if word.is_ascii() && endings.is_empty() {
        return Vec::new();
    }
    let lower = word.to_lowercase();
    // Pagefind parts a word only at ASCII punctuation, which leaves out `l’arbre` and `alpha–beta`.
    let is_divider = |c: char| matches!(c, '\u{2010}'..='\u{2027}' | '«' | '»' | '·' | '、' | '。');
    let inner = lower.trim_matches(|c: char| !c.is_alphanumeric());
    let is_hidden = inner.contains(is_divider);
    let parts = inner.split(|c: char| c.is_ascii_punctuation() || is_divider(c));
    let mut found = Vec::new();
    for part in parts.filter(|part| part.chars().nth(1).is_some()) {
        let plain = without_strokes(part);
        if is_hidden || plain != part {
            found.push(plain);
        }
        found.extend(endings.iter().find_map(|(ending, regular)| {
            let stem = part
                .strip_suffix(ending)
                .filter(|stem| stem.chars().count() >= 3)?;
            Some(without_strokes(stem) + regular)
        }));
    }
    found
}

/// Unicode does not take these letters apart, so Pagefind leaves them. The same as `STROKED` in the script.
fn without_strokes(word: &str) -> String {
    let replacements = [('ł', "l"), ('ø', "o"), ('đ', "d"), ('œ', "oe"), ('ʼ', "")];
    let replace = |word: String, (from, to): &(char, &str)| word.replace(*from, to);
    replacements
        .iter()
        .filter(|(from, _)| word.contains(*from))
        .fold(word.to_owned(), replace)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn helpers_follow_their_word() {
        for (language, text, expected) in [
            (
                "en",
                "A plain,\n well-known text",
                "A plain, well-known text",
            ),
            ("en", "“alpha–beta”", "“alpha–beta” ^alpha ^beta"),
            (
                "fr",
                "L’arbre et l'arbre, «nœud»",
                "L’arbre ^arbre et l'arbre, «nœud» ^noeud",
            ),
            ("it", "dell’albero.", "dell’albero. ^dell ^albero"),
            (
                "pl",
                "Łatwy węzłów kupek",
                "Łatwy ^latwy węzłów ^węzlów ^węzl kupek ^kupk",
            ),
            ("pl", "węzeł", "węzeł ^węzel ^węzl"),
            (
                "uk",
                "купок, крок обʼєкт",
                "купок, ^купк крок обʼєкт ^обєкт",
            ),
            ("ru", "кучеи\u{306}", "кучей ^куч"),
            ("ja", "石の山、Nimで", "石 ~の ~山、 ~Nim ~で"),
            (
                "en",
                "^a ___PAGEFIND_WEIGHT___9",
                r"\^a \___PAGEFIND_WEIGHT___9",
            ),
        ] {
            assert_eq!(annotate(text, language), expected);
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn the_text_can_be_read_back(words in prop::collection::vec(r"([aekłó’^~\\_.山の]|ów){1,6}", 1..6)) {
            let text = words.join(" ");
            let annotated = annotate(&text, "pl");
            let shown = annotated.split(' ').filter(|word| !word.starts_with('^')).map(|word| {
                word.strip_prefix('~').map_or(format!(" {}", word.strip_prefix('\\').unwrap_or(word)), str::to_owned)
            });
            prop_assert_eq!(shown.collect::<String>(), format!(" {text}"));
        }
    }
}

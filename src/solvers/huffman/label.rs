//! Symbols and sources in a form that a reader can see.

use icu_properties::props::{DefaultIgnorableCodePoint, GeneralCategory, GeneralCategoryGroup};
use icu_properties::{CodePointMapData, CodePointSetData};

use crate::locale::Language;

/// A character, the sign that is drawn for it, and its word in `ui.toml`.
const STAND_INS: [(char, char, &str); 3] = [
    (' ', '␣', "huffman.space"),
    ('\n', '↵', "huffman.line_break"),
    ('\t', '⇥', "huffman.tab"),
];
const BLANK_BRAILLE: char = '\u{2800}';
/// The zero-width joiner and the emoji selector, which shape the sign before them.
const SHAPERS: [char; 2] = ['\u{200d}', '\u{fe0f}'];

/// Returns a symbol in a visible form. A blank character becomes a sign or its code point, and a
/// combining mark with no base gets a dotted circle.
pub(super) fn visible(symbol: &str) -> String {
    if symbol.is_empty() {
        return "\"\"".into();
    }
    let mut label = String::new();
    let mut base = None;
    for c in symbol.chars() {
        let category = CodePointMapData::<GeneralCategory>::new().get(c);
        let is_blank = GeneralCategoryGroup::Other
            .union(GeneralCategoryGroup::Separator)
            .contains(category)
            || CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c)
            || c == BLANK_BRAILLE;
        let shapes_base = SHAPERS.contains(&c) && base.is_some_and(|base: char| !base.is_ascii());
        if let Some((_, sign, _)) = STAND_INS.iter().find(|(blank, ..)| *blank == c) {
            label.push(*sign);
            base = None;
        } else if is_blank && !shapes_base || STAND_INS.iter().any(|(_, sign, _)| *sign == c) {
            label += &format!("U+{:04X}", u32::from(c));
            base = None;
        } else {
            if base.is_none() && GeneralCategoryGroup::Mark.contains(category) {
                label.push('◌');
            }
            label.push(c);
            base = Some(c);
        }
    }
    label
}

/// Returns a visible symbol, followed by its name if it is a stand-in, as in "␣ (space)". Tables
/// and sentences have room for that.
pub(super) fn with_name(symbol: &str, language: &Language) -> String {
    match STAND_INS
        .iter()
        .find(|(blank, ..)| symbol.chars().eq([*blank]))
    {
        Some((_, sign, word)) => format!("{sign} ({})", language.word(word)),
        None => visible(symbol),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_leaves_no_ink_is_made_visible() {
        let blank = [
            " ", "\n", "\t", "\r", "\0", "\u{a0}", "\u{202e}", "\u{3164}", "\u{fe0f}", "", "a b",
            "␣",
        ];
        let shown = [
            "␣", "↵", "⇥", "U+000D", "U+0000", "U+00A0", "U+202E", "U+3164", "U+FE0F", "\"\"",
            "a␣b", "U+2423",
        ];
        assert_eq!(blank.map(visible), shown);
    }

    #[test]
    fn only_a_mark_without_a_base_gets_a_circle() {
        assert_eq!(
            ["\u{301}", "\u{93e}", " \u{301}"].map(visible),
            ["◌\u{301}", "◌\u{93e}", "␣◌\u{301}"]
        );
        for whole in ["q\u{301}", "ж", "語", "❤\u{fe0f}", "👩\u{200d}🚀"] {
            assert_eq!(visible(whole), whole);
        }
    }
}

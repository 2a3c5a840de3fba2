//! Finds the embedded words of a language: the theme's, and for some languages the solvers' too.

use std::sync::LazyLock;

use icu_locale::{LanguageIdentifier, LocaleExpander};
use toml_edit::{DocumentMut, Table};

use crate::files::defaults;

/// Returns the tags of the languages whose words are built in.
pub(crate) fn tags() -> impl Iterator<Item = &'static str> {
    defaults::word_tags(defaults::THEME_WORDS)
}

/// Fills in a tag's likely script and region: `zh-TW` is `zh-Hant-TW`.
fn in_full(tag: &str) -> Option<LanguageIdentifier> {
    let mut id = super::tag::identifier(tag)?;
    LocaleExpander::new_extended().maximize(&mut id);
    Some(id)
}

/// Returns the built-in language that has the language and the script of `tag`, such as `zh-Hant` for `zh-TW`.
pub(crate) fn matching(tag: &str) -> Option<&'static str> {
    static KNOWN: LazyLock<Vec<(&str, Option<LanguageIdentifier>)>> =
        LazyLock::new(|| tags().map(|tag| (tag, in_full(tag))).collect());
    let wanted = in_full(tag)?;
    let is_same =
        |id: &LanguageIdentifier| (id.language, id.script) == (wanted.language, wanted.script);
    Some(
        KNOWN
            .iter()
            .find(|(_, id)| id.as_ref().is_some_and(is_same))?
            .0,
    )
}

/// Tells whether the `language_name` in the words for `tag` is true of it.
/// `zh` and `zh-CN` are both "简体中文", but `de-AT` must be told from `de`, and `pt` from `pt-BR`.
pub(super) fn names(tag: &str) -> bool {
    let has_script = |known| super::tag::identifier(known).is_some_and(|id| id.script.is_some());
    matching(tag)
        .is_some_and(|known| known == tag || (has_script(known) && in_full(known) == in_full(tag)))
}

/// Returns the files with the words for `tag`, the theme's first.
pub(crate) fn files(tag: &str) -> impl Iterator<Item = defaults::WordFile> {
    let known = matching(tag);
    [defaults::THEME_WORDS, defaults::SOLVER_WORDS]
        .into_iter()
        .filter_map(move |folder| defaults::word_file(folder, known?))
}

/// Returns all words for `tag` as one `ui.toml`, with their comments.
pub(crate) fn document(tag: &str) -> DocumentMut {
    let mut whole = DocumentMut::new();
    for file in files(tag) {
        let part: DocumentMut = file.text.parse().unwrap_or_default();
        append(&mut whole, &part);
    }
    whole
}

fn append(whole: &mut Table, part: &Table) {
    for (key, item) in part.iter().filter_map(|(name, _)| part.get_key_value(name)) {
        let Some(section) = item.as_table() else {
            whole.insert_formatted(key, item.clone());
            continue;
        };
        let mut empty = Table::new();
        *empty.decor_mut() = section.decor().clone();
        if let Some(known) = whole.entry(key).or_insert(empty.into()).as_table_mut() {
            append(known, section);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::base::source::Source;
    use crate::locale::{Locale, words};

    #[test]
    fn a_tag_finds_the_words_of_its_language_and_script() {
        for (known, typed) in [
            (Some("zh-Hans"), "zh zh-CN zh_cn zh-SG zh-Hans zh-Hans-TW"),
            (Some("zh-Hant"), "zh-TW zh_TW zh-HK zh-MO zh-Hant"),
            (Some("pt-BR"), "pt pt_BR pt-br pt-PT"),
            (Some("de"), "de de-AT"),
            (Some("ar"), "ar-EG"),
            (None, "sv hi-Latn"),
        ] {
            for tag in typed.split(' ') {
                assert_eq!(matching(tag), known, "{tag}");
            }
        }
    }

    #[test]
    fn every_language_has_every_word_with_its_placeholders_and_plural_forms() {
        for (folder, languages) in [(defaults::THEME_WORDS, 20), (defaults::SOLVER_WORDS, 8)] {
            let read = |tag| {
                let file = defaults::word_file(folder, tag).unwrap();
                let (locale, mut report) = (Arc::new(Locale::new(tag).unwrap()), Vec::new());
                let words = words::parse(Source::new(file.path, file.text), &locale, &mut report);
                assert!(report.is_empty(), "{}", report[0]);
                assert!(tag == "en" || file.text.starts_with("# Model-translated"));
                (tag, words)
            };
            let all: indexmap::IndexMap<_, _> = defaults::word_tags(folder).map(read).collect();
            assert_eq!(all.len(), languages);
            for (tag, words) in &all {
                assert_eq!(words.len(), all["en"].len(), "{folder}: {tag}");
                for (key, english) in &all["en"] {
                    let word = words
                        .get(key)
                        .unwrap_or_else(|| panic!("{tag} lacks {key}"));
                    assert_eq!(word.names(), english.names(), "{tag}: {key}");
                    // The theme's words count rows and values, of which there may be millions.
                    let counts = (0..200_u32).chain((languages == 20).then_some(1_000_000));
                    let last = counts
                        .map(|it| word.locale.plurals.form_for(&it.into()))
                        .max();
                    for forms in word.placeholders().map(|it| it.plural_forms().count()) {
                        assert!(forms == 0 || Some(forms) > last, "{tag}: {key}");
                    }
                }
            }
        }
    }
}

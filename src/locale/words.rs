//! Reads `ui.toml`: a site's words over the embedded ones, key by key, and English for the rest.

use std::collections::BTreeSet;
use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::json;
use toml::de::{DeTable, DeValue};

use super::formats::UNIT_VALUE;
use super::language::{Language, check_forms, with_number};
use super::{Locale, Placeholder, built_in, placeholder};
use crate::base::diagnostic::{Code, Diagnostic, Report, count, nearest};
use crate::base::parallel;
use crate::base::source::{Source, Span};
use crate::files::toml_text::TomlText;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Part {
    Text(String),
    Value(Placeholder),
}

/// One entry of `ui.toml`, which may be a whole phrase with placeholders.
#[derive(Clone)]
pub(crate) struct Word {
    pub parts: Vec<Part>,
    /// The language it is written in, whose plural rules it follows.
    pub locale: Arc<Locale>,
    pub source: Arc<Source>,
    pub span: Span,
    /// Whether its placeholders name facts of the page, and not values that the program passes.
    pub reads_facts: bool,
}

/// The keys that the site uses and a language lacks, and those of its keys that the interface does not know.
#[derive(Default)]
pub(crate) struct Coverage {
    pub missing: Vec<String>,
    pub unknown: Vec<String>,
}

/// The keys of this section are a site's own names for its folders and parts, so any language may add one.
pub(crate) const NAVIGATION: &str = "navigation.";

/// The keys of this section are texts from data, as in `Oil = "Öl"`.
pub(crate) const LABELS: &str = "labels.";
const UNITS: &str = "units.";

/// Splits a word's key into its sections and its name. The name of a label, a unit or a folder may hold dots.
pub(crate) fn key_parts(key: &str) -> Vec<&str> {
    let is_flat = [LABELS, UNITS, NAVIGATION]
        .iter()
        .any(|section| key.starts_with(section));
    key.splitn(if is_flat { 2 } else { usize::MAX }, '.')
        .collect()
}

pub(crate) type Words = IndexMap<String, Word, foldhash::fast::RandomState>;

impl Word {
    pub(crate) fn placeholders(&self) -> impl Iterator<Item = &Placeholder> {
        self.parts.iter().filter_map(|part| {
            if let Part::Value(placeholder) = part {
                Some(placeholder)
            } else {
                None
            }
        })
    }

    pub(crate) fn as_written(&self) -> String {
        let parts = self.parts.iter().map(|part| match part {
            Part::Text(text) => text.clone(),
            Part::Value(placeholder) => placeholder.to_string(),
        });
        parts.collect()
    }

    pub(super) fn names(&self) -> BTreeSet<&str> {
        self.placeholders()
            .map(|placeholder| placeholder.name.as_str())
            .collect()
    }

    /// Returns the parts as `static/assets/card.js` reads them.
    ///
    /// Each is text, or `{name, rules, forms}` with `#` in every form.
    pub(crate) fn for_script(&self) -> serde_json::Value {
        let parts = self.parts.iter().map(|part| match part {
            Part::Text(text) => json!(text),
            Part::Value(Placeholder { name, forms }) if forms.is_empty() => json!({ "name": name }),
            Part::Value(placeholder) => {
                let names = self.locale.plurals.names().iter();
                let plural = names.zip(
                    placeholder
                        .plural_forms()
                        .map(|form| with_number(form, "#")),
                );
                let forms: IndexMap<_, _> = plural.collect();
                let mut part =
                    json!({ "name": placeholder.name, "rules": self.locale.tag(), "forms": forms });
                if let Some(zero) = placeholder.zero_form() {
                    part["zero"] = zero.into();
                }
                part
            }
        });
        parts.collect()
    }
}

/// Loads the words of each language, of which the first is the source language.
///
/// `own` holds each language's `ui.toml`, which is empty if the site has none.
/// `theme` holds the site's own templates and card scripts. A word is missing only if `is_used` takes its key.
pub(crate) fn load(
    locales: &[Arc<Locale>],
    own: Vec<Source>,
    theme: &[Source],
    is_used: &dyn Fn(&str) -> bool,
    report: &mut Vec<Diagnostic>,
) -> Vec<(Language, Coverage)> {
    let built_in = parallel::map(locales, embedded);
    let in_english = locales.iter().position(|it| it.tag() == "en");
    let english = in_english.map_or_else(english, |at| built_in[at].clone());
    let mut loader = Loader {
        reference: english.clone(),
        english,
        theme,
    };
    let mut languages = Vec::new();
    for ((locale, mut words), own) in locales.iter().zip(built_in).zip(own) {
        let is_source = languages.is_empty();
        let path = own.path().to_owned();
        let own = parse(own, locale, report);
        let unknown = loader.add_own(&mut words, own, is_source, report);
        let mut missing = loader.add_fallbacks(&mut words);
        missing.retain(|key| is_used(key));
        if is_source {
            loader.require_facts_of(&words);
        }
        report.extend(missing_words(locale.tag(), &path, &missing));
        let locale = locale.clone();
        languages.push((Language { locale, words }, Coverage { missing, unknown }));
    }
    add_labels_to_source(&mut languages);
    languages
}

/// Gives the source language each label that only a translation names, as its own text, so that PO files offer it.
fn add_labels_to_source(languages: &mut [(Language, Coverage)]) {
    let Some(((source, _), translations)) = languages.split_first_mut() else {
        return;
    };
    for (key, word) in translations.iter().flat_map(|(other, _)| &other.words) {
        if let Some(text) = key.strip_prefix(LABELS) {
            source.words.entry(key.clone()).or_insert_with(|| Word {
                parts: vec![Part::Text(text.to_owned())],
                locale: source.locale.clone(),
                ..word.clone()
            });
        }
    }
}

struct Loader<'a> {
    theme: &'a [Source],
    english: Words,
    /// The words that a language falls back to and is checked against.
    /// They are the English ones, and those that the source language adds.
    reference: Words,
}

impl Loader<'_> {
    /// Checks a site's own words and puts them over `words`. Returns the unknown keys.
    fn add_own(
        &mut self,
        words: &mut Words,
        own: Words,
        is_source: bool,
        report: &mut Vec<Diagnostic>,
    ) -> Vec<String> {
        let mut unknown = Vec::new();
        for (key, mut word) in own {
            let is_label = key.starts_with(LABELS);
            if is_label && !word.names().is_empty() {
                let error = Diagnostic::error(Code::Placeholder, "a label takes no placeholder")
                    .hint("remove it; to show the braces themselves, write `\\{{`");
                report.push(error.at(&word.source, word.span));
                continue;
            }
            // Any language may name a unit or a label, also one that the source language leaves as it is.
            let is_unit =
                key.starts_with(UNITS) && word.names().iter().all(|name| *name == UNIT_VALUE);
            if is_unit || is_label {
                if is_source {
                    self.reference.insert(key.clone(), word.clone());
                }
                words.insert(key, word);
                continue;
            }
            let default = self.english.get(&key);
            word.reads_facts = default.is_none_or(|default| default.names().is_empty());
            if let Some(expected) = self.reference.get(&key) {
                let translates_facts = !is_source && !expected.names().is_empty();
                if !word.reads_facts || translates_facts {
                    report.keep(check_placeholders(&key, &word, expected));
                }
            } else if is_source && (is_free(&key, &self.english) || is_read_by(self.theme, &key)) {
                self.reference.insert(key.clone(), word.clone());
            } else if !key.starts_with(NAVIGATION) && !is_read_by(self.theme, &key) {
                report.push(unknown_key(&key, &word, &self.reference));
                unknown.push(key.clone());
            }
            words.insert(key, word);
        }
        unknown
    }

    /// Adds the reference words that `words` lacks. Returns the keys that need translating.
    fn add_fallbacks(&self, words: &mut Words) -> Vec<String> {
        let mut missing = Vec::new();
        for (key, word) in &self.reference {
            if !words.contains_key(key) {
                words.insert(key.clone(), word.clone());
                missing.push(key.clone());
            }
        }
        missing.retain(|key| key != "language_name");
        missing
    }

    /// Makes translations keep the facts that the source language puts into its words.
    fn require_facts_of(&mut self, source_words: &Words) {
        for (key, word) in source_words {
            let has_facts = word.reads_facts && !word.names().is_empty();
            if has_facts && let Some(reference) = self.reference.get_mut(key) {
                *reference = word.clone();
            }
        }
    }
}

/// Returns whether a site may add `key`, which it may not if it looks like a misspelt English one.
fn is_free(key: &str, english: &Words) -> bool {
    let is_new_card = key.split_once(".card.").is_some_and(|(card, _)| {
        let section = format!("{card}.card.");
        !english.keys().any(|known| known.starts_with(&section))
    });
    is_new_card
        || key.starts_with("categories.")
        || nearest(key, english.keys().map(String::as_str)).is_none()
}

/// Tells whether the site's own theme may read `key`: by its name, or through a whole section, as in `ui.notice[state]`.
pub(crate) fn is_read_by(theme: &[Source], key: &str) -> bool {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
    let mut names = theme
        .iter()
        .flat_map(|file| file.text().split(move |c| !is_in_name(c)));
    // A card's template says `words.NAME`, and its script may have the name in quotes.
    let on_card = key
        .split_once("card.")
        .filter(|(card, _)| card.is_empty() || card.ends_with('.'));
    let is_within = |key: &str, name: &str, root: &str| {
        let mut path = name.split('.').skip_while(|part| *part != root);
        path.next().is_some()
            && path
                .zip(key.split('.'))
                .all(|(part, wanted)| part == wanted)
    };
    names.any(|name| {
        is_within(key, name, "ui")
            || on_card.is_some_and(|(_, short)| name == short || is_within(short, name, "words"))
    })
}

/// Returns the embedded English words, from which all others are translated.
pub(crate) fn english() -> Words {
    let locale = Locale::new("en").map(Arc::new);
    locale.as_ref().map(embedded).unwrap_or_default()
}

/// Returns the embedded words of a language. `de-AT` gets those of `de`.
fn embedded(locale: &Arc<Locale>) -> Words {
    let mut words: Words = built_in::files(locale.tag())
        .flat_map(|file| parse(Source::new(file.path, file.text), locale, &mut Vec::new()))
        .collect();
    if !built_in::names(locale.tag()) {
        words.shift_remove("language_name");
    }
    words
}

pub(super) fn parse(source: Source, locale: &Arc<Locale>, report: &mut Vec<Diagnostic>) -> Words {
    let source = Arc::new(source);
    let mut entries = Vec::new();
    if let Some(table) = report.keep(TomlText::whole(&source).parse()) {
        flatten("", &table, &mut entries);
    }
    let mut words = Words::default();
    for (key, text, span) in entries {
        let parts = match text {
            Some(text) => split_parts(&text, locale),
            None => Err(
                Diagnostic::error(Code::BadValue, format!("`{key}` is not text"))
                    .hint("put it in straight quotes"),
            ),
        };
        match parts {
            Err(error) => report.push(error.at(&source, span)),
            // An empty word counts as not translated yet.
            Ok(parts) if parts.is_empty() => {}
            Ok(parts) => {
                let word = Word {
                    parts,
                    locale: locale.clone(),
                    source: source.clone(),
                    span,
                    reads_facts: false,
                };
                words.insert(key, word);
            }
        }
    }
    words
}

/// Lists the values under `table` with their dotted keys. One that is not text is `None`.
fn flatten(prefix: &str, table: &DeTable<'_>, entries: &mut Vec<(String, Option<String>, Span)>) {
    for (key, value) in table {
        let key = format!("{prefix}{}", key.get_ref());
        match value.get_ref() {
            DeValue::Table(inner) => flatten(&format!("{key}."), inner, entries),
            other => entries.push((key, other.as_str().map(str::to_owned), value.span())),
        }
    }
}

fn split_parts(text: &str, locale: &Locale) -> Result<Vec<Part>, Diagnostic> {
    let mut parts = Vec::new();
    let mut from = 0;
    let literal = |text: &str| (!text.is_empty()).then(|| Part::Text(text.replace("\\{", "{")));
    for found in placeholder::find(text, |at| text[..at].ends_with('\\')) {
        let placeholder = found.parsed?;
        check_forms(&placeholder, locale)?;
        parts.extend(literal(&text[from..found.span.start]));
        parts.push(Part::Value(placeholder));
        from = found.span.end;
    }
    parts.extend(literal(&text[from..]));
    Ok(parts)
}

fn check_placeholders(key: &str, word: &Word, expected: &Word) -> Result<(), Diagnostic> {
    if word.names() == expected.names() {
        return Ok(());
    }
    let wanted: Vec<String> = expected
        .names()
        .iter()
        .map(|name| format!("`{{{{ {name} }}}}`"))
        .collect();
    let wanted = wanted.join(", ");
    let message = format!("`{key}` does not have the placeholders of the original");
    let hint = format!("use exactly these, with their names untranslated: {wanted}");
    Err(Diagnostic::error(Code::TranslationDiffers, message)
        .at(&word.source, word.span.clone())
        .hint(hint))
}

fn unknown_key(key: &str, word: &Word, reference: &Words) -> Diagnostic {
    let hint = match nearest(key, reference.keys().map(String::as_str)) {
        Some(known) => format!("did you mean `{known}`?"),
        None => "delete the line, or add the key to the source language's ui.toml".into(),
    };
    Diagnostic::warning(
        Code::UnknownWord,
        format!("the interface has no word `{key}`"),
    )
    .at(&word.source, word.span.clone())
    .hint(hint)
}

fn missing_words(tag: &str, path: &str, missing: &[String]) -> Option<Diagnostic> {
    let first = missing.first()?;
    let message = format!(
        "{tag}: {} not translated, such as `{first}`; English is shown",
        count(missing.len(), "interface word")
    );
    let hint = format!("`proofpress status --lang {tag}` lists them; add them to {path}");
    let warning = Diagnostic::warning(Code::MissingWords, message);
    Some(warning.in_file(path).hint(hint))
}

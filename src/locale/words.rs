//! Reads `ui.toml`: a site's words over the embedded ones, key by key, and English for the rest.

use std::collections::BTreeSet;
use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::json;
use toml::de::{DeTable, DeValue};

use super::language::{Language, check_forms, with_number};
use crate::base::diagnostic::{Code, Diagnostic, Report, count, nearest};
use crate::base::source::{Source, Span};
use crate::files::defaults;
use crate::files::toml_text::TomlText;
use crate::locale::Locale;
use crate::locale::{Placeholder, placeholder};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Part {
    Text(String),
    Value(Placeholder),
}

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

/// The keys that a language lacks, and those that it has in vain.
#[derive(Default)]
pub(crate) struct Coverage {
    pub missing: Vec<String>,
    pub unknown: Vec<String>,
}

type Words = IndexMap<String, Word>;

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

    fn names(&self) -> BTreeSet<&str> {
        self.placeholders()
            .map(|placeholder| placeholder.name.as_str())
            .collect()
    }

    /// As `static/assets/card.js` reads it: text, and `{name, rules, forms}` with `#` in every form.
    pub(crate) fn for_script(&self) -> serde_json::Value {
        let parts = self.parts.iter().map(|part| match part {
            Part::Text(text) => json!(text),
            Part::Value(Placeholder { name, forms }) if forms.is_empty() => json!({ "name": name }),
            Part::Value(Placeholder { name, forms }) => {
                let names = self.locale.plurals.names().iter();
                let forms: IndexMap<_, _> = names
                    .zip(forms.iter().map(|form| with_number(form, "#")))
                    .collect();
                json!({ "name": name, "rules": self.locale.tag(), "forms": forms })
            }
        });
        parts.collect()
    }
}

/// `own` holds each language's `ui.toml`, if the site has one. The first language is the source language.
pub(crate) fn load(
    locales: &[Arc<Locale>],
    own: Vec<Option<Source>>,
    report: &mut Vec<Diagnostic>,
) -> Vec<(Language, Coverage)> {
    let english = report
        .keep(Locale::new("en"))
        .map(|locale| embedded(&Arc::new(locale)))
        .unwrap_or_default();
    // What a language falls back to, and is held against: English, and the keys that the source language adds.
    let mut model = english.clone();
    let mut languages = Vec::new();
    for (locale, own) in locales.iter().zip(own) {
        let is_source = languages.is_empty();
        let mut words = embedded(locale);
        let mut coverage = Coverage::default();
        for (key, mut word) in own
            .map(|source| parse(source, locale, report))
            .unwrap_or_default()
        {
            word.reads_facts = english
                .get(&key)
                .is_none_or(|default| default.names().is_empty());
            match model.get(&key) {
                Some(expected) if !word.reads_facts => {
                    report.extend(same_placeholders(&key, &word, expected).err())
                }
                Some(expected) if !is_source && !expected.names().is_empty() => {
                    report.extend(same_placeholders(&key, &word, expected).err());
                }
                Some(_) => {}
                None if is_source && is_free(&key, &english) => {}
                None => {
                    report.push(unknown_key(&key, &word, &model));
                    coverage.unknown.push(key.clone());
                }
            }
            if is_source && !english.contains_key(&key) && is_free(&key, &english) {
                model.insert(key.clone(), word.clone());
            }
            words.insert(key, word);
        }
        for (key, word) in &model {
            if !words.contains_key(key) {
                coverage
                    .missing
                    .extend((key != "language_name").then(|| key.clone()));
                words.insert(key.clone(), word.clone());
            }
        }
        if is_source {
            // Where the source language puts facts into a word, translations of that word must keep them.
            let with_facts = words.iter().filter(|(key, word)| {
                word.reads_facts && !word.names().is_empty() && model.contains_key(*key)
            });
            model.extend(
                with_facts
                    .map(|(key, word)| (key.clone(), word.clone()))
                    .collect::<Vec<_>>(),
            );
        }
        report.extend(missing_words(locale.tag(), &coverage.missing));
        languages.push((
            Language {
                locale: locale.clone(),
                words,
            },
            coverage,
        ));
    }
    languages
}

/// A site may add words for its own templates and categories, but not what looks like a slip for one of ours.
fn is_free(key: &str, english: &Words) -> bool {
    key.starts_with("categories.") || nearest(key, english.keys().map(String::as_str)).is_none()
}

/// `de-AT` starts from the words of `de`.
fn embedded(locale: &Arc<Locale>) -> Words {
    let base = locale.tag().split('-').next().unwrap_or_default();
    let Some(text) = defaults::words(base) else {
        return Words::new();
    };
    let mut words = parse(
        Source::new(format!("content/{base}/ui.toml"), text),
        locale,
        &mut Vec::new(),
    );
    if base != locale.tag() {
        words.shift_remove("language_name");
    }
    words
}

fn parse(source: Source, locale: &Arc<Locale>, report: &mut Vec<Diagnostic>) -> Words {
    let source = Arc::new(source);
    let mut entries = Vec::new();
    if let Some(table) = report.keep(TomlText::whole(&source).parse()) {
        flatten("", &table, &mut entries);
    }
    let mut words = Words::new();
    for (key, text, span) in entries {
        let not_text = || {
            Diagnostic::error(Code::BadValue, format!("`{key}` is not text"))
                .hint("put it in straight quotes")
        };
        let parts = text
            .ok_or_else(not_text)
            .and_then(|text| parts(&text, locale));
        // An empty word counts as not translated yet.
        if let Some(parts) = report
            .keep(parts.map_err(|error| error.at(&source, span.clone())))
            .filter(|parts| !parts.is_empty())
        {
            words.insert(
                key,
                Word {
                    parts,
                    locale: locale.clone(),
                    source: source.clone(),
                    span,
                    reads_facts: false,
                },
            );
        }
    }
    words
}

fn flatten(prefix: &str, table: &DeTable<'_>, entries: &mut Vec<(String, Option<String>, Span)>) {
    for (key, value) in table {
        let key = format!("{prefix}{}", key.get_ref());
        match value.get_ref() {
            DeValue::Table(inner) => flatten(&format!("{key}."), inner, entries),
            other => entries.push((key, other.as_str().map(str::to_owned), value.span())),
        }
    }
}

fn parts(text: &str, locale: &Locale) -> Result<Vec<Part>, Diagnostic> {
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

fn same_placeholders(key: &str, word: &Word, expected: &Word) -> Result<(), Diagnostic> {
    if word.names() == expected.names() {
        return Ok(());
    }
    let wanted: Vec<String> = expected
        .names()
        .iter()
        .map(|name| format!("`{{{{ {name} }}}}`"))
        .collect();
    Err(Diagnostic::error(
        Code::TranslationDiffers,
        format!("`{key}` does not have the placeholders of the original"),
    )
    .at(&word.source, word.span.clone())
    .hint(format!(
        "use exactly these, with their names untranslated: {}",
        wanted.join(", ")
    )))
}

fn unknown_key(key: &str, word: &Word, model: &Words) -> Diagnostic {
    let hint = match nearest(key, model.keys().map(String::as_str)) {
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

fn missing_words(tag: &str, missing: &[String]) -> Option<Diagnostic> {
    let first = missing.first()?;
    let message = format!(
        "{tag}: {} not translated, such as `{first}`; English is shown",
        count(missing.len(), "interface word")
    );
    let hint =
        format!("`proofpress status --lang {tag}` lists them; add them to content/{tag}/ui.toml");
    Some(
        Diagnostic::warning(Code::MissingWords, message)
            .in_file(format!("content/{tag}/ui.toml"))
            .hint(hint),
    )
}

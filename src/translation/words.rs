//! The interface words in a PO file.

use super::export::forms_note;
use super::incoming::Findings;
use super::po::{Entry, Located};
use super::record::{Record, stamp};
use super::{Proposal, settings_edit};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::ordering::Order as _;
use crate::base::source::Source;
use crate::document::{Location, Spliced};
use crate::files::toml_text::TomlText;
use crate::locale::words::{Coverage, LABELS, NAVIGATION, Part, Word, english, key_parts};
use crate::locale::{Language, built_in};

/// The context of a word's entry is this, and then its key.
pub(crate) const CONTEXT: &str = "ui.toml: ";
const OWN_NAME: &str = "language_name";

/// The words of one language, beside those of the source language.
pub(crate) struct Words<'a> {
    pub source: &'a Language,
    pub language: &'a Language,
    pub coverage: &'a Coverage,
    pub names: Vec<Name>,
}

/// The site's title or a name in its navigation. `[navigation]` translates it under the source's words.
pub(crate) struct Name {
    pub text: String,
    /// The file that it comes from.
    pub file: String,
    /// What stands at its place in the language's own summary, which may be the translation of an earlier name.
    pub suggestion: Option<String>,
}

impl Name {
    fn key(&self) -> String {
        format!("{NAVIGATION}{}", self.text)
    }
}

impl Words<'_> {
    /// Returns an entry for each name, and for each word whose key `is_used` takes.
    pub(crate) fn export(&self, is_used: impl Fn(&str) -> bool) -> Vec<Entry> {
        let mut entries = Vec::new();
        for (key, word) in self.source.words().filter(|(key, _)| is_used(key)) {
            let mut notes = vec![match key {
                OWN_NAME => "The name of your language, in your language.".to_owned(),
                _ if key.starts_with(LABELS) => {
                    "A text from the data, as pages, tables and charts show it.".to_owned()
                }
                _ => "A word of the site's buttons and menus, in plain text.".to_owned(),
            }];
            if word
                .placeholders()
                .any(|placeholder| !placeholder.forms.is_empty())
            {
                notes.push(forms_note(&self.language.locale));
            }
            entries.push(Entry {
                notes,
                reference: Some(place_of(word)),
                context: Some(format!("{CONTEXT}{key}")),
                source: written(word),
                translation: self
                    .translation(key)
                    .map(|(text, _)| text)
                    .unwrap_or_default(),
                ..Entry::default()
            });
        }
        for name in &self.names {
            let (key, translation) = (name.key(), self.translation(&name.key()));
            if !self.source.words().any(|(known, _)| known == key) {
                entries.push(Entry {
                    notes: vec![
                        "The site's title or a name in its navigation, in plain text.".to_owned(),
                    ],
                    reference: Some(name.file.clone()),
                    context: Some(format!("{CONTEXT}{key}")),
                    source: name.text.clone(),
                    is_fuzzy: translation.is_none() && name.suggestion.is_some(),
                    translation: translation
                        .map(|(text, _)| text)
                        .or(name.suggestion.clone())
                        .unwrap_or_default(),
                    ..Entry::default()
                });
            }
        }
        entries
    }

    /// Returns the text of each word that the language has, whether the site uses it or not.
    pub(crate) fn texts(&self) -> Vec<String> {
        self.language
            .words()
            .map(|(_, word)| written(word))
            .collect()
    }

    pub(crate) fn untranslated_names(&self) -> impl Iterator<Item = &str> {
        let untranslated = self
            .names
            .iter()
            .filter(|name| self.translation(&name.key()).is_none());
        untranslated.map(|name| name.text.as_str())
    }

    /// Returns a word in this language, and where it stands.
    fn translation(&self, key: &str) -> Option<(String, String)> {
        let (_, word) = self.language.words().find(|(known, _)| *known == key)?;
        let is_missing = self.coverage.missing.iter().any(|missing| missing == key)
            || word.locale.tag() != self.language.tag();
        (!is_missing).then(|| (written(word), place_of(word)))
    }

    /// Returns the new `ui.toml` and its record, or `None` if the entries change nothing.
    pub(crate) fn import(
        &self,
        file: &Source,
        record: Option<Source>,
        entries: &[&Located],
        findings: &mut Findings,
    ) -> Option<Proposal> {
        if let Err(error) = TomlText::whole(file).parse() {
            findings.report.push(error);
            return None;
        }
        let mut record = record
            .map(|record| Record::split(record).1)
            .unwrap_or_default();
        let (mut toml, mut changed) = (file.text().to_owned(), Vec::new());
        let english = english();
        for &located in entries.iter().filter(|located| located.entry.is_finished()) {
            let (source, translation) = (&located.entry.source, &located.entry.translation);
            let key = located.entry.context.as_deref()?.strip_prefix(CONTEXT)?;
            let is_word = |(known, word)| known == key && written(word) == *source;
            let is_name = |name: &Name| name.text == *source && name.key() == key;
            // A built-in word is the same word in English, as a file has it from before its language was built in.
            let is_built_in = |(known, word): (&str, &Word)| {
                known == key
                    && built_in::files(self.source.tag()).any(|it| it.path == word.source.path())
            };
            let is_in_english = english.get(key).is_some_and(|word| is_word((key, word)))
                && self.source.words().any(is_built_in);
            if !is_in_english
                && !self.source.words().any(is_word)
                && !self.names.iter().any(is_name)
            {
                findings.leave_out(located, "the interface no longer has this text");
                continue;
            }
            if let Some((current, place)) = self.translation(key) {
                // A word that comes with the program is no hand edit.
                let is_own = self.is_own(key, file);
                if same_words(&current, translation) || !(is_own || located.entry.is_edited()) {
                    continue;
                }
                if is_own && !findings.may_replace(located, &current, || place, &record) {
                    continue;
                }
                record.imported.remove(&stamp(&current));
            }
            let key: Vec<String> = key_parts(key).into_iter().map(str::to_owned).collect();
            let Some(edited) = settings_edit::in_toml(&toml, &key, Some(translation)) else {
                let message = format!("{} has no place for this word", file.path());
                let hint = format!("delete its line for `{}`", key[0]);
                let error = located.location.error(Code::BadValue, &message, &hint);
                findings.report.push(error);
                continue;
            };
            toml = edited;
            record.imported.insert(stamp(&respelled(translation)));
            changed.push((key, located));
        }
        findings.changed += changed.len();
        (!changed.is_empty()).then(|| Proposal {
            text: traced(file.path(), toml, &changed),
            copy: Source::new(file.path(), record.after("")),
        })
    }

    /// Refuses a value that a translator put into a word which had none, since only a build could check it.
    pub(crate) fn new_facts(&self, imported: &Language) -> Vec<Diagnostic> {
        let has_values = |language: &Language, key: &str| {
            language
                .words()
                .any(|(known, word)| known == key && word.placeholders().next().is_some())
        };
        let words = imported
            .words()
            .filter(|(_, word)| word.placeholders().next().is_some());
        let added = words
            .filter(|(key, _)| !has_values(self.source, key) && !has_values(self.language, key));
        let refuse = |(key, word): (&str, &Word)| {
            let error = Diagnostic::error(
                Code::TranslationDiffers,
                format!("the original of `{key}` has no placeholder"),
            );
            error.at(&word.source, word.span.clone()).hint("remove it")
        };
        added.map(refuse).collect()
    }

    fn is_own(&self, key: &str, file: &Source) -> bool {
        self.language
            .words()
            .any(|(known, word)| known == key && word.source.text() == file.text())
    }
}

fn place_of(word: &Word) -> String {
    format!(
        "{}:{}",
        word.source.path(),
        word.source.place(word.span.clone()).line
    )
}

fn written(word: &Word) -> String {
    let parts = word.parts.iter().map(|part| match part {
        Part::Text(text) => text.replace("{{", "\\{{"),
        Part::Value(placeholder) => placeholder.to_string(),
    });
    parts.collect()
}

fn same_words(current: &str, translation: &str) -> bool {
    current == translation || current == respelled(translation)
}

/// Returns a text as `written` will give it back.
fn respelled(text: &str) -> String {
    let (mut respelled, mut from) = (String::new(), 0);
    for found in crate::locale::placeholder::find(text, |at| text[..at].ends_with('\\')) {
        if let Ok(placeholder) = found.parsed {
            respelled += &format!("{}{placeholder}", &text[from..found.span.start]);
            from = found.span.end;
        }
    }
    respelled + &text[from..]
}

/// Makes the messages about each changed word point at its entry.
fn traced(path: &str, toml: String, changed: &[(Vec<String>, &Located)]) -> Source {
    let plain = std::sync::Arc::new(Source::new(path, toml.as_str()));
    let mut values = Vec::new();
    if let Ok(document) = toml_edit::Document::parse(toml.as_str()) {
        for (key, Located { location, .. }) in changed {
            let value = key
                .iter()
                .try_fold(document.as_item(), |table, name| table.get(name));
            values.extend(value.and_then(toml_edit::Item::span).zip(Some(location)));
        }
    }
    values.order_by_key(|(span, _)| span.start);
    values.dedup_by_key(|(span, _)| span.start);
    let (mut text, mut copied) = (Spliced::default(), 0);
    for (span, entry) in values {
        text.push_file(&Location::new(&plain, copied..span.start));
        copied = span.end;
        text.push_stand_in(&toml[span], entry.clone());
    }
    text.push_file(&Location::new(&plain, copied..toml.len()));
    text.into_source(path)
}

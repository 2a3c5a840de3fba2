//! The state of a translation against its source.

mod comparison;
pub(crate) mod starting_copy;
mod wording;

use std::cell::OnceCell;
use std::sync::Arc;

pub(crate) use comparison::Comparison;
use serde::Serialize;
use starting_copy::{is_outdated, is_untouched};
pub(crate) use wording::wording;

use crate::base::diagnostic::{Diagnostic, Report, Severity};
use crate::base::source::Source;
use crate::document::{Document, Kind, Node, Options, descendants};
use crate::locale::Locale;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum State {
    #[default]
    Current,
    Stale,
    Untracked,
    Missing,
}

impl State {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Current => "current",
            Self::Stale => "stale",
            Self::Untracked => "untracked",
            Self::Missing => "missing",
        }
    }
}

/// A page in one language.
#[derive(Default)]
pub(crate) struct Edition {
    pub state: State,
    /// This is absent in the source language, and where the translation is missing.
    pub translation: Option<Box<Document>>,
    /// The source text that a stale translation was made from.
    pub made_from: Option<Arc<Source>>,
}

impl Edition {
    pub(crate) fn missing() -> Self {
        Self {
            state: State::Missing,
            ..Self::default()
        }
    }
}

/// Today's source page, which translations are held against.
pub(crate) struct Original<'a> {
    document: &'a Document,
    locale: &'a Locale,
    options: Options<'a>,
    /// A source with errors may have lost citations, and a comparison would blame the translations.
    has_errors: bool,
    wording: OnceCell<String>,
}

impl<'a> Original<'a> {
    pub(crate) fn new(
        document: &'a Document,
        locale: &'a Locale,
        options: Options<'a>,
        has_errors: bool,
    ) -> Self {
        Self {
            document,
            locale,
            options,
            has_errors,
            wording: OnceCell::new(),
        }
    }

    /// Parses and checks a translation. `copy` is the source text that it was last accepted for.
    pub(crate) fn assess(
        &self,
        text: Source,
        copy: Option<Source>,
        locale: &Locale,
        report: &mut Vec<Diagnostic>,
    ) -> Edition {
        if is_blank(&text) || is_untouched(&text) {
            return Edition::missing();
        }
        let mut found = Vec::new();
        let translation = Document::parse(Arc::new(text), self.options, &mut found);
        let copy = copy.filter(|copy| !is_blank(copy));
        if translation.front.draft || (copy.is_none() && self.is_repeated_by(&translation)) {
            return Edition::missing();
        }
        let (state, made_from) = match copy {
            None => (State::Untracked, None),
            Some(copy) if self.has_the_wording_of(&copy) => (State::Current, None),
            Some(copy) => (State::Stale, Some(Arc::new(copy))),
        };
        let differences =
            self.differences(&translation, made_from.clone(), locale, found.has_errors());
        // The source may move on while a page is being translated, and that must not break the build.
        let is_overtaken = state == State::Untracked
            && differences.has_errors()
            && is_outdated(&translation.source, self.document, locale);
        found.extend(differences);
        if is_overtaken {
            report.extend(
                found
                    .into_iter()
                    .map(|found| found.with_severity(Severity::Warning)),
            );
            return Edition::missing();
        }
        report.append(&mut found);
        Edition {
            state,
            translation: Some(translation.into()),
            made_from,
        }
    }

    fn differences(
        &self,
        translation: &Document,
        made_from: Option<Arc<Source>>,
        locale: &Locale,
        has_errors: bool,
    ) -> Vec<Diagnostic> {
        let old = made_from.map(|copy| Document::parse(copy, self.options, &mut Vec::new()));
        if old.is_none() && self.has_errors {
            return Vec::new();
        }
        let comparison = Comparison {
            translation,
            made_from: old.as_ref().unwrap_or(self.document),
            current: self.document,
            source_locale: self.locale,
            locale,
        };
        comparison.differences(has_errors)
    }

    /// Tells whether a translation is only a copy of the source. The titles rule most out quickly.
    fn is_repeated_by(&self, translation: &Document) -> bool {
        title_words(translation) == title_words(self.document)
            && self.has_the_wording_of(&translation.source)
    }

    fn has_the_wording_of(&self, other: &Source) -> bool {
        let source = &self.document.source;
        other.text() == source.text()
            || wording(other) == *self.wording.get_or_init(|| wording(source))
    }
}

fn is_blank(source: &Source) -> bool {
    source.text().trim().is_empty()
}

fn title_words(document: &Document) -> Vec<&str> {
    let nodes = descendants(document.title().unwrap_or_default());
    let texts = nodes.filter(|node| matches!(node.kind, Kind::Text(_)));
    texts.map(Node::text).collect()
}

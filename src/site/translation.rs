//! Whether a translation is up to date.

use std::cell::OnceCell;
use std::sync::Arc;

use serde::Serialize;

use super::comparison::Comparison;
use super::starting_copy::{is_outdated, is_untouched};
use super::{Content, Edition, Page};
use crate::base::diagnostic::{Code, Diagnostic, Report, Severity, count};
use crate::base::source::Source;
use crate::prose::{Document, Options, wording};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum State {
    Current,
    Stale,
    Untracked,
    Missing,
}

impl State {
    pub(crate) fn name(self) -> &'static str {
        ["current", "stale", "untracked", "missing"][self as usize]
    }
}

/// Today's source page, which translations are held against.
pub(super) struct Original<'a> {
    document: &'a Arc<Document>,
    options: Options,
    /// A source with errors may have lost citations, and comparing with it would blame the translations.
    is_sound: bool,
    wording: OnceCell<String>,
}

impl<'a> Original<'a> {
    pub(super) fn new(document: &'a Arc<Document>, options: Options, is_sound: bool) -> Self {
        Self {
            document,
            options,
            is_sound,
            wording: OnceCell::new(),
        }
    }

    fn says_the_same(&self, other: &Source) -> bool {
        let source = &self.document.source;
        other.text() == source.text()
            || wording(other) == *self.wording.get_or_init(|| wording(source))
    }

    pub(super) fn edition(
        &self,
        content: &Content,
        language: usize,
        name: &str,
        report: &mut Vec<Diagnostic>,
    ) -> Edition {
        let missing = Edition {
            state: State::Missing,
            document: self.document.clone(),
            written_in: 0,
            made_from: None,
        };
        let folder = &content.inventory.folders[language];
        let text = folder
            .pages
            .get(name)
            .and_then(|path| report.keep(content.files.text(path)));
        let Some(text) = text.filter(|text| !text.text().trim().is_empty() && !is_untouched(text))
        else {
            return missing;
        };
        let mut found = Vec::new();
        let document = Document::parse(Arc::new(text), self.options, &mut found);
        let copy = folder
            .copies
            .get(name)
            .and_then(|path| report.keep(content.files.text(path)));
        let copy = copy.filter(|copy| !copy.text().trim().is_empty());
        let is_plain_copy = || {
            copy.is_none()
                && document.title == self.document.title
                && self.says_the_same(&document.source)
        };
        if document.front.draft || is_plain_copy() {
            return missing;
        }
        let (state, made_from) = match copy {
            None => (State::Untracked, None),
            Some(copy) if self.says_the_same(&copy) => (State::Current, None),
            Some(copy) => (State::Stale, Some(Arc::new(copy))),
        };
        let old = made_from
            .clone()
            .map(|copy| Document::parse(copy, self.options, &mut Vec::new()));
        let locale = &content.languages[language].locale;
        if old.is_some() || self.is_sound {
            let sources = [old.as_ref().unwrap_or(self.document), self.document];
            let comparison = Comparison {
                translation: &document,
                sources,
                locales: [&content.languages[0].locale, locale],
            };
            let differences = comparison.differences(!found.has_errors());
            // The source moved on while this was being translated, which must not break the build.
            if state == State::Untracked
                && differences.has_errors()
                && is_outdated(&document.source, self.document, locale)
            {
                report.extend(
                    found
                        .into_iter()
                        .chain(differences)
                        .map(|found| found.with_severity(Severity::Warning)),
                );
                return missing;
            }
            found.extend(differences);
        }
        report.append(&mut found);
        Edition {
            state,
            document: Arc::new(document),
            written_in: language,
            made_from,
        }
    }
}

/// One warning for each language that has a page which is not current.
pub(crate) fn summarise(content: &Content, pages: &[Page]) -> Vec<Diagnostic> {
    let summaries = content.languages.iter().enumerate().filter_map(|(index, language)| {
        let in_state = |state: State| pages.iter().filter(move |page| page.editions[index].state == state);
        let parts = [State::Stale, State::Untracked, State::Missing].into_iter().filter_map(|state| {
            let names: Vec<&str> = in_state(state).take(3).map(|page| page.name.as_str()).collect();
            let total = in_state(state).count();
            let more = if total > names.len() { ", …" } else { "" };
            (total > 0).then(|| format!("{} {} ({}{more})", count(total, "page"), state.name(), names.join(", ")))
        });
        let first = pages.iter().map(|page| &page.editions[index]).find(|edition| edition.state != State::Current)?;
        let tag = language.tag();
        let warning = Diagnostic::warning(Code::TranslationState, format!("{tag}: {}", parts.collect::<Vec<_>>().join(", ")));
        let hint = format!("`proofpress status --lang {tag}` shows what needs work; `proofpress accept {tag} PAGE` records what is done");
        Some(warning.in_file(first.document.source.path()).hint(hint))
    });
    summaries.collect()
}

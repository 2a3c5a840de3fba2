//! The footer of a page, which says what was checked on that page and no more.

use tera::Value;

use crate::locale::{LanguageId, built_in};
use crate::project::Project;
use crate::resolve::{Computed, ResolvedPage};

/// Tells whether the site has a text of its own for the foot of every page.
pub(super) fn is_own(project: &Project) -> bool {
    let source = project.languages.source();
    let Some((_, word)) = source.words().find(|(key, _)| *key == "footer") else {
        return false;
    };
    let line = format!("footer = \"{}\"", word.as_written());
    !built_in::files(word.locale.tag()).any(|file| file.text.contains(&line))
}

/// Returns the sentences that are true of `page`, which may be none.
pub(super) fn statement(
    project: &Project,
    language: LanguageId,
    page: Option<&ResolvedPage<'_>>,
) -> String {
    let Some(page) = page else {
        return String::new();
    };
    let numbers = match page.computed {
        Computed::None => None,
        Computed::Some => Some("checked.some_numbers"),
        Computed::All => Some("checked.all_numbers"),
    };
    let claims = (!page.evidence.is_empty()).then_some("checked.claims");
    let sentences = numbers
        .into_iter()
        .chain(claims)
        .map(|key| project.languages[language].word(key));
    sentences.collect::<Vec<_>>().join(" ")
}

/// Returns the interface words with `statement` as their `footer`, which the templates print.
pub(super) fn in_words(words: &Value, statement: &str) -> Value {
    let mut table = words.as_map().cloned().unwrap_or_default();
    table.insert("footer".into(), statement.into());
    table.into()
}

//! Says in a reader's words what a claim was checked on.

use indexmap::IndexSet;

use crate::locale::Language;
use crate::module::{Claim, Outcome, SourceName, SourceRead};

pub(super) struct Checked {
    /// It counts a built-in solver's cases, or else names the sources.
    pub summary: Option<String>,
    pub limits: Vec<String>,
}

impl Checked {
    pub(super) fn of(claim: &Claim, outcome: &Outcome, language: &Language) -> Self {
        let (mut counts, mut limits) = (Vec::new(), Vec::new());
        let views = outcome.views.iter();
        for cases in views.flat_map(|views| views.cases(&claim.paths, language)) {
            if cases.count > 0 {
                counts.push(language.message(cases.unit, &[("count", cases.count.into())]));
                limits.extend(cases.limits);
            }
        }
        let names = claim.sources.iter().map(|source| name_of(source, language));
        let names = Vec::from_iter(names.collect::<IndexSet<_>>());
        let sentence = |key, placeholder, items: &[String]| {
            let list = || language.locale.list(items).into();
            (!items.is_empty()).then(|| language.message(key, &[(placeholder, list())]))
        };
        let mut sentences = sentence("evidence.checked", "cases", &counts)
            .into_iter()
            .chain(sentence("evidence.against", "sources", &names));
        let summary = sentences.next();
        limits.extend(sentences);
        limits.extend(rows_read(&claim.sources, language));
        Self { summary, limits }
    }
}

fn name_of(source: &SourceRead, language: &Language) -> String {
    match &source.name {
        SourceName::File(name) => name.clone(),
        SourceName::Program => language.word("evidence.program"),
    }
}

/// A line names its file, and its list within the file, where it could otherwise be taken for another.
fn rows_read(sources: &[SourceRead], language: &Language) -> Vec<String> {
    let mut lines = Vec::new();
    for source in sources {
        for table in &source.tables {
            let values = [("count", table.count.into()), ("total", table.total.into())];
            let line = language.message("evidence.limits.rows", &values);
            let file = match &source.name {
                SourceName::File(name) if sources.len() > 1 => Some(name.as_str()),
                _ => None,
            };
            let list = (source.tables.len() > 1).then_some(table.name.as_str());
            let names = Vec::from_iter(file.into_iter().chain(list));
            lines.push(if names.is_empty() {
                line
            } else {
                format!("{line} ({})", names.join(", "))
            });
        }
    }
    lines
}

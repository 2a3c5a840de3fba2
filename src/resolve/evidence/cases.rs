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
        limits.extend(rows_read(
            &claim.sources,
            outcome.public.has_all(),
            language,
        ));
        Self { summary, limits }
    }
}

fn name_of(source: &SourceRead, language: &Language) -> String {
    match &source.name {
        SourceName::File(name) => name.clone(),
        SourceName::Program => language.word("evidence.program"),
    }
}

/// Returns lines such as "Rows read: 2 of 5", with the names of the file and the list where there are several.
///
/// A list's name may be private data, as in `teams.Ada.staff`, so private lists are counted together.
fn rows_read(sources: &[SourceRead], is_public: bool, language: &Language) -> Vec<String> {
    let mut lines = Vec::new();
    for source in sources {
        let file = match &source.name {
            SourceName::File(name) if sources.len() > 1 => Some(name.as_str()),
            _ => None,
        };
        for lists in source.tables.chunk_by(|_, _| !is_public) {
            let count: usize = lists.iter().map(|list| list.count).sum();
            let total: usize = lists.iter().map(|list| list.total).sum();
            let values = [("count", count.into()), ("total", total.into())];
            let line = language.message("evidence.limits.rows", &values);
            let list = (lists.len() < source.tables.len()).then_some(lists[0].name.as_str());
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

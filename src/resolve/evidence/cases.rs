//! Says in a reader's words what a claim was checked on.

use indexmap::IndexSet;

use crate::base::diagnostic::{Code, Diagnostic, Report, suggest};
use crate::facts::Fact;
use crate::locale::Language;
use crate::module::{Claim, SourceName, SourceRead};
use crate::resolve::citations::Cited;

/// The section of `ui.toml` that has words for what programs call their cases.
pub(in crate::resolve) const CASE_WORDS: &str = "cases.";

pub(super) struct Checked {
    /// It counts a built-in solver's cases, or else names the sources.
    pub summary: Option<String>,
    pub limits: Vec<String>,
}

impl Checked {
    pub(super) fn of(
        claim: &Claim,
        Cited {
            module, outcome, ..
        }: Cited<'_>,
        language: &Language,
        report: &mut Vec<Diagnostic>,
    ) -> Self {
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
        let said = claim.sources.iter().flat_map(|source| &source.cases);
        let said = said.filter_map(|(line, table)| {
            let words = in_words(line, table, language);
            report.keep(words.map_err(|error| error.or_at(&module.source, 0..0)))
        });
        limits.extend(said.collect::<IndexSet<_>>());
        limits.extend(rows_read(
            &claim.sources,
            outcome.public.has_all(),
            language,
        ));
        Self { summary, limits }
    }
}

/// Returns a line of the `$cases` in `table`: its word under `[cases]`, filled from `table`, or else the line itself.
fn in_words(line: &Fact, table: &Fact, language: &Language) -> Result<String, Diagnostic> {
    let Fact::Text(text) = line.plain() else {
        let message = format!("`$cases` in this module's facts holds {}", line.kind());
        return Err(Diagnostic::error(Code::BadValue, message)
            .hint("make it a text, such as \"Every size up to the limit\", or a list of texts"));
    };
    let key = format!("{CASE_WORDS}{text}");
    let Some((_, word)) = language.words().find(|(known, _)| *known == key) else {
        return language.print(line);
    };
    let beside = |name: &str| name.split('.').try_fold(table, Fact::child).cloned();
    language.try_message(&key, beside).ok_or_else(|| {
        let mut names = word.placeholders().map(|it| it.name.as_str());
        let name = names
            .find(|name| beside(name).is_none())
            .unwrap_or_default();
        let known = table.as_table().into_iter().flat_map(|table| table.keys());
        let message = format!("there is no fact `{name}` beside the `$cases` that says `{text}`");
        Diagnostic::error(Code::UnknownName, message)
            .hint(suggest(name, known.map(String::as_str)))
            .at(&word.source, word.span.clone())
    })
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

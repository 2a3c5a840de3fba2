//! One page in every language of the site.

use std::collections::HashSet;
use std::sync::Arc;

use super::Project;
use super::names::{INDEX, folders_above, stem};
use crate::base::dependency::Dependency;
use crate::base::diagnostic::{Code, Diagnostic, Report, count};
use crate::base::parallel;
use crate::base::source::Source;
use crate::document::Document;
use crate::locale::{LanguageId, PerLanguage};
use crate::translation::{Edition, Original, Proposal, State, Stored};

/// A warning about a language names this many pages in each state.
const PAGES_NAMED: usize = 3;

pub(crate) struct Page {
    pub name: String,
    pub source: Document,
    pub editions: PerLanguage<Edition>,
    pub dependencies: Vec<Dependency>,
}

/// The result of reading one page.
#[derive(Clone)]
pub(crate) struct ParsedPage {
    pub page: Arc<Page>,
    pub report: Vec<Diagnostic>,
}

impl ParsedPage {
    /// Drops what only a cache needs, which would otherwise be held for every page at once.
    pub(crate) fn without_dependencies(mut self) -> Self {
        if let Some(page) = Arc::get_mut(&mut self.page) {
            page.dependencies = Vec::new();
        }
        self
    }
}

impl Page {
    /// Reads a page and its translations. A draft gets no translations and no messages.
    pub(crate) fn read(project: &Project, name: &str, has_module: bool) -> ParsedPage {
        Self::read_with(project, name, has_module, |_| None)
    }

    /// Like `read`, but takes a language's files from `proposed` if it has them.
    pub(crate) fn read_with<'a>(
        project: &Project,
        name: &str,
        has_module: bool,
        proposed: impl Fn(LanguageId) -> Option<&'a Proposal> + Sync,
    ) -> ParsedPage {
        let mut dependencies = vec![Dependency::Settings, Dependency::PageFiles(name.to_owned())];
        let mut report = Vec::new();
        let options = project.document_options(has_module);
        let path = &project.inventory.source().pages[name];
        dependencies.push(Dependency::File(path.clone()));
        // A source that cannot be read becomes an empty page, so that links to it stay good.
        let prepared = project.inventory.source().prepared.get(name);
        let text = report
            .keep(prepared.map_or_else(|| project.files.text(path), |it| Ok(it.text.clone())))
            .unwrap_or_else(|| Source::new(path, ""));
        let source = Document::parse(Arc::new(text), options, &mut report);

        let source_locale = &project.languages.source().locale;
        let original = Original::new(&source, source_locale, options, report.has_errors());
        let is_translated = |language: &LanguageId| !language.is_source() && !source.front.draft;
        let edition = |language: LanguageId| {
            let mut found = Vec::new();
            if !is_translated(&language) {
                return (Edition::default(), found);
            }
            let locale = &project.languages[language].locale;
            if let Some(catalog) = &project.inventory[language].catalog {
                return (original.assess_catalog(catalog, locale, &mut found), found);
            }
            let files = match proposed(language) {
                Some(Proposal { text, copy }) => Stored {
                    text: Some(text.clone()),
                    copy: Some(copy.clone()),
                },
                None => project
                    .storage
                    .translation(project, name, language, &mut found),
            };
            let edition = original.assess(files, locale, &mut found);
            (edition, found)
        };
        // After a save, one page is all that the preview has to read.
        let mut editions = Vec::new();
        for (edition, found) in parallel::map(project.languages.ids(), edition) {
            editions.push(edition);
            report.extend(found);
        }
        let editions: PerLanguage<Edition> = editions.into_iter().collect();

        for language in project.languages.ids().filter(is_translated) {
            let inventory = &project.inventory[language];
            let paths = [inventory.pages.get(name), inventory.copies.get(name)];
            dependencies.extend(paths.into_iter().flatten().cloned().map(Dependency::File));
        }
        let included = editions.values().flat_map(|edition| &edition.included);
        let included = included.chain(&source.included);
        dependencies.extend(included.cloned().map(Dependency::File));
        if source.front.draft {
            report.clear();
        }
        let page = Arc::new(Self {
            name: name.to_owned(),
            source,
            editions,
            dependencies,
        });
        ParsedPage { page, report }
    }

    /// Returns the translation into `language`, or the source where there is none.
    pub(crate) fn document(&self, language: LanguageId) -> &Document {
        self.editions[language]
            .translation
            .as_deref()
            .unwrap_or(&self.source)
    }
}

impl Project {
    /// Returns the pages that are published, sorted by name, for a command that solves nothing.
    pub(crate) fn pages(&self, report: &mut Vec<Diagnostic>) -> Vec<Arc<Page>> {
        self.pages_with(|name| Page::read(self, name, false), report)
    }

    /// Like `pages`, with `read` to give the page of each name.
    pub(crate) fn pages_with(
        &self,
        read: impl Fn(&str) -> ParsedPage + Sync,
        report: &mut Vec<Diagnostic>,
    ) -> Vec<Arc<Page>> {
        let files = &self.inventory.source().pages;
        let parsed = parallel::map(files.keys(), |name| read(name));
        let drafts = parsed.iter().filter(|it| it.page.source.front.draft);
        let drafts: HashSet<String> = drafts.map(|it| stem(&it.page.name).to_owned()).collect();
        if drafts.contains("") {
            let message = "the home page is a draft, so no page under it is published";
            let warning = Diagnostic::warning(Code::Navigation, message)
                .hint("remove `draft` here, and put it on the pages that should stay out");
            report.push(warning.in_file(&files[INDEX]));
        }
        let mut pages = Vec::new();
        for parsed in parsed {
            // The draft `plans/index` takes `plans/2027` and all else below it out too.
            let name = &parsed.page.name;
            if !folders_above(name)
                .chain([stem(name)])
                .any(|it| drafts.contains(it))
            {
                report.extend(parsed.report);
                pages.push(parsed.page);
            }
        }
        pages
    }
}

/// Returns one warning for each language that has a page which is not current.
pub(crate) fn translation_warnings(project: &Project, pages: &[Arc<Page>]) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for (id, language) in project.languages.iter() {
        let Some(first) = pages
            .iter()
            .find(|page| page.editions[id].state != State::Current)
        else {
            continue;
        };
        let states = [State::Stale, State::Untracked, State::Missing];
        let summaries: Vec<String> = states
            .into_iter()
            .filter_map(|state| summary(pages, id, state))
            .collect();
        let tag = language.tag();
        let mut hint = format!("`proofpress status --lang {tag}` shows what needs work");
        if project.inventory[id].catalog.is_none() {
            hint += &format!("; `proofpress accept {tag} PAGE` records what is done");
        }
        if pages
            .iter()
            .any(|page| page.editions[id].state == State::Untracked)
        {
            hint += &format!(
                "\nafter copying translations in, run `proofpress accept {tag} --all`; \
                 add `--complete` if text that equals the source's, such as a name, is meant to stay"
            );
        }
        let warning = Diagnostic::warning(
            Code::TranslationState,
            format!("{tag}: {}", summaries.join(", ")),
        );
        warnings.push(warning.in_file(first.document(id).source.path()).hint(hint));
    }
    warnings
}

/// Returns a phrase such as "2 pages stale (nim, index)".
fn summary(pages: &[Arc<Page>], language: LanguageId, state: State) -> Option<String> {
    let in_state = pages
        .iter()
        .filter(|page| page.editions[language].state == state);
    let mut names: Vec<&str> = in_state.map(|page| page.name.as_str()).collect();
    let total = names.len();
    if total > PAGES_NAMED {
        names.truncate(PAGES_NAMED);
        names.push("…");
    }
    (total > 0).then(|| {
        format!(
            "{} {} ({})",
            count(total, "page"),
            state.name(),
            names.join(", ")
        )
    })
}

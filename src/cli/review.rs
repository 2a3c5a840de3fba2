//! Runs the checks of a build on translations before `accept` or `import` writes them.
//!
//! Nothing is highlighted, drawn or indexed. A module is solved only if a plural form depends on its values.

use std::cell::LazyCell;
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::parallel;
use crate::base::source::Source;
use crate::document::{Document, Kind, Node};
use crate::files::{Files, folder_and_name};
use crate::locale::{LanguageId, Locale, PerLanguage, Placeholder};
use crate::module::{Job, JobResult, Modules};
use crate::pipeline::{Cache, NoCache, Pipeline};
use crate::project::{COPIES, Page, Project, pass_over};
use crate::resolve::{self, Index, Lookup, Scope};
use crate::translation::{Original, Proposal, Record, State, Stored};

/// The new files of each translation, by its page's index and its language.
pub(super) type Proposals = BTreeMap<(usize, LanguageId), Proposal>;

/// A site's pages as a build would read them.
pub(super) struct Review<'a> {
    pub site: &'a Pipeline,
    pub project: &'a Project,
    pub pages: Vec<Arc<Page>>,
    /// What is wrong with the pages as they stand.
    found: Vec<Diagnostic>,
    module_names: HashSet<&'a str>,
    /// The paths of the records whose page is gone.
    stray_copies: PerLanguage<Vec<&'a str>>,
}

/// Every job fails without a message, and a page passes all that it cites from a failed module.
struct Unsolved;

impl Cache for Unsolved {
    fn solved(&self, _job: &Job<'_>, _files: &Files, _run: &dyn Fn() -> JobResult) -> JobResult {
        Err(Vec::new())
    }
}

impl<'a> Review<'a> {
    pub(super) fn new(site: &'a Pipeline, project: &'a Project) -> Self {
        let module_names: HashSet<&str> = project
            .module_files()
            .into_iter()
            .map(|(name, _)| name)
            .collect();
        let mut found = Vec::new();
        let pages = project.pages_with(
            |name| Page::read(project, name, module_names.contains(name)),
            &mut found,
        );
        if site.layout.is_foreign {
            pass_over(&mut found);
        }
        found.retain(Diagnostic::is_error);
        let folders = &project.inventory;
        let strays = folders
            .values()
            .map(|folder| folder.stray_copies(folders.source()).collect());
        Self {
            site,
            project,
            pages,
            found,
            module_names,
            stray_copies: strays.collect(),
        }
    }

    pub(super) fn original<'p>(&'p self, page: &'p Page) -> Original<'p> {
        let options = self
            .project
            .document_options(self.module_names.contains(page.name.as_str()));
        Original::new(
            &page.source,
            &self.project.languages.source().locale,
            options,
            false,
        )
    }

    /// A source with errors may have lost some of its text, so nothing is held against it.
    pub(super) fn files(
        &self,
        page: &Page,
        language: LanguageId,
    ) -> Result<Stored, Vec<Diagnostic>> {
        let is_in_source =
            |found: &&Diagnostic| found.0.file.as_deref() == Some(page.source.source.path());
        let mut errors: Vec<Diagnostic> = self.found.iter().filter(is_in_source).cloned().collect();
        let (project, name) = (self.project, &page.name);
        let files = project
            .storage
            .translation(project, name, language, &mut errors);
        let is_unaccepted = |copy: &Source| Record::split(copy.clone()).1.is_copied;
        let is_untracked = page.editions[language].state != State::Missing
            && files.copy.as_ref().is_none_or(is_unaccepted);
        if is_untracked {
            errors.extend(self.record_left_behind(page, language));
        }
        if errors.is_empty() {
            Ok(files)
        } else {
            Err(errors)
        }
    }

    /// A new record for a renamed page would hide that its translation is stale.
    ///
    /// The old record is known by its file's name, or by most of its lines.
    fn record_left_behind(&self, page: &Page, language: LanguageId) -> Option<Diagnostic> {
        let source = &page.source.source;
        let lines = LazyCell::new(|| HashSet::<&str>::from_iter(source.text().lines()));
        let has_its_text = |record: Source| {
            let (record, _) = Record::split(record);
            let filled = record
                .text()
                .lines()
                .filter(|line| line.contains(char::is_alphabetic));
            let (kept, gone): (Vec<_>, Vec<_>) = filled.partition(|line| lines.contains(line));
            kept.len() >= gone.len()
        };
        let is_its_own = |path: &&str| {
            folder_and_name(path).1 == folder_and_name(source.path()).1
                || self.project.files.text(path).is_ok_and(has_its_text)
        };
        let record = self.stray_copies[language]
            .iter()
            .copied()
            .find(is_its_own)?;
        let [_, place] = self.paths(page, language);
        let message = format!(
            "this records the source of a translation that is gone, and may now be `{}`",
            page.name
        );
        let hint =
            format!("if the page was renamed, move this file to {place}; otherwise delete it");
        Some(
            Diagnostic::error(Code::Orphan, message)
                .in_file(record)
                .hint(hint),
        )
    }

    /// Returns the path of a source page within its language's folder.
    pub(super) fn file_name(&self, page: &Page) -> String {
        self.project.within_language(page.source.source.path())
    }

    /// Returns where a translation and the copy of its source are, or else where they belong.
    pub(super) fn paths(&self, page: &Page, language: LanguageId) -> [String; 2] {
        let (folder, name) = (&self.project.inventory[language], self.file_name(page));
        [(&folder.pages, ""), (&folder.copies, COPIES)].map(|(known, within)| {
            let new = || {
                self.project
                    .storage
                    .file(&format!("{within}{name}"), language)
            };
            known.get(&page.name).cloned().unwrap_or_else(new)
        })
    }

    /// Returns what `check` would say of the proposed translations, and of `other_file` if they hold parts of it.
    pub(super) fn check(&self, proposals: &Proposals, other_file: Option<&str>) -> Vec<Diagnostic> {
        let reread = |(id, page): (usize, &Arc<Page>)| {
            let mut languages = self.project.languages.ids();
            if !languages.any(|language| proposals.contains_key(&(id, language))) {
                return (page.clone(), Vec::new());
            }
            let has_module = self.module_names.contains(page.name.as_str());
            let parsed = Page::read_with(self.project, &page.name, has_module, |language| {
                proposals.get(&(id, language))
            });
            (parsed.page, parsed.report)
        };
        let (mut pages, mut report) = (Vec::new(), Vec::new());
        for (page, found) in parallel::map(self.pages.iter().enumerate(), reread) {
            pages.push(page);
            report.extend(found);
        }
        report.extend(proposals.values().filter_map(|Proposal { text, .. }| {
            limits::check_size(text.path(), text.text().len() as u64, limits::TEXT_BYTES).err()
        }));
        let (modules, unsolved) = self.modules(&pages, proposals);
        let index = Index::build(self.project, &modules, &pages, &mut Vec::new());
        let scope = Scope {
            project: self.project,
            modules: &modules,
            index: &index,
        };
        let found = parallel::map(proposals.keys(), |&(id, language)| {
            let (lookup, mut found) = (Lookup::new(scope), Vec::new());
            let (entry, page) = (&index.entries[id], &pages[id]);
            let resolved = resolve::page(&lookup, entry, page, language, &mut found);
            let nodes = resolved.document.nodes();
            found.extend(nodes.filter_map(|node| node.to_mathml(&[]).err()));
            found
        });
        report.extend(found.concat());
        let own_includes = proposals.keys().flat_map(|&(id, language)| {
            let included = pages[id].editions[language]
                .included
                .iter()
                .map(String::as_str);
            included.filter(move |file| file.starts_with(&self.project.inventory[language].folder))
        });
        let texts = proposals.values().map(|proposal| proposal.text.path());
        let files: HashSet<&str> = texts.chain(own_includes).chain(other_file).collect();
        report.retain(|found| files.contains(found.0.file.as_deref().unwrap_or_default()));
        if self.site.layout.is_foreign {
            // Text from outside may have dead links, as its source may, but no other fault.
            let is_excused =
                |it: &&mut Diagnostic| other_file.is_none() || it.0.code == Code::BrokenLink;
            pass_over(report.iter_mut().filter(is_excused));
        }
        report.extend(unsolved);
        report
    }

    /// Also returns a warning for each module that was needed and failed.
    fn modules(&self, pages: &[Arc<Page>], proposals: &Proposals) -> (Modules, Vec<Diagnostic>) {
        let mut needed = HashSet::new();
        for &(id, language) in proposals.keys() {
            let (page, locale) = (&pages[id], &self.project.languages[language].locale);
            for name in in_doubt(page.document(language), &page.source, locale) {
                let cited = self
                    .module_names
                    .iter()
                    .find(|module| name.starts_with(&format!("@{module}.")));
                needed.insert(cited.map_or(page.name.as_str(), |module| module));
            }
        }
        let mut modules = self
            .site
            .solve(self.project, |_| true, &Unsolved, &mut Vec::new());
        let mut warnings = Vec::new();
        for (name, module) in self.site.solve(
            self.project,
            |name| needed.contains(name),
            &NoCache,
            &mut Vec::new(),
        ) {
            if module.outcome.is_none() {
                let message = format!(
                    "the module `{name}` gave no values, so the plural forms were not held against them"
                );
                let hint =
                    "`proofpress check` shows why; one that runs a program needs --allow-commands";
                warnings.push(
                    Diagnostic::warning(Code::PluralForms, message)
                        .hint(hint)
                        .in_file(module.source.path()),
                );
            }
            modules.insert(name, module);
        }
        (modules, warnings)
    }
}

/// Returns the names whose plural forms are right for some values only. The source has checked the rest.
fn in_doubt<'a>(translation: &'a Document, source: &Document, locale: &Locale) -> Vec<&'a str> {
    fn counted(node: &Node) -> Option<&Placeholder> {
        match &node.kind {
            Kind::Value(placeholder)
                if !placeholder.forms.is_empty() && placeholder.constant().is_none() =>
            {
                Some(placeholder)
            }
            _ => None,
        }
    }
    let numbers: HashSet<&str> = source
        .nodes()
        .filter_map(counted)
        .map(|placeholder| placeholder.name.as_str())
        .collect();
    let is_in_doubt = |placeholder: &&Placeholder| {
        placeholder.plural_forms().count() < locale.plurals.names().len()
            || !numbers.contains(placeholder.name.as_str())
    };
    let doubted = translation.nodes().filter_map(counted).filter(is_in_doubt);
    doubted
        .map(|placeholder| placeholder.name.as_str())
        .collect()
}

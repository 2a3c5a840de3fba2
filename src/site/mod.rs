//! A site as it stands on the disk: settings, languages, pages and the state of their translations.

pub(crate) mod comparison;
pub(crate) mod inventory;
mod page;
pub(crate) mod settings;
pub(crate) mod starting_copy;
pub(crate) mod translation;

use std::collections::HashMap;
use std::path::Path;

use crate::locale::{
    Language,
    words::{self, Coverage},
};
use inventory::{Inventory, page_name};
pub(crate) use page::{Edition, Page};
use rayon::prelude::*;
pub(crate) use settings::{BaseUrl, Settings};
pub(crate) use translation::State;

use crate::base::diagnostic::{Code, Diagnostic, Report, suggest};
use crate::files::Files;
use crate::memo::{Digest, Recall, digest, recalled};
use crate::module;
use crate::prose::Options;

/// The ids that `templates/module.html` gives to its own sections.
const MODULE_IDS: &[&str] = &["evidence", "related"];

/// A page, unless it is a draft, and what was found wrong in it.
pub(crate) type ReadPage = (Option<Page>, Vec<Diagnostic>);

pub(crate) struct Content {
    pub files: Files,
    pub settings: Settings,
    /// The source language first.
    pub languages: Vec<Language>,
    pub coverage: Vec<Coverage>,
    pub inventory: Inventory,
}

impl Content {
    /// `None` if the settings cannot be read, since nothing else can be checked without them.
    pub(crate) fn read(root: &Path, report: &mut Vec<Diagnostic>) -> Option<Self> {
        let mut content = Self::without_languages(root, report)?;
        content.read_languages(report);
        Some(content)
    }

    /// Enough for solving, which is often quicker than reading every language's words.
    pub(crate) fn without_languages(root: &Path, report: &mut Vec<Diagnostic>) -> Option<Self> {
        let files = Files::list(root, report);
        let settings = Settings::read(&files, report)?;
        let inventory = Inventory::take(&files, &settings, report);
        Some(Self {
            files,
            settings,
            languages: Vec::new(),
            coverage: Vec::new(),
            inventory,
        })
    }

    pub(crate) fn read_languages(&mut self, report: &mut Vec<Diagnostic>) {
        let own_words = self
            .inventory
            .folders
            .iter()
            .map(|folder| report.keep(self.files.text(folder.words.as_ref()?)))
            .collect();
        (self.languages, self.coverage) = words::load(&self.settings.locales, own_words, report)
            .into_iter()
            .unzip();
    }

    /// The name and path of each file that may be a module.
    pub(crate) fn module_files(&self) -> Vec<(&str, &str)> {
        module::candidates(&self.files, |name| {
            self.inventory.folders[0].pages.contains_key(name)
        })
    }

    /// Every page of the source language that is no draft, in all languages, sorted by name.
    pub(crate) fn pages(&self, report: &mut Vec<Diagnostic>) -> Vec<Page> {
        self.pages_with(|_| false, None, report)
    }

    pub(crate) fn pages_with(
        &self,
        is_module: impl Fn(&str) -> bool + Sync,
        recall: Option<&Recall<'_, ReadPage>>,
        report: &mut Vec<Diagnostic>,
    ) -> Vec<Page> {
        let read = self.inventory.folders[0]
            .pages
            .par_iter()
            .map(|(name, path)| {
                recalled(recall, name, 0, || {
                    let mut report = Vec::new();
                    (
                        Page::read(self, name, path, is_module(name), &mut report),
                        report,
                    )
                })
            });
        let (pages, reports): (Vec<_>, Vec<_>) = read.unzip();
        report.extend(reports.into_iter().flatten());
        pages.into_iter().flatten().collect()
    }

    /// For each page, a digest of its files in all languages, of every file that is no page, and of `facts`.
    pub(crate) fn page_digests(&self, facts: Digest) -> HashMap<String, Digest> {
        let of_file = |path: &str| digest(self.files.bytes(path).ok());
        let is_page = |path: &str| {
            self.inventory.folders.iter().any(|folder| {
                path.strip_prefix(&folder.path)
                    .and_then(page_name)
                    .is_some()
            })
        };
        let listing: Vec<_> = self
            .files
            .under("")
            .map(|path| (path, (!is_page(path)).then(|| of_file(path))))
            .collect();
        let shared = digest((listing, facts));
        let each = self.inventory.folders[0].pages.par_iter().map(|(name, _)| {
            let paths = self
                .inventory
                .folders
                .iter()
                .flat_map(|folder| [folder.pages.get(name), folder.copies.get(name)]);
            (
                name.clone(),
                digest((
                    shared,
                    paths
                        .flatten()
                        .map(|path| of_file(path))
                        .collect::<Vec<_>>(),
                )),
            )
        });
        each.collect()
    }

    pub(crate) fn prose_options(&self, is_module: bool) -> Options {
        Options {
            raw_html: self.settings.raw_html,
            reserved_ids: if is_module { MODULE_IDS } else { &[] },
        }
    }

    /// The index of the language that a command names.
    pub(crate) fn language_named(&self, typed: &str) -> Result<usize, Diagnostic> {
        let tag = crate::locale::tag::canonical(typed).unwrap_or_default();
        self.settings
            .locales
            .iter()
            .position(|locale| locale.tag() == tag)
            .ok_or_else(|| {
                let hint = suggest(
                    typed,
                    self.settings.locales.iter().map(|locale| locale.tag()),
                );
                Diagnostic::error(
                    Code::Language,
                    format!("this site has no language `{typed}`"),
                )
                .hint(hint)
            })
    }
}

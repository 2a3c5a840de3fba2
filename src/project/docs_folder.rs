//! One folder that holds the pages of all languages, as MkDocs and a bare folder of Markdown have it.
//!
//! The German `guide/setup` is `guide/setup.de.md`, or `de/guide/setup.md` where each language has a folder.

use std::collections::{BTreeMap, HashMap};

use super::inventory::{self, COPIES, Inventory, Storage};
use super::names::{page_name, spellings};
use super::routes::Routes;
use super::{Project, Settings};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::document::Dialect;
use crate::files::{Files, folder_and_name};
use crate::locale::{LanguageId, PerLanguage};

pub(super) struct DocsFolder {
    /// The path with its closing `/`, or "" for the root.
    pub folder: String,
    /// Each language as it is spelled in file names and addresses, such as `pt_BR`.
    pub codes: PerLanguage<String>,
    pub has_language_folders: bool,
    /// The source language's files that are not where `file` would put them, by their paths within the language.
    pub irregular: HashMap<String, String>,
}

impl Storage for DocsFolder {
    fn file(&self, path: &str, language: LanguageId) -> String {
        let (folder, code) = (&self.folder, &self.codes[language]);
        let (inner, name) = folder_and_name(path);
        match name.rsplit_once('.') {
            _ if language.is_source() && self.irregular.contains_key(path) => {
                self.irregular[path].clone()
            }
            _ if self.has_language_folders => format!("{folder}{code}/{path}"),
            Some((stem, ending)) if !language.is_source() => {
                format!("{folder}{inner}{stem}.{code}.{ending}")
            }
            _ => format!("{folder}{path}"),
        }
    }

    fn locate(&self, file: &str) -> Option<(Option<LanguageId>, String)> {
        let path = file.strip_prefix(&self.folder)?;
        let mut codes = self.codes.iter();
        let own = codes.find_map(|(id, code)| Some((Some(id), self.without_code(path, code)?)));
        Some(own.unwrap_or_else(|| (Some(LanguageId::SOURCE), path.to_owned())))
    }
}

impl DocsFolder {
    /// Returns a path without the mark of the language `code`, if it has that mark.
    pub(super) fn without_code(&self, path: &str, code: &str) -> Option<String> {
        if self.has_language_folders {
            return Some(path.strip_prefix(code)?.strip_prefix('/')?.to_owned());
        }
        let (stem, ending) = path.rsplit_once('.')?;
        let stem = stem.strip_suffix(code)?.strip_suffix('.')?;
        Some(format!("{stem}.{ending}"))
    }

    /// Returns the project of the files that are `wanted`. It has no navigation and no modules yet.
    pub(super) fn into_project(
        mut self,
        files: Files,
        settings: Settings,
        wanted: &[String],
        page_ending: &'static str,
        report: &mut Vec<Diagnostic>,
    ) -> Project {
        let prefix =
            |(id, code): (LanguageId, &String)| match id.is_source() && settings.source_at_root {
                true => String::new(),
                false => format!("{code}/"),
            };
        let prefixes = self.codes.iter().map(prefix).collect();
        let routes = Routes {
            prefixes,
            page_ending,
        };
        let (mut inventory, mut static_files) = (Vec::new(), BTreeMap::new());
        let located = Vec::from_iter(wanted.iter().filter_map(|it| Some((it, self.locate(it)?))));
        for language in self.codes.ids() {
            let mut own = Inventory {
                folder: self.file("", language),
                ..Inventory::default()
            };
            for (file, (_, within)) in located.iter().filter(|(_, it)| it.0 == Some(language)) {
                let file = (*file).clone();
                if language.is_source() && self.file(within, language) != file {
                    self.irregular.insert(within.clone(), file.clone());
                }
                if let Some(copy) = within.strip_prefix(COPIES) {
                    own.copies.extend(page_name(copy).map(|name| (name, file)));
                } else if let Some(name) = page_name(within) {
                    add_page(&mut own, name, file, &routes, report);
                } else if within == "ui.toml" {
                    own.words = Some(file);
                } else {
                    static_files.insert(routes.file(within, language), file);
                }
            }
            inventory.push(own);
        }
        let inventory = PerLanguage::from_iter(inventory);
        inventory::warn_of_orphans(&inventory, report);
        Project {
            nav: self.codes.ids().map(|_| None).collect(),
            storage: Box::new(self),
            files,
            settings,
            inventory,
            routes,
            dialect: Dialect::own(),
            static_files,
            module_folder: String::new(),
            languages: PerLanguage::default(),
            coverage: PerLanguage::default(),
            word_files: PerLanguage::default(),
        }
    }
}

/// Of two files for one address, the later in the listing is published: `index.md` and not `README.md`.
fn add_page(
    own: &mut Inventory,
    name: String,
    file: String,
    routes: &Routes,
    report: &mut Vec<Diagnostic>,
) {
    if let Err(error) = routes.check_prefix(&name) {
        return report.push(error.in_file(file));
    }
    let address = routes.within_language(&name).concat();
    for other in spellings(&name) {
        if routes.within_language(&other).concat() == address
            && let Some(earlier) = own.pages.remove(&*other)
        {
            let message = format!("{file} has the same address, so this page is not published");
            let warning = Diagnostic::warning(Code::SameUrl, message).hint("rename one of them");
            report.push(warning.in_file(earlier));
        }
    }
    own.pages.insert(name, file);
}

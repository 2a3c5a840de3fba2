//! The reader of a bare folder of Markdown, which `--site` may name. It is a site with no settings.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::Arc;

use walkdir::WalkDir;

use super::docs_folder::DocsFolder;
use super::foreign::{self, OWN_SETTINGS};
use super::names::{folders_above, page_name};
use super::{Layout, MANIFEST, Project, summary};
use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::source::Source;
use crate::document::Dialect;
use crate::files::{Files, is_litter};
use crate::locale::Locale;

/// A folder with `site.toml` is the inside of a site of our own kind, named by mistake.
pub(super) fn layout(folder: &Path) -> Option<Layout> {
    let is_read =
        |it: &walkdir::DirEntry| it.depth() == 0 || !is_litter(&it.file_name().to_string_lossy());
    let mut entries = WalkDir::new(folder)
        .min_depth(1)
        .into_iter()
        .filter_entry(is_read)
        .flatten();
    let has_pages = entries.any(|it| page_name(&it.file_name().to_string_lossy()).is_some());
    (has_pages && !folder.join("site.toml").exists())
        .then(|| foreign::layout(folder, OWN_SETTINGS, &["."], "public", read))
}

fn read(layout: &Layout, files: Files, report: &mut Vec<Diagnostic>) -> Option<Project> {
    let folder = layout.folder();
    let title = layout
        .root
        .join(folder)
        .file_name()?
        .to_string_lossy()
        .into_owned();
    let source = foreign::text(&files, &layout.settings);
    let source = Arc::new(source.unwrap_or_else(|_| Source::new(&layout.settings, "")));
    let english = Arc::new(report.keep(Locale::new("en"))?);
    let mut settings = foreign::settings(source, title, [english].into_iter().collect());
    let all = files
        .names_in(folder)
        .map(|it| (it.to_owned(), format!("{folder}{it}")));
    let all: BTreeMap<String, String> = all.collect();
    let module_folder = foreign::apply_own_settings(&mut settings, layout, &files, &all, report);

    let nav = all
        .get(summary::NAME)
        .and_then(|path| report.keep(files.text(path)));
    let mut nav = nav.map(|source| summary::parse(source, report));
    // The Markdown copies in an earlier build's output are no pages.
    let here = layout.root.join(folder);
    let is_output = |above: &str| !above.is_empty() && here.join(above).join(MANIFEST).exists();
    let is_wanted = |(within, _): &(&String, &String)| {
        *within != summary::NAME
            && !within.split('/').any(|it| it == "node_modules")
            && !(page_name(within).is_some() && folders_above(within).any(is_output))
    };
    let wanted = Vec::from_iter(all.iter().filter(is_wanted).map(|(_, file)| file.clone()));
    let docs = DocsFolder {
        folder: folder.to_owned(),
        codes: settings
            .locales
            .values()
            .map(|it| it.tag().to_owned())
            .collect(),
        has_language_folders: false,
        irregular: HashMap::new(),
    };
    let mut project = docs.into_project(files, settings, &wanted, "/", report);
    // The folder may hold anything, so a file is published only if a page or a setting names it.
    let frame = &project.settings.frame;
    project
        .static_files
        .retain(|address, _| frame.names(address));
    Some(Project {
        nav: project.inventory.ids().map(|_| nav.take()).collect(),
        dialect: Dialect::plain(),
        module_folder,
        ..project
    })
}

//! The reader of our own kind of project, which has a folder for each language under `content/`.

use std::collections::HashMap;
use std::path::Path;

use super::inventory::{self, COPIES, Inventory, Storage, same_url};
use super::names::page_name;
use super::routes::Routes;
use super::{Layout, Project, Settings, summary};
use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::document::Dialect;
use crate::files::{Files, strip_ending};
use crate::locale::{LanguageId, Locale, PerLanguage};

pub(crate) const CONTENT: &str = "content/";
pub(crate) const SETTINGS: &str = "content/site.toml";
pub(crate) const MODULES: &str = "content/modules/";
const STATIC: &str = "static/";
pub(super) const HOW_TO_START: &str = "give the folder that holds content/, mkdocs.yml or Markdown files with --site, or start a site with `proofpress init DIR`";

/// Returns where a language keeps its interface words.
pub(crate) fn words_file(tag: &str) -> String {
    format!("{CONTENT}{tag}/ui.toml")
}

pub(super) fn layout(root: &Path) -> Option<Layout> {
    root.join(CONTENT).is_dir().then(|| Layout {
        root: root.to_owned(),
        inputs: ["content", "templates", "static"].map(String::from).into(),
        settings: SETTINGS.into(),
        output: "public".into(),
        is_foreign: false,
        allow_commands: false,
        reader: read,
    })
}

fn read(_: &Layout, files: Files, report: &mut Vec<Diagnostic>) -> Option<Project> {
    if !files.exists(SETTINGS) {
        let error = Diagnostic::error(Code::MissingFile, "a site needs this file")
            .hint("`proofpress init DIR` starts a site, with this file in it");
        report.push(error.in_file(SETTINGS));
        return None;
    }
    let with_address = |file: &str| (file[STATIC.len()..].to_owned(), file.to_owned());
    let static_files = files.under(STATIC).map(with_address).collect();
    let settings = Settings::parse(report.keep(files.text(SETTINGS))?, &static_files, report)?;
    let mut prefixes = Vec::from_iter(settings.locales.values().map(|it| format!("{}/", it.tag())));
    if settings.source_at_root {
        prefixes[0].clear();
    }
    let routes = Routes {
        prefixes: prefixes.into_iter().collect(),
        page_ending: "/",
    };
    let folders = language_folders(&files, &settings, report);
    let take = |folder: &String| take_inventory(&files, folder, &routes, report);
    let inventory: PerLanguage<Inventory> = folders.0.values().map(take).collect();
    inventory::warn_of_orphans(&inventory, report);
    let read_nav = |folder: &String| {
        let path = Some(format!("{folder}{}", summary::NAME)).filter(|path| files.exists(path))?;
        Some(summary::parse(report.keep(files.text(&path))?, report))
    };
    Some(Project {
        nav: folders.0.values().map(read_nav).collect(),
        storage: Box::new(folders),
        files,
        settings,
        inventory,
        routes,
        dialect: Dialect::own(),
        static_files,
        module_folder: MODULES.into(),
        languages: PerLanguage::default(),
        coverage: PerLanguage::default(),
        word_files: PerLanguage::default(),
    })
}

/// The folder of each language as it is spelled on the disk, such as `content/pt_br/`.
struct Folders(PerLanguage<String>);

impl Storage for Folders {
    fn file(&self, path: &str, language: LanguageId) -> String {
        format!("{}{path}", self.0[language])
    }

    fn locate(&self, file: &str) -> Option<(Option<LanguageId>, String)> {
        let own = self.0.iter().map(|(id, folder)| (Some(id), &**folder));
        let mut folders = own.chain([(None, CONTENT), (None, STATIC)]);
        folders.find_map(|(id, folder)| Some((id, file.strip_prefix(folder)?.to_owned())))
    }
}

/// Finds the folders of the listed languages, and warns of pages that lie in none of them.
fn language_folders(files: &Files, settings: &Settings, report: &mut Vec<Diagnostic>) -> Folders {
    let (mut names, mut strays) = (Vec::new(), Vec::new());
    for path in files.names_in(CONTENT) {
        match path.split_once('/') {
            Some((name, _)) => names.push(name),
            None => strays.extend(page_name(path).map(|_| format!("{CONTENT}{path}"))),
        }
    }
    names.dedup();
    let mut found = HashMap::new();
    for name in names.into_iter().filter(|name| *name != "modules") {
        let path = format!("{CONTENT}{name}/");
        let Some(language) = settings.language(name) else {
            report.extend(unlisted(files, name, &path));
            continue;
        };
        let first = found.entry(language).or_insert_with(|| path.clone());
        report.extend((*first != path).then(|| same_url(first, &path)));
    }
    let locales = settings.locales.iter();
    let folders: PerLanguage<String> = locales
        .map(|(id, it)| (found.remove(&id)).unwrap_or_else(|| format!("{CONTENT}{}/", it.tag())))
        .collect();
    for stray in strays {
        let message = "this page is in no language's folder, so it is not published";
        let warning = Diagnostic::warning(Code::StrayFile, message).in_file(stray);
        report.push(warning.hint(format!("move it into {}", folders.source())));
    }
    Folders(folders)
}

/// A folder without pages or words, such as one for data, is no language and needs no warning.
fn unlisted(files: &Files, name: &str, path: &str) -> Option<Diagnostic> {
    let first = files
        .names_in(path)
        .filter(|file| *file == "ui.toml" || page_name(file).is_some())
        .min_by_key(|file| file.starts_with(COPIES))?;
    let hint = match Locale::new(name).map(|locale| locale.tag().to_owned()) {
        Ok(tag) => format!("to publish it, add \"{tag}\" to `languages` in {SETTINGS}"),
        Err(error) => format!(
            "name the folder after a listed language: {}",
            error.0.hint.unwrap_or_default()
        ),
    };
    let message = format!("`languages` does not list the folder {path}, so it is not published");
    let warning = Diagnostic::warning(Code::UnlistedLanguage, message).hint(hint);
    Some(warning.in_file(format!("{path}{first}")))
}

fn take_inventory(
    files: &Files,
    folder: &str,
    routes: &Routes,
    report: &mut Vec<Diagnostic>,
) -> Inventory {
    let mut inventory = Inventory {
        folder: folder.to_owned(),
        ..Inventory::default()
    };
    for file in files.under(folder) {
        let within = &file[folder.len()..];
        if within.eq_ignore_ascii_case("ui.toml") {
            inventory.words = Some(file.to_owned());
        } else if let Some(copy) = within.strip_prefix(COPIES) {
            let copies = &mut inventory.copies;
            copies.extend(page_name(copy).map(|name| (name, file.to_owned())));
        } else if let Some(warning) = misnamed(within) {
            report.push(warning.in_file(file));
        } else if let Some(name) = page_name(within).filter(|_| within != summary::NAME) {
            match routes.check_prefix(&name) {
                Ok(()) => inventory.add_page(name, file, report),
                Err(error) => report.push(error.in_file(file)),
            }
        }
    }
    inventory
}

/// Returns a warning for a file that its author takes for a page or for `ui.toml`, but that is not read.
fn misnamed(path: &str) -> Option<Diagnostic> {
    let warning = |message| Diagnostic::warning(Code::StrayFile, message);
    if strip_ending(path, &["mdx"]).is_some() {
        return Some(warning("MDX is not read, so this page is not published")
            .hint("rename it to end in .md, delete its `import` lines, and write its components as blocks, such as `:::note` and `:::tab[Name]`"));
    }
    strip_ending(path, &["txt"]).filter(|stem| *stem == "ui.toml" || page_name(stem).is_some())?;
    let hint = "remove the .txt from its name; some editors add it unasked";
    Some(warning("this file ends in .txt, so it is not read").hint(hint))
}

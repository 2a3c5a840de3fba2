//! Which file under `content/` is which page of which language.

use std::collections::{BTreeMap, HashMap};

use super::{Settings, summary};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::files::{Files, folder_and_name, parent, strip_ending};
use crate::locale::{LanguageId, Locale, PerLanguage, tag};

/// The name of a folder's own page, whether its file is `index.md`, `README.md` or Hugo's `_index.md`.
pub(crate) const INDEX: &str = "index";
/// The folder, inside a language's, of the texts that its pages were translated from.
pub(crate) const COPIES: &str = ".source/";

/// The folder of one language.
#[derive(Default)]
pub(crate) struct Folder {
    /// The path as it is spelled on the disk, such as `content/pt_br/`.
    pub path: String,
    /// The path of its `ui.toml`.
    pub words: Option<String>,
    /// The path of its `SUMMARY.md`.
    pub summary: Option<String>,
    /// The path of each page's file, by the page's name, such as `guide/setup`.
    pub pages: BTreeMap<String, String>,
    /// The path of the source text that each page was accepted for, by the page's name.
    pub copies: BTreeMap<String, String>,
}

/// Returns the name of the page in a Markdown file, given the file's path within its language's folder.
pub(crate) fn page_name(path: &str) -> Option<String> {
    let stem = strip_ending(path, &["md", "markdown"])?;
    let (folder, last) = folder_and_name(stem);
    let is_index =
        last.eq_ignore_ascii_case(INDEX) || last.eq_ignore_ascii_case("readme") || last == "_index";
    Some(if is_index {
        format!("{folder}{INDEX}")
    } else {
        stem.to_owned()
    })
}

/// Returns where a page lies within its language's part of the output: `guide/` for `guide/index`, `nim/` for `nim`.
pub(crate) fn page_folder(name: &str) -> String {
    match name.strip_suffix(INDEX) {
        Some(folder) if folder.is_empty() || folder.ends_with('/') => folder.to_owned(),
        _ => format!("{name}/"),
    }
}

/// Sorts the files under `content/` into the folders of the listed languages.
pub(super) fn take(
    files: &Files,
    settings: &Settings,
    report: &mut Vec<Diagnostic>,
) -> PerLanguage<Folder> {
    let mut names: Vec<&str> = files
        .names_in("content/")
        .filter_map(|path| Some(path.split_once('/')?.0))
        .collect();
    names.dedup();
    let mut found: HashMap<LanguageId, Folder> = HashMap::new();
    for name in names.into_iter().filter(|name| *name != "modules") {
        let (path, tag) = (format!("content/{name}/"), tag::canonical(name));
        let Some(language) = settings
            .locales
            .find(|locale| Some(locale.tag()) == tag.as_deref())
        else {
            report.extend(unlisted(files, name, &path));
            continue;
        };
        match found.get(&language) {
            Some(twin) => report.push(same_url(&twin.path, &path)),
            None => drop(found.insert(language, Folder::take(files, path, report))),
        }
    }
    let empty = |locale: &Locale| Folder {
        path: format!("content/{}/", locale.tag()),
        ..Folder::default()
    };
    let locales = settings.locales.iter();
    let folders = locales
        .map(|(id, locale)| found.remove(&id).unwrap_or_else(|| empty(locale)))
        .collect();
    warn_of_unpublished_pages(files, &folders, report);
    warn_of_stray_copies(&folders, report);
    folders
}

fn warn_of_unpublished_pages(
    files: &Files,
    folders: &PerLanguage<Folder>,
    report: &mut Vec<Diagnostic>,
) {
    let source = folders.source();
    let is_stray =
        |path: &&str| parent(path) == "content" && page_name(&path["content/".len()..]).is_some();
    for stray in files.under("content/").filter(is_stray) {
        let warning = Diagnostic::warning(
            Code::StrayFile,
            "this page is in no language's folder, so it is not published",
        );
        report.push(
            warning
                .in_file(stray)
                .hint(format!("move it into {}", source.path)),
        );
    }
    for orphan in folders.values().flat_map(|folder| folder.orphans(source)) {
        let warning = Diagnostic::warning(
            Code::Orphan,
            "the source page of this translation is gone, so it is not published",
        );
        let hint = format!(
            "give it, and its copy under {COPIES}, the name of its page in {}, or delete both",
            source.path
        );
        report.push(warning.in_file(orphan).hint(hint));
    }
}

/// A renamed translation that leaves its copy behind is no longer known to be stale.
fn warn_of_stray_copies(folders: &PerLanguage<Folder>, report: &mut Vec<Diagnostic>) {
    for folder in folders.values() {
        if folder
            .pages
            .keys()
            .all(|name| folder.copies.contains_key(name))
        {
            continue;
        }
        for copy in folder.stray_copies(folders.source()) {
            let message = "this records the source of a translation that is gone";
            let hint =
                "if the page was renamed, rename this file in the same way; otherwise delete it";
            let warning = Diagnostic::warning(Code::Orphan, message).hint(hint);
            report.push(warning.in_file(copy));
        }
    }
}

impl Folder {
    /// Returns the paths of the copies whose page is gone, both here and from the `source` folder.
    pub(crate) fn stray_copies(&self, source: &Self) -> impl Iterator<Item = &str> {
        let is_gone =
            |name: &String| !self.pages.contains_key(name) && !source.pages.contains_key(name);
        let strays = self.copies.iter().filter(move |(name, _)| is_gone(name));
        strays.map(|(_, path)| path.as_str())
    }

    /// Returns the paths of the translations whose page is gone from the `source` folder.
    pub(crate) fn orphans(&self, source: &Self) -> impl Iterator<Item = &str> {
        let orphans = self
            .pages
            .iter()
            .filter(|(name, _)| !source.pages.contains_key(*name));
        orphans.map(|(_, path)| path.as_str())
    }

    fn take(files: &Files, path: String, report: &mut Vec<Diagnostic>) -> Self {
        let mut folder = Self::default();
        let mut urls: HashMap<String, &str> = HashMap::new();
        for file in files.under(&path) {
            let within = &file[path.len()..];
            if within.eq_ignore_ascii_case("ui.toml") {
                folder.words = Some(file.to_owned());
            } else if within == summary::NAME {
                folder.summary = Some(file.to_owned());
            } else if let Some(copy) = within.strip_prefix(COPIES) {
                folder
                    .copies
                    .extend(page_name(copy).map(|name| (name, file.to_owned())));
            } else if strip_ending(within, &["txt"])
                .is_some_and(|stem| stem == "ui.toml" || page_name(stem).is_some())
            {
                let warning = Diagnostic::warning(
                    Code::StrayFile,
                    "this file ends in .txt, so it is not read",
                )
                .in_file(file);
                report.push(
                    warning.hint("remove the .txt from its name; some editors add it unasked"),
                );
            } else if strip_ending(within, &["mdx"]).is_some() {
                let warning = Diagnostic::warning(Code::StrayFile, "MDX is not read, so this page is not published")
                    .hint("rename it to end in .md, delete its `import` lines, and write its components as blocks, such as `:::note` and `:::tab[Name]`");
                report.push(warning.in_file(file));
            } else if let Some(name) = page_name(within) {
                match urls.insert(page_folder(&name).to_lowercase(), file) {
                    Some(twin) => report.push(same_url(twin, file)),
                    None => drop(folder.pages.insert(name, file.to_owned())),
                }
            }
        }
        Self { path, ..folder }
    }
}

pub(crate) fn same_url(first: &str, second: &str) -> Diagnostic {
    Diagnostic::error(
        Code::SameUrl,
        format!("{first} and {second} would be published at one address"),
    )
    .in_file(second)
    .hint("rename or delete one; letter case alone does not tell addresses apart on every server")
}

/// A folder without pages or words, such as one for data, is no language and needs no warning.
fn unlisted(files: &Files, name: &str, path: &str) -> Option<Diagnostic> {
    let first = files
        .names_in(path)
        .filter(|file| *file == "ui.toml" || page_name(file).is_some())
        .min_by_key(|file| file.starts_with(COPIES))?;
    let hint = match Locale::new(name) {
        Ok(locale) => format!(
            "to publish it, add \"{}\" to `languages` in content/site.toml",
            locale.tag()
        ),
        Err(error) => format!(
            "name the folder after a listed language: {}",
            error.0.hint.unwrap_or_default()
        ),
    };
    let message = format!("`languages` does not list the folder {path}, so it is not published");
    Some(
        Diagnostic::warning(Code::UnlistedLanguage, message)
            .in_file(format!("{path}{first}"))
            .hint(hint),
    )
}

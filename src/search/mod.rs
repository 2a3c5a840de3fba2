//! The search index: for each word of a language, the sections that have it. `docs/search.md` lists its files.
//!
//! `page` and `text` take each page's sections while it is rendered. Then, for each language:
//!
//! ```text
//! terms     "Well-known heaps" is the terms wellknown, well, known and heaps
//! postings  heaps is in section 7, as its word 2
//! stems     heaps is a form of heap
//! shards    terms in sorted files, so that a query fetches only those with its words
//! chunks    the sections' text in small files, for excerpts
//! part      the list of those files, and each section's size
//! ```
//!
//! The scripts in `static/assets/search/` read the files, and do all ranking.
#![cfg_attr(not(feature = "search"), allow(dead_code))]

mod chunks;
mod format;
mod page;
mod part;
mod postings;
mod shards;
mod stems;
mod terms;
#[cfg(test)]
mod tests;
mod text;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

pub(crate) use page::PageText;
use serde_json::json;

use self::part::{Page, Part};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::parallel;
use crate::base::url;
use crate::files::Contents;

pub(crate) const FOLDER: &str = "search-index/";

/// The text of each page that was rendered, by the path of its file.
pub(crate) type Texts = HashMap<String, PageText>;

/// What an index is made from.
#[derive(Clone, Copy)]
pub(crate) struct Searched<'a> {
    pub files: &'a BTreeMap<String, Contents>,
    pub texts: &'a Texts,
    /// The tag of each language and the folder of its pages, such as `de/`. The source language comes first.
    pub languages: &'a [(&'a str, String)],
}

#[derive(Default)]
pub(crate) struct Index {
    /// By their paths from the site's root.
    pub files: BTreeMap<String, Contents>,
    /// One for each language, for a later index to reuse.
    parts: Vec<Arc<Part>>,
}

/// Fails if this program cannot make an index.
pub(crate) fn check_available() -> Result<(), Diagnostic> {
    if cfg!(feature = "search") {
        return Ok(());
    }
    Err(Diagnostic::error(Code::Search, "this proofpress was compiled without search")
        .hint("set `search = false` in the site's settings, or install proofpress with its Cargo feature `search`"))
}

/// Indexes the site. A language whose text is as it was keeps its part of the `earlier` index.
pub(crate) fn index(site: Searched<'_>, earlier: &Index) -> Result<Index, Diagnostic> {
    check_available()?;
    let index_language = |(tag, folder): &(&str, String)| {
        let pages = site.pages(folder);
        (Part::of(tag, &pages, &earlier.parts), pages)
    };
    let (parts, pages): (Vec<_>, Vec<_>) = parallel::map(site.languages, index_language)
        .into_iter()
        .unzip();

    let mut files = BTreeMap::new();
    for ((tag, folder), part) in site.languages.iter().zip(&parts) {
        files.extend(part.files.iter().cloned());
        let mut listed = vec![json!({ "name": part.name })];
        let missing = site.missing(folder, &pages[0]);
        if !missing.is_empty() {
            let only = format::pack(missing);
            listed.push(json!({ "name": parts[0].name, "only": only }));
        }
        // This is the one file that keeps its name, so the browser starts here.
        let entry = json!({ "root": folder, "parts": listed });
        files.insert(format!("{FOLDER}{tag}.json"), format::json(&entry));
    }
    Ok(Index { files, parts })
}

impl<'a> Searched<'a> {
    /// Returns the pages of a language that have any text, in the order of their paths.
    fn pages(self, folder: &str) -> Vec<Page<'a>> {
        // A language at the site's root has the folders of the others within its own.
        let folders = self.languages.iter().map(|(_, other)| other);
        let inner = Vec::from_iter(folders.filter(|it| it.starts_with(folder) && *it != folder));
        let files = self.files.range(folder.to_owned()..);
        let within = files
            .map_while(|(path, contents)| Some((path, path.strip_prefix(folder)?, contents)))
            .filter(|(path, ..)| !inner.iter().any(|other| path.starts_with(*other)));
        let page = |(path, name, contents): (&String, &'a str, &Contents)| {
            let text = match self.texts.get(path) {
                Some(text) => text.clone(),
                None if name.ends_with(".html") => text::of_file(contents.held()?),
                None => return None,
            };
            let as_folder = name.strip_suffix("index.html");
            let as_folder = as_folder.filter(|it| it.is_empty() || it.ends_with('/'));
            (!text.sections().is_empty()).then(|| Page {
                file: name,
                address: url::encode(as_folder.unwrap_or(name)),
                text,
            })
        };
        within.filter_map(page).collect()
    }

    /// Returns which of the source language's pages this language shows untranslated, each as the gap to the last.
    fn missing(self, folder: &str, sources: &[Page<'_>]) -> Vec<u32> {
        let is_missing = |page: &Page<'_>| {
            let text = self.texts.get(&[folder, page.file].concat());
            text.is_some_and(|text| text.sections().is_empty())
        };
        let numbers = (0..).zip(sources).filter(|(_, page)| is_missing(page));
        format::gaps(numbers.map(|(number, _)| number)).collect()
    }
}

//! The search index. `docs/search.md` describes it.
#![cfg_attr(not(feature = "search"), allow(dead_code))]

#[cfg(feature = "search")]
mod bundle;
#[cfg(feature = "search")]
mod indexer;
mod page;
#[cfg(feature = "search")]
mod parts;
#[cfg(feature = "search")]
mod reuse;
#[cfg(feature = "search")]
mod terms;
mod text;

use std::collections::{BTreeMap, HashMap};

pub(crate) use page::PageText;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::files::Contents;

pub(crate) const FOLDER: &str = "pagefind/";
const ENTRY: &str = "pagefind-entry.json";
const SCRIPT: &str = "pagefind.js";
const LICENCE: &str = "LICENSE.txt";
const RECORD: &str = "parts.json";
/// The names of the index's files that do not depend on the text.
pub(crate) const FIXED_NAMES: [&str; 4] = [ENTRY, SCRIPT, LICENCE, RECORD];

/// The files of an index, by their paths within [`FOLDER`].
pub(crate) type IndexFiles = BTreeMap<String, Vec<u8>>;

/// Reads a file of an earlier index by its path within [`FOLDER`].
pub(crate) type Earlier<'a> = &'a (dyn Fn(&str) -> Option<Vec<u8>> + Sync);

/// The text of each page that was rendered, by the path of its file.
pub(crate) type Texts = HashMap<String, PageText>;

/// What an index is made from.
#[derive(Clone, Copy)]
pub(crate) struct Searched<'a> {
    pub files: &'a BTreeMap<String, Contents>,
    pub texts: &'a Texts,
    /// The tags of the site's languages, with the source language first.
    pub languages: &'a [&'a str],
}

/// Fails if this program cannot make an index.
pub(crate) fn check_available() -> Result<(), Diagnostic> {
    if cfg!(feature = "search") {
        return Ok(());
    }
    Err(Diagnostic::error(Code::Search, "this proofpress was compiled without search")
        .in_file("content/site.toml")
        .hint("set `search = false` in this file, or install proofpress with its Cargo feature `search`"))
}

/// Indexes the site. A part whose words are as they were is taken from the `earlier` index.
#[cfg(feature = "search")]
pub(crate) fn index(site: Searched<'_>, earlier: Earlier<'_>) -> Result<IndexFiles, Diagnostic> {
    // Pagefind needs a tokio runtime of its own, which cannot start on a thread that is already inside one.
    let built = std::thread::scope(|scope| scope.spawn(|| bundle::build(site, earlier)).join());
    built
        .unwrap_or_else(|_| Err("Pagefind crashed".into()))
        .map_err(|reason| {
            Diagnostic::error(
                Code::Search,
                format!("the search index could not be built: {reason}"),
            )
            .hint("to publish without search, set `search = false` in content/site.toml")
        })
}

#[cfg(not(feature = "search"))]
pub(crate) fn index(_: Searched<'_>, _: Earlier<'_>) -> Result<IndexFiles, Diagnostic> {
    check_available().map(|()| IndexFiles::new())
}

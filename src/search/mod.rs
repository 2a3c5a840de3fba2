//! The search index. `docs/search.md` describes it.
#![cfg_attr(not(feature = "search"), allow(dead_code))]

#[cfg(feature = "search")]
mod bundle;
mod page;
mod text;
#[cfg(feature = "search")]
mod words;

use std::collections::{BTreeMap, HashMap};

pub(crate) use page::PageText;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::files::Contents;

pub(crate) const FOLDER: &str = "pagefind/";

type Files = BTreeMap<String, Contents>;

/// The text of each page that was rendered, by the path of its file.
pub(crate) type Texts = HashMap<String, PageText>;

/// Returns the files of the index, sorted by path.
#[cfg(feature = "search")]
pub(crate) fn index(
    files: &Files,
    texts: &Texts,
    languages: &[&str],
) -> Result<Vec<(String, Vec<u8>)>, Diagnostic> {
    // Pagefind needs a tokio runtime of its own, which cannot start on a thread that is already inside one.
    let built = std::thread::scope(|scope| {
        scope
            .spawn(|| bundle::build(files, texts, languages))
            .join()
    });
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
pub(crate) fn index(
    _: &Files,
    _: &Texts,
    _: &[&str],
) -> Result<Vec<(String, Vec<u8>)>, Diagnostic> {
    Err(Diagnostic::error(Code::Search, "this proofpress was compiled without search")
        .in_file("content/site.toml")
        .hint("set `search = false` in this file, or install proofpress with its Cargo feature `search`"))
}

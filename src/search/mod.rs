//! The search index, made from the finished pages. `docs/search.md` describes it.

#[cfg(feature = "search")]
mod bundle;
#[cfg(feature = "search")]
mod text;
#[cfg(feature = "search")]
mod words;

use std::collections::BTreeMap;

use crate::base::diagnostic::{Code, Diagnostic};

pub(crate) const FOLDER: &str = "pagefind/";

/// The files to add to a site, sorted by path.
#[cfg(feature = "search")]
pub(crate) fn index(
    files: &BTreeMap<String, Vec<u8>>,
    languages: &[&str],
) -> Result<Vec<(String, Vec<u8>)>, Diagnostic> {
    // Pagefind needs a tokio runtime of its own, which cannot start on a thread that is already inside one.
    let built = std::thread::scope(|scope| scope.spawn(|| bundle::build(files, languages)).join());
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
    _: &BTreeMap<String, Vec<u8>>,
    _: &[&str],
) -> Result<Vec<(String, Vec<u8>)>, Diagnostic> {
    Err(Diagnostic::error(Code::Search, "this proofpress was compiled without search")
        .in_file("content/site.toml")
        .hint("set `search = false` in this file, or install proofpress with its Cargo feature `search`"))
}

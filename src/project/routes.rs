//! The address of everything that is published, and what is at an address.
//!
//! An address is a path from the site's root, not yet percent-encoded. With `source_at_root`, the
//! page `guide/setup` is at `guide/setup/` in English and at `de/guide/setup/` in German.

use super::names::{INDEX, page_name};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::files::{folder_and_name, strip_ending};
use crate::locale::{LanguageId, PerLanguage};

pub(crate) const SITEMAP: &str = "sitemap.xml";

pub(crate) struct Routes {
    /// What each language's addresses start with, such as `de/`. The source language's may be empty.
    pub prefixes: PerLanguage<String>,
    /// What follows a page's name in its address. A folder's own page is always at the folder.
    pub page_ending: &'static str,
}

impl Routes {
    pub(crate) fn page(&self, name: &str, language: LanguageId) -> String {
        let [path, ending] = self.within_language(name);
        let prefix = &self.prefixes[language];
        String::with_capacity(prefix.len() + path.len() + ending.len()) + prefix + path + ending
    }

    /// Returns the parts of a page's address that follow its language's prefix.
    pub(crate) fn within_language<'a>(&self, name: &'a str) -> [&'a str; 2] {
        match folder_and_name(name) {
            (folder, INDEX) => [folder, ""],
            _ => [name, self.page_ending],
        }
    }

    /// Returns the address of a file that lies beside a language's pages, such as `de/guide/plan.png`.
    pub(crate) fn file(&self, path: &str, language: LanguageId) -> String {
        [&self.prefixes[language], path].concat()
    }

    /// Splits the prefix off an address that has one: `de/guide` gives German and `guide`.
    pub(crate) fn split<'a>(&self, address: &'a str) -> Option<(LanguageId, &'a str)> {
        let (first, rest) = address.split_once('/').unwrap_or((address, ""));
        let is_first = |prefix: &String| prefix.strip_suffix('/') == Some(first);
        Some((self.prefixes.find(is_first)?, rest))
    }

    /// Refuses a name such as `de/intro` where the source is at the root, since `de/` holds the German pages.
    pub(super) fn check_prefix(&self, name: &str) -> Result<(), Diagnostic> {
        let address = self.page(name, LanguageId::SOURCE);
        let Some((other, _)) = self.split(&address).filter(|(id, _)| !id.is_source()) else {
            return Ok(());
        };
        let prefix = &self.prefixes[other];
        let message = format!("this page's address starts with {prefix}, as a translation's does");
        let hint = "rename it; if it is a translation, move it to that language's own folder";
        Err(Diagnostic::error(Code::SameUrl, message).hint(hint))
    }
}

/// Returns the name of the page that a path within a language would lead to, be it `a.md`, `a` or `a.html`.
pub(crate) fn page_at(path: &str) -> String {
    let name = if path.is_empty() { INDEX } else { path };
    page_name(path).unwrap_or_else(|| name.trim_end_matches(".html").to_owned())
}

/// Returns the file that a server answers a page's address with: `guide/index.html` for `guide/`.
pub(crate) fn html_file(address: &str) -> String {
    match strip_ending(address, &["html", "htm"]) {
        Some(_) => address.to_owned(),
        None if folder_and_name(address).1.is_empty() => format!("{address}index.html"),
        None => format!("{address}/index.html"),
    }
}

/// Returns the file of a page's Markdown copy, which lies beside its HTML: `guide/index.md` for `guide/`.
pub(crate) fn markdown_file(address: &str) -> String {
    let file = html_file(address);
    format!(
        "{}.md",
        strip_ending(&file, &["html", "htm"]).unwrap_or(&file)
    )
}

/// Returns the address of a module's facts.
pub(crate) fn facts(module: &str) -> String {
    format!("data/{module}.json")
}

/// Returns the address of a module's data file that has none of its own, since no link can reach it.
pub(crate) fn data_file(path: &str) -> String {
    format!("data/files/{path}")
}

/// Returns the module whose facts would be at an address.
pub(crate) fn facts_at(address: &str) -> Option<&str> {
    address.strip_prefix("data/")?.strip_suffix(".json")
}

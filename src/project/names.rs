//! The names of pages. A name is a page's identity: `guide/setup`, or `guide/index` for a folder's own page.

use std::borrow::Cow;
use std::iter::{once, once_with};

use crate::files::{folder_and_name, strip_ending};

/// The last part of the name of a folder's own page, whether its file is `index.md`, `README.md` or Hugo's `_index.md`.
pub(crate) const INDEX: &str = "index";

/// Returns the name of the page in a Markdown file, given the file's path within its language.
pub(crate) fn page_name(path: &str) -> Option<String> {
    let stem = strip_ending(path, &["md", "markdown"])?;
    let (folder, last) = folder_and_name(stem);
    let is_index =
        last.eq_ignore_ascii_case(INDEX) || last.eq_ignore_ascii_case("readme") || last == "_index";
    Some(format!("{folder}{}", if is_index { INDEX } else { last }))
}

/// Returns a page's place in the tree of folders: `guide` for both `guide` and `guide/index`, and "" for the home page.
pub(crate) fn stem(name: &str) -> &str {
    match folder_and_name(name) {
        (folder, INDEX) => folder.trim_end_matches('/'),
        _ => name,
    }
}

/// Returns the names that a link to `name` may mean, its own first. A link to `guide` also finds `guide/index`.
pub(crate) fn spellings(name: &str) -> impl Iterator<Item = Cow<'_, str>> {
    let place = stem(name);
    let other = once_with(move || match name == place {
        true => format!("{place}/{INDEX}").into(),
        false => Cow::from(place),
    });
    once(name.into()).chain(other.filter(move |other| stem(other) == place))
}

/// Returns the stems of the folders above a page, the outermost first: "", `a` and `a/b` for `a/b/c`.
pub(crate) fn folders_above(name: &str) -> impl Iterator<Item = &str> {
    let slashes = stem(name).match_indices('/');
    once("").chain(slashes.map(|(at, _)| &name[..at]))
}

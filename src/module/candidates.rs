//! Which TOML files in the modules' folder may be modules.

use std::cell::LazyCell;
use std::collections::{BTreeMap, HashSet};

use crate::files::{Files, strip_ending};

/// Returns the name and path of each file that may be a module. `pages` has the path of each source
/// page, by its name.
///
/// A subfolder may hold TOML of any kind, so a file there counts only if it has a page or is cited.
pub(crate) fn candidates<'a>(
    files: &'a Files,
    folder: &str,
    pages: &BTreeMap<String, String>,
) -> Vec<(&'a str, &'a str)> {
    let named = |path: &'a str| Some((strip_ending(&path[folder.len()..], &["toml"])?, path));
    let all: Vec<(&str, &str)> = files.under(folder).filter_map(named).collect();
    let cited = LazyCell::new(|| {
        let mut cited = names_in(files, pages.values().map(String::as_str), after_at_signs);
        cited.extend(names_in(
            files,
            all.iter().map(|(_, path)| *path),
            after_module_keys,
        ));
        cited
    });
    let counts =
        |name: &str| !name.contains('/') || pages.contains_key(name) || cited.contains(name);
    all.iter()
        .copied()
        .filter(|(name, _)| counts(name))
        .collect()
}

/// Returns the names that `find` finds in the files. It searches plain text, since no page is
/// parsed before the modules are solved.
fn names_in<'a>(
    files: &Files,
    paths: impl Iterator<Item = &'a str>,
    find: fn(&str) -> Vec<&str>,
) -> HashSet<String> {
    let mut names = HashSet::new();
    for source in paths.filter_map(|path| files.text(path).ok()) {
        names.extend(find(source.text()).into_iter().map(str::to_owned));
    }
    names
}

/// Finds `a/b` and `a/b.c` in `@a/b.c.d`.
fn after_at_signs(page: &str) -> Vec<&str> {
    /// This keeps a long word with many dots from taking quadratic time.
    const MOST_DOTS: usize = 16;
    let mut names = Vec::new();
    for rest in page.split('@').skip(1) {
        let word = rest.split(char::is_whitespace).next().unwrap_or_default();
        let dots = word.match_indices('.').take(MOST_DOTS);
        names.extend(dots.map(|(dot, _)| &word[..dot]));
    }
    names
}

/// Finds `a/b` in `module = "a/b"`.
fn after_module_keys(toml: &str) -> Vec<&str> {
    let after_keys = toml
        .match_indices("module")
        .map(|(at, key)| &toml[at + key.len()..]);
    let values = after_keys.filter_map(|rest| rest.trim_start().strip_prefix('='));
    let texts = values.filter_map(|value| value.trim_start().strip_prefix(['"', '\'']));
    texts
        .filter_map(|text| text.split(['"', '\'']).next())
        .collect()
}

//! The default theme and interface words, embedded from the files that our own site uses.
//!
//! A project's own file at the same path takes the place of a default one.

use include_dir::{Dir, include_dir};

/// The theme's styles, scripts and fonts, which are published under hashed names.
pub(crate) const ASSETS: &str = "static/assets/";

static TEMPLATES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/templates");
static STATIC: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/static");

macro_rules! interface_words {
    ($($tag:literal),*) => {
        [$((concat!("content/", $tag, "/ui.toml"), include_str!(concat!("../../content/", $tag, "/ui.toml")))),*]
    };
}

static WORDS: [(&str, &str); 8] = interface_words!("en", "de", "ru", "uk", "fr", "es", "it", "pl");

/// Returns every default file with its path in a site, sorted by path.
pub(crate) fn all() -> Vec<(String, &'static [u8])> {
    let mut files: Vec<_> = WORDS
        .iter()
        .map(|(path, text)| ((*path).to_owned(), text.as_bytes()))
        .collect();
    collect("templates", &TEMPLATES, &mut files);
    collect("static", &STATIC, &mut files);
    files.retain(|(path, _)| !path.split('/').any(super::walk::is_litter));
    files.sort();
    files
}

/// Returns the embedded `ui.toml` of a language.
pub(crate) fn words(tag: &str) -> Option<&'static str> {
    words_file(tag).map(|(_, text)| text)
}

/// Like `words`, with the path that messages and `eject` show before the text.
pub(crate) fn words_file(tag: &str) -> Option<(&'static str, &'static str)> {
    let mut files = WORDS.into_iter();
    files.find(|(path, _)| path.split('/').nth(1) == Some(tag))
}

fn collect(prefix: &str, dir: &Dir<'static>, files: &mut Vec<(String, &'static [u8])>) {
    for file in dir.files() {
        let path = file.path().to_string_lossy().replace('\\', "/");
        files.push((format!("{prefix}/{path}"), file.contents()));
    }
    for inner in dir.dirs() {
        collect(prefix, inner, files);
    }
}

//! The default theme, embedded from the files that our own site uses, and the interface words.
//!
//! A project's own file at the same path takes the place of a default one.

use include_dir::{Dir, include_dir};

use crate::base::ordering::Order as _;

/// The theme's styles, scripts and fonts, which are published under hashed names.
pub(crate) const ASSETS: &str = "static/assets/";

static TEMPLATES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/templates");
static STATIC: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/static");
static WORDS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/words");

/// The folders of `words/`. Each has a file `TAG.toml` for each of its languages.
pub(crate) const THEME_WORDS: &str = "theme";
pub(crate) const SOLVER_WORDS: &str = "solvers";

pub(crate) struct WordFile {
    pub path: String,
    pub text: &'static str,
}

/// Returns every file of the theme with its path in a site, sorted by path.
pub(crate) fn all() -> Vec<(String, &'static [u8])> {
    let mut files = Vec::new();
    collect("templates", &TEMPLATES, &mut files);
    collect("static", &STATIC, &mut files);
    files.retain(|(path, _)| !path.split('/').any(super::walk::is_litter));
    files.order();
    files
}

pub(crate) fn word_tags(folder: &str) -> impl Iterator<Item = &'static str> + use<> {
    let files = WORDS.get_dir(folder).into_iter().flat_map(Dir::files);
    files.filter_map(|file| file.path().file_stem()?.to_str())
}

pub(crate) fn word_file(folder: &str, tag: &str) -> Option<WordFile> {
    let path = format!("{folder}/{tag}.toml");
    Some(WordFile {
        text: WORDS.get_file(&path)?.contents_utf8()?,
        path: format!("words/{path}"),
    })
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

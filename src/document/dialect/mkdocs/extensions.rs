//! Puts a MkDocs project's dialect together from its `markdown_extensions`.
//!
//! To carry out one more extension, write a function that adds its parts to the dialect, and list it in `EXTENSIONS`.

use pulldown_cmark::Options;
use serde_json::{Map, Value};

use super::{SCISSORS, slugs, snippet};
use crate::document::dialect::Dialect;
use crate::document::source::Directive;

type SwitchOn = fn(&mut Dialect, &mut Extension<'_>);

/// The extensions that are carried out. They are switched on in this order, whatever the project's is.
const EXTENSIONS: &[(&str, SwitchOn)] = &[
    // Blocks
    ("tables", nothing),
    ("meta", nothing),
    ("admonition", nothing),
    ("footnotes", nothing),
    ("pymdownx.details", nothing),
    ("pymdownx.tabbed", nothing),
    ("pymdownx.tasklist", nothing),
    // Code and includes
    ("fenced_code", nothing),
    ("codehilite", nothing),
    ("pymdownx.superfences", nothing),
    ("pymdownx.highlight", nothing),
    ("pymdownx.snippets", snippets),
    // Running text
    ("toc", slugs::toc),
    ("pymdownx.arithmatex", |dialect, _| {
        dialect.extensions.insert(Options::ENABLE_MATH)
    }),
];

/// The extensions that only switch on others.
const BUNDLES: [(&str, &str); 2] = [
    (
        "extra",
        "abbr attr_list def_list fenced_code footnotes md_in_html tables",
    ),
    (
        "pymdownx.extra",
        "abbr attr_list def_list footnotes md_in_html tables pymdownx.betterem pymdownx.superfences",
    ),
];

/// An extension that the project switches on.
pub(super) struct Extension<'a> {
    pub options: &'a Value,
    /// The folder of `mkdocs.yml`.
    pub folder: &'a str,
    /// Set this if one of its options is not carried out.
    pub is_partly_read: bool,
}

impl Dialect {
    /// Returns the dialect, and the names of the extensions that it does not read in full.
    ///
    /// `listed` has the options of each. `folder` is that of `mkdocs.yml`.
    pub(crate) fn mkdocs(listed: &Map<String, Value>, folder: &str) -> (Self, Vec<String>) {
        let mut dialect = Self::plain();
        dialect.extensions.remove(Options::ENABLE_MATH);
        dialect.includes.clear();
        let all = &unbundled(listed);
        let mut unread = Vec::from_iter(all.keys().cloned());
        for (name, switch_on) in EXTENSIONS {
            let Some(options) = all.get(*name) else {
                continue;
            };
            let mut extension = Extension {
                options,
                folder,
                is_partly_read: false,
            };
            switch_on(&mut dialect, &mut extension);
            unread.retain(|it| it != name || extension.is_partly_read);
        }
        (dialect, unread)
    }
}

/// Puts its members in the place of each bundle. Their options stand under their names, with or without a package.
fn unbundled(listed: &Map<String, Value>) -> Map<String, Value> {
    let mut all = listed.clone();
    for (bundle, members) in BUNDLES {
        let Some(options) = all.shift_remove(bundle) else {
            continue;
        };
        for member in members.split(' ') {
            let in_full = || options.get(format!("markdown.extensions.{member}"));
            let own = options.get(member).or_else(in_full).cloned();
            all.entry(member).or_insert(own.unwrap_or_default());
        }
    }
    all
}

/// For an extension whose syntax every MkDocs dialect has.
fn nothing(_: &mut Dialect, _: &mut Extension<'_>) {}

fn snippets(dialect: &mut Dialect, extension: &mut Extension<'_>) {
    let paths = &extension.options["base_path"];
    let first = paths.as_str().or(paths[0].as_str()).unwrap_or(".");
    extension.is_partly_read = !paths[1].is_null() || !extension.options["auto_append"].is_null();
    let base = format!("{}{}/", extension.folder, first.replace("$config_dir", "."));
    dialect.includes.push((
        SCISSORS,
        Box::new(move |line, at| {
            Some(Directive {
                base: base.clone(),
                from_root: Some("after `--8<--`, a path starts from `base_path`"),
                ..snippet(line, at)?
            })
        }),
    ));
}

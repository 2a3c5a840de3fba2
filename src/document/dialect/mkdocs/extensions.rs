//! Puts a MkDocs project's dialect together from its `markdown_extensions`.
//!
//! To carry out one more extension, write a function that adds its parts to the dialect, and list it in `EXTENSIONS`.

use pulldown_cmark::Options;
use serde_json::{Map, Value};

use super::inline::{
    abbreviations, attribute_lists, emoji, keys, magiclink, marks, punctuation, rules,
};
use super::{
    Structure, alerts, braced_includes, code, include_markdown, slugs, snippets, variables,
};
use crate::document::dialect::{Dialect, Titles};

type SwitchOn = fn(&mut Dialect, &mut Extension<'_>);

/// The extensions that are carried out. They are switched on in this order, whatever the project's is.
const EXTENSIONS: &[(&str, SwitchOn)] = &[
    // Blocks, which `Structure` reads
    ("tables", nothing),
    ("def_list", nothing),
    ("md_in_html", nothing),
    ("nl2br", nothing),
    ("sane_lists", nothing),
    ("mdx_truly_sane_lists", nothing),
    ("pymdownx.saneheaders", nothing),
    ("pymdownx.blocks.admonition", nothing),
    ("pymdownx.blocks.caption", nothing),
    ("pymdownx.blocks.definition", nothing),
    ("pymdownx.blocks.details", nothing),
    ("pymdownx.blocks.html", nothing),
    ("pymdownx.blocks.tab", nothing),
    ("meta", nothing),
    ("admonition", nothing),
    ("footnotes", |dialect, _| {
        dialect.extensions.insert(Options::ENABLE_FOOTNOTES)
    }),
    ("pymdownx.details", nothing),
    ("pymdownx.tabbed", nothing),
    ("pymdownx.tasklist", nothing),
    // Code and includes
    ("fenced_code", code::switch_on),
    ("codehilite", nothing),
    ("pymdownx.superfences", nothing),
    ("pymdownx.highlight", nothing),
    ("plugin:mermaid2", nothing),
    ("plugin:include-markdown", include_markdown::switch_on),
    ("plugin:macros", variables::switch_on),
    ("plugin:gh-admonitions", alerts::switch_on),
    ("markdown_include_variants", braced_includes::variants),
    (
        "markdown_include.include",
        braced_includes::markdown_include,
    ),
    ("mdx_include", braced_includes::mdx_include),
    ("pymdownx.snippets", snippets::switch_on),
    // Running text
    ("toc", slugs::toc),
    ("pymdownx.arithmatex", rules::arithmatex),
    ("pymdownx.escapeall", nothing),
    ("pymdownx.betterem", rules::betterem),
    ("pymdownx.inlinehilite", rules::inlinehilite),
    ("pymdownx.critic", marks::critic),
    ("pymdownx.keys", keys::keys),
    ("pymdownx.emoji", emoji::emoji),
    ("pymdownx.mark", marks::mark),
    ("pymdownx.caret", marks::caret),
    ("pymdownx.tilde", marks::tilde),
    ("attr_list", attribute_lists::attr_list),
    ("abbr", abbreviations::abbr),
    ("pymdownx.magiclink", magiclink::magiclink),
    ("pymdownx.smartsymbols", punctuation::smartsymbols),
    ("smarty", punctuation::smarty),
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
    /// The options of all extensions, and all of `mkdocs.yml`.
    pub all: &'a Map<String, Value>,
    pub config: &'a Value,
    /// Set this if one of its options is not carried out.
    pub is_partly_read: bool,
}

impl Extension<'_> {
    /// Returns the folder of the pages, from that of `mkdocs.yml`.
    pub(super) fn docs_dir(&self) -> &str {
        self.config["docs_dir"].as_str().unwrap_or("docs")
    }
}

impl Dialect {
    /// Returns the dialect, and the names of the extensions that it does not read in full, each with whether it reads a part.
    ///
    /// `listed` has the options of each. `config` is all of `mkdocs.yml`, and `folder` is where that lies.
    pub(crate) fn mkdocs(
        listed: &Map<String, Value>,
        config: &Value,
        folder: &str,
    ) -> (Self, Vec<(String, bool)>) {
        let mut dialect = Self::plain();
        dialect.includes.clear();
        let all = &unbundled(listed);
        dialect.read_blocks_as(Structure::new(all));
        rules::reset(&mut dialect, &|name| all.contains_key(name));
        let mut unread = Vec::from_iter(all.keys().cloned());
        for (name, switch_on) in EXTENSIONS {
            let Some(options) = all.get(*name) else {
                continue;
            };
            let mut extension = Extension {
                options,
                folder,
                all,
                config,
                is_partly_read: false,
            };
            switch_on(&mut dialect, &mut extension);
            unread.retain(|it| it != name || extension.is_partly_read);
        }
        let is_known = |name: &str| EXTENSIONS.iter().any(|it| it.0 == name);
        let unread = unread.iter().map(|name| (name.clone(), is_known(name)));
        (dialect, unread.collect())
    }

    /// pulldown-cmark then reads only the leaves, and none of GitHub's blocks.
    fn read_blocks_as(&mut self, structure: Structure) {
        self.structure = Some(structure);
        self.titles = Titles::MkDocs;
        self.extensions.remove(
            Options::ENABLE_TABLES
                | Options::ENABLE_FOOTNOTES
                | Options::ENABLE_TASKLISTS
                | Options::ENABLE_DEFINITION_LIST,
        );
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

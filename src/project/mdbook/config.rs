//! Reads `book.toml`. Each key is taken out as it is used, and each that is left gets a message.

use std::collections::HashMap;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::preprocessors::{Preprocessor, in_order};
use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::base::source::Source;
use crate::document::mdbook::Switches;
use crate::files::folder_and_name;
use crate::files::toml_text::{Sections, TomlText};
use crate::project::foreign::{Loss, not_carried_out};
use crate::project::frame::web_address;

type Text = Spanned<String>;

/// The preprocessor of mdbook-i18n-helpers, whose work we do ourselves.
pub(super) const GETTEXT: &str = "gettext";
pub(super) const MERMAID: &str = "mermaid";
/// `mdbook-mermaid install` adds these to draw in the browser what we draw in the build.
const MERMAID_SCRIPTS: [&str; 2] = ["mermaid.min.js", "mermaid-init.js"];
/// mdBook's own preprocessors, for includes and for `README.md`.
pub(super) const LINKS: &str = "links";
pub(super) const INDEX: &str = "index";

/// The keys that change nothing in mdBook's pages either.
const IDLE: [&str; 4] = [
    "book.authors",
    "book.multilingual",
    "rust.edition",
    "output.html.optional",
];
/// The keys without which readers miss more than looks. So do all other renderers.
const CONTENT: [&str; 2] = ["output.html.cname", "output.html.input-404"];

pub(super) struct Config {
    pub title: Option<String>,
    pub description: Option<String>,
    pub language: Option<Text>,
    pub src: Text,
    pub build_dir: Text,
    pub creates_missing: bool,
    /// This is absent unless the book is translated.
    pub po_dir: Option<Text>,
    /// Those that work on the HTML, in their order.
    pub preprocessors: Vec<Preprocessor>,
    pub switches: Switches,
    pub has_numbers: bool,
    pub has_search: bool,
    pub site_url: Option<String>,
    pub repository: Option<String>,
    pub edit_url: Option<String>,
    pub styles: Vec<Text>,
    pub scripts: Vec<Text>,
    pub redirects: Vec<(Text, String)>,
}

/// A table of the file, with its dotted name.
struct Table<'a> {
    keys: Sections<'a>,
    name: String,
}

impl Config {
    pub(super) fn parse(source: &Source, report: &mut Vec<Diagnostic>) -> Option<Self> {
        let toml = TomlText::whole(source);
        let keys = Sections {
            toml,
            table: report.keep(toml.parse())?,
        };
        let mut top = Table {
            keys,
            name: String::new(),
        };
        let [mut book, mut build, rust, mut output, programs] =
            ["book", "build", "rust", "output", "preprocessor"].map(|name| top.table(name, report));
        let mut html = output.table("html", report);
        let [mut search, mut code, playground, mut print] =
            ["search", "code", "playground", "print"].map(|name| html.table(name, report));

        let or = |path: Option<Text>, default: &str| {
            path.unwrap_or_else(|| Spanned::new(0..0, default.to_owned()))
        };
        let mut build_dir = or(build.take("build-dir", report), "book");
        // With several renderers, each has a folder of its own.
        if !output.keys.table.is_empty() {
            *build_dir.get_mut() += "/html";
        }
        let is_translated = programs.keys.table.contains_key(GETTEXT);
        let diagrams = programs.keys.table.contains_key(MERMAID);
        let po_dir = programs
            .keys
            .table
            .get(GETTEXT)
            .and_then(|it| it.get_ref().get("po-dir"))
            .cloned();
        let po_dir = po_dir.and_then(|path| report.keep(toml.read(path)));
        let has_defaults = build
            .take("use-default-preprocessors", report)
            .unwrap_or(true);
        let old_name = html.take("curly-quotes", report);
        let targets = html.keys.entries("redirect", report).into_iter();
        let redirects = targets
            .filter_map(|(old, new)| Some((old, report.keep(toml.read(new))?)))
            .collect();
        let mut scripts: Vec<Text> = html.take("additional-js", report).unwrap_or_default();
        let draws_diagrams = |path: &str| MERMAID_SCRIPTS.contains(&folder_and_name(path).1);
        scripts.retain(|path| !(diagrams && draws_diagrams(path.get_ref())));
        let config = Self {
            title: book.take("title", report),
            description: book.take("description", report),
            language: book.take("language", report),
            src: or(book.take("src", report), "src"),
            build_dir,
            creates_missing: build.take("create-missing", report).unwrap_or(true),
            po_dir: is_translated.then(|| or(po_dir, "po")),
            preprocessors: programs.preprocessors(has_defaults, report),
            switches: Switches {
                smart_punctuation: html
                    .take("smart-punctuation", report)
                    .or(old_name)
                    .unwrap_or(true),
                definition_lists: html.take("definition-lists", report).unwrap_or(true),
                admonitions: html.take("admonitions", report).unwrap_or(true),
                mathjax: html.take("mathjax-support", report).unwrap_or(false),
                diagrams,
                hidelines: code
                    .take::<HashMap<_, _>>("hidelines", report)
                    .unwrap_or_default(),
                is_runnable: playground.peek("runnable").unwrap_or(true),
                is_editable: playground.peek("editable").unwrap_or(false),
            },
            has_numbers: !html.take("no-section-label", report).unwrap_or(false),
            has_search: search.take("enable", report).unwrap_or(true),
            site_url: html.take("site-url", report),
            repository: html.keys.take_text(
                "git-repository-url",
                "an address",
                web_address,
                report,
            ),
            edit_url: html
                .keys
                .take_text("edit-url-template", "an address", web_address, report),
            styles: html.take("additional-css", report).unwrap_or_default(),
            scripts,
            redirects,
        };
        if print.take("enable", report).unwrap_or(true) {
            let note = not_carried_out("`print.html`, the whole book on one page,", Loss::Looks);
            let hint = "each chapter prints by itself; `enable = false` under [output.html.print] says that none is wanted";
            report.push(note.hint(hint).in_file(source.path()));
        }
        for table in [
            top, book, build, rust, output, html, search, code, playground, print,
        ] {
            table.report_the_rest(report);
        }
        Some(config)
    }
}

impl<'a> Table<'a> {
    fn take<T: DeserializeOwned>(&mut self, key: &str, report: &mut Vec<Diagnostic>) -> Option<T> {
        self.keys.take(key, report)
    }

    /// Reads a switch that is carried out only in part, so that it still gets its message.
    fn peek(&self, key: &str) -> Option<bool> {
        self.keys.table.get(key)?.get_ref().as_bool()
    }

    /// Takes an inner table, which is empty where the file has none.
    fn table(&mut self, key: &str, report: &mut Vec<Diagnostic>) -> Self {
        let name = format!("{}{key}.", self.name);
        let table = match self
            .keys
            .table
            .remove(key)
            .map(|it| (it.span(), it.into_inner()))
        {
            Some((_, DeValue::Table(table))) => table,
            Some((span, _)) => {
                let error = Diagnostic::error(Code::BadValue, format!("`{key}` is not a section"));
                let hint = format!(
                    "write `[{}{key}]` on a line, and its keys below it",
                    self.name
                );
                report.push(self.keys.toml.locate(error.hint(hint), span));
                DeTable::new()
            }
            None => DeTable::new(),
        };
        Self {
            keys: Sections {
                toml: self.keys.toml,
                table,
            },
            name,
        }
    }

    fn preprocessors(self, has_defaults: bool, report: &mut Vec<Diagnostic>) -> Vec<Preprocessor> {
        let (toml, mut all) = (self.keys.toml, Vec::new());
        for (name, table) in self.keys.table {
            let (span, name) = (name.span(), name.into_inner().into_owned());
            all.extend(
                report
                    .keep(toml.read(table))
                    .map(|it| Preprocessor { name, span, ..it }),
            );
        }
        for name in [INDEX, LINKS].map(String::from) {
            if has_defaults && all.iter().all(|it| it.name != name) {
                all.push(Preprocessor {
                    name,
                    ..Preprocessor::default()
                });
            }
        }
        let ordered = in_order(all).map_err(|span| {
            let error = Diagnostic::error(
                Code::BadValue,
                "the preprocessors wait for each other in a circle",
            );
            toml.locate(error.hint("remove a name from `before` or `after`"), span)
        });
        let mut ordered = report.keep(ordered).unwrap_or_default();
        ordered.retain(|it| {
            it.renderers
                .as_ref()
                .is_none_or(|names| names.iter().any(|name| name == "html"))
        });
        ordered
    }

    fn report_the_rest(self, report: &mut Vec<Diagnostic>) {
        for key in self.keys.table.keys() {
            let name = format!("{}{}", self.name, key.get_ref());
            let loss = match self.name == "output." || CONTENT.contains(&&*name) {
                true => Loss::Content,
                false => Loss::Looks,
            };
            if !IDLE.contains(&&*name) {
                report.push(
                    self.keys
                        .toml
                        .locate(not_carried_out(&format!("`{name}`"), loss), key.span()),
                );
            }
        }
    }
}

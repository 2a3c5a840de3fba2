//! The plugin include-markdown, which works on a page's text before it is Markdown.
//!
//! `{% include "a.py" start="# from" %}` gives a part of a file as it is. `{% include-markdown "../README.md" %}` also
//! drops the front matter, and makes the file's links start from the page.

use std::sync::{Arc, LazyLock};

use regex::{Captures, Regex, escape};
use serde_json::{Map, Value};

use super::extensions::Extension;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::{Source, Span};
use crate::base::url;
use crate::document::dialect::Dialect;
use crate::document::source::{Includer, PageParts, Spliced};
use crate::document::tree::Location;
use crate::files::{join, parent, unfenced_lines};

const QUOTED: &str = r#""(?:\\"|[^"])*"|'(?:\\'|[^'])*'"#;
/// `comments` only adds what no reader sees, and `order` is for patterns. A file must be UTF-8, whatever `encoding` says.
const OPTIONS: &str = "start end dedent recursive heading_offset trailing_newlines rewrite_relative_urls \
    preserve_includer_indent comments order encoding";

static OPTION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(&format!(r"([\w-]+)=({QUOTED}|\S*)")).expect("the pattern is valid")
});
/// Finds the address of a link, of a link's definition, or of an HTML tag.
static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?:\]\(\s*<?|^ {0,4}\[[^^\]][^\]]*\]:\s*<?|\s(?:src|href)=["'])([^\s)>"']+)"#)
        .expect("the pattern is valid")
});

struct Plugin {
    directive: Regex,
    /// The folder of the pages, where a path starts unless it has `./` or `../`.
    docs: String,
    defaults: Map<String, Value>,
}

pub(super) fn switch_on(dialect: &mut Dialect, extension: &mut Extension<'_>) {
    let options = extension.options;
    let word = |value: &Value, default| escape(value.as_str().unwrap_or(default));
    let [markdown, plain] =
        ["include-markdown", "include"].map(|name| word(&options["directives"][name], name));
    let (opening, closing) = (
        word(&options["opening_tag"], "{%"),
        word(&options["closing_tag"], "%}"),
    );
    let pattern = format!(
        r"(?s){opening}\s*(?:(?<markdown>{markdown})|{plain})\s+(?<path>{QUOTED})(?<options>.*?){closing}"
    );
    let directive = Regex::new(&pattern);
    extension.is_partly_read = directive.is_err() || options["exclude"][0].is_string();
    let Ok(directive) = directive else {
        return;
    };
    let plugin = Plugin {
        directive,
        docs: format!("{}{}/", extension.folder, extension.docs_dir()),
        defaults: options.as_object().cloned().unwrap_or_default(),
    };
    dialect
        .preprocessors
        .push(Box::new(move |text, _, includer| {
            plugin.expand(&text, includer)
        }));
}

impl Plugin {
    fn expand(&self, text: &Spliced, includer: &mut Includer<'_>) -> Spliced {
        includer.expand(
            text,
            &self.directive,
            &|includer, found, location, before| {
                let options = self.options(&found["options"], location, includer);
                let is_indent = |c: char| c.is_alphanumeric() || " \t_.\\".contains(c);
                let indent = match options["preserve_includer_indent"] == false {
                    true => "",
                    false => &before[before.trim_end_matches(is_indent).len()..],
                };
                let inserted = self.include(found, &options, location, includer);
                (inserted, indent.replace(|c| c != '\t', " "))
            },
        )
    }

    /// Returns a directive's options over those of `mkdocs.yml`.
    fn options(&self, written: &str, location: &Location, includer: &mut Includer<'_>) -> Value {
        let mut options = self.defaults.clone();
        for found in OPTION.captures_iter(written) {
            let key = found[1].replace('-', "_");
            let value = match found[2].starts_with(['"', '\'']) {
                true => Some(unquoted(&found[2]).into()),
                false => serde_json::from_str(&found[2]).ok(),
            };
            match value.filter(|_| OPTIONS.split(' ').any(|it| it == key)) {
                Some(value) => drop(options.insert(key, value)),
                None => {
                    let message = format!("`{}` is not carried out", &found[0]);
                    let hint = "check its spelling, or delete it";
                    includer
                        .report
                        .push(location.warning(Code::Include, &message, hint));
                }
            }
        }
        options.into()
    }

    fn include(
        &self,
        found: &Captures<'_>,
        options: &Value,
        location: &Location,
        includer: &mut Includer<'_>,
    ) -> Result<Spliced, Diagnostic> {
        let (path, is_markdown) = (unquoted(&found["path"]), found.name("markdown").is_some());
        if path.contains('*') {
            let error = Diagnostic::error(
                Code::Include,
                "a pattern of files is not carried out, so their text is missing",
            );
            return Err(error.hint("include each file by its name"));
        }
        let delimiters =
            ["start", "end"].map(|key| options[key].as_str().filter(|it| !it.is_empty()));
        let part = Vec::from_iter(delimiters.map(Option::unwrap_or_default)).join("…");
        let part = if part == "…" { "" } else { &part };
        let is_relative = path.starts_with("./") || path.starts_with("../");
        let file = includer.load((!is_relative).then_some(&self.docs), &path, part, location)?;
        let whole = match is_markdown && delimiters[0].is_none() {
            true => PageParts::of(&file, &mut Vec::new()).body,
            false => 0..file.text().len(),
        };
        for missing in delimiters
            .iter()
            .flatten()
            .filter(|it| !file.text().contains(**it))
        {
            let message = format!("{} does not have `{missing}`", file.path());
            let hint = "write it there, or correct `start` and `end`";
            includer
                .report
                .push(location.warning(Code::Include, &message, hint));
        }
        let mut text = between(&file, whole, delimiters);
        if options["recursive"] != false {
            includer.includes.enter(file.path(), part)?;
            text = self.expand(&text, includer);
            includer.includes.open.pop();
        }
        if options["trailing_newlines"] == false {
            text = text.part(0..text.text.trim_end_matches('\n').len());
        }
        if options["dedent"] == true {
            text = text.dedented();
        }
        Ok(match is_markdown {
            true => moved(&text, file.path(), location.source.path(), options),
            false => text,
        })
    }
}

/// Takes the quotes off, and reads escapes such as `\n`.
fn unquoted(quoted: &str) -> String {
    let inside = quoted
        .get(1..quoted.len().saturating_sub(1))
        .unwrap_or_default();
    let escapes = [("\\n", "\n"), ("\\t", "\t"), ("\\\"", "\""), ("\\'", "'")];
    let read = |text: &str| {
        escapes
            .iter()
            .fold(text.to_owned(), |text, (escape, meaning)| {
                text.replace(escape, meaning)
            })
    };
    Vec::from_iter(inside.split("\\\\").map(read)).join("\\")
}

/// Returns the text after `start` and before `end`. With both, that is every such part.
fn between(file: &Arc<Source>, whole: Span, [start, end]: [Option<&str>; 2]) -> Spliced {
    let text = &file.text()[whole.clone()];
    let parts = match (start, end) {
        (Some(start), Some(_)) if text.contains(start) => text.split(start).skip(1).collect(),
        (Some(start), None) => Vec::from_iter(text.split_once(start).map(|(_, after)| after)),
        _ => vec![text],
    };
    let mut kept = Spliced::default();
    for part in parts {
        let length = end.and_then(|end| part.find(end)).unwrap_or(part.len());
        let at = whole.start + (part.as_ptr().addr() - text.as_ptr().addr());
        kept.push_file(&Location::new(file, at..at + length));
    }
    kept
}

/// Returns the Markdown of the file `from` as the file `to` must have it: with its links and headings adapted.
fn moved(text: &Spliced, from: &str, to: &str, options: &Value) -> Spliced {
    let offset = options["heading_offset"].as_i64().unwrap_or(0).clamp(-6, 6);
    let (mut moved, mut copied) = (Spliced::default(), 0);
    let mut replace = |span: Span, new: &str| {
        moved.push_part(text, copied..span.start);
        copied = span.end;
        moved.push_traced(new, &text.locate(span));
    };
    for span in unfenced_lines(&text.text) {
        let line = &text.text[span.clone()];
        let level = line.len() - line.trim_start_matches('#').len();
        if level > 0 && offset != 0 {
            let hashes = "#".repeat((level as i64 + offset).max(1) as usize);
            replace(span.start..span.start + level, &hashes);
        }
        let addresses = ADDRESS.captures_iter(line).filter_map(|found| found.get(1));
        for address in addresses.filter(|_| options["rewrite_relative_urls"] != false) {
            let (path, _, _) = url::split(address.as_str());
            let is_relative =
                !path.is_empty() && !path.starts_with('/') && url::scheme(path).is_none();
            let is_in_code = line[..address.start()].matches('`').count() % 2 == 1;
            if let Some(target) =
                join(parent(from), &url::decode(path)).filter(|_| is_relative && !is_in_code)
            {
                let target = target + if path.ends_with('/') { "/" } else { "" };
                let start = span.start + address.start();
                replace(start..start + path.len(), &url::relative(to, &target));
            }
        }
    }
    moved.push_part(text, copied..text.text.len());
    moved
}

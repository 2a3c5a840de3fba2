//! Runs the programs under `[preprocessor]` through mdBook's protocol, in mdBook's order.
//!
//! Each is first asked `PROGRAM supports html`. Then it reads `[context, book]` as JSON, and prints the changed book.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Chapter;
use crate::base::diagnostic::{Code, Diagnostic, Severity};
use crate::base::ordering::Order as _;
use crate::base::source::{Source, Span};
use crate::document::{Location, Spliced};
use crate::facts::command;
use crate::project::{NavItem, NavKind};
use crate::translation::diff;

/// The release of mdBook whose protocol we speak.
const VERSION: &str = "0.5.2";
/// A preprocessor may be `cargo run`, which first compiles it.
const MAX_TIME: Duration = Duration::from_secs(600);

/// A table `[preprocessor.NAME]`. Its other keys are for the program.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Preprocessor {
    #[serde(skip)]
    pub name: String,
    #[serde(skip)]
    pub span: Span,
    pub command: Option<String>,
    pub renderers: Option<Vec<String>>,
    pub before: Vec<String>,
    pub after: Vec<String>,
    pub optional: bool,
}

#[derive(Deserialize, Serialize)]
struct Book {
    items: Vec<Item>,
}

#[derive(Deserialize, Serialize)]
enum Item {
    Chapter {
        name: String,
        content: String,
        number: Option<Vec<u32>>,
        sub_items: Vec<Item>,
        path: Option<String>,
        source_path: Option<String>,
        #[serde(default)]
        parent_names: Vec<String>,
    },
    Separator,
    PartTitle(String),
}

/// Those that wait for no other come first, by name, then those that waited only for them, and so on.
///
/// The error is one of those that wait for each other.
pub(super) fn in_order(mut waiting: Vec<Preprocessor>) -> Result<Vec<Preprocessor>, Span> {
    waiting.order_by(|left, right| left.name.cmp(&right.name));
    let mut ordered = Vec::new();
    while let Some(first) = waiting.first().map(|it| it.span.clone()) {
        let waits = |it: &Preprocessor| {
            waiting
                .iter()
                .any(|other| it.after.contains(&other.name) || other.before.contains(&it.name))
        };
        let mut waits = Vec::from_iter(waiting.iter().map(waits)).into_iter();
        let count = ordered.len();
        ordered.extend(waiting.extract_if(.., |_| waits.next() == Some(false)));
        if ordered.len() == count {
            return Err(waiting
                .iter()
                .map(|it| it.span.clone())
                .find(|span| !span.is_empty())
                .unwrap_or(first));
        }
    }
    Ok(ordered)
}

impl Preprocessor {
    /// Returns the changed chapters. `folder` holds `book.toml`, whose text is `settings`, and `src` is the chapters' folder.
    pub(super) fn run(
        &self,
        chapters: &[Chapter],
        folder: &Path,
        settings: &str,
        src: &str,
    ) -> Result<Vec<Chapter>, Diagnostic> {
        let name = &self.name;
        let line = self
            .command
            .clone()
            .unwrap_or_else(|| format!("mdbook-{name}"));
        let words = shlex::split(&line)
            .filter(|words| !words.is_empty())
            .ok_or_else(|| {
                Diagnostic::error(
                    Code::Command,
                    format!("the command of `{name}` cannot be read"),
                )
                .hint("name a program, and close each quote")
            })?;
        let run = |words: &[String], input: &[u8]| {
            let finished = command::filter(words, folder, input, MAX_TIME).map_err(|cause| {
                let error = Diagnostic::error(
                    Code::Command,
                    format!(
                        "cannot run `{}` for the preprocessor `{name}`: {cause}",
                        words[0]
                    ),
                );
                let severity = if self.optional {
                    Severity::Warning
                } else {
                    Severity::Error
                };
                error
                    .with_severity(severity)
                    .hint("install it, or check `command` and the PATH")
            });
            finished.map(|it| {
                it.map_err(|error| error.hint("mend what it reports; it must work with mdBook 0.5"))
            })
        };
        if self.renderers.is_none() {
            run(
                &[&words[..], &["supports".into(), "html".into()]].concat(),
                b"",
            )?
            .map_err(|mut refusal| {
                refusal
                    .0
                    .message
                    .insert_str(0, &format!("the preprocessor `{name}` is left out: "));
                refusal
                    .with_severity(Severity::Warning)
                    .hint("if it is not meant for HTML, list its `renderers`")
            })?;
        }
        let config: toml::Table = settings.parse().unwrap_or_default();
        let context = serde_json::json!({ "root": folder.to_string_lossy(), "config": config, "renderer": "html", "mdbook_version": VERSION });
        let input = serde_json::json!([
            context,
            Book {
                items: nested(chapters, &[])
            }
        ]);
        let book: Book = serde_json::from_slice(&run(&words, input.to_string().as_bytes())??)
            .map_err(|cause| {
                Diagnostic::error(
                    Code::Command,
                    format!("the preprocessor `{name}` printed no book: {cause}"),
                )
                .hint("print the book as JSON to standard output, and all else to standard error")
            })?;
        let earlier = chapters.iter().filter_map(|it| Some((it.path()?, it)));
        let mut changed = Vec::new();
        flatten(book.items, 0, &earlier.collect(), src, &mut changed);
        Ok(changed)
    }
}

/// Puts each chapter inside the nearest earlier one of a lesser depth.
fn nested(mut chapters: &[Chapter], parents: &[String]) -> Vec<Item> {
    let mut items = Vec::new();
    while let Some((chapter, rest)) = chapters.split_first() {
        let NavItem {
            kind, label, depth, ..
        } = &chapter.item;
        let inside;
        (inside, chapters) =
            rest.split_at(rest.iter().take_while(|it| it.item.depth > *depth).count());
        items.push(match kind {
            NavKind::Separator => Item::Separator,
            NavKind::Part => Item::PartTitle(label.clone()),
            _ => Item::Chapter {
                name: label.clone(),
                content: chapter.text.as_ref().map_or("", Source::text).to_owned(),
                number: Some(chapter.number.clone()).filter(|it| !it.is_empty()),
                sub_items: nested(inside, &[parents, std::slice::from_ref(label)].concat()),
                path: chapter.path(),
                source_path: chapter.item.file(),
                parent_names: parents.to_vec(),
            },
        });
    }
    items
}

/// `earlier` has the chapters as they were, by their paths.
fn flatten(
    items: Vec<Item>,
    depth: usize,
    earlier: &HashMap<String, &Chapter>,
    src: &str,
    all: &mut Vec<Chapter>,
) {
    let line = |kind, label| {
        Chapter::new(
            NavItem {
                kind,
                label,
                depth,
                span: 0..0,
            },
            Vec::new(),
        )
    };
    for item in items {
        match item {
            Item::Separator => all.push(line(NavKind::Separator, String::new())),
            Item::PartTitle(title) => all.push(line(NavKind::Part, title)),
            Item::Chapter {
                name,
                content,
                number,
                sub_items,
                path,
                ..
            } => {
                let mut chapter = line(path.clone().map_or(NavKind::Unlinked, NavKind::Page), name);
                chapter.number = number.unwrap_or_default();
                let before = path.and_then(|path| earlier.get(&path));
                chapter.text = match before.and_then(|before| before.text.as_ref()) {
                    Some(text) => Some(traced(text, &content)),
                    None => chapter
                        .item
                        .file()
                        .map(|file| Source::new(format!("{src}{file}"), content)),
                };
                if let Some(before) = before {
                    (chapter.item.kind, chapter.item.span) =
                        (before.item.kind.clone(), before.item.span.clone());
                    chapter.tab_title = before.tab_title.clone();
                }
                all.push(chapter);
                flatten(sub_items, depth + 1, earlier, src, all);
            }
        }
    }
}

/// Returns a chapter's new text. A message about one of its lines points at the line that it was made from.
fn traced(before: &Source, after: &str) -> Source {
    let (before, mut text) = (Arc::new(before.clone()), Spliced::default());
    let [old, new] = [before.text(), after].map(|text| Vec::from_iter(text.split_inclusive('\n')));
    let mut start = 0;
    for step in diff::steps(&old, &new) {
        let end = start + old[step.old].concat().len();
        text.push_traced(&new[step.new].concat(), &Location::new(&before, start..end));
        start = end;
    }
    text.into_source(before.path())
}

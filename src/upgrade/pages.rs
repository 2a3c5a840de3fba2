//! Edits the pages of format 1 so that today's rules publish what they did.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use regex::Regex;

use super::{Outcome, Upgrade};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::ordering::distinct;
use crate::base::url;
use crate::document::{Dialect, Document, Kind, PageParts};
use crate::files::{Files, folder_and_name, join, parent, strip_ending};
use crate::project::names::page_name;
use crate::project::native::{CONTENT, MODULES};
use crate::project::{COPIES, Inventory, Project, same_url};

/// The texts to insert into each file, by their positions.
type Insertions = Vec<(String, usize, &'static str)>;

/// What stands between `_index` and `.md` in the path of such a page once it has moved.
const INTO_FOLDER: &str = "/index";

/// Renames the pages whose names now have a meaning. Returns the old paths of those that changed folder.
pub(super) fn keep_addresses(files: &Files, upgrade: &mut Upgrade) -> Outcome<Vec<String>> {
    let mut moved = Vec::new();
    for path in markdown_files(files) {
        let stem = strip_ending(path, &["md", "markdown"]).unwrap_or(path);
        let (new_path, reason) = if within_language(path) == "SUMMARY.md" {
            (
                format!("{stem}.markdown"),
                "`SUMMARY.md` now gives the order of the pages",
            )
        } else if folder_and_name(stem).1 == "_index" {
            moved.push(path.to_owned());
            let new_path = format!("{stem}{INTO_FOLDER}{}", &path[stem.len()..]);
            (new_path, "`_index.md` is now the page of its folder")
        } else {
            continue;
        };
        if files.exists(&new_path) {
            return Err(same_url(path, &new_path).into());
        }
        let text = files.text(path)?.text().to_owned();
        upgrade.edits.insert(new_path.clone(), Some(text));
        upgrade.edits.insert(path.to_owned(), None);
        let change = format!("moved to {new_path}, which keeps its address: {reason}");
        upgrade.changes.push((path.to_owned(), change));
    }
    Ok(moved)
}

/// Mends the paths that lead to a `moved` page, and those that lead from it, since it lies one folder deeper.
pub(super) fn keep_links(project: &Project, moved: &[String], upgrade: &mut Upgrade) {
    /// A path in a link, in a link's definition, in HTML or in an include.
    static PATH: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?:\]\(<?|\]: *<?|(?:href|src)="|#include +)([^\s()<>"\#?:{}]+)"#)
            .expect("the pattern is valid")
    });
    let moved: HashSet<&str> = moved.iter().map(|path| within_language(path)).collect();
    let mut insertions = Insertions::new();
    for document in documents(project, |_| !moved.is_empty()) {
        let (path, text) = (document.source.path(), document.source.text());
        let old_path = within_language(path).replace(&format!("_index{INTO_FOLDER}."), "_index.");
        let has_moved = moved.contains(old_path.as_str());
        let code = Vec::from_iter(code_in(&document).map(|(node, _)| node.location.span()));
        for found in PATH.captures_iter(text) {
            let (Some(written), is_include) = (found.get(1), found[0].starts_with('#')) else {
                continue;
            };
            if !is_include && code.iter().any(|span| span.contains(&written.start())) {
                continue;
            }
            let folder = &project.inventory.source().folder;
            let from = format!("{folder}{}", parent(&old_path));
            let target = join(&from, &url::decode(written.as_str())).unwrap_or_default();
            let to_moved = moved.contains(within_language(&target));
            let mut insert = |at, text| insertions.push((path.to_owned(), at, text));
            if to_moved && let Some(dot) = written.as_str().rfind('.') {
                insert(written.start() + dot, INTO_FOLDER);
            }
            // A path that names no file was followed from the page's address, which has not changed.
            let exists = |language: &Inventory| {
                let path = target.replacen(folder, &language.folder, 1);
                [format!("{path}.md"), path]
                    .iter()
                    .any(|path| project.files.on_disk(path).exists())
            };
            if has_moved
                && !written.as_str().starts_with('/')
                && (to_moved || project.inventory.values().any(exists))
            {
                insert(written.start(), "../");
            }
        }
    }
    insert(
        project,
        insertions,
        "changed the paths to or from a page that moved",
        upgrade,
    );
}

/// Code was shown as it is written. Now an include in it is carried out, unless a backslash stands before it.
pub(super) fn keep_code(project: &Project, upgrade: &mut Upgrade) {
    let mut insertions = Insertions::new();
    for document in documents(project, |text| {
        text.contains("{{") || text.contains("--8<--")
    }) {
        for (node, is_block) in code_in(&document) {
            let mut end = node.location.span().start;
            for line in node.location.text().split_inclusive('\n') {
                end += line.len();
                let line = line.trim_start_matches(['>', ' ', '\t']);
                for (at, _) in line.match_indices(['{', '-']) {
                    if <&Dialect>::default().needs_escape(line.trim_end(), at, is_block) {
                        let path = node.location.source.path().to_owned();
                        insertions.push((path, end - line.len() + at, "\\"));
                    }
                }
            }
        }
    }
    insert(
        project,
        insertions,
        "put `\\` before each include in code, so that it is still shown as written",
        upgrade,
    );
}

/// Typed numbers were allowed unless a setting denied them. Returns whether a page has changed.
pub(super) fn allow_typed_numbers(
    project: &Project,
    errors: &[Diagnostic],
    upgrade: &mut Upgrade,
) -> bool {
    let typed = errors
        .iter()
        .filter(|error| error.0.code == Code::TypedNumber);
    let page_of = |file: &str| match file.strip_prefix(MODULES) {
        Some(module) => strip_ending(module, &["toml"]).map(str::to_owned),
        None => page_name(within_language(file)),
    };
    let names = distinct(typed.filter_map(|error| page_of(error.0.file.as_ref()?)));
    let mut insertions = Insertions::new();
    for path in names
        .iter()
        .filter_map(|name| project.inventory.source().pages.get(name))
    {
        let Ok(source) = project.files.text(path) else {
            continue;
        };
        let parts = PageParts::of(&source, &mut Vec::new());
        let setting = parts
            .read_front_matter(&source, &mut Vec::new())
            .typed_numbers;
        if setting.or(project.settings.typed_numbers).is_none() {
            let line = match parts.front {
                None => (0, "+++\ntyped_numbers = \"allow\"\n+++\n\n"),
                Some(front) if source.text()[..front.start].contains('+') => {
                    (front.start, "typed_numbers = \"allow\"\n")
                }
                Some(front) => (front.start, "typed_numbers: allow\n"),
            };
            insertions.push((path.clone(), line.0, line.1));
        }
    }
    let has_changed = !insertions.is_empty();
    let change =
        "allowed its typed numbers, which nothing checks; delete that line, and `check` lists them";
    insert(project, insertions, change, upgrade);
    has_changed
}

/// Returns the pages of every language, and their copies under `.source/`.
fn markdown_files(files: &Files) -> impl Iterator<Item = &str> {
    let is_page =
        |path: &&str| !path.starts_with(MODULES) && page_name(within_language(path)).is_some();
    files.under(CONTENT).filter(is_page)
}

/// Returns `guide/a.md` for `content/de/guide/a.md`, and for its copy under `.source/`.
fn within_language(path: &str) -> &str {
    let within = path.splitn(3, '/').nth(2).unwrap_or_default();
    within.strip_prefix(COPIES).unwrap_or(within)
}

fn documents(
    project: &Project,
    is_wanted: impl Fn(&str) -> bool,
) -> impl Iterator<Item = Document> {
    let sources = markdown_files(&project.files).filter_map(|path| project.files.text(path).ok());
    let parse = |source| {
        Document::parse(
            Arc::new(source),
            project.document_options(false),
            &mut Vec::new(),
        )
    };
    sources
        .filter(move |source| is_wanted(source.text()))
        .map(parse)
}

/// Returns each piece of code, and whether it is a block.
fn code_in(document: &Document) -> impl Iterator<Item = (&crate::document::Node, bool)> {
    document.nodes().filter_map(|node| match node.kind {
        Kind::CodeBlock(_) => Some((node, true)),
        Kind::Code(_) => Some((node, false)),
        _ => None,
    })
}

fn insert(project: &Project, insertions: Insertions, change: &str, upgrade: &mut Upgrade) {
    for inserted in distinct(insertions).chunk_by(|left, right| left.0 == right.0) {
        let path = &inserted[0].0;
        if let Ok(source) = project.files.text(path) {
            let mut text = source.text().to_owned();
            for (_, at, addition) in inserted.iter().rev() {
                text.insert_str(*at, addition);
            }
            upgrade.write(path, text, change);
        }
    }
}

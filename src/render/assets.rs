//! `static/`: files copied as they are, and under `static/assets/` with their content's hash in the name.

use std::collections::BTreeMap;

use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::base::url;
use crate::files::{Files, decode, defaults, folder_and_name, join, parent, strip_ending};
use crate::output::{File, Tree};

const FOLDER: &str = "static/assets/";

/// The URL of each asset from the site's root, by its name within `static/assets/`.
pub(super) type Assets = BTreeMap<String, String>;

pub(super) fn hashed(name: &str, bytes: &[u8]) -> String {
    let hash = xxhash_rust::xxh3::xxh3_64(bytes) >> 24;
    match name
        .rsplit_once('.')
        .filter(|(_, ending)| !ending.contains('/'))
    {
        Some((stem, ending)) => format!("assets/{stem}.{hash:010x}.{ending}"),
        None => format!("assets/{name}.{hash:010x}"),
    }
}

/// `is_needed` picks among the default assets by name. A site's own are all published.
pub(super) fn publish(
    files: &Files,
    is_needed: impl Fn(&str) -> bool,
    tree: &mut Tree,
    report: &mut Vec<Diagnostic>,
) -> Assets {
    let defaults = defaults::all().into_iter().filter(|(path, _)| {
        path.starts_with("static/") && path.strip_prefix(FOLDER).is_none_or(&is_needed)
    });
    let mut all: BTreeMap<String, Vec<u8>> = defaults
        .map(|(path, bytes)| (path, bytes.to_vec()))
        .collect();
    all.extend(
        files
            .under("static/")
            .filter_map(|path| Some((path.to_owned(), report.keep(files.bytes(path))?))),
    );
    let mut hasher = Hasher {
        pending: BTreeMap::new(),
        done: Assets::new(),
        waiting: Vec::new(),
        tree,
        report,
    };
    for (path, bytes) in all {
        match path.strip_prefix(FOLDER) {
            Some(name) => drop(hasher.pending.insert(name.to_owned(), bytes)),
            None => hasher.tree.add(
                File::new(&path["static/".len()..], bytes, &path),
                hasher.report,
            ),
        }
    }
    while let Some(name) = hasher.pending.keys().next().cloned() {
        hasher.finish(&name);
    }
    hasher.done
}

/// An asset's hash covers the hashed names of those that it refers to, so they are finished first.
struct Hasher<'a> {
    pending: BTreeMap<String, Vec<u8>>,
    done: Assets,
    waiting: Vec<String>,
    tree: &'a mut Tree,
    report: &'a mut Vec<Diagnostic>,
}

impl Hasher<'_> {
    fn finish(&mut self, name: &str) {
        let Some(mut bytes) = self.pending.remove(name) else {
            return;
        };
        let origin = format!("{FOLDER}{name}");
        if strip_ending(name, &["css", "js", "mjs"]).is_some() {
            self.waiting.push(name.to_owned());
            let source = self.report.keep(decode(&origin, bytes));
            bytes = source
                .map(|source| self.with_hashed_references(name, source.text()))
                .unwrap_or_default()
                .into();
            self.waiting.pop();
        }
        let path = hashed(name, &bytes);
        self.done.insert(name.to_owned(), url::encode(&path));
        self.tree.add(File::new(path, bytes, &origin), self.report);
    }

    /// A reference is a relative path to another asset, between quotes or parentheses.
    fn with_hashed_references(&mut self, name: &str, text: &str) -> String {
        let delimiters = ['"', '\'', '(', ')'];
        let pieces = text.split_inclusive(delimiters).map(|piece| {
            let (path, _, _) = url::split(piece.trim_end_matches(delimiters));
            let is_path = path.contains('.') && !path.contains('\n') && !path.starts_with('/');
            let Some(other) = join(parent(name), &url::decode(path)).filter(|other| is_path && other != name) else {
                return piece.to_owned();
            };
            if self.waiting.contains(&other) {
                let error = Diagnostic::error(
                    Code::Asset,
                    format!("this file and {FOLDER}{other} refer to each other, so neither can be hashed"),
                );
                self.report.push(
                    error
                        .in_file(format!("{FOLDER}{name}"))
                        .hint("break the circle, or move both out of static/assets/"),
                );
            }
            self.finish(&other);
            match self.done.get(&other).and_then(|url| url.rsplit('/').next()) {
                Some(file) => {
                    format!("{}{file}{}", folder_and_name(path).0, &piece[path.len()..])
                }
                None => piece.to_owned(),
            }
        });
        pieces.collect()
    }
}

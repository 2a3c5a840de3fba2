//! The static files. Those under `static/assets/` get their content's hash in the name.

use std::collections::BTreeMap;

use xxhash_rust::xxh3::xxh3_64;

use super::File;
use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::base::text::{byte_set, has_byte};
use crate::base::url;
use crate::files::defaults::{self, ASSETS};
use crate::files::{Contents, decode, folder_and_name, join, parent, strip_ending};
use crate::project::{Frame, Project};

/// A reference from one asset to another stands between two of these.
const DELIMITERS: [bool; 256] = byte_set(b"\"'()");

/// The URL of each asset from the site's root, by its name within `static/assets/`.
pub(super) type Assets = BTreeMap<String, String>;

/// Returns the path in the output of an asset with this name and content.
pub(super) fn hashed(name: &str, bytes: &[u8]) -> String {
    with_hash(name, xxh3_64(bytes))
}

fn with_hash(name: &str, hash: u64) -> String {
    let hash = hash >> 24;
    match name
        .rsplit_once('.')
        .filter(|(_, ending)| !ending.contains('/'))
    {
        Some((stem, ending)) => format!("assets/{stem}.{hash:010x}.{ending}"),
        None => format!("assets/{name}.{hash:010x}"),
    }
}

/// `is_needed` picks among the default assets by name. A site's own files are all published.
pub(super) fn load(
    project: &Project,
    is_needed: impl Fn(&str) -> bool,
    report: &mut Vec<Diagnostic>,
) -> (Assets, Vec<File>) {
    let (mut pending, mut files) = (BTreeMap::new(), Vec::new());
    let defaults = defaults::all();
    for (path, bytes) in &defaults {
        if let Some(name) = path.strip_prefix(ASSETS).filter(|name| is_needed(name)) {
            pending.insert(name.to_owned(), Contents::Held((*bytes).into()));
        }
    }
    let colours = colours(&project.settings.frame);
    if !colours.is_empty() {
        pending.insert(
            "accent.css".into(),
            Contents::Held(colours.as_bytes().into()),
        );
    }
    for (address, path) in &project.static_files {
        match (
            report.keep(project.files.contents(path)),
            path.strip_prefix(&project.files.in_theme(ASSETS)),
        ) {
            (Some(contents), Some(name)) => drop(pending.insert(name.to_owned(), contents)),
            (contents, _) => {
                files.extend(contents.map(|it| File::with_contents(address, it, path)))
            }
        }
    }
    let mut hasher = Hasher {
        defaults,
        pending,
        done: Assets::new(),
        waiting: Vec::new(),
        files,
        report,
    };
    while let Some(name) = hasher.pending.keys().next().cloned() {
        hasher.finish(&name);
    }
    (hasher.done, hasher.files)
}

/// Returns the style sheet for the colours in the settings. It picks a theme as `style.css` does.
fn colours(frame: &Frame) -> String {
    let accent = frame.accent.map(|accent| {
        let [light, dark] = accent.legible_shades();
        format!(
            ":root {{ --accent: {light}; }}
@media screen and (prefers-color-scheme: dark) {{ :root:where(:not([data-theme=light])) {{ --accent: {dark}; }} }}
@media screen {{ :root:where([data-theme=dark]) {{ --accent: {dark}; }} }}\n"
        )
    });
    let paper = frame.logo_paper.filter(|_| frame.logo.is_some());
    let logo = paper.map(|paper| {
        format!(
            ".site-name img {{ padding: 0.2rem; border-radius: 0.4rem; background: {paper}; }}\n"
        )
    });
    accent.into_iter().chain(logo).collect()
}

/// Drops the comments and the indentation, and spaces in a style sheet: a quarter of the theme's gzipped size.
///
/// This knows nothing of strings, so it is only for the default files, whose strings hold none of these signs.
fn shortened(name: &str, text: &str) -> String {
    let lines = text
        .lines()
        .map(str::trim_start)
        .filter(|it| !it.starts_with("//"));
    let text = Vec::from_iter(lines).join("\n");
    let mut pieces = text.split("/*");
    let mut code = pieces.next().unwrap_or_default().to_owned();
    code.extend(pieces.filter_map(|piece| Some(piece.split_once("*/")?.1)));
    if !name.ends_with(".css") {
        return Vec::from_iter(code.lines().filter(|it| !it.trim().is_empty())).join("\n");
    }
    let mut css = String::with_capacity(code.len());
    for word in code.split_ascii_whitespace() {
        if word.starts_with('}') && css.ends_with(';') {
            css.pop();
        }
        let follows_sign = css.is_empty() || css.ends_with(['{', '}', ';', ':', ',', '>']);
        if !follows_sign && !matches!(word, "{" | "}" | ">") {
            css.push(' ');
        }
        css += word;
    }
    css
}

/// An asset's hash covers the hashed names of those that it refers to, so they are finished first.
struct Hasher<'a> {
    defaults: Vec<(String, &'static [u8])>,
    pending: BTreeMap<String, Contents>,
    done: Assets,
    /// The assets whose references are being followed.
    waiting: Vec<String>,
    files: Vec<File>,
    report: &'a mut Vec<Diagnostic>,
}

impl Hasher<'_> {
    fn finish(&mut self, name: &str) {
        let Some(mut contents) = self.pending.remove(name) else {
            return;
        };
        let origin = format!("{ASSETS}{name}");
        if strip_ending(name, &["css", "js", "mjs"]).is_some() {
            let source = self.report.keep(
                contents
                    .into_bytes()
                    .and_then(|bytes| decode(&origin, bytes)),
            );
            let text = source.as_ref().map_or("", |source| source.text());
            let is_default =
                (self.defaults.iter()).any(|it| it.0 == origin && it.1 == text.as_bytes());
            let shorter = is_default.then(|| shortened(name, text));
            let text = shorter.as_deref().unwrap_or(text);
            self.waiting.push(name.to_owned());
            contents = Contents::Held(self.rewritten(name, text).as_bytes().into());
            self.waiting.pop();
        }
        let path = with_hash(name, self.report.keep(contents.hash()).unwrap_or_default());
        self.done.insert(name.to_owned(), url::encode(&path));
        self.files
            .push(File::with_contents(path, contents, &origin));
    }

    /// Returns the text of the asset `name` with the hashed names of those that it refers to.
    fn rewritten(&mut self, name: &str, text: &str) -> String {
        let (mut rewritten, mut copied, mut start) = (String::new(), 0, 0);
        while start < text.len() {
            let length = text[start..]
                .bytes()
                .position(|it| DELIMITERS[usize::from(it)]);
            let end = length.map_or(text.len(), |length| start + length);
            if let Some(reference) = self.rewrite(name, &text[start..end]) {
                rewritten.extend([&text[copied..start], &reference]);
                copied = end;
            }
            start = end + 1;
        }
        rewritten + &text[copied..]
    }

    /// Returns a piece of the asset `name` with the hashed name in it, if it is a relative path to another asset.
    fn rewrite(&mut self, name: &str, piece: &str) -> Option<String> {
        let is_word = has_byte(piece, |it| it == b'.') && !has_byte(piece, |it| it == b'\n');
        let (path, _, _) = url::split(is_word.then_some(piece)?);
        if path.starts_with('/') {
            return None;
        }
        let other = join(parent(name), &url::decode(path)).filter(|other| other != name)?;
        if self.waiting.contains(&other) {
            let message = format!(
                "this file and {ASSETS}{other} refer to each other, so neither can be hashed"
            );
            let error = Diagnostic::error(Code::Asset, message)
                .hint("break the circle, or move both out of static/assets/");
            self.report.push(error.in_file(format!("{ASSETS}{name}")));
        }
        self.finish(&other);
        let (folder, _) = folder_and_name(path);
        let (_, hashed_name) = folder_and_name(self.done.get(&other)?);
        Some(format!("{folder}{hashed_name}{}", &piece[path.len()..]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_style_sheet_keeps_only_the_spaces_that_mean_something() {
        let css = "/* A note. */\na :hover,\nb > i {\n  margin: calc(1px + 2%) 0;\n  top: 0;\n}\n";
        assert_eq!(
            shortened("a.css", css),
            "a :hover,b>i{margin:calc(1px + 2%) 0;top:0}"
        );
    }
}

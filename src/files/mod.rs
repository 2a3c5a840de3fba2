//! All reading of a project's files. It knows nothing of what they mean.
//!
//! `Files::list` walks the input folders once (`walk`). From then on a file is named by its path
//! from the project's root, with `/` between folders and with composed accents, whatever the disk has:
//!
//! ```text
//! files.text("docs/café.md")                  a `Source`, however it was saved (`decode`)
//! files.beside("docs/café.md", "../a.csv")    the path "a.csv", unless that leads out of the root
//! files.contents("docs/film.mp4")             `Contents`, which stay on the disk until they are published
//! ```
//!
//! `toml_text` parses TOML with the place of each value, and `defaults` holds the embedded theme.

mod contents;
mod decode;
pub(crate) mod defaults;
mod history;
mod portable_names;
pub(crate) mod toml_text;
mod walk;

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Bound;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use encoding_rs::{Encoding, UTF_8};
use indexmap::IndexMap;

pub(crate) use contents::Contents;
pub(crate) use decode::{as_prose, conflict_marker, decode, unfenced_lines};
pub(crate) use history::History;
pub(crate) use walk::is_litter;

use crate::base::diagnostic::{Code, Diagnostic, nearest};
use crate::base::limits;
use crate::base::source::Source;
use crate::base::text::composed;

/// The new text of each file by its path in the site, or `None` for a file that is to be deleted.
pub(crate) type Edits = IndexMap<String, Option<String>>;

/// The files in a project's input folders.
pub(crate) struct Files {
    /// The folder that holds the site's own `templates/` and `static/`: "", or a path with its closing `/`.
    pub theme_folder: String,
    root: PathBuf,
    listing: walk::Listing,
    edits: Edits,
    /// The paths that `beside` was asked for, whether or not they exist.
    named: Mutex<BTreeSet<String>>,
}

impl Files {
    /// Lists the `inputs` of a project as they would be after `edits`. `root` must be canonical.
    pub(crate) fn list(
        root: &Path,
        inputs: &[String],
        edits: &Edits,
        report: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut listing = walk::list(root, inputs, report);
        for (path, text) in edits {
            if text.is_none() {
                listing.remove(path.as_str());
            } else if inputs.iter().any(|it| Path::new(path).starts_with(it)) {
                listing.entry(path.as_str().into()).or_default();
            }
        }
        portable_names::check(listing.keys().map(|path| &**path), report);
        Self {
            theme_folder: String::new(),
            root: root.to_owned(),
            listing,
            edits: edits.clone(),
            named: Mutex::default(),
        }
    }

    pub(crate) fn exists(&self, path: &str) -> bool {
        self.listing.contains_key(path)
    }

    /// Returns the paths that start with `prefix`, sorted.
    pub(crate) fn under<'a>(&'a self, prefix: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        let onwards = self
            .listing
            .range::<str, _>((Bound::Included(prefix), Bound::Unbounded));
        let prefix = prefix.to_owned();
        onwards
            .map(|(path, _)| &**path)
            .take_while(move |path| path.starts_with(&prefix))
    }

    /// Returns the path of a file or folder of the site's own theme, such as `templates/base.html`.
    pub(crate) fn in_theme(&self, path: &str) -> String {
        format!("{}{path}", self.theme_folder)
    }

    /// Returns where a path of the site is, or would be, on the disk.
    pub(crate) fn on_disk(&self, path: &str) -> PathBuf {
        match self.listing.get(path) {
            Some(Some(spelling)) => spelling.to_path_buf(),
            Some(None) => self.root.join(path),
            None => find_on_disk(&self.root, path),
        }
    }

    /// Reads a Markdown, settings or template file.
    pub(crate) fn text(&self, path: &str) -> Result<Source, Diagnostic> {
        decode(path, self.read(path, limits::TEXT_BYTES)?)
    }

    /// Reads a file that a page includes. Its accents and conflict markers stay as they are.
    pub(crate) fn text_as_written(&self, path: &str) -> Result<Source, Diagnostic> {
        decode::as_written(path, self.read(path, limits::TEXT_BYTES)?, UTF_8)
    }

    /// Reads a data file, whose path comes from `beside`.
    pub(crate) fn data(
        &self,
        path: &str,
        encoding: Option<&'static Encoding>,
    ) -> Result<Source, Diagnostic> {
        let bytes = self.read(path, limits::DATA_BYTES)?;
        decode::decode_as(path, bytes, encoding.unwrap_or(UTF_8))
    }

    /// Reads a file that is published as it is.
    pub(crate) fn bytes(&self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        self.read(path, u64::MAX)
    }

    /// Resolves a path that is written in `file`. It may lead anywhere in the site's folder.
    pub(crate) fn beside(&self, file: &str, relative: &str) -> Result<String, Diagnostic> {
        let relative = relative.replace('\\', "/");
        let is_absolute = Path::new(&relative)
            .components()
            .any(|c| matches!(c, Component::RootDir | Component::Prefix(_)));
        let path = join(parent(file), &relative)
            .filter(|_| !is_absolute)
            .ok_or_else(walk::outside_site)?;
        self.named().insert(path.clone());
        let on_disk = self.on_disk(&path);
        if let Some(error) = walk::forbidden_link(&self.root, &on_disk) {
            Err(error)
        } else if self.exists(&path) || on_disk.is_file() {
            Ok(path)
        } else {
            Err(self.missing_file(&path, file))
        }
    }

    /// Returns the files of the listing, and those that were looked for elsewhere. A preview watches them.
    pub(crate) fn known_paths(&self) -> BTreeSet<String> {
        let mut paths = self.named().clone();
        paths.extend(self.listing.keys().map(|path| path.to_string()));
        paths
    }

    fn named(&self) -> MutexGuard<'_, BTreeSet<String>> {
        self.named.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn missing_file(&self, path: &str, named_in: &str) -> Diagnostic {
        let (folder, name) = folder_and_name(path);
        let hint = match nearest(name, self.names_in(folder)) {
            Some(name) => format!("did you mean `{name}`?"),
            None => format!("paths start from the folder of {named_in}"),
        };
        Diagnostic::error(Code::MissingFile, format!("there is no file {path}")).hint(hint)
    }

    /// Returns the paths under `folder`, which ends in `/`, without that prefix.
    pub(crate) fn names_in<'a>(&'a self, folder: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        let length = folder.len();
        self.under(folder).map(move |path| &path[length..])
    }

    fn read(&self, path: &str, limit: u64) -> Result<Vec<u8>, Diagnostic> {
        if let Some(Some(text)) = self.edits.get(path) {
            return Ok(text.clone().into_bytes());
        }
        let unreadable = |error: io::Error| unreadable(path, &error);
        let file = File::open(self.on_disk(path)).map_err(unreadable)?;
        let size = file.metadata().map_err(unreadable)?.len();
        limits::check_size(path, size, limit)?;
        let mut bytes = Vec::new();
        bytes
            .try_reserve_exact(size as usize)
            .map_err(|_| unreadable(io::ErrorKind::OutOfMemory.into()))?;
        file.take(size)
            .read_to_end(&mut bytes)
            .map_err(unreadable)?;
        Ok(bytes)
    }
}

/// Returns where a path of the site is, or would be. The disk may store `é` as `e` and an accent, as macOS did.
pub(crate) fn find_on_disk(root: &Path, path: &str) -> PathBuf {
    path.split('/').fold(root.to_owned(), |folder, name| {
        let respelled = || {
            let mut entries = folder.read_dir().ok()?.flatten();
            entries.find(|entry| composed(&entry.file_name().to_string_lossy()) == name)
        };
        let as_written = folder.join(name);
        if name.is_ascii() || as_written.exists() {
            return as_written;
        }
        respelled().map_or(as_written, |entry| entry.path())
    })
}

fn unreadable(path: &str, error: &io::Error) -> Diagnostic {
    Diagnostic::error(Code::Io, format!("cannot read this file: {error}"))
        .in_file(path)
        .hint("check its permissions")
}

/// Returns the folder of a `/`-separated path, or "" at the top.
pub(crate) fn parent(path: &str) -> &str {
    &path[..memchr::memrchr(b'/', path.as_bytes()).unwrap_or(0)]
}

/// Splits a path into its folder, which keeps its closing `/`, and its name.
pub(crate) fn folder_and_name(path: &str) -> (&str, &str) {
    path.split_at(memchr::memrchr(b'/', path.as_bytes()).map_or(0, |slash| slash + 1))
}

/// Follows `relative` from `folder`. Returns `None` if it climbs above the top.
pub(crate) fn join(folder: &str, relative: &str) -> Option<String> {
    let mut path = String::with_capacity(folder.len() + relative.len() + 1);
    for part in folder.split(['/']).chain(relative.split(['/'])) {
        match part {
            "" | "." => {}
            ".." if path.is_empty() => return None,
            ".." => path.truncate(parent(&path).len()),
            _ if path.is_empty() => path += part,
            _ => path.extend(["/", part]),
        }
    }
    Some(path)
}

/// Returns `path` without its ending, if that is one of `endings` in any letter case.
pub(crate) fn strip_ending<'a>(path: &'a str, endings: &[&str]) -> Option<&'a str> {
    let (stem, ending) = path.rsplit_once('.')?;
    endings
        .iter()
        .any(|known| ending.eq_ignore_ascii_case(known))
        .then_some(stem)
}

/// Returns a path on the disk as messages show it: relative to `root`, with `/`.
pub(crate) fn site_path(root: &Path, path: &Path) -> String {
    path.strip_prefix(root)
        .unwrap_or(path)
        .to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/")
}

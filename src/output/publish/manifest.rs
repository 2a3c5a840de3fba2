//! The list of the files that builds wrote, which alone may be replaced or deleted.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::ErrorKind;

use serde::Deserialize;

use super::Folder;
use super::lock::LOCK_FILE;
use super::stage::STAGING;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::ordering::distinct;
use crate::files::Contents;
pub(super) use crate::project::MANIFEST;

const FORMAT: u64 = 1;
/// The format at the root of a folder of versions, which a build that knows of none must leave alone.
const FORMAT_WITH_VERSIONS: u64 = 2;

#[derive(Default)]
pub(super) struct Manifest {
    /// The listed paths that pass `is_publishable`.
    pub paths: BTreeSet<String>,
    /// Further paths, which stay listed and which this build leaves alone.
    pub kept: BTreeSet<String>,
    pub has_versions: bool,
    bytes: Vec<u8>,
}

/// The manifests that a build must write, where they differ from the one before.
pub(super) struct Updates {
    /// The manifest to write before any file moves in. It lists old and new files together.
    pub before: Option<Vec<u8>>,
    /// The manifest to write last, which lists the new files alone.
    pub after: Option<Vec<u8>>,
}

impl Manifest {
    pub(super) fn read(folder: &Folder<'_>) -> Result<Self, Diagnostic> {
        #[derive(Deserialize)]
        struct Version {
            format: u64,
        }
        #[derive(Deserialize)]
        struct Listing {
            files: Vec<String>,
        }
        let refuse = |message: String| {
            Diagnostic::error(Code::Manifest, message).in_file(folder.show(MANIFEST))
        };
        let damaged = |why: &dyn std::fmt::Display| {
            refuse(format!(
                "this manifest is damaged, so the files of earlier builds are not known: {why}"
            ))
            .hint("restore it, or delete it along with the files that earlier builds wrote here")
        };
        let path = folder.path.join(MANIFEST);
        let bytes = match path.symlink_metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            Ok(found) if !found.is_file() => return Err(damaged(&"it is not a plain file")),
            found => found
                .and_then(|_| fs::read(&path))
                .map_err(|error| folder.failure("read", MANIFEST, &error))?,
        };
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        let version: Version = serde_json::from_slice(json).map_err(|error| damaged(&error))?;
        match version.format {
            FORMAT | FORMAT_WITH_VERSIONS => {}
            0 => return Err(damaged(&"there is no format 0")),
            newer => {
                return Err(refuse(format!(
                    "this manifest has format {newer}, from a newer version of proofpress"
                ))
                .hint("upgrade proofpress, or publish to another folder with `--out`"));
            }
        }
        let listing: Listing = serde_json::from_slice(json).map_err(|error| damaged(&error))?;
        let mut paths = BTreeSet::from_iter(listing.files);
        paths.retain(|path| is_publishable(path));
        Ok(Self {
            paths,
            kept: BTreeSet::new(),
            has_versions: version.format == FORMAT_WITH_VERSIONS,
            bytes,
        })
    }

    /// Takes these files for those of an earlier build, if the folder has no manifest.
    pub(super) fn adopt(&mut self, paths: impl Iterator<Item = String>) {
        if self.bytes.is_empty() {
            self.paths.extend(paths.filter(|path| is_publishable(path)));
        }
    }

    pub(super) fn updates(&self, files: &BTreeMap<String, Contents>) -> Updates {
        let has_new_paths = files.keys().any(|path| !self.paths.contains(path));
        let before = has_new_paths.then(|| self.encode(self.paths.iter().chain(files.keys())));
        let after = self.encode(files.keys());
        let previous = before.as_ref().unwrap_or(&self.bytes);
        let after = (after != *previous).then_some(after);
        Updates { before, after }
    }

    fn encode<'a>(&'a self, paths: impl Iterator<Item = &'a String>) -> Vec<u8> {
        let files = distinct(paths.chain(&self.kept));
        let format = if self.has_versions {
            FORMAT_WITH_VERSIONS
        } else {
            FORMAT
        };
        let json = serde_json::json!({ "format": format, "files": files });
        format!("{json:#}\n").into_bytes()
    }
}

/// Returns whether a path stays inside the output folder, and clear of git's files and our own.
pub(super) fn is_publishable(path: &str) -> bool {
    path.split('/').count() <= 2 * limits::NESTING && path.split('/').all(is_publishable_name)
}

fn is_publishable_name(name: &str) -> bool {
    const RESERVED: [&str; 4] = [".git", MANIFEST, STAGING, LOCK_FILE];
    let is_invalid = matches!(name, "" | "." | "..") || name.contains('\0');
    let is_reserved = RESERVED.iter().any(|own| name.eq_ignore_ascii_case(own));
    let is_special_on_windows = name.contains(['\\', ':']) || name.ends_with(['.', ' ']);
    !(is_invalid || is_reserved || (cfg!(windows) && is_special_on_windows))
}

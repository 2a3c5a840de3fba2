//! Writes all new files into a staging folder, so that a full disk leaves the site untouched.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::Folder;
use super::manifest::{MANIFEST, Updates};
use super::moves::Move;
use super::plan::Change;
use crate::base::diagnostic::Diagnostic;
use crate::base::parallel;
use crate::files::Contents;

/// The staging folder is inside the output folder, since a rename cannot cross disks.
pub(super) const STAGING: &str = ".proofpress-staging";

/// The staging folder, which is deleted when dropped.
pub(super) struct Staging {
    path: PathBuf,
    pub manifest_before: Option<PathBuf>,
    pub manifest_after: Option<PathBuf>,
}

impl Staging {
    /// Stages the moves and manifests, if there are any, after deleting what a killed build staged.
    pub(super) fn write(
        folder: &Folder<'_>,
        moves: &[Move<'_>],
        manifests: &Updates,
    ) -> Result<Self, Diagnostic> {
        let mut staging = Self {
            path: folder.path.join(STAGING),
            manifest_before: None,
            manifest_after: None,
        };
        staging
            .delete()
            .map_err(|error| folder.failure("delete", STAGING, &error))?;
        if moves.is_empty() && manifests.before.is_none() && manifests.after.is_none() {
            return Ok(staging);
        }
        survive_size_limit();
        fs::create_dir(&staging.path).map_err(|error| folder.failure("write to", "", &error))?;
        if let Some(bytes) = &manifests.before {
            staging.manifest_before = Some(staging.write_manifest(folder, "before", bytes)?);
        }
        if let Some(bytes) = &manifests.after {
            staging.manifest_after = Some(staging.write_manifest(folder, "after", bytes)?);
        }
        let write = |(index, one)| write_move(folder, one, &staging.path_of_move(index));
        parallel::map(moves.iter().enumerate(), write)
            .into_iter()
            .try_for_each(|written| written)?;
        Ok(staging)
    }

    pub(super) fn path_of_move(&self, index: usize) -> PathBuf {
        self.path.join(index.to_string())
    }

    fn write_manifest(
        &self,
        folder: &Folder<'_>,
        name: &str,
        bytes: &[u8],
    ) -> Result<PathBuf, Diagnostic> {
        let path = self.path.join(name);
        fs::write(&path, bytes).map_err(|error| folder.failure("write", MANIFEST, &error))?;
        Ok(path)
    }

    fn delete(&self) -> io::Result<()> {
        match self.path.symlink_metadata() {
            Ok(_) => fs::remove_dir_all(&self.path),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            Err(error) => Err(error),
        }
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        self.delete().ok();
    }
}

/// One thread writes so many files at a time.
const FILES_IN_RUN: usize = 16;

/// Writes the file or folder of one move at `staged`.
fn write_move(folder: &Folder<'_>, one: &Move<'_>, staged: &Path) -> Result<(), Diagnostic> {
    let write = |files: &[&Change<'_>]| {
        let mut last_folder = PathBuf::new();
        files.iter().try_for_each(|file| {
            let written = match file.path[one.target.len()..].strip_prefix('/') {
                Some(inner) => {
                    write_in_folder(&staged.join(inner), file.contents, &mut last_folder)
                }
                None => file.contents.write_file(staged),
            };
            written.map_err(|error| folder.failure("write", file.path, &error))
        })
    };
    parallel::map(one.files.chunks(FILES_IN_RUN), write)
        .into_iter()
        .try_for_each(|written| written)
}

/// Writes a file, and makes its folder unless that is `last_folder`, which was just made.
fn write_in_folder(path: &Path, contents: &Contents, last_folder: &mut PathBuf) -> io::Result<()> {
    if let Some(parent) = path.parent().filter(|parent| parent != last_folder) {
        fs::create_dir_all(parent)?;
        parent.clone_into(last_folder);
    }
    contents.write_file(path)
}

/// Catches `SIGXFSZ`, so that passing `ulimit -f` fails a write and does not kill the process.
fn survive_size_limit() {
    #[cfg(unix)]
    {
        use std::sync::atomic::AtomicBool;
        use std::sync::{Arc, Once};
        static CAUGHT: Once = Once::new();
        let flag = Arc::new(AtomicBool::new(false));
        CAUGHT.call_once(|| {
            signal_hook::flag::register(signal_hook::consts::SIGXFSZ, flag).ok();
        });
    }
}

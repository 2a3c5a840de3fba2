//! Writes all new bytes into a folder of our own, so that a full disk is met before the site is touched.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::Folder;
use super::manifest::{MANIFEST, Updates};
use super::moves::Move;
use crate::base::diagnostic::Diagnostic;

/// Inside the output folder, as a rename cannot leave its disk.
pub(super) const STAGING: &str = ".proofpress-staging";

/// Deleted when dropped.
pub(super) struct Staging {
    path: PathBuf,
    pub manifest_before: Option<PathBuf>,
    pub manifest_after: Option<PathBuf>,
}

impl Staging {
    /// Also deletes what a killed build staged. With nothing to stage, it makes no folder.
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
        let manifest = |name: &str, bytes: &Option<Vec<u8>>| {
            let path = staging.path.join(name);
            let written = bytes
                .as_ref()
                .map(|bytes| fs::write(&path, bytes).map(|()| path));
            written
                .transpose()
                .map_err(|error| folder.failure("write", MANIFEST, &error))
        };
        (staging.manifest_before, staging.manifest_after) = (
            manifest("before", &manifests.before)?,
            manifest("after", &manifests.after)?,
        );
        moves
            .par_iter()
            .enumerate()
            .try_for_each(|(index, one)| write_move(folder, one, &staging.of_move(index)))?;
        Ok(staging)
    }

    pub(super) fn of_move(&self, index: usize) -> PathBuf {
        self.path.join(index.to_string())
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

/// `staged` becomes the file or folder that is to be renamed.
fn write_move(folder: &Folder<'_>, one: &Move<'_>, staged: &Path) -> Result<(), Diagnostic> {
    one.files
        .par_iter()
        .try_for_each_init(PathBuf::new, |last_folder, file| {
            let written = match file.path[one.target.len()..].strip_prefix('/') {
                Some(inner) => write_in_folder(&staged.join(inner), file.bytes, last_folder),
                None => fs::write(staged, file.bytes),
            };
            written.map_err(|error| folder.failure("write", file.path, &error))
        })
}

fn write_in_folder(path: &Path, bytes: &[u8], last_folder: &mut PathBuf) -> io::Result<()> {
    if let Some(parent) = path.parent().filter(|parent| parent != last_folder) {
        fs::create_dir_all(parent)?;
        parent.clone_into(last_folder);
    }
    fs::write(path, bytes)
}

/// With its signal caught, passing `ulimit -f` is a failed write and not the end of the process.
fn survive_size_limit() {
    #[cfg(unix)]
    {
        use std::sync::atomic::AtomicBool;
        use std::sync::{Arc, Once};
        static CAUGHT: Once = Once::new();
        let flag = Arc::new(AtomicBool::new(false));
        CAUGHT.call_once(|| {
            drop(signal_hook::flag::register(
                signal_hook::consts::SIGXFSZ,
                flag,
            ))
        });
    }
}

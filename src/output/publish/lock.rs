//! Lets one build at a time into an output folder. The system frees the lock of a killed build.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::Folder;
use crate::base::diagnostic::Diagnostic;

/// The file that is locked on systems where a folder itself cannot be locked.
pub(super) const LOCK_FILE: &str = ".proofpress-lock";

pub(super) struct Lock {
    /// The folders made for this build, innermost first. They are removed if they stay empty.
    made: Vec<PathBuf>,
    _held: File,
}

impl Lock {
    /// Makes the folder if need be, and waits for its lock.
    pub(super) fn take(folder: &Folder<'_>) -> Result<Self, Diagnostic> {
        loop {
            let made = folder
                .path
                .ancestors()
                .take_while(|path| !path.exists())
                .map(Path::to_owned)
                .collect();
            fs::create_dir_all(&folder.path)
                .map_err(|error| folder.failure("create", "", &error))?;
            match acquire(&folder.path) {
                Ok(Some(held)) => return Ok(Self { made, _held: held }),
                // The build before us failed, and took away the folder that it had made.
                Ok(None) => {}
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                Err(error) => return Err(folder.failure("lock", "", &error)),
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        self.made.iter().try_for_each(fs::remove_dir).ok();
    }
}

/// Waits for the lock on `path`. Returns `None` if the folder was replaced in the meantime.
#[cfg(unix)]
pub(crate) fn acquire(path: &Path) -> io::Result<Option<File>> {
    use std::os::unix::fs::MetadataExt;
    let folder = File::open(path)?;
    folder.lock()?;
    let locked = folder.metadata()?;
    let present = path.metadata()?;
    let is_same = locked.dev() == present.dev() && locked.ino() == present.ino();
    Ok(is_same.then_some(folder))
}

#[cfg(not(unix))]
pub(crate) fn acquire(path: &Path) -> io::Result<Option<File>> {
    let file = File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .open(path.join(LOCK_FILE))?;
    file.lock()?;
    Ok(Some(file))
}

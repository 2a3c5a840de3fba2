//! Writes into the site's own folders, for `init`, `new`, `eject` and `accept`.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use crate::base::diagnostic::{Code, Diagnostic};

/// Writes a file that does not exist yet. Gives `false`, and touches nothing, if it does.
pub(crate) fn create(file: &Path, bytes: &[u8]) -> Result<bool, Diagnostic> {
    make_folder(file)?;
    let mut handle = match OpenOptions::new().write(true).create_new(true).open(file) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => return Ok(false),
        opened => opened.map_err(|error| failed(file, &error))?,
    };
    handle.write_all(bytes).map(|()| true).map_err(|error| {
        // Half a file would block the next try.
        let _ = fs::remove_file(file);
        failed(file, &error)
    })
}

/// Replaces a file whole or not at all, through a link if it is one.
pub(crate) fn replace(file: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    if create(file, bytes)? {
        return Ok(());
    }
    let swap = || {
        let file = file.canonicalize()?;
        let mut temporary = tempfile::NamedTempFile::new_in(file.parent().unwrap_or(&file))?;
        temporary.write_all(bytes)?;
        temporary
            .as_file()
            .set_permissions(file.metadata()?.permissions())?;
        temporary.persist(&file).map(drop).map_err(io::Error::from)
    };
    swap().map_err(|error| failed(file, &error))
}

fn make_folder(file: &Path) -> Result<(), Diagnostic> {
    file.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .map_err(|error| failed(file, &error))
}

fn failed(file: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::error(Code::Io, format!("cannot write this file: {error}"))
        .in_file(file.display().to_string())
        .hint("check the folder's permissions and the free space on the disk")
}

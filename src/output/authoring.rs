//! Writes into the site's own folders, for `init`, `new`, `eject` and `accept`.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use crate::base::diagnostic::{Code, Diagnostic};

/// Writes a file that does not exist yet. Returns `false`, and touches nothing, if it does.
pub(crate) fn create(file: &Path, bytes: &[u8]) -> Result<bool, Diagnostic> {
    make_folder(file)?;
    let mut handle = match OpenOptions::new().write(true).create_new(true).open(file) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => return Ok(false),
        opened => opened.map_err(|error| failed(file, &error))?,
    };
    if let Err(error) = handle.write_all(bytes) {
        // Half a file would block the next try.
        let _ = fs::remove_file(file);
        return Err(failed(file, &error));
    }
    Ok(true)
}

/// Replaces a file whole or not at all, through a link if it is one.
pub(crate) fn replace(file: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    if create(file, bytes)? {
        return Ok(());
    }
    write_and_rename(file, bytes).map_err(|error| failed(file, &error))
}

fn write_and_rename(file: &Path, bytes: &[u8]) -> io::Result<()> {
    let file = file.canonicalize()?;
    let folder = file.parent().unwrap_or(&file);
    let mut temporary = tempfile::NamedTempFile::new_in(folder)?;
    temporary.write_all(bytes)?;
    let permissions = file.metadata()?.permissions();
    temporary.as_file().set_permissions(permissions)?;
    temporary.persist(&file)?;
    Ok(())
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

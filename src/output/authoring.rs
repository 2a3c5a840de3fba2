//! Writes into the site's own folders, for `init`, `new`, `eject`, `accept` and `import`.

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

/// Writes a file whole or not at all, through a link if it is one.
pub(crate) fn replace(file: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    make_folder(file)?;
    write_and_rename(file, bytes).map_err(|error| failed(file, &error))
}

fn write_and_rename(file: &Path, bytes: &[u8]) -> io::Result<()> {
    let file = file.canonicalize().or_else(|_| std::path::absolute(file))?;
    let permissions = match file.metadata() {
        // A device or a pipe must not be renamed over.
        Ok(old) if !old.is_file() => return fs::write(file, bytes),
        old => old.ok().map(|old| old.permissions()),
    };
    let open = |path: &Path| OpenOptions::new().write(true).create_new(true).open(path);
    let mut temporary = tempfile::Builder::new().make_in(file.parent().unwrap_or(&file), open)?;
    temporary.write_all(bytes)?;
    if let Some(permissions) = permissions {
        temporary.as_file().set_permissions(permissions)?;
    }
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

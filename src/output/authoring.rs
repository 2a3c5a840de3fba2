//! Writes the files that people go on to edit: those of `init`, `new`, `eject`, `accept`, `import` and `upgrade`.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::publish::acquire_lock;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::files::{Edits, decode, find_on_disk};

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The right to change a site's files. A second command waits until the first has dropped it.
pub(crate) struct Editor {
    root: PathBuf,
    _lock: File,
}

/// A change whose new bytes are on the disk already, under a hidden name beside the file.
struct Staged<'a> {
    name: &'a str,
    file: PathBuf,
    old: Option<Vec<u8>>,
    /// This is absent if the file is to be deleted.
    new: Option<TempPath>,
}

impl Editor {
    /// Take this before reading the site, so that no other command changes what was read.
    pub(crate) fn lock(root: &Path) -> Result<Self, Diagnostic> {
        loop {
            let lock = fs::create_dir_all(root).and_then(|()| acquire_lock(root));
            let lock = lock.map_err(|error| failed(root.display(), &error))?;
            if let Some(lock) = lock {
                let root = root.to_owned();
                return Ok(Self { root, _lock: lock });
            }
        }
    }

    /// Makes all the edits, in their order, or none. Returns the paths of the files that changed.
    ///
    /// A file keeps its line ends, its byte order mark and its permissions.
    pub(crate) fn write<'a>(&self, edits: &'a Edits) -> Result<Vec<&'a str>, Diagnostic> {
        let mut new_folders = Vec::new();
        let staged: Result<Vec<_>, _> = edits
            .iter()
            .map(|(name, text)| self.stage(name, text.as_deref(), &mut new_folders))
            .collect();
        let written = staged.and_then(|staged| commit(staged.into_iter().flatten()));
        if written.is_err() {
            for folder in new_folders.iter().rev() {
                let _ = fs::remove_dir(folder);
            }
        }
        written
    }

    /// Returns `None` if the file has this text already.
    fn stage<'a>(
        &self,
        name: &'a str,
        text: Option<&str>,
        new_folders: &mut Vec<PathBuf>,
    ) -> Result<Option<Staged<'a>>, Diagnostic> {
        let file = find_on_disk(&self.root, name);
        let failed = |error| failed(name, &error);
        let old = match fs::read(&file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            read => Some(read.map_err(failed)?),
        };
        let old_text = old.clone().map(|bytes| decode(name, bytes)).transpose()?;
        if old_text.as_ref().map(|old| old.text()) == text {
            return Ok(None);
        }
        let mut inside: Vec<&Path> = file
            .ancestors()
            .take_while(|path| *path != self.root)
            .collect();
        inside.reverse();
        for path in inside {
            if path.is_symlink() {
                return Err(is_a_link(
                    path.strip_prefix(&self.root).unwrap_or(path),
                    name,
                ));
            }
            if path != file && !path.exists() {
                fs::create_dir(path).map_err(failed)?;
                new_folders.push(path.to_owned());
            }
        }
        let bytes = text.map(|text| saved_like(old.as_deref().unwrap_or_default(), text));
        let new = bytes.map(|bytes| write_beside(&file, bytes.as_bytes()));
        let new = new.transpose().map_err(failed)?;
        Ok(Some(Staged {
            name,
            file,
            old,
            new,
        }))
    }
}

/// Moves the staged files into place. If one move fails, the earlier ones are undone.
fn commit<'a>(staged: impl Iterator<Item = Staged<'a>>) -> Result<Vec<&'a str>, Diagnostic> {
    let mut done: Vec<Staged<'a>> = Vec::new();
    for mut change in staged {
        if let Err(error) = put(&change.file, change.new.take()) {
            let mut error = failed(change.name, &error);
            for Staged {
                name, file, old, ..
            } in done
            {
                let old = old.map(|bytes| write_beside(&file, &bytes)).transpose();
                if old.and_then(|old| put(&file, old)).is_err() {
                    error.0.message += &format!("\n{name} was changed, and could not be restored");
                }
            }
            return Err(error);
        }
        done.push(change);
    }
    Ok(done.iter().map(|change| change.name).collect())
}

fn put(file: &Path, new: Option<TempPath>) -> io::Result<()> {
    match new {
        Some(new) => Ok(new.persist(file)?),
        None => fs::remove_file(file),
    }
}

/// Gives `text` the byte order mark and the line ends of the `old` bytes.
fn saved_like(old: &[u8], text: &str) -> String {
    let has_mark = old.starts_with(BYTE_ORDER_MARK.as_bytes());
    let mark = if has_mark { BYTE_ORDER_MARK } else { "" };
    let line_end = if old.contains(&b'\r') { "\r\n" } else { "\n" };
    format!("{mark}{}", text.replace('\n', line_end))
}

/// Writes a hidden file that can be renamed over `file`, and has its permissions.
fn write_beside(file: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    let open = |path: &Path| OpenOptions::new().write(true).create_new(true).open(path);
    let mut temporary = tempfile::Builder::new().make_in(file.parent().unwrap_or(file), open)?;
    temporary.write_all(bytes)?;
    if let Ok(old) = file.metadata() {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    Ok(temporary.into_temp_path())
}

/// Writes a file that the caller named, whole or not at all. It need not be in a site.
pub(crate) fn replace(file: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let write = || {
        // A device or a pipe must not be renamed over.
        if file.exists() && !file.is_file() {
            return fs::write(file, bytes);
        }
        let file = file.canonicalize().or_else(|_| std::path::absolute(file))?;
        file.parent().map_or(Ok(()), fs::create_dir_all)?;
        put(&file, Some(write_beside(&file, bytes)?))
    };
    write().map_err(|error| failed(file.display(), &error))
}

/// Writes a file that does not exist yet. Returns `false`, and touches nothing, if it does.
pub(crate) fn create(file: &Path, bytes: &[u8]) -> Result<bool, Diagnostic> {
    let is_new = file.symlink_metadata().is_err();
    if is_new {
        replace(file, bytes)?;
    }
    Ok(is_new)
}

fn is_a_link(link: &Path, name: &str) -> Diagnostic {
    let message = format!(
        "{} is a link, and writing through it would change another file; nothing was written",
        link.display()
    );
    Diagnostic::error(Code::Io, message)
        .in_file(name)
        .hint("delete the link, or put a copy of what it leads to in its place")
}

fn failed(file: impl ToString, error: &io::Error) -> Diagnostic {
    Diagnostic::error(
        Code::Io,
        format!("cannot write this file, so nothing was changed: {error}"),
    )
    .in_file(file.to_string())
    .hint("check the folder's permissions and the free space on the disk")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edits(texts: &[(&str, Option<&str>)]) -> Edits {
        let owned = |(name, text): &(&str, Option<&str>)| (name.to_string(), text.map(Into::into));
        texts.iter().map(owned).collect()
    }

    fn snapshot(root: &Path) -> Vec<(PathBuf, Option<Vec<u8>>)> {
        let entries = walkdir::WalkDir::new(root).sort_by_file_name().into_iter();
        let paths = entries.map(|entry| entry.unwrap().into_path());
        paths
            .map(|path| (path.clone(), fs::read(path).ok()))
            .collect()
    }

    #[test]
    fn a_file_keeps_the_way_it_was_saved_and_its_spelling() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("e\u{301}.md");
        fs::write(&file, "\u{feff}a\r\nb\r\n").unwrap();
        let editor = Editor::lock(folder.path()).unwrap();
        assert!(
            editor
                .write(&edits(&[("é.md", Some("a\nb\n"))]))
                .unwrap()
                .is_empty()
        );
        assert_eq!(
            editor.write(&edits(&[("é.md", Some("c\n"))])).unwrap(),
            ["é.md"]
        );
        assert_eq!(fs::read_to_string(file).unwrap(), "\u{feff}c\r\n");
    }

    #[test]
    fn a_failure_while_staging_or_while_moving_changes_nothing() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["kept.md", "gone.md"] {
            fs::write(folder.path().join(name), "old\n").unwrap();
        }
        let before = snapshot(folder.path());
        let editor = Editor::lock(folder.path()).unwrap();
        let good = [
            ("kept.md", Some("new\n")),
            ("gone.md", None),
            ("a/b/c.md", Some("new\n")),
        ];
        // The first cannot be staged. The second is staged, and then finds the folder `x` in its place.
        for bad in [
            &[("kept.md/d.md", Some("\n"))][..],
            &[("x", Some("\n")), ("x/y", Some("\n"))],
        ] {
            editor.write(&edits(&[&good, bad].concat())).unwrap_err();
            assert_eq!(snapshot(folder.path()), before);
        }
    }
}

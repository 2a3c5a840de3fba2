//! Lists a site's files, without the litter of editors and without leaving the site.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::{site_path, strip_ending};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::text::composed;

/// The folders that a site is made from.
pub(crate) const INPUT_FOLDERS: [&str; 3] = ["content", "templates", "static"];

/// Hidden names that are content all the same.
const HIDDEN_CONTENT: [&str; 4] = [".source", ".well-known", ".nojekyll", ".htaccess"];

const BACKUP_ENDINGS: [&str; 5] = ["orig", "rej", "bak", "swp", "tmp"];
const SYSTEM_NAMES: [&str; 5] = [
    "Thumbs.db",
    "desktop.ini",
    "__MACOSX",
    "__pycache__",
    "Icon\r",
];

/// Returns whether an editor, git or the system left behind a file or folder of this name.
pub(crate) fn is_litter(name: &str) -> bool {
    let is_hidden = name.starts_with('.') && !HIDDEN_CONTENT.contains(&name);
    let is_backup = name.ends_with('~') || strip_ending(name, &BACKUP_ENDINGS).is_some();
    let is_temporary = name.starts_with("~$") || (name.starts_with('#') && name.ends_with('#'));
    let is_system = SYSTEM_NAMES
        .iter()
        .any(|known| name.eq_ignore_ascii_case(known));
    is_hidden || is_backup || is_temporary || is_system
}

/// Each file's path in the site, with its path on the disk where that is spelled otherwise.
pub(super) type Listing = BTreeMap<Box<str>, Option<Box<Path>>>;

/// `root` must be canonical.
pub(super) fn list(root: &Path, report: &mut Vec<Diagnostic>) -> Listing {
    let mut files = BTreeMap::new();
    for name in INPUT_FOLDERS {
        let folder = root.join(name);
        if folder.symlink_metadata().is_ok() {
            list_folder(root, &folder, &mut files, report);
        }
    }
    files
}

fn list_folder(root: &Path, folder: &Path, files: &mut Listing, report: &mut Vec<Diagnostic>) {
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    let mut entries = walk.into_iter();
    while let Some(entry) = entries.next() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                report.extend(unreadable(root, &error));
                continue;
            }
        };
        let is_ignored = is_litter(&entry.file_name().to_string_lossy());
        let is_outside = !is_ignored && leaves_site(root, &entry);
        if is_outside {
            report.push(outside_site().in_file(site_path(root, entry.path())));
        }
        if is_ignored || is_outside {
            if entry.file_type().is_dir() {
                entries.skip_current_dir();
            }
        } else if entry.file_type().is_file() {
            let on_disk = site_path(root, entry.path());
            let path = composed(&on_disk);
            let spelling = (root.join(&*path) != entry.path()).then(|| entry.path().into());
            if let Some(other) = files.insert(path.as_ref().into(), spelling) {
                let other = other.map_or_else(|| on_disk.clone(), |other| site_path(root, &other));
                report.push(accents_clash(&path, &other));
            }
        }
    }
}

fn leaves_site(root: &Path, entry: &DirEntry) -> bool {
    let may_be_link = entry.path_is_symlink() || entry.depth() == 0;
    let is_inside = |target: PathBuf| target.starts_with(root);
    may_be_link && !entry.path().canonicalize().is_ok_and(is_inside)
}

fn accents_clash(path: &str, other: &str) -> Diagnostic {
    let message = format!("{path} and {other} differ only in how accents are stored");
    Diagnostic::error(Code::SameUrl, message)
        .in_file(path)
        .hint("delete or rename one")
}

pub(super) fn outside_site() -> Diagnostic {
    Diagnostic::error(
        Code::OutsideSite,
        "this leads outside the site's folder, and nothing from outside is published",
    )
    .hint("copy the file into the site")
}

fn unreadable(root: &Path, error: &walkdir::Error) -> Option<Diagnostic> {
    let path = error.path().unwrap_or(root);
    if path
        .file_name()
        .is_some_and(|name| is_litter(&name.to_string_lossy()))
    {
        return None;
    }
    let diagnostic = match error.io_error() {
        Some(cause) if error.loop_ancestor().is_none() => {
            Diagnostic::error(Code::Io, format!("cannot read this: {cause}"))
                .hint("if it is a link, mend or delete it; otherwise check its permissions")
        }
        _ => Diagnostic::error(Code::LinkLoop, "this link makes a loop among the folders")
            .hint("delete the link"),
    };
    Some(diagnostic.in_file(site_path(root, path)))
}

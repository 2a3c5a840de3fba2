//! Lists a site's files, without the litter of editors and without leaving the site.

use std::collections::BTreeMap;
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use super::{site_path, strip_ending};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::text::composed;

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
    let is_backup = name.ends_with('~') || strip_ending(name, &BACKUP_ENDINGS).is_some();
    let is_temporary = name.starts_with("~$") || (name.starts_with('#') && name.ends_with('#'));
    let is_system = SYSTEM_NAMES
        .iter()
        .any(|known| name.eq_ignore_ascii_case(known));
    is_hidden(name) || is_backup || is_temporary || is_system
}

fn is_hidden(name: &str) -> bool {
    name.starts_with('.') && !HIDDEN_CONTENT.contains(&name)
}

/// Each file's path in the site, with its path on the disk where that is spelled otherwise.
pub(super) type Listing = BTreeMap<Box<str>, Option<Box<Path>>>;

/// `root` must be canonical.
pub(super) fn list(root: &Path, inputs: &[String], report: &mut Vec<Diagnostic>) -> Listing {
    let mut files = BTreeMap::new();
    for input in inputs.iter().map(|name| root.join(name)) {
        if input.symlink_metadata().is_ok() {
            list_folder(root, &input, &mut files, report);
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
        let is_ignored = entry.depth() > 0 && is_litter(&entry.file_name().to_string_lossy());
        let fault = (!is_ignored).then(|| fault(root, &entry)).flatten();
        if is_ignored || fault.is_some() {
            report.extend(fault.map(|fault| fault.in_file(site_path(root, entry.path()))));
            if entry.file_type().is_dir() {
                entries.skip_current_dir();
            }
        } else if entry.file_type().is_file() {
            let on_disk = site_path(root, entry.path());
            let path = composed(&on_disk);
            let spelling = (root.join(&*path) != entry.path()).then(|| entry.path().into());
            // One input may lie inside another, so the very same file can come twice.
            let other = files.insert(path.as_ref().into(), spelling.clone());
            if let Some(other) = other.filter(|other| *other != spelling) {
                let other = other.map_or_else(|| on_disk.clone(), |other| site_path(root, &other));
                report.push(accents_clash(&path, &other));
            }
        }
    }
}

fn fault(root: &Path, entry: &DirEntry) -> Option<Diagnostic> {
    if entry.depth() > limits::NESTING && entry.file_type().is_dir() {
        return Some(limits::too_deep("this folder"));
    }
    let may_be_link = entry.path_is_symlink() || entry.depth() == 0;
    may_be_link.then(|| forbidden_link(root, entry.path()))?
}

/// Refuses a path that a link leads out of the site, or into a hidden file such as `.git/config` or `.env`.
pub(super) fn forbidden_link(root: &Path, path: &Path) -> Option<Diagnostic> {
    let target = path.canonicalize().ok()?;
    let Ok(within) = target.strip_prefix(root) else {
        return Some(outside_site());
    };
    let named = path.strip_prefix(root).unwrap_or(path);
    let mut unnamed = within
        .iter()
        .filter(|part| !named.iter().any(|own| own == *part));
    unnamed.find(|part| is_hidden(&part.to_string_lossy()))?;
    let message = format!(
        "a link leads from here to the hidden {}, which may hold passwords",
        site_path(root, &target)
    );
    Some(
        Diagnostic::error(Code::OutsideSite, message)
            .hint("delete the link, and copy what you want to publish in its place"),
    )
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

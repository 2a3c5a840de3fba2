//! Lists a site's files, without the litter of editors and without leaving the site.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::shown;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::text::composed;

/// The folders that a site is made from.
pub(crate) const INPUT_FOLDERS: [&str; 3] = ["content", "templates", "static"];

/// Hidden names that are content all the same.
const KEPT: [&str; 4] = [".source", ".well-known", ".nojekyll", ".htaccess"];

/// Whether a file or folder name is something that an editor, git or the system left behind.
pub(crate) fn is_litter(name: &str) -> bool {
    let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
    let one_of =
        |name: &str, names: &[&str]| names.iter().any(|known| name.eq_ignore_ascii_case(known));
    (name.starts_with('.') && !KEPT.contains(&name))
        || name.ends_with('~')
        || name.starts_with("~$")
        || (name.starts_with('#') && name.ends_with('#'))
        || one_of(ending, &["orig", "rej", "bak", "swp", "tmp"])
        || one_of(
            name,
            &[
                "Thumbs.db",
                "desktop.ini",
                "__MACOSX",
                "__pycache__",
                "Icon\r",
            ],
        )
}

/// Maps each file's path in the site (composed, with `/`) to its path on the disk. `root` is canonical.
pub(super) fn list(root: &Path, report: &mut Vec<Diagnostic>) -> BTreeMap<String, PathBuf> {
    let mut files = BTreeMap::new();
    for folder in INPUT_FOLDERS
        .map(|name| root.join(name))
        .iter()
        .filter(|folder| folder.symlink_metadata().is_ok())
    {
        let mut entries = WalkDir::new(folder)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter();
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    report.extend(unreadable(root, &error));
                    continue;
                }
            };
            let is_link = entry.path_is_symlink() || entry.depth() == 0;
            let leaves_site = is_link
                && !entry
                    .path()
                    .canonicalize()
                    .is_ok_and(|target| target.starts_with(root));
            let litter = is_litter(&entry.file_name().to_string_lossy());
            if leaves_site && !litter {
                report.push(outside_site().in_file(shown(root, entry.path())));
            }
            if leaves_site || litter {
                if entry.file_type().is_dir() {
                    entries.skip_current_dir();
                }
            } else if entry.file_type().is_file() {
                let path = composed(&shown(root, entry.path())).into_owned();
                if let Some(twin) = files.insert(path.clone(), entry.into_path()) {
                    let message = format!(
                        "{path} and {} differ only in how accents are stored",
                        shown(root, &twin)
                    );
                    report.push(
                        Diagnostic::error(Code::SameUrl, message)
                            .in_file(path)
                            .hint("delete or rename one"),
                    );
                }
            }
        }
    }
    files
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
    Some(diagnostic.in_file(shown(root, path)))
}

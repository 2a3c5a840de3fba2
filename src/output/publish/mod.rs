//! Brings the output folder up to date, so that a kill or a failed write loses nothing.
//!
//! `plan` only reads. `stage` writes only inside a folder of its own. `commit` only renames and
//! deletes, and the manifest lists each file before it moves in. So the next build recognises
//! whatever a killed one leaves.

mod commit;
mod destination;
mod lock;
mod manifest;
mod moves;
mod plan;
mod stage;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

pub(crate) use self::destination::check_destination;
use self::lock::Lock;
pub(super) use self::lock::acquire as acquire_lock;
use self::manifest::Manifest;
use self::plan::Plan;
use self::stage::Staging;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::files::Contents;
use crate::project::Layout;

/// How many files a build wrote, left alone and removed. The manifest is not counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Published {
    pub written: usize,
    pub unchanged: usize,
    pub removed: usize,
}

/// Makes `out` hold `files`, whose keys are relative paths with `/`.
///
/// It waits for any other build into that folder.
pub(crate) fn publish(
    files: &BTreeMap<String, Contents>,
    out: &Path,
    layout: &Layout,
) -> Result<Published, Vec<Diagnostic>> {
    let folder = Folder {
        path: destination::resolve(out, layout)?,
        shown: out,
    };
    let _lock = Lock::take(&folder)?;
    let manifest = Manifest::read(&folder)?;
    let plan = Plan::new(&folder, files, &manifest)?;
    let moves = moves::in_order(&plan.changes);
    let staging = Staging::write(&folder, &moves, &manifest.updates(files))?;
    for step in commit::steps(&plan, &moves, &staging) {
        step.apply(&folder)?;
    }
    let written = plan.changes.len();
    let removed = plan.in_the_way.files.len() + plan.obsolete.files.len();
    Ok(Published {
        written,
        unchanged: files.len() - written,
        removed,
    })
}

/// The output folder.
struct Folder<'a> {
    /// The absolute path, with links resolved.
    path: PathBuf,
    /// The path as the user gave it, for messages.
    shown: &'a Path,
}

impl Folder<'_> {
    /// Returns a path inside the folder as messages show it.
    fn show(&self, inner: &str) -> String {
        let path = if inner.is_empty() {
            self.shown.to_owned()
        } else {
            self.shown.join(inner)
        };
        path.to_string_lossy()
            .replace(std::path::MAIN_SEPARATOR, "/")
    }

    fn failure(&self, verb: &str, inner: &str, error: &io::Error) -> Diagnostic {
        use io::ErrorKind::{
            DirectoryNotEmpty, FileTooLarge, InvalidData, InvalidFilename, QuotaExceeded,
            StorageFull,
        };
        let remedy = match error.kind() {
            StorageFull | QuotaExceeded => "free some space on that disk, then build again",
            FileTooLarge => "raise the limit on the size of files, then build again",
            DirectoryNotEmpty => {
                "if two folders of the site differ only in letter case, rename one; then build again"
            }
            InvalidData => "build again when nothing is writing to that file",
            InvalidFilename => "give the page or file a shorter, plainer name",
            _ => "check the permissions of the output folder, or choose another with `--out`",
        };
        Diagnostic::error(
            Code::Io,
            format!("cannot {verb} {}: {error}", self.show(inner)),
        )
        .hint(remedy)
    }
}

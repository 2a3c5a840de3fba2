//! Brings the output folder up to date, so that a kill or a failed write loses nothing.
//!
//! `plan` only reads. `stage` writes only inside a folder of its own. `commit` only renames and
//! deletes, and the manifest lists each file before it moves in. So the next build recognises
//! whatever a killed one leaves. `versions` does the same for several folders at once.

mod commit;
mod destination;
mod lock;
mod manifest;
mod moves;
mod plan;
mod stage;
#[cfg(test)]
mod tests;
mod version_list;
mod versions;

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

pub(crate) use self::destination::check_destination;
use self::lock::Lock;
pub(super) use self::lock::acquire as acquire_lock;
use self::manifest::Manifest;
use self::plan::Plan;
use self::stage::Staging;
pub(crate) use self::version_list::version_name;
pub(crate) use self::versions::{Version, publish_version};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::files::Contents;
use crate::project::Layout;

/// The files of a folder, by their relative paths with `/`.
type Files = BTreeMap<String, Contents>;

/// How many files a build wrote, left alone and removed. The manifest is not counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Published {
    pub written: usize,
    pub unchanged: usize,
    pub removed: usize,
}

/// Makes `out` hold `files`. It waits for any other build into that folder.
pub(crate) fn publish(
    files: &Files,
    out: &Path,
    layout: &Layout,
) -> Result<Published, Vec<Diagnostic>> {
    let folder = Folder {
        path: destination::resolve(out, layout)?,
        shown: out,
    };
    let _lock = Lock::take(&folder)?;
    let manifest = Manifest::read(&folder)?;
    if manifest.has_versions {
        let message = format!("{} holds versions, and this build is none", folder.show(""));
        let hint =
            "name its version with `--as-version`, or publish to another folder with `--out`";
        return Err(Diagnostic::error(Code::OutputFolder, message)
            .hint(hint)
            .into());
    }
    apply(&[Update {
        folder,
        files,
        manifest,
    }])
}

/// A locked folder, and the files that it must hold.
struct Update<'a> {
    folder: Folder<'a>,
    files: &'a Files,
    manifest: Manifest,
}

/// Changes the folders in their order, but none until all are planned and staged.
fn apply(updates: &[Update<'_>]) -> Result<Published, Vec<Diagnostic>> {
    let plans = updates
        .iter()
        .map(|it| Plan::new(&it.folder, it.files, &it.manifest));
    let plans = plans.collect::<Result<Vec<_>, _>>()?;
    let mut staged = Vec::new();
    for (update, plan) in updates.iter().zip(&plans) {
        let (moves, manifests) = (
            moves::in_order(&plan.changes),
            update.manifest.updates(update.files),
        );
        staged.push((
            update,
            plan,
            Staging::write(&update.folder, &moves, &manifests)?,
            moves,
        ));
    }
    let mut published = Published::default();
    for (update, plan, staging, moves) in staged {
        for step in commit::steps(plan, &moves, &staging) {
            step.apply(&update.folder)?;
        }
        published.written += plan.changes.len();
        published.unchanged += update.files.len() - plan.changes.len();
        published.removed += plan.in_the_way.files.len() + plan.obsolete.files.len();
    }
    Ok(published)
}

/// The output folder.
#[derive(Clone)]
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

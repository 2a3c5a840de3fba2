//! The renames and deletions that change the site. A build may stop between any two.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use super::Folder;
use super::manifest::MANIFEST;
use super::moves::{Move, is_page};
use super::plan::{Plan, Removal};
use super::stage::Staging;
use crate::base::diagnostic::Diagnostic;

pub(super) enum Step<'a> {
    Rename(PathBuf, &'a str),
    DeleteFile(&'a str),
    DeleteFolderIfEmpty(&'a str),
}

pub(super) fn steps<'a>(
    plan: &'a Plan<'_>,
    moves: &'a [Move<'_>],
    staging: &Staging,
) -> Vec<Step<'a>> {
    let manifest =
        |staged: &Option<PathBuf>| staged.clone().map(|staged| Step::Rename(staged, MANIFEST));
    let mut steps = Vec::from_iter(manifest(&staging.manifest_before));
    steps.extend(deletions(&plan.in_the_way));
    for (index, one) in moves.iter().enumerate() {
        steps.push(Step::Rename(staging.path_of_move(index), one.target));
    }
    steps.extend(deletions(&plan.obsolete));
    steps.extend(manifest(&staging.manifest_after));
    steps
}

/// Returns the steps of a removal. Pages are deleted before the assets that they use.
fn deletions(removal: &Removal) -> Vec<Step<'_>> {
    let (pages, assets): (Vec<_>, Vec<_>) = removal.files.iter().partition(|path| is_page(path));
    let mut steps = Vec::new();
    for file in pages.into_iter().chain(assets) {
        steps.push(Step::DeleteFile(file));
    }
    for folder in &removal.folders {
        steps.push(Step::DeleteFolderIfEmpty(folder));
    }
    steps
}

impl Step<'_> {
    pub(super) fn apply(&self, folder: &Folder<'_>) -> Result<(), Diagnostic> {
        let (path, deleted) = match *self {
            Self::Rename(ref staged, path) => {
                return fs::rename(staged, folder.path.join(path))
                    .map_err(|error| folder.failure("write", path, &error));
            }
            Self::DeleteFile(path) => (path, fs::remove_file(folder.path.join(path))),
            Self::DeleteFolderIfEmpty(path) => (path, fs::remove_dir(folder.path.join(path))),
        };
        deleted.or_else(|error| match error.kind() {
            // Some systems say that a folder "exists" when they mean that it is not empty.
            ErrorKind::NotFound | ErrorKind::DirectoryNotEmpty | ErrorKind::AlreadyExists => Ok(()),
            _ => Err(folder.failure("delete", path, &error)),
        })
    }
}

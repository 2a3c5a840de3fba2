//! The renames and deletions that change the site. A build may stop between any two.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use super::Folder;
use super::manifest::MANIFEST;
use super::moves::{Move, is_page};
use super::stage::Staging;
use super::survey::{Plan, Removal};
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
    steps.extend(
        moves
            .iter()
            .enumerate()
            .map(|(index, one)| Step::Rename(staging.of_move(index), one.target)),
    );
    steps.extend(deletions(&plan.obsolete));
    steps.extend(manifest(&staging.manifest_after));
    steps
}

/// Pages go before the assets that they use.
fn deletions(removal: &Removal) -> impl Iterator<Item = Step<'_>> {
    let (pages, assets): (Vec<_>, Vec<_>) = removal.files.iter().partition(|path| is_page(path));
    let files = pages
        .into_iter()
        .chain(assets)
        .map(|path| Step::DeleteFile(path));
    files.chain(
        removal
            .folders
            .iter()
            .map(|path| Step::DeleteFolderIfEmpty(path)),
    )
}

impl Step<'_> {
    pub(super) fn take(&self, folder: &Folder<'_>) -> Result<(), Diagnostic> {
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

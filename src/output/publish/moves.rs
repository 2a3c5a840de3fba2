//! Groups the changed files into few renames, ordered so that no page appears before an asset.

use std::collections::HashSet;

use super::plan::Change;
use crate::base::ordering::Order as _;
use crate::files::strip_ending;

/// One rename: of a file, or of a new folder with all its files.
pub(super) struct Move<'a> {
    pub target: &'a str,
    pub files: Vec<&'a Change<'a>>,
}

/// The phases in which renames are made, in order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    Assets,
    /// One new folder can bring its pages along with the last of the assets.
    Both,
    Pages,
}

pub(super) fn is_page(path: &str) -> bool {
    strip_ending(path, &["html", "htm"]).is_some()
}

pub(super) fn in_order<'a>(changes: &'a [Change<'a>]) -> Vec<Move<'a>> {
    let assets = changes.iter().filter(|change| !is_page(change.path));
    let made_for_assets: HashSet<&str> = assets.flat_map(new_folders).collect();
    let by_root = changes.chunk_by(|a, b| a.new_root == b.new_root);
    let largest = by_root
        .filter(|group| made_for_assets.contains(group[0].new_root))
        .max_by_key(|group| group.iter().filter(|change| is_page(change.path)).count());
    let shared_root = largest.map(|group| group[0].new_root);

    let mut moves = Vec::new();
    for change in changes {
        let key = if shared_root == Some(change.new_root) {
            (Phase::Both, change.new_root)
        } else if is_page(change.path) {
            let own_folder = new_folders(change).find(|folder| !made_for_assets.contains(folder));
            (Phase::Pages, own_folder.unwrap_or(change.path))
        } else {
            (Phase::Assets, change.new_root)
        };
        moves.push((key, change));
    }
    moves.order_by(|left, right| left.0.cmp(&right.0));
    let together = moves.chunk_by(|left, right| left.0 == right.0);
    let one = |changes: &[((Phase, &'a str), &'a Change<'a>)]| Move {
        target: changes[0].0.1,
        files: changes.iter().map(|(_, change)| *change).collect(),
    };
    together.map(one).collect()
}

/// Returns the folders that must be made for a file, outermost first.
fn new_folders<'a>(change: &'a Change<'a>) -> impl Iterator<Item = &'a str> {
    change
        .path
        .match_indices('/')
        .map(|(at, _)| &change.path[..at])
        .filter(|folder| folder.len() >= change.new_root.len())
}

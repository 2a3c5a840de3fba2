//! Counts the distinct trees and orderings behind a claim.

use std::collections::{HashMap, HashSet};

use super::AlphaBeta;
use super::facts::TreeFacts;
use super::game::{GameTree, NestedTree};
use super::input::SeededSpec;
use crate::solvers::FactPaths;
use crate::solvers::cases::{inputs_read, reads_of};

/// A generated tree with more leaves than this is known by its seed, to spare writing it out.
const MAX_COMPARED_LEAVES: usize = 1 << 10;

/// The facts that describe a census of orderings, and say nothing of its searches.
const DESCRIPTION: [&str; 4] = ["tree", "count", "leaves", "repeated"];

/// What tells one tree from another. Two seeds may well give the same small tree.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Identity {
    Written(NestedTree),
    Generated(SeededSpec),
}

impl Identity {
    pub(super) fn of(tree: &GameTree, seeded: Option<SeededSpec>) -> Self {
        match seeded {
            Some(spec) if tree.leaves() > MAX_COMPARED_LEAVES => Self::Generated(spec),
            _ => Self::Written(tree.written()),
        }
    }
}

/// Sets the facts with which a module can add up orderings and trees without counting any twice.
pub(super) fn mark_repeats(solved: &mut AlphaBeta) {
    let mut games = HashSet::new();
    for orderings in solved.orderings.values_mut() {
        orderings.repeated = !games.insert(&orderings.game);
    }
    let mut known = HashSet::new();
    for growth in solved.growth.values_mut() {
        let identities = growth.trees.iter().map(|tree| &tree.identity);
        growth.new_trees = identities.filter(|tree| known.insert(*tree)).count();
    }
}

pub(super) fn trees_read(solved: &AlphaBeta, paths: &FactPaths) -> u64 {
    let mut trees = inputs_read(paths, "trees", &solved.trees, &["generated"]);
    for (growth, rest) in reads_of(paths, "growth", &solved.growth) {
        trees.extend(part_of_series(&growth.trees, rest));
    }
    let distinct: HashSet<&Identity> = trees.iter().map(|tree| &tree.identity).collect();
    distinct.len() as u64
}

/// Returns the trees of a series that `path`, which starts inside the series, leads to.
fn part_of_series<'a>(trees: &'a [TreeFacts], path: &[String]) -> &'a [TreeFacts] {
    match path {
        [key, ..] if key != "trees" => &[],
        [_, index, ..] => {
            let one = index.parse().ok().and_then(|at: usize| trees.get(at..=at));
            one.unwrap_or_default()
        }
        _ => trees,
    }
}

pub(super) fn orderings_read(solved: &AlphaBeta, paths: &FactPaths) -> u64 {
    let by_game: HashMap<&NestedTree, u64> =
        inputs_read(paths, "orderings", &solved.orderings, &DESCRIPTION)
            .into_iter()
            .map(|orderings| (&orderings.game, orderings.count))
            .collect();
    by_game.values().sum()
}

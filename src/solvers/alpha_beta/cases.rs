//! Counts and names the distinct trees and orderings behind a claim.

use std::collections::HashSet;

use super::AlphaBeta;
use super::facts::{Orderings, TreeFacts};
use crate::base::ordering::Order as _;
use crate::locale::Language;
use crate::solvers::cases::{inputs_read, reads_of};
use crate::solvers::{Cases, FactPaths};

/// The facts that only describe which orderings were searched.
const DESCRIPTION: [&str; 4] = ["tree", "count", "leaves", "repeated"];

/// Sets `repeated` and `new_trees`, with which a module can add up its orderings and trees without
/// counting any twice.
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

/// Counts the trees that a claim read. A series that was read whole is named once, and otherwise
/// each of its trees is.
pub(super) fn trees_read(solved: &AlphaBeta, paths: &FactPaths, language: &Language) -> Cases {
    let mut single = inputs_read(paths, "trees", &solved.trees, &["generated"]);
    let (mut known, mut limits) = (HashSet::new(), Vec::new());
    let series_reads = reads_of(paths, "growth", &solved.growth);
    for growth in solved.growth.values() {
        let reads = series_reads
            .iter()
            .filter(|(read, _)| std::ptr::eq(*read, growth));
        let trees = reads.flat_map(|(_, rest)| part_of_series(&growth.trees, rest));
        let mut by_depth = Vec::from_iter(trees);
        by_depth.order_by_key(|tree| tree.depth);
        by_depth.dedup_by_key(|tree| tree.depth);
        if by_depth.len() < growth.trees.len().max(2) {
            single.extend(by_depth);
            continue;
        }
        let known_before = known.len();
        known.extend(growth.trees.iter().map(|tree| &tree.identity));
        if known.len() > known_before {
            let values = [
                ("moves", growth.branching.into()),
                ("depth", growth.depth.into()),
            ];
            limits.push(language.message("evidence.limits.series", &values));
        }
    }
    for tree in single {
        if known.insert(&tree.identity) {
            let values = [("depth", tree.depth.into()), ("leaves", tree.leaves.into())];
            limits.push(language.message("evidence.limits.tree", &values));
        }
    }
    Cases {
        count: known.len() as u64,
        unit: "alpha-beta.tree_cases",
        limits,
    }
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

pub(super) fn orderings_read(solved: &AlphaBeta, paths: &FactPaths, language: &Language) -> Cases {
    let mut games = HashSet::new();
    let mut distinct = inputs_read(paths, "orderings", &solved.orderings, &DESCRIPTION);
    distinct.retain(|&orderings| games.insert(&orderings.game));
    let limit = |orderings: &&Orderings| {
        language.message(
            "evidence.limits.orderings",
            &[("leaves", orderings.leaves.into())],
        )
    };
    Cases {
        count: distinct.iter().map(|orderings| orderings.count).sum(),
        unit: "alpha-beta.ordering_cases",
        limits: distinct.iter().map(limit).collect(),
    }
}

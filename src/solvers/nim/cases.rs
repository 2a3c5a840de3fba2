//! Counts and names the distinct positions behind a claim.

use std::collections::{BTreeMap, BTreeSet};

use super::Nim;
use super::facts::{PositionFacts, SpaceFacts};
use crate::locale::Language;
use crate::solvers::cases::{inputs_read, reads_of};
use crate::solvers::heaps::{every_position, single_positions, tuple};
use crate::solvers::{Cases, FactPaths};

/// The facts that only describe a space. Reading one of them checks no position.
const DESCRIPTION: [&str; 5] = ["heaps", "max", "digits", "positions", "moves_compared"];

pub(super) fn positions_read(nim: &Nim, paths: &FactPaths, language: &Language) -> Cases {
    // Spaces with the same number of heaps are nested, so the largest holds all their positions.
    let mut largest: BTreeMap<usize, &SpaceFacts> = BTreeMap::new();
    for (space, rest) in reads_of(paths, "spaces", &nim.spaces) {
        if is_result(space, rest) {
            let known = largest.entry(space.heaps).or_insert(space);
            if space.max > known.max {
                *known = space;
            }
        }
    }
    let is_in_a_space = |sizes: &[u64]| {
        let space = largest.get(&sizes.len());
        space.is_some_and(|space| sizes.iter().all(|size| *size <= space.max))
    };
    let outside: BTreeSet<&[u64]> = inputs_read(paths, "positions", &nim.positions, &[])
        .into_iter()
        .map(PositionFacts::sizes)
        .filter(|sizes| !is_in_a_space(sizes))
        .collect();
    let in_spaces: u64 = largest.values().map(|space| space.positions).sum();
    let spaces = largest
        .values()
        .map(|space| every_position(space.heaps, space.max, language));
    let singles = outside.iter().map(|sizes| tuple(sizes.to_vec()));
    Cases {
        count: in_spaces + outside.len() as u64,
        unit: "nim.cases",
        limits: spaces
            .chain(single_positions(singles.collect(), language))
            .collect(),
    }
}

fn is_result(space: &SpaceFacts, path: &[String]) -> bool {
    match path.first().map(String::as_str) {
        Some("move_disagreements") => space.moves_compared,
        Some(key) => !DESCRIPTION.contains(&key),
        None => true,
    }
}

//! Counts and names the distinct positions behind a claim.

use std::cmp::Reverse;

use super::Nim;
use super::facts::{PositionFacts, SpaceFacts};
use crate::base::ordering::Order as _;
use crate::base::ordering::distinct;
use crate::locale::Language;
use crate::solvers::cases::{inputs_read, reads_of};
use crate::solvers::heaps::{every_position, single_positions, tuple};
use crate::solvers::{Cases, FactPaths};

/// The facts that only describe a space. Reading one of them checks no position.
const DESCRIPTION: [&str; 5] = ["heaps", "max", "digits", "positions", "moves_compared"];

pub(super) fn positions_read(nim: &Nim, paths: &FactPaths, language: &Language) -> Cases {
    // Spaces with the same number of heaps are nested, so the largest holds all their positions.
    let mut largest = Vec::new();
    for (space, rest) in reads_of(paths, "spaces", &nim.spaces) {
        largest.extend(is_result(space, rest).then_some(space));
    }
    largest.order_by_key(|space| (space.heaps, Reverse(space.max)));
    largest.dedup_by_key(|space| space.heaps);
    let is_in_a_space = |sizes: &[u64]| {
        let space = largest.iter().find(|space| space.heaps == sizes.len());
        space.is_some_and(|space| sizes.iter().all(|size| *size <= space.max))
    };
    let positions = inputs_read(paths, "positions", &nim.positions, &[]);
    let mut outside = distinct(positions.into_iter().map(PositionFacts::sizes));
    outside.retain(|sizes| !is_in_a_space(sizes));
    let in_spaces: u64 = largest.iter().map(|space| space.positions).sum();
    let spaces = largest
        .iter()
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

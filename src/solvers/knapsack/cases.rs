//! Counts the distinct cargos behind a claim.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use super::Knapsack;
use super::packing::{Cargo, CargoSpace};
use crate::solvers::FactPaths;
use crate::solvers::cases::inputs_read;

/// The facts that describe a space, and say nothing of its loads.
const DESCRIPTION: [&str; 6] = [
    "items",
    "max_weight",
    "max_value",
    "capacity",
    "cargos",
    "new_cargos",
];

pub(super) fn cargos_read(knapsack: &Knapsack, paths: &FactPaths) -> u64 {
    let spaces: Vec<CargoSpace> = inputs_read(paths, "spaces", &knapsack.spaces, &DESCRIPTION)
        .into_iter()
        .map(|facts| facts.census.space)
        .collect();
    let outside: BTreeSet<_> = inputs_read(paths, "cargos", &knapsack.cargos, &[])
        .into_iter()
        .map(|facts| &facts.cargo)
        .filter(|cargo| !spaces.iter().any(|space| holds(space, cargo)))
        .map(|cargo| (cargo.capacity, &cargo.weights, &cargo.values))
        .collect();
    distinct_cargos(&spaces) + outside.len() as u64
}

/// Counts the cargos that are in at least one of `spaces`.
pub(super) fn distinct_cargos(spaces: &[CargoSpace]) -> u64 {
    // Spaces overlap only if they have the same items and capacity. Taken from the heaviest down,
    // each has no list of weights that is new, so it adds cargos only by new lists of values.
    let mut spaces = spaces.to_vec();
    spaces.sort_by_key(|space| Reverse(space.max_weight));
    let mut known_value_lists = HashMap::new();
    let mut cargos = 0;
    for space in spaces {
        let lists = |max: u64| max.pow(space.items as u32);
        let known = known_value_lists
            .entry((space.items, space.capacity))
            .or_insert(0);
        let new_value_lists = lists(space.max_value).saturating_sub(*known);
        *known += new_value_lists;
        cargos += lists(space.max_weight) * new_value_lists;
    }
    cargos
}

fn holds(space: &CargoSpace, cargo: &Cargo) -> bool {
    let are_within = |amounts: &[u64], max| amounts.iter().all(|amount| (1..=max).contains(amount));
    cargo.capacity == space.capacity
        && cargo.count() as u64 == space.items
        && are_within(&cargo.weights, space.max_weight)
        && are_within(&cargo.values, space.max_value)
}

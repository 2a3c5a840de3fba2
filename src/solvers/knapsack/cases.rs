//! Counts and names the distinct cargos behind a claim.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use indexmap::IndexSet;

use super::Knapsack;
use super::packing::{Cargo, CargoSpace};
use crate::locale::Language;
use crate::solvers::cases::inputs_read;
use crate::solvers::{Cases, FactPaths};

/// The facts that describe a space, and say nothing of its loads.
const DESCRIPTION: [&str; 6] = [
    "items",
    "max_weight",
    "max_value",
    "capacity",
    "cargos",
    "new_cargos",
];

pub(super) fn cargos_read(knapsack: &Knapsack, paths: &FactPaths, language: &Language) -> Cases {
    let spaces: Vec<CargoSpace> = inputs_read(paths, "spaces", &knapsack.spaces, &DESCRIPTION)
        .into_iter()
        .map(|facts| facts.census.space)
        .collect();
    let mut known = BTreeSet::new();
    let outside: Vec<&Cargo> = inputs_read(paths, "cargos", &knapsack.cargos, &[])
        .into_iter()
        .map(|facts| &facts.cargo)
        .filter(|cargo| !spaces.iter().any(|space| holds(space, cargo)))
        .filter(|&cargo| known.insert((cargo.capacity, &cargo.weights, &cargo.values)))
        .collect();
    let whole: IndexSet<String> = spaces
        .iter()
        .map(|space| space_limit(space, language))
        .collect();
    let single = outside.iter().map(|cargo| {
        let values = [
            ("crates", cargo.count().into()),
            ("limit", cargo.capacity.into()),
        ];
        language.message("evidence.limits.cargo", &values)
    });
    Cases {
        count: distinct_cargos(&spaces) + outside.len() as u64,
        unit: "knapsack.cargos",
        limits: whole.into_iter().chain(single).collect(),
    }
}

fn space_limit(space: &CargoSpace, language: &Language) -> String {
    let values = [
        ("crates", space.items.into()),
        ("mass", space.max_weight.into()),
        ("value", space.max_value.into()),
        ("limit", space.capacity.into()),
    ];
    language.message("evidence.limits.cargos", &values)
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

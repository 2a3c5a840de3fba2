//! Counts and names the distinct cargos behind a claim.

use std::collections::HashSet;

use indexmap::IndexSet;

use super::Knapsack;
use super::packing::{Cargo, CargoSpace, distinct_cargos};
use crate::locale::Language;
use crate::solvers::cases::inputs_read;
use crate::solvers::{Cases, FactPaths};

/// The facts that only describe a space. Reading one of them checks no cargo.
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
    let mut known = HashSet::new();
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

fn holds(space: &CargoSpace, cargo: &Cargo) -> bool {
    let are_within = |amounts: &[u64], max| amounts.iter().all(|amount| (1..=max).contains(amount));
    cargo.capacity == space.capacity
        && cargo.count() as u64 == space.items
        && are_within(&cargo.weights, space.max_weight)
        && are_within(&cargo.values, space.max_value)
}

//! The playable card: its first state, and the table that its script reads.

use serde::Deserialize;
use serde_json::{Value, json};

use super::Knapsack;
use super::facts::CargoFacts;
use super::packing::{Cargo, Load, ValueTable};
use super::words::{describe, last_choices};
use crate::locale::Language;
use crate::solvers::{Card, SolverError};

const MAX_ITEMS: usize = 12;
const MAX_CAPACITY: u64 = 60;
/// The limit on a weight or a value. It keeps labels short, and every sum exact in JavaScript.
const MAX_AMOUNT: u64 = 99_999;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CardKeys {
    pub(super) cargo: String,
}

impl CardKeys {
    pub(super) fn export(
        &self,
        solved: &Knapsack,
        language: &Language,
    ) -> Result<Card, SolverError> {
        let facts = solved.shown(&self.cargo)?;
        let cargo = &facts.cargo;
        let too_long = cargo
            .weights
            .iter()
            .chain(&cargo.values)
            .any(|amount| *amount > MAX_AMOUNT);
        if cargo.count() > MAX_ITEMS || cargo.capacity > MAX_CAPACITY || too_long {
            let most = format!(
                "{MAX_ITEMS} items, a capacity of {MAX_CAPACITY}, \
             and weights and values of {MAX_AMOUNT}"
            );
            return Err(SolverError::too_large(most));
        }
        let grid = ValueTable::new(cargo);
        let takes_in_row = |item| {
            (0..=cargo.capacity)
                .map(|room| grid.takes(item, room))
                .collect()
        };
        let takes: Vec<Vec<bool>> = (0..cargo.count()).map(takes_in_row).collect();
        let trace = grid.trace().map(
            |visit| json!({ "row": visit.item + 1, "room": visit.room, "taken": visit.taken }),
        );
        let data = json!({
            "capacity": cargo.capacity,
            "weights": cargo.weights,
            "values": cargo.values,
            "greedy": facts.greedy.value,
            "optimal": facts.optimal.value,
            "cells": grid.rows,
            "takes": takes,
            "trace": trace.collect::<Vec<_>>(),
        });
        Ok(Card {
            view: view(facts, &grid, language),
            data,
        })
    }
}

/// Returns the card's first state, in which nothing is loaded and the table's last cell is open.
fn view(facts: &CargoFacts, grid: &ValueTable<'_>, language: &Language) -> Value {
    let CargoFacts {
        cargo,
        greedy,
        optimal,
        ..
    } = facts;
    let last = cargo.count();
    let capacity = cargo.capacity;
    let crates = (0..last).map(|item| {
        json!({
            "number": language.show(item + 1),
            "mass": language.show(cargo.weights[item]),
            "value": language.show(cargo.values[item]),
        })
    });
    let part = |row: usize, room: u64| match last - row {
        0 if room == capacity => "open",
        1 if room + cargo.weights[last - 1] == capacity => "take",
        1 if room == capacity => "leave",
        _ => "",
    };
    let rows = grid.rows.iter().enumerate().map(|(row, cells)| {
        let cells = (0..)
            .zip(cells)
            .map(|(room, cell)| json!({ "value": language.show(*cell), "part": part(row, room) }));
        json!({ "number": language.show(row), "cells": cells.collect::<Vec<_>>() })
    });
    let verdict = if optimal.value == 0 {
        "knapsack.card.best"
    } else {
        "knapsack.card.below_greedy"
    };
    let empty = Load {
        value: 0,
        weight: 0,
        items: Vec::new(),
    };
    let holds = [
        ("yours", "card.yours", &empty),
        ("greedy", "greedy", greedy),
        ("exact", "exact", optimal),
    ];
    let holds = holds
        .map(|(kind, key, load)| hold(kind, &format!("knapsack.{key}"), cargo, load, language));
    let verdict = language.message(
        verdict,
        &[("value", 0.into()), ("greedy", greedy.value.into())],
    );
    let [leave, take] = last_choices(cargo, grid, language);
    json!({
        "task": language.message("knapsack.card.task", &[("limit", capacity.into())]),
        "labels": {
            "crate": language.word("knapsack.crate"),
            "mass": language.word("knapsack.mass"),
            "value": language.word("knapsack.value"),
            "limit": language.word("knapsack.limit"),
        },
        "crates": crates.collect::<Vec<_>>(),
        "holds": holds,
        "verdict": verdict,
        "rooms": (0..=capacity).map(|room| language.show(room)).collect::<Vec<_>>(),
        "rows": rows.collect::<Vec<_>>(),
        "open": {
            "takes": grid.takes(last - 1, capacity),
            "title": language.message("knapsack.card.cell", &[
                ("row", last.into()), ("limit", capacity.into()), ("value", optimal.value.into()),
            ]),
            "leave": leave,
            "take": take,
        },
    })
}

/// Returns the data to draw a load as a bar, with each crate's place in percent of the capacity.
fn hold(kind: &str, key: &str, cargo: &Cargo, load: &Load, language: &Language) -> Value {
    let percent = |halves: u64| {
        format!(
            "{:.2}%",
            50.0 * halves as f64 / cargo.capacity.max(1) as f64
        )
    };
    let mut start = 0;
    let crates = load.items.iter().map(|number| {
        let weight = cargo.weights[number - 1];
        let x = percent(2 * start);
        let middle = percent(2 * start + weight);
        start += weight;
        json!({
            "number": language.show(*number),
            "x": x,
            "middle": middle,
            "width": percent(2 * weight),
        })
    });
    let mass = [
        ("mass", load.weight.into()),
        ("limit", cargo.capacity.into()),
    ];
    json!({
        "kind": kind,
        "name": language.word(key),
        "crates": crates.collect::<Vec<_>>(),
        "description": describe(key, load, language),
        "mass": language.message("knapsack.card.mass_used", &mass),
        "value": language.show(load.value),
    })
}

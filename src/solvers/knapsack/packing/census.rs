//! Solves every cargo of a small space by the table, by the heuristics and by trying all subsets.

use std::cmp::Reverse;
use std::collections::HashMap;

use serde::Serialize;

use super::table::BitTable;
use super::{Cargo, best_single, greedy};
use crate::base::ordering::Order as _;

/// The number of cargos between two reports of progress.
const BATCH: u64 = 4096;

/// Every list of `items` items with weights and values from 1 up. All four numbers are at least 1.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct CargoSpace {
    pub items: u64,
    pub max_weight: u64,
    pub max_value: u64,
    pub capacity: u64,
}

/// The results over all the cargos of a space.
#[derive(Debug, Serialize)]
pub(crate) struct CargoCensus {
    #[serde(flatten)]
    pub space: CargoSpace,
    pub cargos: u64,
    /// The number of cargos where the table's last cell, or the load traced from it, is not the
    /// best of all subsets.
    pub disagreements: u64,
    pub greedy: Score,
    /// The score of the heuristic that takes the better of greedy and the best single item.
    pub guarded: Score,
}

/// How a heuristic did against the best of all subsets.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Score {
    pub losses: u64,
    /// The losses, grouped by the quarter of the optimum that the heuristic reached, rounded down.
    pub losses_by_quarter: [u64; 4],
    pub below_half: u64,
    /// The first cargo on which the heuristic got the lowest share of the optimum.
    pub worst: Option<Worst>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Worst {
    #[serde(flatten)]
    pub cargo: Cargo,
    pub value: u64,
    pub optimal: u64,
}

impl CargoSpace {
    /// Returns the number of cargos in the space. The product saturates.
    pub(crate) fn cargos(&self) -> u64 {
        self.max_weight
            .saturating_mul(self.max_value)
            .saturating_pow(self.items.min(64) as u32)
    }

    /// Returns the number of subsets and table cells of all the cargos. The product saturates.
    pub(crate) fn work(&self) -> u64 {
        let subsets = 2_u64.saturating_pow(self.items.min(64) as u32);
        let cells = self.items.saturating_mul(self.capacity + 1);
        self.cargos().saturating_mul(subsets.saturating_add(cells))
    }

    /// Advances `cargo` to the next one, like an odometer: the last item's value turns fastest,
    /// then its weight.
    fn step(&self, cargo: &mut Cargo) {
        for (weight, value) in cargo.weights.iter_mut().zip(&mut cargo.values).rev() {
            for (digit, max) in [(value, self.max_value), (weight, self.max_weight)] {
                *digit = *digit % max + 1;
                if *digit > 1 {
                    return;
                }
            }
        }
    }
}

impl CargoCensus {
    /// Solves every cargo of `space`. It calls `advance` with amounts that add up to
    /// `space.work()`.
    pub(crate) fn take(space: CargoSpace, mut advance: impl FnMut(u64)) -> Self {
        let cargos = space.cargos();
        let ones = vec![1; space.items as usize];
        let mut census = Self {
            space,
            cargos,
            disagreements: 0,
            greedy: Score::default(),
            guarded: Score::default(),
        };
        let mut cargo = Cargo {
            capacity: space.capacity,
            weights: ones.clone(),
            values: ones,
        };
        for done in (0..cargos).step_by(BATCH as usize) {
            let batch = BATCH.min(cargos - done);
            for _ in 0..batch {
                census.count(&cargo);
                space.step(&mut cargo);
            }
            advance(space.work() / cargos * batch);
        }
        census
    }

    fn count(&mut self, cargo: &Cargo) {
        let optimal = best_subset(&cargo.weights, &cargo.values, cargo.capacity);
        let table = BitTable::fill(cargo, |_| {});
        let traced = table.load();
        let agrees =
            table.best == optimal && traced.value == optimal && traced.weight <= cargo.capacity;
        self.disagreements += u64::from(!agrees);
        let greedy = greedy(cargo).value;
        self.greedy.count(cargo, greedy, optimal);
        self.guarded
            .count(cargo, greedy.max(best_single(cargo).value), optimal);
    }
}

impl Score {
    fn count(&mut self, cargo: &Cargo, value: u64, optimal: u64) {
        if value < optimal {
            self.losses += 1;
            self.losses_by_quarter[(4 * value / optimal) as usize] += 1;
            self.below_half += u64::from(2 * value < optimal);
        }
        if self
            .worst
            .as_ref()
            .is_none_or(|worst| value * worst.optimal < worst.value * optimal)
        {
            self.worst = Some(Worst {
                cargo: cargo.clone(),
                value,
                optimal,
            });
        }
    }
}

/// Returns the best value by trying every subset that fits, without memoisation.
fn best_subset(weights: &[u64], values: &[u64], room: u64) -> u64 {
    let ([weight, weights @ ..], [value, values @ ..]) = (weights, values) else {
        return 0;
    };
    let without = best_subset(weights, values, room);
    if *weight > room {
        without
    } else {
        without.max(value + best_subset(weights, values, room - weight))
    }
}

/// Counts the cargos that are in at least one of `spaces`.
pub(crate) fn distinct_cargos(spaces: &[CargoSpace]) -> u64 {
    // Two spaces overlap only if they have the same number of items and the same capacity. They are
    // taken by falling `max_weight`, so an earlier one has all the lists of weights of a later one.
    // The later one then adds cargos only through new lists of values.
    let mut spaces = spaces.to_vec();
    spaces.order_by_key(|space| Reverse(space.max_weight));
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

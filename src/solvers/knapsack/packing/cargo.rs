//! A knapsack problem, its solution, and the traceback that reads a solution from a table.

use serde::Serialize;

/// A knapsack problem. The two lists are equally long, and the capacity and the sum of each list
/// fit an `i64`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Cargo {
    pub capacity: u64,
    pub weights: Vec<u64>,
    pub values: Vec<u64>,
}

/// A choice of items, with their total value and weight.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Load {
    pub value: u64,
    pub weight: u64,
    /// The chosen items, numbered from 1, in ascending order.
    pub items: Vec<usize>,
}

/// A cell on the way back from the table's last one: the row of `item`, and the column `room`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Visit {
    pub item: usize,
    pub room: u64,
    pub taken: bool,
}

impl Cargo {
    pub(crate) fn count(&self) -> usize {
        self.weights.len()
    }

    /// Returns the size of the table, which has a cell for each item and each capacity from 0 up.
    /// The product saturates.
    pub(crate) fn cells(&self) -> u64 {
        (self.count() as u64).saturating_mul(self.capacity + 1)
    }

    pub(super) fn load(&self, indices: impl IntoIterator<Item = usize>) -> Load {
        let mut items: Vec<usize> = indices.into_iter().map(|index| index + 1).collect();
        items.sort_unstable();
        let sum = |amounts: &[u64]| items.iter().map(|number| amounts[number - 1]).sum();
        Load {
            value: sum(&self.values),
            weight: sum(&self.weights),
            items,
        }
    }

    /// Walks back through the table from the last item to the first. `takes(item, room)` says
    /// whether that cell beats the one above it.
    pub(super) fn trace(&self, takes: impl Fn(usize, u64) -> bool) -> impl Iterator<Item = Visit> {
        let mut room = self.capacity;
        (0..self.count()).rev().map(move |item| {
            let visit = Visit {
                item,
                room,
                taken: takes(item, room),
            };
            if visit.taken {
                room -= self.weights[item];
            }
            visit
        })
    }

    pub(super) fn traced_load(&self, takes: impl Fn(usize, u64) -> bool) -> Load {
        self.load(
            self.trace(takes)
                .filter(|visit| visit.taken)
                .map(|visit| visit.item),
        )
    }
}

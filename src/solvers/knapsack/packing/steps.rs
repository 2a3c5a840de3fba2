//! A sparse form of the table, which keeps only the *steps* of a row: the weights at which its
//! value rises (Nemhauser and Ullmann). The row 0, 0, 5, 5, 8 has steps at 0, 2 and 4.
//!
//! A row of k items has at most 2^k steps, however wide it is. Each half of the items gets its own
//! rows (Horowitz and Sahni), so n items never need more than about 2^(n/2 + 2) steps.

use std::ops::Range;

use super::{Cargo, Load};

/// A weight at which a row's value rises, and the value from there on.
#[derive(Clone, Copy)]
struct Step {
    weight: u64,
    value: u64,
}

/// The steps of one row. They rise strictly in weight and in value, from a step of weight 0.
type Row = Vec<Step>;

/// The sparse table, as the rows of the first and of the second half of the items. In each half,
/// row k covers its first k items.
pub(super) struct SparseTable<'a> {
    cargo: &'a Cargo,
    early: Vec<Row>,
    late: Vec<Row>,
}

impl<'a> SparseTable<'a> {
    /// Builds the rows, or returns `None` if they might need more than `budget` steps.
    pub(super) fn within(cargo: &'a Cargo, mut budget: usize) -> Option<Self> {
        let middle = cargo.count() / 2;
        let early = rows(cargo, 0..middle, &mut budget)?;
        let late = rows(cargo, middle..cargo.count(), &mut budget)?;
        Some(Self { cargo, early, late })
    }

    pub(super) fn load(&self) -> Load {
        self.cargo
            .traced_load(|item, room| self.cell(item + 1, room) > self.cell(item, room))
    }

    /// Returns the best value of the first `count` items within `room`.
    fn cell(&self, count: usize, room: u64) -> u64 {
        let middle = self.early.len() - 1;
        let early = &self.early[count.min(middle)];
        let late = self.late[count.saturating_sub(middle)]
            .iter()
            .take_while(|step| step.weight <= room);
        late.map(|step| step.value + value_at(early, room - step.weight))
            .max()
            .unwrap_or(0)
    }
}

fn value_at(row: &[Step], room: u64) -> u64 {
    row[row.partition_point(|step| step.weight <= room) - 1].value
}

fn rows(cargo: &Cargo, items: Range<usize>, budget: &mut usize) -> Option<Vec<Row>> {
    let mut rows = vec![vec![Step {
        weight: 0,
        value: 0,
    }]];
    for item in items {
        let above = &rows[rows.len() - 1];
        if 2 * above.len() > *budget {
            return None;
        }
        let row = add_item(
            above,
            Step {
                weight: cargo.weights[item],
                value: cargo.values[item],
            },
            cargo.capacity,
        );
        *budget -= row.len();
        rows.push(row);
    }
    Some(rows)
}

/// Merges the steps without the item and with it.
fn add_item(above: &[Step], item: Step, capacity: u64) -> Row {
    let mut row = Vec::with_capacity(2 * above.len());
    let mut without = above;
    let with = above.iter().map(|step| Step {
        weight: step.weight + item.weight,
        value: step.value + item.value,
    });
    for step in with.take_while(|step| step.weight <= capacity) {
        while let [lighter, rest @ ..] = without
            && lighter.weight <= step.weight
        {
            push_if_higher(&mut row, *lighter);
            without = rest;
        }
        push_if_higher(&mut row, step);
    }
    without
        .iter()
        .for_each(|step| push_if_higher(&mut row, *step));
    row.shrink_to_fit();
    row
}

fn push_if_higher(row: &mut Row, step: Step) {
    match row.last_mut() {
        Some(last) if last.value >= step.value => {}
        Some(last) if last.weight == step.weight => *last = step,
        _ => row.push(step),
    }
}

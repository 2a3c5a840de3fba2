//! The tables that a page can show.

use super::facts::Packed;
use super::packing::{Cargo, Census, Grid};
use crate::facts::Fact;
use crate::figure::Table;
use crate::locale::Language;
use crate::solvers::SolverError;

const MOST_ITEMS: usize = 100;
const MOST_CAPACITY: u64 = 200;

fn head<const N: usize>(keys: [&str; N], language: &Language) -> Vec<String> {
    keys.map(|key| language.word(&format!("knapsack.{key}"))).into()
}

pub(super) fn items(packed: &Packed, language: &Language) -> Result<Table, SolverError> {
    let Cargo { weights, values, .. } = &packed.cargo;
    if weights.len() > MOST_ITEMS {
        return Err(SolverError::too_large(format!("{MOST_ITEMS} items")));
    }
    let rows = weights.iter().zip(values).zip(1_usize..).map(|((&weight, &value), number)| {
        let ratio = if weight == 0 { Fact::Null } else { Fact::Rounded(value as f64 / weight as f64, 2) };
        [number.into(), weight.into(), value.into(), ratio].map(|fact| language.show(fact)).into()
    });
    Ok(Table { head: head(["crate", "mass", "value", "ratio"], language), rows: rows.collect() })
}

/// Returns the whole table as text, which can scroll when a cargo is too wide to draw.
pub(super) fn cells(cargo: &Cargo, language: &Language) -> Result<Table, SolverError> {
    if cargo.count() > MOST_ITEMS || cargo.capacity > MOST_CAPACITY {
        return Err(SolverError::too_large(format!("{MOST_ITEMS} items and a capacity of {MOST_CAPACITY}")));
    }
    let mut head = head(["crate"], language);
    head.extend((0..=cargo.capacity).map(|room| language.show(room)));
    let rows = Grid::new(cargo).rows.into_iter().zip(0_i64..);
    let rows = rows.map(|(row, number)| [number].into_iter().chain(row).map(|cell| language.show(cell)).collect());
    Ok(Table { head, rows: rows.collect() })
}

pub(super) fn overview<'a>(spaces: impl Iterator<Item = &'a Census>, language: &Language) -> Table {
    let rows = spaces.map(|Census { space, cargos, disagreements, .. }| {
        let range = |max: u64| format!("{}–{}", language.show(1), language.show(max));
        let mut row = vec![language.show(space.items), range(space.max_weight), range(space.max_value)];
        row.extend([space.capacity, *cargos, *disagreements].map(|number| language.show(number)));
        row
    });
    let keys = ["crates", "mass", "value", "limit", "cargos_tried", "table_wrong"];
    Table { head: head(keys, language), rows: rows.collect() }
}

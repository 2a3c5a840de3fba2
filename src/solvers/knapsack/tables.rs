//! The tables that a page can show.

use super::facts::CargoFacts;
use super::packing::{Cargo, CargoCensus, ValueTable};
use crate::facts::Fact;
use crate::figure::Table;
use crate::locale::Language;
use crate::solvers::SolverError;

const MAX_ITEMS: usize = 100;
const MAX_CAPACITY: u64 = 200;

fn head<const N: usize>(keys: [&str; N], language: &Language) -> Vec<String> {
    keys.map(|key| language.word(&format!("knapsack.{key}")))
        .into()
}

pub(super) fn items(facts: &CargoFacts, language: &Language) -> Result<Table, SolverError> {
    let Cargo {
        weights, values, ..
    } = &facts.cargo;
    if weights.len() > MAX_ITEMS {
        return Err(SolverError::too_large(format!("{MAX_ITEMS} items")));
    }
    let rows = weights
        .iter()
        .zip(values)
        .zip(1_usize..)
        .map(|((&weight, &value), number)| {
            let ratio = if weight == 0 {
                Fact::Null
            } else {
                Fact::rounded(value as f64 / weight as f64, 2)
            };
            vec![number.into(), weight.into(), value.into(), ratio]
        });
    let head = head(["crate", "mass", "value", "ratio"], language);
    Ok(Table::of_facts(head, rows, language))
}

/// Returns the whole table as text, which can scroll when a cargo is too wide to draw.
pub(super) fn cells(cargo: &Cargo, language: &Language) -> Result<Table, SolverError> {
    if cargo.count() > MAX_ITEMS || cargo.capacity > MAX_CAPACITY {
        return Err(SolverError::too_large(format!(
            "{MAX_ITEMS} items and a capacity of {MAX_CAPACITY}"
        )));
    }
    let mut head = head(["crate"], language);
    head.extend((0..=cargo.capacity).map(|room| language.show(room)));
    let rows = ValueTable::new(cargo).rows.into_iter().zip(0_i64..);
    let rows = rows.map(|(row, number)| [number].into_iter().chain(row).map(Fact::from).collect());
    Ok(Table::of_facts(head, rows, language))
}

pub(super) fn overview<'a>(
    spaces: impl Iterator<Item = &'a CargoCensus>,
    language: &Language,
) -> Table {
    let rows = spaces.map(
        |CargoCensus {
             space,
             cargos,
             disagreements,
             ..
         }| {
            let range = |max: u64| format!("{}–{}", language.show(1), language.show(max));
            let mut row = vec![
                Fact::from(space.items),
                range(space.max_weight).into(),
                range(space.max_value).into(),
            ];
            row.extend([space.capacity, *cargos, *disagreements].map(Fact::from));
            row
        },
    );
    let keys = [
        "crates",
        "mass",
        "value",
        "limit",
        "cargos_tried",
        "table_wrong",
    ];
    Table::of_facts(head(keys, language), rows, language)
}

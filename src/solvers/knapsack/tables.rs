//! The tables that a page can show.

use serde::Deserialize;

use super::Knapsack;
use super::facts::CargoFacts;
use super::packing::{Cargo, ValueTable};
use crate::facts::Fact;
use crate::figure::Table;
use crate::locale::Language;
use crate::solvers::SolverError;

const MAX_ITEMS: usize = 100;
const MAX_CAPACITY: u64 = 200;

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum TableKind {
    Items { cargo: String },
    Cells { cargo: String },
}

impl TableKind {
    pub(super) fn fill(
        &self,
        solved: &Knapsack,
        language: &Language,
    ) -> Result<Table, SolverError> {
        match self {
            Self::Items { cargo } => items(solved.shown(cargo)?, language),
            Self::Cells { cargo } => cells(&solved.shown(cargo)?.cargo, language),
        }
    }
}

fn head<const N: usize>(keys: [&str; N], language: &Language) -> Vec<String> {
    keys.map(|key| language.word(&format!("knapsack.{key}")))
        .into()
}

fn items(facts: &CargoFacts, language: &Language) -> Result<Table, SolverError> {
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
fn cells(cargo: &Cargo, language: &Language) -> Result<Table, SolverError> {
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

pub(super) fn overview(solved: &Knapsack, language: &Language) -> Table {
    let rows = solved.spaces.values().map(|facts| {
        let (census, space) = (&facts.census, facts.census.space);
        let range = |max: u64| format!("{}–{}", language.show(1), language.show(max));
        let mut row = vec![
            Fact::from(space.items),
            range(space.max_weight).into(),
            range(space.max_value).into(),
        ];
        row.extend([space.capacity, census.cargos, census.disagreements].map(Fact::from));
        row
    });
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

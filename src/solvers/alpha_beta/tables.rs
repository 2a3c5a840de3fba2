//! The tables that a module can ask for under `[tables.NAME]`, and the overview under the evidence.

use serde::Deserialize;

use super::AlphaBeta;
use super::facts::TreeFacts;
use super::figures::order_name;
use super::game::Order;
use crate::figure::Table;
use crate::locale::Language;
use crate::solvers::{SolverError, named};

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum TableKind {
    /// The number of leaves examined at each depth.
    Growth { growth: String },
}

impl TableKind {
    pub(super) fn fill(
        &self,
        solved: &AlphaBeta,
        language: &Language,
    ) -> Result<Table, SolverError> {
        let Self::Growth { growth } = self;
        Ok(examined(
            named(&solved.growth, "growth", growth)?.trees.iter(),
            language,
        ))
    }
}

/// Returns a table of every tree, and of the deepest tree of each series.
pub(super) fn overview(solved: &AlphaBeta, language: &Language) -> Table {
    let deepest = solved
        .growth
        .values()
        .filter_map(|growth| growth.trees.last());
    examined(solved.trees.values().chain(deepest), language)
}

fn examined<'a>(trees: impl Iterator<Item = &'a TreeFacts>, language: &Language) -> Table {
    let head = ["alpha-beta.depth", "alpha-beta.leaves"].map(|key| language.word(key));
    let row = |tree: &TreeFacts| {
        let counts = [tree.depth, tree.leaves]
            .into_iter()
            .chain(Order::ALL.map(|order| tree.visited.of(order)));
        counts.map(|count| language.show(count)).collect()
    };
    Table {
        head: head
            .into_iter()
            .chain(Order::ALL.map(|order| order_name(order, language)))
            .collect(),
        rows: trees.map(row).collect(),
    }
}

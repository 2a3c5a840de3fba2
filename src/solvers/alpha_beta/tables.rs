//! The tables that a module can ask for under `[tables.NAME]`, and the overview under the evidence.

use serde::Deserialize;

use super::AlphaBeta;
use super::facts::TreeFacts;
use super::figures::order_name;
use super::game::Order;
use crate::facts::Fact;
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

/// Returns a table of every tree, and of the deepest tree of each series. Each row says whether its
/// tree was written out or generated.
pub(super) fn overview(solved: &AlphaBeta, language: &Language) -> Table {
    let origin = |tree: &TreeFacts| match tree.branching {
        Some(moves) => language.message("alpha-beta.generated", &[("moves", moves.into())]),
        None => language.word("alpha-beta.written"),
    };
    let single = solved.trees.values().map(|tree| (origin(tree), tree));
    let deepest = solved.growth.values().filter_map(|growth| {
        let tree = growth.trees.last()?;
        let label = language.message("alpha-beta.deepest", &[("name", origin(tree).into())]);
        Some((label, tree))
    });
    let (labels, trees): (Vec<_>, Vec<_>) = single.chain(deepest).unzip();
    let mut table = examined(trees.into_iter(), language);
    table.head.insert(0, language.word("alpha-beta.tree"));
    for (row, label) in table.rows.iter_mut().zip(labels) {
        row.insert(0, label);
    }
    table
}

fn examined<'a>(trees: impl Iterator<Item = &'a TreeFacts>, language: &Language) -> Table {
    let head = ["alpha-beta.depth", "alpha-beta.leaves"].map(|key| language.word(key));
    let row = |tree: &TreeFacts| {
        let counts = [tree.depth, tree.leaves]
            .into_iter()
            .chain(Order::ALL.map(|order| tree.visited.of(order)));
        counts.map(Fact::from).collect()
    };
    let orders = Order::ALL.map(|order| order_name(order, language));
    let head = head.into_iter().chain(orders).collect();
    Table::of_facts(head, trees.map(row), language)
}

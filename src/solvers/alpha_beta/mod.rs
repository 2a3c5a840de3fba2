//! Game trees: minimax, and how many leaves alpha-beta examines under each order of the moves.
//!
//! `input` checks the trees, `game` searches them, and `facts` names the results. `blocks` draws a
//! tree for `figures` and for the `card`. With `trees.t.leaves = [[3, 12], [2, 4]]`, the fact
//! `trees.t.value` is 3, and `trees.t.visited.given` is 3, since the leaf 4 is skipped.

mod blocks;
mod card;
mod cases;
mod facts;
mod figures;
mod game;
mod input;
mod tables;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;

use self::card::CardKeys;
use self::facts::{Growth, Orderings, TreeFacts};
use self::figures::FigureKind;
use self::input::Input;
use self::tables::TableKind;
use super::{Card, Cases, FactPaths, SolverError, View, ViewKeys, Views, solve_each};
use crate::base::diagnostic::Diagnostic;
use crate::base::progress::Progress;
use crate::figure::{Figure, Table};
use crate::locale::Language;

pub(super) const NAME: &str = "alpha-beta";

#[derive(Serialize)]
pub(crate) struct AlphaBeta {
    trees: IndexMap<String, TreeFacts>,
    orderings: IndexMap<String, Orderings>,
    growth: IndexMap<String, Growth>,
}

impl AlphaBeta {
    /// Solves the trees one at a time, so that only one large tree is in memory.
    pub(super) fn solve(input: Input, progress: &Progress) -> Result<Self, Vec<SolverError>> {
        let input = input.check()?;
        progress.expect(input.steps());
        let mut solved = Self {
            trees: solve_each(input.trees, |tree| TreeFacts::new(&tree, progress)),
            orderings: solve_each(input.orderings, |(name, tree)| {
                Orderings::new(name, &tree, progress)
            }),
            growth: solve_each(input.growth, |deepest| Growth::new(deepest, progress)),
        };
        cases::mark_repeats(&mut solved);
        Ok(solved)
    }
}

impl Views for AlphaBeta {
    fn solver(&self) -> &'static str {
        NAME
    }

    fn figure(self: Arc<Self>, keys: ViewKeys<'_>) -> Result<View<Figure>, Diagnostic> {
        keys.bind(self, FigureKind::draw)
    }

    fn table(self: Arc<Self>, keys: ViewKeys<'_>) -> Result<View<Table>, Diagnostic> {
        keys.bind(self, TableKind::fill)
    }

    fn card(self: Arc<Self>, keys: ViewKeys<'_>) -> Result<View<Card>, Diagnostic> {
        keys.bind(self, CardKeys::export)
    }

    fn overview(&self, language: &Language) -> Option<Table> {
        Some(tables::overview(self, language))
    }

    fn cases(&self, paths: &FactPaths, language: &Language) -> Vec<Cases> {
        vec![
            cases::orderings_read(self, paths, language),
            cases::trees_read(self, paths, language),
        ]
    }
}

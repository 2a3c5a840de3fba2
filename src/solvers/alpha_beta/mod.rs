//! Game trees: minimax, and how many leaves alpha-beta examines under each order of the moves.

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

use indexmap::IndexMap;
use serde::Serialize;

use self::facts::{Growth, Orderings, TreeFacts};
use super::{Card, Cases, FactPaths, SolverError, Topic};
use crate::base::progress::Progress;
use crate::figure::{Figure, Table};
use crate::locale::Language;

#[derive(Serialize)]
pub(crate) struct AlphaBeta {
    trees: IndexMap<String, TreeFacts>,
    orderings: IndexMap<String, Orderings>,
    growth: IndexMap<String, Growth>,
}

impl Topic for AlphaBeta {
    const NAME: &'static str = "alpha-beta";
    type Input = input::Input;
    type Figure = figures::FigureKind;
    type Table = tables::TableKind;
    type Card = card::CardKeys;

    fn solve(input: Self::Input, progress: &Progress) -> Result<Self, Vec<SolverError>> {
        let input = input.check()?;
        progress.expect(input.steps());
        // Trees are solved one at a time, so that the peak memory is that of the largest.
        let mut solved = Self {
            trees: map_values(input.trees, |tree| TreeFacts::new(&tree, progress)),
            orderings: map_values(input.orderings, |(name, tree)| {
                Orderings::new(name, &tree, progress)
            }),
            growth: map_values(input.growth, |deepest| Growth::new(deepest, progress)),
        };
        cases::mark_repeats(&mut solved);
        Ok(solved)
    }

    fn figure(&self, figure: &Self::Figure, language: &Language) -> Result<Figure, SolverError> {
        figure.draw(self, language)
    }

    fn table(&self, table: &Self::Table, language: &Language) -> Result<Table, SolverError> {
        table.fill(self, language)
    }

    fn card(&self, card: &Self::Card, language: &Language) -> Result<Card, SolverError> {
        card.export(self, language)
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

fn map_values<From, To>(
    named: IndexMap<String, From>,
    solve: impl Fn(From) -> To,
) -> IndexMap<String, To> {
    named
        .into_iter()
        .map(|(name, input)| (name, solve(input)))
        .collect()
}

//! Nim: whole spaces and single positions, solved in normal play and in misère.

mod binary;
mod card;
mod cases;
mod facts;
mod figures;
mod game;
mod input;
mod move_rule;
mod tables;
#[cfg(test)]
mod tests;

use indexmap::IndexMap;
use serde::Serialize;

use self::facts::{PositionFacts, SpaceFacts};
use super::{Card, Cases, FactPaths, SolverError, Topic, each_named};
use crate::base::progress::Progress;
use crate::figure::{Figure, Table};
use crate::locale::Language;

#[derive(Serialize)]
pub(crate) struct Nim {
    spaces: IndexMap<String, SpaceFacts>,
    positions: IndexMap<String, PositionFacts>,
}

impl Topic for Nim {
    const NAME: &'static str = "nim";
    type Input = input::Input;
    type Figure = figures::FigureKind;
    type Table = tables::TableKind;
    type Card = card::CardKeys;

    fn solve(input: Self::Input, progress: &Progress) -> Result<Self, Vec<SolverError>> {
        let input = input.check()?;
        progress.expect(2 * input.positions_to_label());
        let spaces = facts::solve_spaces(input.spaces, progress);
        // Positions are solved one at a time, so that only one table is in memory.
        let positions = input
            .positions
            .into_iter()
            .map(|(name, heaps)| (name, PositionFacts::solve(heaps, progress)));
        Ok(Self {
            spaces,
            positions: positions.collect(),
        })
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
        (!self.spaces.is_empty()).then(|| tables::overview(self, language))
    }

    fn cases(&self, paths: &FactPaths, language: &Language) -> Vec<Cases> {
        vec![cases::positions_read(self, paths, language)]
    }
}

impl Nim {
    /// Returns the positions that a figure or a table lists under `positions`.
    fn listed(&self, names: &[String]) -> Result<Vec<&PositionFacts>, SolverError> {
        if names.is_empty() {
            let error = SolverError::new(
                "`positions` is empty",
                "list some of the names under [input.positions]",
            );
            return Err(error.at(&["positions"]));
        }
        each_named(&self.positions, "positions", "position", names)
    }

    /// Returns all the spaces, for a figure or a table that shows them. There must be at least one.
    fn every_space(&self) -> Result<impl Iterator<Item = &SpaceFacts>, SolverError> {
        if self.spaces.is_empty() {
            let hint = "add one to the module: [input.spaces.NAME], with `heaps` and `max`";
            return Err(SolverError::new(
                "the module's input has no space to show",
                hint,
            ));
        }
        Ok(self.spaces.values())
    }
}

/// Returns the name of a space, such as "3 heaps of 0 to 10".
fn space_label(space: &SpaceFacts, language: &Language) -> String {
    language.message(
        "nim.space",
        &[("heaps", space.heaps.into()), ("max", space.max.into())],
    )
}

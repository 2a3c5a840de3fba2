//! Nim: whole spaces and single positions, solved in normal play and in misère.
//!
//! A *space* is every position with a number of heaps up to a size. `input` checks the limits,
//! `game` solves, and `facts` names the results. `binary` and `move_rule` hold the moves that
//! Bouton's rule recommends. With `positions.deal = [7, 5, 3]`, the fact
//! `positions.deal.normal.lost` is false, and `positions.deal.binary_sum` is 1.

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

use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;

use self::card::CardKeys;
use self::facts::{PositionFacts, SpaceFacts};
use self::figures::FigureKind;
use self::input::{Input, check_position, check_space};
use self::tables::TableKind;
use super::heaps::positions_up_to;
use super::{
    Card, Cases, FactPaths, SolverError, View, ViewKeys, Views, check_each, each_named, fail_on,
    solve_each,
};
use crate::base::diagnostic::Diagnostic;
use crate::base::progress::Progress;
use crate::figure::{Figure, Table};
use crate::locale::Language;

pub(super) const NAME: &str = "nim";

#[derive(Serialize)]
pub(crate) struct Nim {
    spaces: IndexMap<String, SpaceFacts>,
    positions: IndexMap<String, PositionFacts>,
}

impl Nim {
    pub(super) fn solve(input: Input, progress: &Progress) -> Result<Self, Vec<SolverError>> {
        let mut errors = Vec::new();
        let spaces = check_each("spaces", input.spaces, &mut errors, check_space);
        let positions = check_each("positions", input.positions, &mut errors, check_position);
        fail_on(errors)?;
        // Each position is labelled twice: in normal play and in misère.
        let in_spaces = spaces.values().map(|space| space.positions());
        let in_positions = positions.values().map(|heaps| positions_up_to(heaps));
        progress.expect(2 * in_spaces.chain(in_positions).sum::<u64>());
        let spaces = facts::solve_spaces(spaces, progress);
        let positions = solve_each(positions, |heaps| PositionFacts::solve(heaps, progress));
        Ok(Self { spaces, positions })
    }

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

impl Views for Nim {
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
        (!self.spaces.is_empty()).then(|| tables::overview(self, language))
    }

    fn cases(&self, paths: &FactPaths, language: &Language) -> Vec<Cases> {
        vec![cases::positions_read(self, paths, language)]
    }
}

//! Knapsack: the greedy choice against the exact one.
//!
//! A *cargo* is a capacity and a list of items, and a *load* is a choice among them. `input` checks
//! the cargos, `packing` solves them, and `facts` names the results. With `cargos.a = { capacity =
//! 50, weights = [10, 20, 30], values = [60, 100, 120] }`, the fact `cargos.a.greedy.value` is 160,
//! and `cargos.a.optimal.value` is 220.

mod card;
mod cases;
mod facts;
mod figures;
mod input;
mod packing;
mod tables;
#[cfg(test)]
mod tests;
mod words;

use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;

use self::card::CardKeys;
use self::facts::{CargoFacts, SpaceFacts};
use self::figures::FigureKind;
use self::input::{CargoInput, Input, SpaceInput};
use self::packing::{Cargo, CargoSpace};
use self::tables::TableKind;
use super::{
    Card, Cases, FactPaths, SolverError, View, ViewKeys, Views, check_each, fail_on, named,
    solve_each,
};
use crate::base::diagnostic::Diagnostic;
use crate::base::progress::Progress;
use crate::figure::{Figure, Table};
use crate::locale::Language;

pub(super) const NAME: &str = "knapsack";

#[derive(Serialize)]
pub(crate) struct Knapsack {
    cargos: IndexMap<String, CargoFacts>,
    spaces: IndexMap<String, SpaceFacts>,
}

impl Knapsack {
    pub(super) fn solve(input: Input, progress: &Progress) -> Result<Self, Vec<SolverError>> {
        if input.cargos.is_empty() && input.spaces.is_empty() {
            let hint = "add `[input.cargos.NAME]` with `capacity`, `weights` and `values`";
            return Err(SolverError::new("there is nothing to solve", hint).into());
        }
        let mut errors = Vec::new();
        let cargos = check_each("cargos", input.cargos, &mut errors, CargoInput::check);
        let spaces = check_each("spaces", input.spaces, &mut errors, SpaceInput::check);
        fail_on(errors)?;
        let cells = cargos.values().map(Cargo::cells);
        let census_work = spaces.values().map(CargoSpace::work);
        progress.expect(cells.chain(census_work).sum());
        let cargos = solve_each(cargos, |cargo| CargoFacts::new(cargo, progress));
        let mut earlier = Vec::new();
        let spaces = solve_each(spaces, |space| {
            let facts = SpaceFacts::new(space, &earlier, progress);
            earlier.push(space);
            facts
        });
        Ok(Self { cargos, spaces })
    }

    /// Looks up the cargo that a figure, table or card names. It must have items to show.
    fn shown(&self, name: &str) -> Result<&CargoFacts, SolverError> {
        let facts = named(&self.cargos, "cargo", name)?;
        if facts.cargo.count() == 0 {
            let message = format!("the cargo `{name}` has no items to show");
            return Err(SolverError::new(
                message,
                "give it weights and values, or show another cargo",
            ));
        }
        Ok(facts)
    }
}

impl Views for Knapsack {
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
        vec![cases::cargos_read(self, paths, language)]
    }
}

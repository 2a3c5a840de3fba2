//! Knapsack: the greedy choice against the exact one.

mod card;
mod cases;
mod facts;
mod figures;
mod input;
mod packing;
mod tables;
#[cfg(test)]
mod tests;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use self::facts::{CargoFacts, SpaceFacts};
use self::input::{Checked, Input};
use self::packing::{Cargo, CargoSpace, Load};
use super::{Card, Cases, FactPaths, SolverError, Topic, named};
use crate::base::progress::Progress;
use crate::facts::Fact;
use crate::figure::{Figure, Table};
use crate::locale::Language;

#[derive(Serialize)]
pub(crate) struct Knapsack {
    cargos: IndexMap<String, CargoFacts>,
    spaces: IndexMap<String, SpaceFacts>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum FigureKind {
    Ships { cargo: String },
    LastCell { cargo: String },
    Trace { cargo: String },
    Losses { space: String },
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum TableKind {
    Items { cargo: String },
    Cells { cargo: String },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CardKeys {
    cargo: String,
}

impl Knapsack {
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

impl Topic for Knapsack {
    const NAME: &'static str = "knapsack";
    type Input = Input;
    type Figure = FigureKind;
    type Table = TableKind;
    type Card = CardKeys;

    fn solve(input: Input, progress: &Progress) -> Result<Self, Vec<SolverError>> {
        let Checked { cargos, spaces } = input.check()?;
        let cells = cargos.values().map(Cargo::cells);
        let census_work = spaces.values().map(CargoSpace::work);
        progress.expect(cells.chain(census_work).sum());
        let in_order: Vec<CargoSpace> = spaces.values().copied().collect();
        let census = |place, space| SpaceFacts::new(space, &in_order[..place], progress);
        // Inputs are solved one at a time, so that two large tables are never in memory together.
        Ok(Self {
            cargos: cargos
                .into_iter()
                .map(|(name, cargo)| (name, CargoFacts::new(cargo, progress)))
                .collect(),
            spaces: spaces
                .into_iter()
                .enumerate()
                .map(|(place, (name, space))| (name, census(place, space)))
                .collect(),
        })
    }

    fn figure(&self, figure: &FigureKind, language: &Language) -> Result<Figure, SolverError> {
        match figure {
            FigureKind::Ships { cargo } => figures::ships(self.shown(cargo)?, language),
            FigureKind::LastCell { cargo } => figures::last_cell(self.shown(cargo)?, language),
            FigureKind::Trace { cargo } => figures::trace(self.shown(cargo)?, language),
            FigureKind::Losses { space } => {
                figures::losses(&named(&self.spaces, "space", space)?.census, language)
            }
        }
    }

    fn table(&self, table: &TableKind, language: &Language) -> Result<Table, SolverError> {
        match table {
            TableKind::Items { cargo } => tables::items(self.shown(cargo)?, language),
            TableKind::Cells { cargo } => tables::cells(&self.shown(cargo)?.cargo, language),
        }
    }

    fn card(&self, card: &CardKeys, language: &Language) -> Result<Card, SolverError> {
        card::card(self.shown(&card.cargo)?, language)
    }

    fn overview(&self, language: &Language) -> Option<Table> {
        let censuses = self.spaces.values().map(|space| &space.census);
        (!self.spaces.is_empty()).then(|| tables::overview(censuses, language))
    }

    fn cases(&self, paths: &FactPaths, language: &Language) -> Vec<Cases> {
        vec![cases::cargos_read(self, paths, language)]
    }
}

/// Describes a load in words, under the name that `key` has in `ui.toml`.
fn describe(key: &str, load: &Load, language: &Language) -> String {
    let items = Fact::List(
        load.items
            .iter()
            .map(|number| Fact::from(*number))
            .collect(),
    );
    let name = language.word(key).into();
    let values = [
        ("name", name),
        ("crates", items),
        ("mass", load.weight.into()),
        ("value", load.value.into()),
    ];
    language.message("knapsack.load", &values)
}

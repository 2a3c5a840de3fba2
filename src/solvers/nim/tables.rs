//! The tables of spaces and of positions.

use serde::Deserialize;

use super::facts::SpaceFacts;
use super::{NAME, Nim};
use crate::figure::Table;
use crate::locale::Language;
use crate::solvers::SolverError;
use crate::solvers::heaps::{Column, space_label, table_of};

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum TableKind {
    /// How often the rule and normal play disagree, in every space.
    Comparison {},
    /// Who wins each position, in both games.
    Verdicts { positions: Vec<String> },
}

const POSITIONS: Column<SpaceFacts> = ("nim.positions", |space| Some(space.positions));

impl TableKind {
    pub(super) fn fill(&self, nim: &Nim, language: &Language) -> Result<Table, SolverError> {
        match self {
            Self::Comparison {} => {
                let columns = [
                    POSITIONS,
                    ("nim.disagreements", |space| {
                        Some(space.normal.disagreements)
                    }),
                ];
                Ok(of_spaces(nim.every_space()?, &columns, language))
            }
            Self::Verdicts { positions } => {
                let verdict = |lost| language.word(if lost { "nim.lost" } else { "nim.won" });
                let rows = nim.listed(positions)?.into_iter().map(|position| {
                    let [normal, misere] =
                        [position.normal.lost, position.misere.lost].map(verdict);
                    vec![language.show(position.heaps.clone()), normal, misere]
                });
                let head =
                    ["nim.position", "nim.normal", "nim.misere"].map(|key| language.word(key));
                Ok(Table {
                    head: head.into(),
                    rows: rows.collect(),
                })
            }
        }
    }
}

pub(super) fn overview(nim: &Nim, language: &Language) -> Table {
    let columns = [
        POSITIONS,
        ("nim.lost_in_normal", |space| Some(space.normal.lost)),
        ("nim.disagreements_in_normal", |space| {
            Some(space.normal.disagreements)
        }),
        ("nim.disagreements_in_misere", |space| {
            Some(space.misere.counts.disagreements)
        }),
    ];
    of_spaces(nim.spaces.values(), &columns, language)
}

fn of_spaces<'a>(
    spaces: impl Iterator<Item = &'a SpaceFacts>,
    columns: &[Column<SpaceFacts>],
    language: &Language,
) -> Table {
    let label = |space: &SpaceFacts| space_label(NAME, space.heaps, space.max, language);
    let rows = spaces.map(|space| (label(space), space));
    table_of("nim.heaps", rows, columns, language)
}

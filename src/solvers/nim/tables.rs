//! The tables of spaces and of positions.

use serde::Deserialize;

use super::facts::SpaceFacts;
use super::{NAME, Nim};
use crate::facts::Fact;
use crate::figure::Table;
use crate::locale::Language;
use crate::solvers::SolverError;
use crate::solvers::heaps::space_label;

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum TableKind {
    /// How often the rule and normal play disagree, in every space.
    Comparison {},
    /// Who wins each position, in both games.
    Verdicts { positions: Vec<String> },
}

/// A heading's key in `ui.toml`, and the number under it.
type Column = (&'static str, fn(&SpaceFacts) -> u64);

const POSITIONS: Column = ("nim.positions", |space| space.positions);

impl TableKind {
    pub(super) fn fill(&self, nim: &Nim, language: &Language) -> Result<Table, SolverError> {
        match self {
            Self::Comparison {} => {
                let columns = [
                    POSITIONS,
                    ("nim.disagreements", |space| space.normal.disagreements),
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
        ("nim.lost_in_normal", |space| space.normal.lost),
        ("nim.disagreements_in_normal", |space| {
            space.normal.disagreements
        }),
        ("nim.disagreements_in_misere", |space| {
            space.misere.counts.disagreements
        }),
    ];
    of_spaces(nim.spaces.values(), &columns, language)
}

fn of_spaces<'a>(
    spaces: impl Iterator<Item = &'a SpaceFacts>,
    columns: &[Column],
    language: &Language,
) -> Table {
    let head = ["nim.heaps"]
        .into_iter()
        .chain(columns.iter().map(|(key, _)| *key));
    let row = |space: &SpaceFacts| {
        let numbers = columns.iter().map(|(_, number)| number(space).into());
        [Fact::from(space_label(
            NAME,
            space.heaps,
            space.max,
            language,
        ))]
        .into_iter()
        .chain(numbers)
        .collect()
    };
    let head = head.map(|key| language.word(key)).collect();
    Table::of_facts(head, spaces.map(row), language)
}

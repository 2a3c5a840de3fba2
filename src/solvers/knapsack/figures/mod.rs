//! The figures that a knapsack module can ask for under `[figures.NAME]`.
//!
//! `kind = "ships"` draws the greedy load beside the best one. `"last-cell"` and `"trace"` draw the
//! table as a `grid` with arrows, and `"losses"` is a chart over a whole space.

mod grid;
mod losses;
mod ships;

use serde::Deserialize;

use super::Knapsack;
use crate::figure::Figure;
use crate::locale::Language;
use crate::solvers::{SolverError, named};

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum FigureKind {
    Ships { cargo: String },
    LastCell { cargo: String },
    Trace { cargo: String },
    Losses { space: String },
}

impl FigureKind {
    pub(super) fn draw(
        &self,
        solved: &Knapsack,
        language: &Language,
    ) -> Result<Figure, SolverError> {
        match self {
            Self::Ships { cargo } => ships::draw(solved.shown(cargo)?, language),
            Self::LastCell { cargo } => grid::last_cell(solved.shown(cargo)?, language),
            Self::Trace { cargo } => grid::trace(solved.shown(cargo)?, language),
            Self::Losses { space } => {
                losses::draw(&named(&solved.spaces, "space", space)?.census, language)
            }
        }
    }
}

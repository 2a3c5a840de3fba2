//! The kinds of figure that a Nim module may ask for.

mod columns;
mod distribution;
mod pattern;

use serde::Deserialize;

use super::Nim;
use crate::figure::Figure;
use crate::locale::Language;
use crate::solvers::{SolverError, named};

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum FigureKind {
    /// A position's stones beside their digits, without words.
    Emblem { position: String },
    /// Heaps with their binary digits below.
    Columns { positions: Vec<String> },
    /// The columns of a position, and of the result of each of its winning moves in normal play.
    WinningMoves { position: String },
    /// Positions by their number of winning moves, in one space or in all.
    Distribution { space: Option<String> },
    /// Which third heap makes each pair of heaps lost.
    LostPattern { space: String },
}

impl FigureKind {
    pub(super) fn draw(&self, nim: &Nim, language: &Language) -> Result<Figure, SolverError> {
        let position = |name| named(&nim.positions, "position", name);
        let space = |name| named(&nim.spaces, "space", name);
        match self {
            Self::Emblem { position: name } => columns::emblem(position(name)?, language),
            Self::Columns { positions } => columns::side_by_side(&nim.listed(positions)?, language),
            Self::WinningMoves { position: name } => {
                columns::winning_moves(position(name)?, language)
            }
            Self::Distribution { space: Some(name) } => {
                distribution::draw([space(name)?], language)
            }
            Self::Distribution { space: None } => distribution::draw(nim.every_space()?, language),
            Self::LostPattern { space: name } => pattern::draw(space(name)?, language),
        }
    }
}

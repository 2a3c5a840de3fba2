//! The figures that a Nim module can ask for under `[figures.NAME]`.
//!
//! `kind = "columns"`, `"winning-moves"` and `"emblem"` draw heaps over their binary digits
//! (`columns`). `"lost-pattern"` draws the lost positions of three heaps (`pattern`), and
//! `"distribution"` is a chart.

mod columns;

mod pattern;

use serde::Deserialize;

use super::facts::SpaceFacts;
use super::{NAME, Nim};
use crate::figure::Figure;
use crate::locale::Language;
use crate::solvers::heaps::{distribution, space_label};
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
            Self::Distribution { space: Some(name) } => distributions([space(name)?], language),
            Self::Distribution { space: None } => distributions(nim.every_space()?, language),
            Self::LostPattern { space: name } => pattern::draw(space(name)?, language),
        }
    }
}

/// Draws a panel for each space. They share one legend.
fn distributions<'a>(
    spaces: impl IntoIterator<Item = &'a SpaceFacts>,
    language: &Language,
) -> Result<Figure, SolverError> {
    let (mut panels, mut legend) = (Vec::new(), Vec::new());
    for space in spaces {
        let heading = space_label(NAME, space.heaps, space.max, language);
        let counts = [&space.normal, &space.misere.counts].map(|play| &play.by_winning_moves[..]);
        let figure = distribution(NAME, heading, counts, language)?;
        panels.extend(figure.panels);
        legend = figure.legend;
    }
    Ok(Figure { panels, legend })
}

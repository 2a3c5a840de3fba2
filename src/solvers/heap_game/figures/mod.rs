//! The figures that a module of heap games can ask for under `[figures.NAME]`.
//!
//! `kind = "lost-positions"` draws a `board` of two heaps, `"grundy"` the values of one heap, and
//! `"emblem"` one position without words. `"distribution"` is a chart that Nim has too.

mod board;

mod emblem;
mod grundy;

use serde::Deserialize;

use super::{HeapGame, NAME};
use crate::figure::Figure;
use crate::locale::Language;
use crate::solvers::heaps::{distribution, space_label};
use crate::solvers::{SolverError, named};

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum FigureKind {
    /// A position, without words.
    Emblem { position: String },
    /// Positions by their number of winning moves.
    Distribution { game: String },
    /// The lost positions of two heaps, and the moves from one position.
    LostPositions {
        game: String,
        max: Option<u64>,
        #[serde(default)]
        misere: bool,
        position: Option<String>,
    },
    /// The Grundy values of one heap, with one period on each line.
    Grundy { game: String, max: Option<usize> },
}

impl FigureKind {
    pub(super) fn draw(
        &self,
        solved: &HeapGame,
        language: &Language,
    ) -> Result<Figure, SolverError> {
        let find_game = |name: &str| named(&solved.games, "game", name);
        let find_position = |name: &str| named(&solved.positions, "position", name);
        match self {
            Self::Emblem { position } => {
                let position = find_position(position)?;
                emblem::draw(position, solved.game_of(position), language)
            }
            Self::Distribution { game } => {
                let game = find_game(game)?;
                let (Some(normal), Some(misere)) = (&game.normal, &game.misere) else {
                    return Err(needs("a game with `moves`"));
                };
                let heading = space_label(NAME, game.heaps, game.max, language);
                let counts = [normal, misere].map(|play| &play.by_winning_moves[..]);
                distribution(NAME, heading, counts, language)
            }
            Self::LostPositions {
                game,
                max,
                misere,
                position,
            } => {
                let game = find_game(game)?;
                let position = position.as_deref().map(find_position).transpose()?;
                if position.is_some_and(|position| solved.game_of(position).rules != game.rules) {
                    let message = "this position is of a game with other moves";
                    let error = SolverError::new(message, "name a position of the figure's game");
                    return Err(error.at(&["position"]));
                }
                board::draw(game, *max, *misere, position, language)
            }
            Self::Grundy { game, max } => grundy::draw(find_game(game)?, *max, language),
        }
    }
}

/// Returns the error for a figure that cannot show the kind of game that it names.
fn needs(kind: &str) -> SolverError {
    let message = format!("this figure can be drawn only for {kind}");
    SolverError::new(message, "name another game, or use another `kind`").at(&["game"])
}

/// Returns the error for a figure's `max` that is above its game's.
fn beyond_game(max: u64) -> SolverError {
    let message = format!("the game was solved only up to {max}");
    SolverError::new(message, "lower the figure's `max`, or raise the game's").at(&["max"])
}

//! Positions counted by their winning moves, normal play beside misère.

use super::needs;
use crate::facts::Fact;
use crate::figure::{Chart, Figure, Series};
use crate::locale::Language;
use crate::solvers::SolverError;
use crate::solvers::heap_game::facts::{Counts, GameFacts};
use crate::solvers::heap_game::space_label;

pub(super) fn draw(game: &GameFacts, language: &Language) -> Result<Figure, SolverError> {
    let (Some(normal), Some(misere)) = (&game.normal, &game.misere) else {
        return Err(needs("a game with `moves`"));
    };
    let bars = (normal.by_winning_moves.len()).max(misere.by_winning_moves.len());
    let series = |key: &str, counts: &Counts| {
        let count = |moves: usize| counts.by_winning_moves.get(moves).copied().unwrap_or(0);
        Series::new(language.word(key), (0..bars).map(count))
    };
    let chart = Chart {
        x: (0..bars).map(Fact::from).collect(),
        series: vec![
            series("heap-game.normal", normal),
            series("heap-game.misere", misere),
        ],
        x_title: language.word("heap-game.winning_moves"),
        y_title: language.word("heap-game.positions"),
        logarithmic: false,
    };
    Ok(chart.bars_in_rows(Some(space_label(game.heaps, game.max, language)), language)?)
}

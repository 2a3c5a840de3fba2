//! The facts of the positions that a module names.

use serde::Serialize;

use super::facts::GameFacts;
use super::game::{LabelTable, Play, binary_sum};
use super::input::Position;
use super::{Rules, tuple};
use crate::base::ordering::distinct;
use crate::facts::Tuple;
use crate::solvers::heaps::{Verdict, largest};

#[derive(Serialize)]
pub(super) struct PositionFacts {
    pub game: String,
    pub heaps: Tuple,
    pub normal: Verdict,
    /// Grundy values say nothing of misère, so an octal game has no verdict there.
    misere: Option<Verdict>,
    /// The value of each heap of an octal game.
    grundy: Option<Vec<u32>>,
    binary_sum: Option<u32>,
    /// The distinct values one move away, in rising order.
    option_values: Option<Vec<u32>>,
}

impl PositionFacts {
    pub(super) fn solve(Position { game: name, heaps }: Position, game: &GameFacts) -> Self {
        match &game.rules {
            Rules::Moves(moves) => {
                let [normal, misere] = [Play::Normal, Play::Misere].map(|play| {
                    let table = LabelTable::solve(moves, &heaps, play, &|_| ());
                    Verdict::new(table.is_lost(&heaps), table.winning_moves(&heaps))
                });
                Self {
                    game: name,
                    heaps: tuple(heaps),
                    normal,
                    misere: Some(misere),
                    grundy: None,
                    binary_sum: None,
                    option_values: None,
                }
            }
            Rules::Octal(octal) => {
                let values = game.grundy();
                let sum = binary_sum(&heaps, values);
                let options = octal.options(&heaps);
                let option_values = distinct(options.map(|option| binary_sum(&option, values)));
                Self {
                    game: name,
                    normal: Verdict::new(sum == 0, octal.winning_moves(&heaps, values)),
                    misere: None,
                    grundy: Some(heaps.iter().map(|size| values[*size as usize]).collect()),
                    binary_sum: Some(sum),
                    option_values: Some(option_values),
                    heaps: tuple(heaps),
                }
            }
        }
    }

    pub(super) fn sizes(&self) -> &[u64] {
        &self.heaps.items
    }

    pub(super) fn largest(&self) -> u64 {
        largest(self.sizes())
    }
}

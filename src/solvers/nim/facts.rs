//! Solves checked input into the facts that pages may name.

use indexmap::IndexMap;
use serde::Serialize;

use super::binary;
use super::game::{Census, LabelTable, Play, Space, Tally, binary_sum, census};
use super::move_rule::move_disagreements;
use crate::base::parallel;
use crate::base::progress::Progress;
use crate::facts::Tuple;
use crate::solvers::heaps::{Verdict, positions_up_to, tuple};

/// The limit on the memory of all the spaces that are solved at the same time. The others wait.
const MAX_MEMORY: u64 = 2 << 30;

#[derive(Serialize)]
pub(super) struct SpaceFacts {
    pub heaps: usize,
    pub max: u64,
    digits: u32,
    pub positions: u64,
    pub normal: Counts,
    pub misere: MisereCounts,
    /// Whether the space is small enough to have `move_disagreements`.
    pub moves_compared: bool,
    move_disagreements: Option<u64>,
}

/// The counts over a space in one game.
#[derive(Serialize)]
pub(super) struct Counts {
    pub lost: u64,
    pub disagreements: u64,
    pub by_winning_moves: Vec<u64>,
    won_with_even_moves: u64,
}

#[derive(Serialize)]
pub(super) struct MisereCounts {
    #[serde(flatten)]
    pub counts: Counts,
    single_stone_disagreements: u64,
    misere_rule_disagreements: u64,
}

#[derive(Serialize)]
pub(super) struct PositionFacts {
    pub heaps: Tuple,
    pub binary_sum: u64,
    rule_moves: Vec<Tuple>,
    pub normal: Verdict,
    pub misere: Verdict,
}

pub(super) fn solve_spaces(
    spaces: IndexMap<String, Space>,
    progress: &Progress,
) -> IndexMap<String, SpaceFacts> {
    let mut solved = IndexMap::new();
    let spaces = Vec::from_iter(spaces);
    for batch in batches(spaces, |(_, space)| space.working_memory(), MAX_MEMORY) {
        let solve = |(name, space)| (name, SpaceFacts::solve(space, progress));
        solved.extend(parallel::map(batch, solve));
    }
    solved
}

/// Splits `items`, in order, into runs that weigh at most `limit` each. No single item may weigh
/// more.
fn batches<T>(items: Vec<T>, weight: impl Fn(&T) -> u64, limit: u64) -> Vec<Vec<T>> {
    let mut batches: Vec<Vec<T>> = Vec::new();
    let mut load = 0;
    for item in items {
        let weight = weight(&item);
        match batches.last_mut() {
            Some(batch) if load + weight <= limit => {
                batch.push(item);
                load += weight;
            }
            _ => {
                batches.push(vec![item]);
                load = weight;
            }
        }
    }
    batches
}

impl SpaceFacts {
    fn solve(space: Space, progress: &Progress) -> Self {
        let Census { normal, misere } = census(space, &|labelled| progress.advance(labelled));
        let move_disagreements = move_disagreements(space);
        Self {
            moves_compared: move_disagreements.is_some(),
            move_disagreements,
            heaps: space.heaps(),
            max: space.max(),
            digits: binary::digits(space.max()),
            positions: space.positions(),
            normal: normal.into(),
            misere: MisereCounts {
                single_stone_disagreements: misere.single_stone_disagreements,
                misere_rule_disagreements: misere.misere_rule_disagreements,
                counts: misere.into(),
            },
        }
    }
}

impl From<Tally> for Counts {
    fn from(tally: Tally) -> Self {
        let with_even_moves: u64 = tally.by_winning_moves.iter().step_by(2).sum();
        Self {
            lost: tally.lost,
            disagreements: tally.disagreements,
            by_winning_moves: tally.by_winning_moves,
            won_with_even_moves: with_even_moves - tally.lost,
        }
    }
}

impl PositionFacts {
    /// Judges a position by solving all that play can reach from it. Their number is the product of
    /// each heap's size + 1.
    pub(super) fn solve(heaps: Vec<u64>, progress: &Progress) -> Self {
        let [normal, misere] = [Play::Normal, Play::Misere].map(|play| {
            let table = LabelTable::solve(&heaps, play)
                .expect("the input was checked against the limit of a table");
            progress.advance(positions_up_to(&heaps));
            Verdict::new(table.is_lost(&heaps), table.winning_moves(&heaps))
        });
        Self {
            binary_sum: binary_sum(&heaps),
            rule_moves: binary::rule_moves(&heaps).into_iter().map(tuple).collect(),
            heaps: tuple(heaps),
            normal,
            misere,
        }
    }

    pub(super) fn sizes(&self) -> &[u64] {
        &self.heaps.items
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_batch_ends_where_the_next_item_would_not_fit() {
        let split = batches(vec![3, 7, 1, 10, 4, 4, 4], |weight| *weight, 10);
        assert_eq!(split, [&[3, 7][..], &[1], &[10], &[4, 4], &[4]]);
    }
}

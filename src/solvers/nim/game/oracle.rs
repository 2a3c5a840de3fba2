//! The reference for tests: a solver that tries every move, and Bouton's rules applied to one
//! position at a time.

use proptest::prelude::*;

use super::{Play, Tally};

pub(super) struct SolvedPosition {
    pub(super) position: Vec<u64>,
    pub(super) lost: bool,
    pub(super) winning_moves: Vec<Vec<u64>>,
}

pub(super) fn solve(maxima: &[u64], play: Play) -> Vec<SolvedPosition> {
    let mut solved: Vec<SolvedPosition> = Vec::new();
    let mut lost: Vec<bool> = Vec::new();
    for index in 0..maxima.iter().map(|&max| max as usize + 1).product() {
        let mut position = Vec::new();
        let mut winning_moves = Vec::new();
        let mut stride = 1;
        for &max in maxima {
            let size = index / stride % (max as usize + 1);
            let reached = (1..=size).map(|taken| index - taken * stride);
            winning_moves.extend(
                reached
                    .filter(|&next| lost[next])
                    .map(|next| solved[next].position.clone()),
            );
            position.push(size as u64);
            stride *= max as usize + 1;
        }
        lost.push(if index == 0 {
            play == Play::Normal
        } else {
            winning_moves.is_empty()
        });
        solved.push(SolvedPosition {
            position,
            lost: lost[index],
            winning_moves,
        });
    }
    solved
}

pub(super) fn tally(heaps: usize, max: u64, play: Play) -> Tally {
    let solved = solve(&vec![max; heaps], play);
    let count = |wanted: &dyn Fn(&SolvedPosition) -> bool| {
        solved.iter().filter(|solved| wanted(solved)).count() as u64
    };
    let disagrees = |solved: &SolvedPosition| {
        solved.lost != (solved.position.iter().fold(0, |sum, size| sum ^ size) == 0)
    };
    let single_stones = |solved: &SolvedPosition| solved.position.iter().all(|&size| size <= 1);
    Tally {
        lost: count(&|solved| solved.lost),
        by_winning_moves: (0..=heaps)
            .map(|moves| count(&|solved| solved.winning_moves.len() == moves))
            .collect(),
        disagreements: count(&disagrees),
        single_stone_disagreements: count(&|solved| disagrees(solved) && single_stones(solved)),
        misere_rule_disagreements: count(&|solved| disagrees(solved) != single_stones(solved)),
    }
}

/// Generates heap maxima whose lines end just before, on and just after the end of a word, or of an
/// equal part of a word.
pub(super) fn edge_max() -> impl Strategy<Value = u64> {
    (
        prop::sample::select(&[8u64, 16, 21, 32, 64, 128][..]),
        0..3u64,
    )
        .prop_map(|(side, offset)| side + offset - 2)
}

//! The facts of each kind of input.

use rayon::prelude::*;
use serde::Serialize;

use super::blocks::{MAX_DEPTH, MAX_LEAVES};
use super::game::{GameTree, Order, OrderingCensus, Outcome, ROOT};
use super::input::SeededSpec;
use crate::base::progress::Progress;
use crate::solvers::SolverError;

const MAX_LISTED_MOVES: usize = 100;

/// The facts of one tree.
#[derive(Serialize)]
pub(super) struct TreeFacts {
    /// The minimax value of the root.
    pub value: i64,
    pub leaves: usize,
    pub depth: usize,
    /// The number of leaves that alpha-beta examines.
    pub visited: ByOrder<usize>,
    /// The value that alpha-beta finds.
    found: ByOrder<i64>,
    /// The minimax value of each of MAX's first moves, unless there are too many to list.
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<i64>>,
    /// The tree itself, if it is small enough to draw.
    #[serde(skip)]
    tree: Option<GameTree>,
}

/// One result for each order of the moves.
#[derive(Serialize)]
pub(super) struct ByOrder<T> {
    given: T,
    best: T,
    worst: T,
}

impl<T: Copy> ByOrder<T> {
    /// Takes one part of each outcome. `outcomes` must be in the order of `Order::ALL`.
    fn new(outcomes: &[Outcome], part: impl Fn(&Outcome) -> T) -> Self {
        Self {
            given: part(&outcomes[0]),
            best: part(&outcomes[1]),
            worst: part(&outcomes[2]),
        }
    }

    pub(super) fn of(&self, order: Order) -> T {
        match order {
            Order::Given => self.given,
            Order::Best => self.best,
            Order::Worst => self.worst,
        }
    }
}

impl TreeFacts {
    pub(super) fn new(tree: GameTree, progress: &Progress) -> Self {
        let outcomes: Vec<Outcome> = Order::ALL
            .par_iter()
            .map(|order| tree.alpha_beta(*order))
            .collect();
        progress.advance(tree.leaves() as u64);
        let first_moves = tree.children(ROOT);
        let moves = (first_moves.len() <= MAX_LISTED_MOVES)
            .then(|| first_moves.map(|child| tree.value(child)).collect());
        let is_drawable = tree.leaves() <= MAX_LEAVES && tree.depth() <= MAX_DEPTH;
        Self {
            value: tree.value(ROOT),
            leaves: tree.leaves(),
            depth: tree.depth(),
            visited: ByOrder::new(&outcomes, |outcome| outcome.visited),
            found: ByOrder::new(&outcomes, |outcome| outcome.value),
            moves,
            tree: is_drawable.then_some(tree),
        }
    }

    pub(super) fn drawable(&self) -> Result<&GameTree, SolverError> {
        self.tree.as_ref().ok_or_else(|| {
            SolverError::too_large(format!("{MAX_LEAVES} leaves and a depth of {MAX_DEPTH}"))
        })
    }
}

/// The facts of alpha-beta under every ordering of one tree's moves.
#[derive(Serialize)]
pub(super) struct Orderings {
    pub count: u64,
    leaves: usize,
    disagreements: u64,
    pub fewest: usize,
    pub most: usize,
    average: f64,
    pub by_visited: Vec<u64>,
}

impl Orderings {
    pub(super) fn new(tree: &GameTree, progress: &Progress) -> Self {
        let OrderingCensus {
            by_visited,
            disagreements,
        } = OrderingCensus::take(tree, |steps| progress.advance(steps));
        let count: u64 = by_visited.iter().sum();
        let total: u64 = by_visited
            .iter()
            .zip(0..)
            .map(|(orderings, visited)| orderings * visited)
            .sum();
        Self {
            count,
            leaves: tree.leaves(),
            disagreements,
            fewest: by_visited
                .iter()
                .position(|orderings| *orderings > 0)
                .unwrap_or(0),
            most: by_visited
                .iter()
                .rposition(|orderings| *orderings > 0)
                .unwrap_or(0),
            average: total as f64 / count as f64,
            by_visited,
        }
    }
}

/// The facts of seeded trees with the same branching, at every depth from 1.
#[derive(Serialize)]
pub(super) struct Growth {
    branching: usize,
    depth: usize,
    pub trees: Vec<TreeFacts>,
}

impl Growth {
    pub(super) fn new(deepest: SeededSpec, progress: &Progress) -> Self {
        let trees = deepest
            .series()
            .map(|seeded| TreeFacts::new(seeded.build(), progress))
            .collect();
        Self {
            branching: deepest.branching,
            depth: deepest.depth,
            trees,
        }
    }
}

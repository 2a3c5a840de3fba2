//! The facts of each kind of input.

use serde::Serialize;

use super::blocks::{MAX_DEPTH, MAX_LEAVES};
use super::game::{GameTree, Method, NestedTree, Order, OrderingCensus, Outcome, ROOT, Trace};
use super::input::{SeededSpec, TreeSpec};
use crate::base::parallel;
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
    /// What follows each of MAX's first moves, if the tree is small enough to draw.
    #[serde(skip_serializing_if = "Option::is_none")]
    branches: Option<Vec<Branch>>,
    /// Whether the tree comes from a seed.
    generated: bool,
    /// The number of moves at every turn of a generated tree.
    #[serde(skip)]
    pub branching: Option<usize>,
    #[serde(skip)]
    pub identity: Identity,
    /// The tree itself, if it is small enough to draw.
    #[serde(skip)]
    tree: Option<GameTree>,
}

/// MIN's replies to one of MAX's first moves.
#[derive(Serialize)]
struct Branch {
    /// The minimax value of each reply.
    replies: Vec<i64>,
    /// How many of them alpha-beta searches, with the moves as given, before it skips the rest.
    searched: usize,
}

impl Branch {
    fn all_of(tree: &GameTree) -> Vec<Self> {
        let bounds = Trace::record(tree, Method::AlphaBeta).bounds;
        let branch = |node| Self {
            replies: tree.children(node).map(|reply| tree.value(reply)).collect(),
            searched: bounds[tree.children(node)].iter().flatten().count(),
        };
        tree.children(ROOT).map(branch).collect()
    }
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
    pub(super) fn new(spec: &TreeSpec, progress: &Progress) -> Self {
        let tree = spec.build();
        let outcomes = parallel::map(Order::ALL, |order| tree.alpha_beta(order));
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
            branches: is_drawable.then(|| Branch::all_of(&tree)),
            generated: spec.seeded().is_some(),
            branching: spec.seeded().map(|seeded| seeded.branching),
            identity: Identity::of(&tree, spec.seeded()),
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
    /// The name of the tree.
    tree: String,
    pub count: u64,
    pub leaves: usize,
    disagreements: u64,
    pub fewest: usize,
    pub most: usize,
    average: f64,
    pub by_visited: Vec<u64>,
    /// Whether an earlier entry of `orderings` has the same tree, apart from the order of its
    /// moves.
    pub repeated: bool,
    /// The tree with its moves sorted, which is the same for all of its orderings.
    #[serde(skip)]
    pub game: NestedTree,
}

impl Orderings {
    pub(super) fn new(name: String, tree: &GameTree, progress: &Progress) -> Self {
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
            tree: name,
            repeated: false,
            game: tree.written().sorted(),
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
    pub branching: usize,
    pub depth: usize,
    pub trees: Vec<TreeFacts>,
    /// The number of its trees that no earlier series holds.
    pub new_trees: usize,
}

impl Growth {
    pub(super) fn new(deepest: SeededSpec, progress: &Progress) -> Self {
        let trees: Vec<_> = deepest
            .series()
            .map(|seeded| TreeFacts::new(&TreeSpec::Seeded(seeded), progress))
            .collect();
        Self {
            branching: deepest.branching,
            depth: deepest.depth,
            new_trees: trees.len(),
            trees,
        }
    }
}

/// A generated tree with more leaves than this is compared by its seed, since comparing its leaves
/// would take too long.
const MAX_COMPARED_LEAVES: usize = 1 << 10;

/// What makes two trees the same case. Small trees are compared leaf by leaf, since two seeds may
/// give the same one.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Identity {
    Written(NestedTree),
    Generated(SeededSpec),
}

impl Identity {
    pub(super) fn of(tree: &GameTree, seeded: Option<SeededSpec>) -> Self {
        match seeded {
            Some(spec) if tree.leaves() > MAX_COMPARED_LEAVES => Self::Generated(spec),
            _ => Self::Written(tree.written()),
        }
    }
}

//! A search of a small tree, step by step, and what it knows at the end.

use super::search::{Action, Event, Search};
use super::{GameTree, Method, Node, Outcome, Player, ROOT, Rank, Window};

/// What a search has proved about a node's minimax value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    Exactly(Rank),
    AtMost(Rank),
    AtLeast(Rank),
}

impl Bound {
    pub(crate) fn rank(self) -> Rank {
        let (Self::Exactly(rank) | Self::AtMost(rank) | Self::AtLeast(rank)) = self;
        rank
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Enter,
    /// The search of `child` is finished. If `improves` is set, it is the best move so far.
    Evaluate {
        child: Node,
        bound: Bound,
        improves: bool,
    },
    /// These moves are skipped.
    Cut {
        moves: Vec<Node>,
    },
}

/// A step, the inner node that takes it, and the window after it.
pub(crate) struct TraceEntry {
    pub node: Node,
    pub player: Player,
    pub step: Step,
    pub window: Window,
}

pub(crate) struct Trace {
    pub entries: Vec<TraceEntry>,
    /// The bound proved for each node, or `None` if the node was skipped.
    pub bounds: Vec<Option<Bound>>,
    pub outcome: Outcome,
}

impl Trace {
    /// Searches the tree with its moves from left to right, and records every step.
    pub(crate) fn record(tree: &GameTree, method: Method) -> Self {
        let mut entries = Vec::new();
        let mut bounds = vec![None; tree.nodes()];
        let watch = |Event {
                         node,
                         player,
                         action,
                         window,
                     }| {
            let step = match action {
                Action::Enter => Step::Enter,
                Action::Cut { child } => Step::Cut {
                    moves: (child + 1..tree.children(node).end).collect(),
                },
                Action::Evaluate {
                    child,
                    rank,
                    improves,
                } => {
                    let bound = proved_bound(tree, &bounds, child, player.opponent(), rank);
                    bounds[child] = Some(bound);
                    Step::Evaluate {
                        child,
                        bound,
                        improves,
                    }
                }
            };
            entries.push(TraceEntry {
                node,
                player,
                step,
                window,
            });
        };
        let outcome = Search::run(tree, method, |_, _| 0, watch);
        bounds[ROOT] = Some(Bound::Exactly(tree.rank(ROOT)));
        Self {
            entries,
            bounds,
            outcome,
        }
    }
}

/// Returns what is proved when the search of `node` returns `rank`, given that the skipped moves
/// below it could have any value.
fn proved_bound(
    tree: &GameTree,
    bounds: &[Option<Bound>],
    node: Node,
    player: Player,
    rank: Rank,
) -> Bound {
    let least = value_assuming(tree, bounds, node, player, Rank::MIN);
    let most = value_assuming(tree, bounds, node, player, Rank::MAX);
    match (least == rank, most == rank) {
        (true, true) => Bound::Exactly(rank),
        (true, false) => Bound::AtLeast(rank),
        (false, _) => Bound::AtMost(rank),
    }
}

/// Returns the value that `node` would have if every skipped move were worth `skipped`.
fn value_assuming(
    tree: &GameTree,
    bounds: &[Option<Bound>],
    node: Node,
    player: Player,
    skipped: Rank,
) -> Rank {
    let values = tree.children(node).map(|child| match bounds[child] {
        Some(_) => value_assuming(tree, bounds, child, player.opponent(), skipped),
        None => skipped,
    });
    let best = values.reduce(|one, other| player.choose(one, other));
    best.unwrap_or(tree.rank(node))
}

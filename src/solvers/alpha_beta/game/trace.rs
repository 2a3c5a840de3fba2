//! A search of a small tree, step by step, and what it knows at the end.

use super::search::{Action, Event, Search};
use super::{GameTree, Method, Node, Outcome, Player, ROOT, Rank};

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

pub(crate) struct Trace {
    pub events: Vec<Event>,
    /// The bound proved for each node, or `None` if the node was skipped.
    pub bounds: Vec<Option<Bound>>,
    pub outcome: Outcome,
}

impl Trace {
    /// Searches the tree with its moves from left to right, and records every step.
    pub(crate) fn record(tree: &GameTree, method: Method) -> Self {
        let mut events = Vec::new();
        let mut bounds = vec![None; tree.nodes()];
        let watch = |event: Event| {
            if let Action::Evaluate { child, rank, .. } = event.action {
                let opponent = event.player.opponent();
                bounds[child] = Some(proved_bound(tree, &bounds, child, opponent, rank));
            }
            events.push(event);
        };
        let outcome = Search::run(tree, method, |_, _| 0, watch);
        bounds[ROOT] = Some(Bound::Exactly(tree.rank(ROOT)));
        Self {
            events,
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

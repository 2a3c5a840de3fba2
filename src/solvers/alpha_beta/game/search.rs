//! Depth-first search of a game tree, with or without cut-offs.

use serde::Deserialize;

use super::{GameTree, Node, Player, ROOT, Rank};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Method {
    Minimax,
    #[default]
    AlphaBeta,
}

/// Which move a player tries first, judged by its minimax value. Equal moves keep the given order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Order {
    #[default]
    Given,
    Best,
    Worst,
}

impl Order {
    pub(crate) const ALL: [Self; 3] = [Self::Given, Self::Best, Self::Worst];

    /// Returns the sort key of a move. Moves with lower keys are tried first.
    pub(super) fn sort_key(self, rank: Rank, player: Player) -> u32 {
        match (self, player) {
            (Self::Given, _) => 0,
            (Self::Best, Player::Min) | (Self::Worst, Player::Max) => rank,
            (Self::Best, Player::Max) | (Self::Worst, Player::Min) => !rank,
        }
    }
}

/// The search window: MAX is already sure of `alpha`, and MIN of `beta`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub alpha: Rank,
    pub beta: Rank,
}

impl Window {
    /// The window from −∞ to +∞.
    pub(crate) const OPEN: Self = Self {
        alpha: Rank::MIN,
        beta: Rank::MAX,
    };

    fn narrowed(self, player: Player, best: Rank) -> Self {
        match player {
            Player::Max => Self {
                alpha: self.alpha.max(best),
                ..self
            },
            Player::Min => Self {
                beta: self.beta.min(best),
                ..self
            },
        }
    }

    /// Returns whether the remaining moves can be skipped. They can also when alpha equals beta.
    fn is_closed(self) -> bool {
        self.alpha >= self.beta
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outcome {
    pub value: i64,
    /// The number of leaves examined.
    pub visited: usize,
}

/// What the search does at an inner node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Enter,
    /// The search of `child` returned `rank`. If `improves` is set, that is the node's best so far.
    Evaluate {
        child: Node,
        rank: Rank,
        improves: bool,
    },
    /// The moves after `child` are skipped.
    Cut {
        child: Node,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Event {
    pub node: Node,
    pub player: Player,
    pub action: Action,
    /// The window after the action.
    pub window: Window,
}

/// A depth-first search. Counts, censuses and traces all run this one implementation.
pub(super) struct Search<'a, SortKey, Observe> {
    tree: &'a GameTree,
    method: Method,
    /// Gives each move its sort key. Moves with equal keys are tried from left to right.
    sort_key: SortKey,
    observe: Observe,
    /// The sorted moves of each node on the current path. An entry has the sort key in its high 32
    /// bits, and the child's number in its low 32 bits.
    moves: Vec<u64>,
    visited: usize,
}

impl<'a, SortKey: Fn(Node, Player) -> u32, Observe: FnMut(Event)> Search<'a, SortKey, Observe> {
    pub(super) fn run(
        tree: &'a GameTree,
        method: Method,
        sort_key: SortKey,
        observe: Observe,
    ) -> Outcome {
        let mut search = Self {
            tree,
            method,
            sort_key,
            observe,
            moves: Vec::with_capacity(64),
            visited: 0,
        };
        let rank = search.visit(ROOT, Player::Max, Window::OPEN);
        Outcome {
            value: tree.value_of(rank),
            visited: search.visited,
        }
    }

    /// Searches `node`. It reads stored values only at leaves, so that its answer is an independent
    /// check of minimax.
    #[inline]
    fn visit(&mut self, node: Node, player: Player, window: Window) -> Rank {
        if self.tree.is_leaf(node) {
            self.visited += 1;
            return self.tree.rank(node);
        }
        self.expand(node, player, window)
    }

    /// Searches the moves of an inner node. The search is fail-soft: a result outside the window is
    /// a bound on the node's value.
    fn expand(&mut self, node: Node, player: Player, mut window: Window) -> Rank {
        (self.observe)(Event {
            node,
            player,
            action: Action::Enter,
            window,
        });
        let start = self.moves.len();
        let keyed = |child| u64::from((self.sort_key)(child, player)) << 32 | child as u64;
        self.moves.extend(self.tree.children(node).map(keyed));
        self.moves[start..].sort_unstable();
        let end = self.moves.len();
        let mut best = player.worst();
        for index in start..end {
            let child = self.moves[index] as u32 as Node;
            let rank = self.visit(child, player.opponent(), window);
            let improves = player.choose(best, rank) != best;
            best = player.choose(best, rank);
            if self.method == Method::AlphaBeta {
                window = window.narrowed(player, best);
            }
            (self.observe)(Event {
                node,
                player,
                action: Action::Evaluate {
                    child,
                    rank,
                    improves,
                },
                window,
            });
            if window.is_closed() && index + 1 < end {
                (self.observe)(Event {
                    node,
                    player,
                    action: Action::Cut { child },
                    window,
                });
                break;
            }
        }
        self.moves.truncate(start);
        best
    }
}

impl GameTree {
    pub(crate) fn alpha_beta(&self, order: Order) -> Outcome {
        // The root's window never closes, so a tree of depth 1 has nothing to skip. This shortcut
        // avoids sorting what may be millions of moves.
        if self.depth() == 1 {
            let best = self
                .children(ROOT)
                .map(|leaf| self.rank(leaf))
                .fold(Player::Max.worst(), Rank::max);
            return Outcome {
                value: self.value_of(best),
                visited: self.leaves(),
            };
        }
        Search::run(
            self,
            Method::AlphaBeta,
            |child, player| order.sort_key(self.rank(child), player),
            |_| {},
        )
    }
}

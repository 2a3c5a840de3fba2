//! A game tree with the minimax value of every node.

use std::collections::VecDeque;
use std::ops::Range;

use super::{Order, shuffle};
use crate::base::ordering::Order as _;

/// The number of a node. Nodes are numbered level by level, from left to right.
pub(crate) type Node = usize;
pub(crate) const ROOT: Node = 0;

/// A value's place among the tree's distinct values, from 1: the leaves 7, -2, 7 have the ranks 2,
/// 1, 2. A search only compares values, so it can use ranks, which take half the memory.
/// `Rank::MIN` and `Rank::MAX` stand for −∞ and +∞.
pub(crate) type Rank = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Player {
    Max,
    Min,
}

impl Player {
    pub(crate) fn at_level(level: usize) -> Self {
        if level.is_multiple_of(2) {
            Self::Max
        } else {
            Self::Min
        }
    }

    pub(super) fn opponent(self) -> Self {
        if self == Self::Max {
            Self::Min
        } else {
            Self::Max
        }
    }

    pub(super) fn choose(self, one: Rank, other: Rank) -> Rank {
        if self == Self::Max {
            one.max(other)
        } else {
            one.min(other)
        }
    }

    /// Returns the worst result for this player: −∞ for MAX, and +∞ for MIN.
    pub(super) fn worst(self) -> Rank {
        if self == Self::Max {
            Rank::MIN
        } else {
            Rank::MAX
        }
    }
}

/// A tree as an author writes it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum NestedTree {
    Leaf(i64),
    Moves(Vec<NestedTree>),
}

impl NestedTree {
    /// Sorts the moves of every position, so that all the orderings of one game become equal.
    pub(crate) fn sorted(self) -> Self {
        let Self::Moves(moves) = self else {
            return self;
        };
        let mut moves: Vec<Self> = moves.into_iter().map(Self::sorted).collect();
        moves.order();
        Self::Moves(moves)
    }
}

pub(crate) struct GameTree {
    shape: Shape,
    /// The minimax value of each node.
    ranks: Vec<Rank>,
    leaves: usize,
    depth: usize,
}

enum Shape {
    /// The first `inner` nodes have children, and each value is its own rank.
    Uniform { branching: usize, inner: usize },
    /// The children of `node` are `starts[node]..starts[node + 1]`. `values` is sorted.
    Listed { starts: Vec<Node>, values: Vec<i64> },
}

impl GameTree {
    /// Builds the tree that an author wrote out. No list in `root` may be empty.
    pub(crate) fn listed(root: &NestedTree) -> Self {
        let mut nodes = Vec::new();
        let mut starts = vec![1];
        let mut queue = VecDeque::from([(root, 0)]);
        while let Some((node, level)) = queue.pop_front() {
            match node {
                NestedTree::Leaf(value) => nodes.push((Some(*value), level)),
                NestedTree::Moves(moves) => {
                    nodes.push((None, level));
                    queue.extend(moves.iter().map(|child| (child, level + 1)));
                }
            }
            starts.push(nodes.len() + queue.len());
        }
        let mut values: Vec<i64> = nodes.iter().filter_map(|(value, _)| *value).collect();
        let leaves = values.len();
        values.order();
        values.dedup();
        let mut ranks = vec![0; nodes.len()];
        for (node, (value, level)) in nodes.iter().enumerate().rev() {
            ranks[node] = match value {
                Some(value) => values.partition_point(|other| other <= value) as Rank,
                None => best_of(&ranks[starts[node]..starts[node + 1]], *level),
            };
        }
        let depth = nodes.last().map_or(0, |(_, level)| *level);
        Self {
            shape: Shape::Listed { starts, values },
            ranks,
            leaves,
            depth,
        }
    }

    /// Generates a uniform tree whose leaves are 1 to `branching`^`depth`, shuffled, so that no two
    /// tie. The number of leaves must fit a `Rank`. It takes 4 bytes a node, which is 128 MiB at
    /// branching 2 and depth 24.
    pub(crate) fn seeded(branching: usize, depth: usize, seed: u64) -> Self {
        let width = |level: usize| branching.pow(level as u32);
        let inner = (0..depth).map(width).sum();
        let leaves = width(depth);
        let mut ranks = vec![0; inner + leaves];
        shuffle::deal(&mut ranks[inner..], seed);
        let mut start = inner;
        for level in (0..depth).rev() {
            let (above, below) = ranks.split_at_mut(start);
            start -= width(level);
            for (rank, children) in above[start..].iter_mut().zip(below.chunks(branching)) {
                *rank = best_of(children, level);
            }
        }
        Self {
            shape: Shape::Uniform { branching, inner },
            ranks,
            leaves,
            depth,
        }
    }

    pub(crate) fn nodes(&self) -> usize {
        self.ranks.len()
    }

    pub(crate) fn leaves(&self) -> usize {
        self.leaves
    }

    /// Returns the number of moves on the longest path from the root to a leaf.
    pub(crate) fn depth(&self) -> usize {
        self.depth
    }

    /// Returns the children of `node`. The range is empty for a leaf.
    pub(crate) fn children(&self, node: Node) -> Range<Node> {
        match self.shape {
            Shape::Uniform { branching, inner } if node < inner => {
                node * branching + 1..(node + 1) * branching + 1
            }
            Shape::Uniform { .. } => 0..0,
            Shape::Listed { ref starts, .. } => starts[node]..starts[node + 1],
        }
    }

    pub(crate) fn is_leaf(&self, node: Node) -> bool {
        self.children(node).is_empty()
    }

    /// Returns `node` and its descendants in pre-order.
    pub(crate) fn subtree(&self, node: Node) -> Vec<Node> {
        std::iter::once(node)
            .chain(self.children(node).flat_map(|child| self.subtree(child)))
            .collect()
    }

    /// Returns the leaves under `node`, from left to right.
    pub(crate) fn leaves_under(&self, node: Node) -> impl Iterator<Item = Node> {
        let nodes = self.subtree(node).into_iter();
        nodes.filter(|node| self.is_leaf(*node))
    }

    /// Returns the minimax value of `node`, as a rank.
    pub(crate) fn rank(&self, node: Node) -> Rank {
        self.ranks[node]
    }

    /// Returns the value that `rank` stands for. `rank` must not be an infinity.
    pub(crate) fn value_of(&self, rank: Rank) -> i64 {
        match &self.shape {
            Shape::Uniform { .. } => rank.into(),
            Shape::Listed { values, .. } => values[rank as usize - 1],
        }
    }

    /// Returns the minimax value of `node`.
    pub(crate) fn value(&self, node: Node) -> i64 {
        self.value_of(self.rank(node))
    }

    /// Returns the same game with the moves of every node sorted into `order`.
    pub(crate) fn reordered(&self, order: Order) -> Self {
        Self::listed(&self.nested(ROOT, Player::Max, order))
    }

    /// Returns the tree as an author would write it.
    pub(crate) fn written(&self) -> NestedTree {
        self.nested(ROOT, Player::Max, Order::Given)
    }

    /// Overwrites the minimax value of the root, so that a test can make it wrong.
    #[cfg(test)]
    pub(super) fn with_root_rank(mut self, rank: Rank) -> Self {
        self.ranks[ROOT] = rank;
        self
    }

    pub(super) fn nested(&self, node: Node, player: Player, order: Order) -> NestedTree {
        if self.is_leaf(node) {
            return NestedTree::Leaf(self.value(node));
        }
        let mut children: Vec<Node> = self.children(node).collect();
        children.order_by_key(|child| order.sort_key(self.rank(*child), player));
        NestedTree::Moves(
            children
                .into_iter()
                .map(|child| self.nested(child, player.opponent(), order))
                .collect(),
        )
    }
}

/// Returns the value that the player at `level` chooses among `children`.
fn best_of(children: &[Rank], level: usize) -> Rank {
    let player = Player::at_level(level);
    children
        .iter()
        .fold(player.worst(), |best, child| player.choose(best, *child))
}

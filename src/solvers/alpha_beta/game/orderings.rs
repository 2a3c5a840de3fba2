//! Alpha-beta under every ordering of a tree's moves.

use super::search::Search;
use super::{GameTree, Method, ROOT};

/// How many orderings pass between two reports of progress.
const BATCH: u64 = 1 << 12;

/// The results of searching a tree under every ordering of its moves.
pub(crate) struct OrderingCensus {
    /// The number of orderings that examine each number of leaves, from 0 to all.
    pub by_visited: Vec<u64>,
    /// The number of orderings under which alpha-beta and minimax give different values.
    pub disagreements: u64,
}

/// Returns the number of orderings times the number of nodes, or `None` if that overflows. A node
/// with k moves has k! orders.
pub(crate) fn census_steps(tree: &GameTree) -> Option<u64> {
    let mut factors = (0..tree.nodes()).flat_map(|node| 1..=tree.children(node).len() as u64);
    factors.try_fold(tree.nodes() as u64, u64::checked_mul)
}

impl OrderingCensus {
    /// Searches every ordering, counting moves of equal value as different. `advance` receives the
    /// number of steps done since its last call.
    pub(crate) fn take(tree: &GameTree, advance: impl Fn(u64)) -> Self {
        let mut census = Self {
            by_visited: vec![0; tree.leaves() + 1],
            disagreements: 0,
        };
        let mut places: Vec<u32> = (0..tree.nodes() as u32).collect();
        let choices: Vec<_> = (0..tree.nodes())
            .map(|node| tree.children(node))
            .filter(|moves| moves.len() > 1)
            .collect();
        let mut unreported = 0;
        loop {
            let outcome = Search::run(tree, Method::AlphaBeta, |child, _| places[child], |_| {});
            census.by_visited[outcome.visited] += 1;
            census.disagreements += u64::from(outcome.value != tree.value(ROOT));
            unreported += 1;
            // The orders advance like an odometer: a node that has been through all its orders
            // starts over and advances the next node.
            let has_next = choices
                .iter()
                .any(|moves| next_permutation(&mut places[moves.clone()]));
            if unreported == BATCH || !has_next {
                advance(std::mem::take(&mut unreported) * tree.nodes() as u64);
            }
            if !has_next {
                return census;
            }
        }
    }
}

/// Advances `items` to the next permutation in lexicographic order. After the last one, it restores
/// the first and returns false.
fn next_permutation(items: &mut [u32]) -> bool {
    let Some(pivot) = items.windows(2).rposition(|pair| pair[0] < pair[1]) else {
        items.reverse();
        return false;
    };
    items[pivot + 1..].reverse();
    let next = pivot + 1 + items[pivot + 1..].partition_point(|item| *item < items[pivot]);
    items.swap(pivot, next);
    true
}

//! Game trees, minimax and alpha-beta, with no knowledge of facts or drawing.
//!
//! `tree` stores a tree with its minimax values, and `shuffle` deals the leaves of a generated one.
//! `search` is the only implementation of alpha-beta: `trace` records its steps, and `orderings`
//! runs it under every order of the moves. For the tree `[[3, 12], [2, 4]]`,
//! `tree.alpha_beta(Order::Given)` gives the value 3 after 3 leaves.

mod orderings;
mod search;
mod shuffle;
#[cfg(test)]
mod tests;
mod trace;
mod tree;

pub(crate) use orderings::{OrderingCensus, census_steps};
pub(crate) use search::{Action, Event, Method, Order, Outcome, Window};
pub(crate) use trace::{Bound, Trace};
pub(crate) use tree::{GameTree, NestedTree, Node, Player, ROOT, Rank};

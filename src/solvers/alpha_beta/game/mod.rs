//! Game trees, minimax and alpha-beta, with no knowledge of facts or drawing.

mod orderings;
mod search;
mod shuffle;
#[cfg(test)]
mod tests;
mod trace;
mod tree;

pub(crate) use orderings::{OrderingCensus, census_steps};
pub(crate) use search::{Method, Order, Outcome, Window};
pub(crate) use trace::{Bound, Step, Trace, TraceEntry};
pub(crate) use tree::{GameTree, NestedTree, Node, Player, ROOT, Rank};

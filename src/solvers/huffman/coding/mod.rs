//! The mathematics of prefix codes. A symbol is an index into a table of weights.

mod fano;
mod measure;
mod search;
#[cfg(test)]
mod tests;
mod tree;

pub(super) use measure::{KraftSum, cost, entropy, fixed_length, is_prefix_free};
pub(super) use search::{CheckCounts, MAX_SYMBOLS, WeightSpace};
pub(super) use tree::CodeTree;

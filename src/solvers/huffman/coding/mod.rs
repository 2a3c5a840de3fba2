//! The mathematics of prefix codes. A symbol is an index into a table of weights.
//!
//! `tree` is Huffman's algorithm, and `measure` judges any code by its words. `search` compares
//! Huffman's code with all others, and with that of `fano`. `CodeTree::new(&[2, 1, 1]).words()`
//! gives `0`, `10` and `11`.

mod fano;
mod measure;
mod search;
#[cfg(test)]
mod tests;
mod tree;

pub(super) use measure::{KraftSum, cost, entropy, fixed_length, is_prefix_free};
pub(super) use search::{CheckCounts, MAX_SYMBOLS, WeightSpace};
pub(super) use tree::CodeTree;

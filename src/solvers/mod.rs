//! Solvers compute a module's facts. Each built-in solver has a folder of its own.
//!
//! `contract` runs any solver: it reads the module's `[input]` into the solver's types, and turns the
//! output into facts. A `Solver` of another program (`outside`) does no more than that. A built-in
//! `Topic` also offers `Views`: its figures, tables and cards, and the `Cases` behind a claim. With
//! `input.spaces.small = { heaps = 2, max = 3 }`, Nim gives the fact `spaces.small.normal.lost`, and
//! tells the evidence that a claim on it was checked on 16 positions.

mod alpha_beta;
mod cases;
mod contract;
mod error;
mod heap_game;
mod huffman;
mod knapsack;
mod nim;
mod outside;
mod topic;
mod views;

use std::sync::Arc;

pub(crate) use cases::{Cases, FactPaths};
pub(crate) use contract::{Registered, Solved};
pub(crate) use error::SolverError;
pub use outside::Solver;
pub(crate) use outside::outside;
use topic::{Topic, each_named, named};
pub(crate) use views::{Card, View, Views};

/// Returns the solvers that every site can use.
pub(crate) fn built_in() -> Vec<Arc<dyn Registered>> {
    vec![
        topic::register::<alpha_beta::AlphaBeta>(),
        topic::register::<heap_game::HeapGame>(),
        topic::register::<huffman::Huffman>(),
        topic::register::<knapsack::Knapsack>(),
        topic::register::<nim::Nim>(),
    ]
}

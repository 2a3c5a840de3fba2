//! Solvers compute a module's facts. Each built-in solver has a folder of its own.
//!
//! There are two traits. Another program implements `Solver`, which only turns input into facts. A
//! built-in solver is a function `solve` whose result also implements `Views`: its figures, tables
//! and cards, and the `Cases` behind a claim. `RegisteredSolver` runs both kinds in the same way.
//!
//! With `input.spaces.small = { heaps = 2, max = 3 }`, Nim gives the fact
//! `spaces.small.normal.lost`, and tells the evidence that a claim on it was checked on 16
//! positions.
//!
//! The solvers' folders are alike: `input` checks the module's `[input]`, a subfolder holds the
//! mathematics, `facts` names the results, and `figures`, `tables`, `card` and `cases` show them.
//! What they share is here: `inputs`, `cases`, `error` and, for games with heaps, `heaps`.

mod alpha_beta;
mod cases;
mod error;
mod heap_game;
mod heaps;
mod huffman;
mod inputs;
mod knapsack;
mod nim;
mod registered;
mod solver;
mod views;

pub(crate) use cases::{Cases, FactPaths};
pub(crate) use error::SolverError;
use inputs::{both, check_each, each_named, fail_on, named, solve_each};
pub(crate) use registered::{RegisteredSolver, Solved, outside};
pub use solver::Solver;
pub(crate) use views::{Card, View, ViewKeys, Views};

/// Returns the solvers that every site can use.
pub(crate) fn built_in() -> Vec<RegisteredSolver> {
    vec![
        RegisteredSolver::built_in(alpha_beta::NAME, alpha_beta::AlphaBeta::solve),
        RegisteredSolver::built_in(heap_game::NAME, heap_game::HeapGame::solve),
        RegisteredSolver::built_in(huffman::NAME, huffman::Huffman::solve),
        RegisteredSolver::built_in(knapsack::NAME, knapsack::Knapsack::solve),
        RegisteredSolver::built_in(nim::NAME, nim::Nim::solve),
    ]
}

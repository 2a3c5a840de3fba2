//! The built-in solvers. Each is one folder, and one line below.

mod outside;
mod registry;
mod topic;

use std::marker::PhantomData;
use std::sync::Arc;

pub(crate) use outside::Outside;
pub use outside::Solver;
pub(crate) use registry::{Registered, Solved, View, Views};
pub(crate) use topic::{Card, Cases, SolverError, Topic, each_named, named};

macro_rules! register {
    ($($folder:ident::$topic:ident,)*) => {
        $(mod $folder;)*

        pub(crate) fn built_in() -> Vec<Arc<dyn Registered>> {
            vec![$(Arc::new(registry::BuiltIn::<$folder::$topic>(PhantomData)),)*]
        }
    };
}

register! {
    alpha_beta::AlphaBeta,
    huffman::Huffman,
    knapsack::Knapsack,
    nim::Nim,
}

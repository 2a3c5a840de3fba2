//! Solvers that other programs register.

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::contract::Contract;
use super::{Registered, SolverError, Views};
use crate::base::progress::Progress;

/// A computation of your own, whose output becomes a module's facts.
pub trait Solver: Send + Sync + 'static {
    /// The name that a module writes after `solver =`. Using the name of a built-in solver replaces
    /// that solver.
    const NAME: &'static str;

    /// The module's `[input]` table.
    type Input: DeserializeOwned;

    /// The facts: a struct or a map, whose whole numbers fit 64 signed bits.
    type Output: Serialize;

    /// Computes the facts. The same input must always give the same output.
    ///
    /// # Errors
    ///
    /// An error is reported at the module's `[input]`, and nothing is published.
    fn solve(
        &self,
        input: Self::Input,
    ) -> Result<Self::Output, Box<dyn std::error::Error + Send + Sync>>;
}

/// Wraps a solver of another program, so that it can be listed beside the built-in ones.
pub(crate) fn outside(solver: impl Solver) -> Arc<dyn Registered> {
    Arc::new(Outside(solver))
}

/// The adapter from a public [`Solver`] to the contract of all solvers.
struct Outside<S>(S);

impl<S: Solver> Contract for Outside<S> {
    const NAME: &'static str = S::NAME;

    type Input = S::Input;
    type Output = S::Output;

    fn compute(&self, input: S::Input, _: &Progress) -> Result<S::Output, Vec<SolverError>> {
        self.0.solve(input).map_err(|error| {
            let message = format!("the solver `{}` failed: {error}", S::NAME);
            vec![SolverError::new(message, "correct the input")]
        })
    }

    fn views(_: S::Output) -> Option<Arc<dyn Views>> {
        None
    }
}

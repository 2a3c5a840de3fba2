//! The public trait that a solver of another program implements.

use serde::Serialize;
use serde::de::DeserializeOwned;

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

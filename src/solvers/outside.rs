//! Solvers that other programs register.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Registered, Solved};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::progress::Progress;
use crate::facts::Fact;
use crate::files::toml_text::{TomlText, Value};

/// A computation of your own, whose output becomes a module's facts.
pub trait Solver: Send + Sync + 'static {
    /// What a module writes after `solver =`. The name of a built-in solver replaces that solver.
    const NAME: &'static str;

    /// The module's `[input]` table.
    type Input: DeserializeOwned;

    /// The facts: a struct or a map, whose whole numbers fit 64 signed bits.
    type Output: Serialize;

    /// Gives the same output whenever it gets the same input.
    ///
    /// # Errors
    ///
    /// An error is reported at the module's `[input]`, and nothing is published.
    fn solve(
        &self,
        input: Self::Input,
    ) -> Result<Self::Output, Box<dyn std::error::Error + Send + Sync>>;
}

pub(crate) struct Outside<S>(pub S);

impl<S: Solver> Registered for Outside<S> {
    fn name(&self) -> &str {
        S::NAME
    }

    fn solve(
        &self,
        toml: TomlText<'_>,
        input: Value<'_>,
        _: &Progress,
    ) -> Result<Solved, Vec<Diagnostic>> {
        let span = input.span();
        let failed = |why: String, hint: &str| {
            Diagnostic::error(Code::Solver, format!("the solver `{}` {why}", S::NAME)).hint(hint)
        };
        let output = self
            .0
            .solve(toml.read(input)?)
            .map_err(|error| failed(format!("failed: {error}"), "correct the input"));
        let facts = output
            .and_then(|output| Fact::from_serialize(&output))
            .and_then(|facts| match facts {
                Fact::Table(_) => Ok(facts),
                other => Err(failed(
                    format!("gave {}, not named facts", other.kind()),
                    "make its output a struct or a map",
                )),
            });
        Ok(Solved {
            facts: facts.map_err(|error| toml.locate(error, span))?,
            views: None,
        })
    }
}

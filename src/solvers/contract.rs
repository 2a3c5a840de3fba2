//! The contract that built-in and outside solvers both fulfil.
//!
//! A solver only turns typed input into typed output. Reading the input, placing errors in the
//! module's file and converting the output to facts happen here, in the same way for all of them.

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{SolverError, Views};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::progress::Progress;
use crate::facts::Fact;
use crate::files::toml_text::{TomlText, Value, span_under};

/// A solver with its own types of input and output.
pub(super) trait Contract: Send + Sync {
    /// The name that a module writes after `solver =`.
    const NAME: &'static str;

    /// The module's `[input]` table.
    type Input: DeserializeOwned;
    /// The solution, which serialises to the module's facts.
    type Output: Serialize;

    /// Returns the solution, or every error in the input.
    fn compute(
        &self,
        input: Self::Input,
        progress: &Progress,
    ) -> Result<Self::Output, Vec<SolverError>>;

    /// Returns the figures, tables and cards of a solution, if the solver offers any.
    fn views(output: Self::Output) -> Option<Arc<dyn Views>>;
}

/// A solver with its types erased, so that one list can hold all the solvers of a site.
pub(crate) trait Registered: Send + Sync {
    /// Returns the name that a module writes after `solver =`.
    fn name(&self) -> &str;

    /// Solves `input`, which is the `[input]` table of the module file `toml`.
    fn solve(
        &self,
        toml: TomlText<'_>,
        input: Value<'_>,
        progress: &Progress,
    ) -> Result<Solved, Vec<Diagnostic>>;
}

/// The result of solving a module.
#[derive(Clone)]
pub(crate) struct Solved {
    pub facts: Fact,
    /// What was doubted on the way. It is kept with the facts, so that a preview repeats it.
    pub notes: Vec<Diagnostic>,
    /// The solver's own figures, tables and cards. Only built-in solvers have them.
    pub views: Option<Arc<dyn Views>>,
}

impl<S: Contract> Registered for S {
    fn name(&self) -> &str {
        S::NAME
    }

    fn solve(
        &self,
        toml: TomlText<'_>,
        input: Value<'_>,
        progress: &Progress,
    ) -> Result<Solved, Vec<Diagnostic>> {
        let typed_input = toml.read(input.clone())?;
        let output = self
            .compute(typed_input, progress)
            .map_err(|errors| locate_errors(errors, toml, &input))?;
        let facts = to_facts(S::NAME, &output).map_err(|error| toml.locate(error, input.span()))?;
        Ok(Solved {
            notes: Vec::new(),
            facts,
            views: S::views(output),
        })
    }
}

/// Places each error at the key of `input` that it names.
fn locate_errors(
    errors: Vec<SolverError>,
    toml: TomlText<'_>,
    input: &Value<'_>,
) -> Vec<Diagnostic> {
    let locate = |error: SolverError| {
        let span = span_under(input, &error.keys);
        toml.locate(error.into(), span)
    };
    errors.into_iter().map(locate).collect()
}

/// Converts a solver's output to a table of named facts.
fn to_facts(solver: &str, output: &impl Serialize) -> Result<Fact, Diagnostic> {
    let facts = Fact::from_serialize(output)?;
    if !matches!(facts, Fact::Table(_)) {
        let message = format!(
            "the solver `{solver}` gave {}, not named facts",
            facts.kind()
        );
        return Err(
            Diagnostic::error(Code::Solver, message).hint("make its output a struct or a map")
        );
    }
    Ok(facts)
}

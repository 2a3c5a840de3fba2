//! Runs any solver in the same way: reads its input, places its errors in the module's file, and
//! turns its output into facts.

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Solver, SolverError, Views};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::progress::Progress;
use crate::facts::Fact;
use crate::files::toml_text::{TomlText, Value, span_under};

/// A built-in or outside solver with its types erased, so that one list can hold them all.
#[derive(Clone)]
pub(crate) struct RegisteredSolver {
    /// The name that a module writes after `solver =`.
    pub name: &'static str,
    /// Solves the `[input]` table of a module's file.
    pub solve: Arc<Solve>,
}

type Solve =
    dyn Fn(TomlText<'_>, Value<'_>, &Progress) -> Result<Solved, Vec<Diagnostic>> + Send + Sync;

/// The result of solving a module.
#[derive(Clone)]
pub(crate) struct Solved {
    pub facts: Fact,
    /// Notes from reading the source, such as a guess about a data file. They are kept with the
    /// facts, so that the preview can print them again when it reuses this result.
    pub notes: Vec<Diagnostic>,
    /// The solver's own figures, tables and cards. Only built-in solvers have them.
    pub views: Option<Arc<dyn Views>>,
}

impl RegisteredSolver {
    pub(super) fn built_in<Input: DeserializeOwned + 'static, Output: Serialize + Views>(
        name: &'static str,
        solve: fn(Input, &Progress) -> Result<Output, Vec<SolverError>>,
    ) -> Self {
        Self::new(name, solve, |output| Some(Arc::new(output)))
    }

    fn new<Input: DeserializeOwned, Output: Serialize + 'static>(
        name: &'static str,
        solve: impl Fn(Input, &Progress) -> Result<Output, Vec<SolverError>> + Send + Sync + 'static,
        views: fn(Output) -> Option<Arc<dyn Views>>,
    ) -> Self {
        let solve = move |toml: TomlText<'_>, input: Value<'_>, progress: &Progress| {
            let locate = |error: SolverError| {
                let span = span_under(&input, &error.keys);
                toml.locate(error.into(), span)
            };
            let output = solve(toml.read(input.clone())?, progress)
                .map_err(|errors| Vec::from_iter(errors.into_iter().map(locate)))?;
            let facts =
                to_facts(name, &output).map_err(|error| toml.locate(error, input.span()))?;
            Ok(Solved {
                facts,
                notes: Vec::new(),
                views: views(output),
            })
        };
        Self {
            name,
            solve: Arc::new(solve),
        }
    }
}

/// Wraps a solver of another program, so that it can be listed beside the built-in ones.
pub(crate) fn outside<S: Solver>(solver: S) -> RegisteredSolver {
    let failed = |error| {
        let message = format!("the solver `{}` failed: {error}", S::NAME);
        vec![SolverError::new(message, "correct the input")]
    };
    let solve = move |input, _: &Progress| solver.solve(input).map_err(failed);
    RegisteredSolver::new(S::NAME, solve, |_| None)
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

//! The error of a solver, before it has a place in a file.

use crate::base::diagnostic::{Code, Diagnostic};
use crate::figure::ChartError;

/// The reason why a solver cannot solve an input or draw a figure.
#[derive(Debug)]
pub(crate) struct SolverError {
    pub code: Code,
    pub message: String,
    pub hint: String,
    /// The keys that lead to the faulty value, from `[input]` or from the figure's own table. A
    /// figure's error without keys is reported where a page asks for the figure.
    pub keys: Vec<String>,
}

impl SolverError {
    pub(crate) fn new(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self {
            code: Code::Solver,
            message: message.into(),
            hint: hint.into(),
            keys: Vec::new(),
        }
    }

    /// Creates the error for input that exceeds a limit. `message` names the limit.
    pub(crate) fn limit(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self {
            code: Code::Limit,
            ..Self::new(message, hint)
        }
    }

    /// Creates the error for a figure that is too large. `limit` is the most that can be shown,
    /// such as "32 leaves".
    pub(crate) fn too_large(limit: impl AsRef<str>) -> Self {
        let message = format!(
            "this figure would be too large to read: the limit is {}",
            limit.as_ref()
        );
        Self::limit(
            message,
            "draw a smaller input, or leave the figure out; the facts are there either way",
        )
    }

    /// Places the error at the value that `keys` lead to. A list index counts as a key.
    pub(crate) fn at(self, keys: &[&str]) -> Self {
        Self {
            keys: keys.iter().map(|key| (*key).to_owned()).collect(),
            ..self
        }
    }

    /// Puts `keys` in front of the error's own, as `spaces.small` in front of `max`.
    pub(super) fn under(mut self, keys: &[&str]) -> Self {
        self.keys
            .splice(..0, keys.iter().map(|key| (*key).to_owned()));
        self
    }
}

impl From<SolverError> for Vec<SolverError> {
    fn from(error: SolverError) -> Self {
        vec![error]
    }
}

impl From<SolverError> for Diagnostic {
    fn from(error: SolverError) -> Self {
        Self::error(error.code, error.message).hint(error.hint)
    }
}

impl From<ChartError> for SolverError {
    fn from(error: ChartError) -> Self {
        match error {
            ChartError::TooLarge(limit) => Self::too_large(limit),
            ChartError::Misfit { key, message, hint } => Self {
                code: Code::BadValue,
                ..Self::new(message, hint).at(&[key])
            },
        }
    }
}

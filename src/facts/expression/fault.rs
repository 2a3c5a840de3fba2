//! What goes wrong in an expression, and where in its text.

use super::syntax::Function;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;
use crate::facts::Fact;

/// A diagnostic that has no file yet, with the bytes of the expression that it is about.
#[derive(Debug)]
pub(crate) struct Fault {
    pub diagnostic: Diagnostic,
    pub span: Span,
}

impl Fault {
    pub(super) fn new(diagnostic: Diagnostic, span: &Span) -> Self {
        Self {
            diagnostic,
            span: span.clone(),
        }
    }
}

/// Gives an error its place in the expression.
pub(super) trait At<T> {
    fn at(self, span: &Span) -> Result<T, Fault>;
}

impl<T> At<T> for Result<T, Diagnostic> {
    fn at(self, span: &Span) -> Result<T, Fault> {
        self.map_err(|diagnostic| Fault::new(diagnostic, span))
    }
}

pub(super) fn error(message: impl Into<String>, hint: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::Expression, message).hint(hint)
}

/// Returns the error for an argument of the wrong `kind`.
pub(super) fn does_not_take(function: Function, kind: &str) -> Diagnostic {
    let signature = function.signature();
    let message = format!("`{}` does not take {kind} here", signature.bare_name());
    if kind == Fact::Null.kind() {
        let hint = "fill in the data, or leave such rows out, as in rows.filter(r, r.x != null)";
        return error(message, hint);
    }
    error(message, format!("write `{}`", signature.example))
}

pub(super) fn mismatch(left: &str, right: &str) -> Diagnostic {
    error(
        format!("this compares {left} with {right}"),
        "compare values of one kind: convert with int(…) or string(…), and test for an empty one with `== null`",
    )
}

pub(super) fn all_over_nothing() -> Diagnostic {
    error(
        "`all` runs over nothing here, so it would hold whatever it says",
        "give it something to check, or remove the claim",
    )
}

pub(super) fn division_by_zero() -> Diagnostic {
    error("this divides by zero", "check the divisor")
}

pub(super) fn no_item() -> Diagnostic {
    error(
        "this takes an item from an empty list",
        "check the filter against the data",
    )
}

//! Checks a module's `[claims]`, and records what each one read for the page's evidence.
//!
//! `quick = "total < 60"` must be true, and must read at least one fact. `sources` then tells which
//! files it rests on, and `row_paths` how many of their rows. `exhibit_keys` lets a claim read the
//! settings of a figure or a card.

mod exhibit_keys;
mod row_paths;
mod sources;

use toml::Spanned;

use self::exhibit_keys::with_exhibit_keys;
pub(super) use self::sources::Sources;
pub(crate) use self::sources::{SourceName, SourceRead};
use super::values::Evaluator;
use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::facts::{Fact, Reads};
use crate::files::toml_text::Value;
use crate::solvers::{FactPaths, Views};

/// A false claim's message shows this many of the values that it read.
const READS_SHOWN: usize = 12;

#[derive(Default)]
pub(crate) struct Claim {
    pub expression: String,
    /// The top-level names in its expression, whether they were read or not.
    pub roots: Vec<String>,
    pub reads: Reads,
    /// The paths that it read in a built-in solver's facts. The solver counts the cases from them.
    pub paths: FactPaths,
    /// What it read of all other sources.
    pub sources: Vec<SourceRead>,
    /// The numbers and texts that are written in its expression, or in the constants and conditions
    /// that it names.
    pub constants: Vec<Fact>,
}

/// Checks the claim `name`, whose expression is `value`. A false claim is reported and still
/// returned. Returns `None` if the expression cannot be evaluated.
pub(super) fn check(
    evaluator: &Evaluator<'_>,
    name: &str,
    value: Value<'_>,
    views: Option<&dyn Views>,
    sources: &Sources<'_>,
    report: &mut Vec<Diagnostic>,
) -> Option<Claim> {
    let toml = evaluator.toml;
    let text: Spanned<String> = report.keep(toml.read(value))?;
    let expression = evaluator.parse(&text, report)?;
    let with_keys = with_exhibit_keys(&evaluator.facts, toml, &expression);
    let facts = with_keys.as_ref().unwrap_or(&evaluator.facts);
    let mut evaluated = evaluator.run(&expression, facts, &text, report)?;
    let inherited = evaluator.inherit(&expression, &text, &mut evaluated);
    let paths = evaluator.paths(&evaluated.reads);
    let failure = match &evaluated.fact {
        Fact::Bool(true) => {
            report.extend(inherited.unreached);
            evaluated
                .provenance
                .is_constant
                .then(|| reads_no_fact(name))
        }
        Fact::Bool(false) => {
            let mut reasons = views.map_or_else(Vec::new, |views| views.explain(&paths));
            reasons.extend(evaluated.reasons);
            Some(false_claim(name, &reasons, &evaluated.reads))
        }
        other => Some(no_condition(name, other)),
    };
    report.extend(failure.map(|error| toml.locate(error, text.span())));
    Some(Claim {
        expression: text.into_inner(),
        roots: expression.roots().map(str::to_owned).collect(),
        sources: sources.read(&paths, &evaluator.facts),
        paths: views.map(|_| paths).unwrap_or_default(),
        reads: evaluator.as_printed(evaluated.reads),
        constants: inherited.constants,
    })
}

fn no_condition(name: &str, fact: &Fact) -> Diagnostic {
    let kind = fact.kind();
    let message = format!("the claim `{name}` gives {kind}, not true or false");
    Diagnostic::error(Code::Expression, message)
        .hint("compare it with something, as in `count == 0`")
}

fn reads_no_fact(name: &str) -> Diagnostic {
    let message =
        format!("the claim `{name}` reads no fact, so it would hold whatever the facts are");
    Diagnostic::error(Code::Expression, message).hint(
        "name the facts in place of typing their numbers; `proofpress facts MODULE` lists them",
    )
}

/// Returns the error for a false claim. It shows the last values that were read, because `all`
/// stops at the case that fails.
fn false_claim(name: &str, reasons: &[String], reads: &Reads) -> Diagnostic {
    let mut message = format!("the claim `{name}` is false");
    for reason in reasons {
        message += &format!("\n{reason}");
    }
    for (path, fact) in reads.iter().skip(reads.len().saturating_sub(READS_SHOWN)) {
        message += &format!("\n{} = {fact}", path.join("."));
    }
    Diagnostic::error(Code::FalseClaim, message)
        .hint("correct the claim and the words that stand on it, or the input")
}

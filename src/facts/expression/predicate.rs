//! A condition on one list of whole numbers, parsed once and evaluated for very many lists.

use super::compiled::Compiled;
use super::reads::Recorder;
use super::run::Run;
use super::value::Value;
use super::{Expression, Fault, check};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::facts::{Fact, Facts, Rankings};

/// The most steps for one list. With the usual limit of an expression, a million lists could take
/// days.
const MAX_STEPS: usize = 100_000;

pub(crate) struct Predicate {
    expression: Expression,
    compiled: Option<Compiled>,
}

impl Predicate {
    /// `text` may mention only `name`, which stands for lists as long as `sample`.
    pub(crate) fn parse(text: &str, name: &str, sample: &[u64]) -> Result<Self, Fault> {
        let expression = Expression::parse(text)?;
        let list = Fact::list(sample.iter().copied());
        let facts = Facts::new(Fact::table([(name.to_owned(), list)].into()));
        check::every_branch(&expression, &expression.roots_in(&facts)?)?;
        let compiled = Compiled::new(&expression.tree, sample.len());
        Ok(Self {
            expression,
            compiled,
        })
    }

    /// Evaluates the condition. Each number must fit an `i64`.
    pub(crate) fn holds(&self, numbers: &[u64]) -> Result<bool, Fault> {
        let quick = self
            .compiled
            .as_ref()
            .and_then(|compiled| compiled.holds(numbers));
        quick.map_or_else(|| self.evaluate(numbers), Ok)
    }

    pub(super) fn evaluate(&self, numbers: &[u64]) -> Result<bool, Fault> {
        let (expression, rankings) = (&self.expression, Rankings::default());
        let items = numbers.iter().map(|number| Value::Int(*number as i64));
        let roots = vec![Value::list(items.collect())];
        let mut run = Run::new(expression, roots, Recorder::default(), &rankings);
        let truth = run.truth(&expression.tree)?;
        if run.budget.steps() > MAX_STEPS {
            let message = format!("this takes more than the limit of {MAX_STEPS} steps");
            let error = Diagnostic::error(Code::Limit, message).hint("use shorter or fewer loops");
            return Err(Fault::new(error, &expression.tree.span));
        }
        Ok(truth)
    }
}

//! Evaluates the expressions of one module's file, and defines its values.

use std::collections::HashMap;

use toml::Spanned;

use super::spans::locate;
use super::typed_numbers;
use super::value_reads::ValueReads;
use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::base::limits;
use crate::facts::{Evaluated, Expression, Fact, Facts, Format, Reads};
use crate::files::toml_text::{TomlText, Value};
use crate::module::format::WithFormat;
use crate::solvers::FactPaths;

/// Evaluates the expressions of one module file.
pub(crate) struct Evaluator<'a> {
    pub toml: TomlText<'a>,
    pub facts: Facts,
    value_reads: ValueReads,
    /// If a value only names a fact and gives it a format, that fact in that format, by its path.
    formatted_facts: HashMap<Vec<String>, Fact>,
    /// What each value passes on to the claims that use it.
    inherited: HashMap<String, Inherited>,
}

#[derive(Default)]
pub(crate) struct Inherited {
    /// The error for a part of a condition that no item reached.
    pub unreached: Option<Diagnostic>,
    /// The numbers and texts that are written in the expression, or in the constants that it names.
    pub constants: Vec<Fact>,
}

impl<'a> Evaluator<'a> {
    pub(crate) fn new(toml: TomlText<'a>, tree: Fact) -> Self {
        Self {
            toml,
            facts: Facts::new(tree),
            value_reads: ValueReads::default(),
            formatted_facts: HashMap::new(),
            inherited: HashMap::new(),
        }
    }

    /// Evaluates an expression, or reports its error and returns `None`. One that names a failed
    /// value gives `None` without a second error.
    pub(crate) fn evaluate(
        &self,
        text: &Spanned<String>,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Evaluated> {
        let expression = self.parse(text, report)?;
        self.run(&expression, &self.facts, text, report)
    }

    /// Returns the paths of the source's facts behind `reads`, which may name values.
    pub(crate) fn paths(&self, reads: &Reads) -> FactPaths {
        self.value_reads.paths(reads)
    }

    pub(crate) fn parse(
        &self,
        text: &Spanned<String>,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Expression> {
        report
            .keep(Expression::parse(text.get_ref()).map_err(|fault| locate(self.toml, text, fault)))
    }

    pub(crate) fn run(
        &self,
        expression: &Expression,
        facts: &Facts,
        text: &Spanned<String>,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Evaluated> {
        if expression.roots().any(|root| self.facts.has_failed(root)) {
            return None;
        }
        let evaluated = expression.evaluate(facts);
        report.keep(evaluated.map_err(|fault| locate(self.toml, text, fault)))
    }

    /// Gathers what a claim takes from an expression, and from the values that this has read.
    pub(crate) fn inherit(
        &self,
        expression: &Expression,
        text: &Spanned<String>,
        evaluated: &mut Evaluated,
    ) -> Inherited {
        let mut all = Inherited {
            unreached: evaluated
                .unreached
                .take()
                .map(|fault| locate(self.toml, text, fault)),
            constants: expression.literals().cloned().collect(),
        };
        for root in expression.roots() {
            let Some(value) = self.inherited.get(root) else {
                continue;
            };
            if evaluated.reads.keys().any(|path| path[0] == root) {
                all.unreached = all.unreached.or_else(|| value.unreached.clone());
            }
            for constant in &value.constants {
                if !all.constants.contains(constant) {
                    all.constants.push(constant.clone());
                }
            }
        }
        all
    }

    /// Computes the entries of `[values]`. They may use one another, in any order.
    pub(crate) fn define_values(
        &mut self,
        entries: Vec<(Spanned<String>, Value<'_>)>,
        report: &mut Vec<Diagnostic>,
    ) {
        let mut pending = HashMap::new();
        let order: Vec<String> = entries
            .iter()
            .map(|(name, _)| name.get_ref().clone())
            .collect();
        for (name, value) in entries {
            let named = WithFormat::read(self.toml, value);
            if self.facts.root(name.get_ref()).is_some() {
                let error = Diagnostic::error(
                    Code::BadValue,
                    format!("`{name}` is already the name of a fact"),
                );
                report.push(
                    self.toml
                        .locate(error.hint("give the value another name"), name.span()),
                );
            } else if let Some(named) = report.keep(named) {
                pending.insert(name.into_inner(), named);
            } else {
                self.facts.failed.insert(name.into_inner());
            }
        }
        for name in &order {
            self.define(name, &mut pending, &mut Vec::new(), report);
        }
        self.facts.values = order
            .iter()
            .filter_map(|name| self.facts.values.swap_remove_entry(name))
            .collect();
        let in_exhibits = typed_numbers::in_exhibits(self.toml, &self.facts);
        self.facts.typed.extend(in_exhibits);
    }

    /// Computes the value `name` after those that it names. `waiting` holds the values that wait
    /// for this one.
    fn define(
        &mut self,
        name: &str,
        pending: &mut HashMap<String, WithFormat>,
        waiting: &mut Vec<String>,
        report: &mut Vec<Diagnostic>,
    ) {
        let Some((value, format)) = pending.remove(name).map(WithFormat::split) else {
            return;
        };
        waiting.push(name.to_owned());
        let expression = self.parse(&value, report).filter(|expression| {
            let checked = check_nesting(expression, waiting);
            report
                .keep(checked.map_err(|error| self.toml.locate(error, value.span())))
                .is_some()
        });
        for root in expression.iter().flat_map(Expression::roots) {
            self.define(root, pending, waiting, report);
        }
        waiting.pop();
        match expression.and_then(|it| self.compute(name, it, &value, &format, report)) {
            Some(fact) => drop(self.facts.values.insert(name.to_owned(), fact)),
            None => drop(self.facts.failed.insert(name.to_owned())),
        }
    }

    /// Returns the value `name` in its format, and records what later expressions need to know of it.
    fn compute(
        &mut self,
        name: &str,
        expression: Expression,
        text: &Spanned<String>,
        format: &WithFormat<()>,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Fact> {
        let mut evaluated = self.run(&expression, &self.facts, text, report)?;
        let mut inherited = self.inherit(&expression, text, &mut evaluated);
        let (fact, reads) = (&evaluated.fact, &evaluated.reads);
        if evaluated.provenance.is_constant {
            inherited.constants.push(fact.plain().clone());
        } else if !matches!(fact, Fact::Bool(_)) {
            inherited.constants.clear();
        }
        let formatted = format.apply(self.toml, fact, text.span(), report)?;
        let mut typed = typed_numbers::in_expression(self.toml, text, &expression, &self.facts);
        if let Some(unit) = &format.unit {
            typed.extend(typed_numbers::in_unit(unit.get_ref(), &unit.span()));
        }

        self.inherited.insert(name.to_owned(), inherited);
        self.value_reads.record(name, fact, reads);
        let facts = &mut self.facts;
        facts
            .definitions
            .values
            .insert(name.to_owned(), expression.into());
        facts
            .provenance
            .insert(name.to_owned(), evaluated.provenance);
        facts
            .typed
            .insert(name.to_owned(), typed_numbers::shown_by(&formatted, typed));
        facts.rankings.extend(&evaluated.rankings);
        if format.has_format() {
            facts.rankings.carry_over(fact, &formatted);
            if let Some((path, read)) = reads.first()
                && reads.len() == 1
                && read == fact
            {
                let first = self.formatted_facts.entry(path.clone());
                first.or_insert_with(|| formatted.clone());
            }
        }
        Some(formatted)
    }

    /// Gives the facts that a claim read the formats in which the page prints them.
    pub(crate) fn as_printed(&self, mut reads: Reads) -> Reads {
        for (path, fact) in &mut reads {
            if let Some(formatted) = self
                .formatted_facts
                .get(path)
                .filter(|_| fact.format() == &Format::NONE)
            {
                *fact = formatted.clone();
            }
        }
        reads
    }
}

/// Refuses an expression that names a value which is `waiting` for it, or too long a chain of values.
fn check_nesting(expression: &Expression, waiting: &[String]) -> Result<(), Diagnostic> {
    let is_waiting = |root: &&str| waiting.iter().any(|name| name == root);
    if let Some(root) = expression.roots().find(is_waiting) {
        let message = format!("`{root}` is defined through itself");
        return Err(Diagnostic::error(Code::Expression, message).hint("break the circle"));
    }
    if waiting.len() > limits::NESTING {
        return Err(limits::too_deep("this value"));
    }
    Ok(())
}

//! A module's `[values]` and `[claims]`.

mod exhibit_keys;
mod faults;
mod grounds;
mod sources;
mod typed;

use std::collections::HashMap;

use indexmap::IndexMap;
use toml::Spanned;

use self::exhibit_keys::with_exhibit_keys;
use self::faults::locate;
use self::grounds::Grounds;
pub(super) use self::sources::Sources;
pub(crate) use self::sources::{SourceName, SourceRead};
use super::format::WithFormat;
use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::base::limits;
use crate::facts::{Evaluated, Expression, Fact, Facts, Format, Reads};
use crate::files::toml_text::{TomlText, Value};
use crate::solvers::{FactPaths, Views};

/// A false claim's message shows this many of the values that it read.
const READS_SHOWN: usize = 12;

#[derive(Default)]
pub(crate) struct Claim {
    pub expression: String,
    pub reads: Reads,
    /// What it read of a built-in solver's facts, from which that solver tells the cases.
    pub paths: FactPaths,
    /// What it read of all other sources.
    pub sources: Vec<SourceRead>,
    /// The numbers and texts in its expression, with those of the constants and conditions that this names.
    pub constants: Vec<Fact>,
}

/// Evaluates the expressions of one module file.
pub(super) struct Evaluator<'a> {
    toml: TomlText<'a>,
    pub facts: Facts,
    grounds: Grounds,
    /// Each fact that a value merely names, by its path, in the format of that value.
    formatted_facts: HashMap<Vec<String>, Fact>,
    /// What each value hands on to the claims that rest on it.
    inherited: HashMap<String, Inherited>,
}

#[derive(Default)]
struct Inherited {
    /// The error for a part of a condition that no item reached.
    unreached: Option<Diagnostic>,
    constants: Vec<Fact>,
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(toml: TomlText<'a>, tree: Fact) -> Self {
        Self {
            toml,
            facts: Facts::new(tree),
            grounds: Grounds::default(),
            formatted_facts: HashMap::new(),
            inherited: HashMap::new(),
        }
    }

    /// Returns `None` after an error, which is not repeated for an expression that needs a failed value.
    pub(super) fn evaluate(
        &self,
        text: &Spanned<String>,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Evaluated> {
        let expression = self.parse(text, report)?;
        self.run(&expression, &self.facts, text, report)
    }

    /// Returns the paths of the source's facts behind `reads`, which may name values.
    pub(super) fn paths(&self, reads: &Reads) -> FactPaths {
        self.grounds.paths(reads)
    }

    fn parse(&self, text: &Spanned<String>, report: &mut Vec<Diagnostic>) -> Option<Expression> {
        report
            .keep(Expression::parse(text.get_ref()).map_err(|fault| locate(self.toml, text, fault)))
    }

    fn run(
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
    fn inherit(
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

    /// Values may use one another, in any order.
    pub(super) fn define_values(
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
        let in_exhibits = typed::in_exhibits(self.toml, &self.facts);
        self.facts.typed.extend(in_exhibits);
    }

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
        let mut typed = Vec::new();
        let evaluated = self.parse(&value, report).and_then(|expression| {
            let circular = expression
                .roots()
                .find(|root| waiting.iter().any(|name| name == root))
                .map(|root| {
                    Diagnostic::error(
                        Code::Expression,
                        format!("`{root}` is defined through itself"),
                    )
                    .hint("break the circle")
                });
            if let Some(error) = circular.or_else(|| {
                (waiting.len() > limits::NESTING).then(|| limits::too_deep("this value"))
            }) {
                report.push(self.toml.locate(error, value.span()));
                return None;
            }
            expression
                .roots()
                .for_each(|root| self.define(root, pending, waiting, report));
            let mut evaluated = self.run(&expression, &self.facts, &value, report)?;
            let mut inherited = self.inherit(&expression, &value, &mut evaluated);
            if evaluated.provenance.is_constant {
                inherited.constants.push(evaluated.fact.plain().clone());
            } else if !matches!(evaluated.fact, Fact::Bool(_)) {
                inherited.constants.clear();
            }
            self.inherited.insert(name.to_owned(), inherited);
            self.facts.rankings.extend(&evaluated.rankings);
            typed = typed::in_expression(self.toml, &value, &expression, &self.facts);
            self.facts
                .definitions
                .values
                .insert(name.to_owned(), expression.into());
            Some(evaluated)
        });
        waiting.pop();
        let formatted = evaluated.and_then(
            |Evaluated {
                 fact,
                 reads,
                 provenance,
                 ..
             }| {
                self.grounds.record(name, &fact, &reads);
                self.facts.provenance.insert(name.to_owned(), provenance);
                let formatted = format.apply(self.toml, &fact, value.span(), report)?;
                if format.has_format() {
                    self.facts.rankings.carry_over(&fact, &formatted);
                }
                if let Some((path, read)) = reads.first()
                    && reads.len() == 1
                    && *read == fact
                    && format.has_format()
                {
                    self.formatted_facts
                        .entry(path.clone())
                        .or_insert_with(|| formatted.clone());
                }
                Some(formatted)
            },
        );
        if let Some(unit) = &format.unit {
            typed.extend(typed::in_unit(unit.get_ref(), &unit.span()));
        }
        match formatted {
            Some(fact) => {
                self.facts
                    .typed
                    .insert(name.to_owned(), typed::shown_by(&fact, typed));
                self.facts.values.insert(name.to_owned(), fact);
            }
            None => drop(self.facts.failed.insert(name.to_owned())),
        }
    }

    /// A claim that fails is reported here, and stays in the map so that links to it raise no second error.
    pub(super) fn check_claims(
        &self,
        entries: Vec<(Spanned<String>, Value<'_>)>,
        views: Option<&dyn Views>,
        sources: &Sources<'_>,
        report: &mut Vec<Diagnostic>,
    ) -> IndexMap<String, Claim> {
        let checked = entries.into_iter().map(|(name, value)| {
            let claim = self.check(name.get_ref(), value, views, sources, report);
            (name.into_inner(), claim.unwrap_or_default())
        });
        checked.collect()
    }

    fn check(
        &self,
        name: &str,
        value: Value<'_>,
        views: Option<&dyn Views>,
        sources: &Sources<'_>,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Claim> {
        let text: Spanned<String> = report.keep(self.toml.read(value))?;
        let expression = self.parse(&text, report)?;
        let with_keys = with_exhibit_keys(&self.facts, self.toml, &expression);
        let facts = with_keys.as_ref().unwrap_or(&self.facts);
        let mut evaluated = self.run(&expression, facts, &text, report)?;
        let Inherited {
            unreached,
            constants,
        } = self.inherit(&expression, &text, &mut evaluated);
        let Evaluated {
            fact,
            reads,
            provenance,
            reasons,
            ..
        } = evaluated;
        if fact == Fact::Bool(true) {
            report.extend(unreached);
        }
        let failure = match fact {
            Fact::Bool(true) => provenance.is_constant.then(|| reads_no_fact(name)),
            Fact::Bool(false) => {
                let reasons = [self.grounds.explain(&reads, views), reasons].concat();
                Some(false_claim(name, &reasons, &reads))
            }
            other => Some(
                Diagnostic::error(
                    Code::Expression,
                    format!(
                        "the claim `{name}` gives {}, not true or false",
                        other.kind()
                    ),
                )
                .hint("compare it with something, as in `count == 0`"),
            ),
        };
        report.extend(failure.map(|error| self.toml.locate(error, text.span())));
        let paths = self.grounds.paths(&reads);
        Some(Claim {
            expression: text.into_inner(),
            sources: sources.read(&paths, &self.facts),
            paths: views.map(|_| paths).unwrap_or_default(),
            reads: self.as_printed(reads),
            constants,
        })
    }

    /// Gives the facts that a claim read the formats in which the page prints them.
    fn as_printed(&self, mut reads: Reads) -> Reads {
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

fn reads_no_fact(name: &str) -> Diagnostic {
    let message =
        format!("the claim `{name}` reads no fact, so it would hold whatever the facts are");
    Diagnostic::error(Code::Expression, message).hint(
        "name the facts in place of typing their numbers; `proofpress facts MODULE` lists them",
    )
}

/// The last reads are shown, because `all` stops at the case that fails.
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

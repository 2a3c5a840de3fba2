//! Expressions over facts. The syntax is CEL's, and the rules are stricter: no claim may hold by
//! accident.
//!
//! `lexer` and `parser` make a tree (`syntax`). `check` looks for wrong names and kinds in every
//! branch. A `Run` then evaluates the branches that are taken, within a `budget`, and records what
//! it `reads`. It hands each kind of node to the functions of `arithmetic`, `compare`, `loops` or
//! `functions`. `coverage` and `pairing` check the finished run, and `explain` says why a claim is
//! false.
//!
//! For `rows.maxBy(r, r.points).team`, `check` makes sure that some row has `points` and `team`.
//! The run ranks the rows (`sorting`), stops at a tie, and records which cells it used, for the
//! evidence.

mod arithmetic;
mod budget;
mod check;
mod compare;
mod compiled;
mod coverage;

mod explain;
mod fault;
mod functions;
mod invariants;
mod lexer;
mod lists;
mod lookup;
mod loops;
mod near_matches;
mod pairing;
mod parser;
mod pass;
mod passed_on;
mod predicate;
mod reads;
mod result;
mod run;
mod sorting;
mod statistics;
mod syntax;
#[cfg(test)]
mod tests;

mod value;

use indexmap::IndexSet;

use self::fault::At;
pub(crate) use self::fault::Fault;
pub(crate) use self::pairing::{Definitions, Order};
pub(crate) use self::passed_on::PassedOn;
pub(crate) use self::predicate::Predicate;
pub(crate) use self::reads::Reads;
use self::reads::{Aspect, Recorder};
use self::result::Survey;
use self::run::Run;
use self::syntax::{Node, Operation};
use self::value::{Stored, Value};
use super::{Fact, Facts, Rankings};

pub(crate) struct Expression {
    text: String,
    tree: Node,
    roots: IndexSet<String>,
    /// How many loop invariants the tree has.
    invariants: usize,
}

pub(crate) struct Evaluated {
    pub fact: Fact,
    pub reads: Reads,
    pub provenance: Provenance,
    /// Where the fact is `false`, lines that say why.
    pub reasons: Vec<String>,
    /// Set if a part of a condition was never reached. A claim that holds through this result then
    /// gets this error.
    pub unreached: Option<Fault>,
    /// Which items tie in the sorted lists within `fact`.
    pub rankings: Rankings,
}

/// How a named value was computed, as far as that matters to the expressions that use it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Provenance {
    /// It read no fact, not even through other values.
    pub is_constant: bool,
    has_literal_table: bool,
}

impl Expression {
    pub(crate) fn parse(text: &str) -> Result<Self, Fault> {
        let (mut tree, roots) = parser::parse(text)?;
        let invariants = invariants::mark(&mut tree);
        Ok(Self {
            text: text.to_owned(),
            tree,
            roots,
            invariants,
        })
    }

    /// Returns the top-level names that it mentions.
    pub(crate) fn roots(&self) -> impl Iterator<Item = &str> {
        self.roots.iter().map(String::as_str)
    }

    /// Tells whether it only names a fact, which then keeps its format.
    pub(crate) fn is_name(&self) -> bool {
        self.tree.is_name()
    }

    /// Returns the numbers and texts that are written in it.
    pub(crate) fn literals(&self) -> impl Iterator<Item = &Fact> {
        self.tree.descendants().filter_map(Node::literal)
    }

    /// Checks every branch, then evaluates and records what is read.
    pub(crate) fn evaluate(&self, facts: &Facts) -> Result<Evaluated, Fault> {
        let roots = self.roots_in(facts)?;
        check::every_branch(self, &roots)?;

        let mut recorder = Recorder::default();
        let provenance_of = |name: &str| facts.provenance.get(name).copied().unwrap_or_default();
        let mut values = Vec::new();
        for (position, (name, fact)) in self.roots().zip(roots).enumerate() {
            let origin = recorder.root(position, fact);
            let is_literal = provenance_of(name).has_literal_table;
            values.push(Value::Stored(Stored::new(fact, origin, is_literal)));
        }
        let mut run = Run::new(self, values.clone(), recorder, &facts.rankings);
        let (fact, survey) = self.compute(&mut run)?;
        let unreached = coverage::unreached(&run);
        self.check_pairs(facts)?;

        let reads = run.recorder.finish(&self.roots);
        let is_constant = reads.keys().all(|path| provenance_of(&path[0]).is_constant);
        let mut reasons = Vec::new();
        if fact == Fact::Bool(false) {
            // The explanation may run out of budget. The lines up to that point are still right, so
            // the error is dropped.
            let mut again = Run::new(self, values, run.recorder, &facts.rankings);
            let _ = explain::explain(&mut again, &self.tree, &mut reasons);
        }
        Ok(Evaluated {
            fact,
            reads,
            provenance: Provenance {
                is_constant,
                has_literal_table: survey.has_literal_table,
            },
            reasons,
            unreached,
            rankings: survey.rankings,
        })
    }

    fn compute<'a>(&'a self, run: &mut Run<'a>) -> Result<(Fact, Survey), Fault> {
        let value = run.value(&self.tree).map_err(|mut fault| {
            // If the budget ran out, the error marks the whole expression, and not the term that
            // happened to be last.
            if run.budget.is_spent() {
                fault.span = self.tree.span.clone();
            }
            fault
        })?;
        // A plain name keeps its fact as it is, with its format.
        if let Value::Stored(stored) = value
            && self.tree.is_name()
        {
            run.read_aspect(&value, Aspect::Whole);
            let mut survey = Survey::default();
            survey.has_literal_table = stored.is_literal;
            return Ok((stored.fact.clone(), survey));
        }
        result::finish(run, &value).at(&self.tree.span)
    }

    fn roots_in<'a>(&self, facts: &'a Facts) -> Result<Vec<&'a Fact>, Fault> {
        let look_up = |(position, name)| {
            facts.root(name).ok_or_else(|| {
                let mention = self
                    .tree
                    .descendants()
                    .find(|node| node.operation == Operation::Root(position));
                Fault::new(
                    facts.unknown_root(name),
                    &mention.unwrap_or(&self.tree).span,
                )
            })
        };
        self.roots().enumerate().map(look_up).collect()
    }
}

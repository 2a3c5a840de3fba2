//! Modules: what is solved, which values are named and which claims are checked. They hold no
//! language.
//!
//! ```toml
//! data = "runs.csv"                       # `source` and `from`: where the facts come from
//! publish = true                          # `public`: whether they may all be published
//! values.total = "sum(columns.seconds)"   # `values`
//! claims.quick = "total < 60"             # `claims`
//! tables.runs.rows = "rows"               # `exhibits`: figures, tables and cards
//! ```
//!
//! `Loader` parses each file into a `Definition`, and runs every file and command as a `Job`, once
//! (`shared`). It then solves the modules so that each comes after those that it reads (`order`).

mod candidates;
mod claims;
mod definition;
mod exhibits;
mod format;
mod from;
mod in_code;
mod job;
mod order;
mod public;
mod shared;
mod source;
mod values;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

pub(crate) use candidates::candidates;
pub(crate) use claims::{Claim, SourceName, SourceRead};
use definition::{Definition, Known};
pub(crate) use exhibits::{Card, Exhibit, Exhibits, Labels, shows_no_fact, table_of};
pub(crate) use from::Origin;
pub(crate) use in_code::{CodeFacts, readings};
use indexmap::IndexMap;
pub(crate) use job::{Environment, Job, JobResult};
pub(crate) use public::Public;
use shared::Shared;
use source::FactSource;

use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::parallel;
use crate::base::source::{Source, Span};
use crate::facts::Facts;
use crate::files::Files;
use crate::solvers::{RegisteredSolver, Views};

/// The site's modules, by name.
pub(crate) type Modules = IndexMap<String, Module>;

pub(crate) struct Module {
    pub source: Arc<Source>,
    /// The names of the jobs that gave its facts.
    pub jobs: Vec<String>,
    /// The modules that it reads, directly or through others.
    pub upstream: BTreeSet<String>,
    /// The entries of `from` that are published by themselves, with their names.
    pub shared: Vec<(String, Origin)>,
    pub category: Option<String>,
    pub weight: Option<i64>,
    pub related: Vec<(String, Span)>,
    pub picture: Option<(String, Span)>,
    /// This is `None` if the module failed. The error is reported once, and not again by each page
    /// that needs the module.
    pub outcome: Option<Outcome>,
}

pub(crate) struct Outcome {
    pub facts: Facts,
    pub public: Public,
    pub claims: IndexMap<String, Claim>,
    /// The error of each claim that is false, by the claim's name.
    pub false_claims: HashMap<String, Diagnostic>,
    pub exhibits: Exhibits,
    pub views: Option<Arc<dyn Views>>,
}

pub(crate) struct Loader<'a> {
    pub files: &'a Files,
    pub solvers: &'a [RegisteredSolver],
    /// Gives the result of a job.
    pub run: &'a (dyn Fn(&Job<'_>) -> JobResult + Sync),
}

/// A file that may be a module, once it is parsed.
struct Candidate<'a> {
    name: &'a str,
    path: &'a str,
    definition: Option<Definition<'a>>,
    report: Vec<Diagnostic>,
}

impl Loader<'_> {
    /// Reads, solves and checks the modules in parallel. `is_wanted` picks among them by name.
    pub(crate) fn load(
        &self,
        files: &[(&str, &str)],
        is_wanted: impl Fn(&str) -> bool,
        report: &mut Vec<Diagnostic>,
    ) -> Modules {
        let read = |(_, path): &(&str, &str)| self.files.text(path).map(Arc::new);
        let sources = parallel::map(files, read);
        let parse = |(&(name, path), source)| self.parse(name, path, source);
        let mut candidates = parallel::map(files.iter().zip(&sources), parse);

        // A TOML file that a module reads as data, or hands to its command, is no module itself.
        let inputs: HashSet<String> = definitions(&candidates)
            .flat_map(Definition::sources)
            .flat_map(FactSource::inputs)
            .cloned()
            .collect();
        candidates.retain(|file| file.definition.is_some() || !inputs.contains(file.path));

        let rounds = order::rounds(&candidates, &is_wanted, report);
        candidates.retain(|file| rounds.contains_key(file.name));
        let shared = Shared::load(self, &Vec::from_iter(definitions(&candidates)), report);
        let mut modules = self.solve_in_rounds(candidates, &rounds, &shared, report);
        let wanted = files.iter().filter(|(name, _)| is_wanted(name));
        wanted
            .filter_map(|(name, _)| modules.swap_remove_entry(*name))
            .collect()
    }

    fn parse<'a>(
        &self,
        name: &'a str,
        path: &'a str,
        source: &'a Result<Arc<Source>, Diagnostic>,
    ) -> Candidate<'a> {
        let mut report = Vec::new();
        let source = report.keep(source.as_ref().map_err(Diagnostic::clone));
        let definition =
            source.and_then(|source| Definition::parse(source, self.files, &mut report));
        Candidate {
            name,
            path,
            definition,
            report,
        }
    }

    fn solve_in_rounds(
        &self,
        candidates: Vec<Candidate<'_>>,
        rounds: &HashMap<&str, usize>,
        shared: &Shared,
        report: &mut Vec<Diagnostic>,
    ) -> Modules {
        let mut by_round = Vec::new();
        for candidate in candidates {
            let round = rounds[candidate.name];
            by_round.resize_with(by_round.len().max(round + 1), Vec::new);
            by_round[round].push(candidate);
        }
        let mut modules = Modules::new();
        for round in by_round {
            let known = Known {
                shared,
                modules: &modules,
            };
            let solve = |candidate| self.solve(candidate, known);
            for ((name, module), found) in parallel::map(round, solve) {
                modules.insert(name, module);
                report.extend(found);
            }
        }
        modules
    }

    fn solve(
        &self,
        mut candidate: Candidate<'_>,
        known: Known<'_>,
    ) -> ((String, Module), Vec<Diagnostic>) {
        let module = match candidate.definition {
            Some(definition) => definition.solve(self, known, &mut candidate.report),
            None => Module::unreadable(candidate.path),
        };
        ((candidate.name.to_owned(), module), candidate.report)
    }
}

fn definitions<'a, 'b>(
    candidates: &'b [Candidate<'a>],
) -> impl Iterator<Item = &'b Definition<'a>> {
    candidates
        .iter()
        .filter_map(|candidate| candidate.definition.as_ref())
}

impl Module {
    fn unreadable(path: &str) -> Self {
        Self {
            source: Arc::new(Source::new(path, "")),
            jobs: Vec::new(),
            upstream: BTreeSet::new(),
            shared: Vec::new(),
            category: None,
            weight: None,
            related: Vec::new(),
            picture: None,
            outcome: None,
        }
    }

    pub(crate) fn facts(&self) -> Option<&Facts> {
        self.outcome.as_ref().map(|outcome| &outcome.facts)
    }
}

//! A module's file, first read and then solved.

use std::collections::BTreeSet;
use std::sync::Arc;

use indexmap::IndexMap;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::claims::{Evaluator, Sources};
use super::from::{self, FromEntry};
use super::shared::Shared;
use super::source::{FactSource, SourceKeys, stray_keys};
use super::{Exhibits, Job, Loader, Module, Modules, Origin, Outcome};
use crate::base::diagnostic::{Code, Diagnostic, Report, suggest};
use crate::base::source::Source;
use crate::facts::Fact;
use crate::files::Files;
use crate::files::toml_text::{Sections, TomlText};
use crate::solvers::{Solved, Views};

const KEYS: [&str; 17] = [
    "solver", "data", "command", "timeout", "category", "weight", "related", "picture", "input",
    "values", "claims", "figures", "tables", "cards", "csv", "from", "watch",
];

pub(super) struct Definition<'a> {
    pub source: &'a Arc<Source>,
    sections: Sections<'a>,
    /// The source whose facts stand at the top level. A module with `from` may have none.
    main: Option<FactSource>,
    pub from: Vec<FromEntry>,
}

/// What is known by the time a module is solved.
#[derive(Clone, Copy)]
pub(super) struct Known<'a> {
    pub shared: &'a Shared,
    /// The modules of earlier rounds.
    pub modules: &'a Modules,
}

impl<'a> Definition<'a> {
    pub(super) fn parse(
        source: &'a Arc<Source>,
        files: &Files,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let (toml, path) = (TomlText::whole(source), source.path());
        let table = report.keep(toml.parse())?;
        report.extend(toml.unknown_keys(&table, &KEYS));
        let has = |key: &str| table.contains_key(key);
        let has_only_from = has("from") && !SourceKeys::Top.names().into_iter().any(has);
        let mut sections = Sections { toml, table };
        let main = if has_only_from {
            report.extend(stray_keys(&sections, None));
            Some(None)
        } else {
            FactSource::parse(&mut sections, SourceKeys::Top, path, files, report).map(Some)
        };
        let from = from::parse(&mut sections, path, files, report);
        Some(Self {
            source,
            sections,
            main: main?,
            from: from?,
        })
    }

    pub(super) fn sources(&self) -> impl Iterator<Item = &FactSource> {
        let from = self.from.iter().map(|entry| &entry.source);
        self.main.iter().chain(from)
    }

    pub(super) fn modules_read(&self) -> impl Iterator<Item = &Spanned<String>> {
        self.sources().filter_map(|source| match source {
            FactSource::Module(name) => Some(name),
            _ => None,
        })
    }

    pub(super) fn solve(
        mut self,
        loader: &Loader<'_>,
        known: Known<'_>,
        report: &mut Vec<Diagnostic>,
    ) -> Module {
        let outcome = self
            .main_facts(loader, known, report)
            .and_then(|(main, views)| {
                let facts = self.with_from(main, known, report)?;
                Some(self.evaluate(facts, views, report))
            });
        let with_span = |name: Spanned<String>| (name.get_ref().clone(), name.span());
        let related: Vec<Spanned<String>> =
            self.sections.take("related", report).unwrap_or_default();
        Module {
            source: self.source.clone(),
            jobs: self.jobs(),
            upstream: self.upstream(known),
            shared: self.origins(known),
            category: self.sections.take("category", report),
            weight: self.sections.take("weight", report),
            related: related.into_iter().map(with_span).collect(),
            picture: self.sections.take("picture", report).map(with_span),
            outcome,
        }
    }

    fn main_facts(
        &mut self,
        loader: &Loader<'_>,
        known: Known<'_>,
        report: &mut Vec<Diagnostic>,
    ) -> Option<(Fact, Option<Arc<dyn Views>>)> {
        match &self.main {
            None => Some((Fact::table(IndexMap::new()), None)),
            Some(FactSource::Solver(name)) => {
                let solved = self.run_solver(&name.clone(), loader, report)?;
                Some((solved.facts, solved.views))
            }
            Some(source) => Some((known.facts_of(source)?, None)),
        }
    }

    fn run_solver(
        &mut self,
        name: &Spanned<String>,
        loader: &Loader<'_>,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Solved> {
        // A solver that was registered later replaces an earlier one of its name.
        let mut solvers = loader.solvers.iter();
        let Some(solver) = solvers.rfind(|solver| solver.name() == name.get_ref()) else {
            let names = loader.solvers.iter().map(|solver| solver.name());
            let error =
                Diagnostic::error(Code::UnknownName, format!("there is no solver `{name}`"))
                    .hint(suggest(name.get_ref(), names));
            report.push(error.at(self.source, name.span()));
            return None;
        };
        let empty = || Spanned::new(name.span(), DeValue::Table(DeTable::new()));
        report.keep((loader.run)(&Job::Solver {
            module: self.source,
            solver: &**solver,
            input: self.sections.table.remove("input").unwrap_or_else(empty),
        }))
    }

    /// Adds the facts of each entry of `from` to `main`. Returns `None` if one of them cannot be had.
    fn with_from(
        &self,
        main: Fact,
        known: Known<'_>,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Fact> {
        if self.from.is_empty() {
            return Some(main);
        }
        let mut table = main.as_table()?.to_map();
        let mut is_whole = true;
        for FromEntry { name, source } in &self.from {
            if table.contains_key(name.get_ref()) {
                let message = format!("`{name}` is already the name of a fact of this module");
                let error = Diagnostic::error(Code::BadValue, message)
                    .hint("give this entry of `from` another name");
                report.push(error.at(self.source, name.span()));
                is_whole = false;
            } else if let Some(facts) = known.facts_of(source) {
                table.insert(name.get_ref().clone(), facts);
            } else {
                is_whole = false;
            }
        }
        is_whole.then(|| Fact::table(table))
    }

    fn jobs(&self) -> Vec<String> {
        let names = self.sources().filter_map(|source| match source {
            FactSource::Solver(_) => Some(self.source.path()),
            FactSource::Data(file) => Some(&file.name),
            FactSource::Command(command) => Some(&command.name),
            FactSource::Module(_) => None,
        });
        names.map(str::to_owned).collect()
    }

    fn upstream(&self, known: Known<'_>) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        for name in self.modules_read().map(Spanned::get_ref) {
            names.insert(name.clone());
            if let Some(module) = known.modules.get(name) {
                names.extend(module.upstream.iter().cloned());
            }
        }
        names
    }

    fn origins(&self, known: Known<'_>) -> Vec<(String, Origin)> {
        let origin = |source: &FactSource| match source {
            FactSource::Data(file) => Some(Origin::File {
                path: file.path.clone(),
                contents: known.shared.files.get(&file.path)?.clone(),
            }),
            FactSource::Module(name) => Some(Origin::Module(name.get_ref().clone())),
            FactSource::Solver(_) | FactSource::Command(_) => None,
        };
        let named =
            |entry: &FromEntry| Some((entry.name.get_ref().clone(), origin(&entry.source)?));
        self.from.iter().filter_map(named).collect()
    }

    /// Computes the values, checks the claims, and reads the figures, tables and cards.
    fn evaluate(
        &mut self,
        facts: Fact,
        views: Option<Arc<dyn Views>>,
        report: &mut Vec<Diagnostic>,
    ) -> Outcome {
        let sources = Sources {
            main: self.main.as_ref().filter(|_| views.is_none()),
            from: &self.from,
        };
        let sections = &mut self.sections;
        let mut evaluator = Evaluator::new(sections.toml, facts);
        evaluator.define_values(sections.entries("values", report), report);
        let claims = evaluator.check_claims(
            sections.entries("claims", report),
            views.as_deref(),
            &sources,
            report,
        );
        let exhibits = Exhibits::read(sections, &evaluator, views.as_ref(), report);
        Outcome {
            facts: evaluator.facts,
            claims,
            exhibits,
            views,
        }
    }
}

impl Known<'_> {
    /// Returns `None` if the source failed, which is reported already.
    fn facts_of(self, source: &FactSource) -> Option<Fact> {
        match source {
            FactSource::Data(file) => self.shared.facts.get(&file.name).cloned(),
            FactSource::Command(command) => self.shared.facts.get(&command.name).cloned(),
            FactSource::Module(name) => {
                let facts = self.modules.get(name.get_ref())?.facts()?;
                facts
                    .failed
                    .is_empty()
                    .then(|| Fact::table(facts.to_table()))
            }
            FactSource::Solver(_) => None,
        }
    }
}

//! A module's file, first read and then solved.

use std::collections::HashMap;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::claims::Evaluator;
use super::source::FactSource;
use super::{Exhibits, Job, Loader, Module, Outcome};
use crate::base::diagnostic::{Code, Diagnostic, Report, suggest};
use crate::base::source::Source;
use crate::files::Files;
use crate::files::toml_text::{Sections, TomlText};
use crate::solvers::Solved;

const KEYS: [&str; 15] = [
    "solver", "data", "command", "timeout", "category", "weight", "related", "picture", "input",
    "values", "claims", "figures", "tables", "cards", "csv",
];

/// The facts of each data file, by its name. A file that failed is absent.
pub(super) type DataFiles = HashMap<String, Solved>;

pub(super) struct Definition<'a> {
    source: &'a Arc<Source>,
    sections: Sections<'a>,
    pub fact_source: FactSource,
}

impl<'a> Definition<'a> {
    pub(super) fn parse(
        source: &'a Arc<Source>,
        files: &Files,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let toml = TomlText::whole(source);
        let table = report.keep(toml.parse())?;
        report.extend(toml.unknown_keys(&table, &KEYS));
        let mut sections = Sections { toml, table };
        let fact_source = FactSource::parse(&mut sections, source.path(), files, report)?;
        Some(Self {
            source,
            sections,
            fact_source,
        })
    }

    pub(super) fn solve(
        mut self,
        loader: &Loader<'_>,
        data: &DataFiles,
        report: &mut Vec<Diagnostic>,
    ) -> Module {
        let solved = self.facts(loader, data, report);
        let outcome = solved.map(|solved| self.evaluate(solved, report));
        let job = match self.fact_source {
            FactSource::Data(file) => file.name,
            _ => self.source.path().to_owned(),
        };
        let with_span = |name: Spanned<String>| (name.get_ref().clone(), name.span());
        let related: Vec<Spanned<String>> =
            self.sections.take("related", report).unwrap_or_default();
        Module {
            source: self.source.clone(),
            job,
            category: self.sections.take("category", report),
            weight: self.sections.take("weight", report),
            related: related.into_iter().map(with_span).collect(),
            picture: self.sections.take("picture", report).map(with_span),
            outcome,
        }
    }

    fn facts(
        &mut self,
        loader: &Loader<'_>,
        data: &DataFiles,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Solved> {
        let module = self.source;
        let job = match &self.fact_source {
            FactSource::Data(file) => return data.get(&file.name).cloned(),
            FactSource::Command(command) => Job::Command { module, command },
            FactSource::Solver(name) => {
                // A solver that was registered later replaces an earlier one of its name.
                let Some(solver) = loader
                    .solvers
                    .iter()
                    .rfind(|solver| solver.name() == name.get_ref())
                else {
                    let hint = suggest(
                        name.get_ref(),
                        loader.solvers.iter().map(|solver| solver.name()),
                    );
                    let error = Diagnostic::error(
                        Code::UnknownName,
                        format!("there is no solver `{name}`"),
                    );
                    report.push(error.hint(hint).at(module, name.span()));
                    return None;
                };
                let empty = || Spanned::new(name.span(), DeValue::Table(DeTable::new()));
                let input = self.sections.table.remove("input").unwrap_or_else(empty);
                Job::Solver {
                    module,
                    solver: &**solver,
                    input,
                }
            }
        };
        report.keep((loader.run)(&job))
    }

    /// Computes the values, checks the claims, and reads the figures, tables and cards.
    fn evaluate(
        &mut self,
        Solved { facts, views, .. }: Solved,
        report: &mut Vec<Diagnostic>,
    ) -> Outcome {
        let sections = &mut self.sections;
        let mut evaluator = Evaluator::new(sections.toml, facts);
        evaluator.define_values(sections.entries("values", report), report);
        let claims =
            evaluator.check_claims(sections.entries("claims", report), views.as_deref(), report);
        let exhibits = Exhibits::read(sections, &evaluator, views.as_ref(), report);
        Outcome {
            facts: evaluator.facts,
            claims,
            exhibits,
            views,
        }
    }
}

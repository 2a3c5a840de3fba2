//! One module's file: `parse` reads where its facts come from, and `solve` computes everything
//! else.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use indexmap::IndexMap;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::claims::{self, Sources};
use super::from::{self, FromEntry};
use super::shared::Shared;
use super::source::{FactSource, SourceKeys, stray_keys};
use super::values::Evaluator;
use super::{Exhibits, Job, Loader, Module, Modules, Origin, Outcome, Public};
use crate::base::diagnostic::{Code, Diagnostic, Report, suggest};
use crate::base::source::Source;
use crate::facts::{Fact, Reads};
use crate::files::Files;
use crate::files::toml_text::{Sections, TomlText};
use crate::solvers::{Solved, Views};

const KEYS: [&str; 19] = [
    "solver", "data", "command", "timeout", "category", "weight", "related", "picture", "input",
    "values", "claims", "figures", "tables", "cards", "csv", "from", "watch", "publish", "output",
];

pub(super) struct Definition<'a> {
    pub source: &'a Arc<Source>,
    sections: Sections<'a>,
    /// The source whose facts stand at the top level. A module with `from` may have none.
    main: Option<FactSource>,
    pub from: Vec<FromEntry>,
    publish: Option<Spanned<bool>>,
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
        let publish: Option<Spanned<bool>> = sections.take("publish", report);
        let is_public = publish.as_ref().is_some_and(|it| *it.get_ref());
        let from = from::parse(&mut sections, path, files, is_public, report);
        Some(Self {
            source,
            sections,
            main: main?,
            from: from?,
            publish,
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
                let public = self.public(views.is_some(), known, report);
                Some(self.evaluate(facts, views, public, known, report))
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
        let Some(solver) = solvers.rfind(|solver| solver.name == name.get_ref()) else {
            let names = loader.solvers.iter().map(|solver| solver.name);
            let error =
                Diagnostic::error(Code::UnknownName, format!("there is no solver `{name}`"))
                    .hint(suggest(name.get_ref(), names));
            report.push(error.at(self.source, name.span()));
            return None;
        };
        let empty = || Spanned::new(name.span(), DeValue::Table(DeTable::new()));
        report.keep((loader.run)(&Job::Solver {
            module: self.source,
            solver,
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
        for FromEntry { name, source, .. } in &self.from {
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

    /// Tells which sources are public. The facts of a built-in solver always are.
    fn public(&self, is_built_in: bool, known: Known<'_>, report: &mut Vec<Diagnostic>) -> Public {
        let own = match &self.publish {
            Some(publish) if is_built_in && !publish.get_ref() => {
                let message = "the facts of a built-in solver are always published";
                let error = Diagnostic::error(Code::BadValue, message)
                    .hint("remove `publish`; to keep the module out, mark its page as a draft");
                report.push(error.at(self.source, publish.span()));
                false
            }
            Some(publish) => *publish.get_ref(),
            None => is_built_in,
        };
        let from = self.from.iter().map(|entry| {
            let by_itself = || known.public_of(&entry.source).is_some_and(Public::has_all);
            let is_public = entry.publish.unwrap_or_else(by_itself);
            (entry.name.get_ref().clone(), is_public)
        });
        Public::new(own, from)
    }

    /// Returns the entries of `from` that the module's JSON links to, in place of holding their facts.
    fn origins(&self, known: Known<'_>) -> Vec<(String, Origin)> {
        let origin = |entry: &FromEntry| match (&entry.source, entry.publish) {
            (FactSource::Data(file), Some(true)) => Some(Origin::File {
                path: file.path.clone(),
                contents: known.shared.files.get(&file.path)?.clone(),
            }),
            (FactSource::Module(name), None | Some(true)) => {
                let public = known.public_of(&entry.source)?;
                // The link must lead to all the facts that are public here. With `publish = true`
                // that is all of them, but the other module's JSON may leave some out.
                let is_linked = public.has_all() || (entry.publish.is_none() && public.has_any());
                is_linked.then(|| Origin::Module(name.get_ref().clone()))
            }
            _ => None,
        };
        let named = |entry: &FromEntry| Some((entry.name.get_ref().clone(), origin(entry)?));
        self.from.iter().filter_map(named).collect()
    }

    /// Computes the values, checks the claims, and reads the figures, tables and cards.
    fn evaluate(
        &mut self,
        facts: Fact,
        views: Option<Arc<dyn Views>>,
        mut public: Public,
        known: Known<'_>,
        report: &mut Vec<Diagnostic>,
    ) -> Outcome {
        let sources = Sources {
            main: self.main.as_ref().filter(|_| views.is_none()),
            from: &self.from,
        };
        let sections = &mut self.sections;
        let mut evaluator = Evaluator::new(sections.toml, facts);
        for entry in &self.from {
            if let FactSource::Module(module) = &entry.source
                && let Some(facts) = known.modules.get(module.get_ref()).and_then(Module::facts)
            {
                evaluator
                    .facts
                    .inherit(entry.name.get_ref(), module.get_ref(), facts);
            }
        }
        let names = self.from.iter().map(|entry| entry.name.get_ref().clone());
        evaluator.facts.definitions.sources = names.collect();
        evaluator.define_values(sections.entries("values", report), report);
        for (name, value) in &evaluator.facts.values {
            let paths = evaluator.paths(&Reads::from([(vec![name.clone()], value.clone())]));
            public.add_value(name, paths.iter().map(|path| path[0].as_str()));
        }
        let (mut claims, mut false_claims) = (IndexMap::new(), HashMap::new());
        for (name, value) in sections.entries("claims", report) {
            let (name, mut found) = (name.into_inner(), Vec::new());
            let claim = claims::check(
                &evaluator,
                &name,
                value,
                views.as_deref(),
                &sources,
                &mut found,
            );
            // A claim that failed stays in the map, so that links to it raise no second error.
            claims.insert(name.clone(), claim.unwrap_or_default());
            let error = found.iter().find(|it| it.0.code == Code::FalseClaim);
            false_claims.extend(error.map(|error| (name, error.clone())));
            report.append(&mut found);
        }
        let exhibits = Exhibits::read(sections, &evaluator, views.as_ref(), report);
        Outcome {
            facts: evaluator.facts,
            public,
            claims,
            false_claims,
            exhibits,
            views,
        }
    }
}

impl<'a> Known<'a> {
    /// Returns what is public in a source that is another module.
    fn public_of(self, source: &FactSource) -> Option<&'a Public> {
        let FactSource::Module(name) = source else {
            return None;
        };
        Some(&self.modules.get(name.get_ref())?.outcome.as_ref()?.public)
    }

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

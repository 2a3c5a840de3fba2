//! Modules: what is solved, which values are named and which claims are checked. They hold no language.

mod charts;
mod claims;
mod definition;
mod exhibits;
mod job;
mod source;
mod tables;

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

pub(crate) use claims::Claim;
use definition::{DataFiles, Definition};
pub(crate) use exhibits::{Exhibit, Exhibits, Labels};
use indexmap::IndexMap;
pub(crate) use job::{Environment, Job, JobResult};
use rayon::prelude::*;
use source::FactSource;
pub(crate) use tables::table_of;

use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::source::{Source, Span};
use crate::facts::Facts;
use crate::files::{Files, strip_ending};
use crate::solvers::{Registered, Views};

pub(crate) const FOLDER: &str = "content/modules/";

/// The site's modules, by name.
pub(crate) type Modules = IndexMap<String, Module>;

pub(crate) struct Module {
    pub source: Arc<Source>,
    /// The name of the job that gave its facts.
    pub job: String,
    pub category: Option<String>,
    pub weight: Option<i64>,
    pub related: Vec<(String, Span)>,
    pub picture: Option<(String, Span)>,
    /// This is absent if the module failed. That is reported once, not for all that needed it.
    pub outcome: Option<Outcome>,
}

pub(crate) struct Outcome {
    pub facts: Facts,
    pub claims: IndexMap<String, Claim>,
    pub exhibits: Exhibits,
    pub views: Option<Arc<dyn Views>>,
}

/// Returns the name and path of each TOML file that may be a module. One in a subfolder needs a page.
pub(crate) fn candidates(files: &Files, has_page: impl Fn(&str) -> bool) -> Vec<(&str, &str)> {
    let mut candidates = Vec::new();
    for path in files.under(FOLDER) {
        if let Some(name) = strip_ending(&path[FOLDER.len()..], &["toml"])
            && (!name.contains('/') || has_page(name))
        {
            candidates.push((name, path));
        }
    }
    candidates
}

pub(crate) struct Loader<'a> {
    pub files: &'a Files,
    pub solvers: &'a [Arc<dyn Registered>],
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
        let sources: Vec<_> = files.par_iter().map(read).collect();
        let parse = |(&(name, path), source)| self.parse(name, path, source);
        let mut candidates: Vec<Candidate<'_>> =
            files.par_iter().zip(&sources).map(parse).collect();

        // A TOML file that a module reads as data, or hands to its command, is no module itself.
        let inputs: HashSet<String> = fact_sources(&candidates)
            .flat_map(FactSource::inputs)
            .cloned()
            .collect();
        candidates.retain(|file| {
            is_wanted(file.name) && (file.definition.is_some() || !inputs.contains(file.path))
        });

        let data = self.read_data(&candidates, report);
        let solve = |candidate| self.solve(candidate, &data);
        let (modules, reports): (Vec<_>, Vec<_>) = candidates.into_par_iter().map(solve).unzip();
        report.extend(reports.into_iter().flatten());
        modules.into_iter().collect()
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

    /// Parses each data file once, however many modules read it with the same settings.
    fn read_data(&self, candidates: &[Candidate<'_>], report: &mut Vec<Diagnostic>) -> DataFiles {
        let mut files = BTreeMap::new();
        for source in fact_sources(candidates) {
            if let FactSource::Data(file) = source {
                files.insert(&file.name, file);
            }
        }
        let read = |(name, file)| (name, (self.run)(&Job::Data(file)));
        let results: Vec<(&String, _)> = files.into_par_iter().map(read).collect();
        let mut data = DataFiles::new();
        for (name, result) in results {
            if let Some(mut solved) = report.keep(result) {
                report.append(&mut solved.notes);
                data.insert(name.clone(), solved);
            }
        }
        data
    }

    fn solve(
        &self,
        mut candidate: Candidate<'_>,
        data: &DataFiles,
    ) -> ((String, Module), Vec<Diagnostic>) {
        let module = match candidate.definition {
            Some(definition) => definition.solve(self, data, &mut candidate.report),
            None => Module::unreadable(candidate.path),
        };
        ((candidate.name.to_owned(), module), candidate.report)
    }
}

fn fact_sources<'a>(candidates: &'a [Candidate<'_>]) -> impl Iterator<Item = &'a FactSource> {
    candidates
        .iter()
        .filter_map(|candidate| Some(&candidate.definition.as_ref()?.fact_source))
}

impl Module {
    fn unreadable(path: &str) -> Self {
        Self {
            source: Arc::new(Source::new(path, "")),
            job: path.to_owned(),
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

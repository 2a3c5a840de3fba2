//! Modules: what is solved, the values named and the claims checked. There is no language in them.

mod charts;
mod claims;
mod definition;
mod exhibits;
mod origin;
mod tables;

use std::collections::HashSet;
use std::sync::Arc;

pub(crate) use claims::Claim;
use definition::Definition;
pub(crate) use exhibits::{Exhibit, Exhibits, Labels};
use indexmap::IndexMap;
pub(crate) use origin::{Origins, Solutions};
use rayon::prelude::*;
pub(crate) use tables::table_of;

use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::source::{Source, Span};
use crate::facts::Facts;
use crate::files::{Files, strip_ending};
use crate::solvers::Views;

pub(crate) const FOLDER: &str = "content/modules/";

pub(crate) struct Module {
    pub source: Arc<Source>,
    pub category: Option<String>,
    pub weight: Option<i64>,
    pub related: Vec<(String, Span)>,
    pub picture: Option<(String, Span)>,
    /// `None` if the module failed. That is reported once, and not again for all that needed it.
    pub outcome: Option<Outcome>,
}

pub(crate) struct Outcome {
    pub facts: Facts,
    pub claims: IndexMap<String, Claim>,
    pub exhibits: Exhibits,
    pub views: Option<Arc<dyn Views>>,
}

/// The name and path of each TOML file that may be a module. One in a subfolder needs a page of its name.
pub(crate) fn candidates(files: &Files, has_page: impl Fn(&str) -> bool) -> Vec<(&str, &str)> {
    let named = files
        .under(FOLDER)
        .filter_map(|path| Some((strip_ending(&path[FOLDER.len()..], &["toml"])?, path)));
    named
        .filter(|(name, _)| !name.contains('/') || has_page(name))
        .collect()
}

/// Reads, solves and checks the modules in parallel. `wanted` picks among them by name.
pub(crate) fn load(
    candidates: &[(&str, &str)],
    wanted: impl Fn(&str) -> bool,
    origins: &Origins<'_>,
    report: &mut Vec<Diagnostic>,
) -> IndexMap<String, Module> {
    let sources: Vec<_> = candidates
        .par_iter()
        .map(|(_, path)| origins.files.text(path).map(Arc::new))
        .collect();
    let parsed: Vec<_> = (sources.par_iter())
        .map(|source| {
            let mut report = Vec::new();
            let source = report.keep(source.as_ref().map_err(Diagnostic::clone));
            (
                source.and_then(|source| Definition::parse(source, origins.files, &mut report)),
                report,
            )
        })
        .collect();
    // A TOML file that a module reads as data, or hands to its command, is no module itself.
    let inputs: HashSet<String> = parsed
        .iter()
        .filter_map(|(definition, _)| definition.as_ref())
        .flat_map(|found| found.origin.inputs())
        .cloned()
        .collect();
    let is_module =
        |name: &str, path: &str, defined: bool| wanted(name) && (defined || !inputs.contains(path));
    let modules: Vec<_> = candidates
        .iter()
        .zip(parsed)
        .filter(|((name, path), (definition, _))| is_module(name, path, definition.is_some()))
        .collect();
    let data = origins.read_data(
        modules
            .iter()
            .filter_map(|(_, (definition, _))| Some(&definition.as_ref()?.origin)),
        report,
    );
    let solved: Vec<_> = (modules.into_par_iter())
        .map(|((name, path), (definition, mut report))| {
            let module = match definition {
                Some(definition) => definition.solve(origins, &data, &mut report),
                None => Module::unreadable(path),
            };
            (((*name).to_owned(), module), report)
        })
        .collect();
    origins.progress.finish();
    let (modules, reports): (_, Vec<_>) = solved.into_iter().unzip();
    report.extend(reports.into_iter().flatten());
    modules
}

impl Module {
    fn unreadable(path: &str) -> Self {
        let source = Arc::new(Source::new(path, ""));
        Self {
            source,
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

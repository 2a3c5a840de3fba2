//! Parses each data file and runs each command once, however many modules read it.

use std::collections::HashMap;
use std::sync::Arc;

use super::definition::Definition;
use super::source::FactSource;
use super::{Job, Loader};
use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::ordering::Order as _;
use crate::base::parallel;
use crate::facts::Fact;
use crate::files::Contents;

#[derive(Default)]
pub(super) struct Shared {
    /// The facts of each job, by its name. A job that failed is absent.
    pub facts: HashMap<String, Fact>,
    /// Each public file that is read through `from`, by its path.
    pub files: HashMap<String, Arc<Contents>>,
}

impl Shared {
    pub(super) fn load(
        loader: &Loader<'_>,
        definitions: &[&Definition<'_>],
        report: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut shared = Self::default();
        // Each public file is captured before it is parsed. If someone edits it during the build,
        // the new version is then not published beside the old facts.
        for entry in definitions.iter().flat_map(|definition| &definition.from) {
            if let FactSource::Data(file) = &entry.source
                && entry.publish == Some(true)
                && !shared.files.contains_key(&file.path)
                && let Some(contents) = report.keep(loader.files.contents(&file.path))
            {
                shared.files.insert(file.path.clone(), Arc::new(contents));
            }
        }
        let (mut files, mut commands) = (HashMap::new(), HashMap::new());
        for definition in definitions {
            for source in definition.sources() {
                match source {
                    FactSource::Data(file) => drop(files.insert(&file.name, file)),
                    FactSource::Command(command) => {
                        let first = || (definition.source, command.clone());
                        let (_, merged) = commands.entry(&command.name).or_insert_with(first);
                        merged.add_inputs(&command.inputs);
                    }
                    FactSource::Solver(_) | FactSource::Module(_) => {}
                }
            }
        }
        let mut files = Vec::from_iter(files.into_values());
        let mut commands = Vec::from_iter(commands.into_values());
        files.order_by_key(|file| &file.name);
        commands.order_by(|(_, left), (_, right)| left.name.cmp(&right.name));
        // The files come first, so that none is read while a command is writing it.
        shared.run(loader, files.into_iter().map(Job::Data).collect(), report);
        let commands = commands.iter();
        let jobs = commands.map(|(module, command)| Job::Command { module, command });
        shared.run(loader, jobs.collect(), report);
        shared
    }

    fn run(&mut self, loader: &Loader<'_>, jobs: Vec<Job<'_>>, report: &mut Vec<Diagnostic>) {
        let results = parallel::map(&jobs, loader.run);
        for (job, result) in jobs.iter().zip(results) {
            if let Some(mut solved) = report.keep(result) {
                report.append(&mut solved.notes);
                self.facts.insert(job.name().to_owned(), solved.facts);
            }
        }
    }
}

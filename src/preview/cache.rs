//! Keeps results between the builds of a preview, for as long as all that they read is unchanged.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::versions::Versions;
use crate::base::dependency::Dependency;
use crate::base::diagnostic::Diagnostic;
use crate::base::digest::{Digest, digest};
use crate::files::{Files, History};
use crate::html::Theme;
use crate::module::{Job, JobResult, Modules};
use crate::pipeline::{Cache, Rendered};
use crate::project::{ParsedPage, Project};
use crate::resolve::Index;
use crate::solvers::Solved;

#[derive(Default)]
pub(crate) struct PreviewCache {
    versions: Versions,
    /// The result of each job, with the digest of what it read.
    solutions: Mutex<HashMap<String, (Digest, Solved)>>,
    /// The files that the last build listed or looked for. Those that its pages read join them in `files_read`.
    known_paths: BTreeSet<String>,
    parsed: Results<ParsedPage>,
    /// The version at which each page's blocks last passed.
    passed: Mutex<HashMap<String, Digest>>,
    history: Mutex<(Digest, History)>,
    rendered: Results<Rendered>,
}

/// One result for each page, so that an edit replaces the old one.
struct Results<T>(Mutex<HashMap<String, Arc<Entry<T>>>>);

struct Entry<T> {
    /// What the result read, each with its version at the time.
    read: Vec<(Dependency, Option<Digest>)>,
    result: T,
}

impl PreviewCache {
    /// Returns the files that were read or looked for, wherever in the site they are. It must follow each build.
    pub(crate) fn files_read(&mut self) -> &BTreeSet<String> {
        self.parsed.add_files_read(&mut self.known_paths);
        self.rendered.add_files_read(&mut self.known_paths);
        &self.known_paths
    }
}

impl Cache for PreviewCache {
    fn observe_sources(&mut self, project: &Project, modules: &Modules) {
        let jobs: HashSet<&String> = modules.values().flat_map(|module| &module.jobs).collect();
        retain(&self.solutions, |job| jobs.contains(job));
        retain(&self.parsed.0, |page| project.has_page(page));
        retain(&self.passed, |page| project.has_page(page));

        let read_before = std::mem::replace(&mut self.known_paths, project.files.known_paths());
        let solutions = lock(&self.solutions);
        let job_version = |job: &str| Some(solutions.get(job)?.0);
        self.versions = (self.versions).with_sources(project, modules, &read_before, job_version);
    }

    fn observe_layout(&mut self, index: &Index<'_>, theme: &Theme) {
        let names: HashSet<&String> = index.entries.iter().map(|it| &it.name).collect();
        retain(&self.rendered.0, |name| names.contains(name));
        self.versions.add_layout(index, theme);
    }

    fn solved(&self, job: &Job<'_>, files: &Files, run: &dyn Fn() -> JobResult) -> JobResult {
        let other_files = job.other_files(files);
        let of_file = |path: &str| digest(files.bytes(path).ok());
        // The main file is read before the run, so that an edit during the run is not missed.
        let fixed = digest((job.settings(), job.main_file().map(of_file)));
        let version = || {
            digest((
                fixed,
                Vec::from_iter(other_files.iter().map(|path| of_file(path))),
            ))
        };
        let current = version();
        if let Some((_, solved)) = lock(&self.solutions)
            .get(job.name())
            .filter(|(known, _)| *known == current)
        {
            return Ok(solved.clone());
        }
        let solved = run()?;
        // The other files are read again, since what a command writes must not make it run once more.
        let entry = (version(), solved.clone());
        lock(&self.solutions).insert(job.name().to_owned(), entry);
        Ok(solved)
    }

    fn parsed(&self, page: &str, parse: &dyn Fn() -> ParsedPage) -> ParsedPage {
        self.parsed.get_or_make(page, &self.versions, || {
            let parsed = parse();
            let read = parsed.page.dependencies.clone();
            (parsed, read)
        })
    }

    fn ran(
        &self,
        page: &str,
        version: &dyn Fn() -> Digest,
        run: &dyn Fn() -> Vec<Diagnostic>,
    ) -> Vec<Diagnostic> {
        let version = version();
        if lock(&self.passed).get(page) == Some(&version) {
            return Vec::new();
        }
        let errors = run();
        if errors.is_empty() {
            lock(&self.passed).insert(page.to_owned(), version);
        }
        errors
    }

    fn history(&self, version: Digest, read: &dyn Fn() -> History) -> History {
        let mut known = lock(&self.history);
        if known.0 != version {
            *known = (version, read());
        }
        known.1.clone()
    }

    fn rendered(&self, page: &str, render: &dyn Fn() -> Rendered) -> Rendered {
        self.rendered.get_or_make(page, &self.versions, || {
            let mut rendered = render();
            let read = std::mem::take(&mut rendered.dependencies);
            (rendered, read)
        })
    }
}

impl<T: Clone> Results<T> {
    /// `make` gives the result and what it read.
    fn get_or_make(
        &self,
        page: &str,
        versions: &Versions,
        make: impl FnOnce() -> (T, Vec<Dependency>),
    ) -> T {
        let known = lock(&self.0).get(page).cloned();
        if let Some(entry) = known
            && entry
                .read
                .iter()
                .all(|(dependency, version)| versions.of(dependency) == *version)
        {
            return entry.result.clone();
        }
        let (result, dependencies) = make();
        let distinct: HashSet<Dependency> = dependencies.into_iter().collect();
        let with_version = |dependency| {
            let version = versions.of(&dependency);
            (dependency, version)
        };
        let entry = Entry {
            read: distinct.into_iter().map(with_version).collect(),
            result: result.clone(),
        };
        lock(&self.0).insert(page.to_owned(), Arc::new(entry));
        result
    }

    fn add_files_read(&self, paths: &mut BTreeSet<String>) {
        for (dependency, _) in lock(&self.0).values().flat_map(|entry| &entry.read) {
            if let Dependency::File(path) = dependency
                && !paths.contains(path)
            {
                paths.insert(path.clone());
            }
        }
    }
}

impl<T> Default for Results<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn retain<K: Hash + Eq, V>(map: &Mutex<HashMap<K, V>>, keep: impl Fn(&K) -> bool) {
    lock(map).retain(|key, _| keep(key));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pipeline::Pipeline;

    #[test]
    fn nothing_is_kept_of_what_was_renamed() {
        let root = tempfile::tempdir().unwrap();
        let write = |path: &str, text: &str| {
            let file = root.path().join(path);
            std::fs::create_dir_all(file.parent().unwrap()).unwrap();
            std::fs::write(file, text).unwrap();
        };
        let mut cache = PreviewCache::default();
        for round in 0..3 {
            let _ = std::fs::remove_dir_all(root.path().join("content"));
            let name = format!("folder{round}/page{round}");
            write(
                "content/site.toml",
                "format = 2\ntitle = \"A\"\nbase_url = \"https://example.org/\"\nlanguages = [\"en\"]\nsearch = false\n",
            );
            write(&format!("elsewhere/{round}.txt"), "Text.");
            let page = format!("# A\n\n{{{{#include ../../../elsewhere/{round}.txt}}}}\n");
            write(&format!("content/en/{name}.md"), &page);
            write(&format!("content/modules/{name}.json"), "{\"n\": 5}");
            let module = format!("data = \"page{round}.json\"\n");
            write(&format!("content/modules/{name}.toml"), &module);

            let (site, mut report) = (Pipeline::at(root.path()).unwrap(), Vec::new());
            let built = site.build_without_search(&mut cache, &mut report);
            assert!(built.is_some(), "{report:?}");
            assert_eq!(cache.files_read().len(), 5);
            assert_eq!(lock(&cache.solutions).len(), 1);
            assert_eq!(lock(&cache.parsed.0).len(), 1);
            // The page has its folder and the home page above it.
            assert_eq!(lock(&cache.rendered.0).len(), 3);
        }
    }
}

//! The stages of a build, in order. Writing the result is left to the caller.
//!
//! ```text
//! let mut report = Vec::new();
//! let built = Pipeline::at(folder)?.build(&mut report);   // `None` if the report has an error
//! ```
//!
//! `run_stages` is the list of stages, and `render` runs the last of them in parallel. The preview
//! passes a `Cache`, which may answer a stage with an earlier result. `report` then leaves one
//! diagnostic for each fault.

mod blocks;
mod cache;
mod dates;
mod render;
mod report;

use std::path::Path;
use std::sync::Arc;

pub(crate) use cache::{Cache, NoCache};
pub(crate) use render::Rendered;
pub(crate) use report::settle;

use self::render::Text;
use crate::base::diagnostic::{Diagnostic, Report, Severity};
use crate::base::parallel::in_pool;
use crate::base::progress::Progress;
use crate::files::Edits;
use crate::html::versions::VersionPages;
use crate::html::{File, Renderer, Theme};
use crate::locale::Language;
use crate::module::{Environment, Job, Loader, Modules};
use crate::output::Output;
use crate::project::{self, BaseUrl, Layout, Page, Project};
use crate::resolve::{self, Index, Scope};
use crate::search::{self, Searched};
use crate::solvers::{self, RegisteredSolver};

#[derive(Clone)]
pub(crate) struct Pipeline {
    pub layout: Layout,
    pub solvers: Vec<RegisteredSolver>,
    pub show_progress: bool,
    pub strict: bool,
    /// This address replaces the one in the settings.
    pub base_url: Option<BaseUrl>,
    /// The site is built for the folder of this version, one level below its address.
    pub version: Option<String>,
    /// The site is read as if these were made.
    pub edits: Edits,
}

/// A whole site in memory.
pub(crate) struct Built {
    pub project: Project,
    pub output: Output,
    pub version_pages: Option<VersionPages>,
    pub page_count: usize,
    pub claim_count: usize,
}

impl Pipeline {
    pub(crate) fn at(folder: &Path) -> Result<Self, Diagnostic> {
        project::open(folder).map(Self::new)
    }

    pub(crate) fn new(layout: Layout) -> Self {
        Self {
            layout,
            solvers: solvers::built_in(),
            show_progress: false,
            strict: false,
            base_url: None,
            version: None,
            edits: Edits::new(),
        }
    }

    /// Returns the site with its search index, or `None` if `report` has an error.
    pub(crate) fn build(&self, report: &mut Vec<Diagnostic>) -> Option<Built> {
        let built = self.build_without_search(&mut NoCache, report)?;
        built.with_search(report)
    }

    /// Finds all that `build` would. The search index lacks the pages' text, but a file may be in its way all the same.
    pub(crate) fn check(&self, report: &mut Vec<Diagnostic>) -> Option<Built> {
        let built = self.run(&mut NoCache, Text::Dropped, report)?;
        built.with_search(report)
    }

    /// The index can be made later, with [`Built::search_index`].
    pub(crate) fn build_without_search(
        &self,
        cache: &mut dyn Cache,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Built> {
        self.run(cache, Text::Kept, report)
    }

    fn run(
        &self,
        cache: &mut dyn Cache,
        text: Text,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Built> {
        // List the files, and read the settings and the interface words.
        let project = in_pool(|| self.read(report));
        let built =
            project.and_then(|project| in_pool(|| self.run_stages(project, cache, text, report)));
        if self.layout.is_foreign {
            project::pass_over(&mut *report);
        }
        settle(report);
        if self.strict {
            for found in report.iter_mut().filter(|found| !found.is_note()) {
                found.0.severity = Severity::Error;
            }
        }
        built.filter(|_| !report.has_errors())
    }

    /// Every stage goes on after an error where it can, so that one run reports all problems.
    fn run_stages(
        &self,
        project: Project,
        cache: &mut dyn Cache,
        text: Text,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Built> {
        // Run the solvers, compute the values and check the claims.
        let modules = self.solve(&project, |_| true, cache, report);
        cache.observe_sources(&project, &modules);
        // Parse each page into a tree, and hold its translations against it.
        let pages = parse(&project, &modules, cache, report);
        resolve::check_modules(&project, &modules, &pages, report);
        // Run the pages' blocks, and hold what they print against what the pages say.
        self.run_blocks(&project, &modules, &pages, cache, report);
        // Find each page's title, anchors and place in the navigation.
        let mut index = Index::build(&project, &modules, &pages, report);
        // Ask git for each page's date.
        dates::add(&mut index, &project, &pages, cache, report);
        let scope = Scope {
            project: &project,
            modules: &modules,
            index: &index,
        };
        // Quote the sentences that rest on each false claim.
        resolve::add_sentences(&modules, || resolve::mentions(scope, &pages), report);
        // Compile the templates and hash the assets.
        let (theme, static_files) = Theme::load(&project, &modules, &pages, report)?;
        cache.observe_layout(&index, &theme);
        // Resolve each page and write its HTML, and gather and check all files.
        let renderer = Renderer::new(scope, &theme);
        let output = render::site(&renderer, pages, static_files, text, cache, report);

        let page_count = index.entries.len() * project.languages.len();
        let version_pages = VersionPages::new(scope, theme);
        Some(Built {
            version_pages,
            project,
            output,
            page_count,
            claim_count: count_claims(&modules),
        })
    }

    fn read(&self, report: &mut Vec<Diagnostic>) -> Option<Project> {
        let mut project = self.layout.read(&self.edits, report)?;
        if let Some(base_url) = &self.base_url {
            project.settings.base_url = base_url.clone();
        }
        if let Some(version) = &self.version {
            project.settings.base_url = project.settings.base_url.inner(version);
            project.settings.publishing.version = Some(version.clone());
        }
        Some(project)
    }

    /// Solves the modules that `is_wanted` picks by name.
    pub(crate) fn solve(
        &self,
        project: &Project,
        is_wanted: impl Fn(&str) -> bool,
        cache: &dyn Cache,
        report: &mut Vec<Diagnostic>,
    ) -> Modules {
        let progress = if self.show_progress {
            Progress::on_terminal()
        } else {
            Progress::hidden()
        };
        let files = &project.files;
        let environment = Environment {
            files,
            path: project.settings.run.program_folders(&self.site_folder()),
            allow_commands: self.layout.allow_commands,
            progress: &progress,
        };
        let run = |job: &Job<'_>| cache.solved(job, files, &|| job.run(&environment));
        let loader = Loader {
            files,
            solvers: &self.solvers,
            run: &run,
        };
        let modules = loader.load(&project.module_files(), is_wanted, report);
        progress.finish();
        modules
    }
}

fn parse(
    project: &Project,
    modules: &Modules,
    cache: &dyn Cache,
    report: &mut Vec<Diagnostic>,
) -> Vec<Arc<Page>> {
    let read = |name: &str| {
        cache.parsed(name, &|| {
            Page::read(project, name, modules.contains_key(name)).completed(project, modules)
        })
    };
    let pages = project.pages_with(read, report);
    report.extend(project::translation_warnings(project, &pages));
    pages
}

fn count_claims(modules: &Modules) -> usize {
    let outcomes = modules
        .values()
        .filter_map(|module| module.outcome.as_ref());
    outcomes.map(|outcome| outcome.claims.len()).sum()
}

impl Built {
    /// Indexes the site, unless it has no search.
    pub(crate) fn search_index(
        &self,
        earlier: &search::Index,
    ) -> Result<search::Index, Diagnostic> {
        if !self.project.settings.search {
            return Ok(search::Index::default());
        }
        let tags = self.project.languages.values().map(Language::tag);
        let languages = Vec::from_iter(tags.zip(self.project.routes.prefixes.values().cloned()));
        let site = Searched {
            files: &self.output.files,
            texts: &self.output.texts,
            languages: &languages,
        };
        in_pool(|| search::index(site, earlier))
    }

    fn with_search(mut self, report: &mut Vec<Diagnostic>) -> Option<Self> {
        let index = report.keep(self.search_index(&search::Index::default()))?;
        for (path, contents) in index.files {
            let file = File::with_contents(path, contents, "the search index");
            self.output.add(file, report);
        }
        (!report.has_errors()).then_some(self)
    }
}

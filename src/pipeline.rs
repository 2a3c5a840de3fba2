//! One way through: read, solve, check claims, render, check links. Writing is left to the caller.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use indexmap::IndexMap;

use crate::base::diagnostic::{Code, Diagnostic, Report, Severity};
use crate::base::progress::Progress;
use crate::locale::Language;
use crate::memo::{Memo, Recall, digest};
use crate::module::{self, Module, Origins, Solutions};
use crate::output::File;
use crate::render::{Rendered, Sheaf, render};
use crate::search;
use crate::site::{BaseUrl, Content, ReadPage, translation};
use crate::solvers::{self, Registered};

/// Enough for every parser at the limit of nesting, in a debug build too.
const STACK_BYTES: usize = 16 << 20;

/// A pool of our own, so that a program that embeds proofpress keeps its global one.
static THREADS: LazyLock<Option<rayon::ThreadPool>> = LazyLock::new(|| {
    rayon::ThreadPoolBuilder::new()
        .stack_size(STACK_BYTES)
        .build()
        .ok()
});

/// Runs `work` where there is stack enough for it.
pub(crate) fn in_pool<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    match &*THREADS {
        Some(pool) => pool.install(work),
        None => work(),
    }
}

#[derive(Clone)]
pub(crate) struct Pipeline {
    /// The canonical path of the folder that holds `content/`.
    pub root: PathBuf,
    pub solvers: Vec<Arc<dyn Registered>>,
    pub allow_commands: bool,
    pub show_progress: bool,
    pub strict: bool,
    /// In place of the one in the settings.
    pub base_url: Option<BaseUrl>,
    pub kept: Option<Arc<Kept>>,
}

/// What a preview keeps between builds, so that saving one page redoes that page alone.
#[derive(Default)]
pub(crate) struct Kept {
    pub solutions: Solutions,
    pages: Memo<ReadPage>,
    sheaves: Memo<Sheaf>,
}

pub(crate) struct Built {
    pub content: Content,
    pub rendered: Rendered,
    pub claims: usize,
}

impl Built {
    pub(crate) fn search_files(&self) -> Result<Vec<(String, Vec<u8>)>, Diagnostic> {
        let tags: Vec<&str> = self.content.languages.iter().map(Language::tag).collect();
        if self.content.settings.search {
            search::index(&self.rendered.tree.files, &tags)
        } else {
            Ok(Vec::new())
        }
    }
}

impl Pipeline {
    pub(crate) fn at(folder: &Path) -> Result<Self, Diagnostic> {
        let root = folder.canonicalize().ok().filter(|root| root.join("content").is_dir()).ok_or_else(|| {
            Diagnostic::error(Code::NoSite, format!("there is no site in {}", folder.display()))
                .hint("give the folder that holds content/ with --site, or start a site with `proofpress init DIR`")
        })?;
        Ok(Self {
            root,
            solvers: solvers::built_in(),
            allow_commands: false,
            show_progress: false,
            strict: false,
            base_url: None,
            kept: None,
        })
    }

    /// The whole site in memory, or `None` if `report` has an error.
    pub(crate) fn build(&self, report: &mut Vec<Diagnostic>) -> Option<Built> {
        let mut built = self.build_without_search(report)?;
        for (path, bytes) in report.keep(built.search_files())? {
            built
                .rendered
                .tree
                .add(File::new(path, bytes, "the search index"), report);
        }
        (!report.has_errors()).then_some(built)
    }

    pub(crate) fn build_without_search(&self, report: &mut Vec<Diagnostic>) -> Option<Built> {
        let built = in_pool(|| {
            let mut content = Content::read(&self.root, report)?;
            content.settings.base_url = self.base_url.clone().unwrap_or(content.settings.base_url);
            let modules = self.solve(&content, |_| true, report);
            // A failed module leaves its last solution in the memo, so which ones failed counts too.
            let facts = |kept: &Kept| {
                digest((
                    kept.solutions.solved.digest(),
                    Vec::from_iter(modules.values().map(|module| module.outcome.is_some())),
                ))
            };
            let kept = self
                .kept
                .as_deref()
                .map(|kept| (kept, content.page_digests(facts(kept))));
            let recall = kept.as_ref().map(|(kept, inputs)| Recall {
                memo: &kept.pages,
                inputs,
            });
            let pages =
                content.pages_with(|name| modules.contains_key(name), recall.as_ref(), report);
            report.extend(translation::summarise(&content, &pages));
            let recall = kept.as_ref().map(|(kept, inputs)| Recall {
                memo: &kept.sheaves,
                inputs,
            });
            let rendered = render(&content, &modules, pages, recall.as_ref(), report)?;
            let claims = modules
                .values()
                .filter_map(|module| module.outcome.as_ref())
                .map(|outcome| outcome.claims.len())
                .sum();
            Some(Built {
                content,
                rendered,
                claims,
            })
        });
        tidy(report);
        if self.strict {
            report
                .iter_mut()
                .for_each(|found| found.0.severity = Severity::Error);
        }
        built.filter(|_| !report.has_errors())
    }

    pub(crate) fn solve(
        &self,
        content: &Content,
        wanted: impl Fn(&str) -> bool,
        report: &mut Vec<Diagnostic>,
    ) -> IndexMap<String, Module> {
        let progress = if self.show_progress {
            Progress::on_terminal()
        } else {
            Progress::hidden()
        };
        let origins = Origins {
            files: &content.files,
            solvers: &self.solvers,
            allow_commands: self.allow_commands,
            progress: &progress,
            kept: self.kept.as_deref().map(|kept| &kept.solutions),
        };
        module::load(&content.module_files(), wanted, &origins, report)
    }
}

/// Sorts by place, and leaves one message for each fault: a source page is filled once for every language that lacks it.
pub(crate) fn tidy(report: &mut Vec<Diagnostic>) {
    let place = |found: &Diagnostic| {
        (
            found.0.file.clone(),
            found
                .0
                .place
                .as_ref()
                .map(|place| (place.line, place.column)),
        )
    };
    // A later stage knows the value behind a typed number, so its warning is the one to keep.
    report.reverse();
    let explained: HashSet<_> = report
        .iter()
        .filter(|found| found.0.code == Code::TranslationDiffers)
        .map(place)
        .collect();
    let (mut seen, mut typed) = (HashSet::new(), HashSet::new());
    report.retain(|found| match found.0.code {
        Code::UnknownName if explained.contains(&place(found)) => false,
        Code::TypedNumber => typed.insert(place(found)),
        _ => seen.insert(found.clone()),
    });
    report.sort_by_cached_key(|found| (place(found), found.0.message.clone()));
}

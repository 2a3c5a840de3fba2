//! The stage that runs the blocks of the source pages, side by side.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Cache, Pipeline};
use crate::base::diagnostic::Diagnostic;
use crate::base::digest::digest;
use crate::base::parallel;
use crate::module::{CodeFacts, Modules};
use crate::project::{Page, Project};
use crate::run::Script;

impl Pipeline {
    /// Returns the folder that blocks know as `PROOFPRESS_SITE`.
    pub(crate) fn site_folder(&self) -> PathBuf {
        let layout = &self.layout;
        let within = if layout.is_foreign {
            layout.folder()
        } else {
            ""
        };
        layout.root.join(within).components().collect()
    }

    pub(super) fn run_blocks(
        &self,
        project: &Project,
        modules: &Modules,
        pages: &[Arc<Page>],
        cache: &dyn Cache,
        report: &mut Vec<Diagnostic>,
    ) {
        let folder = self.site_folder();
        let run = |page: &Arc<Page>| {
            let (facts, mut found) = (
                CodeFacts {
                    modules,
                    page: &page.name,
                },
                Vec::new(),
            );
            match Script::of(&page.source, facts, &project.settings.run, &mut found) {
                Some(script) if !self.layout.allow_commands => found.push(script.refusal()),
                Some(script) => {
                    let version = || {
                        let watched = project.watched_by(&page.source, &mut Vec::new());
                        let contents = watched
                            .iter()
                            .map(|it| digest(project.files.bytes(it).ok()));
                        digest((script.version(), Vec::from_iter(contents)))
                    };
                    let errors =
                        || Vec::from_iter(script.run(&folder).into_iter().map(|it| it.error));
                    found.extend(cache.ran(&page.name, &version, &errors));
                }
                None => {}
            }
            found
        };
        report.extend(parallel::map(pages, run).concat());
    }
}

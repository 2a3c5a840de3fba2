//! The points at which a caller may supply an earlier result in place of new work.

use super::Rendered;
use crate::base::diagnostic::Diagnostic;
use crate::base::digest::Digest;
use crate::files::{Files, History};
use crate::html::Theme;
use crate::module::{Job, JobResult, Modules};
use crate::project::{ParsedPage, Project};
use crate::resolve::Index;

/// The stages know nothing of a cache. By default nothing is kept, and all work is done.
pub(crate) trait Cache: Send + Sync {
    /// Is called before any page is read.
    fn observe_sources(&mut self, _content: &Project, _modules: &Modules) {}

    /// Is called before any page is rendered.
    fn observe_layout(&mut self, _index: &Index<'_>, _theme: &Theme) {}

    fn solved(&self, _job: &Job<'_>, _files: &Files, run: &dyn Fn() -> JobResult) -> JobResult {
        run()
    }

    fn parsed(&self, _page: &str, parse: &dyn Fn() -> ParsedPage) -> ParsedPage {
        parse().without_dependencies()
    }

    /// Returns the errors of a page's blocks. `version` changes with all that they are known to rest on.
    fn ran(
        &self,
        _page: &str,
        _version: &dyn Fn() -> Digest,
        run: &dyn Fn() -> Vec<Diagnostic>,
    ) -> Vec<Diagnostic> {
        run()
    }

    /// `version` changes with the commit, and with the files that are asked for.
    fn history(&self, _version: Digest, read: &dyn Fn() -> History) -> History {
        read()
    }

    fn rendered(&self, _page: &str, render: &dyn Fn() -> Rendered) -> Rendered {
        render().without_dependencies()
    }
}

pub(crate) struct NoCache;

impl Cache for NoCache {}

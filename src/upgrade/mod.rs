//! Rewrites what an earlier release stored. No other code knows an old format.
//!
//! Each step looks at the site as the steps before it left it, and adds edits. Nothing is written here. For example,
//! `SUMMARY.md` was a page in format 1, so `pages` renames it to `SUMMARY.markdown`, which has the same address.
//! Last, the edited site is checked, and what only its author can mend is handed back.

mod copies;
mod pages;
mod settings;
mod wording;
mod words;

use crate::base::diagnostic::{Code, Diagnostic, Severity};
use crate::files::Edits;
use crate::pipeline::Pipeline;
use crate::project::Project;

#[derive(Default)]
pub(crate) struct Upgrade {
    pub edits: Edits,
    /// The path of a file, and what happens to it.
    pub changes: Vec<(String, String)>,
    /// The errors that `check` will report afterwards, as warnings.
    pub left: Vec<Diagnostic>,
}

type Outcome<T = ()> = Result<T, Vec<Diagnostic>>;

impl Upgrade {
    pub(crate) fn plan(site: &Pipeline) -> Outcome<Self> {
        let mut upgrade = Self::default();
        if site.layout.is_foreign {
            return Ok(upgrade);
        }
        let files = site.layout.files(&site.edits, &mut Vec::new());
        let is_format_1 = settings::raise_format(&files, &mut upgrade)?;
        let moved = match is_format_1 {
            true => pages::keep_addresses(&files, &mut upgrade)?,
            false => Vec::new(),
        };
        // The hash of a copy covers its text, so this comes before any edit of a page.
        copies::record(&upgrade.project(site)?, &mut upgrade);
        words::drop_retired_footer(&upgrade.project(site)?, &mut upgrade);
        if is_format_1 {
            pages::keep_links(&upgrade.project(site)?, &moved, &mut upgrade);
            pages::keep_code(&upgrade.project(site)?, &mut upgrade);
            words::keep_folder_names(&upgrade.project(site)?, &mut upgrade);
        }
        copies::add_pairs(&upgrade.project(site)?, &mut upgrade);
        let mut errors = upgrade.errors(site);
        if is_format_1 && pages::allow_typed_numbers(&upgrade.project(site)?, &errors, &mut upgrade)
        {
            errors = upgrade.errors(site);
        }
        let as_warning = |error: Diagnostic| error.with_severity(Severity::Warning);
        upgrade.left = errors.into_iter().map(as_warning).collect();
        Ok(upgrade)
    }

    fn write(&mut self, path: &str, text: String, change: impl Into<String>) {
        self.edits.insert(path.to_owned(), Some(text));
        self.changes.push((path.to_owned(), change.into()));
    }

    /// Reads the site as it is with the edits so far.
    fn project(&self, site: &Pipeline) -> Outcome<Project> {
        let mut report = Vec::new();
        site.layout.read(&self.edits, &mut report).ok_or(report)
    }

    fn errors(&self, site: &Pipeline) -> Vec<Diagnostic> {
        let mut report = Vec::new();
        let edits = self.edits.clone();
        Pipeline {
            edits,
            ..site.clone()
        }
        .check(&mut report);
        // Whether a command may run is no fault of the site's files.
        let is_refusal =
            |code| !site.layout.allow_commands && matches!(code, Code::Command | Code::Run);
        report.retain(|found| found.is_error() && !is_refusal(found.0.code));
        report
    }
}

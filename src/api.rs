//! Building a site from Rust.

use std::fmt;
use std::path::Path;

use crate::base::diagnostic::Diagnostic;
use crate::base::parallel::in_pool;
use crate::files::Contents;
use crate::output::publish::publish;
use crate::pipeline::{Built, Pipeline};
use crate::project::Layout;
use crate::solvers::{self, Solver};

/// A site's folder, and the solvers that its modules may name.
pub struct Site(Pipeline);

impl Site {
    /// Opens the folder that holds `content/`, `mkdocs.yml` or Markdown files. Its files are read by each [`build`](Self::build).
    ///
    /// # Errors
    ///
    /// If there is no such folder.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        Pipeline::at(folder.as_ref())
            .map(Self)
            .map_err(|error| Error(error.into()))
    }

    /// Adds a solver to the built-in ones.
    #[must_use]
    pub fn register(mut self, solver: impl Solver) -> Self {
        self.0.solvers.push(solvers::outside(solver));
        self
    }

    /// Lets modules run commands, as `--allow-commands` does.
    #[must_use]
    pub fn allow_commands(mut self) -> Self {
        self.0.layout.allow_commands = true;
        self
    }

    /// Solves, checks and renders the site in memory. Nothing is written.
    ///
    /// # Errors
    ///
    /// With all the errors and warnings of the run, if there is an error among them.
    pub fn build(&self) -> Result<Output, Error> {
        let mut report = Vec::new();
        match self.0.build(&mut report) {
            Some(built) => {
                // The caller may change or delete the site's folder while it keeps the output.
                let mut files = built.output.files.values();
                files
                    .try_for_each(Contents::detach)
                    .map_err(|error| Error(error.into()))?;
                let (notes, warnings) = report.into_iter().partition(Diagnostic::is_note);
                Ok(Output {
                    built,
                    layout: self.0.layout.clone(),
                    warnings,
                    notes,
                })
            }
            None => Err(Error(report)),
        }
    }

    pub(crate) fn of(pipeline: Pipeline) -> Self {
        Self(pipeline)
    }

    pub(crate) fn into_pipeline(self) -> Pipeline {
        self.0
    }
}

/// A site that was built without an error.
pub struct Output {
    built: Built,
    layout: Layout,
    warnings: Vec<Diagnostic>,
    notes: Vec<Diagnostic>,
}

impl Output {
    /// The file at a path of the site, such as `en/nim/index.html`.
    pub fn file(&self, path: &str) -> Option<&[u8]> {
        self.built.output.files.get(path)?.load().ok()
    }

    /// The warnings of the run.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// What the build tells of that needs no action.
    pub fn notes(&self) -> &[Diagnostic] {
        &self.notes
    }

    /// Publishes the site to a folder, as `proofpress build --out` does.
    ///
    /// # Errors
    ///
    /// If the folder cannot be used or written. Each of its files is then still whole.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        let (built, folder) = (&self.built, folder.as_ref());
        in_pool(|| publish(&built.output.files, folder, &self.layout))
            .map(drop)
            .map_err(Error)
    }
}

/// Why a site could not be opened, built or written. It prints every diagnostic.
pub struct Error(Vec<Diagnostic>);

impl Error {
    /// The errors, and the warnings that came with them.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &self
                .0
                .iter()
                .map(Diagnostic::to_string)
                .collect::<Vec<_>>()
                .join("\n"),
        )
    }
}

/// Like `Display`, because a `main` that returns an error prints this.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

impl fmt::Debug for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Site").field(&self.0.layout.root).finish()
    }
}

impl fmt::Debug for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list()
            .entries(self.built.output.files.keys())
            .finish()
    }
}

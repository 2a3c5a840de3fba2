//! Loads the files that a page includes, and refuses circles and runaway growth.

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::source::{Source, Span};
use crate::document::tree::{Include, Location};

const DEEPEST: usize = 20;
/// Each include counts as at least this many bytes, so that many tiny ones reach the limit too.
const LEAST_COST: usize = 8 << 10;

/// Reads the files that pages include.
pub(crate) trait Loader: Sync {
    /// Reads `path`, as it is written in the file `from`. Adds each path that it tries to `tried`.
    ///
    /// It returns the whole file, of which the page will show `part`.
    fn load(
        &self,
        from: &str,
        path: &str,
        part: &str,
        tried: &mut Vec<String>,
    ) -> Result<Source, Diagnostic>;
}

/// An include as it is written, such as `{{#include main.rs:3:10}}`.
pub(crate) struct Directive<'a> {
    /// Where it stands in its line.
    pub span: Span,
    pub path: &'a str,
    /// What follows the path's colon: an anchor, a range of lines, or nothing.
    pub part: &'a str,
    /// The path starts from the site's folder, and not from the including file. The text says so to the author.
    pub from_root: Option<&'static str>,
    /// The folder, with its closing `/`, that stands before such a path.
    pub base: String,
    /// An anchor that opens several times gives all its parts, and not only the first.
    pub joins_parts: bool,
}

/// What one page has included so far.
#[derive(Default)]
pub(crate) struct Includes {
    /// The paths that were read or looked for.
    pub files: Vec<String>,
    pub done: Vec<Include>,
    /// The file and part of each include that is being expanded, from the outermost in.
    pub open: Vec<(String, String)>,
    bytes: usize,
}

impl<'a> Directive<'a> {
    /// `argument` is a path, and perhaps a colon and a part.
    pub(crate) fn new(span: Span, argument: &'a str, from_root: Option<&'static str>) -> Self {
        let (path, part) = argument.split_once(':').unwrap_or((argument, ""));
        Self {
            span,
            path,
            part,
            from_root,
            base: String::new(),
            joins_parts: false,
        }
    }
}

impl Includes {
    pub(crate) fn load(
        &mut self,
        loader: Option<&dyn Loader>,
        directive: &Directive<'_>,
        location: &Location,
        is_listing: bool,
    ) -> Result<Source, Diagnostic> {
        let index = self.done.len();
        self.done.push(Include {
            location: location.clone(),
            file: None,
            part: directive.part.to_owned(),
            is_listing,
            text: Vec::new(),
        });
        self.spend(LEAST_COST)?;
        let refusal = || Diagnostic::error(Code::Include, "no file can be included here");
        let from = location.source.path();
        let climb = directive.from_root.map_or(0, |_| from.matches('/').count());
        let path = "../".repeat(climb) + &directive.base + directive.path;
        let loaded = loader
            .ok_or_else(refusal)?
            .load(from, &path, directive.part, &mut self.files);
        let source = loaded.map_err(|error| match (error.0.code, directive.from_root) {
            (Code::MissingFile, Some(hint)) => error.hint(hint),
            _ => error,
        })?;
        self.done[index].file = Some(source.path().to_owned());
        self.spend(source.text().len().saturating_sub(LEAST_COST))?;
        Ok(source)
    }

    /// Adds a file and its part to `open`, unless that closes a circle or goes too deep.
    pub(crate) fn enter(&mut self, path: &str, part: &str) -> Result<(), Diagnostic> {
        let next = (path.to_owned(), part.to_owned());
        if let Some(first) = self.open.iter().position(|open| *open == next) {
            let circle = Vec::from_iter(self.open[first..].iter().map(|(path, _)| &**path));
            let message = format!(
                "these includes form a circle: {} → {path}",
                circle.join(" → ")
            );
            return Err(Diagnostic::error(Code::Include, message).hint("remove one of them"));
        }
        if self.open.len() >= DEEPEST {
            let message = format!("includes are nested deeper than the limit of {DEEPEST} levels");
            let hint = "include the innermost file from further out";
            return Err(Diagnostic::error(Code::Limit, message).hint(hint));
        }
        self.open.push(next);
        Ok(())
    }

    /// Counts included bytes against the page's limit.
    pub(crate) fn spend(&mut self, bytes: usize) -> Result<(), Diagnostic> {
        self.bytes += bytes;
        if !self.are_past_limit() {
            return Ok(());
        }
        let limit = limits::DATA_BYTES >> 20;
        let message = format!("this page includes more than the limit of {limit} MiB");
        Err(Diagnostic::error(Code::Limit, message).hint("include fewer files, or split the page"))
    }

    /// Such a page is refused, so nothing more is read or parsed for it.
    pub(crate) fn are_past_limit(&self) -> bool {
        self.bytes as u64 > limits::DATA_BYTES
    }
}

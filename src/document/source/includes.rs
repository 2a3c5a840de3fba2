//! Loads the files that a page includes, and refuses circles and runaway growth.

use std::sync::Arc;

use regex::{Captures, Regex};

use super::Spliced;
use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::base::limits;
use crate::base::source::{Source, Span};
use crate::base::url::scheme;
use crate::document::tree::{Include, Location};
use crate::files::{as_prose, strip_ending};

const MAX_DEPTH: usize = 20;
/// Each include counts as at least this many bytes, so that many tiny ones reach the limit too.
const LEAST_COST: usize = 8 << 10;

/// Reads the files that pages include.
pub(crate) trait Loader: Sync {
    /// Reads `path`, as it is written in the file `from`. Adds each path that it tries to `tried`.
    ///
    /// It returns the whole file as it is written, of which the page will show `part`.
    fn load(
        &self,
        from: &str,
        path: &str,
        part: &str,
        tried: &mut Vec<String>,
    ) -> Result<Source, Diagnostic>;

    /// Returns the loader behind one that allows only some files.
    fn unrestricted(&self) -> Option<&dyn Loader> {
        None
    }

    /// Returns where a link in the page `from` leads within the site, in one spelling for each place.
    fn destination(&self, _from: &str, _link: &str) -> Option<String> {
        None
    }

    /// Returns the tag of the language that a page's file is written in.
    fn language_of(&self, _path: &str) -> Option<&str> {
        None
    }
}

/// An include as it is written, such as `{{#include main.rs:3:10}}`.
pub(crate) struct Directive<'a> {
    /// Where it stands in its line.
    pub span: Span,
    pub path: &'a str,
    /// What follows the path's colon: an anchor, a range of lines, or nothing.
    pub part: &'a str,
    /// An anchor that opens several times gives all its parts, and not only the first.
    pub joins_parts: bool,
    /// The rest of the file is published too, as hidden lines.
    pub shows_rest: bool,
    /// A directive that finds its files by itself has this in place of a path. It takes its own text, and whether that is prose.
    pub expand: Option<fn(&Spliced, bool, &mut Includer<'_>) -> Spliced>,
}

/// What a tool's own way of including files works with.
pub(crate) struct Includer<'a> {
    pub loader: Option<&'a dyn Loader>,
    pub includes: &'a mut Includes,
    pub report: &'a mut Vec<Diagnostic>,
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
    pub(crate) fn new(span: Span, argument: &'a str) -> Self {
        let (path, part) = argument.split_once(':').unwrap_or((argument, ""));
        Self {
            span,
            path,
            part,
            joins_parts: false,
            shows_rest: false,
            expand: None,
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
            shows_rest: directive.shows_rest,
            text: Vec::new(),
        });
        self.spend(LEAST_COST)?;
        let refusal = || Diagnostic::error(Code::Include, "no file can be included here");
        let (from, part) = (
            location.source.path(),
            if directive.shows_rest {
                ""
            } else {
                directive.part
            },
        );
        let source =
            loader
                .ok_or_else(refusal)?
                .load(from, directive.path, part, &mut self.files)?;
        self.done[index].file = Some(source.path().to_owned());
        self.spend(source.text().len().saturating_sub(LEAST_COST))?;
        Ok(source)
    }

    /// Notes the text that a directive in the page's own prose stands for. `index` was the length of `done` before it.
    pub(crate) fn record(&mut self, index: usize, directive: &Location, text: &Spliced) {
        if let Some(include) = self.done.get_mut(index).filter(|_| self.open.is_empty()) {
            let piece = |span: Span| (text.text[span.clone()].to_owned(), text.locate(span));
            include.location = directive.clone();
            include.text = text.pieces(0..text.text.len()).map(piece).collect();
        }
    }

    /// Returns `text` with `prefix` before each line but the first, which keeps it in its list or quote.
    pub(crate) fn indented(
        &mut self,
        text: &Spliced,
        prefix: &str,
        directive: &Location,
    ) -> Result<Spliced, Diagnostic> {
        let spent = self.spend(text.text.matches('\n').count() * prefix.len());
        spent.map_err(|error| directive.mark(error))?;
        let (mut indented, mut start) = (Spliced::default(), 0);
        for (end, _) in text.text.match_indices('\n').filter(|_| !prefix.is_empty()) {
            indented.push_part(text, start..end + 1);
            start = end + 1;
            indented.push_stand_in(prefix, text.locate(start..start));
        }
        indented.push_part(text, start..text.text.len());
        Ok(indented)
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
        if self.open.len() >= MAX_DEPTH {
            let message =
                format!("includes are nested deeper than the limit of {MAX_DEPTH} levels");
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

/// What takes the place of a directive, and what each of its further lines starts with.
pub(crate) type Inserted = (Result<Spliced, Diagnostic>, String);

impl Includer<'_> {
    /// Replaces each match of `directive`. `include` also gets the text between the last one and this.
    /// A match with the group `escape` only loses its first character.
    pub(crate) fn expand(
        &mut self,
        text: &Spliced,
        directive: &Regex,
        include: &dyn Fn(&mut Self, &Captures<'_>, &Location, &str) -> Inserted,
    ) -> Spliced {
        let (mut expanded, mut copied) = (Spliced::default(), 0);
        for found in directive.captures_iter(&text.text) {
            if self.includes.are_past_limit() {
                break;
            }
            let span = found.get_match().range();
            expanded.push_part(text, copied..span.start);
            if found.name("escape").is_some() {
                copied = span.start + 1;
                continue;
            }
            let (index, location) = (self.includes.done.len(), text.locate(span.clone()));
            let (inserted, prefix) =
                include(self, &found, &location, &text.text[copied..span.start]);
            let inserted = self.report.keep(inserted.map_err(|it| location.mark(it)));
            let inserted = self.indented(&inserted.unwrap_or_default(), &prefix, &location);
            self.includes.record(index, &location, &inserted);
            expanded.push_part(&inserted, 0..inserted.text.len());
            copied = span.end;
        }
        expanded.push_part(text, copied..text.text.len());
        expanded
    }

    /// `path` starts from `base`, which is a folder from the root with its closing `/`, or else from the including file.
    pub(crate) fn load(
        &mut self,
        base: Option<&str>,
        path: &str,
        part: &str,
        directive: &Location,
    ) -> Result<Arc<Source>, Diagnostic> {
        if matches!(scheme(path).as_deref(), Some("http" | "https")) {
            let error = Diagnostic::error(
                Code::Include,
                format!("{path} is not fetched, so its text is missing"),
            );
            return Err(error.hint("keep a copy in the repository, and include that"));
        }
        let climb = "../".repeat(directive.source.path().matches('/').count());
        let base = base.filter(|_| !path.starts_with('/'));
        let path = base.map_or(path.to_owned(), |base| format!("{climb}{base}{path}"));
        let wanted = Directive {
            path: &path,
            part,
            ..Directive::new(0..0, "")
        };
        let file = self.includes.load(self.loader, &wanted, directive, false);
        let file = file.inspect_err(|_| drop(self.includes.done.pop()))?;
        Ok(Arc::new(if is_markdown(file.path()) {
            as_prose(file)?
        } else {
            file
        }))
    }

    /// Like `Includes::indented`. Past the limit it gives nothing, and the error is reported once.
    pub(crate) fn indented(
        &mut self,
        text: &Spliced,
        prefix: &str,
        directive: &Location,
    ) -> Spliced {
        let indented = (!self.includes.are_past_limit())
            .then(|| self.includes.indented(text, prefix, directive));
        indented
            .and_then(|it| self.report.keep(it))
            .unwrap_or_default()
    }
}

pub(crate) fn is_markdown(path: &str) -> bool {
    strip_ending(path, &["md", "markdown"]).is_some()
}

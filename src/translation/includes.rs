//! A page and the prose that it includes, as one text.
//!
//! Each page is *written out* before it is lined up, so an included paragraph is a segment like any other. Before
//! `import` saves a page, `put_back` restores each directive whose text is unchanged.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::splice::{Part, joined};
use crate::base::diagnostic::{Code, Diagnostic, Severity};
use crate::base::source::{Source, Span};
use crate::document::{Document, Include, Loader, Location};

/// An include in the prose of a page's own file.
pub(super) struct Insertion {
    pub directive: Location,
    /// The file and its part, unless it could not be read.
    pub target: Option<(String, String)>,
    pub parts: Vec<Part>,
}

impl Insertion {
    /// Returns its name in the record. What stands before it in its line decides the indentation of its text.
    pub(super) fn key(&self) -> &str {
        &self.directive.source.text()[self.line().start..self.directive.span().end]
    }

    pub(super) fn text(&self) -> String {
        self.parts.iter().map(|part| part.text.as_str()).collect()
    }

    fn line(&self) -> Span {
        let (text, span) = (self.directive.source.text(), self.directive.span());
        let end = text[span.end..]
            .find('\n')
            .map_or(text.len(), |at| span.end + at);
        text[..span.start].rfind('\n').map_or(0, |at| at + 1)..end
    }
}

pub(super) fn insertions(page: &Document) -> Vec<Insertion> {
    let is_own = |include: &&Include| Arc::ptr_eq(&include.location.source, &page.source);
    // A listing's path starts from the file that it is written in, which will now be the page.
    let climb = "../".repeat(page.source.path().matches('/').count());
    let listings = Vec::from_iter(
        page.includes
            .iter()
            .filter(|include| include.is_listing && !is_own(include)),
    );
    let part = |(text, origin): &(String, Location)| {
        let mut text = text.clone();
        for listing in listings
            .iter()
            .filter(|listing| Arc::ptr_eq(&listing.location.source, &origin.source))
        {
            let (file, colon) = (
                listing.file.as_deref().unwrap_or_default(),
                if listing.part.is_empty() { "" } else { ":" },
            );
            let kind = if listing.shows_rest { "rustdoc_" } else { "" };
            text = text.replace(
                listing.location.text(),
                &format!(
                    "{{{{#{kind}include {climb}{file}{colon}{}}}}}",
                    listing.part
                ),
            );
        }
        Part::new(text, origin)
    };
    let in_prose = page
        .includes
        .iter()
        .filter(is_own)
        .filter(|include| !include.is_listing);
    let insertion = |include: &Include| Insertion {
        directive: include.location.clone(),
        target: target(include),
        parts: include.text.iter().map(part).collect(),
    };
    // An empty file leaves no text by which its directive could be put back.
    in_prose
        .filter(|include| include.file.is_none() || !include.text.is_empty())
        .map(insertion)
        .collect()
}

pub(super) fn target(include: &Include) -> Option<(String, String)> {
    Some((include.file.clone()?, include.part.clone()))
}

pub(super) fn texts(insertions: &[Insertion]) -> BTreeMap<String, String> {
    insertions
        .iter()
        .map(|insertion| (insertion.key().to_owned(), insertion.text()))
        .collect()
}

/// Returns the text of a page with each insertion in the place of its directive.
pub(super) fn written_out(page: &Arc<Source>, insertions: &[Insertion]) -> Source {
    let edits = insertions
        .iter()
        .map(|insertion| (insertion.directive.span(), insertion.parts.clone()));
    edited(page, edits)
}

/// Puts each directive back whose lines are still there. If `anywhere`, a text within a changed line counts too.
///
/// The lines are looked for in the order of `insertions`, first after the last find.
pub(super) fn put_back<'a>(
    page: &Arc<Source>,
    insertions: impl Iterator<Item = &'a Insertion>,
    anywhere: bool,
) -> Source {
    let text = page.text();
    let (mut edits, mut from) = (BTreeMap::<usize, (Span, Vec<Part>)>::new(), 0);
    for insertion in insertions.filter(|insertion| insertion.target.is_some()) {
        let (directive, inserted) = (&insertion.directive, insertion.text());
        let (written, line) = (directive.source.text(), insertion.line());
        let (before, after) = (
            &written[line.start..directive.span().start],
            &written[directive.span().end..line.end],
        );
        let is_free = |span: &Span| {
            edits
                .range(..span.end)
                .next_back()
                .is_none_or(|(_, (taken, _))| taken.end <= span.start)
        };
        let is_in_its_line = |span: &Span| {
            text[..span.start]
                .strip_suffix(before)
                .is_some_and(|rest| rest.is_empty() || rest.ends_with('\n'))
                && text[span.end..]
                    .strip_prefix(after)
                    .is_some_and(|rest| rest.is_empty() || rest.starts_with('\n'))
        };
        let finds = |start: usize| {
            text[start..]
                .match_indices(&inserted)
                .map(move |(at, found)| start + at..start + at + found.len())
        };
        let mut found = finds(from)
            .chain(finds(0))
            .filter(is_free)
            .find(is_in_its_line);
        if anywhere && !(before.trim().is_empty() && after.trim().is_empty()) {
            let is_a_word = |span: &Span| {
                !text[..span.start].ends_with(char::is_alphanumeric)
                    && !text[span.end..].starts_with(char::is_alphanumeric)
            };
            found = found.or_else(|| finds(from).filter(is_free).find(is_a_word));
        }
        if let Some(span) = found {
            from = span.end;
            edits.insert(
                span.start,
                (span, vec![Part::new(directive.text(), directive)]),
            );
        }
    }
    edited(page, edits.into_values())
}

fn edited(page: &Arc<Source>, edits: impl Iterator<Item = (Span, Vec<Part>)>) -> Source {
    let (mut parts, mut from) = (Vec::new(), 0);
    for (span, replacement) in edits {
        parts.push(Part::copied(page, from..span.start));
        parts.extend(replacement);
        from = span.end;
    }
    parts.push(Part::copied(page, from..page.text().len()));
    joined(page.path(), &parts)
}

/// Lets a translation include only what today's source does, or its own file of the same name.
///
/// The copy under `.source/` comes from the translator too, so it allows nothing.
pub(super) struct AsInSource<'a> {
    pub loader: &'a dyn Loader,
    pub source: &'a Document,
    /// The path of the translation.
    pub page: &'a str,
    /// The text of the copy. A directive that it has is the source's old one, and no fault of the translator's.
    pub copy: &'a str,
}

impl Loader for AsInSource<'_> {
    fn unrestricted(&self) -> Option<&dyn Loader> {
        Some(self.loader)
    }

    fn load(
        &self,
        from: &str,
        path: &str,
        part: &str,
        tried: &mut Vec<String>,
    ) -> Result<Source, Diagnostic> {
        let is_allowed = |file: &str| {
            let original = self.in_source_language(file);
            self.source.includes.iter().any(|include| {
                let is_same = include.file.as_deref() == Some(file)
                    && (include.shows_rest || ["", part].contains(&include.part.as_str()));
                is_same || (original.is_some() && include.file == original)
            })
        };
        match self.loader.load(from, path, part, tried) {
            Ok(file) if is_allowed(file.path()) => Ok(file),
            Err(error) if error.0.file.as_deref().is_some_and(is_allowed) => Err(error),
            _ => Err(self.refusal(path, part)),
        }
    }
}

impl AsInSource<'_> {
    /// Returns `content/en/part.txt` for `content/de/part.txt`. The folders are where the two pages' paths first differ.
    fn in_source_language(&self, file: &str) -> Option<String> {
        let source = self.source.source.path();
        // Where `a.de.md` translates `a.md`, `part.de.txt` translates `part.txt`.
        if let Some((stem, ending)) = source.rsplit_once('.')
            && let Some(suffix) = self
                .page
                .strip_prefix(stem)
                .and_then(|it| it.strip_suffix(ending))
        {
            let (before, after) = file.rsplit_once(suffix)?;
            return Some(format!("{before}.{after}"));
        }
        let same = self
            .page
            .split('/')
            .zip(source.split('/'))
            .position(|(own, source)| own != source)?;
        let folder = |page: &str| String::from_iter(page.split_inclusive('/').take(same + 1));
        Some(folder(source) + file.strip_prefix(&folder(self.page))?)
    }

    fn refusal(&self, path: &str, part: &str) -> Diagnostic {
        let name = format!("{path}{}{part}", if part.is_empty() { "" } else { ":" });
        let tail = name.trim_start_matches("../");
        let is_argument = |(at, _)| {
            self.copy[at + tail.len()..]
                .trim_start()
                .starts_with(['}', '"', '\'', '\\'])
        };
        let error = |message: String| Diagnostic::error(Code::Include, message);
        match self.copy.match_indices(tail).any(is_argument) {
            true => error(format!(
                "the source no longer includes `{name}`, so it is left out"
            ))
            .with_severity(Severity::Note),
            false => error(format!(
                "the source does not include `{name}`, and a translation may add no include"
            ))
            .hint(
                "copy the source's directive as it is, or write the translated text in its place",
            ),
        }
    }
}

//! Where in which file a node or a piece of text was written.

use std::sync::Arc;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::{Source, Span};

/// The file and the bytes that a node was parsed from.
#[derive(Clone)]
pub(crate) struct Location {
    pub source: Arc<Source>,
    start: u32,
    end: u32,
}

/// Maps positions in a text that was joined from pieces to positions in the text that they were cut from.
#[derive(Clone, Default)]
pub(crate) struct Offsets(Vec<(usize, usize)>);

/// A text that knows where each of its characters stands in a file.
///
/// It may differ from the file's bytes: the excerpt `a & b` may stand for `a &amp; b`.
#[derive(Clone, Copy)]
pub(crate) struct Excerpt<'a> {
    pub text: &'a str,
    pub source: &'a Arc<Source>,
    /// Where the text starts: in the file, or in the joined text that `trace` maps.
    start: usize,
    trace: Trace<'a>,
}

#[derive(Clone, Copy)]
enum Trace<'a> {
    Copied,
    Joined(&'a Offsets),
    /// Only the start is known, so every character is said to stand there.
    Pinned,
}

impl Location {
    /// Widens `span` to whole characters, since a position in decoded text is only near its place in the file.
    pub(crate) fn new(source: &Arc<Source>, span: Span) -> Self {
        let text = source.text();
        // The limit on the size of a page is far below 4 GiB.
        Self {
            source: source.clone(),
            start: text.floor_char_boundary(span.start) as u32,
            end: text.ceil_char_boundary(span.end.max(span.start)) as u32,
        }
    }

    pub(crate) fn span(&self) -> Span {
        self.start as usize..self.end as usize
    }

    /// Extends this location to the end of `last`, if that is in the same file.
    pub(crate) fn through(&self, last: &Self) -> Self {
        let is_same_file = Arc::ptr_eq(&self.source, &last.source);
        let end = self.end.max(if is_same_file { last.end } else { 0 });
        Self {
            end,
            ..self.clone()
        }
    }

    /// Returns the text of the file at this location.
    #[inline]
    pub(crate) fn text(&self) -> &str {
        &self.source.text()[self.span()]
    }

    /// Points `diagnostic` here, unless it already points into some file.
    pub(crate) fn mark(&self, diagnostic: Diagnostic) -> Diagnostic {
        diagnostic.or_at(&self.source, self.span())
    }

    pub(crate) fn error(&self, code: Code, message: &str, hint: &str) -> Diagnostic {
        self.mark(Diagnostic::error(code, message).hint(hint))
    }

    pub(crate) fn warning(&self, code: Code, message: &str, hint: &str) -> Diagnostic {
        self.mark(Diagnostic::warning(code, message).hint(hint))
    }
}

impl Offsets {
    /// Records that the character at `joined` came from `original`, and so on for those after it.
    pub(crate) fn push(&mut self, joined: usize, original: usize) {
        if self.0.is_empty() || self.original(joined) != original {
            self.0.push((joined, original));
        }
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn original(&self, joined: usize) -> usize {
        let begun = self.0.partition_point(|(start, _)| *start <= joined);
        let piece = self.0[..begun].last();
        piece.map_or(0, |(start, original)| original + joined - start)
    }
}

impl<'a> Excerpt<'a> {
    /// `text` stands in the file from `start` on.
    pub(crate) fn copied(text: &'a str, source: &'a Arc<Source>, start: usize) -> Self {
        Self {
            text,
            source,
            start,
            trace: Trace::Copied,
        }
    }

    pub(crate) fn joined(text: &'a str, source: &'a Arc<Source>, offsets: &'a Offsets) -> Self {
        let trace = Trace::Joined(offsets);
        Self {
            trace,
            ..Self::copied(text, source, 0)
        }
    }

    /// `text` was decoded from something at `location`, by a parser that gives no positions.
    pub(crate) fn pinned(text: &'a str, location: &'a Location) -> Self {
        let copy = Self::copied(text, &location.source, location.span().start);
        Self {
            trace: Trace::Pinned,
            ..copy
        }
    }

    /// Returns another text that starts at the same place.
    pub(crate) fn with_text(self, text: &'a str) -> Self {
        Self { text, ..self }
    }

    pub(crate) fn part(self, span: Span) -> Self {
        let is_pinned = matches!(self.trace, Trace::Pinned);
        let start = self.start + if is_pinned { 0 } else { span.start };
        Self {
            start,
            ..self.with_text(&self.text[span])
        }
    }

    pub(crate) fn after(self, at: usize) -> Self {
        self.part(at..self.text.len())
    }

    pub(crate) fn in_file(self, at: usize) -> usize {
        match self.trace {
            Trace::Copied => self.start + at,
            Trace::Joined(offsets) => offsets.original(self.start + at),
            Trace::Pinned => self.start,
        }
    }

    /// Returns the file's own text before and from a position, in which escapes are still there to see.
    pub(crate) fn split_file(self, at: usize) -> (&'a str, &'a str) {
        let file = self.source.text();
        file.split_at(file.floor_char_boundary(self.in_file(at)))
    }

    /// Returns where a part of the text stands in the file.
    pub(crate) fn locate(self, part: Span) -> Location {
        let end = self.in_file(part.end.saturating_sub(1)) + 1;
        Location::new(self.source, self.in_file(part.start)..end)
    }

    pub(crate) fn location(self) -> Location {
        self.locate(0..self.text.len())
    }
}

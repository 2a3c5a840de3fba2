//! A decoded file, and the line and column of any byte in it.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// A range of bytes in a `Source`'s text.
pub(crate) type Span = Range<usize>;

/// The bytes between two checkpoints, which keep many errors in a long file to linear time.
const STRIDE: usize = 1024;
/// How many bytes of a long line a message shows on either side of the fault.
const CONTEXT: usize = 200;

/// The text of a file, with the path that messages show for it.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    path: String,
    text: String,
    /// The line and column at every multiple of `STRIDE`.
    checkpoints: OnceLock<Vec<(usize, usize)>>,
    /// This is empty unless the text was put together from other files.
    origins: Vec<Origin>,
}

/// Where the text from `start` up to the next origin came from.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub start: usize,
    pub source: Arc<Source>,
    pub span: Span,
    /// The text has the very bytes of `span`, so each of its parts can be traced too.
    pub is_copy: bool,
}

/// Where a diagnostic points. Lines and columns count from 1, and columns in characters.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Place {
    pub line: usize,
    pub column: usize,
    /// The line itself, or the part of it around the fault.
    pub excerpt: String,
    /// The bytes of `excerpt` that are at fault.
    pub marked: Span,
}

impl Origin {
    /// Returns the position in the file of one in the spliced text, if the piece is a copy.
    pub(crate) fn in_file(&self, at: usize) -> Option<usize> {
        let position = self.span.start + at - self.start;
        self.is_copy.then_some(position.min(self.span.end))
    }
}

impl Source {
    /// Wraps decoded text. `path` is relative to the site, with `/` between folders.
    pub(crate) fn new(path: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            path: path.into(),
            text: text.into(),
            checkpoints: OnceLock::new(),
            origins: Vec::new(),
        }
    }

    /// Wraps a text whose messages point into the files that its parts came from. `origins` are sorted.
    pub(crate) fn spliced(path: &str, text: String, origins: Vec<Origin>) -> Self {
        Self {
            origins,
            ..Self::new(path, text)
        }
    }

    pub(crate) fn named(self, path: &str) -> Self {
        Self {
            path: path.to_owned(),
            ..self
        }
    }

    /// Returns the file in which a span was written, and its span there.
    pub(crate) fn trace(&self, span: Span) -> (&Self, Span) {
        let begun = self
            .origins
            .partition_point(|origin| origin.start <= span.start);
        let Some(origin) = self.origins[..begun].last() else {
            return (self, span);
        };
        let copied = origin.in_file(span.start).map(|at| at..at + span.len());
        origin.source.trace(copied.unwrap_or(origin.span.clone()))
    }

    /// Returns its own path, and then those of the files that its parts came from.
    pub(crate) fn paths(&self) -> Vec<&str> {
        let (mut paths, mut pending, mut seen) = (Vec::new(), vec![self], HashSet::new());
        while let Some(source) = pending.pop() {
            paths.push(source.path());
            let inner = source.origins.iter().map(|origin| &origin.source);
            pending.extend(
                inner
                    .filter(|it| seen.insert(Arc::as_ptr(it)))
                    .map(|it| &**it),
            );
        }
        paths
    }

    /// Returns the path and the text.
    pub(crate) fn into_parts(self) -> (String, String) {
        (self.path, self.text)
    }

    pub(crate) fn path(&self) -> &str {
        &self.path
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// Finds the first `needle` in `within`, for parsers that give no spans.
    pub(crate) fn find(&self, needle: &str, within: Span) -> Option<Span> {
        let start = within.start + self.text.get(within)?.find(needle)?;
        Some(start..start + needle.len())
    }

    /// Locates any span, moved onto character boundaries and cut at the end of its line.
    pub(crate) fn place(&self, span: Span) -> Place {
        let text = &self.text;
        let start = text.floor_char_boundary(span.start);
        let earliest = text.floor_char_boundary(start.saturating_sub(CONTEXT));
        let latest = text.floor_char_boundary(start + CONTEXT);
        let line_start = text[earliest..start]
            .rfind('\n')
            .map_or(earliest, |at| earliest + at + 1);
        let line_end = text[start..latest]
            .find('\n')
            .map_or(latest, |at| start + at);
        let end = text.ceil_char_boundary(span.end.clamp(start, line_end));
        let (line, column) = self.line_and_column(start);
        Place {
            line,
            column,
            excerpt: text[line_start..line_end].to_owned(),
            marked: start - line_start..end - line_start,
        }
    }

    fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let bytes = self.text.as_bytes();
        let checkpoints = self.checkpoints.get_or_init(|| {
            let mut checkpoints = vec![(1, 1)];
            for chunk in bytes.chunks(STRIDE) {
                checkpoints.push(advance(checkpoints[checkpoints.len() - 1], chunk));
            }
            checkpoints
        });
        advance(
            checkpoints[offset / STRIDE],
            &bytes[offset - offset % STRIDE..offset],
        )
    }
}

/// Returns the line and column that reading `bytes` leads to.
fn advance(from: (usize, usize), bytes: &[u8]) -> (usize, usize) {
    let line = from.0 + memchr::memchr_iter(b'\n', bytes).count();
    let (column, rest) =
        memchr::memrchr(b'\n', bytes).map_or((from.1, bytes), |at| (1, &bytes[at + 1..]));
    // A continuation byte of UTF-8 starts no character.
    let starts = rest.iter().filter(|byte| !matches!(byte, 0x80..0xC0));
    (line, column + starts.count())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(128))]

        #[test]
        fn any_span_gets_the_line_and_column_of_a_plain_count(
            text in "[aя€😀\n]{0,1500}", start in 0..4000_usize, end in 0..4000_usize,
        ) {
            let place = Source::new("x", text.as_str()).place(start..end);
            let before = &text[..text.floor_char_boundary(start)];
            prop_assert_eq!(place.line, before.split('\n').count());
            prop_assert_eq!(place.column, before.rsplit('\n').next().unwrap().chars().count() + 1);
            prop_assert!(place.excerpt.get(place.marked).is_some());
        }
    }
}

//! A decoded file, and the line and column of any byte in it.

use std::ops::Range;
use std::sync::OnceLock;

/// Bytes of a `Source`'s text.
pub(crate) type Span = Range<usize>;

/// Bytes between two remembered positions: many errors in one long file take linear time.
const STRIDE: usize = 1024;
/// Bytes of a long line that a message shows on either side of the fault.
const CONTEXT: usize = 200;

#[derive(Debug)]
pub(crate) struct Source {
    path: String,
    text: String,
    strides: OnceLock<Vec<(usize, usize)>>,
}

/// Where a diagnostic points. Lines and columns count from 1, and columns in characters.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Place {
    pub line: usize,
    pub column: usize,
    /// The line itself, or the part of it around the fault.
    pub excerpt: String,
    pub marked: Span,
}

impl Source {
    /// `path` is shown in messages: relative to the site, with `/` between folders.
    pub(crate) fn new(path: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            path: path.into(),
            text: text.into(),
            strides: OnceLock::new(),
        }
    }

    pub(crate) fn path(&self) -> &str {
        &self.path
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The first `needle` in `within`, for parsers that give no spans.
    pub(crate) fn find(&self, needle: &str, within: Span) -> Option<Span> {
        let start = within.start + self.text.get(within)?.find(needle)?;
        Some(start..start + needle.len())
    }

    /// Accepts any span: it is moved onto character boundaries and cut at the end of its line.
    pub(crate) fn place(&self, span: Span) -> Place {
        let text = &self.text;
        let start = text.floor_char_boundary(span.start);
        let earliest = text.floor_char_boundary(start.saturating_sub(CONTEXT));
        let latest = text.floor_char_boundary(start + CONTEXT);
        let from = text[earliest..start]
            .rfind('\n')
            .map_or(earliest, |at| earliest + at + 1);
        let to = text[start..latest]
            .find('\n')
            .map_or(latest, |at| start + at);
        let end = text.ceil_char_boundary(span.end.clamp(start, to));
        let (line, column) = self.line_and_column(start);
        Place {
            line,
            column,
            excerpt: text[from..to].to_owned(),
            marked: start - from..end - from,
        }
    }

    fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let bytes = self.text.as_bytes();
        let strides = self.strides.get_or_init(|| {
            let mut strides = vec![(1, 1)];
            for chunk in bytes.chunks(STRIDE) {
                strides.push(advance(strides[strides.len() - 1], chunk));
            }
            strides
        });
        advance(
            strides[offset / STRIDE],
            &bytes[offset - offset % STRIDE..offset],
        )
    }
}

fn advance(from: (usize, usize), bytes: &[u8]) -> (usize, usize) {
    bytes.iter().fold(from, |(line, column), byte| match byte {
        b'\n' => (line + 1, 1),
        0x80..0xC0 => (line, column),
        _ => (line, column + 1),
    })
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

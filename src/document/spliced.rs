//! A text that is put together from parts of files, and knows where each of its bytes came from.

use std::sync::Arc;

use super::Location;
use crate::base::source::Span;

#[derive(Default)]
pub(super) struct Spliced {
    pub text: String,
    /// The pieces in the order of the text. None is empty.
    pieces: Vec<Piece>,
}

struct Piece {
    start: usize,
    origin: Location,
    /// The piece is the bytes of its origin. Otherwise it only stands in their place.
    is_copy: bool,
}

impl Spliced {
    /// Appends a part of a file.
    pub(super) fn push_file(&mut self, origin: Location) {
        self.push(origin.text(), origin.clone(), true);
    }

    /// Appends text that stands in place of `origin`.
    pub(super) fn push_stand_in(&mut self, text: &str, origin: Location) {
        self.push(text, origin, false);
    }

    pub(super) fn push_part(&mut self, other: &Self, span: Span) {
        for part in other.parts(span) {
            let is_copy = other.pieces[other.index_at(part.start)].is_copy;
            self.push(&other.text[part.clone()], other.locate(part), is_copy);
        }
    }

    fn push(&mut self, text: &str, origin: Location, is_copy: bool) {
        if !text.is_empty() {
            let start = self.text.len();
            self.pieces.push(Piece {
                start,
                origin,
                is_copy,
            });
            self.text.push_str(text);
        }
    }

    fn index_at(&self, at: usize) -> usize {
        self.pieces
            .partition_point(|piece| piece.start <= at)
            .saturating_sub(1)
    }

    /// Splits `span` where one piece ends and the next begins.
    pub(super) fn parts(&self, mut span: Span) -> impl Iterator<Item = Span> {
        std::iter::from_fn(move || {
            let next = self.pieces.get(self.index_at(span.start) + 1);
            let end = next.map_or(span.end, |next| next.start.min(span.end));
            let part = std::mem::replace(&mut span.start, end)..end;
            (!part.is_empty()).then_some(part)
        })
    }

    /// Returns the place of `span` in the file where it starts. The text must not be empty.
    pub(super) fn locate(&self, span: Span) -> Location {
        let first = self.index_at(span.start);
        let pieces = &self.pieces[first..=self.index_at(span.end.saturating_sub(1)).max(first)];
        let (first, source) = (&pieces[0], &pieces[0].origin.source);
        let last = pieces
            .iter()
            .rfind(|piece| Arc::ptr_eq(&piece.origin.source, source));
        let last = last.unwrap_or(first);
        let start = first
            .in_file(span.start)
            .unwrap_or(first.origin.span().start);
        let end = last.in_file(span.end).unwrap_or(last.origin.span().end);
        Location::new(source, start..end)
    }
}

impl Piece {
    fn in_file(&self, at: usize) -> Option<usize> {
        let origin = self.origin.span();
        self.is_copy
            .then(|| origin.end.min(origin.start + at - self.start))
    }
}

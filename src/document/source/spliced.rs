//! A text that is put together from parts of files, and knows where each of its bytes came from.

use std::sync::Arc;

use crate::base::source::{Origin, Source, Span};
use crate::document::tree::Location;

#[derive(Default)]
pub(crate) struct Spliced {
    pub text: String,
    /// The origin of each piece, in the order of the text. No piece is empty.
    origins: Vec<Origin>,
}

impl Spliced {
    /// Appends a part of a file.
    pub(crate) fn push_file(&mut self, origin: &Location) {
        self.push(origin.text(), origin.clone(), true);
    }

    /// Appends text that stands in place of `origin`.
    pub(crate) fn push_stand_in(&mut self, text: &str, origin: Location) {
        self.push(text, origin, false);
    }

    /// Appends text that may or may not be what `origin` says.
    pub(crate) fn push_traced(&mut self, text: &str, origin: &Location) {
        self.push(text, origin.clone(), text == origin.text());
    }

    /// Appends a part of another spliced text.
    pub(crate) fn push_part(&mut self, other: &Self, span: Span) {
        for piece in other.pieces(span) {
            let is_copy = other.origins[other.index_at(piece.start)].is_copy;
            self.push(&other.text[piece.clone()], other.locate(piece), is_copy);
        }
    }

    pub(crate) fn part(&self, span: Span) -> Self {
        let mut part = Self::default();
        part.push_part(self, span);
        part
    }

    /// The line break after a directive ends the last line of what it includes.
    pub(crate) fn without_last_break(&self) -> Self {
        self.part(0..self.text.strip_suffix('\n').unwrap_or(&self.text).len())
    }

    /// Returns the text without the indentation that all its lines share.
    pub(crate) fn dedented(&self) -> Self {
        let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
        let filled = self.text.lines().filter(|line| !line.trim().is_empty());
        let (shared, mut dedented) = (filled.map(indent).min().unwrap_or(0), Self::default());
        for (_, line) in super::lines(&self.text) {
            let cut = shared.min(indent(&self.text[line.clone()]));
            dedented.push_part(self, line.start + cut..line.end);
        }
        dedented
    }

    fn push(&mut self, text: &str, origin: Location, is_copy: bool) {
        if !text.is_empty() {
            let (start, span, source) = (self.text.len(), origin.span(), origin.source);
            self.origins.push(Origin {
                start,
                source,
                span,
                is_copy,
            });
            self.text.push_str(text);
        }
    }

    /// Returns the text as a file of its own. Messages about it point into the files that it came from.
    pub(crate) fn into_source(self, path: &str) -> Source {
        Source::spliced(path, self.text, self.origins)
    }

    fn index_at(&self, at: usize) -> usize {
        let begun = self.origins.partition_point(|origin| origin.start <= at);
        begun.saturating_sub(1)
    }

    /// Splits `span` where one piece ends and the next begins.
    pub(crate) fn pieces(&self, mut span: Span) -> impl Iterator<Item = Span> {
        std::iter::from_fn(move || {
            let next = self.origins.get(self.index_at(span.start) + 1);
            let end = next.map_or(span.end, |next| next.start.min(span.end));
            let piece = std::mem::replace(&mut span.start, end)..end;
            (!piece.is_empty()).then_some(piece)
        })
    }

    /// Returns the place of `span` in the file where it starts. The text must not be empty.
    pub(crate) fn locate(&self, span: Span) -> Location {
        let first = self.index_at(span.start);
        let last = match self.origins.get(first + 1) {
            Some(next) if next.start < span.end => self.index_at(span.end - 1),
            _ => first,
        };
        let origins = &self.origins[first..=last];
        let first = &origins[0];
        let is_same_file = |origin: &&Origin| Arc::ptr_eq(&origin.source, &first.source);
        let last = origins.iter().rfind(is_same_file).unwrap_or(first);
        let start = first.in_file(span.start).unwrap_or(first.span.start);
        let end = last.in_file(span.end).unwrap_or(last.span.end);
        Location::new(&first.source, start..end)
    }
}

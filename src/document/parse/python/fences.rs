//! Finds fenced code, before anything else is known of a page.
//!
//! It ends at the very same fence with the same indentation. A line that is indented less makes it text after all.

use super::{Part, Reader, Row, Shape};
use crate::document::dialect::blocks::split_fence;
use crate::document::parse::line::{self, Line};

#[derive(Clone, Copy)]
pub(super) struct Fenced {
    /// The columns of spaces and `>` before each line.
    prefix: usize,
    /// The start and the end of its last line.
    last: usize,
    pub end: usize,
}

/// Returns the blocks in order, with their starts. Only superfences lets them be `nested` in quotes and indented blocks.
pub(super) fn find(text: &str, nested: bool) -> Vec<(usize, Fenced)> {
    let (mut found, mut open) = (Vec::new(), None);
    for mut line in lines(text, 0) {
        let prefix = line.text.len() - line.text.trim_start_matches([' ', '\t', '>']).len();
        let (marks, rest) = line.text.split_at(prefix);
        let Some((start, fence, prefix, quotes)) = open else {
            let fence = line::code_fence(rest).filter(|_| nested || prefix == 0);
            open = fence.map(|fence| {
                let quotes = marks.matches('>').count();
                (line.start, fence, line::expand_tabs(marks).len(), quotes)
            });
            continue;
        };
        line.skip(prefix);
        let taken = &line.text[..line.at];
        if rest.is_empty() && marks.matches('>').count() <= quotes {
            continue;
        }
        if line.at > marks.len() || taken.matches('>').count() > quotes {
            open = None;
        } else if line.indent() == 0 && split_fence(line.content()) == Some((fence, "")) {
            let (last, end) = (line.start, line.end());
            found.push((start, Fenced { prefix, last, end }));
            open = None;
        }
    }
    found
}

fn lines(text: &str, start: usize) -> impl Iterator<Item = Line<'_>> {
    let from = |start: usize| (start < text.len()).then(|| Line::at(text, start));
    std::iter::successors(from(start), move |line| from(line.end() + 1))
}

impl<'a> Reader<'a> {
    /// Returns the lines from `start` to `end`, each without its first columns.
    pub(super) fn code_lines(&self, start: usize, end: usize, columns: usize) -> Vec<Line<'a>> {
        let mut lines = Vec::from_iter(lines(&self.text[..end], start));
        lines.iter_mut().for_each(|line| line.skip(columns));
        lines
    }

    pub(super) fn fenced_code(&self, Row { line, code }: Row<'a>) -> Option<Part<'a>> {
        let code = code?;
        let marks = line.content().trim_start_matches([' ', '\t', '>']);
        let (_, info) = split_fence(marks)?;
        let end = line.span().end;
        let lines = self.code_lines(line.end() + 1, code.last, code.prefix);
        let shape = Shape::Code(Some(end - info.len()..end), lines);
        Some(Part::new(shape, end - marks.len()..code.end))
    }
}

//! Reads the blocks of a MkDocs page as Python-Markdown does, which is not as CommonMark does.
//!
//! Python-Markdown first sets fenced code and raw HTML aside (`fences`, `html`). It cuts the rest into chunks at empty
//! lines, and reads each chunk by how it starts and by the block before it (`chunks`, `lists`, `tables`, `slashes`).
//! That gives a tree of `Part`s. `flat` writes its leaves out for pulldown-cmark, with marks for what is around them:
//!
//! ```text
//! Written        Flat         The marks around the leaf
//! 1. One         One          opens List, Item and Words; closes Words
//!     - Two      Two          opens List, Item and Words; closes all five
//! ```

mod chunks;
mod fences;
mod flat;
mod html;
mod lists;
mod slashes;
mod tables;

use super::blocks::{Frame, Marks};
use super::line::Line;
use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::base::source::Span;
use crate::document::dialect::{Dialect, Structure};
use crate::document::source::Spliced;
use crate::document::tree::Kind;

pub(super) use flat::GUARD;

/// A line, or a whole block of fenced code, which counts as its first line.
#[derive(Clone, Copy)]
struct Row<'a> {
    line: Line<'a>,
    code: Option<fences::Fenced>,
}

/// A block of the page. Its span may end before its children do.
struct Part<'a> {
    shape: Shape<'a>,
    span: Span,
    children: Vec<Self>,
    /// The block started with a line such as `/// note`, and its last line has not come yet.
    unclosed: Option<slashes::Unclosed>,
}

enum Shape<'a> {
    /// Its children stand in its place.
    Group,
    Frame(Frame),
    Caption(slashes::Caption),
    Paragraph(Vec<Line<'a>>),
    /// Running text that is no paragraph, as in a tight list or a cell.
    Words(Vec<Line<'a>>),
    /// Its level and its words.
    Heading(usize, Span),
    /// Indented code has no info.
    Code(Option<Span>, Vec<Line<'a>>),
    Rule,
    /// HTML as it stands at the span.
    Html,
    /// HTML that the span stands for.
    Tag(String),
}

/// What a chunk is being read as a part of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Page,
    /// The first chunk of an item, whose text is no paragraph.
    Tight,
    /// The first chunk of an item that follows an empty line.
    Loose,
    /// A later chunk of an item, which has lost the item's indentation.
    Unindented,
}

struct Reader<'a> {
    text: &'a str,
    structure: &'a Structure,
    /// By the start of their first line.
    fences: Vec<(usize, fences::Fenced)>,
    /// Where the last `-->` is, after which no comment can start.
    last_comment_end: usize,
    /// How many parts are open around the chunk.
    depth: usize,
    /// The first line that is past the limit of depth.
    too_deep: Option<Span>,
    /// The definitions of links, as CommonMark spells them.
    links: Vec<(String, Span)>,
    faults: Vec<(Diagnostic, Span)>,
}

/// Returns the page's leaves as a text, and where the blocks around them open and close.
pub(super) fn flatten(
    written: &Spliced,
    dialect: &Dialect,
    structure: &Structure,
    report: &mut Vec<Diagnostic>,
) -> (Spliced, Marks) {
    let text = written.text.as_str();
    let mut reader = Reader {
        text,
        structure,
        fences: fences::find(text, structure.nested_fences),
        last_comment_end: memchr::memmem::rfind(text.as_bytes(), b"-->").unwrap_or(0),
        depth: 0,
        too_deep: None,
        links: Vec::new(),
        faults: Vec::new(),
    };
    let mut page = Part::new(Shape::Group, 0..0);
    reader.region(&mut page, 0..text.len());
    if let Some(span) = reader.too_deep {
        report.push(written.locate(span).mark(limits::too_deep("this text")));
        return Default::default();
    }
    reader.finish_slashes(&mut page, &mut slashes::Counters::default());
    for (fault, span) in reader.faults {
        report.push(written.locate(span).mark(fault));
    }
    flat::write(page, reader.links, written, dialect)
}

impl<'a> Part<'a> {
    fn new(shape: Shape<'a>, span: Span) -> Self {
        Self {
            shape,
            span,
            children: Vec::new(),
            unclosed: None,
        }
    }

    fn node(kind: Kind, span: Span) -> Self {
        Self::new(Shape::Frame(Frame::Node(kind)), span)
    }

    /// Returns a node that holds only the words of one line.
    fn phrase(kind: Kind, line: Line<'a>) -> Self {
        let words = Self::new(Shape::Words(vec![line]), line.span());
        let mut node = Self::node(kind, line.span());
        node.children.extend((!line.is_blank()).then_some(words));
        node
    }

    fn kind(&self) -> Option<&Kind> {
        match &self.shape {
            Shape::Frame(Frame::Node(kind)) => Some(kind),
            _ => None,
        }
    }

    fn last_kind(&self) -> Option<&Kind> {
        self.children.last()?.kind()
    }

    /// Returns the last child of the last child, and so on, as far as there is one.
    fn descend(&mut self, steps: usize) -> &mut Self {
        match self.children.len() {
            length if length > 0 && steps > 0 => self.children[length - 1].descend(steps - 1),
            _ => self,
        }
    }

    fn push(&mut self, child: Self) -> &mut Self {
        self.children.push_mut(child)
    }
}

impl<'a> Reader<'a> {
    fn is_too_deep(&mut self, row: &Row<'_>) -> bool {
        if self.depth > limits::NESTING {
            self.too_deep.get_or_insert(row.line.span());
        }
        self.too_deep.is_some()
    }

    /// Returns the line that starts at `start`, cut off at `end`.
    fn row(&self, start: usize, end: usize) -> Row<'a> {
        Row {
            line: Line::at(&self.text[..end], start),
            code: (self.fences.binary_search_by_key(&start, |it| it.0).ok())
                .map(|at| self.fences[at].1),
        }
    }

    fn rows(&self, span: Span) -> Vec<Row<'a>> {
        let from = |start: usize| (start < span.end).then(|| self.row(start, span.end));
        std::iter::successors(from(span.start), |row| from(row.end() + 1)).collect()
    }

    /// Returns a part of a line as a line of its own.
    fn line(&self, span: Span) -> Line<'a> {
        Line::at(&self.text[..span.end], span.start)
    }
}

impl Row<'_> {
    fn end(&self) -> usize {
        self.code.map_or(self.line.end(), |code| code.end)
    }

    fn is_indented(&self, columns: usize) -> bool {
        self.line.indent() >= columns
    }

    /// Takes so many columns of space, if the row has them.
    fn unindented(mut self, columns: usize) -> Self {
        self.line.take_indent(columns);
        self
    }
}

fn unindent<'a>(rows: &[Row<'a>], columns: usize) -> Vec<Row<'a>> {
    rows.iter().map(|row| row.unindented(columns)).collect()
}

/// Counts the rows at the start that are indented so far.
fn indented(rows: &[Row<'_>], columns: usize) -> usize {
    rows.iter().take_while(|it| it.is_indented(columns)).count()
}

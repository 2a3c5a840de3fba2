//! Reads the rows between two empty lines.
//!
//! The first row says what a chunk is. A later row ends it only if it starts something of a higher rank: a heading
//! ends a list, but a list does not end a paragraph.

use std::sync::LazyLock;

use regex::Regex;

use super::{Part, Reader, Row, Shape, State, html, indented, unindent};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;
use crate::document::dialect::blocks::Opening;
use crate::document::parse::blocks::Frame;
use crate::document::parse::line::{self, INDENT};
use crate::document::parse::tags::pattern;
use crate::document::tree::{Fold, Kind};

/// What a row may start, from the lowest rank to the highest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Start {
    Paragraph,
    Link,
    Abbreviation,
    Footnote,
    Quote,
    Definition,
    List,
    Rule,
    Underlined,
    Heading,
    Table,
    Formula,
    Code,
    Slashes,
    /// A further chunk of the item before it.
    MoreOfItem,
    /// An admonition, details or a tab.
    Callout,
}

impl<'a> Reader<'a> {
    /// Adds the blocks of any rows to `parent`.
    pub(super) fn blocks(&mut self, parent: &mut Part<'a>, rows: &[Row<'a>], state: State) {
        if rows.first().is_some_and(|row| self.is_too_deep(row)) {
            return;
        }
        self.depth += 1;
        for mut chunk in rows.split(|row| row.line.is_blank()) {
            while !chunk.is_empty() {
                chunk = &chunk[self.block(parent, chunk, state)..];
            }
        }
        self.depth -= 1;
    }

    /// Like `blocks`, for the part that `Part::descend` reaches in so many steps.
    pub(super) fn blocks_below(
        &mut self,
        parent: &mut Part<'a>,
        steps: usize,
        rows: &[Row<'a>],
        state: State,
    ) {
        self.depth += steps - steps.min(1);
        self.blocks(parent.descend(steps), rows, state);
        self.depth -= steps - steps.min(1);
    }

    /// Reads the first block of a chunk, and returns how many rows it took.
    fn block(&mut self, parent: &mut Part<'a>, rows: &[Row<'a>], state: State) -> usize {
        if let Some(taken) = self.more_of_last(parent, rows, state) {
            return taken;
        }
        let (start, line) = (self.start(parent, rows, state), rows[0].line);
        match start {
            Start::Callout => self.callout(parent, rows, state),
            Start::MoreOfItem => self.more_of_item(parent, self.extent(rows, start), state),
            Start::Slashes => self.slashes(parent, rows),
            Start::Code => self.indented_code(parent, &rows[..indented(rows, INDENT)]),
            Start::Formula => self.text(parent, self.extent(rows, start), State::Page),
            Start::Table => self.table(parent, self.extent(rows, start)),
            Start::Heading => {
                parent.push(heading(line.content(), line.span()));
                if state != State::Loose {
                    return 1;
                }
                self.blocks(parent, &unindent(&rows[1..], INDENT), state);
                rows.len()
            }
            Start::Underlined => {
                let level = 1 + usize::from(rows[1].line.content().starts_with('-'));
                let shape = Shape::Heading(level, line.span());
                parent.push(Part::new(shape, line.content_start()..rows[1].end()));
                2
            }
            Start::Rule => {
                parent.push(Part::new(Shape::Rule, line.span()));
                1
            }
            Start::List => self.list(parent, self.extent(rows, start)),
            Start::Definition if !parent.children.is_empty() => self.definition(parent, &[], rows),
            Start::Quote => self.quote(parent, self.extent(rows, start)),
            Start::Footnote => self.footnote(parent, rows),
            Start::Abbreviation => self.text(parent, &rows[..1], State::Page),
            Start::Link => self.link(rows),
            Start::Paragraph | Start::Definition => {
                let (text, rest) = rows.split_at(self.extent(rows, Start::Paragraph).len());
                match self.interruption(rest) {
                    Start::Definition => text.len() + self.definition(parent, text, rest),
                    _ => self.text(parent, text, state),
                }
            }
        }
    }

    fn start(&self, parent: &Part<'a>, rows: &[Row<'a>], state: State) -> Start {
        let (first, start) = (rows[0], self.interruption(rows));
        let is_underline =
            |row: &Row<'_>| !row.is_indented(1) && line::is_underline(row.line.content());
        match start {
            Start::Callout => start,
            _ if state != State::Unindented && self.continues_item(parent, first) => {
                Start::MoreOfItem
            }
            Start::Slashes => start,
            _ if first.is_indented(INDENT) => Start::Code,
            _ if first.code.is_some() => start,
            _ if self.structure.formulas && is_formula(rows) => Start::Formula,
            _ if self.is_table(rows) => Start::Table,
            Start::Heading => start,
            _ if rows.get(1).is_some_and(is_underline) => Start::Underlined,
            Start::Rule => start,
            _ if self.item(first).is_some() => Start::List,
            _ => start,
        }
    }

    /// Returns what the first row starts even in the middle of a chunk.
    pub(super) fn interruption(&self, rows: &[Row<'a>]) -> Start {
        let Some(row) = rows.first().filter(|row| !row.is_indented(INDENT)) else {
            return Start::Paragraph;
        };
        let (text, structure) = (row.line.content(), self.structure);
        let is_flush = !row.is_indented(1);
        let has_label = || text.split_once(']').is_some_and(|it| it.1.starts_with(':'));
        match text.as_bytes() {
            [b'!' | b'?' | b'=', ..] if is_flush && structure.callout(text).is_some() => {
                Start::Callout
            }
            [b'/', ..] if structure.slashes(text).is_some() => Start::Slashes,
            [b'#', ..] if is_flush && !structure.sane_headers => Start::Heading,
            [b'#', ..] if is_flush && line::heading_level(text).is_some() => Start::Heading,
            [b'-' | b'*' | b'_', ..] if line::is_rule(text) => Start::Rule,
            [b':', b' ' | b'\t', ..] if structure.definitions => Start::Definition,
            [b'>', ..] => Start::Quote,
            [b'[', b'^', ..] if structure.footnotes && has_label() => Start::Footnote,
            [b'*', b'[', ..] if structure.abbreviations && has_label() => Start::Abbreviation,
            [b'[', ..] if has_label() && LINK.is_match(self.three_rows(rows)) => Start::Link,
            _ => Start::Paragraph,
        }
    }

    /// Returns the rows up to the first that outranks `start`.
    pub(super) fn extent<'r>(&self, rows: &'r [Row<'a>], start: Start) -> &'r [Row<'a>] {
        let end = (1..rows.len()).find(|at| self.interruption(&rows[*at..]) > start);
        &rows[..end.unwrap_or(rows.len())]
    }

    /// Gives rows to the block before them, if they are more of it.
    fn more_of_last(
        &mut self,
        parent: &mut Part<'a>,
        rows: &[Row<'a>],
        state: State,
    ) -> Option<usize> {
        let last = parent.children.last_mut()?;
        match &last.shape {
            _ if last.unclosed.is_some() => Some(self.more_of_slashes(last, rows)),
            _ if !rows[0].is_indented(INDENT) => None,
            Shape::Frame(Frame::Node(Kind::Footnote { .. })) => {
                let rows = self.extent(rows, Start::Abbreviation);
                self.blocks(last, &unindent(rows, INDENT), State::Page);
                Some(rows.len())
            }
            Shape::Frame(Frame::Block(opening)) if opening.is_indented() => {
                // Each further step of indentation leads into the last item of a list.
                let (mut inner, mut levels) = (&*last, 0);
                while rows[0].is_indented((levels + 2) * INDENT)
                    && matches!(
                        inner.last_kind(),
                        Some(Kind::List(_) | Kind::DefinitionList)
                    )
                    && let Some(item) = inner.children.last()?.children.last()
                {
                    (inner, levels) = (item, levels + 1);
                }
                let columns = (levels + 1) * INDENT;
                let rows = &rows[..indented(rows, columns)];
                last.descend(2 * levels).loosen();
                self.blocks_below(last, 2 * levels, &unindent(rows, columns), within(state));
                Some(rows.len())
            }
            _ => None,
        }
    }

    fn callout(&mut self, parent: &mut Part<'a>, rows: &[Row<'a>], state: State) -> usize {
        let content = &rows[1..=indented(&rows[1..], INDENT)];
        if let Some(opening) = self.structure.callout(rows[0].line.content()) {
            let block = parent.push(self.titled(opening, rows[0].line.span()));
            self.blocks(block, &unindent(content, INDENT), within(state));
        }
        1 + content.len()
    }

    /// Returns the block that the line at `span` opens, with its title. That of a folded block may be a heading.
    pub(super) fn titled(&self, mut opening: Opening, span: Span) -> Part<'a> {
        opening.may_repeat_name = true;
        let line = self.line(span.start + opening.title.start..span.start + opening.title.end);
        let mut title = Part::phrase(Kind::Title, line);
        if opening.block.fold != Fold::Never && line::heading_level(line.content()).is_some() {
            title.children = vec![heading(line.content(), line.span())];
        }
        let mut block = Part::new(Shape::Frame(Frame::Block(opening.into())), span);
        block.children.extend((!line.is_blank()).then_some(title));
        block
    }

    fn indented_code(&mut self, parent: &mut Part<'a>, rows: &[Row<'a>]) -> usize {
        let mut lines = Vec::new();
        for row in unindent(rows, INDENT) {
            lines.push(row.line);
            lines.extend(self.code_lines(row.line.end() + 1, row.end(), row.line.column));
        }
        let (first, end) = (lines[0], rows[rows.len() - 1].end());
        if let Some(last) = parent.children.last_mut()
            && let Shape::Code(None, earlier) = &mut last.shape
        {
            let between = self.code_lines(last.span.end + 1, first.start, first.column);
            let is_empty =
                |line: &line::Line<'_>| line.text.trim_matches([' ', '\t', '>']).is_empty();
            earlier.extend(between.into_iter().filter(is_empty).chain(lines));
            last.span.end = end;
        } else {
            let span = first.start + first.at..end;
            parent.push(Part::new(Shape::Code(None, lines), span));
        }
        rows.len()
    }

    /// Quotes with nothing between them are one.
    fn quote(&mut self, parent: &mut Part<'a>, rows: &[Row<'a>]) -> usize {
        if !matches!(parent.last_kind(), Some(Kind::Quote)) {
            parent.push(Part::node(Kind::Quote, rows[0].line.span()));
        }
        let mut inside = rows.to_vec();
        for row in &mut inside {
            row.line.take_quote();
        }
        self.blocks_below(parent, 1, &inside, State::Page);
        rows.len()
    }

    /// A footnote ends at the next one, which ranks just above an abbreviation.
    fn footnote(&mut self, parent: &mut Part<'a>, rows: &[Row<'a>]) -> usize {
        let mut inside = unindent(self.extent(rows, Start::Abbreviation), INDENT);
        let first = &mut inside[0].line;
        let footnote = parent.push(Part::node(Kind::Footnote { number: 0 }, first.span()));
        let label = first.content().split(']').next().unwrap_or_default();
        first.skip(first.indent() + label.chars().count() + "]:".len());
        first.skip(first.indent());
        self.blocks(footnote, &inside, State::Page);
        inside.len()
    }

    /// The address and the title of a link may each stand on a line of its own.
    fn three_rows(&self, rows: &[Row<'a>]) -> &'a str {
        &self.text[rows[0].line.content_start()..rows[rows.len().min(3) - 1].line.end()]
    }

    fn link(&mut self, rows: &[Row<'a>]) -> usize {
        let Some(found) = LINK.captures(self.three_rows(rows)) else {
            return 1;
        };
        let address = found[2].trim_start_matches('<').trim_end_matches('>');
        let address = address.replace('<', "%3C").replace('>', "%3E");
        let title = found.get(3).map_or("", |it| &it.as_str()[1..it.len() - 1]);
        let title = title.replace("\\\"", "\"").replace('"', "&quot;");
        if !found[1].trim().is_empty() {
            let definition = format!("[{}]: <{address}> \"{title}\"\n\n", &found[1]);
            self.links.push((definition, rows[0].line.span()));
        }
        rows.len().min(found[0].trim_end().lines().count())
    }

    /// Adds rows as paragraphs, with any fenced code between them.
    pub(super) fn text(&mut self, parent: &mut Part<'a>, rows: &[Row<'a>], state: State) -> usize {
        for run in rows.chunk_by(|left, right| left.code.is_none() && right.code.is_none()) {
            let lines = Vec::from_iter(run.iter().map(|row| row.line));
            let span = lines[0].content_start()..lines[lines.len() - 1].span().end;
            let written = &self.text[span.clone()];
            if let Some(code) = self.fenced_code(run[0]) {
                parent.push(code);
            } else if written == self.structure.toc_marker {
                let note = Diagnostic::note(Code::Unsupported, "this list of headings is left out");
                let note = note.hint("the page lists its headings by itself");
                self.faults.push((note, span));
            } else if state != State::Tight && html::is_markup(written) {
                self.markup(parent, run);
            } else if state != State::Tight {
                parent.push(Part::new(Shape::Paragraph(lines), span));
            } else if let Some(Shape::Words(earlier)) =
                parent.children.last_mut().map(|it| &mut it.shape)
            {
                earlier.extend(lines);
            } else {
                parent.push(Part::new(Shape::Words(lines), span));
            }
        }
        rows.len()
    }
}

static LINK: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"^\[([^\[\]\n]*)\]:[ \t]*(?:\n[ \t]*)?((?:\{\{.*?\}\}|\S)+)[ \t]*",
        r#"(?:\n[ \t]*)?(".*"|'.*'|\(.*\))?[ \t]*(?m:$)"#
    ))
});

/// The text of a callout is paragraphs even in a tight list.
fn within(state: State) -> State {
    match state {
        State::Unindented => state,
        _ => State::Page,
    }
}

/// Reads `## Words ##`, which stands at `span`. It needs no spaces.
fn heading<'a>(text: &str, span: Span) -> Part<'a> {
    let level = text.bytes().take(6).take_while(|it| *it == b'#').count();
    let words = text[level..].trim_end_matches('#');
    let escaped = usize::from(words.ends_with('\\') && text.ends_with('#'));
    let start = span.start + level;
    let shape = Shape::Heading(level, start..start + words.len() + escaped);
    Part::new(shape, span)
}

/// Nothing within a chunk that is all one formula starts a block.
fn is_formula(rows: &[Row<'_>]) -> bool {
    let (first, last) = (rows[0].line.content(), rows[rows.len() - 1].line.content());
    let pairs = [("$$", "$$"), ("\\[", "\\]"), ("\\begin{", "}")];
    let encloses = |(opening, closing)| first.starts_with(opening) && last.ends_with(closing);
    pairs.into_iter().any(encloses)
}

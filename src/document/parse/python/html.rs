//! Raw HTML, and the Markdown within `<div markdown>`.
//!
//! A block of HTML starts with a tag such as `<div>` at the start of a line, and runs to its end tag, over any empty
//! lines. Within an indented block there is none: the tags there are running text.

use std::sync::LazyLock;

use regex::Regex;

use super::{Part, Reader, Row, Shape, State};
use crate::base::source::Span;
use crate::document::dialect::blocks::Opening;
use crate::document::parse::blocks::Frame;
use crate::document::parse::html::listed;
use crate::document::parse::line::INDENT;
use crate::document::parse::tags::{self, Tag};
use crate::document::tree::{BlockKind, Kind};

const HOLDS_BLOCKS: &str = "article aside blockquote body center colgroup details div dl fieldset \
    figcaption figure footer form group header hgroup hr html iframe main map menu nav noscript object \
    ol output progress section table tbody tfoot thead tr ul video";
const HOLDS_WORDS: &str = "address dd dt h1 h2 h3 h4 h5 h6 legend li p summary td th";
const HOLDS_NO_MARKDOWN: &str = "canvas math option pre script style textarea";

/// What the content of an element is read as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    Blocks,
    Words,
    Raw,
}

impl Content {
    /// Returns what a tag holds by its nature, unless it belongs to running text.
    pub(super) fn of(name: &str) -> Option<Self> {
        let lists = [
            (HOLDS_BLOCKS, Self::Blocks),
            (HOLDS_WORDS, Self::Words),
            (HOLDS_NO_MARKDOWN, Self::Raw),
        ];
        let name = name.to_ascii_lowercase();
        Some(lists.iter().find(|(list, _)| listed(list, &name))?.1)
    }
}

/// Tells whether a paragraph with this text would be broken up by its own tags.
pub(super) fn is_markup(text: &str) -> bool {
    let is_block = |tag: Tag<'_>| Content::of(tag.name).is_some();
    text.starts_with("<!--") && text.ends_with("-->") || Tag::at_start(text).is_some_and(is_block)
}

impl<'a> Reader<'a> {
    /// Reads a stretch of the page in which HTML may start.
    pub(super) fn region(&mut self, parent: &mut Part<'a>, span: Span) {
        let (mut rows, mut start) = (Vec::new(), span.start);
        while start < span.end {
            let row = self.row(start, span.end);
            start = row.end() + 1;
            let Some((element, end)) = self.element(row, span.end) else {
                rows.push(row);
                continue;
            };
            self.blocks(parent, &std::mem::take(&mut rows), State::Page);
            parent.innermost_unclosed().push(element);
            start = self.line(end..span.end).content_start();
        }
        self.blocks(parent, &rows, State::Page);
    }

    /// Returns the HTML that starts in a row, and its end, which is at most `limit`.
    fn element(&mut self, row: Row<'a>, limit: usize) -> Option<(Part<'a>, usize)> {
        let start = row.line.content_start();
        let text = &self.text[start..limit];
        if !text.starts_with('<') || row.is_indented(INDENT) {
            return None;
        }
        if text.starts_with("<!--") && start < self.last_comment_end {
            let length = text.find("-->")? + "-->".len();
            // An indented comment stays in the list that it stands in.
            let stands_apart = !row.is_indented(1) || text[..length].contains("\n\n");
            return stands_apart.then(|| (self.raw(start..start + length), start + length));
        }
        let tag = Tag::at_start(text).filter(|tag| !tag.is_end)?;
        let natural = Content::of(tag.name)?;
        let inside = start + tag.text.len();
        let closing = match tag.text.ends_with("/>") || tag.name == "hr" {
            true => inside..inside,
            false => self.end_tag(tag.name, inside..limit),
        };
        let is_read = self.structure.md_in_html && !self.is_too_deep(&row);
        let attribute = tag.attribute("markdown").filter(|_| is_read);
        let content = match attribute.as_ref().map(|(_, value)| *value) {
            _ if natural == Content::Raw => natural,
            Some("" | "1" | "markdown") => natural,
            Some("block") => Content::Blocks,
            Some("span") => Content::Words,
            _ => Content::Raw,
        };
        let Some((attribute, _)) = attribute.filter(|_| content != Content::Raw) else {
            return Some((self.raw(start..closing.end), closing.end));
        };
        let mut inner = Part::new(Shape::Group, inside..closing.start);
        self.depth += 1;
        match content {
            Content::Blocks => self.region(&mut inner, inside..closing.start),
            _ => self.markup(&mut inner, &self.rows(inside..closing.start)),
        }
        self.depth -= 1;
        let opening = [&tag.text[..attribute.start], &tag.text[attribute.end..]].concat();
        let element = in_tags(&opening, start..inside, inner.children, closing.clone());
        Some((element, closing.end))
    }

    /// Returns the span of the tag that ends an element, or the end of `within` if there is none.
    fn end_tag(&self, name: &str, within: Span) -> Span {
        static MARKUP: LazyLock<Regex> = LazyLock::new(|| tags::pattern("<!--|</?[a-zA-Z]"));
        let holds_tags = !listed("script style textarea", name);
        let (mut open, mut at) = (1, within.start);
        while let Some(found) = MARKUP.find_at(&self.text[..within.end], at) {
            let (start, rest) = (found.start(), &self.text[found.start()..within.end]);
            at = found.end();
            let fenced = self.fences[..self.fences.partition_point(|it| it.0 < start)].last();
            if let Some((_, code)) = fenced.filter(|(_, code)| code.end > start) {
                at = code.end.min(within.end);
            } else if holds_tags && rest.starts_with("<!--") && start < self.last_comment_end {
                at = rest.find("-->").map_or(within.end, |end| start + end);
            } else if let Some(tag) = Tag::at_start(rest)
                && tag.name.eq_ignore_ascii_case(name)
            {
                open += i32::from(holds_tags && !tag.is_end && !tag.text.ends_with("/>"));
                open -= i32::from(tag.is_end);
                if open == 0 {
                    return start..start + tag.text.len();
                }
            }
        }
        within.end..within.end
    }

    /// Fenced code is found even within raw HTML.
    fn raw(&self, span: Span) -> Part<'a> {
        let mut group = Part::new(Shape::Group, span.clone());
        let is_comment = self.text[span.clone()].starts_with("<!--");
        let is_html = |row: &Row<'_>| row.code.is_none() || is_comment;
        for run in self.rows(span).chunk_by(|a, b| is_html(a) && is_html(b)) {
            let html = run[0].line.start..run[run.len() - 1].end();
            let code = self.fenced_code(run[0]);
            group.push(code.unwrap_or(Part::new(Shape::Html, html)));
        }
        group
    }

    /// Adds rows as running text that is in no paragraph.
    pub(super) fn markup(&mut self, parent: &mut Part<'a>, rows: &[Row<'a>]) {
        for chunk in rows.split(|row| row.line.is_blank()) {
            if let Some(first) = chunk.first() {
                let block = parent.push(Part::node(Kind::HtmlBlock, first.line.span()));
                self.text(block, chunk, State::Tight);
            }
        }
    }
}

/// Puts the tag `opening`, which stands at `start`, around some parts. Material's `<div class="grid">` is a node.
pub(super) fn in_tags<'a>(
    opening: &str,
    start: Span,
    mut children: Vec<Part<'a>>,
    end: Span,
) -> Part<'a> {
    let tag = Tag::at_start(opening);
    let value = |name| Some(tag.as_ref()?.attribute(name)?.1);
    let mut classes = Vec::from_iter(value("class").unwrap_or_default().split_whitespace());
    let span = start.start..end.end;
    let shape = if classes.contains(&"grid") && value("style").is_none() {
        let kind = match classes.contains(&"cards") {
            true => BlockKind::Cards,
            false => BlockKind::Grid,
        };
        classes.retain(|class| !listed("grid cards", class));
        let mut grid = Opening::new(kind, 0..0, None);
        grid.block.id = value("id").map(str::to_owned);
        grid.block.classes = classes.into_iter().map(str::to_owned).collect();
        Shape::Frame(Frame::Block(grid.into()))
    } else {
        let closing = format!("</{}>", tag.as_ref().map_or("", |tag| tag.name));
        children.insert(0, Part::new(Shape::Tag(opening.to_owned()), start));
        children.push(Part::new(Shape::Tag(closing), end));
        Shape::Group
    };
    Part {
        children,
        ..Part::new(shape, span)
    }
}

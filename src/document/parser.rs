//! Builds the tree of a page's body from pulldown-cmark's events.

mod containers;
mod text;

use std::collections::BTreeMap;
use std::sync::Arc;

use containers::OpenBlock;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
pub(super) use text::Run;

use super::builder::Builder;
use super::footnotes::Footnotes;
use super::headings::{HeadingIds, has_same_words, take_id};
use super::links::{self, Written};
use super::prices::{is_formula, mask_prices};
use super::raw_html::Sanitiser;
use super::scanner::Mark;
use super::spliced::Spliced;
use super::{
    Alignment, Heading, Kind, Location, Node, Nodes, cjk, code, descendants, formula, markdown,
    markers, slips,
};
use crate::base::limits;
use crate::base::source::Span;

pub(super) const EXTENSIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_GFM)
    .union(Options::ENABLE_MATH);

/// An element whose end has not come yet.
struct Open<'a> {
    tag: Tag<'a>,
    location: Location,
    /// The index in `TreeParser::nodes` of its first child.
    first_child: usize,
    /// What a heading stands for, if the scanner wrote it.
    mark: Option<Mark>,
}

struct TreeParser<'a, 'b, 'c> {
    builder: &'b mut Builder<'c>,
    markdown: &'a Spliced,
    /// The text of `markdown` with some characters hidden, which is what pulldown-cmark reads.
    masked: &'a str,
    marks: BTreeMap<usize, Mark>,
    /// The finished nodes that have no parent yet.
    nodes: Vec<Node>,
    open: Vec<Open<'a>>,
    blocks: Vec<OpenBlock>,
    run: Run,
    /// The title in the front matter.
    title: Option<&'a [Node]>,
    heading_ids: HeadingIds,
    footnotes: Footnotes,
    sanitiser: Sanitiser,
}

/// Returns the body and the footnotes. A heading that opens the page serves as its title, unless it has another.
pub(super) fn parse(
    builder: &mut Builder<'_>,
    body: Span,
    title: Option<&[Node]>,
) -> (Nodes, Nodes) {
    let page = builder.source.clone();
    let heading_ids = HeadingIds::new(&page.text()[body.clone()]);
    let (markdown, marks) = markdown::prepare(builder, body);
    let masked = cjk::mask_letters(mask_prices(&markdown.text));
    let parser = TreeParser {
        builder,
        markdown: &markdown,
        masked: &masked,
        marks,
        nodes: Vec::new(),
        open: Vec::new(),
        blocks: Vec::new(),
        run: Run::default(),
        title,
        heading_ids,
        footnotes: Footnotes::default(),
        sanitiser: Sanitiser::default(),
    };
    let parts = parser.read();
    builder.source = page;
    parts
}

impl<'a> TreeParser<'a, '_, '_> {
    fn read(mut self) -> (Nodes, Nodes) {
        for (event, span) in Parser::new_ext(self.masked, EXTENSIONS).into_offset_iter() {
            if self.is_too_deep() {
                let location = self.markdown.locate(span);
                self.builder
                    .report_at(limits::too_deep("this text"), &location);
                return Default::default();
            }
            self.take(event, span);
            if self.builder.includes.are_past_limit() || self.builder.formulas.are_past_limit() {
                return Default::default();
            }
        }
        self.finish()
    }

    /// A list and its item count as one level, and so do a quote and the paragraph in it.
    fn is_too_deep(&self) -> bool {
        let levels = self
            .open
            .iter()
            .filter(|open| !matches!(open.tag, Tag::Item | Tag::Paragraph) && open.mark.is_none());
        let is_deep = |elements: usize| elements + self.blocks.len() > limits::NESTING;
        is_deep(self.open.len()) && is_deep(levels.count())
    }

    fn parent(&self) -> Option<&Tag<'a>> {
        self.open.last().map(|open| &open.tag)
    }

    /// `span` is a part of `markdown`.
    fn take(&mut self, event: Event<'a>, span: Span) {
        let written = &self.markdown.text;
        let in_html = self.parent() == Some(&Tag::HtmlBlock);
        match &event {
            Event::Text(text) | Event::Html(text) if in_html || matches!(event, Event::Text(_)) => {
                if **text == self.masked[span.clone()] {
                    self.push_written(span);
                } else {
                    self.push_text(text, span);
                }
            }
            Event::SoftBreak if cjk::joins_lines(&written[..span.start], &written[span.end..]) => {}
            Event::SoftBreak => self.push_text("\n", span),
            Event::InlineMath(_) if !is_formula(written, self.masked, &span) => {
                self.push_written(span)
            }
            Event::End(end) => {
                // These elements read the pending text in their own way.
                if !matches!(
                    end,
                    TagEnd::CodeBlock | TagEnd::Heading(_) | TagEnd::Paragraph
                ) {
                    self.flush();
                }
                self.close_inner_blocks();
                self.end();
            }
            _ => self.element(event, span),
        }
    }

    fn element(&mut self, event: Event<'a>, within: Span) {
        let location = self.markdown.locate(within.clone());
        self.flush();
        self.switch_to(&location.source);
        let span = location.span();
        match event {
            Event::Start(tag) => {
                let is_heading = matches!(tag, Tag::Heading { .. });
                self.open.push(Open {
                    tag,
                    location,
                    first_child: self.nodes.len(),
                    mark: is_heading
                        .then(|| self.marks.remove(&within.start))
                        .flatten(),
                });
            }
            Event::Code(written) => {
                let code = code::inline(&written);
                self.leaf(Kind::Code(code.as_ref().into()), span);
            }
            Event::HardBreak => self.leaf(Kind::Break, span),
            Event::Rule => self.leaf(Kind::Rule, span),
            Event::TaskListMarker(is_done) => self.leaf(Kind::Task(is_done), span),
            Event::InlineMath(latex) => {
                self.nodes
                    .extend(formula::parse(self.builder, &latex, false, span))
            }
            Event::DisplayMath(latex) => {
                let latex = match self.marks.remove(&within.start) {
                    Some(Mark::Formula(lines)) => lines.into(),
                    _ => latex,
                };
                self.nodes
                    .extend(formula::parse(self.builder, &latex, true, span))
            }
            Event::Html(html) | Event::InlineHtml(html) => {
                let nodes = self
                    .sanitiser
                    .parse(self.builder, &html, &|at| span.start + at);
                self.nodes.extend(nodes);
            }
            Event::FootnoteReference(label) => {
                let reference = self.footnotes.reference(self.builder, &label);
                self.leaf(reference, span);
            }
            Event::Text(_) | Event::SoftBreak | Event::End(_) => {}
        }
    }

    fn leaf(&mut self, kind: Kind, span: Span) {
        self.nodes
            .push(Node::leaf(kind, self.builder.location(span)));
    }

    /// Closes the innermost open element, and makes it the parent of the nodes since its start.
    fn end(&mut self) {
        let Some(source) = self.open.last().map(|open| open.location.source.clone()) else {
            return;
        };
        self.switch_to(&source);
        let Some(Open {
            tag,
            location,
            first_child,
            mark,
        }) = self.open.pop()
        else {
            return;
        };
        if let Some(mark) = mark {
            return self.marker(mark, location, first_child);
        }
        let span = location.span();
        let kind = match tag {
            Tag::Paragraph => self.paragraph(first_child),
            Tag::BlockQuote(alert) => alert.map_or(Kind::Quote, containers::alert),
            Tag::List(start) => Kind::List(start.map(|start| start as u32)),
            Tag::Item => Kind::Item,
            Tag::Emphasis => Kind::Emphasis,
            Tag::Strong => Kind::Strong,
            Tag::Strikethrough => Kind::Strikethrough,
            Tag::Table(_) => Kind::Table,
            Tag::TableHead => Kind::TableHead,
            Tag::TableRow => self.table_row(&span),
            Tag::TableCell => self.table_cell(first_child),
            Tag::CodeBlock(style) => self.code_block(&style, span),
            Tag::HtmlBlock => Kind::HtmlBlock,
            Tag::Heading { level, .. } => self.heading(level as u8, first_child, span),
            Tag::FootnoteDefinition(label) => {
                let text = self.nodes.drain(first_child..).collect();
                return self.footnotes.define(self.builder, &label, text, location);
            }
            Tag::Link {
                link_type,
                dest_url,
                title,
                ..
            } => {
                let words = self.nodes.drain(first_child..).collect();
                let written = Written {
                    url: &dest_url,
                    title: &title,
                    words,
                    span,
                };
                return self
                    .nodes
                    .push(links::link(self.builder, link_type, written));
            }
            Tag::Image {
                dest_url, title, ..
            } => {
                let words = self.nodes.drain(first_child..).collect();
                let written = Written {
                    url: &dest_url,
                    title: &title,
                    words,
                    span,
                };
                let allows_blocks = matches!(
                    self.parent(),
                    Some(Tag::Paragraph | Tag::Item | Tag::TableCell)
                );
                return self
                    .nodes
                    .extend(links::image(self.builder, written, allows_blocks));
            }
            // The other tags belong to extensions that are off.
            _ => return,
        };
        let children: Nodes = self.nodes.drain(first_child..).collect();
        self.nodes.push(Node::new(kind, location, children));
    }

    fn table_row(&mut self, row: &Span) -> Kind {
        let is_in_file = |cell: &&Node| Arc::ptr_eq(&cell.location.source, &self.builder.source);
        if let Some(last_cell) = self.nodes.last().filter(is_in_file) {
            slips::after_last_cell(self.builder, last_cell.location.span().end..row.end);
        }
        Kind::TableRow
    }

    fn table_cell(&self, first_child: usize) -> Kind {
        let [
            ..,
            Open {
                tag: Tag::Table(alignments),
                ..
            },
            row,
        ] = &self.open[..]
        else {
            unreachable!("pulldown-cmark puts every cell into a row of a table");
        };
        // Each earlier cell of the row is one node by now.
        let alignment = match alignments.get(first_child - row.first_child) {
            Some(pulldown_cmark::Alignment::Right) => Alignment::End,
            Some(pulldown_cmark::Alignment::Center) => Alignment::Centre,
            _ => Alignment::Start,
        };
        Kind::TableCell {
            alignment,
            is_header: row.tag == Tag::TableHead,
        }
    }

    fn code_block(&mut self, style: &CodeBlockKind<'_>, span: Span) -> Kind {
        let info = match style {
            CodeBlockKind::Fenced(info) => &**info,
            CodeBlockKind::Indented => "",
        };
        let block = code::parse(self.builder, info, &self.run, span);
        self.run.clear();
        Kind::CodeBlock(block.into())
    }

    fn heading(&mut self, level: u8, first_child: usize, span: Span) -> Kind {
        let chosen = take_id(&mut self.run.text);
        self.flush();
        self.run.clear();
        let (before, text) = self.nodes.split_at(first_child);
        let id = self.heading_ids.assign(self.builder, text, chosen, span);
        // A logo or a script may stand above the `#` heading that names the page.
        let is_heading = |node: &Node| matches!(node.kind, Kind::Heading(_));
        let names_page = level == 1
            && self.builder.anchors.headings.is_empty()
            && !descendants(before).any(is_heading);
        let is_first = self.open.is_empty()
            && self.blocks.is_empty()
            && (names_page || before.iter().all(shows_nothing));
        let is_title = is_first
            && self
                .title
                .is_none_or(|title| level == 1 && has_same_words(title, text));
        if !is_title {
            self.builder.anchors.headings.push(id.clone());
        }
        Kind::Heading(
            Heading {
                // The template prints the page's only `h1`.
                level: if level == 1 { 2 } else { level },
                id,
                is_title,
            }
            .into(),
        )
    }

    fn finish(mut self) -> (Nodes, Nodes) {
        self.close_inner_blocks();
        // The scanner may take for a paragraph what pulldown-cmark reads as code or HTML.
        for at in self.marks.keys() {
            let warning = markers::misread();
            self.builder
                .report_at(warning, &self.markdown.locate(*at..at + 1));
        }
        self.nodes.extend(self.sanitiser.finish(self.builder));
        (self.nodes.into(), self.footnotes.finish(self.builder))
    }
}

/// Tells whether a block is only HTML comments, whether they were dropped or kept.
fn shows_nothing(block: &Node) -> bool {
    let is_blank = |node: &Node| match node.kind {
        Kind::Text(_) => node.text().trim().is_empty(),
        Kind::RawTag => node.text().starts_with("<!--"),
        _ => false,
    };
    matches!(block.kind, Kind::HtmlBlock) && block.children.iter().all(is_blank)
}

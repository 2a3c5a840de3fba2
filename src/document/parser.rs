//! Builds the tree of a page's body from pulldown-cmark's events.

use std::borrow::Cow;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::builder::{Builder, Excerpt};
use super::footnotes::Footnotes;
use super::headings::{HeadingIds, take_id};
use super::links::{self, Written};
use super::prices::{is_prices, mask_prices};
use super::raw_html::Sanitiser;
use super::tree::Offsets;
use super::{Alignment, CodeBlock, Heading, Kind, Node, Nodes, Syntax, formula, slips};
use crate::base::limits;
use crate::base::source::Span;

pub(super) const EXTENSIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_MATH);

/// Text that pulldown-cmark gave in pieces, joined again so that a placeholder is seen whole.
#[derive(Default)]
pub(super) struct Run {
    pub text: String,
    pub offsets: Offsets,
}

impl Run {
    fn push(&mut self, piece: &str, offset: usize) {
        self.offsets.push(self.text.len(), offset);
        self.text.push_str(piece);
    }

    fn clear(&mut self) {
        self.text.clear();
        self.offsets.clear();
    }
}

/// An element whose end has not come yet.
struct Open<'a> {
    tag: Tag<'a>,
    span: Span,
    /// The index in `TreeParser::nodes` of its first child.
    first_child: usize,
}

struct TreeParser<'a, 'b, 'c> {
    builder: &'b mut Builder<'c>,
    file: &'a str,
    /// The finished nodes that have no parent yet.
    nodes: Vec<Node>,
    open: Vec<Open<'a>>,
    run: Run,
    has_title: bool,
    heading_ids: HeadingIds,
    footnotes: Footnotes,
    sanitiser: Sanitiser,
}

/// Returns the body and the footnotes. Unless the page `has_title`, its first heading serves as one.
pub(super) fn parse(builder: &mut Builder<'_>, body: Span, has_title: bool) -> (Nodes, Nodes) {
    let source = builder.source.clone();
    let file = source.text();
    let masked = mask_prices(&file[body.clone()]);
    let mut parser = TreeParser {
        builder,
        file,
        nodes: Vec::new(),
        open: Vec::new(),
        run: Run::default(),
        has_title,
        heading_ids: HeadingIds::new(&file[body.clone()]),
        footnotes: Footnotes::default(),
        sanitiser: Sanitiser::default(),
    };
    let has_masks = matches!(masked, Cow::Owned(_));
    for (event, within) in Parser::new_ext(&masked, EXTENSIONS).into_offset_iter() {
        let span = body.start + within.start..body.start + within.end;
        if parser.is_too_deep() {
            parser.builder.report(limits::too_deep("this text"), span);
            return Default::default();
        }
        let event = match event {
            // The file has the dollar signs that were hidden from pulldown-cmark.
            Event::Text(text) if has_masks && *text == masked[within] => {
                Event::Text(file[span.clone()].into())
            }
            other => other,
        };
        parser.take(event, span);
    }
    parser.finish()
}

impl<'a> TreeParser<'a, '_, '_> {
    /// A list and its item count as one level, and so do a quote and the paragraph in it.
    fn is_too_deep(&self) -> bool {
        let levels = self
            .open
            .iter()
            .filter(|open| !matches!(open.tag, Tag::Item | Tag::Paragraph));
        self.open.len() > limits::NESTING && levels.count() > limits::NESTING
    }

    fn parent(&self) -> Option<&Tag<'a>> {
        self.open.last().map(|open| &open.tag)
    }

    fn take(&mut self, event: Event<'a>, span: Span) {
        match &event {
            Event::Text(text) => return self.run.push(text, span.start),
            Event::Html(html) if self.parent() == Some(&Tag::HtmlBlock) => {
                return self.run.push(html, span.start);
            }
            Event::SoftBreak => return self.run.push("\n", span.start),
            Event::InlineMath(_) if is_prices(self.file, &span) => {
                return self.run.push(&self.file[span.clone()], span.start);
            }
            // These elements read the pending text in their own way.
            Event::End(TagEnd::CodeBlock | TagEnd::HtmlBlock | TagEnd::Heading(_)) => {}
            _ => self.flush(),
        }
        match event {
            Event::Start(tag) => self.open.push(Open {
                tag,
                span,
                first_child: self.nodes.len(),
            }),
            Event::End(_) => self.end(),
            Event::Code(code) => self.leaf(Kind::Code(code.as_ref().into()), span),
            Event::HardBreak => self.leaf(Kind::Break, span),
            Event::Rule => self.leaf(Kind::Rule, span),
            Event::InlineMath(latex) => {
                self.nodes
                    .extend(formula::parse(self.builder, &latex, false, span))
            }
            Event::DisplayMath(latex) => {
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
            Event::Text(_) | Event::SoftBreak | Event::TaskListMarker(_) => {}
        }
    }

    fn leaf(&mut self, kind: Kind, span: Span) {
        self.nodes
            .push(Node::leaf(kind, self.builder.location(span)));
    }

    /// Turns the pending text into nodes.
    fn flush(&mut self) {
        if self.run.text.is_empty() {
            return;
        }
        let offset = |at| self.run.offsets.in_file(at);
        let excerpt = Excerpt {
            text: &self.run.text,
            offset: &offset,
            syntax: Syntax::Plain,
        };
        if self.sanitiser.in_code() {
            self.nodes.extend(self.builder.literal(excerpt));
        } else {
            slips::in_text(self.builder, &self.run);
            let is_escaped = |at| is_escaped_brace(self.file.as_bytes(), offset(at));
            self.builder.prose(excerpt, is_escaped, &mut self.nodes);
        }
        self.run.clear();
    }

    /// Closes the innermost open element, and makes it the parent of the nodes since its start.
    fn end(&mut self) {
        let Some(Open {
            tag,
            span,
            first_child,
        }) = self.open.pop()
        else {
            return;
        };
        let kind = match tag {
            Tag::Paragraph => Kind::Paragraph,
            Tag::BlockQuote(_) => Kind::Quote,
            Tag::List(start) => Kind::List(start.map(|start| start as u32)),
            Tag::Item => Kind::Item,
            Tag::Emphasis => Kind::Emphasis,
            Tag::Strong => Kind::Strong,
            Tag::Strikethrough => Kind::Strikethrough,
            Tag::Table(_) => Kind::Table,
            Tag::TableHead => Kind::TableHead,
            Tag::TableRow => self.table_row(&span),
            Tag::TableCell => self.table_cell(first_child),
            Tag::CodeBlock(style) => self.code_block(&style),
            Tag::HtmlBlock => self.html_block(),
            Tag::Heading { level, .. } => self.heading(level as u8, first_child, span.clone()),
            Tag::FootnoteDefinition(label) => {
                let text = self.nodes.drain(first_child..).collect();
                return self.footnotes.define(self.builder, &label, text, span);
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
        self.nodes
            .push(Node::new(kind, self.builder.location(span), children));
    }

    fn table_row(&mut self, row: &Span) -> Kind {
        if let Some(last_cell) = self.nodes.last() {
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

    fn code_block(&mut self, style: &CodeBlockKind<'_>) -> Kind {
        let info = match style {
            CodeBlockKind::Fenced(info) => info.to_string(),
            CodeBlockKind::Indented => String::new(),
        };
        let code = self.run.text.clone();
        self.run.clear();
        Kind::CodeBlock(CodeBlock { info, code }.into())
    }

    fn html_block(&mut self) -> Kind {
        let offset = |at| self.run.offsets.in_file(at);
        self.nodes
            .extend(self.sanitiser.parse(self.builder, &self.run.text, &offset));
        self.run.clear();
        Kind::HtmlBlock
    }

    fn heading(&mut self, level: u8, first_child: usize, span: Span) -> Kind {
        let chosen = take_id(&mut self.run.text);
        self.flush();
        self.run.clear();
        let (before, text) = self.nodes.split_at(first_child);
        let id = self.heading_ids.assign(self.builder, text, chosen, span);
        let is_title = !self.has_title && self.open.is_empty() && before.iter().all(shows_nothing);
        self.has_title = true;
        if !is_title {
            self.builder.anchors.headings.push(id.clone());
        }
        Kind::Heading(
            Heading {
                level,
                id,
                is_title,
            }
            .into(),
        )
    }

    fn finish(mut self) -> (Nodes, Nodes) {
        self.nodes.extend(self.sanitiser.finish(self.builder));
        (self.nodes.into(), self.footnotes.finish(self.builder))
    }
}

/// Tells whether the brace at `offset` came from `\{` or `&#123;`, or is followed by one that did.
fn is_escaped_brace(file: &[u8], offset: usize) -> bool {
    let offset = offset.min(file.len());
    let backslashes = file[..offset]
        .iter()
        .rev()
        .take_while(|byte| **byte == b'\\')
        .count();
    backslashes % 2 == 1
        || file.get(offset) != Some(&b'{')
        || file
            .get(offset + 1)
            .is_some_and(|next| b"\\&".contains(next))
}

/// Tells whether a block is only an HTML comment that was dropped.
fn shows_nothing(block: &Node) -> bool {
    let is_blank =
        |node: &Node| matches!(node.kind, Kind::Text(_)) && node.text().trim().is_empty();
    matches!(block.kind, Kind::HtmlBlock) && block.children.iter().all(is_blank)
}

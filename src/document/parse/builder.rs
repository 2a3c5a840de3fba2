//! Builds nodes from pulldown-cmark's events.

use std::sync::Arc;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Tag, TagEnd};

use super::blocks::{self, Frame, Marks, OpenBlock};
use super::html::Sanitiser;
use super::scanner::{Sentinel, Sentinels};
use super::{Context, cjk, formulas, prices, python};
use crate::base::diagnostic::{Code, Report};
use crate::base::limits;
use crate::base::ordering::distinct;
use crate::base::source::{Source, Span};
use crate::document::source::Spliced;
use crate::document::tree::{
    Alignment, Excerpt, Heading, Kind, Location, Node, Nodes, Offsets, Syntax,
};

pub(super) struct TreeBuilder<'a, 'c> {
    context: &'a mut Context<'c>,
    markdown: &'a Spliced,
    /// The text that pulldown-cmark reads: that of `markdown`, perhaps with some characters masked.
    masked: &'a str,
    sentinels: Sentinels,
    marks: Marks,
    stack: Stack<'a>,
    run: Run,
    footnotes: Vec<Node>,
    sanitiser: Sanitiser,
}

/// The elements and blocks whose end has not come yet, and the finished nodes that will be their children.
#[derive(Default)]
pub(super) struct Stack<'a> {
    pub elements: Vec<Open<'a>>,
    pub blocks: Vec<OpenBlock>,
    pub nodes: Vec<Node>,
}

pub(super) struct Open<'a> {
    tag: Tag<'a>,
    location: Location,
    /// The index in `Stack::nodes` of its first child.
    pub first_child: usize,
    /// What a heading stands for, if the scanner wrote it.
    sentinel: Option<Sentinel>,
}

/// The text since the last element. pulldown-cmark gives it in pieces, which may split a placeholder.
#[derive(Default)]
struct Run {
    text: String,
    offsets: Offsets,
    /// The file that it comes from. This is absent while there is no text.
    source: Option<Arc<Source>>,
}

impl<'a, 'c> TreeBuilder<'a, 'c> {
    pub(super) fn new(
        context: &'a mut Context<'c>,
        markdown: &'a Spliced,
        masked: &'a str,
        sentinels: Sentinels,
        marks: Marks,
    ) -> Self {
        Self {
            context,
            markdown,
            masked,
            sentinels,
            marks,
            stack: Stack::default(),
            run: Run::default(),
            footnotes: Vec::new(),
            sanitiser: Sanitiser::default(),
        }
    }

    /// Returns the body and the footnotes, or nothing for a page that is past a limit.
    pub(super) fn build(
        mut self,
        events: &mut dyn Iterator<Item = (Event<'a>, Span)>,
    ) -> (Nodes, Nodes) {
        for (event, span) in events {
            if self.is_too_deep() {
                let error = self
                    .markdown
                    .locate(span)
                    .mark(limits::too_deep("this text"));
                self.context.report.push(error);
                return Default::default();
            }
            if self.stack.elements.is_empty() {
                self.take_marks(span.start);
            }
            self.take(event, span);
            if self.context.includes.are_past_limit() {
                return Default::default();
            }
        }
        self.take_marks(usize::MAX);
        self.stack.close_inner_blocks();
        let report = &mut self.context.report;
        // A sentinel is left over where the scanner saw a paragraph, and pulldown-cmark saw code or HTML.
        for at in distinct(self.sentinels.into_keys()) {
            let message = "this block or formula is tangled with the code or HTML around it";
            let hint = "close what is open above it, and put an empty line before and after it";
            let location = self.markdown.locate(at..at + 1);
            report.push(location.warning(Code::Block, message, hint));
        }
        self.stack.nodes.extend(self.sanitiser.finish(report));
        (self.stack.nodes.into(), self.footnotes.into())
    }

    fn take_marks(&mut self, until: usize) {
        while let Some((_, mark)) = self.marks.pop_front_if(|(at, _)| *at <= until) {
            self.footnotes.extend(self.stack.take_mark(mark));
        }
    }

    /// A list and its item count as one level, and so do a quote and the paragraph in it.
    fn is_too_deep(&self) -> bool {
        let Stack {
            elements, blocks, ..
        } = &self.stack;
        let counts = |open: &&Open<'_>| {
            !matches!(open.tag, Tag::Item | Tag::Paragraph) && open.sentinel.is_none()
        };
        let is_deep = |levels: usize| levels + blocks.len() > limits::NESTING;
        is_deep(elements.len()) && is_deep(elements.iter().filter(counts).count())
    }

    fn parent(&self) -> Option<&Tag<'a>> {
        self.stack.elements.last().map(|open| &open.tag)
    }

    /// `span` is a part of `markdown`.
    fn take(&mut self, event: Event<'a>, span: Span) {
        let written = &self.markdown.text;
        let structure = self.context.options.dialect.structure.as_ref();
        let is_html = || {
            matches!(
                self.stack.blocks.last(),
                Some(OpenBlock {
                    frame: Frame::Html,
                    ..
                })
            )
        };
        match event {
            Event::Start(Tag::CodeBlock(_)) if is_html() => {
                self.start(Event::Start(Tag::HtmlBlock), span)
            }
            Event::End(TagEnd::CodeBlock) if is_html() => {
                self.take(Event::End(TagEnd::HtmlBlock), span)
            }
            Event::Text(_) if written[span.clone()] == *python::GUARD => {}
            Event::SoftBreak if structure.is_some_and(|it| it.breaks_lines) => {
                self.take(Event::HardBreak, span)
            }
            Event::Text(text) | Event::Html(text) if *text != self.masked[span.clone()] => {
                self.push_text(&text, span)
            }
            Event::Text(_) | Event::Html(_) => self.push_written(span),
            Event::InlineMath(_) if !prices::is_formula(written, &span) => self.push_written(span),
            Event::SoftBreak if cjk::joins_lines(&written[..span.start], &written[span.end..]) => {}
            Event::SoftBreak => self.push_text("\n", span),
            Event::End(end) => {
                if end != TagEnd::CodeBlock {
                    self.flush();
                }
                self.stack.close_inner_blocks();
                let node = self.stack.elements.pop().and_then(|open| self.end(open));
                self.stack.nodes.extend(node);
            }
            _ => {
                self.flush();
                self.start(event, span);
            }
        }
    }

    /// Opens an element, or adds one that has no children.
    fn start(&mut self, event: Event<'a>, span: Span) {
        let location = self.markdown.locate(span.clone());
        let excerpt = |text| Excerpt::copied(text, &location.source, location.span().start);
        let nodes = &mut self.stack.nodes;
        let kind = match event {
            Event::Start(tag) => {
                let is_heading = matches!(tag, Tag::Heading { .. });
                let sentinel = is_heading
                    .then(|| self.sentinels.remove(&span.start))
                    .flatten();
                let first_child = nodes.len();
                return self.stack.elements.push(Open {
                    tag,
                    location,
                    first_child,
                    sentinel,
                });
            }
            Event::InlineMath(ref latex) | Event::DisplayMath(ref latex) => {
                let is_display = matches!(event, Event::DisplayMath(_));
                let formula = match self.sentinels.remove(&span.start) {
                    Some(Sentinel::Formula(latex)) => formulas::node(&latex, true, location),
                    _ => formulas::node(latex, is_display, location),
                };
                return nodes.extend(self.context.report.keep(formula));
            }
            Event::InlineHtml(ref html) => {
                return nodes.extend(self.sanitiser.parse(self.context, excerpt(html)));
            }
            Event::Code(ref code) => {
                // A masked sign may turn out to lie in code, as in "$5 or `$6`".
                let (masked, written) = (&self.masked[span.clone()], &self.markdown.text[span]);
                let at = (masked != written).then(|| masked.find(&**code)).flatten();
                let code = at.map_or(&**code, |at| &written[at..at + code.len()]);
                Kind::Code(self.context.code(excerpt(code), false).into())
            }
            Event::FootnoteReference(_) => Kind::FootnoteReference {
                number: 0,
                occurrence: 0,
            },
            Event::TaskListMarker(is_done) => Kind::Task(is_done),
            Event::HardBreak => Kind::Break,
            Event::Rule => Kind::Rule,
            Event::Text(_) | Event::Html(_) | Event::SoftBreak | Event::End(_) => return,
        };
        nodes.push(Node::leaf(kind, location));
    }

    /// Makes an element the parent of the nodes since its start.
    fn end(&mut self, open: Open<'a>) -> Option<Node> {
        let (location, mut children) =
            (open.location, self.stack.nodes.split_off(open.first_child));
        if let Some(sentinel) = open.sentinel {
            return self.stack.take_sentinel(sentinel, location, children);
        }
        let kind = match &open.tag {
            Tag::Paragraph => Kind::Paragraph,
            Tag::BlockQuote(alert) => alert.map_or(Kind::Quote, blocks::alert),
            Tag::List(start) => Kind::List(start.map(|start| start as u32)),
            Tag::Item => Kind::Item,
            Tag::DefinitionList => Kind::DefinitionList,
            Tag::DefinitionListTitle => Kind::Term(None),
            Tag::DefinitionListDefinition => Kind::Definition,
            Tag::Emphasis => Kind::Emphasis,
            Tag::Strong => Kind::Strong,
            Tag::Strikethrough => Kind::Strikethrough,
            Tag::Table(_) => Kind::Table,
            Tag::TableHead => Kind::TableHead,
            Tag::TableRow => Kind::TableRow,
            Tag::TableCell => self.table_cell()?,
            Tag::CodeBlock(CodeBlockKind::Fenced(info))
                if info.trim() == "math"
                    && self
                        .context
                        .options
                        .dialect
                        .extensions
                        .contains(pulldown_cmark::Options::ENABLE_MATH) =>
            {
                let latex = std::mem::take(&mut self.run).text;
                return self.context.report.keep(formulas::fenced(&latex, location));
            }
            Tag::CodeBlock(CodeBlockKind::Fenced(info)) => self.code_block(info, &location),
            Tag::CodeBlock(CodeBlockKind::Indented) => self.code_block("", &location),
            Tag::HtmlBlock => Kind::HtmlBlock,
            Tag::Heading {
                level,
                id,
                classes,
                attrs,
            } => {
                children.extend(blocks::heading_classes(classes, &location));
                for (name, _) in attrs {
                    let message = format!("the attribute `{name}` is left out");
                    let hint = "a heading takes `#id` and `.class`";
                    self.context
                        .report
                        .push(location.warning(Code::Syntax, &message, hint));
                }
                Kind::Heading(Box::new(Heading {
                    id: id.as_deref().unwrap_or_default().to_owned(),
                    is_id_chosen: id.is_some(),
                    level: *level as u8,
                    ..Heading::default()
                }))
            }
            // The marks give the footnotes of a flat text.
            Tag::FootnoteDefinition(_) if self.context.options.dialect.structure.is_none() => {
                let kind = Kind::Footnote { number: 0 };
                self.footnotes.push(Node::new(kind, location, children));
                return None;
            }
            Tag::Link {
                link_type,
                dest_url,
                ..
            } => match link_type {
                LinkType::Email => {
                    self.context
                        .link(&format!("mailto:{dest_url}"), &children, &location)
                }
                _ => self.context.link(dest_url, &children, &location),
            },
            Tag::Image { dest_url: url, .. } => {
                let parent = self.parent();
                let allows_blocks =
                    matches!(parent, Some(Tag::Paragraph | Tag::Item | Tag::TableCell));
                self.context
                    .image(url, &children, allows_blocks, &location)?
            }
            // No dialect switches on the extensions that give the other tags.
            _ => return None,
        };
        if let Tag::Link { title, .. } | Tag::Image { title, .. } = &open.tag
            && !title.is_empty()
            && !kind.is_block()
        {
            children.push(self.context.link_title(title, &location));
        }
        Some(Node::new(kind, location, children))
    }

    fn table_cell(&self) -> Option<Kind> {
        let [table, row] = self.stack.elements.last_chunk()?;
        let Tag::Table(alignments) = &table.tag else {
            return None;
        };
        // Each earlier cell of the row is one node by now.
        let alignment = match alignments.get(self.stack.nodes.len() - row.first_child) {
            Some(pulldown_cmark::Alignment::Right) => Alignment::End,
            Some(pulldown_cmark::Alignment::Center) => Alignment::Centre,
            _ => Alignment::Start,
        };
        let is_header = row.tag == Tag::TableHead;
        Some(Kind::TableCell {
            alignment,
            is_header,
        })
    }

    fn code_block(&mut self, info: &str, location: &Location) -> Kind {
        let run = std::mem::take(&mut self.run);
        let written = Excerpt::joined(&run.text, &location.source, &run.offsets);
        Kind::CodeBlock(self.context.code_block(info, written, location).into())
    }

    /// Adds the Markdown at `span` to the run, as it is written.
    fn push_written(&mut self, span: Span) {
        let markdown = self.markdown;
        for piece in markdown.pieces(span) {
            self.push_text(&markdown.text[piece.clone()], piece);
        }
    }

    /// Adds `text` to the run, for the Markdown at `span`. Prose from another file starts a new run.
    fn push_text(&mut self, text: &str, span: Span) {
        let location = self.markdown.locate(span);
        let is_other = |file| !Arc::ptr_eq(file, &location.source);
        if self.run.source.as_ref().is_some_and(is_other)
            && !matches!(self.parent(), Some(Tag::CodeBlock(_)))
        {
            self.flush();
        }
        self.run
            .offsets
            .push(self.run.text.len(), location.span().start);
        self.run.text.push_str(text);
        // A text that stands for something of another length, as a variable's value does, ends where that ends.
        if text.len() > 1 && text.len() != location.span().len() {
            let last = location.span().end.saturating_sub(1);
            self.run.offsets.push(self.run.text.len() - 1, last);
        }
        self.run.source = Some(location.source);
    }

    /// Turns the run into nodes.
    fn flush(&mut self) {
        let Some(source) = self.run.source.take() else {
            return;
        };
        let text = Excerpt::joined(&self.run.text, &source, &self.run.offsets);
        let is_html = self.parent() == Some(&Tag::HtmlBlock);
        let Stack {
            elements, nodes, ..
        } = &mut self.stack;
        if is_html {
            nodes.extend(self.sanitiser.parse(self.context, text));
        } else if self.sanitiser.code_depth > 0 && self.context.options.dialect.structure.is_none()
        {
            // Python-Markdown reads on between tags within a paragraph.
            nodes.extend(text.literal(Syntax::Plain));
        } else {
            let is_link =
                |open: &Open<'_>| matches!(open.tag, Tag::Link { .. } | Tag::Image { .. });
            let in_link = self.sanitiser.in_link || elements.iter().any(is_link);
            let syntaxes = &self.context.options.dialect.inline;
            self.context.prose(text, syntaxes, in_link, nodes);
        }
        self.run.text.clear();
        self.run.offsets.clear();
    }
}

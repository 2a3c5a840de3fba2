//! Walks pulldown-cmark's events, and turns them into a document's body.

use std::borrow::Cow;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::blocks::{Footnote, Footnotes, TableWriter};
use super::builder::Builder;
use super::headings::Ids;
use super::prices::{is_prices, mask_prices};
use super::raw_html::Sanitiser;
use super::{Fragment, Hole, formula, highlight, links, slips};
use crate::base::limits;
use crate::base::source::Span;

pub(super) const EXTENSIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_MATH);

/// Text that pulldown-cmark gave in pieces, joined again.
#[derive(Default)]
pub(super) struct Run {
    pub text: String,
    /// For each piece, its start in `text` and in the file.
    starts: Vec<(usize, usize)>,
}

impl Run {
    fn push(&mut self, piece: &str, offset: usize) {
        self.starts.push((self.text.len(), offset));
        self.text.push_str(piece);
    }

    pub(super) fn offset(&self, at: usize) -> usize {
        let piece = self
            .starts
            .partition_point(|(start, _)| *start <= at)
            .saturating_sub(1);
        self.starts
            .get(piece)
            .map_or(0, |(start, offset)| offset + at - start)
    }
}

struct Open<'a> {
    tag: Tag<'a>,
    span: Span,
    /// How many events and holes there were before it.
    events: usize,
    holes: usize,
}

struct Converter<'a, 'b, 'c> {
    builder: &'b mut Builder<'c>,
    file: &'a str,
    events: Vec<Event<'a>>,
    open: Vec<Open<'a>>,
    run: Run,
    ids: Ids,
    table: TableWriter,
    last_cell_end: usize,
    footnotes: Footnotes,
    sanitiser: Sanitiser,
    /// Whether a `<span>` is open that ends after the next character.
    holds_punctuation: bool,
}

pub(super) fn convert(builder: &mut Builder<'_>, body: Span) {
    let source = builder.document.source.clone();
    let file = source.text();
    let masked = mask_prices(&file[body.clone()]);
    let mut converter = Converter {
        builder,
        file,
        events: Vec::new(),
        open: Vec::new(),
        run: Run::default(),
        ids: Ids::new(&file[body.clone()]),
        table: TableWriter::default(),
        last_cell_end: 0,
        footnotes: Footnotes::default(),
        sanitiser: Sanitiser::default(),
        holds_punctuation: false,
    };
    for (event, span) in Parser::new_ext(&masked, EXTENSIONS).into_offset_iter() {
        let unmasked = matches!(&event, Event::Text(text) if matches!(masked, Cow::Owned(_)) && **text == masked[span.clone()]);
        let span = body.start + span.start..body.start + span.end;
        // A list and its item count as one level, and so does a quote with the paragraph in it.
        if converter.open.len() > limits::NESTING && converter.depth() > limits::NESTING {
            return converter
                .builder
                .complain(limits::too_deep("this text"), span);
        }
        converter.take(
            if unmasked {
                Event::Text(file[span.clone()].into())
            } else {
                event
            },
            span,
        );
    }
    converter.finish();
}

impl<'a> Converter<'a, '_, '_> {
    fn depth(&self) -> usize {
        self.open
            .iter()
            .filter(|open| !matches!(open.tag, Tag::Item | Tag::Paragraph))
            .count()
    }

    fn take(&mut self, event: Event<'a>, span: Span) {
        let in_html_block = matches!(
            self.open.last(),
            Some(Open {
                tag: Tag::HtmlBlock,
                ..
            })
        );
        match &event {
            Event::Text(text) => return self.run.push(text, span.start),
            Event::Html(html) if in_html_block => return self.run.push(html, span.start),
            Event::SoftBreak => return self.run.push("\n", span.start),
            Event::InlineMath(_) if is_prices(self.file, &span) => {
                return self.run.push(&self.file[span.clone()], span.start);
            }
            Event::End(TagEnd::CodeBlock | TagEnd::HtmlBlock | TagEnd::Heading(_)) => {}
            _ => self.flush(),
        }
        match event {
            Event::Start(tag) => self.start(tag, span),
            Event::End(end) => self.end(end),
            Event::InlineMath(latex) => self.formula(&latex, false, span),
            Event::DisplayMath(latex) => self.formula(&latex, true, span),
            Event::Html(html) | Event::InlineHtml(html) => {
                let html = self
                    .sanitiser
                    .clean(self.builder, &html, |at| span.start + at);
                self.html(html);
            }
            Event::FootnoteReference(label) => {
                let html = self
                    .footnotes
                    .reference(&label, &mut self.builder.document.ids);
                self.html(html);
            }
            other => self.events.push(other),
        }
    }

    fn html(&mut self, html: String) {
        self.events.push(Event::InlineHtml(html.into()));
    }

    fn flush(&mut self) {
        if self.run.text.is_empty() {
            return;
        }
        if !self.sanitiser.in_code() {
            slips::in_text(self.builder, &self.run);
        }
        let (run, file) = (&self.run, self.file.as_bytes());
        // Braces that came from `\{` or `&#123;` are text.
        let is_escaped = |at: usize| {
            let offset = run.offset(at).min(file.len());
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
        };
        let mut html = match self.sanitiser.in_code() {
            true => crate::base::text::escape(&run.text).into_owned(),
            false => self
                .builder
                .text(&run.text, |at| run.offset(at), is_escaped),
        };
        if std::mem::take(&mut self.holds_punctuation) {
            html.insert_str(html.ceil_char_boundary(1), "</span>");
        }
        self.html(html);
        self.run.text.clear();
        self.run.starts.clear();
    }

    fn formula(&mut self, latex: &str, display: bool, span: Span) {
        // Browsers would break the line between a formula and its full stop.
        self.holds_punctuation =
            !display && self.file[span.end..].starts_with(['.', ',', ';', ':']);
        let html = formula::convert(self.builder, latex, display, span);
        self.html(if self.holds_punctuation {
            format!(r#"<span class="unbroken">{html}"#)
        } else {
            html
        });
    }

    fn start(&mut self, tag: Tag<'a>, span: Span) {
        let (events, holes) = (self.events.len(), self.builder.document.holes.len());
        match &tag {
            Tag::Table(alignments) => {
                let label = self.builder.hole(Hole::Word("table"), span.clone());
                let html = self.table.start(alignments, &label);
                self.html(html);
            }
            Tag::TableHead | Tag::TableRow | Tag::TableCell => self
                .events
                .push(Event::InlineHtml(self.table.open(&tag).into())),
            Tag::Heading { .. }
            | Tag::CodeBlock(_)
            | Tag::HtmlBlock
            | Tag::FootnoteDefinition(_)
            | Tag::Link { .. }
            | Tag::Image { .. } => {}
            _ => self.events.push(Event::Start(tag.clone())),
        }
        self.open.push(Open {
            tag,
            span,
            events,
            holes,
        });
    }

    fn end(&mut self, end: TagEnd) {
        let Some(Open {
            tag,
            span,
            events,
            holes,
        }) = self.open.pop()
        else {
            return;
        };
        match tag {
            Tag::TableCell => self.last_cell_end = span.end,
            Tag::TableRow => slips::after_last_cell(self.builder, self.last_cell_end..span.end),
            Tag::List(Some(10..)) => self.builder.note_numbers(
                self.file[span.clone()]
                    .split(['.', ')'])
                    .next()
                    .unwrap_or_default(),
                |at| span.start + at,
            ),
            _ => {}
        }
        let html = match tag {
            Tag::Table(_) | Tag::TableHead | Tag::TableRow | Tag::TableCell => {
                self.table.close(end).to_owned()
            }
            Tag::CodeBlock(kind) => {
                let info = if let CodeBlockKind::Fenced(info) = &kind {
                    info
                } else {
                    ""
                };
                let code = std::mem::take(&mut self.run).text;
                self.on_new_line(highlight::code_block(&code, info))
            }
            Tag::HtmlBlock => {
                let run = std::mem::take(&mut self.run);
                self.sanitiser
                    .clean(self.builder, &run.text, |at| run.offset(at))
            }
            Tag::Heading { level, .. } => {
                let chosen = super::headings::take_id(&mut self.run.text);
                self.flush();
                let text = self.fragment_from(events);
                let is_first_block = self.events.iter().all(
                    |event| matches!(event, Event::InlineHtml(html) if html.trim().is_empty()),
                );
                let html = self.ids.heading(
                    self.builder,
                    (level as u8, text),
                    chosen,
                    is_first_block,
                    span,
                );
                self.on_new_line(html)
            }
            Tag::FootnoteDefinition(label) => {
                let text = self.fragment_from(events);
                let holes = holes..self.builder.document.holes.len();
                return self
                    .footnotes
                    .define(self.builder, &label, Footnote { text, span, holes });
            }
            Tag::Link {
                link_type,
                dest_url,
                title,
                ..
            } => {
                let words = self.fragment_from(events);
                links::link(self.builder, link_type, &dest_url, &title, words, span)
            }
            Tag::Image {
                dest_url, title, ..
            } => {
                let words = self.fragment_from(events);
                let may_be_block = matches!(
                    self.open.last().map(|open| &open.tag),
                    Some(Tag::Paragraph | Tag::Item | Tag::TableCell)
                );
                links::image(self.builder, &dest_url, &title, words, may_be_block, span)
            }
            Tag::Paragraph
                if self.builder.document.holes[holes..]
                    .iter()
                    .any(|(hole, _)| matches!(hole, Hole::Exhibit { .. })) =>
            {
                self.paragraphs_around_exhibits(events)
            }
            _ => return self.events.push(Event::End(end)),
        };
        self.html(html);
    }

    /// Blocks start on a line of their own, as in the specification's examples.
    fn on_new_line(&self, html: String) -> String {
        match self.events.last() {
            Some(Event::Start(Tag::Item)) => format!("\n{html}"),
            Some(Event::InlineHtml(before)) if !before.is_empty() && !before.ends_with('\n') => {
                format!("\n{html}")
            }
            _ => html,
        }
    }

    /// A figure cannot stand inside `<p>`.
    fn paragraphs_around_exhibits(&mut self, start: usize) -> String {
        let inside = self.fragment_from(start + 1);
        self.events.pop();
        let holes = &self.builder.document.holes;
        let html = inside.fill(|number, html| match holes[number].0 {
            Hole::Exhibit { .. } => *html += &format!("</p>\n\0{number}\0\n<p>"),
            _ => *html += &format!("\0{number}\0"),
        });
        format!("<p>{html}</p>\n")
            .replace("<p></p>\n", "")
            .replace("<p>\n</p>\n", "")
    }

    fn fragment_from(&mut self, start: usize) -> Fragment {
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, self.events.drain(start..));
        Fragment(html)
    }

    fn finish(mut self) {
        let Fragment(mut html) = self.fragment_from(0);
        html += &self.sanitiser.finish(self.builder);
        html += &self.footnotes.finish(self.builder);
        html.shrink_to_fit();
        self.builder.document.body = Fragment(html);
    }
}

//! Gathers the text between elements, and turns it into text, placeholder and link nodes.

use std::sync::Arc;

use pulldown_cmark::Tag;

use super::TreeParser;
use crate::base::source::{Source, Span};
use crate::document::builder::Excerpt;
use crate::document::tree::Offsets;
use crate::document::{Kind, Node, Syntax, Target, addresses, formula, slips};

/// Text that pulldown-cmark gave in pieces, joined again so that a placeholder is seen whole.
///
/// All of it is from one file, the builder's.
#[derive(Default)]
pub(in crate::document) struct Run {
    pub text: String,
    pub offsets: Offsets,
}

impl Run {
    fn push(&mut self, piece: &str, offset: usize) {
        self.offsets.push(self.text.len(), offset);
        self.text.push_str(piece);
    }

    pub(super) fn clear(&mut self) {
        self.text.clear();
        self.offsets.clear();
    }
}

impl TreeParser<'_, '_, '_> {
    /// Adds the Markdown at `span` to the pending text, as it is written.
    pub(super) fn push_written(&mut self, span: Span) {
        let markdown = self.markdown;
        for part in markdown.parts(span) {
            self.push_text(&markdown.text[part.clone()], part);
        }
    }

    /// Adds `text`, which the Markdown at `span` stands for.
    pub(super) fn push_text(&mut self, text: &str, span: Span) {
        let location = self.markdown.locate(span);
        if !matches!(self.parent(), Some(Tag::CodeBlock(_))) {
            self.switch_to(&location.source);
        }
        self.run.push(text, location.span().start);
    }

    /// Makes the builder's spans mean this file.
    pub(super) fn switch_to(&mut self, source: &Arc<Source>) {
        if !Arc::ptr_eq(source, &self.builder.source) {
            self.flush();
            self.builder.source = source.clone();
        }
    }

    /// Turns the pending text into nodes.
    pub(super) fn flush(&mut self) {
        if self.run.text.is_empty() {
            return;
        }
        if self.parent() == Some(&Tag::HtmlBlock) {
            self.flush_html();
        } else if self.sanitiser.in_code() {
            let literal = self.literal(0..self.run.text.len());
            self.nodes.extend(literal);
        } else {
            self.flush_prose();
        }
        self.run.clear();
    }

    fn flush_html(&mut self) {
        let offset = |at| self.run.offsets.in_file(at);
        let nodes = self.sanitiser.parse(self.builder, &self.run.text, &offset);
        self.nodes.extend(nodes);
    }

    fn flush_prose(&mut self) {
        slips::in_text(self.builder, &self.run);
        let mut from = self.take_exhibit_id();
        let is_link =
            |open: &super::Open<'_>| matches!(open.tag, Tag::Link { .. } | Tag::Image { .. });
        if !self.open.iter().any(is_link) && !self.sanitiser.in_link() {
            for address in addresses::find(&self.run.text) {
                if address.start >= from {
                    self.prose(from..address.start);
                    from = address.end;
                    self.address(address);
                }
            }
        }
        self.prose(from..self.run.text.len());
    }

    /// As in LaTeX, `\eqref{name}` needs no dollar signs.
    fn prose(&mut self, mut part: Span) {
        while self.run.text[part.clone()].contains('\\')
            && let Some(start) = self.run.text[part.clone()]
                .find("\\eqref{")
                .map(|at| part.start + at)
            && let Some(close) = self.run.text[start..part.end]
                .find('}')
                .map(|at| start + at)
        {
            let span = self.run.offsets.in_file(start)..self.run.offsets.in_file(close) + 1;
            let location = self.builder.location(span.clone());
            let is_escaped = self.builder.source.text()[..location.span().start].ends_with('\\');
            if is_escaped {
                break;
            }
            self.words(part.start..start);
            let with_dollars = span.start.saturating_sub(1)..span.end;
            let formula = formula::parse(
                self.builder,
                &self.run.text[start..=close],
                false,
                with_dollars,
            );
            self.nodes.extend(formula.map(|formula| Node {
                location,
                ..formula
            }));
            part.start = close + 1;
        }
        self.words(part);
    }

    fn words(&mut self, part: Span) {
        let source = self.builder.source.clone();
        let offset = |at| self.run.offsets.in_file(part.start + at);
        let excerpt = Excerpt {
            text: &self.run.text[part.clone()],
            offset: &offset,
            syntax: Syntax::Plain,
        };
        let is_escaped = |at| is_escaped_brace(source.text().as_bytes(), offset(at));
        self.builder.prose(excerpt, is_escaped, &mut self.nodes);
    }

    fn literal(&self, part: Span) -> Option<Node> {
        self.builder.literal(Excerpt {
            text: &self.run.text[part.clone()],
            offset: &|at| self.run.offsets.in_file(part.start + at),
            syntax: Syntax::Plain,
        })
    }

    fn address(&mut self, part: Span) {
        let Some(words) = self.literal(part) else {
            return;
        };
        let scheme = if words.text().starts_with("www.") {
            "https://"
        } else {
            ""
        };
        let target = Target::External(format!("{scheme}{}", words.text()));
        let location = words.location.clone();
        self.nodes
            .push(Node::new(Kind::Link(target.into()), location, [words]));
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

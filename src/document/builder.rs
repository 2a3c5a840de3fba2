//! What the parts of the parser share, and the step from text to text and placeholder nodes.

use std::sync::Arc;

use indexmap::IndexMap;

use super::anchors::FoundAnchors;
use super::formula::PageFormulas;
use super::includes::Includes;
use super::{
    Citation, FrontMatter, Kind, Location, Node, Nodes, Options, Phrases, Syntax, foreign,
};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::{Source, Span};
use crate::locale::placeholder;

pub(super) struct Builder<'a> {
    pub source: Arc<Source>,
    pub options: Options<'a>,
    pub includes: Includes,
    pub anchors: FoundAnchors,
    pub has_formulas: bool,
    pub formulas: PageFormulas,
    report: &'a mut Vec<Diagnostic>,
}

/// A text on its way into the tree.
#[derive(Clone, Copy)]
pub(super) struct Excerpt<'a> {
    pub text: &'a str,
    /// Maps a position in the text to one in the file.
    pub offset: &'a dyn Fn(usize) -> usize,
    pub syntax: Syntax,
}

impl<'a> Builder<'a> {
    pub(super) fn new(
        source: Arc<Source>,
        options: Options<'a>,
        report: &'a mut Vec<Diagnostic>,
    ) -> Self {
        let ids = options
            .reserved_ids
            .iter()
            .map(|id| (*id).to_owned())
            .collect();
        let anchors = FoundAnchors {
            ids,
            ..FoundAnchors::default()
        };
        Self {
            source,
            options,
            includes: Includes::default(),
            anchors,
            has_formulas: false,
            formulas: PageFormulas::default(),
            report,
        }
    }

    pub(super) fn location(&self, span: Span) -> Location {
        Location::new(&self.source, span)
    }

    pub(super) fn report(&mut self, diagnostic: Diagnostic, span: Span) {
        self.report.push(diagnostic.at(&self.source, span));
    }

    /// Reports a fault in any of the page's files, unless the diagnostic has a place already.
    pub(super) fn report_at(&mut self, diagnostic: Diagnostic, location: &Location) {
        self.report.push(location.mark(diagnostic));
    }

    /// Checks the references between the page's formulas, once all are parsed.
    pub(super) fn finish_formulas(&mut self) {
        self.report
            .extend(std::mem::take(&mut self.formulas).finish());
    }

    /// Parses the texts of the front matter.
    pub(super) fn phrases(&mut self, front: &FrontMatter) -> Phrases {
        let mut phrases = Phrases::default();
        if let Some(title) = front
            .title
            .as_ref()
            .filter(|title| !title.trim().is_empty())
        {
            phrases.title = Some(self.front_phrase(front, "title", title));
        }
        if let Some(summary) = front.summary.as_ref().or(front.description.as_ref()) {
            phrases.summary = self.front_phrase(front, "summary", summary);
        }
        phrases.claims = self.front_phrases(front, &front.claims);
        for (kind, exhibits) in [
            (Citation::Figure, &front.figures),
            (Citation::Table, &front.tables),
        ] {
            for (name, labels) in exhibits {
                let labels = self.front_phrases(front, labels);
                phrases.labels.insert((kind, name.clone()), labels);
            }
        }
        phrases
    }

    fn front_phrases(
        &mut self,
        front: &FrontMatter,
        texts: &IndexMap<String, String>,
    ) -> IndexMap<String, Nodes> {
        texts
            .iter()
            .map(|(key, text)| (key.clone(), self.front_phrase(front, key, text)))
            .collect()
    }

    fn front_phrase(&mut self, front: &FrontMatter, key: &str, text: &str) -> Nodes {
        // TOML and YAML give no spans here, so the text is searched for. One with escapes is not found.
        let Some(span) = self.source.find(text, front.span.clone()) else {
            return self.phrase_at(text, front.find_key(&self.source, key).start);
        };
        let mut nodes = Vec::new();
        self.phrase(
            Excerpt {
                text,
                offset: &|at| span.start + at,
                syntax: Syntax::Plain,
            },
            &mut nodes,
        );
        nodes.into()
    }

    /// Parses a phrase whose characters cannot be traced in the file, so all of it stands at `position`.
    pub(super) fn phrase_at(&mut self, text: &str, position: usize) -> Nodes {
        let mut nodes = Vec::new();
        self.phrase(
            Excerpt {
                text,
                offset: &|_| position,
                syntax: Syntax::Plain,
            },
            &mut nodes,
        );
        nodes.into()
    }

    /// Parses text that is not Markdown. Its only escape is `\{`.
    pub(super) fn phrase(&mut self, excerpt: Excerpt<'_>, nodes: &mut Vec<Node>) {
        let first = nodes.len();
        self.prose(excerpt, |at| excerpt.text[..at].ends_with('\\'), nodes);
        for node in &mut nodes[first..] {
            if matches!(node.kind, Kind::Text(_)) && node.text().contains("\\{") {
                let (text, start) = (node.text().replace("\\{", "{"), node.location.span().start);
                *node = Node::of_text(&self.source, &text, |at| start + at, excerpt.syntax, true);
            }
        }
    }

    /// Adds a node for each placeholder and for the text between them.
    ///
    /// `is_escaped` tells whether the brace at a position is meant as text.
    pub(super) fn prose(
        &mut self,
        excerpt: Excerpt<'_>,
        is_escaped: impl Fn(usize) -> bool,
        nodes: &mut Vec<Node>,
    ) {
        let directives = foreign::in_text(self, excerpt);
        let is_text = |at| is_escaped(at) || directives.binary_search(&at).is_ok();
        let mut from = 0;
        for found in placeholder::find(excerpt.text, is_text) {
            nodes.extend(self.text(excerpt, from..found.span.start, true));
            let span = (excerpt.offset)(found.span.start)..(excerpt.offset)(found.span.end - 1) + 1;
            match found.parsed {
                Ok(value) => nodes.push(Node::leaf(Kind::Value(value.into()), self.location(span))),
                Err(error) => self.report(error, span),
            }
            from = found.span.end;
        }
        nodes.extend(self.text(excerpt, from..excerpt.text.len(), true));
    }

    /// Returns a node for text that is shown as written, unless the text is empty.
    pub(super) fn literal(&self, excerpt: Excerpt<'_>) -> Option<Node> {
        self.text(excerpt, 0..excerpt.text.len(), false)
    }

    fn text(&self, excerpt: Excerpt<'_>, part: Span, is_prose: bool) -> Option<Node> {
        let offset = |at| (excerpt.offset)(part.start + at);
        let text = &excerpt.text[part.clone()];
        (!text.is_empty())
            .then(|| Node::of_text(&self.source, text, offset, excerpt.syntax, is_prose))
    }
}

//! Text nodes, which borrow their characters from the file wherever they can.

use super::{Excerpt, Kind, Location, Node, Offsets};
use crate::base::source::Span;

/// A stretch of text. `Node::text` returns its characters.
#[derive(Clone)]
pub(crate) struct Text {
    pub syntax: Syntax,
    /// This is false for text that is shown as written, such as the inside of `<code>`.
    pub is_prose: bool,
    /// The characters, where escapes, entities or indentation make them differ from the file's.
    decoded: Option<Box<(String, Offsets)>>,
}

/// Which characters of a text are markup.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Syntax {
    Plain,
    /// The text stands between HTML tags, so `&` starts an entity.
    Entities,
    /// The text is HTML that `raw_html` passes through.
    Html,
}

impl Excerpt<'_> {
    /// Returns a node of prose, unless the text is empty.
    pub(crate) fn prose(self, syntax: Syntax) -> Option<Node> {
        self.node(syntax, true)
    }

    /// Returns a node that is shown as written, unless the text is empty.
    pub(crate) fn literal(self, syntax: Syntax) -> Option<Node> {
        self.node(syntax, false)
    }

    fn node(self, syntax: Syntax, is_prose: bool) -> Option<Node> {
        let location = (!self.text.is_empty()).then(|| self.location())?;
        let decoded = (location.text() != self.text).then(|| {
            let mut offsets = Offsets::default();
            for (at, _) in self.text.char_indices() {
                offsets.push(at, self.in_file(at));
            }
            Box::new((self.text.to_owned(), offsets))
        });
        let text = Text {
            syntax,
            is_prose,
            decoded,
        };
        Some(Node::leaf(Kind::Text(text), location))
    }
}

impl Node {
    /// Returns a text that is shown for what is written at `location`, as `…` is for three dots.
    pub(crate) fn stand_in(text: &str, location: Location, is_prose: bool) -> Self {
        let mut offsets = Offsets::default();
        offsets.push(0, location.span().start);
        let text = Text {
            syntax: Syntax::Plain,
            is_prose,
            decoded: Some(Box::new((text.to_owned(), offsets))),
        };
        Self::leaf(Kind::Text(text), location)
    }

    /// Returns the characters of a text node, or the source of any other node.
    pub(crate) fn text(&self) -> &str {
        self.excerpt().text
    }

    /// Returns where a part of `text()` stands in the file.
    pub(crate) fn locate(&self, part: Span) -> Location {
        self.excerpt().locate(part)
    }

    pub(crate) fn excerpt(&self) -> Excerpt<'_> {
        let source = &self.location.source;
        match &self.kind {
            Kind::Text(text) if let Some((text, offsets)) = text.decoded.as_deref() => {
                Excerpt::joined(text, source, offsets)
            }
            _ => Excerpt::copied(self.location.text(), source, self.location.span().start),
        }
    }

    /// Tells whether this is a text of white space alone.
    pub(crate) fn is_blank(&self) -> bool {
        matches!(self.kind, Kind::Text(_)) && self.text().trim().is_empty()
    }
}

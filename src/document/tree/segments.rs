//! The parts of a page that a translator translates one at a time.

use super::{Document, Kind, Node, descendants};

/// A title, summary, claim sentence, label, heading, paragraph, list item, table cell or caption.
pub(crate) struct Segment<'a> {
    /// The inline nodes of the segment. There is at least one.
    pub nodes: &'a [Node],
}

/// What sets a segment of a translated page apart from the text around it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Marking {
    /// The segment is the source's, and so is its language.
    Untranslated,
    /// The source's segment has changed since this one was translated.
    Stale,
}

impl Document {
    /// Returns the segments of the front matter, then those of the body, then those of the footnotes.
    pub(crate) fn segments(&self) -> Vec<Segment<'_>> {
        let mut segments = Vec::new();
        for nodes in self.parts() {
            collect(nodes, &mut segments);
        }
        segments
    }

    /// Tells whether readers see a segment marked as untranslated.
    ///
    /// The title, which is often a name, carries no mark, and nor do labels or the sentences of claims.
    pub(crate) fn shows_untranslated(&self) -> bool {
        let is_title = |node: &&Node| matches!(&node.kind, Kind::Heading(it) if it.is_title);
        let blocks = self.body.iter().filter(|node| !is_title(node));
        let texts = [&self.phrases.summary, &self.footnotes].into_iter();
        texts
            .map(|nodes| &nodes[..])
            .chain(blocks.map(std::slice::from_ref))
            .flat_map(descendants)
            .any(|node| matches!(node.kind, Kind::Marked(Marking::Untranslated)))
    }
}

/// Cuts sibling nodes into single blocks and runs of inline nodes. Each run is one segment.
///
/// So the segment of a list item ends where its inner list starts.
pub(crate) fn runs(nodes: &[Node]) -> impl Iterator<Item = &[Node]> {
    nodes.chunk_by(|left, right| !left.kind.is_block() && !right.kind.is_block())
}

fn collect<'a>(nodes: &'a [Node], segments: &mut Vec<Segment<'a>>) {
    for run in runs(nodes) {
        match run {
            [block] if block.kind.is_block() => collect(&block.children, segments),
            _ => segments.push(Segment { nodes: run }),
        }
    }
}

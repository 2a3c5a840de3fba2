//! The parts of a page that a translator translates one at a time.

use super::{Document, Node};

/// A title, summary, claim sentence, label, heading, paragraph, list item, table cell or caption.
pub(crate) struct Segment<'a> {
    /// The inline nodes of the segment. There is at least one, and each knows its file and span.
    pub nodes: &'a [Node],
}

impl Document {
    /// Returns the segments of the front matter, then those of the body, then those of the footnotes.
    pub(crate) fn segments(&self) -> Vec<Segment<'_>> {
        let mut segments = Vec::new();
        for nodes in self.phrases.iter().chain([&*self.body, &*self.footnotes]) {
            collect(nodes, &mut segments);
        }
        segments
    }
}

/// Each run of inline nodes is one segment, so a list item ends where its inner list starts.
fn collect<'a>(nodes: &'a [Node], segments: &mut Vec<Segment<'a>>) {
    let are_inline = |left: &Node, right: &Node| !left.kind.is_block() && !right.kind.is_block();
    for run in nodes.chunk_by(are_inline) {
        match run {
            [block] if block.kind.is_block() => collect(&block.children, segments),
            _ => segments.push(Segment { nodes: run }),
        }
    }
}

//! Pairs each code block that has markers such as `# (1)!` with the numbered list below it.

use crate::document::tree::{Document, Kind, Node};

pub(super) fn count(document: &mut Document) {
    among(&mut document.body);
    among(&mut document.footnotes);
}

fn among(mut siblings: &mut [Node]) {
    while let [node, rest @ ..] = siblings {
        if let Kind::CodeBlock(block) = &mut node.kind {
            let list = rest
                .first()
                .filter(|it| matches!(it.kind, Kind::List(Some(_))));
            block.annotations = list.map_or(0, |list| list.children.len());
            if block.annotated.is_empty() || block.markers(&block.code).next().is_none() {
                block.annotations = 0;
            }
        }
        among(&mut node.children);
        siblings = rest;
    }
}

//! Builds the nodes of blocks from the scanner's marks, and of alerts and figures from Markdown's own.

use pulldown_cmark::BlockQuoteKind;

use super::TreeParser;
use crate::document::blocks::{self, Block, BlockKind};
use crate::document::headings::is_id;
use crate::document::markers::Opening;
use crate::document::scanner::Mark;
use crate::document::{Kind, Location, Node};

/// A block whose last line has not come yet.
pub(super) struct OpenBlock {
    opening: Opening,
    start: Location,
    /// The index in `TreeParser::nodes` of its first child.
    first_child: usize,
    /// How many Markdown elements are open around it.
    depth: usize,
}

impl TreeParser<'_, '_, '_> {
    /// Acts on a heading that stands for the first or last line of a block. Its nodes start at `first_child`.
    pub(super) fn marker(&mut self, mark: Mark, location: Location, first_child: usize) {
        self.flush();
        let words: Vec<Node> = self.nodes.drain(first_child..).collect();
        match mark {
            Mark::Open(opening) => self.blocks.push(OpenBlock {
                opening,
                start: location,
                first_child,
                depth: self.open.len(),
            }),
            Mark::Close => self.close_block(Some(&location)),
            Mark::Title | Mark::Formula(_) => {}
        }
        if let (Some(first), Some(last)) = (words.first(), words.last()) {
            let location = first.location.through(&last.location);
            self.nodes.push(Node::new(Kind::Title, location, words));
        }
    }

    /// A block ends with the element around it at the latest.
    pub(super) fn close_inner_blocks(&mut self) {
        while self.has_inner_block() {
            self.close_block(None);
        }
    }

    fn has_inner_block(&self) -> bool {
        self.blocks
            .last()
            .is_some_and(|block| block.depth >= self.open.len())
    }

    fn close_block(&mut self, last_line: Option<&Location>) {
        let depth = self.open.len();
        let Some(block) = self.blocks.pop_if(|block| block.depth >= depth) else {
            return;
        };
        let content: Vec<Node> = self.nodes.drain(block.first_child..).collect();
        let end = last_line.or(content.last().map(|last| &last.location));
        let location = block.start.through(end.unwrap_or(&block.start));
        let is_tab = block.opening.block.kind == BlockKind::Tab;
        let node = block.opening.block.into_node(location, content);
        if is_tab {
            let may_join = !block.opening.starts_row && self.nodes.len() > self.first_sibling();
            blocks::add_tab(&mut self.nodes, node, may_join);
        } else {
            self.nodes.push(node);
        }
    }

    /// Returns the index in `nodes` of the first child of the innermost open element or block.
    fn first_sibling(&self) -> usize {
        let in_element = self.open.last().map_or(0, |open| open.first_child);
        in_element.max(self.blocks.last().map_or(0, |block| block.first_child))
    }

    /// Gives the `{#id}` that the pending text starts with to the exhibit before it, and returns its length.
    pub(super) fn take_exhibit_id(&mut self) -> usize {
        let first = self.first_sibling();
        if let Some((id, after)) = leading_id(&self.run.text)
            && let Some(Node {
                kind: Kind::Exhibit(exhibit),
                ..
            }) = self.nodes[first..].last_mut()
            && exhibit.block_kind().is_some()
        {
            exhibit.ids.push(id.to_owned());
            return self.run.text.len() - after.len();
        }
        0
    }

    /// A paragraph of one image and an `{#id}` is a figure.
    pub(super) fn paragraph(&mut self, first_child: usize) -> Kind {
        if let [
            Node {
                kind: Kind::Image(_),
                ..
            },
        ] = &self.nodes[first_child..]
            && let Some((id, "")) = leading_id(&self.run.text)
        {
            let block = Block {
                id: Some(id.to_owned()),
                ..Block::new(BlockKind::Figure)
            };
            self.run.clear();
            return Kind::Block(block.into());
        }
        self.flush();
        Kind::Paragraph
    }
}

fn leading_id(text: &str) -> Option<(&str, &str)> {
    let (id, after) = text
        .trim_start_matches(' ')
        .strip_prefix("{#")?
        .split_once('}')?;
    is_id(id).then_some((id, after))
}

/// Returns the callout that `> [!NOTE]` and its like stand for.
pub(super) fn alert(kind: BlockQuoteKind) -> Kind {
    let kind = match kind {
        BlockQuoteKind::Note => BlockKind::Note,
        BlockQuoteKind::Tip => BlockKind::Tip,
        BlockQuoteKind::Important => BlockKind::Important,
        BlockQuoteKind::Warning => BlockKind::Warning,
        BlockQuoteKind::Caution => BlockKind::Caution,
    };
    Kind::Block(Block::new(kind).into())
}

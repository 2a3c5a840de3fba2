//! Builds the nodes of blocks: callouts and tabs from the scanner's sentinels, and alerts.

use std::collections::VecDeque;

use pulldown_cmark::{BlockQuoteKind, CowStr};

use super::builder::Stack;
use super::scanner::Sentinel;
use crate::document::dialect::blocks::Opening;
use crate::document::tree::{Block, BlockKind, Kind, Location, Node};

/// Further tabs start a new row, which keeps the comparison of their names short.
const MOST_TABS: usize = 100;

/// What is put around some nodes, though pulldown-cmark knows nothing of it.
pub(super) enum Frame {
    Block(Box<Opening>),
    Node(Kind),
    /// The paragraph within it leaves only its words.
    Words,
    /// The code block within it is raw HTML.
    Html,
}

pub(super) enum Mark {
    Open(Frame, Location),
    Close,
}

/// Each mark has the position in the text before which it stands.
pub(super) type Marks = VecDeque<(usize, Mark)>;

/// A block whose last line has not come yet.
pub(super) struct OpenBlock {
    pub frame: Frame,
    start: Location,
    /// The index in `Stack::nodes` of its first child.
    first_child: usize,
    /// How many Markdown elements are open around it.
    depth: usize,
}

impl Stack<'_> {
    /// Acts on a heading that stands for the first or last line of a block. Returns its `words` as a title.
    pub(super) fn take_sentinel(
        &mut self,
        sentinel: Sentinel,
        line: Location,
        words: Vec<Node>,
    ) -> Option<Node> {
        match sentinel {
            Sentinel::Open(opening) => self.open_block(Frame::Block(opening), line),
            Sentinel::Close => drop(self.close_block(Some(&line))),
            Sentinel::Title | Sentinel::Formula(_) => {}
        }
        around(Kind::Title, words)
    }

    /// Acts on a mark. Returns the footnote that it ends, if any.
    pub(super) fn take_mark(&mut self, mark: Mark) -> Option<Node> {
        match mark {
            Mark::Open(frame, start) => self.open_block(frame, start),
            Mark::Close => self.close_block(None)?,
        }
        self.nodes
            .pop_if(|last| matches!(last.kind, Kind::Footnote { .. }))
    }

    fn open_block(&mut self, frame: Frame, start: Location) {
        self.blocks.push(OpenBlock {
            frame,
            start,
            first_child: self.nodes.len(),
            depth: self.elements.len(),
        });
    }

    /// A block ends with the element around it at the latest.
    pub(super) fn close_inner_blocks(&mut self) {
        while self.close_block(None).is_some() {}
    }

    /// Closes the innermost block, unless there is none inside the innermost element.
    fn close_block(&mut self, last_line: Option<&Location>) -> Option<()> {
        let depth = self.elements.len();
        let open = self.blocks.pop_if(|block| block.depth >= depth)?;
        let content = self.nodes.split_off(open.first_child);
        let end = last_line.or(content.last().map(|last| &last.location));
        let location = open.start.through(end.unwrap_or(&open.start));
        match open.frame {
            Frame::Block(opening) => self.push_block(*opening, location, in_paragraphs(content)),
            Frame::Node(kind) => self.nodes.push(Node::new(kind, location, content)),
            Frame::Words => {
                self.nodes
                    .extend(content.into_iter().flat_map(|node| match node.kind {
                        Kind::Paragraph => node.children.into_vec(),
                        _ => vec![node],
                    }))
            }
            Frame::Html => self.nodes.extend(content),
        }
        Some(())
    }

    fn push_block(&mut self, opening: Opening, location: Location, mut content: Vec<Node>) {
        if let [first, .., last] = &mut content[..]
            && opening.takes_caption
            && !matches!(first.kind, Kind::Title)
            && matches!(last.kind, Kind::Paragraph)
            && !last
                .children
                .iter()
                .any(|it| matches!(it.kind, Kind::Image(_) | Kind::Exhibit(_)))
        {
            last.kind = Kind::Title;
        }
        let (is_tab, starts_row) = (opening.block.kind == BlockKind::Tab, opening.starts_row);
        let node = Node::new(Kind::Block(opening.block.into()), location, content);
        let takes_tab = |row: &Node| {
            matches!(row.kind, Kind::Tabs) && (opening.may_repeat_name || is_new_in(row, &node))
        };

        let in_element = self.elements.last().map_or(0, |open| open.first_child);
        let in_block = self.blocks.last().map_or(0, |open| open.first_child);
        match self.nodes[in_element.max(in_block)..].last_mut() {
            Some(row) if is_tab && !starts_row && takes_tab(row) => {
                row.location = row.location.through(&node.location);
                row.edit_children(|tabs| tabs.push(node));
            }
            _ if is_tab => self.nodes.extend(around(Kind::Tabs, vec![node])),
            _ => self.nodes.push(node),
        }
    }
}

/// Returns a node that spans its `children`, if there are any.
fn around(kind: Kind, children: Vec<Node>) -> Option<Node> {
    let location = children
        .first()?
        .location
        .through(&children.last()?.location);
    Some(Node::new(kind, location, children))
}

/// The items of a tight list have no paragraphs, so a block inside one gets its paragraphs here.
fn in_paragraphs(content: Vec<Node>) -> Vec<Node> {
    let (mut blocks, mut inline) = (Vec::new(), Vec::new());
    for node in content {
        if node.kind.is_block() {
            blocks.extend(around(Kind::Paragraph, std::mem::take(&mut inline)));
            blocks.push(node);
        } else {
            inline.push(node);
        }
    }
    blocks.extend(around(Kind::Paragraph, inline));
    blocks
}

/// Tells whether a row has room for a tab, and none of the same name.
fn is_new_in(row: &Node, tab: &Node) -> bool {
    let differs = |other: &Node| other.title().map(Node::text) != tab.title().map(Node::text);
    row.children.len() < MOST_TABS && row.children.iter().all(differs)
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
    Kind::Block(Block::new(kind, None).into())
}

/// Returns the node for the classes that pulldown-cmark has read at the end of a heading, as in `{ .wide }`.
pub(super) fn heading_classes(classes: &[CowStr<'_>], heading: &Location) -> Option<Node> {
    let (text, start) = (heading.text(), heading.span().start);
    let list = Location::new(
        &heading.source,
        start + text.rfind('{')?..start + text.rfind('}')? + 1,
    );
    let attribute = |class: &CowStr<'_>| {
        let value = Node::stand_in(class, list.clone(), false);
        Node::new(Kind::Attribute("class".into()), list.clone(), [value])
    };
    let classes = Vec::from_iter(classes.iter().map(attribute));
    (!classes.is_empty()).then(|| Node::new(Kind::Attributes { of_block: true }, list, classes))
}

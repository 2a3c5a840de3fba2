//! The `{#id}` that numbers a figure or a table, as in `![Caption](board.png){#board}`.

use crate::document::dialect::attributes::is_id;
use crate::document::dialect::inlines::Page;
use crate::document::dialect::mkdocs::inline::attribute_lists::take_id;
use crate::document::tree::{Block, BlockKind, Kind, Node, Syntax, walk_mut};

/// Makes a figure of a paragraph that has only an image and an id, and gives each exhibit the id that follows it.
pub(super) fn ids(node: &mut Node) {
    if let (Kind::Paragraph, [image, after]) = (&node.kind, &*node.children)
        && matches!(image.kind, Kind::Image(_))
        && let Some((id, None)) = split_id(after)
    {
        node.kind = Kind::Block(Block::new(BlockKind::Figure, Some(&id)).into());
        return node.edit_children(|children| children.truncate(1));
    }
    for at in (1..node.children.len()).rev() {
        if let [exhibit, after] = &mut node.children[at - 1..=at]
            && let Kind::Exhibit(exhibit) = &mut exhibit.kind
            && exhibit.block_kind().is_some()
            && let Some((id, rest)) = split_id(after)
        {
            exhibit.ids.push(id);
            node.edit_children(|children| drop(children.splice(at..=at, rest)));
        }
    }
}

/// Does the same for an image whose id stands among other attributes, as in `{#board width=300}`.
pub(super) fn with_attributes(root: &mut Node, _: &mut dyn Page) {
    walk_mut(&mut root.children, &mut |node| {
        if let (Kind::Paragraph, [image, list]) = (&node.kind, &mut *node.children)
            && matches!(image.kind, Kind::Image(_))
            && matches!(list.kind, Kind::Attributes { of_block: false })
            && let Some(id) = take_id(list)
        {
            node.kind = Kind::Block(Block::new(BlockKind::Figure, Some(&id)).into());
        }
    });
}

/// Returns the id that a text starts with, and the text that is left.
fn split_id(node: &Node) -> Option<(String, Option<Node>)> {
    let text = matches!(node.kind, Kind::Text(_)).then(|| node.excerpt())?;
    let list = text.text.trim_start_matches(' ').strip_prefix("{#")?;
    let (id, rest) = list.split_once('}').filter(|(id, _)| is_id(id))?;
    let rest = text.after(text.text.len() - rest.len());
    Some((id.to_owned(), rest.prose(Syntax::Plain)))
}

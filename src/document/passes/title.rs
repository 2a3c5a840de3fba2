//! Decides whether a page's first heading is its title.

use super::anchors::write_words;
use crate::document::tree::{Document, Kind, Node};

/// The first heading is the title if it opens the page, or is a `#` heading below a logo or the like.
///
/// Where the front matter has a title, only a `#` heading that repeats it is.
pub(super) fn find(document: &mut Document) {
    let mut title = None;
    if let Some((node, heading)) = document.first_heading()
        && let Some(index) = document
            .body
            .iter()
            .position(|block| std::ptr::eq(block, node))
    {
        let is_title = match &document.phrases.title {
            Some(title) => heading.level == 1 && has_same_words(title, &node.children),
            None => heading.level == 1 || document.body[..index].iter().all(Node::shows_nothing),
        };
        title = is_title.then_some(index);
    }
    for (index, block) in document.body.iter_mut().enumerate() {
        if let Kind::Heading(heading) = &mut block.kind {
            heading.is_title = title == Some(index);
        }
    }
}

/// Compares without case, spaces and markup. A title may also spell `$O(\sqrt{N})$` as `O(sqrt(N))`.
fn has_same_words(title: &[Node], heading: &[Node]) -> bool {
    let words = |nodes: &[Node], as_latex: bool| {
        let mut text = String::new();
        for node in nodes {
            match node.kind {
                Kind::Formula(_) if as_latex => text += node.text(),
                _ => write_words(node, &mut text),
            }
        }
        text.retain(|c| !c.is_whitespace() && !"*_`$\\{}()-".contains(c));
        text.to_lowercase()
    };
    let title = words(title, false);
    title == words(heading, false) || title == words(heading, true)
}

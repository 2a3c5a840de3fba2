//! Decides whether a page's first heading is its title.

use super::anchors::write_words;
use crate::document::dialect::Titles;
use crate::document::tree::{Document, Kind, Node};

/// The first heading is the title if it is a `#` heading, and repeats any title of the front matter.
///
/// In a book it may be of any level if it opens the page. MkDocs shows a `#` heading whatever the front matter says,
/// but names the page after it only if it comes first.
pub(super) fn find(document: &mut Document, rule: Titles) {
    let (mut title, mut is_only_shown) = (None, false);
    if let Some((node, heading)) = document.first_heading()
        && let Some(index) = document
            .body
            .iter()
            .position(|block| std::ptr::eq(block, node))
    {
        let opens_page = document.body[..index].iter().all(Node::shows_nothing);
        let is_title = match &document.phrases.title {
            written if rule == Titles::MkDocs => {
                is_only_shown = written.is_some() || !opens_page;
                heading.level == 1
            }
            Some(title) => heading.level == 1 && has_same_words(title, &node.children),
            None => heading.level == 1 || opens_page && rule == Titles::MdBook,
        };
        title = is_title.then_some(index);
    }
    for (index, block) in document.body.iter_mut().enumerate() {
        if let Kind::Heading(heading) = &mut block.kind {
            heading.is_title = title == Some(index);
            heading.is_only_shown = heading.is_title && is_only_shown;
        }
    }
}

/// Compares without case, spaces, markup and smart punctuation. A title may also spell `$O(\sqrt{N})$` as `O(sqrt(N))`.
fn has_same_words(title: &[Node], heading: &[Node]) -> bool {
    let words = |nodes: &[Node], as_latex: bool| {
        let mut text = String::new();
        for node in nodes {
            match node.kind {
                Kind::Formula(_) if as_latex => text += node.text(),
                _ => write_words(node, Default::default(), &mut text),
            }
        }
        text.retain(|c| !c.is_whitespace() && !"*_`$\\{}()-–—.…'\"‘’‚“”„«»「」『』".contains(c));
        text.to_lowercase()
    };
    let title = words(title, false);
    title == words(heading, false) || title == words(heading, true)
}

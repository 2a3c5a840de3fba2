//! The syntax of MkDocs, Material and pymdownx.
//!
//! `blocks` reads `!!! note "Title"` and its like, with their `options`, and `structure` says which are on.
//! `code` reads fences. `include_markdown`, `variables` and
//! `snippets` work on the text before it is Markdown. This file has the list `{: #id }` after a heading.

mod blocks;
mod code;
mod extensions;
mod include_markdown;
mod options;
mod slugs;
mod snippets;
mod structure;
mod variables;

pub(super) use blocks::{BLOCK_NAMES, admonition, slashes, translated_labels};
pub(crate) use options::{BlockOptions, Selector};
pub(super) use snippets::{SCISSORS, snippet};
pub(crate) use structure::{CaptionType, Slashes, Structure, TabIds};

use super::attributes::{self, is_id};
use crate::base::source::Span;
use crate::document::tree::{Kind, Node, Syntax};

/// The comments that start and end a named part of a file.
pub(super) const ANCHORS: [&str; 2] = ["--8<-- [start:", "--8<-- [end:"];
/// This names a heading in the contents. It is dropped, since our contents can show any heading.
const TOC_LABEL: &str = "data-toc-label";

/// Takes `{#id}` or `{: #id }` from the end of a heading, and gives the heading that id.
pub(super) fn heading_attributes(node: &mut Node) {
    let (Kind::Heading(heading), Some(last)) = (&mut node.kind, node.children.last()) else {
        return;
    };
    let text = last.text().trim_end();
    let list = text
        .strip_suffix('}')
        .and_then(|text| text.rsplit_once('{'));
    let (Kind::Text(_), Some((before, inside))) = (&last.kind, list) else {
        return;
    };
    let mut items = attributes::parse(inside.trim_start_matches(':'));
    let labels = items.extract_if(.., |item| item.key == TOC_LABEL).count();
    match &items[..] {
        [] if labels > 0 => {}
        [only] if only.value.is_none() && only.key.strip_prefix('#').is_some_and(is_id) => {
            (heading.id, heading.is_id_chosen) = (only.key[1..].to_owned(), true);
        }
        _ => return,
    }
    let words = last.excerpt().part(0..before.trim_end().len());
    let words = words.prose(Syntax::Plain);
    node.edit_children(|children| drop(children.splice(children.len() - 1.., words)));
}

/// Returns where the value of `data-toc-label` stands in a heading's line. Markup in it would split the list.
pub(super) fn toc_label(line: &str) -> Option<Span> {
    let key = line.trim_end().strip_suffix('}')?.find(TOC_LABEL)?;
    let list = line[..key].rfind('{')?;
    let items = attributes::parse(&line[list..]);
    let label = items.into_iter().find(|item| item.key == TOC_LABEL)?;
    Some(list + label.value_span.start..list + label.value_span.end)
}

//! The syntax of MkDocs, Material and pymdownx.
//!
//! `blocks` reads `!!! note "Title"` and its like, with their `options`, and `structure` says which are on.
//! `code` reads fences. `include_markdown`, `variables`, `alerts`, `braced_includes` and
//! `snippets` work on the text before it is Markdown. `inline` reads running text.

mod alerts;
mod blocks;
mod braced_includes;
mod code;
mod extensions;
mod include_markdown;
pub(super) mod inline;
mod options;
mod slugs;
mod snippets;
mod structure;
mod variables;

pub(super) use blocks::{BLOCK_NAMES, admonition, slashes, translated_labels};
pub(crate) use options::{BlockOptions, Selector};
pub(super) use snippets::{SCISSORS, snippet};
pub(crate) use structure::{CaptionType, Slashes, Structure, TabIds};

use super::attributes::{self};
use crate::base::source::Span;
use crate::document::tree::TOC_LABEL;

/// The comments that start and end a named part of a file.
pub(super) const ANCHORS: [&str; 2] = ["--8<-- [start:", "--8<-- [end:"];

/// Returns where the value of `data-toc-label` stands in a heading's line. Markup in it would split the list.
pub(super) fn toc_label(line: &str) -> Option<Span> {
    let key = line.trim_end().strip_suffix('}')?.find(TOC_LABEL)?;
    let list = line[..key].rfind('{')?;
    let items = attributes::parse(&line[list..]);
    let label = items.into_iter().find(|item| item.key == TOC_LABEL)?;
    Some(list + label.value_span.start..list + label.value_span.end)
}

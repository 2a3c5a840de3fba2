//! The text of a page before it is Markdown: its front matter, and the files that it includes.
//!
//! `PageParts` splits `+++\ntitle = "Nim"\n+++\nText` into its front matter and its body, and reads the keys.
//! `Includes` loads other files within the limits. `Spliced` joins their parts into one text, and traces any
//! span of it back to its file, so that a message about an included line names that line.

mod as_written;
mod front_matter;
mod includes;
mod mkdocs_meta;
mod spliced;

pub(crate) use front_matter::PageParts;
pub(crate) use includes::{Directive, Includer, Includes, Loader, is_markdown};
pub(crate) use spliced::Spliced;

use crate::base::source::Span;

/// Returns each line without the white space around it, and the span of the whole line.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (&str, Span)> {
    text.split_inclusive('\n').scan(0, |end, line| {
        *end += line.len();
        Some((line.trim(), *end - line.len()..*end))
    })
}

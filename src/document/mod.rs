//! A page's Markdown and front matter, parsed into a tree.
//!
//! `## Up to {{ top }}` becomes a `Heading` node with a `Text` and a `Value` inside. Each node knows the file
//! and the bytes that it came from. A document depends only on its own file and those that it includes: facts,
//! interface words and other pages come in when it is resolved.
//!
//! A folder imports only those in the rows above its own, which `tests/layers.rs` checks.
//!
//! | | Holds |
//! |---|---|
//! | `tree` | the nodes, and the segments that a translator works on |
//! | `source` | front matter, included files, and the map from spliced text back to its files |
//! | `dialect`, `math` | each tool's syntax; LaTeX to MathML |
//! | `parse` | the way from text to tree |
//! | `passes`, `lint` | numbers, ids and warnings, each a walk over the tree |
//! | `texts` | the Markdown that comes from facts |

#[cfg(test)]
mod block_tests;
mod dialect;
mod lint;
pub(crate) mod math;
mod parse;
mod passes;
mod source;
#[cfg(test)]
mod tests;
mod texts;
mod tree;

use std::sync::Arc;

pub(crate) use dialect::{Dialect, mdbook};
pub(crate) use lint::numerals;
pub(crate) use lint::typed_numbers::words as words_with_digits;
pub(crate) use parse::{Options, misplaced_placeholder};
pub(crate) use source::{Loader, PageParts, Spliced};
pub(crate) use tree::*;

use crate::base::diagnostic::Diagnostic;
use crate::base::source::Source;

impl Document {
    /// Always returns a document, so that later stages can report their errors in the same run.
    pub(crate) fn parse(
        source: Arc<Source>,
        options: Options<'_>,
        report: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut document = parse::page(source, options, report);
        document.finish(options, report);
        lint::check(&document, options.dialect, report);
        document
    }

    /// Works out all that follows from the tree as a whole. Call it again after changing the tree.
    pub(crate) fn finish(&mut self, options: Options<'_>, report: &mut Vec<Diagnostic>) {
        passes::run(self, options, report);
        self.typed_numbers = lint::typed_numbers::typed_in(self);
    }
}

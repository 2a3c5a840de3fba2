//! Works out what follows from a page's tree as a whole. Each pass is a walk over the nodes.
//!
//! The parser leaves `[^a]` without a number and `## The rule` without an id. After the passes they are footnote 1 and
//! `#the-rule`. A pass reads nothing but the tree, so all can run again on a tree that was put together from two pages.

mod anchors;
mod annotations;
mod doubts;
mod footnotes;
mod formulas;
mod numbering;
mod tabs;
mod title;

use super::parse::Options;
use super::tree::Document;
use crate::base::diagnostic::Diagnostic;

/// The order matters: an id may hold a footnote's number or a formula, and the anchors list the numbers of blocks.
pub(super) fn run(document: &mut Document, options: Options<'_>, report: &mut Vec<Diagnostic>) {
    footnotes::number(document, report);
    formulas::prepare(document, options.macros, report);
    title::find(document, options.dialect.titles);
    annotations::count(document);
    numbering::number(document);
    anchors::assign(document, options, report);
    doubts::find(document, options.dialect.titles);
}

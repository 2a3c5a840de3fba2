//! Finds what is valid Markdown, but probably not what its writer meant. Nothing here changes the tree.
//!
//! `[words] (claim:name)` is shown as text because of its space, and `typos` warns of that. `foreign` warns of other
//! tools' syntax, such as `{% if x %}`. `typed_numbers` finds the numbers that are typed instead of computed, in any of
//! the spellings that `numerals` knows.

mod foreign;
pub(crate) mod numerals;
pub(super) mod typed_numbers;
mod typos;

use super::dialect::Dialect;
use super::parse::misplaced_placeholder;
use super::tree::{Document, Kind};
use crate::base::diagnostic::{Code, Diagnostic};

pub(super) fn check(document: &Document, dialect: &Dialect, report: &mut Vec<Diagnostic>) {
    for node in document.nodes() {
        match &node.kind {
            Kind::Text(text) if text.is_prose => typos::in_text(node.excerpt(), report),
            Kind::BracedName(name)
                if node.text().starts_with("{{ ") && (dialect.is_placeholder)(node.excerpt()) =>
            {
                report.push(node.location.mark(misplaced_placeholder(name)));
            }
            Kind::Heading(_) => report.extend(typos::empty_heading(node)),
            Kind::TableRow => report.extend(typos::surplus_cells(node)),
            Kind::Attribute(_) | Kind::Block(_) | Kind::RawTag if annotates(node.text()) => {
                let message = "annotations outside code are shown as a list below their text";
                let note = Diagnostic::note(Code::Unsupported, message);
                report.push(node.location.mark(note));
            }
            _ => {}
        }
        if dialect.warns_of_foreign_syntax {
            foreign::check(node, report);
        }
    }
}

/// Finds Material's class in `{ .annotate }`, `!!! note annotate` and `<div class="annotate">`, but not in a title.
fn annotates(written: &str) -> bool {
    let opening = written.lines().next().unwrap_or_default();
    let classes = opening.split(" \"").next().unwrap_or_default();
    let mut words = classes.split([' ', '.', '"', '\'']);
    words.any(|word| word == "annotate")
}

//! Numbers the footnotes in the order of their first references, and drops those that have none.

use indexmap::IndexMap;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::document::tree::{Document, Kind, Node, walk_mut};

pub(super) fn number(document: &mut Document, report: &mut Vec<Diagnostic>) {
    let mut unused = IndexMap::new();
    for footnote in std::mem::take(&mut document.footnotes) {
        let (label, location) = (label(&footnote), footnote.location.clone());
        let message = format!("the footnote `{label}` is written twice");
        if unused.insert(label, footnote).is_some() {
            report.push(location.error(Code::Footnote, &message, "rename one"));
        }
    }
    let (mut counts, mut footnotes) = (IndexMap::new(), Vec::new());
    number_references(&mut document.body, &mut counts);
    // A footnote may refer to further ones, so `counts` grows on the way.
    let mut number = 0;
    while let Some((label, _)) = counts.get_index(number as usize) {
        number += 1;
        if let Some(mut footnote) = unused.swap_remove(label) {
            footnote.kind = Kind::Footnote { number };
            number_references(&mut footnote.children, &mut counts);
            footnotes.push(footnote);
        }
    }
    document.footnotes = footnotes.into();
    for (label, footnote) in unused {
        let message = format!("nothing refers to the footnote `{label}`, so it is left out");
        let hint = format!("write `[^{label}]` in the text, or delete the footnote");
        report.push(footnote.location.warning(Code::Footnote, &message, &hint));
    }
}

/// `counts` has the number of references to each label, in the order of the first ones.
fn number_references(nodes: &mut [Node], counts: &mut IndexMap<String, u32>) {
    walk_mut(nodes, &mut |node| {
        if matches!(node.kind, Kind::FootnoteReference { .. }) {
            let entry = counts.entry(label(node));
            let number = entry.index() as u32 + 1;
            let occurrence = *entry.and_modify(|count| *count += 1).or_insert(1);
            node.kind = Kind::FootnoteReference { number, occurrence };
        }
    });
}

/// Returns the label of a footnote or a reference, both of which start with `[^label]`.
fn label(node: &Node) -> String {
    let (_, rest) = node.text().split_once("[^").unwrap_or_default();
    let (label, _) = rest.split_once(']').unwrap_or_default();
    Vec::from_iter(label.split_whitespace())
        .join(" ")
        .to_lowercase()
}

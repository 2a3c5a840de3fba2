//! Numbers the footnotes of a page in the order of their first references.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::builder::Builder;
use super::{Kind, Location, Node, Nodes};
use crate::base::diagnostic::{Code, Diagnostic};

#[derive(Default)]
pub(super) struct Footnotes {
    /// How often each label is referred to, in the order of the first references.
    references: IndexMap<String, u32>,
    definitions: HashMap<String, (Nodes, Location)>,
}

impl Footnotes {
    pub(super) fn reference(&mut self, builder: &mut Builder<'_>, label: &str) -> Kind {
        let entry = self.references.entry(label.to_lowercase());
        let number = entry.index() as u32 + 1;
        let occurrence = *entry.and_modify(|times| *times += 1).or_insert(1);
        let ids = [
            format!("fn:{number}"),
            format!("fnref:{number}:{occurrence}"),
        ];
        builder.anchors.ids.extend(ids);
        Kind::FootnoteReference { number, occurrence }
    }

    pub(super) fn define(
        &mut self,
        builder: &mut Builder<'_>,
        label: &str,
        text: Nodes,
        location: Location,
    ) {
        if self
            .definitions
            .insert(label.to_lowercase(), (text, location.clone()))
            .is_some()
        {
            let message = format!("the footnote `{label}` is written twice");
            builder.report_at(
                Diagnostic::error(Code::Footnote, message).hint("rename one"),
                &location,
            );
        }
    }

    /// Returns the footnotes that are referred to, and warns of the others.
    pub(super) fn finish(mut self, builder: &mut Builder<'_>) -> Nodes {
        let mut footnotes = Vec::new();
        for (number, label) in (1..).zip(self.references.keys()) {
            if let Some((text, location)) = self.definitions.remove(label) {
                footnotes.push(Node::new(Kind::Footnote { number }, location, text));
            }
        }
        for (label, (_, location)) in self.definitions {
            let message = format!("nothing refers to the footnote `{label}`, so it is left out");
            let hint = format!("write `[^{label}]` in the text, or delete the footnote");
            builder.report_at(
                Diagnostic::warning(Code::Footnote, message).hint(hint),
                &location,
            );
        }
        footnotes.into()
    }
}

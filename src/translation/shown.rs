//! What readers see of a translation that is stale or half done.

use std::sync::Arc;

use super::alignment::{Alignment, Standing};
use super::merge::{Fill, merge};
use crate::base::diagnostic::Report;
use crate::document::{Document, Marking, Options};

impl Alignment {
    pub(super) fn is_shown_as_written(&self) -> bool {
        let is_shown = |standing| matches!(standing, Standing::Translated | Standing::Omitted);
        Arc::ptr_eq(&self.old, &self.new)
            && self.groups.iter().all(|group| is_shown(group.standing))
    }

    /// Returns the translation with the source's segment wherever its own is lacking or outdated.
    ///
    /// Returns `None` if the two do not make one page, as when both use the same id.
    pub(super) fn shown(&self, options: Options<'_>) -> Option<Document> {
        let fill = |standing| match standing {
            Standing::Untranslated | Standing::Outdated => Fill::Source,
            _ => Fill::Keep(None),
        };
        let fills: Vec<Fill> = self
            .groups
            .iter()
            .map(|group| fill(group.standing))
            .collect();
        let spliced = merge(self, &self.new, &fills);
        let mut report = Vec::new();
        let mut document = Document::parse(Arc::new(spliced.source), options, &mut report);
        if report.has_errors() {
            return None;
        }
        let spans = spliced.spans.iter();
        let marked = spans.filter_map(|(span, group)| Some((span.clone(), self.marking(*group)?)));
        document.mark_segments(&marked.collect::<Vec<_>>());
        for (key, group) in &spliced.keys {
            if let Some(marking) = self.marking(*group) {
                document.mark_phrase(key, marking);
            }
        }
        for missing in self.missing_ids() {
            for (span, _) in spliced
                .spans
                .iter()
                .filter(|(_, group)| *group == missing.group)
            {
                document.adopt_heading_id(span.start, missing.id);
            }
        }
        Some(document)
    }

    fn marking(&self, group: usize) -> Option<Marking> {
        let group = &self.groups[group];
        match group.standing {
            _ if self.new.pick(&group.new).all(|unit| unit.words == 0) => None,
            Standing::Untranslated | Standing::Outdated | Standing::Omitted => {
                Some(Marking::Untranslated)
            }
            Standing::Stale if self.is_changed(group) => Some(Marking::Stale),
            _ => None,
        }
    }
}

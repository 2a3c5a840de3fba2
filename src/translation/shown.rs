//! What readers see of a translation that is stale or half done.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::alignment::{Alignment, Standing};
use super::merge::{Fill, merge};
use super::{Original, markup};
use crate::base::diagnostic::Report;
use crate::document::{Document, Include, Marking};

impl Original<'_> {
    /// Returns the translation with the source's segment wherever its own is lacking or outdated.
    ///
    /// Returns `None` if the two do not make one page, as when both use the same id.
    pub(super) fn shown(&self, alignment: &Alignment, translation: &Document) -> Option<Document> {
        let fill = |standing| match standing {
            Standing::Untranslated | Standing::Outdated => Fill::Source,
            _ => Fill::Keep(None),
        };
        let fills = Vec::from_iter(alignment.groups.iter().map(|group| fill(group.standing)));
        let spliced = merge(alignment, &alignment.new, &fills);
        let (outdated, mut report) = (
            alignment.outdated_files(translation, self.document),
            Vec::new(),
        );
        let mut document = self.read_with(Arc::new(spliced.source), "", &outdated, &mut report);
        if report.has_errors() || !markup::added(&document, self.whole()).is_empty() {
            return None;
        }
        let spans = spliced.spans.iter();
        let marked =
            spans.filter_map(|(span, group)| Some((span.clone(), alignment.marking(*group)?)));
        document.mark_segments(&marked.collect::<Vec<_>>());
        for (key, group) in &spliced.keys {
            if let Some(marking) = alignment.marking(*group) {
                document.mark_phrase(key, marking);
            }
        }
        let missing = alignment.missing_ids().into_iter();
        let ids: HashMap<usize, &str> =
            missing.map(|missing| (missing.group, missing.id)).collect();
        for (span, group) in &spliced.spans {
            if let Some(id) = ids.get(group) {
                document.adopt_heading_id(span.start, id);
            }
        }
        Some(document)
    }
}

impl Alignment {
    pub(super) fn is_shown_as_written(&self) -> bool {
        let is_shown = |standing| {
            matches!(
                standing,
                Standing::Translated | Standing::Omitted | Standing::Departed
            )
        };
        Arc::ptr_eq(&self.old, &self.new)
            && self.groups.iter().all(|group| is_shown(group.standing))
    }

    /// Returns the translation's own files that its outdated listings include.
    fn outdated_files(&self, translation: &Document, source: &Document) -> HashSet<String> {
        let outdated = self
            .groups
            .iter()
            .filter(|group| matches!(group.standing, Standing::Outdated | Standing::Untranslated));
        let listings = Vec::from_iter(
            outdated
                .flat_map(|group| self.own.pick(&group.own))
                .filter(|unit| unit.is_listing),
        );
        let is_outdated = |include: &&Include| {
            listings.iter().any(|unit| {
                unit.location
                    .span()
                    .contains(&include.location.span().start)
            }) && source
                .includes
                .iter()
                .all(|shared| shared.file != include.file)
        };
        translation
            .includes
            .iter()
            .filter(is_outdated)
            .filter_map(|include| include.file.clone())
            .collect()
    }

    fn marking(&self, group: usize) -> Option<Marking> {
        let group = &self.groups[group];
        match group.standing {
            _ if self.new.pick(&group.new).all(|unit| unit.words == 0) => None,
            Standing::Untranslated | Standing::Outdated | Standing::Omitted => {
                Some(Marking::Untranslated)
            }
            Standing::Stale => Some(Marking::Stale),
            _ => None,
        }
    }
}

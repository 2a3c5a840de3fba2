//! The ids that a link to a page may name.

use std::collections::{BTreeMap, BTreeSet};

use super::BlockKind;

/// The anchors of a page while it is parsed.
#[derive(Default)]
pub(super) struct FoundAnchors {
    pub ids: BTreeSet<String>,
    pub headings: Vec<String>,
    pub numbered: BTreeMap<String, (BlockKind, u32)>,
}

/// The anchors of a parsed page. They are packed, since a build holds those of every page at once.
#[derive(Clone, Default, Hash)]
pub(crate) struct Anchors {
    /// All ids, sorted.
    ids: IdList,
    /// The ids of the headings in reading order, without the one that became the title.
    pub headings: IdList,
    /// The kind and number of each numbered block, figure and table, by its id.
    pub numbered: BTreeMap<String, (BlockKind, u32)>,
}

/// Texts that share one allocation.
#[derive(Clone, Default, Hash)]
pub(crate) struct IdList {
    text: Box<str>,
    /// The start and the end of each in `text`.
    spans: Box<[(u32, u32)]>,
}

impl Anchors {
    pub(crate) fn contains(&self, id: &str) -> bool {
        self.ids
            .spans
            .binary_search_by(|span| self.ids.at(*span).cmp(id))
            .is_ok()
    }

    /// Gives the heading with the id `old` the id `new`. Links may then name either.
    pub(super) fn rename_heading(&mut self, old: &str, new: &str) {
        let mut ids: Vec<&str> = self.ids.iter().collect();
        ids.insert(ids.partition_point(|id| *id < new), new);
        self.ids = IdList::of(ids);
        self.headings = IdList::of(
            self.headings
                .iter()
                .map(|id| if id == old { new } else { id }),
        );
    }
}

impl From<FoundAnchors> for Anchors {
    fn from(found: FoundAnchors) -> Self {
        Self {
            ids: IdList::of(&found.ids),
            headings: IdList::of(&found.headings),
            numbered: found.numbered,
        }
    }
}

impl IdList {
    fn of(ids: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let (mut text, mut spans) = (String::new(), Vec::new());
        for id in ids {
            let id = id.as_ref();
            spans.push((text.len() as u32, (text.len() + id.len()) as u32));
            text += id;
        }
        Self {
            text: text.as_str().into(),
            spans: spans.as_slice().into(),
        }
    }

    fn at(&self, (start, end): (u32, u32)) -> &str {
        &self.text[start as usize..end as usize]
    }

    pub(crate) fn len(&self) -> usize {
        self.spans.len()
    }

    pub(crate) fn get(&self, index: usize) -> Option<&str> {
        Some(self.at(*self.spans.get(index)?))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &str> {
        self.spans.iter().map(|span| self.at(*span))
    }
}

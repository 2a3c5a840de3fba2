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
    text: Box<str>,
    /// Where in `text` each id lies: first all ids, sorted, and then those of the headings.
    spans: Box<[(u32, u32)]>,
    id_count: usize,
    /// The kind and number of each numbered block, figure and table, by its id.
    pub numbered: BTreeMap<String, (BlockKind, u32)>,
}

#[derive(Clone, Copy)]
pub(crate) struct IdList<'a> {
    text: &'a str,
    spans: &'a [(u32, u32)],
}

impl Anchors {
    /// `ids` are sorted.
    fn pack(ids: &[&str], headings: &[&str]) -> Self {
        let (mut text, mut spans) = (String::new(), Vec::new());
        let mut append = |id: &str| {
            text += id;
            ((text.len() - id.len()) as u32, text.len() as u32)
        };
        spans.extend(ids.iter().map(|id| append(id)));
        for id in headings {
            let known = ids.binary_search(id).map(|at| spans[at]);
            spans.push(known.unwrap_or_else(|_| append(id)));
        }
        Self {
            text: text.as_str().into(),
            spans: spans.as_slice().into(),
            id_count: ids.len(),
            numbered: BTreeMap::new(),
        }
    }

    fn ids(&self) -> IdList<'_> {
        IdList {
            text: &self.text,
            spans: &self.spans[..self.id_count],
        }
    }

    /// Returns the ids of the headings in reading order, without the one that became the title.
    pub(crate) fn headings(&self) -> IdList<'_> {
        IdList {
            text: &self.text,
            spans: &self.spans[self.id_count..],
        }
    }

    pub(crate) fn contains(&self, id: &str) -> bool {
        let ids = self.ids();
        let found = ids.spans.binary_search_by(|span| ids.at(*span).cmp(id));
        found.is_ok()
    }

    /// Gives the heading with the id `old` the id `new`. Links may then name either.
    pub(super) fn rename_heading(&mut self, old: &str, new: &str) {
        let numbered = std::mem::take(&mut self.numbered);
        let mut ids: Vec<&str> = self.ids().iter().collect();
        ids.insert(ids.partition_point(|id| *id < new), new);
        let renamed = |id| if id == old { new } else { id };
        let headings: Vec<&str> = self.headings().iter().map(renamed).collect();
        *self = Self {
            numbered,
            ..Self::pack(&ids, &headings)
        };
    }
}

impl From<FoundAnchors> for Anchors {
    fn from(found: FoundAnchors) -> Self {
        let ids: Vec<&str> = found.ids.iter().map(String::as_str).collect();
        let headings: Vec<&str> = found.headings.iter().map(String::as_str).collect();
        Self {
            numbered: found.numbered,
            ..Self::pack(&ids, &headings)
        }
    }
}

impl<'a> IdList<'a> {
    fn at(self, (start, end): (u32, u32)) -> &'a str {
        &self.text[start as usize..end as usize]
    }

    pub(crate) fn len(self) -> usize {
        self.spans.len()
    }

    pub(crate) fn get(self, index: usize) -> Option<&'a str> {
        Some(self.at(*self.spans.get(index)?))
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = &'a str> {
        self.spans.iter().map(move |span| self.at(*span))
    }
}

//! The order of the pages in one language: within each folder, and in the catalogue.

use indexmap::IndexMap;

use super::index::{CONTACT, EntryId, Index};
use crate::locale::{LanguageId, Locale};

pub(crate) struct Navigation<'a> {
    /// The place of each entry, by its id.
    pub places: Vec<Place>,
    /// The pages of the modules, by category.
    pub catalogue: IndexMap<Option<&'a str>, Vec<EntryId>>,
}

/// The entries inside an entry, in reading order, and its neighbours in its own folder.
#[derive(Clone, Default)]
pub(crate) struct Place {
    pub children: Vec<EntryId>,
    pub previous: Option<EntryId>,
    pub next: Option<EntryId>,
}

impl<'a> Navigation<'a> {
    pub(super) fn new(index: &Index<'a>, language: LanguageId, locale: &Locale) -> Self {
        let mut navigation = Self {
            places: vec![Place::default(); index.entries.len()],
            catalogue: IndexMap::new(),
        };
        for id in reading_order(index, language, locale) {
            let entry = &index.entries[id];
            let Some(parent) = index.parent_of(id) else {
                continue;
            };
            if let Some(module) = entry.module {
                navigation
                    .catalogue
                    .entry(module.category.as_deref())
                    .or_default()
                    .push(id);
            }
            // The home page shows its modules in the catalogue, and the header has the contact page.
            let is_at_home = index.entries[parent].folder.is_empty();
            let is_listed_elsewhere =
                is_at_home && (entry.module.is_some() || entry.folder == CONTACT);
            if !is_listed_elsewhere {
                navigation.append(parent, id);
            }
        }
        navigation
    }

    fn append(&mut self, parent: EntryId, child: EntryId) {
        if let Some(&previous) = self.places[parent].children.last() {
            self.places[previous].next = Some(child);
            self.places[child].previous = Some(previous);
        }
        self.places[parent].children.push(child);
    }
}

/// Sorts the entries by weight, and then by title.
fn reading_order(index: &Index<'_>, language: LanguageId, locale: &Locale) -> Vec<EntryId> {
    let weight = |id: EntryId| index.entries[id].weight.unwrap_or(i64::MAX);
    let title = |id: EntryId| index.entries[id].heads[language].title.as_str();
    let mut order: Vec<EntryId> = (0..index.entries.len()).collect();
    order.sort_by(|&left, &right| {
        weight(left)
            .cmp(&weight(right))
            .then_with(|| locale.compare(title(left), title(right)))
    });
    order
}

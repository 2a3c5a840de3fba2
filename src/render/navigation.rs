//! The lists that lead from page to page in one language: the catalogue, folders and neighbours.

use indexmap::IndexMap;
use tera::Value;

use super::index::{Entry, humanised};
use super::prose_links::Targets;
use super::templates::table;
use crate::base::url;
use crate::locale::Language;

/// The page that the header links to, where a site has it.
pub(super) const CONTACT: &str = "contact/";

pub(super) struct Navigation {
    /// Each entry of the index as templates see it in a list.
    pub links: Vec<Value>,
    /// The entries inside each entry, in reading order.
    pub children: Vec<Vec<usize>>,
    /// The entries before and after each one in its folder.
    pub neighbours: Vec<[Option<usize>; 2]>,
    pub catalogue: Value,
}

impl Navigation {
    pub(super) fn new(targets: Targets<'_>, language: usize) -> Self {
        let (index, words) = (targets.index, &targets.content.languages[language]);
        let links: Vec<Value> = index
            .entries
            .iter()
            .map(|entry| link(targets, entry, language))
            .collect();
        let mut order: Vec<usize> = (0..index.entries.len()).collect();
        order.sort_by(|left, right| {
            let (left, right) = (&index.entries[*left], &index.entries[*right]);
            let weight = |entry: &Entry<'_>| entry.weight.unwrap_or(i64::MAX);
            weight(left).cmp(&weight(right)).then_with(|| {
                words
                    .locale
                    .compare(&left.heads[language].title, &right.heads[language].title)
            })
        });
        let mut children = vec![Vec::new(); order.len()];
        let mut categories: IndexMap<Option<&str>, Vec<Value>> = IndexMap::new();
        for number in order {
            let entry = &index.entries[number];
            let Some(parent) = index.parent_of(entry) else {
                continue;
            };
            if let Some(module) = entry.module {
                categories
                    .entry(module.category.as_deref())
                    .or_default()
                    .push(links[number].clone());
            }
            // The home page shows its modules in the catalogue, and the header has the contact page.
            if !index.entries[parent].folder.is_empty()
                || (entry.module.is_none() && entry.folder != CONTACT)
            {
                children[parent].push(number);
            }
        }
        let mut neighbours = vec![[None; 2]; children.len()];
        for pair in children.iter().flat_map(|siblings| siblings.windows(2)) {
            (neighbours[pair[0]][1], neighbours[pair[1]][0]) = (Some(pair[1]), Some(pair[0]));
        }
        let groups = categories.into_iter().map(|(category, modules)| {
            let name = category.map_or_else(
                || words.word("catalogue"),
                |category| category_name(category, words),
            );
            table([("category", name.into()), ("modules", modules.into())])
        });
        Self {
            links,
            children,
            neighbours,
            catalogue: groups.collect::<Vec<_>>().into(),
        }
    }

    pub(super) fn list(&self, entries: impl IntoIterator<Item = usize>) -> Value {
        entries
            .into_iter()
            .map(|number| self.links[number].clone())
            .collect::<Vec<_>>()
            .into()
    }
}

pub(super) fn category_name(category: &str, language: &Language) -> String {
    language
        .try_message(&format!("categories.{category}"), |_| None)
        .unwrap_or_else(|| humanised(category))
}

fn link(targets: Targets<'_>, entry: &Entry<'_>, language: usize) -> Value {
    let (head, languages) = (&entry.heads[language], &targets.content.languages);
    let category = entry.module.and_then(|module| module.category.as_deref());
    table([
        (
            "path",
            url::encode(&targets.folder_of(entry, language)).into(),
        ),
        ("title", head.title.as_str().into()),
        ("summary", head.summary.as_str().into()),
        ("lang", languages[head.written_in].tag().into()),
        ("dir", languages[head.written_in].locale.direction().into()),
        (
            "category",
            category
                .map(|category| category_name(category, &languages[language]))
                .into(),
        ),
        (
            "picture",
            head.picture.as_deref().map(Value::safe_string).into(),
        ),
    ])
}

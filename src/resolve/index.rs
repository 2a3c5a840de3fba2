//! What a page can know of the others: where they are, what they are called, and their anchors.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::navigation::Navigation;
use super::title::Title;
use crate::base::ordering::distinct;
use crate::document::Anchors;
use crate::files::folder_and_name;
use crate::locale::{LanguageId, PerLanguage};
use crate::module::{Module, Modules};
use crate::project::names::{INDEX, folders_above, spellings, stem};
use crate::project::{Label, Page, Project};
use crate::translation::State;

/// The name of the page that the header links to, where a site has it.
pub(crate) const CONTACT: &str = "contact";

/// An entry's place in `Index::entries`.
pub(crate) type EntryId = usize;

/// A page, or a folder that has no page of its own.
pub(crate) struct Entry<'a> {
    pub name: String,
    pub has_page: bool,
    pub module: Option<&'a Module>,
    pub weight: Option<i64>,
    /// This is empty while the titles are being resolved.
    pub heads: PerLanguage<Head>,
}

/// How an entry appears in one language.
#[derive(Default, Hash)]
pub(crate) struct Head {
    pub title: Title,
    pub summary: String,
    /// The module's picture, as SVG.
    pub picture: Option<String>,
    /// The language of the text that is shown: this one, or the source language.
    pub written_in: LanguageId,
    /// The languages of the title and the summary, for each of which the source's may stand in.
    pub title_in: LanguageId,
    pub summary_in: LanguageId,
    /// The state of the translation, even if the source is shown in its place.
    pub state: State,
    /// This is a copy, since sharing the document's would pin the memory of pages that are done.
    pub anchors: Anchors,
    /// The day of its last change, as in `2026-09-01`, where the site asks for that and git knows it.
    pub updated: Option<String>,
    /// The words of each heading and block that some page refers to, by its id.
    pub anchor_texts: BTreeMap<String, Title>,
}

impl Head {
    pub(super) fn label(&self) -> Label {
        Label::new(&self.title.text, self.title_in)
    }
}

pub(crate) struct Index<'a> {
    /// The pages in their given order, and then the folders without a page.
    pub entries: Vec<Entry<'a>>,
    pub(super) by_name: HashMap<String, EntryId>,
    pub navigation: Navigation<'a>,
}

impl<'a> Index<'a> {
    /// Lists the pages and folders, with their heads and the navigation still empty.
    pub(super) fn of_names(project: &Project, modules: &'a Modules, pages: &[Arc<Page>]) -> Self {
        let mut entries: Vec<Entry<'a>> = pages
            .iter()
            .map(|page| Entry::of_page(page, modules.get(&page.name)))
            .collect();
        let named = |(id, page): (EntryId, &Arc<Page>)| (page.name.clone(), id);
        let mut by_name: HashMap<_, _> = pages.iter().enumerate().map(named).collect();
        let above = pages.iter().flat_map(|page| folders_above(&page.name));
        for folder in distinct(above.chain([""])) {
            let name = index_of(folder);
            if !spellings(&name).any(|name| by_name.contains_key(&*name)) {
                by_name.insert(name.clone(), entries.len());
                entries.push(Entry::of_folder(name, project));
            }
        }
        Self {
            entries,
            by_name,
            navigation: Navigation::default(),
        }
    }

    /// Finds a page by any of its spellings: `guide` also finds `guide/index`.
    pub(crate) fn id_of(&self, name: &str) -> Option<EntryId> {
        spellings(name).find_map(|name| self.by_name.get(&*name).copied())
    }

    /// Returns the entry of the folder that holds this one. The home page has none.
    pub(super) fn parent_of(&self, id: EntryId) -> Option<EntryId> {
        let above = folders_above(&self.entries[id].name).last()?;
        self.id_of(&index_of(above)).filter(|parent| *parent != id)
    }

    pub(crate) fn home(&self) -> EntryId {
        self.by_name[INDEX]
    }

    /// The home page shows its modules in the catalogue, and the header has the contact page.
    pub(super) fn is_listed_elsewhere(&self, id: EntryId) -> bool {
        let entry = &self.entries[id];
        (entry.module.is_some() || stem(&entry.name) == CONTACT)
            && self.parent_of(id) == Some(self.home())
    }
}

/// Returns the name of a folder's own page: `guide/index` for `guide`.
fn index_of(folder: &str) -> String {
    format!("{folder}/{INDEX}")
        .trim_start_matches('/')
        .to_owned()
}

impl<'a> Entry<'a> {
    fn of_page(page: &Page, module: Option<&'a Module>) -> Self {
        Self {
            name: page.name.clone(),
            has_page: true,
            module,
            weight: module
                .and_then(|module| module.weight)
                .or(page.source.front.weight),
            heads: PerLanguage::default(),
        }
    }

    fn of_folder(name: String, project: &Project) -> Self {
        let head = |written_in| Head {
            title: default_title(&name, project, written_in).into(),
            written_in,
            title_in: written_in,
            summary_in: written_in,
            ..Head::default()
        };
        let heads = project.languages.ids().map(head).collect();
        Self {
            name,
            has_page: false,
            module: None,
            weight: None,
            heads,
        }
    }
}

/// Turns a name such as `getting-started` into "Getting started".
pub(crate) fn humanised(name: &str) -> String {
    let mut letters = name
        .chars()
        .map(|c| if c == '-' || c == '_' { ' ' } else { c });
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// Returns the title of a folder without a page, or of a page without a heading.
pub(super) fn default_title(page: &str, project: &Project, language: LanguageId) -> String {
    let name = without_number_prefix(folder_and_name(stem(page)).1);
    if name.is_empty() {
        return project.label(&project.settings.title, language).text;
    }
    let in_summary = |language: LanguageId| project.nav[language].as_ref()?.label_of(page);
    match (in_summary(language), in_summary(LanguageId::SOURCE)) {
        (Some(own), _) => own.to_owned(),
        (None, Some(source)) => project.label(source, language).text,
        (None, None) => project.label(&humanised(name), language).text,
    }
}

/// Turns `01-setup` into `setup`. A longer number, as in `404-errors`, is part of the name.
pub(crate) fn without_number_prefix(name: &str) -> &str {
    let Some((number, rest)) = name.split_once(['-', '_']) else {
        return name;
    };
    let is_number = number.parse::<u32>().is_ok() && (number.len() <= 2 || number.starts_with('0'));
    if is_number && rest.starts_with(char::is_alphabetic) {
        rest
    } else {
        name
    }
}

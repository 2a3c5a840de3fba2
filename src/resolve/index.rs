//! What a page can know of the others: where they are, what they are called, and their anchors.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use rayon::prelude::*;

use super::references::referred_ids;
use super::resolver::Resolver;
use super::{Lookup, Navigation, Scope, Title};
use crate::base::diagnostic::Diagnostic;
use crate::document::{Anchors, Document, Kind, Marking, Node};
use crate::files::folder_and_name;
use crate::locale::{LanguageId, PerLanguage};
use crate::module::{Module, Modules};
use crate::project::inventory::{INDEX, page_folder};
use crate::project::{Label, Page, Project};
use crate::translation::State;

/// The address of the page that the header links to, where a site has it.
pub(crate) const CONTACT: &str = "contact/";

/// An entry's place in `Index::entries`.
pub(crate) type EntryId = usize;

/// A page, or a folder that has no page of its own.
pub(crate) struct Entry<'a> {
    pub name: String,
    /// The address within a language, such as `guide/setup/`.
    pub folder: String,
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
    by_folder: HashMap<String, EntryId>,
    pub navigation: Navigation<'a>,
}

impl<'a> Index<'a> {
    pub(crate) fn build(
        project: &Project,
        modules: &'a Modules,
        pages: &[Arc<Page>],
        report: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut index = Self::of_addresses(project, modules, pages);
        let scope = Scope {
            project,
            modules,
            index: &index,
        };
        let referred = referred_ids(project, pages);
        let describe =
            |(page, entry): (&Arc<Page>, &Entry<'_>)| heads(scope, entry, page, &referred);
        let described: Vec<_> = pages.par_iter().zip(&index.entries).map(describe).collect();
        for (entry, (heads, found)) in index.entries.iter_mut().zip(described) {
            entry.heads = heads;
            report.extend(found);
        }
        index.navigation = Navigation::new(&index, project, report);
        index
    }

    fn of_addresses(project: &Project, modules: &'a Modules, pages: &[Arc<Page>]) -> Self {
        let mut entries: Vec<Entry<'a>> = pages
            .iter()
            .map(|page| Entry::of_page(page, modules.get(&page.name)))
            .collect();
        for folder in folders_without_a_page(&entries) {
            entries.push(Entry::of_folder(folder, project));
        }
        let by_folder = entries
            .iter()
            .enumerate()
            .map(|(id, entry)| (entry.folder.clone(), id))
            .collect();
        Self {
            entries,
            by_folder,
            navigation: Navigation::default(),
        }
    }

    pub(crate) fn id_of(&self, folder: &str) -> Option<EntryId> {
        self.by_folder.get(folder).copied()
    }

    /// Returns the entry of the folder that holds this one. The home page has none.
    pub(super) fn parent_of(&self, id: EntryId) -> Option<EntryId> {
        let (above, _) = folder_and_name(self.entries[id].folder.strip_suffix('/')?);
        self.id_of(above)
    }

    pub(super) fn home(&self) -> EntryId {
        self.by_folder[""]
    }

    /// The home page shows its modules in the catalogue, and the header has the contact page.
    pub(super) fn is_listed_elsewhere(&self, id: EntryId) -> bool {
        let entry = &self.entries[id];
        (entry.module.is_some() || entry.folder == CONTACT)
            && self.parent_of(id) == Some(self.home())
    }
}

fn folders_without_a_page(pages: &[Entry<'_>]) -> BTreeSet<String> {
    let taken: HashSet<&str> = pages.iter().map(|page| page.folder.as_str()).collect();
    let mut folders = BTreeSet::from([""]);
    for Entry { folder, .. } in pages {
        folders.extend(
            folder
                .match_indices('/')
                .map(|(slash, _)| &folder[..=slash]),
        );
    }
    folders
        .into_iter()
        .filter(|folder| !taken.contains(folder))
        .map(str::to_owned)
        .collect()
}

impl<'a> Entry<'a> {
    fn of_page(page: &Page, module: Option<&'a Module>) -> Self {
        Self {
            name: page.name.clone(),
            folder: page_folder(&page.name),
            module,
            weight: module
                .and_then(|module| module.weight)
                .or(page.source.front.weight),
            heads: PerLanguage::default(),
        }
    }

    fn of_folder(folder: String, project: &Project) -> Self {
        let head = |written_in| Head {
            title: default_title(&folder, project, written_in).into(),
            written_in,
            title_in: written_in,
            summary_in: written_in,
            ..Head::default()
        };
        let heads = project.languages.ids().map(head).collect();
        Self {
            name: format!("{folder}{INDEX}"),
            folder,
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
fn default_title(folder: &str, project: &Project, language: LanguageId) -> String {
    let Some(name) = folder.rsplit('/').nth(1) else {
        return project.label(&project.settings.title, language).text;
    };
    let in_summary = |language: LanguageId| project.summaries[language].as_ref()?.label_of(folder);
    let name = without_number_prefix(name);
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

fn heads(
    scope: Scope<'_>,
    entry: &Entry<'_>,
    page: &Page,
    referred: &HashSet<&str>,
) -> (PerLanguage<Head>, Vec<Diagnostic>) {
    let lookup = Lookup::new(scope);
    let mut report = Vec::new();
    let head = |language| {
        let written_in = shown_language(&lookup, entry, page, language);
        // Errors in the title and the summary are reported when the whole page is resolved.
        let mut resolver = Resolver::new(&lookup, entry, page, language, written_in);
        let document = resolver.document;
        let title = document.title().map(|title| resolver.title(title));
        let language_of = |nodes: &[Node]| match nodes.first().map(|node| &node.kind) {
            Some(Kind::Marked(Marking::Untranslated)) => LanguageId::SOURCE,
            _ => written_in,
        };
        Head {
            title_in: language_of(document.title().unwrap_or_default()),
            summary_in: language_of(&document.phrases.summary),
            title: title
                .unwrap_or_else(|| default_title(&entry.folder, scope.project, language).into()),
            summary: resolver.plain_text(&document.phrases.summary),
            picture: resolver.picture(&mut report),
            written_in,
            state: page.editions[language].state,
            anchors: document.anchors.clone(),
            anchor_texts: resolver.anchor_texts(referred),
        }
    };
    (scope.project.languages.ids().map(head).collect(), report)
}

/// The source stands in for a missing translation, and for a stale one that no longer fits its values.
fn shown_language<'a>(
    lookup: &'a Lookup<'a>,
    entry: &'a Entry<'a>,
    page: &'a Page,
    language: LanguageId,
) -> LanguageId {
    let edition = &page.editions[language];
    let fits_the_values = |document: &Document| {
        let resolver = Resolver::new(lookup, entry, page, language, language);
        let parts = document
            .phrases
            .iter()
            .chain([&*document.body, &*document.footnotes]);
        !parts.flatten().any(|node| resolver.no_longer_fits(node))
    };
    let is_usable = edition
        .translation
        .as_deref()
        .is_some_and(|document| edition.state != State::Stale || fits_the_values(document));
    if is_usable {
        language
    } else {
        LanguageId::SOURCE
    }
}

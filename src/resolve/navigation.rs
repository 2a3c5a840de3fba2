//! The order of the pages, which all languages share: in the book, and in the catalogue.

use indexmap::IndexMap;

use super::book::{Book, ROOT};
use super::index::{EntryId, Index};
use crate::base::diagnostic::Diagnostic;
use crate::base::ordering::Order as _;
use crate::files::folder_and_name;
use crate::locale::Locale;
use crate::project::names::stem;
use crate::project::{Address, Project};

#[derive(Default)]
pub(crate) struct Navigation<'a> {
    pub book: Book,
    /// The place of each entry, by its id.
    pub places: Vec<Place>,
    /// The pages of the modules, by category.
    pub catalogue: IndexMap<Option<&'a str>, Vec<EntryId>>,
}

#[derive(Clone, Default)]
pub(crate) struct Place {
    /// The entries above this one, the home page first.
    pub ancestors: Vec<EntryId>,
    /// The entries inside this one, in reading order.
    pub children: Vec<EntryId>,
    pub previous: Option<EntryId>,
    pub next: Option<EntryId>,
    pub has_sidebar: bool,
}

impl<'a> Navigation<'a> {
    pub(super) fn new(index: &Index<'a>, project: &Project, report: &mut Vec<Diagnostic>) -> Self {
        let mut order = default_order(index, &project.languages.source().locale);
        let book = match project.nav.source() {
            Some(nav) => {
                let book = Book::of_nav(index, project, nav, report);
                order.order_by_key(|id| book.chapter_of(*id).unwrap_or(usize::MAX));
                book
            }
            None => Book::of_folders(index, &by_folder(index, &order)),
        };
        let mut navigation = Self {
            book,
            places: Vec::new(),
            catalogue: catalogue(index, &order),
        };
        for (id, in_folder) in by_folder(index, &order).into_iter().enumerate() {
            let place = navigation.place(index, id, in_folder);
            navigation.places.push(place);
        }
        // The catalogue is a front page of its own kind, and no chapter, unless a summary says so.
        if !navigation.catalogue.is_empty() && project.nav.source().is_none() {
            navigation.places[index.home()].has_sidebar = false;
        }
        navigation.link_neighbours(index, project);
        check_header_links(index, project, report);
        navigation
    }

    /// A page that the book lacks keeps the place that its folder gives it.
    fn place(&self, index: &Index<'_>, id: EntryId, in_folder: Vec<EntryId>) -> Place {
        let (book, home) = (&self.book, index.home());
        let chapter = book.chapter_of(id);
        let mut ancestors: Vec<EntryId> = match chapter {
            _ if id == home => Vec::new(),
            Some(chapter) => {
                let above = book.trail(chapter).skip(1);
                let pages = above.filter_map(|above| book.chapters[above].page);
                pages.filter(|page| *page != home).chain([home]).collect()
            }
            None => std::iter::successors(index.parent_of(id), |id| index.parent_of(*id)).collect(),
        };
        ancestors.reverse();
        let children = match chapter {
            _ if id == home => {
                let inside_home = chapter.map(|chapter| book.pages_in(chapter));
                let top = inside_home.into_iter().flatten().chain(book.pages_in(ROOT));
                top.filter(|page| *page != home && !index.is_listed_elsewhere(*page))
                    .collect()
            }
            Some(chapter) => book.pages_in(chapter),
            None => in_folder,
        };
        // The root and one more chapter leave nothing to choose between.
        let has_choice = book.chapters.len() > 2;
        Place {
            ancestors,
            children,
            has_sidebar: has_choice && (chapter.is_some() || !index.is_listed_elsewhere(id)),
            ..Place::default()
        }
    }

    fn link_neighbours(&mut self, index: &Index<'_>, project: &Project) {
        let pages = self.book.chapters.iter().filter_map(|it| it.page);
        let mut pages: Vec<EntryId> = pages.filter(|id| self.places[*id].has_sidebar).collect();
        // A reader who starts on the home page is led into a book that omits it, unless that page only redirects.
        let mut redirects = project.settings.redirects.iter();
        if self.book.chapter_of(index.home()).is_none()
            && redirects.all(|it| it.old != "index.html")
        {
            pages.insert(0, index.home());
        }
        for (&earlier, &later) in pages.iter().zip(pages.iter().skip(1)) {
            self.places[earlier].next = Some(later);
            self.places[later].previous = Some(earlier);
        }
    }
}

/// Sorts the entries by weight, then by the numbers that start their names, then by the source's title.
fn default_order(index: &Index<'_>, locale: &Locale) -> Vec<EntryId> {
    let mut ranks = Vec::new();
    for entry in &index.entries {
        let (_, name) = folder_and_name(stem(&entry.name));
        let numbers = leading_numbers(name);
        ranks.push((
            entry.weight.unwrap_or(i64::MAX),
            numbers.is_empty(),
            numbers,
        ));
    }
    let title = |id: EntryId| index.entries[id].heads.source().title.text.as_str();
    let mut order: Vec<EntryId> = (0..index.entries.len()).collect();
    order.order_by(|&left, &right| {
        ranks[left]
            .cmp(&ranks[right])
            .then_with(|| locale.compare(title(left), title(right)))
    });
    order
}

/// Returns 2 and 10 for `02.10-setup`, and nothing for `3d`.
fn leading_numbers(name: &str) -> Vec<u64> {
    name.split(['-', '_', '.', ' '])
        .map_while(|part| part.parse().ok())
        .collect()
}

/// Returns the entries in each entry's folder, in the given order.
fn by_folder(index: &Index<'_>, order: &[EntryId]) -> Vec<Vec<EntryId>> {
    let mut inside = vec![Vec::new(); index.entries.len()];
    for &id in order {
        if let Some(parent) = index.parent_of(id) {
            inside[parent].push(id);
        }
    }
    inside
}

fn catalogue<'a>(index: &Index<'a>, order: &[EntryId]) -> IndexMap<Option<&'a str>, Vec<EntryId>> {
    let mut groups: IndexMap<_, Vec<EntryId>> = IndexMap::new();
    for &id in order.iter().filter(|id| **id != index.home()) {
        if let Some(module) = index.entries[id].module {
            groups
                .entry(module.category.as_deref())
                .or_default()
                .push(id);
        }
    }
    groups
}

fn check_header_links(index: &Index<'_>, project: &Project, report: &mut Vec<Diagnostic>) {
    for link in &project.settings.frame.links {
        if let Address::Page { name, if_missing } = &link.address
            && index.id_of(name).is_none()
        {
            report.push(if_missing.clone());
        }
    }
}

//! Ties pages to the rest of the site: facts, claims, exhibits, links and navigation.
//!
//! `Index` comes first: it knows every page's address, title and place in the navigation. [`page`]
//! then walks one page in one language with a `Resolver`, and gives each node an `Element` that says
//! what it stands for. The node `{{ single }}` gets the text "1,092", and `[rules](nim.md#rule)` gets
//! the URL `../nim/#rule`. On the way it gathers the page's `Evidence`, and notes in `Shown` what the
//! page shows of each module.

mod book;
mod checks;
mod cited;
mod downloads;
mod element;
mod evidence;
mod exhibits;
mod index;
mod links;
mod navigation;
mod preview_image;
mod printed;
mod references;
mod resolver;
mod shown;
mod sidebar;
mod title;
mod typed_numbers;

use std::cell::RefCell;

pub(crate) use book::{Chapter, ChapterKind};
pub(crate) use checks::check_modules;
pub(crate) use downloads::Download;
pub(crate) use element::{Address, Element, Resolution, plain_text, write_text};
pub(crate) use evidence::Evidence;
pub(crate) use index::{CONTACT, Entry, EntryId, Index, humanised, without_number_prefix};
pub(crate) use navigation::Navigation;
pub(crate) use printed::{Item, Mention, Mentions, add_sentences, mentions};
pub(crate) use references::block_name;
use resolver::Resolver;
pub(crate) use shown::{Shown, ShownParts};
pub(crate) use sidebar::Row;
pub(crate) use title::{Piece, Title};
pub(crate) use typed_numbers::Computed;

use crate::base::dependency::Dependency;
use crate::base::diagnostic::Diagnostic;
use crate::document::{Document, Node};
use crate::locale::{Language, LanguageId};
use crate::module::{Module, Modules};
use crate::project::inventory::page_folder;
use crate::project::{Page, Project};

/// All that a page can refer to.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub project: &'a Project,
    pub modules: &'a Modules,
    pub index: &'a Index<'a>,
}

/// One page's view of the site, which records what the page reads.
pub(crate) struct Lookup<'a> {
    pub scope: Scope<'a>,
    dependencies: RefCell<Vec<Dependency>>,
}

/// A file that a page links to, and that is published for that reason alone.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Attachment {
    /// The path in the output.
    pub path: String,
    /// The path in the site.
    pub file: String,
}

/// A page in one language with every reference resolved. The parsed page stays as it was.
pub(crate) struct ResolvedPage<'a> {
    /// The translation, or the source where it stands in.
    pub document: &'a Document,
    /// The language that the text, its numbers and its labels are in.
    pub text_language: &'a Language,
    /// The title in the front matter.
    pub title: Option<Vec<Element<'a>>>,
    pub body: Vec<Element<'a>>,
    pub footnotes: Vec<Element<'a>>,
    pub evidence: Vec<Evidence<'a>>,
    pub downloads: Vec<Download>,
    pub computed: Computed,
    /// The pages of the modules that this page's module calls related.
    pub related: Vec<EntryId>,
    pub attachments: Vec<Attachment>,
    pub shown: Shown,
    /// The full address of the image for link previews.
    pub image: Option<String>,
}

/// Resolves `page` as it is shown at its address in `language`.
pub(crate) fn page<'a>(
    lookup: &'a Lookup<'a>,
    entry: &'a Entry<'a>,
    page: &'a Page,
    language: LanguageId,
    report: &mut Vec<Diagnostic>,
) -> ResolvedPage<'a> {
    let mut resolver = Resolver::new(
        lookup,
        entry,
        page,
        language,
        entry.heads[language].written_in,
    );
    let document = resolver.document;
    let body = resolver.resolve(&document.body);
    let footnotes = resolver.resolve(&document.footnotes);
    let title = document.phrases.title.as_ref();
    let title = title.map(|title| resolver.resolve(title));
    resolver.resolve(&document.phrases.summary);
    let evidence = resolver.evidence(&page.source);
    let downloads = resolver.downloads();
    // What is resolved from here on is only checked, and not shown.
    let shown = std::mem::take(&mut resolver.shown);
    resolver.check_phrases();
    resolver.check_labels();
    let computed = resolver.check_typed_numbers(&page.source);
    let related = entry.module.iter().flat_map(|module| &module.related);
    let related = related
        .filter_map(|(name, _)| lookup.entry_id(&page_folder(name)))
        .collect();
    let image = resolver.preview_image(&page.source);
    report.append(&mut resolver.report);
    ResolvedPage {
        document,
        text_language: resolver.text_language(),
        title,
        body,
        footnotes,
        evidence,
        downloads,
        shown,
        computed,
        related,
        attachments: resolver.attachments,
        image,
    }
}

/// Returns a function that gives the words of a source page's nodes, with today's values.
pub(crate) fn source_words<'a>(
    lookup: &'a Lookup<'a>,
    entry: &'a Entry<'a>,
    page: &'a Page,
) -> impl FnMut(&'a [Node]) -> String {
    let mut resolver = Resolver::new(lookup, entry, page, LanguageId::SOURCE, LanguageId::SOURCE);
    move |nodes| resolver.plain_text(nodes)
}

impl Scope<'_> {
    /// Returns where a page lies in the output, such as `de/guide/setup/`.
    pub(crate) fn folder_of(self, entry: &Entry<'_>, language: LanguageId) -> String {
        format!(
            "{}/{}",
            self.project.languages[language].tag(),
            entry.folder
        )
    }

    /// Tells whether a page that rests on a module gets its `data/NAME.json` published. That of a draft never is.
    pub(crate) fn publishes_facts(self, name: &str) -> bool {
        let entry = self
            .index
            .id_of(&page_folder(name))
            .map(|id| &self.index.entries[id]);
        let is_shown = entry.is_some_and(|entry| entry.module.is_some());
        self.modules.contains_key(name) && (is_shown || !self.project.has_page(name))
    }
}

impl<'a> Lookup<'a> {
    pub(crate) fn new(scope: Scope<'a>) -> Self {
        Self {
            scope,
            dependencies: RefCell::default(),
        }
    }

    pub(crate) fn record(&self, dependency: Dependency) {
        let mut dependencies = self.dependencies.borrow_mut();
        // A page reads its own module at every placeholder.
        if dependencies.last() != Some(&dependency) {
            dependencies.push(dependency);
        }
    }

    pub(crate) fn into_dependencies(self) -> Vec<Dependency> {
        self.dependencies.into_inner()
    }

    fn entry_id(&self, folder: &str) -> Option<EntryId> {
        self.record(Dependency::Entry(folder.to_owned()));
        self.scope.index.id_of(folder)
    }

    fn module(&self, name: &str) -> Option<&'a Module> {
        self.record(Dependency::Module(name.to_owned()));
        self.scope.modules.get(name)
    }

    fn file_exists(&self, path: &str) -> bool {
        self.record(Dependency::File(path.to_owned()));
        self.scope.project.files.exists(path)
    }

    fn publishes_facts(&self, name: &str) -> bool {
        self.record(Dependency::PageFiles(name.to_owned()));
        self.record(Dependency::Entry(page_folder(name)));
        self.module(name).is_some() && self.scope.publishes_facts(name)
    }
}

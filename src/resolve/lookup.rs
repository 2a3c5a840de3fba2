//! How a page reads the rest of the site. Each read is recorded, so that the preview knows when to redo the page.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use super::index::{Entry, EntryId, Index};
use crate::base::dependency::Dependency;
use crate::base::url;
use crate::diagram::{self, Diagram, Fault};
use crate::locale::LanguageId;
use crate::module::{Module, Modules};
use crate::project::Project;
use crate::project::names::spellings;

/// All that a page can refer to.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub project: &'a Project,
    pub modules: &'a Modules,
    pub index: &'a Index<'a>,
}

/// One page's view of the scope.
pub(crate) struct Lookup<'a> {
    pub scope: Scope<'a>,
    dependencies: RefCell<Vec<Dependency>>,
    /// The diagrams by their source, so that each is drawn once for all languages of the page.
    diagrams: RefCell<HashMap<String, Result<Arc<Diagram>, Fault>>>,
}

impl Scope<'_> {
    pub(crate) fn address(self, entry: &Entry<'_>, language: LanguageId) -> String {
        self.project.routes.page(&entry.name, language)
    }

    /// Returns the URL of a page from the site's root.
    pub(crate) fn url(self, entry: &Entry<'_>, language: LanguageId) -> String {
        url::encode(&self.address(entry, language))
    }

    /// Tells whether a page that rests on a module gets that module's JSON published. That of a draft never is.
    pub(crate) fn publishes_facts(self, name: &str) -> bool {
        let page = self.index.id_of(name).map(|id| &self.index.entries[id]);
        let is_shown = page.is_some_and(|page| page.module.is_some());
        self.modules.contains_key(name) && (is_shown || !self.project.has_page(name))
    }
}

impl<'a> Lookup<'a> {
    pub(crate) fn new(scope: Scope<'a>) -> Self {
        Self {
            scope,
            dependencies: RefCell::default(),
            diagrams: RefCell::default(),
        }
    }

    pub(super) fn diagram(&self, source: &str) -> Result<Arc<Diagram>, Fault> {
        let mut known = self.diagrams.borrow_mut();
        let draw = || diagram::draw(source).map(Arc::new);
        known.entry(source.to_owned()).or_insert_with(draw).clone()
    }

    pub(super) fn record(&self, dependency: Dependency) {
        let mut dependencies = self.dependencies.borrow_mut();
        // A page reads its own module at every placeholder.
        if dependencies.last() != Some(&dependency) {
            dependencies.push(dependency);
        }
    }

    pub(crate) fn into_dependencies(self) -> Vec<Dependency> {
        self.dependencies.into_inner()
    }

    pub(super) fn entry_id(&self, name: &str) -> Option<EntryId> {
        spellings(name).find_map(|name| {
            let id = self.scope.index.by_name.get(&*name).copied();
            self.record(Dependency::Entry(name.into_owned()));
            id
        })
    }

    pub(super) fn entry(&self, name: &str) -> Option<&'a Entry<'a>> {
        Some(&self.scope.index.entries[self.entry_id(name)?])
    }

    pub(super) fn module(&self, name: &str) -> Option<&'a Module> {
        self.record(Dependency::Module(name.to_owned()));
        self.scope.modules.get(name)
    }

    pub(super) fn file_exists(&self, path: &str) -> bool {
        self.record(Dependency::File(path.to_owned()));
        self.scope.project.files.exists(path)
    }

    pub(super) fn publishes_facts(&self, name: &str) -> bool {
        self.record(Dependency::PageFiles(name.to_owned()));
        self.record(Dependency::Entry(name.to_owned()));
        self.module(name).is_some() && self.scope.publishes_facts(name)
    }
}

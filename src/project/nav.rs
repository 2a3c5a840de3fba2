//! The order of the pages as the project gives it: a list of lines, each with its depth.

use std::collections::HashMap;

use super::names::spellings;
use super::routes::page_at;
use crate::base::source::{Source, Span};
use crate::files::join;
use crate::locale::LanguageId;

pub(crate) struct Nav {
    pub source: Source,
    /// The items in reading order. Each lies inside the nearest earlier one of a lesser depth.
    pub items: Vec<NavItem>,
    /// A page that no item leads to gets a warning.
    pub should_list_all: bool,
    /// A page may be listed again, as under each of its names. Its first item gives its place in the order.
    pub may_repeat: bool,
    /// The number of each item, such as 2 and 1 for "2.1.". This is empty where the chapters are not numbered.
    pub numbers: Vec<Vec<u32>>,
    /// The label of each page, by its name.
    labels: HashMap<String, String>,
}

#[derive(Clone)]
pub(crate) struct NavItem {
    pub kind: NavKind,
    pub label: String,
    pub depth: usize,
    pub span: Span,
}

#[derive(Clone, Default, Hash)]
pub(crate) enum NavKind {
    /// A page's path within its language, as it is written.
    Page(String),
    External(String),
    /// A draft chapter, or the name of a group of chapters.
    #[default]
    Unlinked,
    Part,
    Separator,
}

/// A name in the navigation.
#[derive(Hash)]
pub(crate) struct Label {
    pub text: String,
    pub written_in: LanguageId,
}

impl Nav {
    pub(super) fn new(source: Source, items: Vec<NavItem>, should_list_all: bool) -> Self {
        // Of a page that is listed twice, the first label counts.
        let labelled = items.iter().rev().filter(|item| !item.label.is_empty());
        let labels = labelled.filter_map(|item| Some((item.page()?, item.label.clone())));
        Self {
            labels: labels.collect(),
            source,
            items,
            should_list_all,
            may_repeat: false,
            numbers: Vec::new(),
        }
    }

    /// Returns the items whose words belong to no page: parts, groups, drafts and links to other sites.
    pub(crate) fn captions(&self) -> impl Iterator<Item = &NavItem> {
        self.items.iter().filter(|item| item.is_caption())
    }

    pub(crate) fn label_of(&self, page: &str) -> Option<&String> {
        spellings(page).find_map(|name| self.labels.get(&*name))
    }
}

impl NavItem {
    /// Returns the name of the page that it leads to, unless its path climbs out of the language.
    pub(crate) fn page(&self) -> Option<String> {
        Some(page_at(&self.file()?))
    }

    /// Returns the path of its page within the language.
    pub(super) fn file(&self) -> Option<String> {
        match &self.kind {
            NavKind::Page(path) => join("", path),
            _ => None,
        }
    }

    pub(crate) fn is_caption(&self) -> bool {
        !matches!(self.kind, NavKind::Page(_) | NavKind::Separator)
    }
}

impl Label {
    pub(crate) fn new(text: &str, written_in: LanguageId) -> Self {
        let text = text.to_owned();
        Self { text, written_in }
    }
}

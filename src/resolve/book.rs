//! The tree that a site's pages form, from its `Nav` or else from its folders. All languages share it.

use std::collections::HashMap;

use super::index::{EntryId, Index};
use crate::base::diagnostic::{Code, Diagnostic, count, nearest};
use crate::locale::{LanguageId, PerLanguage};
use crate::project::names::{page_name, spellings};
use crate::project::{Label, Nav, NavItem, NavKind, Project};

/// A chapter's place in `Book::chapters`.
pub(crate) type ChapterId = usize;

/// The chapter that holds all others. It is never shown.
pub(super) const ROOT: ChapterId = 0;

pub(crate) struct Book {
    /// The chapters in reading order, after the root.
    pub chapters: Vec<Chapter>,
    /// The order comes from a summary or a `nav`, and not from the folders.
    pub is_written: bool,
    by_entry: HashMap<EntryId, ChapterId>,
}

/// One line of the sidebar.
#[derive(Default)]
pub(crate) struct Chapter {
    pub kind: NavKind,
    /// A line that repeats a page has it only as its `first_page`.
    pub page: Option<EntryId>,
    pub labels: PerLanguage<Label>,
    /// Its number, such as 2 and 1 for "2.1.", or else nothing.
    pub number: Vec<u32>,
    pub parent: ChapterId,
    pub children: Vec<ChapterId>,
    /// The chapter's own page, or else the first one inside it.
    pub first_page: Option<EntryId>,
}

impl Default for Book {
    fn default() -> Self {
        Self {
            chapters: vec![Chapter::default()],
            is_written: false,
            by_entry: HashMap::new(),
        }
    }
}

impl Book {
    /// `in_folder` has the entries inside each entry, in order. The home page stands before those inside it.
    pub(super) fn of_folders(index: &Index<'_>, in_folder: &[Vec<EntryId>]) -> Self {
        let mut book = Self::default();
        let add = |book: &mut Self, parent, id: EntryId| {
            let heads = index.entries[id].heads.values();
            let labels = heads.map(|head| head.label()).collect();
            let kind = NavKind::Page(index.entries[id].name.clone());
            book.add(parent, kind, Some(id), labels)
        };
        add(&mut book, ROOT, index.home());
        let top = in_folder[index.home()].iter().rev();
        let mut pending: Vec<_> = top
            .filter(|id| !index.is_listed_elsewhere(**id) || !in_folder[**id].is_empty())
            .map(|id| (ROOT, *id))
            .collect();
        while let Some((parent, id)) = pending.pop() {
            let chapter = add(&mut book, parent, id);
            pending.extend(in_folder[id].iter().rev().map(|inner| (chapter, *inner)));
        }
        book
    }

    pub(super) fn of_nav(
        index: &Index<'_>,
        project: &Project,
        nav: &Nav,
        report: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut book = Self {
            is_written: true,
            ..Self::default()
        };
        let mut labels = NavLabels::new(project, nav, report);
        // These are the chapters that the next item may lie in, each with its depth.
        let mut open: Vec<(usize, ChapterId)> = Vec::new();
        for (place, item) in nav.items.iter().enumerate() {
            open.retain(|(depth, _)| *depth < item.depth);
            let page = match &item.kind {
                NavKind::Page(path) => match book.find_page(index, project, nav, item, path) {
                    Ok(Some(id)) => Some(id),
                    // A draft's label would give it away. The items inside it move up.
                    other => {
                        report.extend(other.err().map(|it| it.at(&nav.source, item.span.clone())));
                        continue;
                    }
                },
                _ => None,
            };
            let labels = match page {
                Some(id) if item.label.is_empty() || book.chapter_of(id).is_none() => {
                    labels.of_page(index, id, item)
                }
                _ => labels.of_other(item),
            };
            let parent = open.last().map_or(ROOT, |(_, chapter)| *chapter);
            let chapter = book.add(parent, item.kind.clone(), page, labels);
            book.chapters[chapter].number = nav.numbers.get(place).cloned().unwrap_or_default();
            if !matches!(item.kind, NavKind::Part | NavKind::Separator) {
                open.push((item.depth, chapter));
            }
        }
        if nav.should_list_all {
            book.warn_of_omitted_pages(index, project, nav, report);
        }
        book
    }

    pub(crate) fn chapter_of(&self, entry: EntryId) -> Option<ChapterId> {
        self.by_entry.get(&entry).copied()
    }

    /// Returns a chapter and those that hold it, the outermost last, without the root.
    pub(super) fn trail(&self, chapter: ChapterId) -> impl Iterator<Item = ChapterId> {
        std::iter::successors(Some(chapter), |id| Some(self.chapters[*id].parent))
            .take_while(|id| *id != ROOT)
    }

    /// Returns the pages directly inside a chapter. A group without a page stands for its own pages.
    pub(super) fn pages_in(&self, chapter: ChapterId) -> Vec<EntryId> {
        let mut pages = Vec::new();
        for &inner in &self.chapters[chapter].children {
            match self.chapters[inner].page {
                Some(page) => pages.push(page),
                None => pages.extend(self.pages_in(inner)),
            }
        }
        pages
    }

    fn add(
        &mut self,
        parent: ChapterId,
        kind: NavKind,
        page: Option<EntryId>,
        labels: PerLanguage<Label>,
    ) -> ChapterId {
        let id = self.chapters.len();
        self.chapters[parent].children.push(id);
        self.chapters.push(Chapter {
            kind,
            labels,
            page: page.filter(|page| !self.by_entry.contains_key(page)),
            parent,
            ..Chapter::default()
        });
        if let Some(page) = page {
            self.by_entry.entry(page).or_insert(id);
            let mut holder = id;
            while self.chapters[holder].first_page.is_none() {
                self.chapters[holder].first_page = Some(page);
                holder = self.chapters[holder].parent;
            }
        }
        id
    }

    /// Returns the page that `item` names as `file`, or `None` for a draft.
    fn find_page(
        &self,
        index: &Index<'_>,
        project: &Project,
        nav: &Nav,
        item: &NavItem,
        file: &str,
    ) -> Result<Option<EntryId>, Diagnostic> {
        let name = item.page();
        // A draft's file is there, but the index has no entry for it.
        let is_draft = |name: &str| spellings(name).any(|name| project.has_page(&name));
        match name.as_deref().and_then(|name| index.id_of(name)) {
            Some(id) if !nav.may_repeat && self.by_entry.contains_key(&id) => {
                let message = format!("`{file}` is listed twice");
                Err(Diagnostic::warning(Code::Navigation, message)
                    .hint("delete one: a page has one place in the order"))
            }
            Some(id) => Ok(Some(id)),
            None if name.as_deref().is_some_and(is_draft) => Ok(None),
            None => {
                let files = project.files.names_in(&project.inventory.source().folder);
                let hint = match nearest(file, files) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None if page_name(nav.source.path()).is_none() => {
                        "write the page, or delete this line".into()
                    }
                    None => "write the page, or leave the round brackets empty for a draft".into(),
                };
                let message = format!("there is no page `{file}`");
                Err(Diagnostic::error(Code::BrokenLink, message).hint(hint))
            }
        }
    }

    fn warn_of_omitted_pages(
        &self,
        index: &Index<'_>,
        project: &Project,
        nav: &Nav,
        report: &mut Vec<Diagnostic>,
    ) {
        let files = &project.inventory.source().pages;
        for (id, entry) in index.entries.iter().enumerate() {
            let is_reached = self.by_entry.contains_key(&id)
                || id == index.home()
                || index.is_listed_elsewhere(id);
            let Some(path) = files.get(&entry.name).filter(|_| !is_reached) else {
                continue;
            };
            let message = format!(
                "{} omits this page, so the navigation does not lead to it",
                nav.source.path()
            );
            let hint = if entry.name == "404" {
                "this is not the error page, which every build makes: delete this file, \
                 and put its words under `[not_found]` in ui.toml, or a whole page in templates/404.html"
                    .to_owned()
            } else {
                format!(
                    "add the line `- [{}]({})` there, or mark the page as a draft",
                    entry.heads.source().title.text,
                    project.within_language(path).replace(' ', "%20")
                )
            };
            let warning = Diagnostic::warning(Code::Navigation, message);
            report.push(warning.in_file(path).hint(hint));
        }
    }
}

/// The words that each language's own summary gives to the items of the source's.
struct NavLabels<'a> {
    project: &'a Project,
    /// The labels that belong to no page, which are matched by their order.
    captions: PerLanguage<Vec<&'a str>>,
    captions_seen: usize,
}

impl<'a> NavLabels<'a> {
    fn new(project: &'a Project, source: &Nav, report: &mut Vec<Diagnostic>) -> Self {
        let expected = source.captions().count();
        let mut captions = |summary: &'a Nav| {
            let labels: Vec<&str> = summary.captions().map(|item| item.label.as_str()).collect();
            if labels.len() == expected {
                return labels;
            }
            let message = format!(
                "this summary has {} without a page of the site, and its source has {expected}, so they are not used",
                count(labels.len(), "title")
            );
            let hint = format!(
                "give it the parts, groups and drafts of {}",
                source.source.path()
            );
            let warning = Diagnostic::warning(Code::Navigation, message).hint(hint);
            report.push(warning.in_file(summary.source.path()));
            Vec::new()
        };
        let summaries = project.nav.values().map(Option::as_ref);
        Self {
            project,
            captions: summaries
                .map(|summary| summary.map(&mut captions).unwrap_or_default())
                .collect(),
            captions_seen: 0,
        }
    }

    /// A translated page goes by its own title, unless its language's summary has a label for it.
    fn of_page(&self, index: &Index<'_>, id: EntryId, item: &NavItem) -> PerLanguage<Label> {
        let entry = &index.entries[id];
        let label = |language: LanguageId| {
            let head = &entry.heads[language];
            let is_translated = !language.is_source() && head.written_in == language;
            let summary = self.project.nav[language].as_ref();
            match summary.and_then(|summary| summary.label_of(&entry.name)) {
                Some(own) => Label::new(own, language),
                None if is_translated || item.label.is_empty() => head.label(),
                None => self.project.label(&item.label, language),
            }
        };
        self.project.languages.ids().map(label).collect()
    }

    /// The items must come in their order.
    fn of_other(&mut self, item: &NavItem) -> PerLanguage<Label> {
        let place = item.is_caption().then_some(self.captions_seen);
        self.captions_seen += usize::from(item.is_caption());
        // `[navigation]` names the words that it translates, so it is surer than a place in a list.
        let label = |language| {
            let listed = self.project.label(&item.label, language);
            match place.and_then(|place| self.captions[language].get(place)) {
                Some(own) if listed.written_in != language || language.is_source() => {
                    Label::new(own, language)
                }
                _ => listed,
            }
        };
        self.project.languages.ids().map(label).collect()
    }
}

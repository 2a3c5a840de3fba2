//! Writes the nested lists of a page's sidebar, and gives the tabs and breadcrumbs that go with it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::Write;
use std::rc::Rc;
use std::sync::{Mutex, PoisonError};

use tera::Value;

use super::templates::table;
use super::variables::link;
use crate::base::text::escape;
use crate::base::url;
use crate::locale::LanguageId;
use crate::project::NavKind;
use crate::resolve::{Chapter, EntryId, Row, Scope, Section};

const USUAL_BYTES: usize = 8 << 10;

pub(super) struct Sidebar<'a> {
    pub scope: Scope<'a>,
    pub page: EntryId,
    pub address: &'a str,
    pub language: LanguageId,
    pub hrefs: &'a Hrefs,
}

/// The way from one page to others, which is the same in every language.
#[derive(Default)]
pub(super) struct Hrefs(RefCell<HashMap<EntryId, Rc<str>, foldhash::fast::FixedState>>);

/// The breadcrumb for each page that has others below it, in one language.
#[derive(Default)]
pub(super) struct Crumbs(Mutex<HashMap<EntryId, Value>>);

impl Sidebar<'_> {
    /// Returns no markup for no rows.
    pub(super) fn to_html(&self, rows: &[Row], sections: &[Section<'_>]) -> String {
        if rows.is_empty() {
            return String::new();
        }
        let mut html = String::with_capacity(USUAL_BYTES);
        // Beside tabs, only the reader's section is shown, unless that is a single page.
        let is_branch = |section: &&Section<'_>| !matches!(section.rows, [Row::Chapter { inside, .. }] if inside.is_empty());
        html.push_str("<ul>");
        if sections.iter().filter(is_branch).any(|it| it.is_open) {
            for section in sections {
                let mark = if section.is_open {
                    " data-tab=\"open\""
                } else {
                    " data-tab=\"closed\""
                };
                self.items(&mut html, section.rows, mark);
            }
        } else {
            self.items(&mut html, rows, "");
        }
        html + "</ul>"
    }

    /// Returns the variable `tabs`. A section that leads nowhere, such as a draft, has no tab.
    pub(super) fn tabs(&self, sections: &[Section<'_>]) -> Value {
        let chapter = |row: &Row| match row {
            Row::Chapter { id, .. } => Some(&self.scope.index.navigation.book.chapters[*id]),
            Row::More(_) => None,
        };
        let tab = |section: &Section<'_>| {
            let mut chapters = section.rows.iter().filter_map(chapter);
            let first = chapters.clone().next()?;
            let href = match &first.kind {
                NavKind::External(url) => url.clone(),
                _ => self
                    .href(chapters.find_map(|it| it.first_page)?)
                    .to_string(),
            };
            Some(table([
                ("href", href.into()),
                ("html", self.label(first)),
                ("is_current", section.is_open.into()),
            ]))
        };
        Vec::from_iter(sections.iter().filter_map(tab)).into()
    }

    /// Returns links to the pages above this one. Each but the home page has the `label` that the sidebar gives it.
    pub(super) fn breadcrumbs(&self, crumbs: &Crumbs) -> Value {
        let (index, navigation) = (self.scope.index, &self.scope.index.navigation);
        let crumb = |&id: &EntryId| {
            let link = link(self.scope, id, self.language);
            let mut link = link.into_map().unwrap_or_default();
            if let Some(chapter) = navigation
                .book
                .chapter_of(id)
                .filter(|_| id != index.home())
            {
                let label = self.label(&navigation.book.chapters[chapter]);
                link.insert("label".into(), label);
            }
            Value::from(link)
        };
        let mut crumbs = crumbs.0.lock().unwrap_or_else(PoisonError::into_inner);
        let shared = |id: &EntryId| crumbs.entry(*id).or_insert_with_key(crumb).clone();
        Vec::from_iter(navigation.places[self.page].ancestors.iter().map(shared)).into()
    }

    /// Returns none for a site without tabs.
    pub(super) fn sections<'a>(&self, rows: &'a [Row]) -> Vec<Section<'a>> {
        let has_tabs = self.scope.project.settings.frame.has_tabs;
        self.scope.index.sections(if has_tabs { rows } else { &[] })
    }

    /// Each item gets `attributes`.
    fn items(&self, html: &mut String, rows: &[Row], attributes: &str) {
        let scope = self.scope;
        for row in rows {
            html.extend(["<li", attributes]);
            match row {
                Row::Chapter {
                    id,
                    is_open,
                    inside,
                } => {
                    let chapter = &scope.index.navigation.book.chapters[*id];
                    self.chapter(html, chapter, *is_open, inside);
                }
                Row::More(page) => {
                    let words = scope.project.languages[self.language].word("frame.more");
                    let (href, words) = (self.href(*page), escape(&words));
                    let _ = write!(html, r#" class="more"><a href="{href}">{words}</a></li>"#);
                }
            }
        }
    }

    /// Continues the opening tag of an item.
    fn chapter(&self, html: &mut String, chapter: &Chapter, is_open: bool, inside: &[Row]) {
        // A branch that is left out is entered through its first page.
        let is_cut = inside.is_empty() && !chapter.children.is_empty();
        let link = match &chapter.kind {
            NavKind::External(url) => Some(escape(url).into()),
            NavKind::Page(_) => chapter.first_page.map(|page| self.href(page)),
            _ => chapter
                .first_page
                .filter(|_| is_cut)
                .map(|page| self.href(page)),
        };
        html.push_str(match (&chapter.kind, &link) {
            (NavKind::Part, _) => r#" class="part">"#,
            (NavKind::Separator, _) => r#" class="separator" aria-hidden="true">"#,
            (_, None) if inside.is_empty() => r#" class="draft">"#,
            _ if is_cut => r#" class="cut">"#,
            _ => ">",
        });
        let numbered_label = |html: &mut String| {
            if !chapter.number.is_empty() {
                let number = String::from_iter(chapter.number.iter().map(|it| format!("{it}.")));
                html.extend([r#"<span class="number">"#, &number, "</span> "]);
            }
            self.push_label(html, chapter);
        };
        if let Some(href) = &link {
            html.extend([r#"<a href=""#, href]);
            html.push_str(match chapter.page == Some(self.page) {
                true => r#"" aria-current="page">"#,
                false => r#"">"#,
            });
            numbered_label(html);
            html.push_str("</a>");
        } else if inside.is_empty() {
            numbered_label(html);
        }
        if !inside.is_empty() {
            let [start, end] = match link {
                Some(_) => [r#"<span class="visually-hidden">"#, "</span>"],
                None => ["", ""],
            };
            let open = if is_open { " open" } else { "" };
            html.extend(["<details", open, "><summary>", start]);
            numbered_label(html);
            html.extend([end, "</summary><ul>"]);
            self.items(html, inside, "");
            html.push_str("</ul></details>");
        }
        html.push_str("</li>");
    }

    fn label(&self, chapter: &Chapter) -> Value {
        let mut html = String::new();
        self.push_label(&mut html, chapter);
        Value::safe_string(&html)
    }

    /// Words that are not translated are marked with their own language.
    fn push_label(&self, html: &mut String, chapter: &Chapter) {
        let label = &chapter.labels[self.language];
        let entries = &self.scope.index.entries;
        let title = chapter
            .page
            .map(|page| &entries[page].heads[self.language].title);
        let text = match title.filter(|title| !title.pieces.is_empty() && title.text == label.text)
        {
            Some(title) => title.to_html(&mut Default::default()).into(),
            None => escape(&label.text),
        };
        if label.written_in == self.language || text.is_empty() {
            return html.push_str(&text);
        }
        let locale = &self.scope.project.languages[label.written_in].locale;
        let (tag, direction) = (locale.tag(), locale.direction());
        html.extend([
            r#"<span lang=""#,
            tag,
            r#"" dir=""#,
            direction,
            r#"">"#,
            &text,
            "</span>",
        ]);
    }

    fn href(&self, page: EntryId) -> Rc<str> {
        let scope = self.scope;
        let address = || scope.address(&scope.index.entries[page], self.language);
        let href = || url::relative(self.address, &address()).into();
        self.hrefs
            .0
            .borrow_mut()
            .entry(page)
            .or_insert_with(href)
            .clone()
    }
}

//! Writes the nested lists of a page's sidebar.

use std::fmt::Write;

use crate::base::text::escape;
use crate::locale::LanguageId;
use crate::project::NavKind;
use crate::resolve::{Chapter, EntryId, Row, Scope};

pub(super) struct Sidebar<'a> {
    pub scope: Scope<'a>,
    pub page: EntryId,
    pub language: LanguageId,
    /// The way from the page to the site's root.
    pub root: &'a str,
}

impl Sidebar<'_> {
    /// Returns no markup for no rows.
    pub(super) fn to_html(&self, rows: &[Row]) -> String {
        let mut html = String::new();
        if !rows.is_empty() {
            self.list(&mut html, rows);
        }
        html
    }

    fn list(&self, html: &mut String, rows: &[Row]) {
        let scope = self.scope;
        html.push_str("<ul>");
        for row in rows {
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
                    let _ = write!(
                        html,
                        r#"<li class="more"><a href="{href}">{words}</a></li>"#
                    );
                }
            }
        }
        html.push_str("</ul>");
    }

    fn chapter(&self, html: &mut String, chapter: &Chapter, is_open: bool, inside: &[Row]) {
        let mut label = self.label(chapter);
        if !chapter.number.is_empty() {
            let number = String::from_iter(chapter.number.iter().map(|part| format!("{part}.")));
            label.insert_str(0, &format!(r#"<span class="number">{number}</span> "#));
        }
        // A branch that is left out is entered through its first page.
        let is_cut = inside.is_empty() && !chapter.children.is_empty();
        let link = match (
            &chapter.kind,
            chapter.page.or(chapter.first_page.filter(|_| is_cut)),
        ) {
            (NavKind::External(url), _) => Some(format!(r#"href="{}""#, escape(url))),
            (_, Some(page)) if chapter.page == Some(self.page) => {
                Some(format!(r#"href="{}" aria-current="page""#, self.href(page)))
            }
            (_, page) => page.map(|page| format!(r#"href="{}""#, self.href(page))),
        };
        html.push_str(match (&chapter.kind, &link) {
            (NavKind::Part, _) => r#"<li class="part">"#,
            (NavKind::Separator, _) => r#"<li class="separator" aria-hidden="true">"#,
            (_, None) if inside.is_empty() => r#"<li class="draft">"#,
            _ if is_cut => r#"<li class="cut">"#,
            _ => "<li>",
        });
        let open = if is_open { " open" } else { "" };
        let _ = match link {
            Some(link) if inside.is_empty() => write!(html, "<a {link}>{label}</a>"),
            Some(link) => write!(
                html,
                r#"<a {link}>{label}</a><details{open}><summary><span class="visually-hidden">{label}</span></summary>"#
            ),
            None if inside.is_empty() => write!(html, "{label}"),
            None => write!(html, "<details{open}><summary>{label}</summary>"),
        };
        if !inside.is_empty() {
            self.list(html, inside);
            html.push_str("</details>");
        }
        html.push_str("</li>");
    }

    /// Words that are not translated are marked with their own language.
    fn label(&self, chapter: &Chapter) -> String {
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
            return text.to_string();
        }
        let locale = &self.scope.project.languages[label.written_in].locale;
        let (tag, direction) = (locale.tag(), locale.direction());
        format!(r#"<span lang="{tag}" dir="{direction}">{text}</span>"#)
    }

    fn href(&self, page: EntryId) -> String {
        let entry = &self.scope.index.entries[page];
        self.root.to_owned() + &self.scope.url(entry, self.language)
    }
}

//! Chooses the part of the book that one page's sidebar shows. Its size does not grow with the site's.

use super::book::{Book, ChapterId, ROOT};
use super::index::{EntryId, Index};
use crate::project::NavKind;

/// A book of up to this many chapters is shown whole, with the other branches folded.
const WHOLE_BOOK: usize = 200;
/// In a larger book, a longer list is cut to this many chapters around the reader's place.
/// One that an author wrote out is cut only past `WHOLE_BOOK`.
const LONGEST_LIST: usize = 50;

pub(crate) enum Row {
    Chapter {
        id: ChapterId,
        /// The reader's page is this chapter, or lies inside it.
        is_open: bool,
        /// This is empty for a closed branch of a large book.
        inside: Vec<Row>,
    },
    /// Stands for the chapters that were cut from a list, and leads to the page that lists them all,
    /// or to the nearest of them where the order is written out.
    More(EntryId),
}

/// A section of the book: a part with the chapters under its title, or else a chapter at the top.
pub(crate) struct Section<'a> {
    pub rows: &'a [Row],
    /// It holds the reader's page.
    pub is_open: bool,
}

impl Index<'_> {
    /// Divides the top rows of a sidebar.
    pub(crate) fn sections<'a>(&self, mut rows: &'a [Row]) -> Vec<Section<'a>> {
        let kind = |row: &Row| match row {
            Row::Chapter { id, .. } => Some(&self.navigation.book.chapters[*id].kind),
            Row::More(_) => None,
        };
        let is_inside = |row: &&Row| !matches!(kind(row), Some(NavKind::Part | NavKind::Separator));
        let mut sections = Vec::new();
        while let [first, rest @ ..] = rows {
            let inside = match kind(first) {
                Some(NavKind::Part) => rest.iter().take_while(is_inside).count(),
                _ => 0,
            };
            let (own, later) = rows.split_at(1 + inside);
            let is_open = own
                .iter()
                .any(|row| matches!(row, Row::Chapter { is_open: true, .. }));
            sections.push(Section { rows: own, is_open });
            rows = later;
        }
        sections
    }

    /// Returns no rows for a page that has no sidebar.
    pub(crate) fn sidebar(&self, page: EntryId) -> Vec<Row> {
        if !self.navigation.places[page].has_sidebar {
            return Vec::new();
        }
        let book = &self.navigation.book;
        let chapter = book.chapter_of(page).unwrap_or(ROOT);
        let trail: Vec<ChapterId> = book.trail(chapter).collect();
        rows(book, ROOT, &trail, self.home())
    }
}

/// `listed_on` is the nearest page above that lists the chapters inside `parent`.
fn rows(book: &Book, parent: ChapterId, trail: &[ChapterId], listed_on: EntryId) -> Vec<Row> {
    let is_whole = book.chapters.len() - 1 <= WHOLE_BOOK;
    let listed_on = book.chapters[parent].page.unwrap_or(listed_on);
    let chapters = &book.chapters[parent].children;
    let length = if is_whole || (book.is_written && chapters.len() <= WHOLE_BOOK) {
        chapters.len()
    } else {
        chapters.len().min(LONGEST_LIST)
    };
    // The ids rise in reading order.
    let here = trail.iter().find_map(|id| chapters.binary_search(id).ok());
    let start = here.unwrap_or(0).saturating_sub(length / 2);
    let start = start.min(chapters.len() - length);

    let first_page = |id: &ChapterId| book.chapters[*id].first_page;
    let more = |nearest: Option<EntryId>| {
        Row::More(nearest.filter(|_| book.is_written).unwrap_or(listed_on))
    };
    let mut shown = Vec::with_capacity(length);
    if start > 0 {
        shown.push(more(chapters[..start].iter().rev().find_map(first_page)));
    }
    for &id in &chapters[start..start + length] {
        let is_open = trail.contains(&id);
        let inside = if is_open || is_whole {
            rows(book, id, trail, listed_on)
        } else {
            Vec::new()
        };
        shown.push(Row::Chapter {
            id,
            is_open,
            inside,
        });
    }
    if start + length < chapters.len() {
        shown.push(more(chapters[start + length..].iter().find_map(first_page)));
    }
    shown
}

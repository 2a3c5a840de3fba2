//! Divides a language's pages into parts, each of which Pagefind indexes by itself.
//!
//! Pagefind holds about 70 bytes for each byte of text that it is given, and a reader fetches a file from every part.
//! So the number of parts and their size both grow with the square root of the text.

use std::borrow::Cow;

use xxhash_rust::xxh3::xxh3_64;

use super::{PageText, Searched, terms, text};
use crate::base::url;

/// Four times this much text makes two parts, and nine times makes three.
const ONE_PART_BYTES: usize = 768 << 10;
/// The terms of a heading are given this often, which makes them count for more.
const HEADING_WEIGHT: usize = 4;

pub(super) struct Page<'a> {
    /// The address from the site's root.
    address: String,
    pub text: Cow<'a, PageText>,
    /// The other languages that show this page untranslated.
    pub missing_in: Vec<String>,
}

/// All that Pagefind gets to see of a page.
#[derive(Hash)]
pub(super) struct Record {
    /// The page's address, with the name of the file of its text as the query.
    pub url: String,
    pub title: String,
    pub terms: String,
    pub missing_in: Vec<String>,
}

/// Returns the pages that have any text, in a fixed order, since Pagefind numbers them as they come.
pub(super) fn pages_of<'a>(site: Searched<'a>, tag: &str) -> Vec<Page<'a>> {
    let folder = format!("{tag}/");
    let files = site.files.range(folder.clone()..);
    let mut pages = Vec::new();
    for (path, contents) in files.take_while(|(path, _)| path.starts_with(&folder)) {
        let text = match site.texts.get(path) {
            Some(text) => Cow::Borrowed(text),
            None if path.ends_with(".html") => {
                Cow::Owned(text::blocks(contents.held().unwrap_or_default()).into())
            }
            None => continue,
        };
        if text.sections().is_empty() {
            continue;
        }
        let is_missing_in = |other: &&&str| {
            let theirs = site.texts.get(&format!("{other}{}", &path[tag.len()..]));
            theirs.is_some_and(|text| text.sections().is_empty())
        };
        let others = site.languages.strip_prefix(&[tag]).unwrap_or_default();
        let as_folder = path
            .strip_suffix("index.html")
            .filter(|folder| folder.ends_with('/'));
        pages.push(Page {
            address: url::encode(as_folder.unwrap_or(path)),
            text,
            missing_in: (others.iter().filter(is_missing_in))
                .map(|other| other.to_lowercase())
                .collect(),
        });
    }
    pages
}

/// A page's part follows from its address, so that an edit or a new page changes one part alone.
pub(super) fn divide(pages: Vec<Page<'_>>) -> Vec<Vec<Page<'_>>> {
    let bytes: usize = pages.iter().map(|page| page.text.len()).sum();
    let count = (bytes / ONE_PART_BYTES).isqrt().max(1);
    let mut parts: Vec<Vec<Page<'_>>> = (0..count).map(|_| Vec::new()).collect();
    for page in pages {
        let part = xxh3_64(page.address.as_bytes()) % count as u64;
        parts[part as usize].push(page);
    }
    parts
}

impl Page<'_> {
    /// `language` is the first part of a tag, and `text_name` names the file of the page's text.
    pub(super) fn record(&self, language: &str, text_name: &str) -> Record {
        let sections = self.text.sections();
        let mut terms = String::with_capacity(self.text.len());
        for section in sections {
            for _ in 0..HEADING_WEIGHT {
                terms::write(&section.heading, language, &mut terms);
            }
            terms::write(&section.text, language, &mut terms);
        }
        Record {
            url: format!("{}?{text_name}", self.address),
            title: sections[0].heading.to_string(),
            terms,
            missing_in: self.missing_in.clone(),
        }
    }
}

//! The index of one language.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::json;

use super::chunks::{self, Series};
use super::format::{self, File};
use super::page::Section;
use super::postings::Postings;
use super::stems::Stems;
use super::{FOLDER, PageText, shards};
use crate::base::url;
use crate::locale::tag::primary;

pub(super) struct Page<'a> {
    /// The path within its language's folder.
    pub file: &'a str,
    /// The address from that folder.
    pub address: String,
    pub text: PageText,
}

pub(super) struct Part {
    /// Names the file that lists the others.
    pub name: String,
    pub files: Vec<File>,
    language: String,
    /// Their names stand for all of the text.
    texts: Vec<Series>,
}

/// Where a page lies tells what it is, as in `guides/docker/`. So each page gets one more section, numbered after the
/// real ones of all pages. Its heading is the last name of the address, and its text the folders with their titles.
fn addresses_as_sections(pages: &[Page<'_>]) -> Vec<Section> {
    let folders = pages.iter().map(|page| split(&page.address).0);
    let mut titles: HashMap<&str, &str> = folders.map(|folder| (folder, "")).collect();
    for page in pages {
        if let Some(title) = titles.get_mut(page.address.trim_end_matches('/')) {
            *title = &page.text.sections()[0].heading;
        }
    }
    let section = |page: &Page<'_>| {
        let (folders, name) = split(&page.address);
        let mut text = url::decode(folders);
        // A folder's own page has the folder's title too, or the pages under it would come before it.
        for (slash, _) in page.address.match_indices('/') {
            text.extend(["\n", titles.get(&page.address[..slash]).unwrap_or(&"")]);
        }
        Section {
            id: String::new(),
            heading: url::decode(name),
            text,
        }
    };
    pages.iter().map(section).collect()
}

/// Returns the folders of an address and its last name.
fn split(address: &str) -> (&str, &str) {
    let path = address.trim_end_matches(".html").trim_end_matches('/');
    path.rsplit_once('/').unwrap_or(("", path))
}

impl Part {
    /// Indexes the pages, unless one of the `earlier` parts was made from the same.
    pub(super) fn of(tag: &str, pages: &[Page<'_>], earlier: &[Arc<Self>]) -> Arc<Self> {
        let mut files = Vec::new();
        let texts = chunks::cut(pages, &mut files);
        let is_same = |part: &&Arc<Self>| part.language == tag && part.texts == texts;
        if let Some(part) = earlier.iter().find(is_same) {
            return part.clone();
        }

        let addresses = addresses_as_sections(pages);
        let sections = pages.iter().flat_map(|page| page.text.sections());
        let postings = Postings::of(&Vec::from_iter(sections.chain(&addresses)));
        let stems = Stems::of(&primary(tag).to_lowercase());
        let sizes = || postings.sizes.iter();
        let list = format::json(&json!({
            "language": tag,
            "pages": format::pack(pages.iter().map(|page| page.text.sections().len() as u32)),
            "headings": format::pack(sizes().map(|size| size.heading)),
            // Ranking needs only a rough length, and the root mostly fits one letter.
            "lengths": format::pack(sizes().map(|size| size.text.isqrt())),
            "texts": texts,
            "terms": shards::write(&postings, &stems, &mut files),
        }));
        let name = format::name(list.held());
        files.push((format!("{FOLDER}parts/{name}.json"), list));
        Arc::new(Self {
            name,
            files,
            language: tag.to_owned(),
            texts,
        })
    }
}

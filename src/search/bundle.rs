//! Indexes one part after another, and gathers the files that are published.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use super::indexer::{Entry, Fallible, Indexer};
use super::parts::{self, Page, Record};
use super::reuse::{self, Receipts};
use super::{ENTRY, Earlier, IndexFiles, LICENCE, RECORD, SCRIPT, Searched};
use crate::locale::tag::primary;

/// Pagefind's licence asks that its notice go with every copy of its files.
const NOTICE: &str = include_str!("../../licenses/pagefind.txt");

/// Pagefind's list of indexes, with what our script needs beside it.
#[derive(Default, Serialize)]
struct Contents {
    #[serde(flatten)]
    entry: Entry,
    /// For each language that lacks some pages, the language whose pages it shows in their place.
    sources: BTreeMap<String, String>,
}

pub(super) fn build(site: Searched<'_>, earlier: Earlier<'_>) -> Fallible<IndexFiles> {
    let indexer = Indexer::new()?;
    let (old_receipts, mut receipts) = (Receipts::read(earlier), Receipts::default());
    let (mut contents, mut files) = (Contents::default(), IndexFiles::new());
    for tag in site.languages {
        let pages = parts::pages_of(site, tag);
        let tag = tag.to_lowercase();
        for lacking in pages.iter().flat_map(|page| &page.missing_in) {
            contents.sources.insert(lacking.clone(), tag.clone());
        }
        for (number, pages) in parts::divide(pages).iter().enumerate() {
            let name = part_name(&tag, number);
            let records = records_of(pages, primary(&tag), &mut files)?;
            let input = reuse::input_digest(&records);
            let mut part = match old_receipts.redeem(&name, &input, earlier) {
                Some(part) => part,
                None => indexer.index(&name, records)?,
            };
            receipts.add(name, input, &part);
            contents.entry.languages.append(&mut part.entry.languages);
            contents.entry.rest = part.entry.rest;
            files.append(&mut part.files);
        }
    }
    if files.contains_key(SCRIPT) {
        files.insert(LICENCE.to_owned(), NOTICE.into());
        files.insert(RECORD.to_owned(), serde_json::to_vec(&receipts)?);
    }
    files.insert(ENTRY.to_owned(), serde_json::to_vec(&contents)?);
    Ok(files)
}

/// Pagefind takes each part for a language, so the later ones get a private subtag.
fn part_name(tag: &str, number: usize) -> String {
    match number {
        0 => tag.to_owned(),
        _ => format!("{tag}-x-part{number}"),
    }
}

/// Also adds each page's text to `files`, from which the script makes the excerpts.
fn records_of(pages: &[Page<'_>], language: &str, files: &mut IndexFiles) -> Fallible<Vec<Record>> {
    let prepare = |page: &Page<'_>| -> serde_json::Result<_> {
        let mut json = serde_json::to_vec(page.text.sections())?;
        json.shrink_to_fit();
        let name = format!("{:016x}", xxh3_64(&json));
        let record = page.record(language, &name);
        Ok((record, (format!("text/{name}.json"), json)))
    };
    let prepared: serde_json::Result<(Vec<_>, Vec<_>)> = pages.par_iter().map(prepare).collect();
    let (records, texts) = prepared?;
    files.extend(texts);
    Ok(records)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::{Texts, indexer};

    type Site = BTreeMap<String, crate::files::Contents>;

    fn site<T: AsRef<str>>(pages: &[(T, T)]) -> Site {
        let file = |(path, text): &(T, T)| {
            let html = format!("<main data-pagefind-body>{}</main>", text.as_ref());
            (path.as_ref().to_owned(), html.into_bytes().into())
        };
        pages.iter().map(file).collect()
    }

    fn rebuilt(files: &Site, languages: &[&str], earlier: &IndexFiles) -> IndexFiles {
        let site = Searched {
            files,
            texts: &Texts::new(),
            languages,
        };
        build(site, &|name| earlier.get(name).cloned()).unwrap()
    }

    fn built(site: &Site, languages: &[&str]) -> (IndexFiles, Entry) {
        let files = rebuilt(site, languages, &IndexFiles::new());
        let entry = serde_json::from_slice(&files[ENTRY]).unwrap();
        (files, entry)
    }

    fn listed(entry: &Entry) -> Vec<(&str, Option<&str>, usize)> {
        let parts = entry.languages.iter();
        parts
            .map(|(name, its)| (name.as_str(), its.wasm.as_deref(), its.page_count))
            .collect()
    }

    #[test]
    fn languages_share_what_they_can_and_nothing_else_is_published() {
        let site = site(&[
            ("ja/index.html", "石の山"),
            ("pt-BR/index.html", "pedras"),
            ("pt/a/index.html", "pedras"),
            ("pt/index.html", "pedras"),
            ("pt/notes.txt", "pedras"),
            ("uk/index.html", "купка"),
        ]);
        let (files, entry) = built(&site, &["pt", "pt-BR", "ja", "uk"]);
        assert_eq!(
            listed(&entry),
            [
                ("ja", None, 1),
                ("pt", Some("pt"), 2),
                ("pt-br", Some("pt"), 1),
                ("uk", None, 1)
            ]
        );
        let is_shared = |path: &&String| !path.contains(".pf_") && !path.starts_with("text/");
        let engines = ["wasm.pt.pagefind", "wasm.unknown.pagefind"];
        assert_eq!(
            Vec::from_iter(files.keys().filter(is_shared)),
            [&[LICENCE, ENTRY, SCRIPT, RECORD][..], &engines].concat()
        );
        assert_eq!(entry.rest["version"], indexer::VERSION);
    }

    #[test]
    fn a_site_without_words_gets_an_empty_list_and_no_script() {
        let site = site(&[("en/index.html", ""), ("de/index.html", "…")]);
        let (files, entry) = built(&site, &["en", "de", "fr"]);
        assert!(!files.contains_key(SCRIPT) && entry.languages.is_empty());
    }

    #[test]
    fn much_text_is_indexed_in_parts_that_have_every_page_once() {
        let page = |number| {
            let text = format!("heap{number} {}", "\u{1f3b2}".repeat(1 << 16));
            (format!("en/{number}/index.html"), text)
        };
        let (_, entry) = built(&site(&Vec::from_iter((0..17).map(page))), &["en"]);
        let [
            ("en", Some("en"), first),
            ("en-x-part1", Some("en"), second),
        ] = listed(&entry)[..]
        else {
            panic!("{:?}", listed(&entry));
        };
        assert_eq!(first + second, 17);
    }

    #[test]
    fn a_part_is_reused_only_while_its_words_and_files_are_the_same() {
        let old_site = site(&[("de/index.html", "Haufen"), ("en/index.html", "heap")]);
        let new_site = site(&[("de/index.html", "Haufen"), ("en/index.html", "stone")]);
        let languages = ["en", "de"];
        let (old, new) = (
            built(&old_site, &languages).0,
            built(&new_site, &languages).0,
        );
        assert!(rebuilt(&new_site, &languages, &old) == new);

        let searched = Searched {
            files: &new_site,
            texts: &Texts::new(),
            languages: &languages,
        };
        let pages = parts::pages_of(searched, "de");
        let input = reuse::input_digest(&records_of(&pages, "de", &mut IndexFiles::new()).unwrap());
        let can_reuse = |files: &IndexFiles| {
            let earlier = |name: &str| files.get(name).cloned();
            let receipts = Receipts::read(&earlier);
            receipts.redeem("de", &input, &earlier).is_some()
        };
        assert!(can_reuse(&old));
        let is_german = |name: &&String| name.contains("de_") || *name == RECORD;
        for name in old.keys().filter(is_german) {
            let mut damaged = old.clone();
            damaged.get_mut(name).unwrap().pop();
            assert!(!can_reuse(&damaged), "{name}");
        }
    }

    #[test]
    fn the_bytes_do_not_depend_on_the_threads() {
        // Words that differ only in their accents share an entry, and there are enough for several chunks.
        let word = |n: usize| {
            let stem = ["cote", "côte", "coté", "côté", "l’été", "łódź"][n % 6];
            format!("{stem}{}", n % 1013)
        };
        let page = |p: usize| {
            let words: Vec<_> = (0..600).map(|n| word(n * n + p * 31 + n)).collect();
            let html = format!("<h1>{}</h1>{}", word(p), words.join(" "));
            (format!("fr/{p}/index.html"), html)
        };
        let site = site(&Vec::from_iter((0..30).map(page)));
        let with = |threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
            pool.build().unwrap().install(|| built(&site, &["fr"]).0)
        };
        let first = with(1);
        let chunks = first.keys().filter(|path| path.ends_with(".pf_index"));
        assert!(chunks.count() > 1);
        for threads in [3, 8] {
            assert!(with(threads) == first, "{threads} threads");
        }
    }
}

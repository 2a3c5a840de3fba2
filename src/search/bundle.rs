//! Runs Pagefind on one language after another, and keeps those of its files that our script loads.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::error::Error;

use pagefind::api::{PagefindIndex, SyntheticFile};
use serde::{Deserialize, Serialize};

use super::{FOLDER, Files, PageText, Texts, text, words};
use crate::base::url;

/// Pagefind's licence asks that its notice go with every copy of its files.
const LICENCE: &str = include_str!("../../licenses/pagefind.txt");
const ENTRY: &str = "pagefind-entry.json";

type IndexFiles = BTreeMap<String, Vec<u8>>;
type Fallible<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// Pagefind's list of indexes. Each run writes one with a single language.
#[derive(Default, Deserialize, Serialize)]
struct Entry {
    languages: BTreeMap<String, Listing>,
    #[serde(flatten)]
    rest: serde_json::Map<String, serde_json::Value>,
}

#[derive(Deserialize, Serialize)]
struct Listing {
    hash: String,
    /// Names the WebAssembly file with the language's stemmer, if there is one.
    wasm: Option<String>,
    page_count: usize,
}

pub(super) fn build(
    site: &Files,
    texts: &Texts,
    languages: &[&str],
) -> Fallible<Vec<(String, Vec<u8>)>> {
    // Pagefind panics without one.
    std::env::current_dir().map_err(|error| format!("there is no working folder ({error})"))?;
    let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    let (mut entry, mut kept) = (Entry::default(), IndexFiles::new());
    for tag in languages {
        keep(
            runtime.block_on(index_language(site, texts, tag))?,
            &mut entry,
            &mut kept,
        )?;
    }
    kept.insert(ENTRY.to_owned(), serde_json::to_vec(&entry)?);
    Ok(kept
        .into_iter()
        .map(|(name, bytes)| (format!("{FOLDER}{name}"), bytes))
        .collect())
}

async fn index_language(site: &Files, texts: &Texts, tag: &str) -> Fallible<IndexFiles> {
    let folder = format!("{tag}/");
    let mut index = PagefindIndex::new(None)?;
    // Pagefind numbers the pages as they come, so this order makes its output the same every time.
    for (path, html) in site
        .range(folder.clone()..)
        .take_while(|(path, _)| path.starts_with(&folder))
    {
        let text = match texts.get(path) {
            Some(text) => Cow::Borrowed(text),
            None if path.ends_with(".html") => {
                Cow::Owned(text::blocks(html.held().unwrap_or_default()).into())
            }
            None => continue,
        };
        if text.blocks().next().is_some() {
            let folder = path
                .strip_suffix("index.html")
                .filter(|folder| folder.ends_with('/'));
            let address = url::encode(folder.unwrap_or(path));
            index
                .add_html_file(None, Some(address), document(&text, tag))
                .await?;
        }
    }
    let named = |file: SyntheticFile| {
        (
            file.filename.to_string_lossy().replace('\\', "/"),
            file.contents,
        )
    };
    Ok(index.get_files().await?.into_iter().map(named).collect())
}

/// Returns all that Pagefind gets to see of a page. It weighs words by the level of their heading.
fn document(page: &PageText, tag: &str) -> String {
    let mut html = format!("<html lang=\"{tag}\"><body>");
    for (heading, text) in page.blocks() {
        let element = heading.map_or("p".to_owned(), |level| format!("h{level}"));
        html += &format!(
            "<{element}>{}</{element}>",
            crate::base::text::escape(&words::annotate(text, primary(tag)))
        );
    }
    html + "</body></html>"
}

/// Returns the language of a tag, such as `pt` for `pt-BR`.
fn primary(tag: &str) -> &str {
    tag.split('-').next().unwrap_or(tag)
}

/// Moves the files of one language that our script loads from `made` to `kept`.
fn keep(mut made: IndexFiles, entry: &mut Entry, kept: &mut IndexFiles) -> Fallible<()> {
    let mut take = |name: &str| {
        made.remove(name)
            .ok_or_else(|| format!("Pagefind did not write {name}"))
    };
    let own: Entry = serde_json::from_slice(&take(ENTRY)?)?;
    entry.rest = own.rest;
    // A language without a word to find has no listing.
    if let Some((language, mut listing)) = own.languages.into_iter().next() {
        let stemmer = listing.wasm.as_deref().unwrap_or("unknown");
        kept.insert(
            format!("wasm.{}.pagefind", primary(stemmer)),
            take(&format!("wasm.{stemmer}.pagefind"))?,
        );
        kept.insert("pagefind.js".to_owned(), take("pagefind.js")?);
        kept.insert("LICENSE.txt".to_owned(), LICENCE.into());
        listing.wasm = listing
            .wasm
            .as_deref()
            .map(|stemmer| primary(stemmer).to_owned());
        entry.languages.insert(language, listing);
    }
    let is_data = |name: &str| {
        [".pf_meta", ".pf_index", ".pf_fragment"]
            .iter()
            .any(|ending| name.ends_with(ending))
    };
    kept.extend(made.into_iter().filter(|(name, _)| is_data(name)));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn site(pages: &[(&str, &str)]) -> Files {
        let page = |text| {
            format!("<html><body><main data-pagefind-body>{text}</main></body></html>").into_bytes()
        };
        pages
            .iter()
            .map(|(path, text)| ((*path).to_owned(), page(text).into()))
            .collect()
    }

    fn built(site: &Files, languages: &[&str]) -> (IndexFiles, Entry) {
        let files: IndexFiles = build(site, &Texts::new(), languages)
            .unwrap()
            .into_iter()
            .collect();
        let entry = serde_json::from_slice(&files["pagefind/pagefind-entry.json"]).unwrap();
        (files, entry)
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
        let listed = entry
            .languages
            .iter()
            .map(|(tag, its)| (tag.as_str(), its.wasm.as_deref(), its.page_count));
        assert_eq!(
            listed.collect::<Vec<_>>(),
            [
                ("ja", None, 1),
                ("pt", Some("pt"), 2),
                ("pt-br", Some("pt"), 1),
                ("uk", None, 1)
            ]
        );
        let shared: Vec<_> = files
            .keys()
            .map(|path| &path[FOLDER.len()..])
            .filter(|it| !it.contains(".pf_"))
            .collect();
        assert_eq!(
            shared,
            [
                "LICENSE.txt",
                ENTRY,
                "pagefind.js",
                "wasm.pt.pagefind",
                "wasm.unknown.pagefind"
            ]
        );
    }

    #[test]
    fn a_site_without_words_gets_only_an_empty_list() {
        let (files, entry) = built(
            &site(&[("en/index.html", ""), ("de/index.html", "…")]),
            &["en", "de", "fr"],
        );
        assert_eq!((files.len(), entry.languages.len()), (1, 0));
    }

    #[test]
    fn the_bytes_do_not_depend_on_the_threads() {
        // Words that differ only in their accents share an entry, and there are enough for several chunks.
        let word = |n: usize| {
            format!(
                "{}{}",
                ["cote", "côte", "coté", "côté", "l’été", "łódź"][n % 6],
                n % 1013
            )
        };
        let page = |p: usize| {
            let words: Vec<_> = (0..600).map(|n| word(n * n + p * 31 + n)).collect();
            (
                format!("fr/{p}/index.html"),
                format!(
                    "<div data-pagefind-body><h1>{}</h1>{}",
                    word(p),
                    words.join(" ")
                ),
            )
        };
        let site: Files = (0..60)
            .map(page)
            .map(|(path, html)| (path, html.into_bytes().into()))
            .collect();
        let with = |threads| {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap()
                .install(|| built(&site, &["fr"]).0)
        };
        let first = with(1);
        assert!(
            first
                .keys()
                .filter(|path| path.ends_with(".pf_index"))
                .count()
                > 1
        );
        for threads in [1, 3, 8] {
            assert!(with(threads) == first, "{threads} threads");
        }
    }
}

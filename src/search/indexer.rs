//! Runs Pagefind on one part, and keeps those of its files that our script loads. No other file names the crate.

use std::collections::BTreeMap;
use std::error::Error;

use pagefind::api::{PagefindIndex, SyntheticFile};
use serde::{Deserialize, Serialize};
use tokio::runtime::Runtime;

use super::parts::Record;
use super::{ENTRY, IndexFiles, SCRIPT};
use crate::locale::tag::primary;

/// The version that Cargo.toml pins. Parts that another version made are not reused.
pub(super) const VERSION: &str = "1.6.0";
/// The filter that picks the pages which a language lacks.
const MISSING_IN: &str = "missing";
const DATA_ENDINGS: [&str; 4] = [".pf_meta", ".pf_index", ".pf_fragment", ".pf_filter"];

pub(super) type Fallible<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// Pagefind's list of indexes. Each run writes one with a single part.
#[derive(Clone, Default, Deserialize, Serialize)]
pub(super) struct Entry {
    pub languages: BTreeMap<String, Listing>,
    #[serde(flatten)]
    pub rest: serde_json::Map<String, serde_json::Value>,
}

#[derive(Clone, Deserialize, Serialize)]
pub(super) struct Listing {
    hash: String,
    /// Names the WebAssembly file with the language's stemmer, if there is one.
    pub wasm: Option<String>,
    pub page_count: usize,
}

/// The index of one part.
pub(super) struct Part {
    pub entry: Entry,
    pub files: IndexFiles,
}

pub(super) struct Indexer(Runtime);

impl Indexer {
    pub(super) fn new() -> Fallible<Self> {
        // With one thread, each part takes the memory that the last one gave back.
        let mut builder = tokio::runtime::Builder::new_current_thread();
        Ok(Self(builder.max_blocking_threads(1).build()?))
    }

    /// `name` is a language tag in lower case, which tells Pagefind what stemmer to use.
    pub(super) fn index(&self, name: &str, records: Vec<Record>) -> Fallible<Part> {
        // Pagefind panics without one.
        std::env::current_dir().map_err(|error| format!("there is no working folder ({error})"))?;
        let named = |file: SyntheticFile| {
            let name = file.filename.to_string_lossy().replace('\\', "/");
            (name, file.contents)
        };
        let files = self.0.block_on(run(name, records))?;
        keep(files.into_iter().map(named).collect())
    }
}

async fn run(name: &str, records: Vec<Record>) -> Fallible<Vec<SyntheticFile>> {
    let mut index = PagefindIndex::new(None)?;
    for record in records {
        let meta = BTreeMap::from([("title".to_owned(), record.title)]);
        let filters = (!record.missing_in.is_empty())
            .then(|| BTreeMap::from([(MISSING_IN.to_owned(), record.missing_in)]));
        let (url, terms, language) = (record.url, record.terms, name.to_owned());
        index
            .add_custom_record(url, terms, language, Some(meta), filters, None)
            .await?;
    }
    Ok(index.get_files().await?)
}

fn keep(mut made: IndexFiles) -> Fallible<Part> {
    let mut take = |name: &str| {
        made.remove(name)
            .ok_or_else(|| format!("Pagefind did not write {name}"))
    };
    let mut entry: Entry = serde_json::from_slice(&take(ENTRY)?)?;
    let mut files = IndexFiles::new();
    // A part without a word to find has no listing.
    if let Some(listing) = entry.languages.values_mut().next() {
        // All parts and variants of a language share one stemmer.
        let stemmer = listing.wasm.as_deref().unwrap_or("unknown");
        let engine = take(&format!("wasm.{stemmer}.pagefind"))?;
        files.insert(format!("wasm.{}.pagefind", primary(stemmer)), engine);
        files.insert(SCRIPT.to_owned(), take(SCRIPT)?);
        listing.wasm = listing.wasm.as_deref().map(|tag| primary(tag).to_owned());
    }
    made.retain(|name, _| DATA_ENDINGS.iter().any(|ending| name.ends_with(ending)));
    files.append(&mut made);
    Ok(Part { entry, files })
}

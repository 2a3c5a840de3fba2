//! Records what each part was made from, so that a later build can take it as it is.

use std::collections::BTreeMap;
use std::hash::Hash;

use serde::{Deserialize, Serialize};

use super::indexer::{self, Entry, Part};
use super::parts::Record;
use super::{Earlier, IndexFiles, RECORD};
use crate::base::digest::digest;

/// A receipt for each part, by its name. One that is lost or damaged only costs the time to index again.
#[derive(Default, Deserialize, Serialize)]
pub(super) struct Receipts(BTreeMap<String, Receipt>);

#[derive(Deserialize, Serialize)]
struct Receipt {
    input: String,
    /// The digest of the entry and the files, which shows whether they are still as they were made.
    output: String,
    entry: Entry,
    files: Vec<String>,
}

fn hex_digest(value: impl Hash) -> String {
    format!("{:032x}", digest(value))
}

pub(super) fn input_digest(records: &[Record]) -> String {
    hex_digest((indexer::VERSION, records))
}

fn output_digest(part: &Part) -> String {
    hex_digest((serde_json::to_string(&part.entry).ok(), &part.files))
}

impl Receipts {
    pub(super) fn read(earlier: Earlier<'_>) -> Self {
        let parse = |bytes: Vec<u8>| serde_json::from_slice(&bytes).ok();
        earlier(RECORD).and_then(parse).unwrap_or_default()
    }

    /// Returns the earlier part, if it was made from the same input and all its files are whole.
    pub(super) fn redeem(&self, name: &str, input: &str, earlier: Earlier<'_>) -> Option<Part> {
        let receipt = self.0.get(name).filter(|it| it.input == input)?;
        let read = |name: &String| Some((name.clone(), earlier(name)?));
        let files: Option<IndexFiles> = receipt.files.iter().map(read).collect();
        let part = Part {
            entry: receipt.entry.clone(),
            files: files?,
        };
        (output_digest(&part) == receipt.output).then_some(part)
    }

    pub(super) fn add(&mut self, name: String, input: String, part: &Part) {
        let receipt = Receipt {
            input,
            output: output_digest(part),
            entry: part.entry.clone(),
            files: part.files.keys().cloned().collect(),
        };
        self.0.insert(name, receipt);
    }
}

//! Counts and names the distinct sources and tables of weights behind a claim.

use std::collections::{BTreeMap, BTreeSet};

use super::Huffman;
use super::facts::{SpaceFacts, title};
use crate::locale::Language;
use crate::solvers::cases::inputs_read;
use crate::solvers::{Cases, FactPaths};

/// The facts that only describe a space. Reading one of them checks no code.
const DESCRIPTION: [&str; 5] = ["symbols", "max", "tables", "codes", "repeated"];

pub(super) fn sources_read(huffman: &Huffman, paths: &FactPaths, language: &Language) -> Cases {
    let mut known = BTreeSet::new();
    let mut sources = inputs_read(paths, "sources", &huffman.sources, &[]);
    sources.retain(|&source| known.insert((&source.text, Vec::from_iter(&source.weights))));
    Cases {
        count: sources.len() as u64,
        unit: "huffman.source_count",
        limits: sources
            .iter()
            .map(|source| title(source, language))
            .collect(),
    }
}

pub(super) fn tables_read(huffman: &Huffman, paths: &FactPaths, language: &Language) -> Cases {
    // Spaces with the same number of symbols are nested, so the largest holds all their tables.
    let mut largest = BTreeMap::new();
    for searched in inputs_read(paths, "spaces", &huffman.spaces, &DESCRIPTION) {
        let known = largest.entry(searched.space.symbols).or_insert(searched);
        if searched.space.max > known.space.max {
            *known = searched;
        }
    }
    let limit = |searched: &&SpaceFacts| {
        let values = [
            ("symbols", searched.space.symbols.into()),
            ("max", searched.space.max.into()),
        ];
        language.message("evidence.limits.weights", &values)
    };
    Cases {
        count: largest.values().map(|searched| searched.tally.tables).sum(),
        unit: "huffman.table_count",
        limits: largest.values().map(limit).collect(),
    }
}

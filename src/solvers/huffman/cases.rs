//! Counts and names the distinct sources and tables of weights behind a claim.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::Huffman;
use super::facts::{SpaceFacts, title};
use crate::base::ordering::Order as _;
use crate::locale::Language;
use crate::solvers::cases::inputs_read;
use crate::solvers::{Cases, FactPaths};

/// The facts that only describe a space. Reading one of them checks no code.
const DESCRIPTION: [&str; 5] = ["symbols", "max", "tables", "codes", "repeated"];

pub(super) fn sources_read(huffman: &Huffman, paths: &FactPaths, language: &Language) -> Cases {
    let mut known = HashSet::new();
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
    let mut largest = inputs_read(paths, "spaces", &huffman.spaces, &DESCRIPTION);
    largest.order_by_key(|searched| (searched.space.symbols, Reverse(searched.space.max)));
    largest.dedup_by_key(|searched| searched.space.symbols);
    let limit = |searched: &&SpaceFacts| {
        let values = [
            ("symbols", searched.space.symbols.into()),
            ("max", searched.space.max.into()),
        ];
        language.message("evidence.limits.weights", &values)
    };
    Cases {
        count: largest.iter().map(|searched| searched.tally.tables).sum(),
        unit: "huffman.table_count",
        limits: largest.iter().map(limit).collect(),
    }
}

//! Counts the distinct sources and tables of weights behind a claim.

use std::collections::{BTreeMap, BTreeSet};

use super::Huffman;
use crate::solvers::FactPaths;
use crate::solvers::cases::inputs_read;

/// The facts that describe a space, and say nothing of its codes.
const DESCRIPTION: [&str; 5] = ["symbols", "max", "tables", "codes", "repeated"];

pub(super) fn sources_read(huffman: &Huffman, paths: &FactPaths) -> u64 {
    let distinct: BTreeSet<_> = inputs_read(paths, "sources", &huffman.sources, &[])
        .into_iter()
        .map(|source| (&source.text, Vec::from_iter(&source.weights)))
        .collect();
    distinct.len() as u64
}

pub(super) fn tables_read(huffman: &Huffman, paths: &FactPaths) -> u64 {
    // Spaces with the same number of symbols are nested, so the largest holds all their tables.
    let mut largest = BTreeMap::new();
    for searched in inputs_read(paths, "spaces", &huffman.spaces, &DESCRIPTION) {
        let tables = largest.entry(searched.space.symbols).or_insert(0);
        *tables = searched.tally.tables.max(*tables);
    }
    largest.values().sum()
}

//! Runs the `proofpress` program on sites in temporary folders, as its users do.

mod benchmark_example;
mod blocks;
mod cases;
mod catalogue;
mod commands;
mod commonmark;
mod crawl;
mod csv;
mod data;
mod diff;
mod errors;
mod expressions;
mod formats;
mod limits;
mod navigation;
mod our_claims;
mod own_cards;
mod own_site;
mod preview;
mod publishing;
mod saved_files;
mod search;
mod sharing;
mod stored_hashes;
mod support;
mod translating;

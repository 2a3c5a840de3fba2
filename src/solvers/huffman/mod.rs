//! Huffman coding: the shortest prefix code for a text or a table of weights.
//!
//! `input` checks the sources, `coding` builds and checks their codes, and `facts` names the
//! results. `forest` lays out the merges for `figures` and the `card`, and `label` makes blank
//! symbols visible. With `sources.word.text = "abracadabra"`, the fact `sources.word.total_bits` is
//! 23.

mod card;
mod cases;
mod coding;
mod facts;
mod figures;
mod forest;
mod input;
mod label;
mod tables;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;

use self::card::CardKeys;
use self::coding::WeightSpace;
use self::facts::{SourceFacts, SpaceFacts};
use self::figures::FigureKind;
use self::input::Input;
use self::tables::TableKind;
use super::{
    Card, Cases, FactPaths, SolverError, View, ViewKeys, Views, check_each, each_named, fail_on,
    named,
};
use crate::base::diagnostic::Diagnostic;
use crate::base::progress::Progress;
use crate::figure::{Figure, Table};
use crate::locale::Language;

pub(super) const NAME: &str = "huffman";

#[derive(Serialize)]
pub(crate) struct Huffman {
    sources: IndexMap<String, SourceFacts>,
    spaces: IndexMap<String, SpaceFacts>,
}

impl Huffman {
    pub(super) fn solve(input: Input, progress: &Progress) -> Result<Self, Vec<SolverError>> {
        if input.sources.is_empty() && input.spaces.is_empty() {
            let hint =
                "add a source, such as `sources.word = { text = \"abracadabra\" }` under `[input]`";
            return Err(SolverError::new("this module has nothing to encode", hint).into());
        }
        let mut errors = Vec::new();
        let sources = check_each("sources", input.sources, &mut errors, |source, name| {
            SourceFacts::solve(source.check(name)?, name)
        });
        let spaces = check_each(
            "spaces",
            input.spaces,
            &mut errors,
            input::SpaceInput::check,
        );
        fail_on(errors)?;
        let is_repeated = |place: usize| {
            let space = spaces[place];
            spaces.values().enumerate().any(|(other_place, other)| {
                let comes_first = other.max == space.max && other_place < place;
                other.symbols == space.symbols && (other.max > space.max || comes_first)
            })
        };
        let solve = |(place, (name, space)): (usize, (&String, &WeightSpace))| {
            (
                name.clone(),
                SpaceFacts::solve(*space, is_repeated(place), progress),
            )
        };
        let spaces = spaces.iter().enumerate().map(solve).collect();
        Ok(Self { sources, spaces })
    }

    fn source(&self, name: &str) -> Result<&SourceFacts, SolverError> {
        named(&self.sources, "source", name)
    }

    /// Returns the sources that the key `sources` lists, or all of them if the key is absent.
    fn chosen(&self, names: Option<&[String]>) -> Result<Vec<&SourceFacts>, SolverError> {
        let sources: Vec<&SourceFacts> = match names {
            Some(names) => each_named(&self.sources, "sources", "source", names)?,
            None => self.sources.values().collect(),
        };
        if sources.is_empty() {
            let hint = "name at least one of the module's `[input.sources]`";
            return Err(SolverError::new("there is no source to show", hint).at(&["sources"]));
        }
        Ok(sources)
    }
}

impl Views for Huffman {
    fn solver(&self) -> &'static str {
        NAME
    }

    fn figure(self: Arc<Self>, keys: ViewKeys<'_>) -> Result<View<Figure>, Diagnostic> {
        keys.bind(self, FigureKind::draw)
    }

    fn table(self: Arc<Self>, keys: ViewKeys<'_>) -> Result<View<Table>, Diagnostic> {
        keys.bind(self, TableKind::fill)
    }

    fn card(self: Arc<Self>, keys: ViewKeys<'_>) -> Result<View<Card>, Diagnostic> {
        keys.bind(self, CardKeys::export)
    }

    fn overview(&self, language: &Language) -> Option<Table> {
        (!self.spaces.is_empty()).then(|| tables::spaces(self, language))
    }

    fn cases(&self, paths: &FactPaths, language: &Language) -> Vec<Cases> {
        vec![
            cases::sources_read(self, paths, language),
            cases::tables_read(self, paths, language),
        ]
    }
}

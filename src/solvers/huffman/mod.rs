//! Huffman coding: the shortest prefix code for a text or a table of weights.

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

use indexmap::IndexMap;
use serde::Serialize;

use self::coding::WeightSpace;
use self::facts::{SourceFacts, SpaceFacts};
use super::{Card, Cases, FactPaths, SolverError, Topic, each_named, named};
use crate::base::progress::Progress;
use crate::figure::{Figure, Table};
use crate::locale::Language;

#[derive(Serialize)]
pub(crate) struct Huffman {
    sources: IndexMap<String, SourceFacts>,
    spaces: IndexMap<String, SpaceFacts>,
}

impl Topic for Huffman {
    const NAME: &'static str = "huffman";
    type Input = input::Input;
    type Figure = figures::FigureKind;
    type Table = tables::TableKind;
    type Card = card::CardKeys;

    fn solve(input: Self::Input, progress: &Progress) -> Result<Self, Vec<SolverError>> {
        if input.sources.is_empty() && input.spaces.is_empty() {
            let hint =
                "add a source, such as `sources.word = { text = \"abracadabra\" }` under `[input]`";
            return Err(vec![SolverError::new(
                "this module has nothing to encode",
                hint,
            )]);
        }
        let mut errors = Vec::new();
        let sources = check_each(input.sources, &mut errors, |source, name| {
            SourceFacts::solve(source.check(name)?, name)
        });
        let spaces = check_each(input.spaces, &mut errors, input::SpaceInput::check);
        if !errors.is_empty() {
            return Err(errors);
        }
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

    fn figure(&self, figure: &Self::Figure, language: &Language) -> Result<Figure, SolverError> {
        figure.draw(self, language)
    }

    fn table(&self, table: &Self::Table, language: &Language) -> Result<Table, SolverError> {
        table.fill(self, language)
    }

    fn card(&self, card: &Self::Card, language: &Language) -> Result<Card, SolverError> {
        card.export(self, language)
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

impl Huffman {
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

/// Returns the inputs that `check` accepts, and adds the errors of the others to `errors`.
fn check_each<Given, Valid>(
    inputs: IndexMap<String, Given>,
    errors: &mut Vec<SolverError>,
    check: impl Fn(Given, &str) -> Result<Valid, Vec<SolverError>>,
) -> IndexMap<String, Valid> {
    let mut checked = IndexMap::new();
    for (name, given) in inputs {
        match check(given, &name) {
            Ok(valid) => {
                checked.insert(name, valid);
            }
            Err(found) => errors.extend(found),
        }
    }
    checked
}

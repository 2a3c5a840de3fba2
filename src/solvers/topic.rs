//! The trait that each built-in solver implements.

use std::marker::PhantomData;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::contract::Contract;
use super::{Card, Cases, FactPaths, Registered, SolverError, Views};
use crate::base::diagnostic::suggest;
use crate::base::progress::Progress;
use crate::figure::{Figure, Table};
use crate::locale::Language;

/// The solution of a built-in solver. It serialises to the module's facts, and it can draw itself.
pub(crate) trait Topic: Serialize + Send + Sync + Sized + 'static {
    /// The solver's name, as in `solver = "nim"`. It also names the solver's section of `ui.toml`
    /// and the files of its card.
    const NAME: &'static str;
    /// The module's `[input]`.
    type Input: DeserializeOwned;
    /// An enum with a struct variant for each `kind` under `[figures.NAME]`; the other keys are its
    /// fields.
    type Figure: DeserializeOwned + Send + Sync;
    /// An enum with a struct variant for each `kind` under `[tables.NAME]`.
    type Table: DeserializeOwned + Send + Sync;
    /// The keys under `[cards.NAME]`.
    type Card: DeserializeOwned + Send + Sync;

    /// Solves the input, or returns all of its errors before allocating memory for the solution.
    fn solve(input: Self::Input, progress: &Progress) -> Result<Self, Vec<SolverError>>;

    fn figure(&self, figure: &Self::Figure, language: &Language) -> Result<Figure, SolverError>;

    fn table(&self, table: &Self::Table, language: &Language) -> Result<Table, SolverError>;

    fn card(&self, card: &Self::Card, language: &Language) -> Result<Card, SolverError>;

    /// Returns a table of what was searched, which the page shows under its evidence.
    fn overview(&self, language: &Language) -> Option<Table>;

    /// Counts and names the cases behind the facts at `paths`. A case in several inputs counts once.
    fn cases(&self, paths: &FactPaths, language: &Language) -> Vec<Cases>;

    /// Returns lines that help an author to see why a claim on the facts at `paths` is false.
    fn explain(&self, _paths: &FactPaths) -> Vec<String> {
        Vec::new()
    }

    /// Returns what to do about the empty fact with this dotted name.
    fn remedy_for_empty(&self, _name: &str) -> Option<String> {
        None
    }
}

/// Returns the built-in solver of the topic `T`.
pub(super) fn register<T: Topic>() -> Arc<dyn Registered> {
    Arc::new(BuiltIn::<T>(PhantomData))
}

/// The adapter from a [`Topic`] to the contract of all solvers.
struct BuiltIn<T>(PhantomData<T>);

impl<T: Topic> Contract for BuiltIn<T> {
    const NAME: &'static str = T::NAME;

    type Input = T::Input;
    type Output = T;

    fn compute(&self, input: T::Input, progress: &Progress) -> Result<T, Vec<SolverError>> {
        T::solve(input, progress)
    }

    fn views(topic: T) -> Option<Arc<dyn Views>> {
        Some(Arc::new(topic))
    }
}

/// Looks up the input that a figure names under `key`, as in `space = "three_heaps"`.
pub(crate) fn named<'a, T>(
    inputs: &'a indexmap::IndexMap<String, T>,
    key: &str,
    name: &str,
) -> Result<&'a T, SolverError> {
    inputs.get(name).ok_or_else(|| {
        SolverError::new(
            format!("the module's input has no {key} `{name}`"),
            suggest(name, inputs.keys().map(String::as_str)),
        )
        .at(&[key])
    })
}

/// Looks up the inputs that a figure lists under `key`, as in `positions = ["deal"]`. An error
/// message calls one such input a `noun`.
pub(crate) fn each_named<'a, T>(
    inputs: &'a indexmap::IndexMap<String, T>,
    key: &str,
    noun: &str,
    names: &[String],
) -> Result<Vec<&'a T>, SolverError> {
    let find = |(index, name): (usize, &String)| {
        named(inputs, noun, name).map_err(|error| error.at(&[key, &index.to_string()]))
    };
    names.iter().enumerate().map(find).collect()
}

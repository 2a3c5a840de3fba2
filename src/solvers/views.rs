//! The figures, tables and cards that a solver offers for its solution.

use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::{Cases, FactPaths, SolverError, Topic};
use crate::base::diagnostic::Diagnostic;
use crate::figure::{Figure, Table};
use crate::files::toml_text::{TomlText, Value};
use crate::locale::Language;

/// A figure, table or card whose keys have been read. Calling it draws it in one language.
pub(crate) type View<T> = Box<dyn Fn(&Language) -> Result<T, SolverError> + Send + Sync>;

/// A [`Topic`] with its types erased. `keys` is the view's own table in the module file `toml`.
pub(crate) trait Views: Send + Sync {
    /// Returns the name of the solver.
    fn solver(&self) -> &'static str;
    fn figure(
        self: Arc<Self>,
        toml: TomlText<'_>,
        keys: Value<'_>,
    ) -> Result<View<Figure>, Diagnostic>;
    fn table(
        self: Arc<Self>,
        toml: TomlText<'_>,
        keys: Value<'_>,
    ) -> Result<View<Table>, Diagnostic>;
    fn card(self: Arc<Self>, toml: TomlText<'_>, keys: Value<'_>)
    -> Result<View<Card>, Diagnostic>;
    /// Returns a table of what was searched, which the page shows under its evidence.
    fn overview(&self, language: &Language) -> Option<Table>;
    /// Counts and names the cases behind the facts at `paths`. A case in several inputs counts once.
    fn cases(&self, paths: &FactPaths, language: &Language) -> Vec<Cases>;
    /// Returns lines that help an author to see why a claim on the facts at `paths` is false.
    fn explain(&self, paths: &FactPaths) -> Vec<String>;
    /// Returns what to do about the empty fact with this dotted name.
    fn remedy_for_empty(&self, name: &str) -> Option<String>;
}

/// A method of the topic `T` that draws one kind of view.
type Draw<T, Keys, Drawn> = fn(&T, &Keys, &Language) -> Result<Drawn, SolverError>;

/// Reads a view's keys now, and returns a closure that draws the view later.
fn bind<T: Topic, Keys: DeserializeOwned + Send + Sync + 'static, Drawn: 'static>(
    topic: Arc<T>,
    toml: TomlText<'_>,
    keys: Value<'_>,
    draw: Draw<T, Keys, Drawn>,
) -> Result<View<Drawn>, Diagnostic> {
    let keys = toml.read(keys)?;
    Ok(Box::new(move |language| draw(&topic, &keys, language)))
}

impl<T: Topic> Views for T {
    fn solver(&self) -> &'static str {
        T::NAME
    }

    fn remedy_for_empty(&self, name: &str) -> Option<String> {
        Topic::remedy_for_empty(self, name)
    }

    fn figure(
        self: Arc<Self>,
        toml: TomlText<'_>,
        keys: Value<'_>,
    ) -> Result<View<Figure>, Diagnostic> {
        bind(self, toml, keys, <T as Topic>::figure)
    }

    fn table(
        self: Arc<Self>,
        toml: TomlText<'_>,
        keys: Value<'_>,
    ) -> Result<View<Table>, Diagnostic> {
        bind(self, toml, keys, <T as Topic>::table)
    }

    fn card(
        self: Arc<Self>,
        toml: TomlText<'_>,
        keys: Value<'_>,
    ) -> Result<View<Card>, Diagnostic> {
        bind(self, toml, keys, <T as Topic>::card)
    }

    fn overview(&self, language: &Language) -> Option<Table> {
        Topic::overview(self, language)
    }

    fn cases(&self, paths: &FactPaths, language: &Language) -> Vec<Cases> {
        Topic::cases(self, paths, language)
    }

    fn explain(&self, paths: &FactPaths) -> Vec<String> {
        Topic::explain(self, paths)
    }
}

/// The content of an interactive card.
pub(crate) struct Card {
    /// The variable `card` of `templates/cards/SOLVER.html`, which holds the first state.
    pub view: serde_json::Value,
    /// The tables or traces that `static/assets/cards/SOLVER.js` plays from.
    pub data: serde_json::Value,
}

//! What a built-in solver shows of its solution, beside the facts.

use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::{Cases, FactPaths, SolverError};
use crate::base::diagnostic::Diagnostic;
use crate::figure::{Figure, Table};
use crate::files::toml_text::{TomlText, Value};
use crate::locale::Language;

/// The solution of a built-in solver: it draws figures, tables and cards, and tells the evidence
/// what was searched.
pub(crate) trait Views: Send + Sync + 'static {
    /// Returns the solver's name, as in `solver = "nim"`. It also names the solver's section of
    /// `ui.toml` and the files of its card.
    fn solver(&self) -> &'static str;

    fn figure(self: Arc<Self>, keys: ViewKeys<'_>) -> Result<View<Figure>, Diagnostic>;

    fn table(self: Arc<Self>, keys: ViewKeys<'_>) -> Result<View<Table>, Diagnostic>;

    fn card(self: Arc<Self>, keys: ViewKeys<'_>) -> Result<View<Card>, Diagnostic>;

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

/// A figure, table or card whose keys have been read. Calling it draws it in one language.
pub(crate) type View<T> = Box<dyn Fn(&Language) -> Result<T, SolverError> + Send + Sync>;

/// The keys of one view in a module's file, such as those under `[figures.NAME]`.
pub(crate) struct ViewKeys<'a> {
    pub toml: TomlText<'a>,
    pub keys: Value<'a>,
}

impl ViewKeys<'_> {
    /// Reads the keys now, and returns a view that passes them to `draw` for each language.
    pub(super) fn bind<Keys: DeserializeOwned + Send + Sync + 'static, S: Views, T: 'static>(
        self,
        solution: Arc<S>,
        draw: fn(&Keys, &S, &Language) -> Result<T, SolverError>,
    ) -> Result<View<T>, Diagnostic> {
        let keys = self.toml.read(self.keys)?;
        Ok(Box::new(move |language| draw(&keys, &solution, language)))
    }
}

/// The content of an interactive card.
pub(crate) struct Card {
    /// The variable `card` of `templates/cards/SOLVER.html`, which holds the first state.
    pub view: serde_json::Value,
    /// The tables or traces that `static/assets/cards/SOLVER.js` plays from.
    pub data: serde_json::Value,
}

//! Solvers of any type behind one interface, which takes a module's TOML.

use std::marker::PhantomData;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::{Card, Cases, SolverError, Topic};
use crate::base::diagnostic::Diagnostic;
use crate::base::progress::Progress;
use crate::facts::Fact;
use crate::figure::{Figure, Table};
use crate::files::toml_text::{TomlText, Value, span_under};
use crate::locale::Language;

/// A figure, table or card whose keys are read, ready for any language.
pub(crate) type View<T> = Box<dyn Fn(&Language) -> Result<T, SolverError> + Send + Sync>;

pub(crate) trait Registered: Send + Sync {
    fn name(&self) -> &str;
    fn solve(
        &self,
        toml: TomlText<'_>,
        input: Value<'_>,
        progress: &Progress,
    ) -> Result<Solved, Vec<Diagnostic>>;
}

#[derive(Clone)]
pub(crate) struct Solved {
    pub facts: Fact,
    /// Built-in solvers draw what they solved.
    pub views: Option<Arc<dyn Views>>,
}

pub(crate) trait Views: Send + Sync {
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
    fn overview(&self, language: &Language) -> Option<Table>;
    fn cases(&self, group: &str, name: &str) -> Option<Cases>;
}

pub(super) struct BuiltIn<T>(pub PhantomData<T>);

impl<T: Topic> Registered for BuiltIn<T> {
    fn name(&self) -> &str {
        T::NAME
    }

    fn solve(
        &self,
        toml: TomlText<'_>,
        input: Value<'_>,
        progress: &Progress,
    ) -> Result<Solved, Vec<Diagnostic>> {
        let locate = |refusal: SolverError| {
            let span = span_under(&input, &refusal.keys);
            toml.locate(refusal.into(), span)
        };
        let topic = T::solve(toml.read(input.clone())?, progress)
            .map_err(|all| all.into_iter().map(locate).collect::<Vec<_>>())?;
        let facts =
            Fact::from_serialize(&topic).map_err(|error| toml.locate(error, input.span()))?;
        Ok(Solved {
            facts,
            views: Some(Arc::new(topic)),
        })
    }
}

impl From<SolverError> for Diagnostic {
    fn from(refusal: SolverError) -> Self {
        Self::error(refusal.code, refusal.message).hint(refusal.hint)
    }
}

type Draw<T, Keys, Drawn> = fn(&T, &Keys, &Language) -> Result<Drawn, SolverError>;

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

    fn cases(&self, group: &str, name: &str) -> Option<Cases> {
        Topic::cases(self, group, name)
    }
}

//! A module's `[figures]`, `[tables]` and `[cards]`: general kinds, or the solver's own.

use std::sync::Arc;

use indexmap::IndexMap;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::claims::Evaluator;
use super::{Card, cards, charts, tables};
use crate::base::diagnostic::{Code, Diagnostic, Report, nearest, suggest};
use crate::base::source::{Source, Span};
use crate::facts::Evaluated;
use crate::figure::{Figure, Table};
use crate::files::toml_text::{Sections, TomlText, Value};
use crate::locale::Language;
use crate::solvers::{SolverError, View, Views};

/// A page's labels for one figure or table.
pub(crate) type Labels = IndexMap<String, String>;

pub(super) type Draw<T> = Box<dyn Fn(&Language, &Labels) -> Result<T, SolverError> + Send + Sync>;

pub(crate) struct Exhibit<T> {
    draw: Draw<T>,
    /// The keys that a page may give labels for.
    pub label_keys: Vec<String>,
    key_spans: Vec<(String, Span)>,
}

/// An entry is `None` if its error is already reported.
pub(crate) struct Exhibits {
    pub figures: IndexMap<String, Option<Exhibit<Figure>>>,
    pub tables: IndexMap<String, Option<Exhibit<Table>>>,
    pub cards: IndexMap<String, Option<Exhibit<Card>>>,
}

impl<T: 'static> Exhibit<T> {
    pub(super) fn new(label_keys: Vec<String>, draw: Draw<T>) -> Self {
        Self {
            draw,
            label_keys,
            key_spans: Vec::new(),
        }
    }

    fn of_solver(view: View<T>) -> Self {
        Self::new(Vec::new(), Box::new(move |language, _| view(language)))
    }

    /// The error points into `module` if one of its keys is at fault, and nowhere otherwise.
    pub(crate) fn draw(
        &self,
        language: &Language,
        labels: &Labels,
        module: &Source,
    ) -> Result<T, Diagnostic> {
        (self.draw)(language, labels).map_err(|failure| {
            let span = self
                .key_spans
                .iter()
                .find(|(key, _)| failure.keys.first() == Some(key));
            let error = Diagnostic::from(failure);
            span.map_or_else(
                || error.clone(),
                |(_, span)| error.clone().at(module, span.clone()),
            )
        })
    }
}

impl Exhibits {
    pub(super) fn read(
        sections: &mut Sections<'_>,
        evaluator: &Evaluator<'_>,
        views: Option<&Arc<dyn Views>>,
        report: &mut Vec<Diagnostic>,
    ) -> Self {
        let toml = sections.toml;
        let figures = each(sections, "figures", report, |_, keys, report| {
            let kind = keys
                .get_ref()
                .get("kind")
                .and_then(|kind| kind.get_ref().as_str());
            match views.filter(|_| kind.is_some_and(|kind| nearest(kind, charts::KINDS).is_none()))
            {
                Some(views) => report
                    .keep(views.clone().figure(toml, by_kind(keys)))
                    .map(Exhibit::of_solver),
                None => charts::read(toml, keys, evaluator, report),
            }
        });
        let tables = each(sections, "tables", report, |_, keys, report| {
            match views.filter(|_| keys.get_ref().get("kind").is_some()) {
                Some(views) => report
                    .keep(views.clone().table(toml, by_kind(keys)))
                    .map(Exhibit::of_solver),
                None => tables::read(toml, keys, evaluator, report),
            }
        });
        let cards = each(sections, "cards", report, |name, keys, report| {
            cards::read(name, toml, keys, evaluator, views, report)
        });
        Self {
            figures,
            tables,
            cards,
        }
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.figures.contains_key(name)
            || self.tables.contains_key(name)
            || self.cards.contains_key(name)
    }

    /// Returns `Ok(None)` for one that failed. `kind` is "figure", "table" or "card".
    pub(crate) fn find<'a, T>(
        among: &'a IndexMap<String, Option<Exhibit<T>>>,
        kind: &str,
        name: &str,
    ) -> Result<Option<&'a Exhibit<T>>, Diagnostic> {
        among.get(name).map(Option::as_ref).ok_or_else(|| {
            let hint = match among.is_empty() {
                true => format!("add `[{kind}s.{name}]` to the module"),
                false => suggest(name, among.keys().map(String::as_str)),
            };
            Diagnostic::error(
                Code::UnknownName,
                format!("the module has no {kind} `{name}`"),
            )
            .hint(hint)
        })
    }
}

/// Evaluates the numbers of a chart or the rows of a table, which must come from the facts.
pub(super) fn evaluate_data(
    toml: TomlText<'_>,
    evaluator: &Evaluator<'_>,
    text: &Spanned<String>,
    report: &mut Vec<Diagnostic>,
) -> Option<Evaluated> {
    let evaluated = evaluator.evaluate(text, report)?;
    if evaluated.provenance.is_constant {
        report.push(toml.locate(shows_no_fact("this"), text.span()));
    }
    Some(evaluated)
}

pub(crate) fn shows_no_fact(subject: &str) -> Diagnostic {
    let message =
        format!("{subject} reads no fact, so it would show the same whatever the facts are");
    Diagnostic::error(Code::Expression, message)
        .hint("keep the numbers in a data file, and name them here; `proofpress facts MODULE` lists the facts")
}

fn each<'a, T>(
    sections: &mut Sections<'a>,
    section: &str,
    report: &mut Vec<Diagnostic>,
    read: impl Fn(&str, Value<'a>, &mut Vec<Diagnostic>) -> Option<Exhibit<T>>,
) -> IndexMap<String, Option<Exhibit<T>>> {
    let entries = sections
        .entries(section, report)
        .into_iter()
        .map(|(name, keys)| {
            let table = keys.get_ref().as_table().into_iter().flatten();
            let key_spans = table
                .map(|(key, value)| (key.get_ref().to_string(), value.span()))
                .collect();
            let exhibit = read(name.get_ref(), keys, report).map(|exhibit| Exhibit {
                key_spans,
                ..exhibit
            });
            (name.into_inner(), exhibit)
        });
    entries.collect()
}

/// Turns `{kind = "x", …}` into `{x = {…}}`: serde's own handling of such a tag would lose the spans.
fn by_kind(keys: Value<'_>) -> Value<'_> {
    let span = keys.span();
    let mut value = keys.into_inner();
    if let DeValue::Table(table) = &mut value
        && let Some(kind) = table.remove("kind")
    {
        let name = Spanned::new(
            kind.span(),
            kind.get_ref()
                .as_str()
                .unwrap_or_default()
                .to_owned()
                .into(),
        );
        value = DeValue::Table(DeTable::from_iter([(
            name,
            Spanned::new(span.clone(), value),
        )]));
    }
    Spanned::new(span, value)
}

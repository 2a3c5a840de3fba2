//! A module's *exhibits*: its `[figures]`, `[tables]` and `[cards]`.
//!
//! Each entry becomes an `Exhibit`, which is read once and drawn for each language. `charts`,
//! `tables` and `cards` read the general kinds, which work on any facts:
//! `tables.runs.rows = "rows"` is such a table. Any other `kind` is passed to the module's solver.

mod cards;
mod charts;
mod exhibit;
mod tables;

use std::sync::Arc;

use indexmap::IndexMap;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub(crate) use self::cards::Card;
pub(crate) use self::exhibit::{Exhibit, Labels, shows_no_fact};
pub(crate) use self::tables::table_of;
use crate::base::diagnostic::{Code, Diagnostic, Report, nearest, suggest};
use crate::figure::{Figure, Table};
use crate::files::toml_text::{Sections, TomlText, Value};
use crate::module::values::Evaluator;
use crate::solvers::{ViewKeys, Views};

/// A module's exhibits by name. An entry is `None` if it has an error, which is reported already.
pub(crate) struct Exhibits {
    pub figures: IndexMap<String, Option<Exhibit<Figure>>>,
    pub tables: IndexMap<String, Option<Exhibit<Table>>>,
    pub cards: IndexMap<String, Option<Exhibit<Card>>>,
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
                    .keep(views.clone().figure(by_kind(toml, keys)))
                    .map(Exhibit::of_solver),
                None => charts::read(toml, keys, evaluator, report),
            }
        });
        let tables = each(sections, "tables", report, |_, keys, report| {
            match views.filter(|_| keys.get_ref().get("kind").is_some()) {
                Some(views) => report
                    .keep(views.clone().table(by_kind(toml, keys)))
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

    /// Looks up an exhibit. Returns `Ok(None)` if it has an error of its own. `kind` is "figure",
    /// "table" or "card".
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
            let mut exhibit = read(name.get_ref(), keys, report);
            if let Some(exhibit) = &mut exhibit {
                exhibit.key_spans = key_spans;
            }
            (name.into_inner(), exhibit)
        });
    entries.collect()
}

/// Turns `{kind = "x", …}` into `{x = {…}}`, which serde reads as an enum. With serde's own
/// `tag = "kind"`, errors would lose their places.
fn by_kind<'a>(toml: TomlText<'a>, keys: Value<'a>) -> ViewKeys<'a> {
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
    let keys = Spanned::new(span, value);
    ViewKeys { toml, keys }
}

//! A module's `[cards]`: a solver's card, or the site's own over any facts.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::Deserialize;
use toml::Spanned;

use super::Exhibit;
use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::facts::Fact;
use crate::files::toml_text::{TomlText, Value};
use crate::module::values::Evaluator;
use crate::solvers::{self, ViewKeys, Views};

/// What a card shows.
pub(crate) enum Card {
    Solver {
        solver: &'static str,
        content: solvers::Card,
    },
    /// The data for the site's own template and script, which have the card's name.
    Own { name: String, data: Fact },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys<Data> {
    data: Data,
}

pub(super) fn read(
    name: &str,
    toml: TomlText<'_>,
    keys: Value<'_>,
    evaluator: &Evaluator<'_>,
    views: Option<&Arc<dyn Views>>,
    report: &mut Vec<Diagnostic>,
) -> Option<Exhibit<Card>> {
    if keys.get_ref().get("data").is_some() {
        let data = own_data(toml, keys, evaluator, report)?;
        let name = name.to_owned();
        let card = move || Card::Own {
            name: name.clone(),
            data: data.clone(),
        };
        return Some(Exhibit::new(Vec::new(), move |_, _| Ok(card())));
    }
    let Some(views) = views else {
        let error = Diagnostic::error(Code::MissingKey, "this card has no `data`").hint(
            "add `data = \"expression\"`; only the built-in solvers have cards that need none",
        );
        report.push(toml.locate(error, keys.span()));
        return None;
    };
    let solver = views.solver();
    let view = report.keep(views.clone().card(ViewKeys { toml, keys }))?;
    Some(Exhibit::new(Vec::new(), move |language, _| {
        view(language).map(|content| Card::Solver { solver, content })
    }))
}

/// Evaluates `data`, which is one expression or a table of them.
fn own_data(
    toml: TomlText<'_>,
    keys: Value<'_>,
    evaluator: &Evaluator<'_>,
    report: &mut Vec<Diagnostic>,
) -> Option<Fact> {
    if !keys.get_ref().get("data")?.get_ref().is_table() {
        let keys: Keys<Spanned<String>> = report.keep(toml.read(keys))?;
        return Some(evaluator.evaluate(&keys.data, report)?.fact);
    }
    let keys: Keys<IndexMap<String, Spanned<String>>> = report.keep(toml.read(keys))?;
    let mut evaluate = |(name, text)| Some((name, evaluator.evaluate(&text, report)?.fact));
    let entries: Vec<_> = keys.data.into_iter().map(&mut evaluate).collect();
    entries.into_iter().collect::<Option<_>>().map(Fact::table)
}

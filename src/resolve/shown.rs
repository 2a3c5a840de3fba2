//! What the pages show of each module. A private module gives away this, and nothing else.

use indexmap::{IndexMap, IndexSet};

use super::cited::Cited;
use super::element::Resolution;
use crate::facts::Fact;
use crate::module::Card;

/// Has an entry for each module that the pages rest on, by its name.
#[derive(Clone, Default)]
pub(crate) struct Shown(pub IndexMap<String, ShownParts>);

/// It stays empty for a module whose facts are all public.
#[derive(Clone, Default)]
pub(crate) struct ShownParts {
    /// The dotted names of the values that are printed.
    pub values: IndexSet<String>,
    /// The data of each exhibit, by its section in the module's JSON and its name.
    pub exhibits: IndexMap<(&'static str, String), Fact>,
}

impl Shown {
    pub(super) fn add_module(&mut self, name: &str) -> &mut ShownParts {
        self.0.entry(name.to_owned()).or_default()
    }

    pub(super) fn add_value(&mut self, cited: Cited<'_, '_>) {
        if !cited.outcome.public.has_all() {
            let parts = self.add_module(cited.module_name);
            parts.values.insert(cited.name.to_owned());
        }
    }

    pub(super) fn add_exhibit(&mut self, cited: Cited<'_, '_>, exhibit: &Resolution<'_>) {
        if !cited.outcome.public.has_all()
            && let Some((section, data)) = data_of(exhibit)
        {
            let exhibits = &mut self.add_module(cited.module_name).exhibits;
            exhibits.insert((section, cited.name.to_owned()), data);
        }
    }

    pub(super) fn has_value(&self, module: &str, path: &[String]) -> bool {
        let parts = self.0.get(module);
        parts.is_some_and(|parts| parts.values.contains(&path.join(".")))
    }

    /// Adds what another page shows.
    pub(crate) fn extend(&mut self, other: Self) {
        for (name, parts) in other.0 {
            let known = self.0.entry(name).or_default();
            known.values.extend(parts.values);
            known.exhibits.extend(parts.exhibits);
        }
    }
}

/// Returns the data that an exhibit puts on its page, and the section of the JSON that it goes in.
fn data_of(exhibit: &Resolution<'_>) -> Option<(&'static str, Fact)> {
    let texts = |texts: &[String]| Fact::List(texts.iter().map(|it| it.as_str().into()).collect());
    match exhibit {
        Resolution::Table(table) => {
            let rows = std::iter::once(&table.head).chain(&table.rows);
            Some(("$tables", Fact::List(rows.map(|row| texts(row)).collect())))
        }
        Resolution::Figure(figure) if figure.points().next().is_some() => {
            let points = figure.points().cloned();
            let points = points.map(|point| texts(&[point.series, point.x, point.value]));
            Some(("$figures", Fact::List(points.collect())))
        }
        // Without a script, the page holds only what the card's template prints.
        Resolution::Card {
            card,
            has_script: true,
            ..
        } => match &**card {
            Card::Own { data, .. } => Some(("$cards", data.clone())),
            Card::Solver { .. } => None,
        },
        _ => None,
    }
}

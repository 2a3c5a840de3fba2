//! What the pages show of the modules and the files. Whatever is private gives away this, and nothing else.

use std::collections::BTreeSet;

use indexmap::{IndexMap, IndexSet};

use super::citations::Cited;
use super::element::Resolution;
use super::links::{Destination, Link};
use crate::facts::Fact;
use crate::module::Card;

#[derive(Clone, Default)]
pub(crate) struct Shown {
    /// Has an entry for each module that the pages rest on, by its name.
    pub modules: IndexMap<String, ShownParts>,
    /// The address and the path of each file that is published because something links to it.
    pub attachments: BTreeSet<(String, String)>,
}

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
        self.modules.entry(name.to_owned()).or_default()
    }

    pub(super) fn add_link(&mut self, link: &Link<'_>) {
        let address = link.address.clone();
        match &link.target {
            Destination::File(file) => _ = self.attachments.insert((address, file.clone())),
            Destination::Facts(name) => _ = self.add_module(name),
            _ => {}
        }
    }

    pub(super) fn add_value(&mut self, cited: Cited<'_>) {
        if !cited.outcome.public.has_all() {
            let parts = self.add_module(cited.module_name);
            parts.values.insert(cited.name.to_owned());
        }
    }

    pub(super) fn add_exhibit(&mut self, cited: Cited<'_>, exhibit: &Resolution<'_>) {
        if !cited.outcome.public.has_all()
            && let Some((section, data)) = data_of(exhibit)
        {
            let exhibits = &mut self.add_module(cited.module_name).exhibits;
            exhibits.insert((section, cited.name.to_owned()), data);
        }
    }

    pub(super) fn has_value(&self, module: &str, path: &[String]) -> bool {
        let parts = self.modules.get(module);
        parts.is_some_and(|parts| parts.values.contains(&path.join(".")))
    }

    /// Adds what another page shows.
    pub(crate) fn extend(&mut self, other: Self) {
        self.attachments.extend(other.attachments);
        for (name, parts) in other.modules {
            let known = self.modules.entry(name).or_default();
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

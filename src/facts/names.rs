//! All the names that one module offers its page: the facts of its sources, and its values.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use super::{Definitions, Fact, FactTable, Provenance, Rankings, Typed};
use crate::base::diagnostic::{Code, Diagnostic, count, nearest, suggest};

/// Every name that a module's page may use.
#[derive(Clone, Default)]
pub(crate) struct Facts {
    /// The source's table of facts. Modules that read one data file share it.
    tree: Fact,
    /// The module's `[values]`, by name.
    pub values: IndexMap<String, Fact>,
    /// How each of the values was computed.
    pub provenance: HashMap<String, Provenance>,
    pub definitions: Definitions,
    /// Which items tie in the sorted lists among the values. It also covers the modules that this
    /// one reads.
    pub rankings: Rankings,
    /// The numbers typed into each value, and into each exhibit under a key such as `figures.NAME`.
    pub typed: HashMap<String, Vec<Typed>>,
    /// The names of the values whose error is already reported.
    pub failed: HashSet<String>,
}

impl Facts {
    pub(crate) fn new(tree: Fact) -> Self {
        Self {
            tree,
            ..Self::default()
        }
    }

    /// Records that `name` under `from` is the module `module`, and copies what the checks need to
    /// know about its values: their ties, definitions and typed numbers.
    pub(crate) fn inherit(&mut self, name: &str, module: &str, facts: &Self) {
        self.rankings.extend(&facts.rankings);
        self.definitions
            .modules
            .insert(name.to_owned(), facts.clone().into());
        let typed = facts
            .values
            .keys()
            .filter_map(|value| facts.typed.get(value))
            .flatten();
        let typed = typed.map(|typed| Typed {
            module: typed.module.clone().or_else(|| Some(module.to_owned())),
            ..typed.clone()
        });
        self.typed.insert(name.to_owned(), typed.collect());
    }

    /// Returns the top-level names: the source's facts, then the module's values.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (&str, &Fact)> {
        let from_source = self.tree.as_table().into_iter().flat_map(FactTable::iter);
        let all = from_source.chain(&self.values);
        all.map(|(name, fact)| (name.as_str(), fact))
    }

    /// Returns the source's table of facts, without the module's values.
    pub(crate) fn tree(&self) -> &Fact {
        &self.tree
    }

    pub(crate) fn root(&self, name: &str) -> Option<&Fact> {
        self.values.get(name).or_else(|| self.tree.child(name))
    }

    /// Returns whether the dotted `name` starts with a value that failed.
    pub(crate) fn has_failed(&self, name: &str) -> bool {
        name.split('.')
            .next()
            .is_some_and(|root| self.failed.contains(root))
    }

    /// Returns the fact of a dotted name, such as `rows.0.seconds`.
    pub(crate) fn look_up(&self, name: &str) -> Result<&Fact, Diagnostic> {
        let root = name.split('.').next().unwrap_or_default();
        let mut fact = self.root(root).ok_or_else(|| self.unknown_root(root))?;
        let mut found_length = root.len();
        for key in name.split('.').skip(1) {
            self.rankings.check_path(fact, &name[found_length + 1..])?;
            fact = fact
                .child(key)
                .ok_or_else(|| unknown_child(&name[..found_length], fact, key))?;
            found_length += 1 + key.len();
        }
        Ok(fact)
    }

    pub(super) fn unknown_root(&self, name: &str) -> Diagnostic {
        let hint = match nearest(name, self.entries().map(|(known, _)| known)) {
            Some(known) => format!("did you mean `{known}`?"),
            None => {
                "`proofpress facts MODULE` lists the names; they are the same in every language"
                    .into()
            }
        };
        Diagnostic::error(
            Code::UnknownName,
            format!("there is no value named `{name}`"),
        )
        .hint(hint)
    }

    pub(crate) fn to_table(&self) -> IndexMap<String, Fact> {
        let owned = |(name, fact): (&str, &Fact)| (name.to_owned(), fact.clone());
        self.entries().map(owned).collect()
    }

    /// Returns the tree as JSON, with the module's values at its top level.
    pub(crate) fn to_json(&self) -> Vec<u8> {
        let entries: IndexMap<_, _> = self.entries().collect();
        let mut json = serde_json::to_vec_pretty(&entries).unwrap_or_default();
        json.push(b'\n');
        json
    }
}

pub(super) fn unknown_child(path: &str, parent: &Fact, key: &str) -> Diagnostic {
    let hint = match (parent.as_table(), parent.as_list()) {
        (Some(table), _) => match nearest(key, table.keys().map(String::as_str)) {
            Some(known) => format!("did you mean `{path}.{known}`?"),
            None => suggest(key, table.keys().map(String::as_str)),
        },
        (_, Some(items)) => format!(
            "`{path}` is a list of {}, numbered from 0",
            count(items.len(), "item")
        ),
        _ => format!("`{path}` is {}, and has no parts", parent.kind()),
    };
    Diagnostic::error(
        Code::UnknownName,
        format!("there is no value named `{path}.{key}`"),
    )
    .hint(hint)
}

//! Follows what a claim read through the module's values, down to the facts of its source.

use std::collections::HashMap;

use crate::facts::{Fact, Reads};
use crate::solvers::FactPaths;

/// The facts that each of a module's values was computed from.
#[derive(Default)]
pub(super) struct ValueReads {
    values: HashMap<String, Read>,
}

struct Read {
    /// The table or list for which the value is only a shorter name. Reading a part of the value
    /// then reads just that part of it.
    alias_of: Option<Vec<String>>,
    /// Everything else that was read to compute the value.
    paths: FactPaths,
}

impl ValueReads {
    /// Records that computing the value `name` read `reads` and gave `value`.
    pub(super) fn record(&mut self, name: &str, value: &Fact, reads: &Reads) {
        let has_parts = value.as_table().is_some() || value.as_list().is_some();
        let alias_of = reads
            .iter()
            .find(|(_, fact)| has_parts && *fact == value)
            .map(|(path, _)| path);
        let others = reads.keys().filter(|path| Some(*path) != alias_of);
        let value_reads = Read {
            alias_of: alias_of.cloned(),
            paths: self.follow_all(others),
        };
        self.values.insert(name.to_owned(), value_reads);
    }

    /// Returns the paths of the source's facts behind `reads`.
    pub(super) fn paths(&self, reads: &Reads) -> FactPaths {
        self.follow_all(reads.keys())
    }

    fn follow_all<'a>(&self, paths: impl Iterator<Item = &'a Vec<String>>) -> FactPaths {
        let mut found = FactPaths::new();
        for path in paths {
            self.follow(path.clone(), &mut found);
        }
        found
    }

    fn follow(&self, path: Vec<String>, found: &mut FactPaths) {
        let Some(value) = self.values.get(&path[0]) else {
            found.insert(path);
            return;
        };
        found.extend(value.paths.iter().cloned());
        if let Some(original) = &value.alias_of {
            self.follow([original, &path[1..]].concat(), found);
        }
    }
}

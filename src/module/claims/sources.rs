//! Which files and programs a claim read, how many of their rows, and how they describe their own
//! cases.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::row_paths::step_into_rows;
use crate::facts::{Fact, Facts};
use crate::files::folder_and_name;
use crate::module::from::FromEntry;
use crate::module::source::FactSource;
use crate::solvers::FactPaths;

/// The key under which a table of facts says in words what its cases were.
const CASES: &str = "$cases";

/// A module's sources of facts.
pub(in crate::module) struct Sources<'a> {
    /// A built-in solver is left out, since it names its cases itself.
    pub main: Option<&'a FactSource>,
    pub from: &'a [FromEntry],
}

/// What the evidence calls a source.
#[derive(PartialEq, Eq, Hash)]
pub(crate) enum SourceName {
    File(String),
    Program,
}

/// What a claim read of one source.
pub(crate) struct SourceRead {
    pub name: SourceName,
    pub tables: Vec<RowsRead>,
    /// Each line of a `$cases`, with the table that it stands in.
    pub cases: Vec<(Fact, Fact)>,
}

/// What a claim read of one list of tables.
pub(crate) struct RowsRead {
    /// The list's dotted name within its source.
    pub name: String,
    pub count: usize,
    pub total: usize,
}

impl Sources<'_> {
    /// Returns the sources that hold some of `paths`, in the order of the module's file.
    pub(super) fn read(&self, paths: &FactPaths, facts: &Facts) -> Vec<SourceRead> {
        let is_in_from = |root: &str| self.from.iter().any(|entry| entry.name.get_ref() == root);
        let mut read = Vec::new();
        if let Some(source) = self.main {
            let own = paths.iter().map(Vec::as_slice);
            let own = own.filter(|path| facts.root(&path[0]).is_some() && !is_in_from(&path[0]));
            read.extend(SourceRead::new(source, own, facts.tree()));
        }
        for FromEntry { name, source, .. } in self.from {
            let own = paths.iter().filter(|path| path[0] == *name.get_ref());
            let tree = facts.root(name.get_ref()).unwrap_or(&Fact::Null);
            read.extend(SourceRead::new(source, own.map(|path| &path[1..]), tree));
        }
        read
    }
}

impl SourceRead {
    /// `paths` start within `tree`, the facts of `source`. Returns `None` if there are none.
    fn new<'a>(
        source: &FactSource,
        paths: impl Iterator<Item = &'a [String]>,
        tree: &Fact,
    ) -> Option<Self> {
        let paths = Vec::from_iter(paths);
        paths.first()?;
        let mut lists: IndexMap<_, HashSet<_>> = IndexMap::new();
        for step in paths.iter().filter_map(|path| step_into_rows(path, tree)) {
            let list = lists.entry((step.name, step.rows.len()));
            list.or_default().insert(step.row);
        }
        let tables = lists.into_iter().map(|((name, total), rows)| RowsRead {
            name,
            count: if rows.contains(&None) {
                total
            } else {
                rows.len()
            },
            total,
        });
        let file = |path: &str| SourceName::File(folder_and_name(path).1.to_owned());
        let name = match source {
            FactSource::Data(data) => file(&data.path),
            FactSource::Module(module) => file(&format!("{module}.json")),
            FactSource::Solver(_) | FactSource::Command(_) => SourceName::Program,
        };
        Some(Self {
            name,
            tables: tables.collect(),
            cases: cases_along(&paths, tree),
        })
    }
}

/// Returns the lines of `$cases` in each table that one of `paths` passes through or ends at.
///
/// The path `sorting.worst` gets those of the whole tree and of `sorting`, but not those of `searching`.
fn cases_along(paths: &[&[String]], tree: &Fact) -> Vec<(Fact, Fact)> {
    let (mut seen, mut lines) = (HashSet::new(), Vec::new());
    for path in paths {
        let inner = path.iter().scan(tree, |fact, key| {
            *fact = fact.child(key)?;
            Some(*fact)
        });
        for (depth, table) in std::iter::once(tree).chain(inner).enumerate() {
            if let Some(said) = table.child(CASES)
                && seen.insert(&path[..depth])
            {
                let said = said.as_list().unwrap_or(std::slice::from_ref(said));
                lines.extend(said.iter().map(|line| (line.clone(), table.clone())));
            }
        }
    }
    lines
}

//! The cases behind a claim: which of a solver's inputs it read, and how many cases these hold.

use indexmap::{IndexMap, IndexSet};

/// The paths of the solver's facts that a claim read, by itself or through values.
pub(crate) type FactPaths = IndexSet<Vec<String>>;

/// The distinct cases of one kind on which a claim was checked.
pub(crate) struct Cases {
    pub count: u64,
    /// A key of `ui.toml` whose word takes `{{ count }}`, as in "1,331 positions".
    pub unit: &'static str,
    /// Phrases that together name just these cases, such as "Every position with 3 heaps of 0 to 10".
    pub limits: Vec<String>,
}

/// Returns the inputs of `group` that `paths` lead into, each with the rest of its path:
/// `spaces.small.normal.lost` gives the space `small` and `normal.lost`. The path `spaces` alone
/// gives every space, with an empty rest.
pub(super) fn reads_of<'a, T>(
    paths: &'a FactPaths,
    group: &str,
    inputs: &'a IndexMap<String, T>,
) -> Vec<(&'a T, &'a [String])> {
    let mut reads = Vec::new();
    for path in paths {
        match path.as_slice() {
            [root] if root == group => reads.extend(inputs.values().map(|input| (input, &[][..]))),
            // Asking only for an input's keys or size reads none of its facts.
            [_, _, shape] if shape == "keys()" || shape == "size()" => {}
            [root, name, rest @ ..] if root == group => {
                reads.extend(inputs.get(name).map(|input| (input, rest)));
            }
            _ => {}
        }
    }
    reads
}

/// Returns the inputs of `group` whose results a claim read. `description` lists the facts that
/// only say what was searched, such as `max`. Reading one of those does not count.
pub(super) fn inputs_read<'a, T>(
    paths: &'a FactPaths,
    group: &str,
    inputs: &'a IndexMap<String, T>,
    description: &[&str],
) -> Vec<&'a T> {
    let is_result = |rest: &[String]| {
        rest.first()
            .is_none_or(|key| !description.contains(&key.as_str()))
    };
    let reads = reads_of(paths, group, inputs).into_iter();
    reads
        .filter(|(_, rest)| is_result(rest))
        .map(|(input, _)| input)
        .collect()
}

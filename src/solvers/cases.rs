//! The cases behind a claim: which of a solver's inputs it read, and how many those are.

use indexmap::{IndexMap, IndexSet};

use crate::facts::{Fact, Tuple};
use crate::locale::Language;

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

/// Returns the phrase that names single positions of a game with heaps, if there are any.
pub(super) fn single_positions(positions: Vec<Tuple>, language: &Language) -> Option<String> {
    let key = match positions.len() {
        0 => return None,
        1 => "evidence.limits.position",
        _ => "evidence.limits.positions",
    };
    let list = Fact::List(positions.into_iter().map(Fact::from).collect());
    Some(language.message(key, &[("positions", list)]))
}

/// Returns the phrase that names all positions of `heaps` heaps with up to `max` stones each.
pub(super) fn every_position(heaps: usize, max: u64, language: &Language) -> String {
    let values = [("heaps", heaps.into()), ("max", max.into())];
    language.message("evidence.limits.heaps", &values)
}

/// Returns an input of `group` for each path that leads into it, with the rest of that path. A
/// path that ends at the group has read all of its inputs whole.
pub(super) fn reads_of<'a, T>(
    paths: &'a FactPaths,
    group: &str,
    inputs: &'a IndexMap<String, T>,
) -> Vec<(&'a T, &'a [String])> {
    let mut reads = Vec::new();
    for path in paths {
        match path.as_slice() {
            [root] if root == group => reads.extend(inputs.values().map(|input| (input, &[][..]))),
            // Asking which facts an input has reads none of them.
            [_, _, shape] if shape == "keys()" || shape == "size()" => {}
            [root, name, rest @ ..] if root == group => {
                reads.extend(inputs.get(name).map(|input| (input, rest)));
            }
            _ => {}
        }
    }
    reads
}

/// Returns the inputs of `group` of which a result was read. The facts named in `description`
/// only say what was searched, so reading them checks no case.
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

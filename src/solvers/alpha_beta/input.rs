//! The module's `[input]` and its validation.

use std::fmt;

use indexmap::IndexMap;
use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::game::{Nested, Tree, census_steps};
use crate::base::limits;
use crate::solvers::{SolverError, named};

const MOST_LEAVES: usize = 1 << 24;
/// The limit on the number of orderings times the number of nodes.
const MOST_CENSUS_STEPS: u64 = 1 << 28;

// A written leaf takes two bytes, so the size of its file keeps a listed tree within the limit.
const _: () = assert!(limits::TEXT_BYTES / 2 <= MOST_LEAVES as u64);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Input {
    #[serde(default)]
    trees: IndexMap<String, TreeInput>,
    #[serde(default)]
    orderings: IndexMap<String, OrderingsInput>,
    #[serde(default)]
    growth: IndexMap<String, SeededInput>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TreeInput {
    leaves: Option<Nested>,
    branching: Option<i64>,
    depth: Option<i64>,
    seed: Option<i64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OrderingsInput {
    tree: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SeededInput {
    branching: i64,
    depth: i64,
    seed: i64,
}

/// The validated input, which is within every limit. No large tree has been built yet.
pub(super) struct Plan {
    pub trees: IndexMap<String, Planned>,
    pub orderings: IndexMap<String, Tree>,
    /// The deepest tree of each series.
    pub growth: IndexMap<String, Seeded>,
}

/// The description of a tree that has not been built yet.
pub(super) enum Planned {
    Listed { root: Nested, leaves: usize },
    Seeded(Seeded),
}

/// The parameters of a generated tree.
#[derive(Clone, Copy)]
pub(super) struct Seeded {
    pub branching: usize,
    pub depth: usize,
    seed: u64,
}

impl Input {
    pub(super) fn check(self) -> Result<Plan, Vec<SolverError>> {
        if self.trees.is_empty() && self.orderings.is_empty() && self.growth.is_empty() {
            let hint = "add one under [input.trees.NAME], such as `leaves = [[3, 12], [2, 4]]`";
            return Err(vec![SolverError::new("there is no tree to search", hint)]);
        }
        let mut faults = Faults::default();
        let mut trees = IndexMap::new();
for (name, input) in self.trees {
    let tree = faults.under(["trees", &name], |faults| input.check(faults));
    trees.insert(name, tree);
}
let mut orderings = IndexMap::new();
for (name, input) in self.orderings {
    let tree = faults.under(["orderings", &name], |faults| input.check(&trees, faults));
    if let Some(tree) = tree { orderings.insert(name, tree); }
}
let mut growth = IndexMap::new();
for (name, input) in self.growth {
    let deepest = faults.under(["growth", &name], |faults| input.check(1, faults));
    if let Some(deepest) = deepest { growth.insert(name, deepest); }
}
let trees = trees.into_iter().filter_map(|(name, tree)| Some((name, tree?))).collect();
        if faults.found.is_empty() { Ok(Plan { trees, orderings, growth }) } else { Err(faults.found) }
    }
}

/// Collects errors, and places each under the keys that were being checked when it was found.
#[derive(Default)]
struct Faults {
    keys: Vec<String>,
    found: Vec<SolverError>,
}

impl Faults {
    /// Runs `check` with `keys` appended to the current keys.
    fn under<T, const N: usize>(&mut self, keys: [&str; N], check: impl FnOnce(&mut Self) -> T) -> T {
        self.keys.extend(keys.map(str::to_owned));
        let checked = check(self);
        self.keys.truncate(self.keys.len() - N);
        checked
    }

    /// Records an error, and returns `None` for the value that failed.
    fn report<T>(&mut self, refusal: SolverError) -> Option<T> {
        let keys = [self.keys.as_slice(), &refusal.keys].concat();
self.found.push(SolverError { keys, ..refusal });
        None
    }

    fn at_least(&mut self, key: &str, given: i64, least: i64) -> Option<usize> {
        if given < least {
            let hint = format!("write a whole number from {least} up");
            return self.report(SolverError::new(format!("`{key}` cannot be {given}"), hint).at(&[key]));
        }
        Some(usize::try_from(given).unwrap_or(usize::MAX))
    }
}

impl TreeInput {
    fn check(self, faults: &mut Faults) -> Option<Planned> {
        const EITHER: &str = "give either `leaves = [[3, 12], [2, 4]]`, or all of `branching`, `depth` and `seed`";
        match (self.leaves, [self.branching, self.depth, self.seed]) {
            (Some(root), [None, None, None]) => {
                let leaves = faults.under(["leaves"], |faults| count_leaves(&root, 0, faults))?;
                Some(Planned::Listed { root, leaves })
            }
            (None, [Some(branching), Some(depth), Some(seed)]) => {
                SeededInput { branching, depth, seed }.check(0, faults).map(Planned::Seeded)
            }
            (Some(_), _) => faults.report(SolverError::new("this tree is both written out and generated", EITHER)),
            (None, [None, None, None]) => faults.report(SolverError::new("this tree has no `leaves`", EITHER)),
            (None, given) => {
                let missing = ["`branching`", "`depth`", "`seed`"].into_iter().zip(given).filter(|(_, n)| n.is_none());
                let missing: Vec<&str> = missing.map(|(key, _)| key).collect();
                faults.report(SolverError::new(format!("this tree has no {}", missing.join(" and no ")), EITHER))
            }
        }
    }
}

fn count_leaves(node: &Nested, level: usize, faults: &mut Faults) -> Option<usize> {
    match node {
        Nested::Leaf(_) => Some(1),
        Nested::Moves(_) if level == limits::NESTING => faults.report(too_deep()),
        Nested::Moves(moves) if moves.is_empty() => faults.report(SolverError::new(
            "this node is empty: it has no moves and no value",
            "write the score of a finished game as a number without brackets, or put moves between them",
        )),
        Nested::Moves(moves) => {
            let mut total = Some(0);
            for (index, child) in moves.iter().enumerate() {
                let leaves = faults.under([&index.to_string()], |faults| count_leaves(child, level + 1, faults));
                total = total.zip(leaves).map(|(total, leaves)| total + leaves);
            }
            total
        }
    }
}

fn too_deep() -> SolverError {
    let message = format!("this tree is nested deeper than the limit of {} levels", limits::NESTING);
    SolverError::limit(message, "make it shallower")
}

impl SeededInput {
    fn check(self, least_depth: i64, faults: &mut Faults) -> Option<Seeded> {
        let branching = faults.at_least("branching", self.branching, 1);
        let depth = faults.at_least("depth", self.depth, least_depth);
        let (branching, depth) = (branching?, depth?);
        let fits = |depth: &usize| branching.checked_pow(*depth as u32).is_some_and(|leaves| leaves <= MOST_LEAVES);
        let deepest = (1..=limits::NESTING).take_while(fits).count();
        if depth <= deepest {
            return Some(Seeded { branching, depth, seed: self.seed.cast_unsigned() });
        }
        if branching == 1 {
            return faults.report(too_deep().at(&["depth"]));
        }
        let message = format!("this tree has {branching}^{depth} leaves, past the limit of 2^24 ({MOST_LEAVES})");
        faults.report(match deepest {
            0 => SolverError::limit(message, "lower `branching`").at(&["branching"]),
            _ => SolverError::limit(message, format!("lower `depth` to {deepest}, or lower `branching`")).at(&["depth"]),
        })
    }
}

impl OrderingsInput {
    /// Builds the named tree if its orderings are few enough. A tree with errors of its own is
    /// `None` in `trees`, and is not reported again.
    fn check(self, trees: &IndexMap<String, Option<Planned>>, faults: &mut Faults) -> Option<Tree> {
        let planned = match named(trees, "tree", &self.tree) {
    Ok(planned) => planned.as_ref()?,
    Err(error) => return faults.report(error),
};
        // A tree of n leaves has at least 2^(n−1) orderings, so a large one is rejected without
        // being built.
        if planned.leaves() <= MOST_CENSUS_STEPS.ilog2() as usize {
    let tree = planned.grow();
    if census_steps(&tree).is_some_and(|steps| steps <= MOST_CENSUS_STEPS) { return Some(tree); }
}
            let message =
                format!("`{}` has too many orderings: the limit is 2^28 for orderings times nodes", self.tree);
            let hint = "take a smaller tree: 16 leaves fit, as branching 2 and depth 4 or as branching 4 and depth 2";
            faults.report(SolverError::limit(message, hint).at(&["tree"]))
    }
}

impl Plan {
    /// Returns the work for the progress bar: the leaves of all trees, plus the steps of all
    /// censuses.
    pub(super) fn steps(&self) -> u64 {
        let series = self.growth.values().flat_map(|deepest| deepest.series()).map(Seeded::leaves);
        let leaves = self.trees.values().map(Planned::leaves).chain(series);
let leaves: u64 = leaves.map(|leaves| leaves as u64).sum();
let censuses: u64 = self.orderings.values().filter_map(census_steps).sum();
leaves + censuses
    }
}

impl Planned {
    fn leaves(&self) -> usize {
        match self {
            Self::Listed { leaves, .. } => *leaves,
            Self::Seeded(seeded) => seeded.leaves(),
        }
    }

    pub(super) fn grow(&self) -> Tree {
        match self {
            Self::Listed { root, .. } => Tree::listed(root),
            Self::Seeded(seeded) => seeded.grow(),
        }
    }
}

impl Seeded {
    fn leaves(self) -> usize {
        self.branching.pow(self.depth as u32)
    }

    pub(super) fn grow(self) -> Tree {
        Tree::seeded(self.branching, self.depth, self.seed)
    }

    /// Returns the same parameters with every depth from 1 to their own.
    pub(super) fn series(self) -> impl Iterator<Item = Self> {
        (1..=self.depth).map(move |depth| Self { depth, ..self })
    }
}

/// This is written by hand, because an untagged enum would report an error at the whole tree
/// instead of at the faulty leaf.
impl<'de> Deserialize<'de> for Nested {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NodeVisitor)
    }
}

struct NodeVisitor;

impl<'de> Visitor<'de> for NodeVisitor {
    type Value = Nested;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number within the limit of 64 bits, or a list of moves in square brackets")
    }

    fn visit_i64<E>(self, value: i64) -> Result<Nested, E> {
        Ok(Nested::Leaf(value))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Nested, A::Error> {
        let mut moves = Vec::new();
while let Some(child) = list.next_element()? { moves.push(child); }
Ok(Nested::Moves(moves))
    }
}

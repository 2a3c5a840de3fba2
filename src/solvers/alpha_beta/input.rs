//! The module's `[input]` and its validation.

use std::fmt;

use indexmap::IndexMap;
use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::game::{GameTree, NestedTree, census_steps};
use crate::base::limits;
use crate::solvers::{SolverError, named};

const MAX_LEAVES: usize = 1 << 24;
/// The limit on the number of orderings times the number of nodes.
const MAX_CENSUS_STEPS: u64 = 1 << 28;

// A written leaf takes two bytes, so the size of its file keeps a listed tree within the limit.
const _: () = assert!(limits::TEXT_BYTES / 2 <= MAX_LEAVES as u64);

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
    leaves: Option<NestedTree>,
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
pub(super) struct Checked {
    pub trees: IndexMap<String, TreeSpec>,
    /// The name of the tree whose orderings are searched, and that tree.
    pub orderings: IndexMap<String, (String, GameTree)>,
    /// The deepest tree of each series.
    pub growth: IndexMap<String, SeededSpec>,
}

/// The description of a tree that has not been built yet.
pub(super) enum TreeSpec {
    Listed { root: NestedTree, leaves: usize },
    Seeded(SeededSpec),
}

/// The parameters of a generated tree.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct SeededSpec {
    pub branching: usize,
    pub depth: usize,
    seed: u64,
}

impl Input {
    pub(super) fn check(self) -> Result<Checked, Vec<SolverError>> {
        if self.trees.is_empty() && self.orderings.is_empty() && self.growth.is_empty() {
            let hint = "add one under [input.trees.NAME], such as `leaves = [[3, 12], [2, 4]]`";
            return Err(vec![SolverError::new("there is no tree to search", hint)]);
        }
        let mut errors = ErrorCollector::default();
        let mut trees = IndexMap::new();
        for (name, input) in self.trees {
            let tree = errors.under(["trees", &name], |errors| input.check(errors));
            trees.insert(name, tree);
        }
        let mut orderings = IndexMap::new();
        for (name, input) in self.orderings {
            let tree = errors.under(["orderings", &name], |errors| input.check(&trees, errors));
            if let Some(tree) = tree {
                orderings.insert(name, (input.tree, tree));
            }
        }
        let mut growth = IndexMap::new();
        for (name, input) in self.growth {
            let deepest = errors.under(["growth", &name], |errors| input.check(1, errors));
            if let Some(deepest) = deepest {
                growth.insert(name, deepest);
            }
        }
        let trees = trees
            .into_iter()
            .filter_map(|(name, tree)| Some((name, tree?)))
            .collect();
        if errors.found.is_empty() {
            Ok(Checked {
                trees,
                orderings,
                growth,
            })
        } else {
            Err(errors.found)
        }
    }
}

/// Collects errors, and places each under the keys that were being checked when it was found.
#[derive(Default)]
struct ErrorCollector {
    keys: Vec<String>,
    found: Vec<SolverError>,
}

impl ErrorCollector {
    /// Runs `check` with `keys` appended to the current keys.
    fn under<T, const N: usize>(
        &mut self,
        keys: [&str; N],
        check: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.keys.extend(keys.map(str::to_owned));
        let checked = check(self);
        self.keys.truncate(self.keys.len() - N);
        checked
    }

    /// Records an error, and returns `None` for the value that failed.
    fn report<T>(&mut self, error: SolverError) -> Option<T> {
        let keys = [self.keys.as_slice(), &error.keys].concat();
        self.found.push(SolverError { keys, ..error });
        None
    }

    fn at_least(&mut self, key: &str, given: i64, least: i64) -> Option<usize> {
        if given < least {
            let hint = format!("write a whole number from {least} up");
            return self
                .report(SolverError::new(format!("`{key}` cannot be {given}"), hint).at(&[key]));
        }
        Some(usize::try_from(given).unwrap_or(usize::MAX))
    }
}

impl TreeInput {
    fn check(self, errors: &mut ErrorCollector) -> Option<TreeSpec> {
        const EITHER: &str =
            "give either `leaves = [[3, 12], [2, 4]]`, or all of `branching`, `depth` and `seed`";
        match (self.leaves, [self.branching, self.depth, self.seed]) {
            (Some(root), [None, None, None]) => {
                let leaves = errors.under(["leaves"], |errors| count_leaves(&root, 0, errors))?;
                Some(TreeSpec::Listed { root, leaves })
            }
            (None, [Some(branching), Some(depth), Some(seed)]) => SeededInput {
                branching,
                depth,
                seed,
            }
            .check(0, errors)
            .map(TreeSpec::Seeded),
            (Some(_), _) => errors.report(SolverError::new(
                "this tree is both written out and generated",
                EITHER,
            )),
            (None, [None, None, None]) => {
                errors.report(SolverError::new("this tree has no `leaves`", EITHER))
            }
            (None, given) => {
                let missing = ["`branching`", "`depth`", "`seed`"]
                    .into_iter()
                    .zip(given)
                    .filter(|(_, n)| n.is_none());
                let missing: Vec<&str> = missing.map(|(key, _)| key).collect();
                errors.report(SolverError::new(
                    format!("this tree has no {}", missing.join(" and no ")),
                    EITHER,
                ))
            }
        }
    }
}

fn count_leaves(node: &NestedTree, level: usize, errors: &mut ErrorCollector) -> Option<usize> {
    match node {
        NestedTree::Leaf(_) => Some(1),
        NestedTree::Moves(_) if level == limits::NESTING => errors.report(too_deep()),
        NestedTree::Moves(moves) if moves.is_empty() => errors.report(empty_node()),
        NestedTree::Moves(moves) => {
            let mut total = Some(0);
            for (index, child) in moves.iter().enumerate() {
                let leaves = errors.under([&index.to_string()], |errors| {
                    count_leaves(child, level + 1, errors)
                });
                total = total.zip(leaves).map(|(total, leaves)| total + leaves);
            }
            total
        }
    }
}

fn empty_node() -> SolverError {
    let hint = "write the score of a finished game as a number without brackets, \
                or put moves between them";
    SolverError::new("this node is empty: it has no moves and no value", hint)
}

fn too_deep() -> SolverError {
    let message = format!(
        "this tree is nested deeper than the limit of {} levels",
        limits::NESTING
    );
    SolverError::limit(message, "make it shallower")
}

impl SeededInput {
    fn check(self, least_depth: i64, errors: &mut ErrorCollector) -> Option<SeededSpec> {
        let branching = errors.at_least("branching", self.branching, 1);
        let depth = errors.at_least("depth", self.depth, least_depth);
        // Both keys are checked before either error ends the check.
        let branching = branching?;
        let depth = depth?;
        let fits = |depth: &usize| {
            branching
                .checked_pow(*depth as u32)
                .is_some_and(|leaves| leaves <= MAX_LEAVES)
        };
        let deepest = (1..=limits::NESTING).take_while(fits).count();
        if depth <= deepest {
            return Some(SeededSpec {
                branching,
                depth,
                seed: self.seed.cast_unsigned(),
            });
        }
        if branching == 1 {
            return errors.report(too_deep().at(&["depth"]));
        }
        let message = format!(
            "this tree has {branching}^{depth} leaves, past the limit of 2^24 ({MAX_LEAVES})"
        );
        errors.report(match deepest {
            0 => SolverError::limit(message, "lower `branching`").at(&["branching"]),
            _ => SolverError::limit(
                message,
                format!("lower `depth` to {deepest}, or lower `branching`"),
            )
            .at(&["depth"]),
        })
    }
}

impl OrderingsInput {
    /// Builds the named tree if its orderings are few enough. A tree with errors of its own is
    /// `None` in `trees`, and is not reported again.
    fn check(
        &self,
        trees: &IndexMap<String, Option<TreeSpec>>,
        errors: &mut ErrorCollector,
    ) -> Option<GameTree> {
        let spec = match named(trees, "tree", &self.tree) {
            Ok(spec) => spec.as_ref()?,
            Err(error) => return errors.report(error),
        };
        // A tree of n leaves has at least 2^(n−1) orderings, so a large one is rejected without
        // being built.
        if spec.leaves() <= MAX_CENSUS_STEPS.ilog2() as usize {
            let tree = spec.build();
            if census_steps(&tree).is_some_and(|steps| steps <= MAX_CENSUS_STEPS) {
                return Some(tree);
            }
        }
        let message = format!(
            "`{}` has too many orderings: the limit is 2^28 for orderings times nodes",
            self.tree
        );
        let hint = "take a smaller tree: 16 leaves fit, \
                    as branching 2 and depth 4 or as branching 4 and depth 2";
        errors.report(SolverError::limit(message, hint).at(&["tree"]))
    }
}

impl Checked {
    /// Returns the work for the progress bar: the leaves of all trees, plus the steps of all
    /// censuses.
    pub(super) fn steps(&self) -> u64 {
        let series = self
            .growth
            .values()
            .flat_map(|deepest| deepest.series())
            .map(SeededSpec::leaves);
        let leaves = self.trees.values().map(TreeSpec::leaves).chain(series);
        let leaves: u64 = leaves.map(|leaves| leaves as u64).sum();
        let reordered = self.orderings.values().map(|(_, tree)| tree);
        let censuses: u64 = reordered.filter_map(census_steps).sum();
        leaves + censuses
    }
}

impl TreeSpec {
    fn leaves(&self) -> usize {
        match self {
            Self::Listed { leaves, .. } => *leaves,
            Self::Seeded(seeded) => seeded.leaves(),
        }
    }

    pub(super) fn seeded(&self) -> Option<SeededSpec> {
        match self {
            Self::Listed { .. } => None,
            Self::Seeded(seeded) => Some(*seeded),
        }
    }

    pub(super) fn build(&self) -> GameTree {
        match self {
            Self::Listed { root, .. } => GameTree::listed(root),
            Self::Seeded(seeded) => seeded.build(),
        }
    }
}

impl SeededSpec {
    fn leaves(self) -> usize {
        self.branching.pow(self.depth as u32)
    }

    pub(super) fn build(self) -> GameTree {
        GameTree::seeded(self.branching, self.depth, self.seed)
    }

    /// Returns the same parameters with every depth from 1 to their own.
    pub(super) fn series(self) -> impl Iterator<Item = Self> {
        (1..=self.depth).map(move |depth| Self { depth, ..self })
    }
}

/// This is written by hand, because an untagged enum would report an error at the whole tree
/// instead of at the faulty leaf.
impl<'de> Deserialize<'de> for NestedTree {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NodeVisitor)
    }
}

struct NodeVisitor;

impl<'de> Visitor<'de> for NodeVisitor {
    type Value = NestedTree;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            "a whole number within the limit of 64 bits, or a list of moves in square brackets",
        )
    }

    fn visit_i64<E>(self, value: i64) -> Result<NestedTree, E> {
        Ok(NestedTree::Leaf(value))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<NestedTree, A::Error> {
        let mut moves = Vec::new();
        while let Some(child) = list.next_element()? {
            moves.push(child);
        }
        Ok(NestedTree::Moves(moves))
    }
}

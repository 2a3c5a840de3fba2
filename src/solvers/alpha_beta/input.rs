//! The module's `[input]` and its validation.

use std::fmt;

use indexmap::IndexMap;
use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::game::{GameTree, NestedTree, census_steps};
use crate::base::limits;
use crate::solvers::{SolverError, both, check_each, fail_on, named};

const MAX_LEAVES: usize = 1 << 24;
/// The limit on the number of orderings times the number of nodes.
const MAX_CENSUS_STEPS: u64 = 1 << 28;

// A leaf takes at least two bytes of the module's file, so a tree that is written out cannot pass
// the limit.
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
        let mut errors = Vec::new();
        let declared = self.trees.keys().map(|name| (name.clone(), ())).collect();
        let trees = check_each("trees", self.trees, &mut errors, |tree, _| tree.check());
        let orderings = check_each("orderings", self.orderings, &mut errors, |input, _| {
            named(&declared, "tree", &input.tree)?;
            // A tree with an error of its own has been reported already.
            let spec = trees.get(&input.tree).ok_or_else(Vec::new)?;
            input.check(spec).map_err(Vec::from)
        });
        let growth = check_each("growth", self.growth, &mut errors, |deepest, _| {
            deepest.check(1)
        });
        fail_on(errors).map(|()| Checked {
            trees,
            orderings,
            growth,
        })
    }
}

fn at_least(key: &str, given: i64, least: i64) -> Result<usize, Vec<SolverError>> {
    if given < least {
        let hint = format!("write a whole number from {least} up");
        let error = SolverError::new(format!("`{key}` cannot be {given}"), hint);
        return Err(error.at(&[key]).into());
    }
    Ok(usize::try_from(given).unwrap_or(usize::MAX))
}

impl TreeInput {
    fn check(self) -> Result<TreeSpec, Vec<SolverError>> {
        const EITHER: &str =
            "give either `leaves = [[3, 12], [2, 4]]`, or all of `branching`, `depth` and `seed`";
        let problem = match (self.leaves, [self.branching, self.depth, self.seed]) {
            (Some(root), [None, None, None]) => {
                let mut errors = Vec::new();
                let leaves = count_leaves(&root, &mut vec!["leaves".to_owned()], &mut errors);
                return fail_on(errors).map(|()| TreeSpec::Listed { root, leaves });
            }
            (None, [Some(branching), Some(depth), Some(seed)]) => {
                let seeded = SeededInput {
                    branching,
                    depth,
                    seed,
                };
                return seeded.check(0).map(TreeSpec::Seeded);
            }
            (Some(_), _) => "is both written out and generated".to_owned(),
            (None, [None, None, None]) => "has no `leaves`".to_owned(),
            (None, given) => {
                let missing = ["`branching`", "`depth`", "`seed`"]
                    .into_iter()
                    .zip(given)
                    .filter(|(_, n)| n.is_none());
                let missing: Vec<&str> = missing.map(|(key, _)| key).collect();
                format!("has no {}", missing.join(" and no "))
            }
        };
        Err(SolverError::new(format!("this tree {problem}"), EITHER).into())
    }
}

/// Counts the leaves under `node`, and reports the nodes that are empty or too deep. `keys` lead to
/// `node`: `leaves`, and then an index for each level.
fn count_leaves(node: &NestedTree, keys: &mut Vec<String>, errors: &mut Vec<SolverError>) -> usize {
    let error = match node {
        NestedTree::Leaf(_) => return 1,
        NestedTree::Moves(_) if keys.len() > limits::NESTING => too_deep(),
        NestedTree::Moves(moves) if moves.is_empty() => empty_node(),
        NestedTree::Moves(moves) => {
            let mut leaves = 0;
            for (index, child) in moves.iter().enumerate() {
                keys.push(index.to_string());
                leaves += count_leaves(child, keys, errors);
                keys.pop();
            }
            return leaves;
        }
    };
    let keys = keys.clone();
    errors.push(SolverError { keys, ..error });
    0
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
    fn check(self, least_depth: i64) -> Result<SeededSpec, Vec<SolverError>> {
        let branching = at_least("branching", self.branching, 1);
        let (branching, depth) = both(branching, at_least("depth", self.depth, least_depth))?;
        let fits = |depth: &usize| {
            branching
                .checked_pow(*depth as u32)
                .is_some_and(|leaves| leaves <= MAX_LEAVES)
        };
        let deepest = (1..=limits::NESTING).take_while(fits).count();
        if depth <= deepest {
            return Ok(SeededSpec {
                branching,
                depth,
                seed: self.seed.cast_unsigned(),
            });
        }
        if branching == 1 {
            return Err(too_deep().at(&["depth"]).into());
        }
        let message = format!(
            "this tree has {branching}^{depth} leaves, past the limit of 2^24 ({MAX_LEAVES})"
        );
        let (key, hint) = match deepest {
            0 => ("branching", "lower `branching`".to_owned()),
            _ => (
                "depth",
                format!("lower `depth` to {deepest}, or lower `branching`"),
            ),
        };
        Err(SolverError::limit(message, hint).at(&[key]).into())
    }
}

impl OrderingsInput {
    /// Builds the named tree, if its orderings are few enough to search them all.
    fn check(self, spec: &TreeSpec) -> Result<(String, GameTree), SolverError> {
        // A tree of n leaves has at least 2^(n−1) orderings, so a large one is rejected without
        // being built.
        if spec.leaves() <= MAX_CENSUS_STEPS.ilog2() as usize {
            let tree = spec.build();
            if census_steps(&tree).is_some_and(|steps| steps <= MAX_CENSUS_STEPS) {
                return Ok((self.tree, tree));
            }
        }
        let message = format!(
            "`{}` has too many orderings: the limit is 2^28 for orderings times nodes",
            self.tree
        );
        let hint = "take a smaller tree: 16 leaves fit, \
                    as branching 2 and depth 4 or as branching 4 and depth 2";
        Err(SolverError::limit(message, hint).at(&["tree"]))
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

/// With serde's untagged enum, an error would point at the whole tree. This visitor lets it point
/// at the faulty leaf.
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

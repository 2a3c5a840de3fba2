//! Compares Huffman's code with every prefix code, on every table of weights in a space.

use serde::Serialize;

use super::{CodeTree, KraftSum, cost, entropy, fano, is_prefix_free};
use crate::base::ordering::distinct;
use crate::base::parallel;

pub(crate) const MAX_SYMBOLS: usize = 8;
const BATCH: usize = 256;
/// So many tables are in memory at once.
const ROUND: usize = 64 * BATCH;

/// Each symbol's depth in a code tree.
type Lengths = [u8; MAX_SYMBOLS];

/// Every table of `symbols` weights from 1 to `max`. Tables that differ only in order count once.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct WeightSpace {
    pub symbols: usize,
    pub max: u64,
}

/// The number of tables tried, and the number on which each check failed.
#[derive(Debug, Default, PartialEq, Serialize)]
pub(crate) struct CheckCounts {
    pub tables: u64,
    /// Huffman's cost is not the least of all codes.
    pub disagreements: u64,
    pub not_prefix_free: u64,
    /// The Kraft sum is not 1.
    pub incomplete: u64,
    /// The average length is below the entropy, or a whole bit above it.
    pub out_of_bounds: u64,
    pub fano_longer: u64,
}

impl WeightSpace {
    /// Returns the number of tables, or `None` if it overflows.
    pub(crate) fn size(self) -> Option<u64> {
        // The count is the binomial coefficient C(max + symbols − 1, symbols).
        let mut size = 1_u64;
        for taken in 0..self.symbols as u64 {
            size = size.checked_mul(self.max + taken)? / (taken + 1);
        }
        Some(size)
    }

    /// Returns the word lengths of every full binary code tree. Any other prefix code has a node
    /// with one child, and becomes shorter when that node is removed.
    pub(crate) fn candidates(self) -> Vec<Lengths> {
        // `trees` is indexed by a set of symbols, as a bit mask. A tree splits its set in two, and
        // has a subtree for each part.
        let mut trees: Vec<Vec<Lengths>> = vec![Vec::new()];
        for set in 1_usize..1 << self.symbols {
            let mut found = Vec::new();
            if set.is_power_of_two() {
                found.push([0; MAX_SYMBOLS]);
            }
            for part in (1..set).filter(|&part| part & set == part && part < set - part) {
                for left in &trees[part] {
                    let join = |right: &Lengths| {
                        std::array::from_fn(|at| left[at] + right[at] + (set >> at & 1) as u8)
                    };
                    found.extend(trees[set - part].iter().map(join));
                }
            }
            trees.push(distinct(found));
        }
        trees.pop().unwrap_or_default()
    }

    /// Checks every table of the space. `advance` receives the size of each finished batch.
    pub(crate) fn search(
        self,
        candidates: &[Lengths],
        advance: impl Fn(u64) + Sync,
    ) -> CheckCounts {
        let check = |batch: &[Vec<u64>]| {
            let each = batch.iter().map(|weights| {
                CheckCounts::of(weights, &CodeTree::new(weights).words(), candidates)
            });
            let tally = each.fold(CheckCounts::default(), CheckCounts::plus);
            advance(tally.tables);
            tally
        };
        let (mut tables, mut total) = (self.tables(), CheckCounts::default());
        while let round = Vec::from_iter(tables.by_ref().take(ROUND))
            && !round.is_empty()
        {
            let tallies = parallel::map(round.chunks(BATCH), check);
            total = tallies.into_iter().fold(total, CheckCounts::plus);
        }
        total
    }

    /// Returns every table of the space, each with its weights in ascending order.
    fn tables(self) -> impl Iterator<Item = Vec<u64>> {
        std::iter::successors(Some(vec![1; self.symbols]), move |table| {
            let raised = table.iter().rposition(|&weight| weight < self.max)?;
            let mut next = table.clone();
            next[raised..].fill(table[raised] + 1);
            Some(next)
        })
    }
}

impl CheckCounts {
    /// Checks the code `words` on one table of ascending weights.
    pub(super) fn of(weights: &[u64], words: &[String], candidates: &[Lengths]) -> Self {
        let cost_of = |lengths: &Lengths| {
            weights
                .iter()
                .zip(lengths)
                .map(|(w, &length)| w * u64::from(length))
                .sum()
        };
        let least: Option<u64> = candidates.iter().map(cost_of).min();
        let bits = cost(weights, words);
        let average = bits as f64 / weights.iter().sum::<u64>() as f64;
        let entropy = entropy(weights);
        Self {
            tables: 1,
            disagreements: (least.map(u128::from) != Some(bits)).into(),
            not_prefix_free: (!is_prefix_free(words)).into(),
            incomplete: (!KraftSum::of(words).is_one()).into(),
            out_of_bounds: (!(entropy..entropy + 1.0).contains(&average)).into(),
            fano_longer: least
                .is_some_and(|least| fano::cost(weights) > least)
                .into(),
        }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            tables: self.tables + other.tables,
            disagreements: self.disagreements + other.disagreements,
            not_prefix_free: self.not_prefix_free + other.not_prefix_free,
            incomplete: self.incomplete + other.incomplete,
            out_of_bounds: self.out_of_bounds + other.out_of_bounds,
            fano_longer: self.fano_longer + other.fano_longer,
        }
    }
}

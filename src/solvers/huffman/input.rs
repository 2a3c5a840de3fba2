//! The module's `[input]` and its validation.

use indexmap::IndexMap;
use serde::Deserialize;

use super::coding::{MAX_SYMBOLS, WeightSpace};
use super::label::visible;
use crate::solvers::{SolverError, fail_on};

/// The most tables of weights in a space.
const MAX_TABLES: u64 = 1 << 24;
/// The most comparisons for a space: its tables, times the codes tried on each.
const MAX_COMPARISONS: u64 = 1 << 32;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Input {
    #[serde(default)]
    pub(super) sources: IndexMap<String, SourceInput>,
    #[serde(default)]
    pub(super) spaces: IndexMap<String, SpaceInput>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SourceInput {
    weights: Option<IndexMap<String, i64>>,
    text: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SpaceInput {
    symbols: i64,
    max: i64,
}

/// A validated source. The sum of its weights is positive and fits a fact.
pub(super) struct Frequencies {
    pub weights: IndexMap<String, u64>,
    pub text: Option<String>,
}

impl SourceInput {
    pub(super) fn check(self, name: &str) -> Result<Frequencies, Vec<SolverError>> {
        let reject = |problem: &str, hint: &str| {
            Err(SolverError::new(format!("the source `{name}` {problem}"), hint).into())
        };
        let weights = match (self.weights, &self.text) {
            (Some(_), Some(_)) => {
                return reject("has both `weights` and `text`", "keep one of the two");
            }
            (Some(weights), None) => not_negative(weights)?,
            (None, text) => count(text.as_deref().unwrap_or_default()),
        };
        if weights.is_empty() {
            return reject(
                "has no symbols",
                "give it `weights = { a = 3, b = 1 }` or `text = \"abracadabra\"`",
            );
        }
        match weights.values().map(|&weight| u128::from(weight)).sum() {
            0 => reject(
                "has no weight but zero",
                "give at least one symbol a weight of 1 or more",
            ),
            total => fit_fact(total, "total weight", name).map(|_| Frequencies {
                weights,
                text: self.text,
            }),
        }
    }
}

fn count(text: &str) -> IndexMap<String, u64> {
    let mut counts = IndexMap::new();
    for symbol in text.chars() {
        *counts.entry(symbol).or_default() += 1;
    }
    counts
        .into_iter()
        .map(|(symbol, count)| (symbol.into(), count))
        .collect()
}

fn not_negative(weights: IndexMap<String, i64>) -> Result<IndexMap<String, u64>, Vec<SolverError>> {
    let reject = |(symbol, weight): (&String, &i64)| {
        let message = format!(
            "the symbol `{}` has the negative weight {weight}",
            visible(symbol)
        );
        SolverError::new(
            message,
            "a weight says how often a symbol occurs: write 0 or more",
        )
        .at(&["weights", symbol])
    };
    let negative = weights.iter().filter(|(_, weight)| **weight < 0);
    fail_on(negative.map(reject).collect())?;
    Ok(weights
        .into_iter()
        .map(|(symbol, weight)| (symbol, weight.unsigned_abs()))
        .collect())
}

/// Converts a sum over the source `name` to a number that a fact can hold. The error calls the sum
/// `what`.
pub(super) fn fit_fact(sum: u128, what: &str, name: &str) -> Result<u64, Vec<SolverError>> {
    i64::try_from(sum).map(i64::unsigned_abs).map_err(|_| {
        let message = format!(
            "the {what} of the source `{name}` is {sum}, past the limit of 64 bits ({})",
            i64::MAX
        );
        let hint =
            "divide all the weights by the same number: the code depends only on their ratios";
        vec![SolverError::limit(message, hint).at(&["weights"])]
    })
}

impl SpaceInput {
    pub(super) fn check(self, name: &str) -> Result<WeightSpace, Vec<SolverError>> {
        let Self { symbols, max } = self;
        let mut errors = Vec::new();
        let range = format!("write a number from 2 to {MAX_SYMBOLS}");
        if symbols < 2 {
            let message = format!("a space needs at least 2 symbols, and `{name}` has {symbols}");
            errors.push(SolverError::new(message, range).at(&["symbols"]));
        } else if symbols > MAX_SYMBOLS as i64 {
            let message = format!(
                "the space `{name}` has {symbols} symbols, past the limit of {MAX_SYMBOLS}"
            );
            errors.push(SolverError::limit(message, range).at(&["symbols"]));
        }
        if max < 1 {
            let message =
                format!("the weights of a space run from 1 to `max`, which is {max} in `{name}`");
            errors.push(SolverError::new(message, "write 1 or more").at(&["max"]));
        }
        fail_on(errors)?;
        let space = WeightSpace {
            symbols: symbols as usize,
            max: max.unsigned_abs(),
        };
        let limit = match space.size().filter(|&tables| tables <= MAX_TABLES) {
            None => format!("2^{} tables of weights", MAX_TABLES.ilog2()),
            Some(tables) if tables * space.candidates().len() as u64 > MAX_COMPARISONS => {
                format!(
                    "2^{} comparisons (tables of weights times codes)",
                    MAX_COMPARISONS.ilog2()
                )
            }
            Some(_) => return Ok(space),
        };
        let message = format!("the space `{name}` is past the limit of {limit}");
        Err(SolverError::limit(message, "lower `max` or `symbols`").into())
    }
}

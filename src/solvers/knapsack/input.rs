//! The module's `[input]` and its validation.

use indexmap::IndexMap;
use serde::Deserialize;

use super::packing::{Cargo, CargoSpace};
use crate::base::diagnostic::count;
use crate::solvers::{SolverError, fail_on};

const MAX_CELLS: u64 = 1 << 32;
const MAX_CARGOS: u64 = 1 << 24;
const MAX_WORK: u64 = 1 << 32;
/// A space fills a table for each of its cargos, so its capacity has a lower limit.
const MAX_SPACE_CAPACITY: u64 = 1 << 16;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Input {
    #[serde(default)]
    pub(super) cargos: IndexMap<String, CargoInput>,
    #[serde(default)]
    pub(super) spaces: IndexMap<String, SpaceInput>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CargoInput {
    capacity: i64,
    weights: Vec<i64>,
    values: Vec<i64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SpaceInput {
    items: i64,
    max_weight: i64,
    max_value: i64,
    capacity: i64,
}

impl CargoInput {
    pub(super) fn check(self, name: &str) -> Result<Cargo, Vec<SolverError>> {
        let mut errors = Vec::new();
        if self.capacity < 0 {
            let error = SolverError::new(
                format!("the capacity of `{name}` is negative"),
                "write 0 or more",
            );
            errors.push(error.at(&["capacity"]));
        }
        if self.weights.len() != self.values.len() {
            let weights = count(self.weights.len(), "weight");
            let values = count(self.values.len(), "value");
            let message = format!("`{name}` has {weights} but {values}");
            errors.push(
                SolverError::new(message, "give each item one weight and one value")
                    .at(&["values"]),
            );
        }
        let cargo = Cargo {
            capacity: self.capacity.max(0).unsigned_abs(),
            weights: amounts(&self.weights, name, "weight", &mut errors),
            values: amounts(&self.values, name, "value", &mut errors),
        };
        if cargo.cells() > MAX_CELLS {
            let rows = count(cargo.count(), "item");
            let columns = cargo.capacity + 1;
            let message = format!(
                "the table of `{name}` has {rows} × {columns} columns, \
                 past the limit of 2^32 ({MAX_CELLS}) cells"
            );
            let hint = format!(
                "use fewer items, or weigh in a larger unit so that the capacity is at most {}",
                (MAX_CELLS / cargo.count() as u64).saturating_sub(1)
            );
            errors.push(SolverError::limit(message, hint).at(&["capacity"]));
        }
        fail_on(errors).map(|()| cargo)
    }
}

/// Validates the weights or the values of the cargo `name`. `noun` says which.
fn amounts(list: &[i64], name: &str, noun: &str, errors: &mut Vec<SolverError>) -> Vec<u64> {
    let key = format!("{noun}s");
    if let Some(index) = list.iter().position(|amount| *amount < 0) {
        let message = format!("item {} of `{name}` has a negative {noun}", index + 1);
        let hint = format!("write 0 or more for every {noun}");
        errors.push(SolverError::new(message, hint).at(&[&key, &index.to_string()]));
    } else if list
        .iter()
        .try_fold(0_i64, |sum, amount| sum.checked_add(*amount))
        .is_none()
    {
        let message = format!(
            "the {key} of `{name}` add up to more than the limit of 64 bits ({})",
            i64::MAX
        );
        errors.push(
            SolverError::limit(message, format!("give the {key} in a larger unit")).at(&[&key]),
        );
    }
    list.iter().map(|amount| amount.unsigned_abs()).collect()
}

impl SpaceInput {
    pub(super) fn check(self, name: &str) -> Result<CargoSpace, Vec<SolverError>> {
        let mut errors = Vec::new();
        let mut positive = |key: &str, number: i64| {
            if number < 1 {
                let error = SolverError::new(
                    format!("`{key}` of the space `{name}` is {number}"),
                    "write 1 or more",
                );
                errors.push(error.at(&[key]));
            }
            number.max(1).unsigned_abs()
        };
        let space = CargoSpace {
            items: positive("items", self.items),
            max_weight: positive("max_weight", self.max_weight),
            max_value: positive("max_value", self.max_value),
            capacity: positive("capacity", self.capacity),
        };
        let limits = [
            (
                space.cargos() > MAX_CARGOS,
                "2^24 cargos",
                "lower `items`, `max_weight` or `max_value`",
            ),
            (
                space.capacity > MAX_SPACE_CAPACITY,
                "2^16 for its capacity",
                "lower `capacity`",
            ),
            (
                space.work() > MAX_WORK,
                "2^32 subsets and table cells in all",
                "lower `items` or `capacity`",
            ),
        ];
        if let Some((_, limit, hint)) = limits.into_iter().find(|(past, ..)| *past) {
            let message = format!("the space `{name}` is past the limit of {limit}");
            errors.push(SolverError::limit(message, hint));
        }
        fail_on(errors).map(|()| space)
    }
}

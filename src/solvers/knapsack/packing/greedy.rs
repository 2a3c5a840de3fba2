//! The heuristics, which never revise a choice.

use std::cmp::Reverse;

use super::{Cargo, Load};
use crate::base::ordering::Order as _;

/// Returns the items by descending value per weight, and by number where they tie. Weightless items
/// come first. The ratios are compared exactly, by cross-multiplying.
pub(crate) fn greedy_order(cargo: &Cargo) -> Vec<usize> {
    // A weightless item counts as 1/0 even if it has no value, since 0/0 would tie with every ratio
    // and break the sort.
    let ratio = |item: usize| match cargo.weights[item] {
        0 => (1, 0),
        weight => (u128::from(cargo.values[item]), u128::from(weight)),
    };
    let mut order: Vec<usize> = (0..cargo.count()).collect();
    order.order_by(|&left, &right| {
        let (left_value, left_weight) = ratio(left);
        let (right_value, right_weight) = ratio(right);
        (right_value * left_weight).cmp(&(left_value * right_weight))
    });
    order
}

/// Takes the items in `greedy_order`, and skips what does not fit.
pub(crate) fn greedy(cargo: &Cargo) -> Load {
    let mut room = cargo.capacity;
    let mut taken = greedy_order(cargo);
    taken.retain(|&item| {
        let fits = cargo.weights[item] <= room;
        if fits {
            room -= cargo.weights[item];
        }
        fits
    });
    cargo.load(taken)
}

/// Returns the most valuable item that fits, and the first of them in a tie. The load is empty if
/// no item fits.
pub(crate) fn best_single(cargo: &Cargo) -> Load {
    let fitting = (0..cargo.count()).filter(|&item| cargo.weights[item] <= cargo.capacity);
    cargo.load(fitting.min_by_key(|&item| Reverse(cargo.values[item])))
}

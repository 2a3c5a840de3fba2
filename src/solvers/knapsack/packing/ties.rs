//! Finds every best load of a small cargo, by trying all subsets.

use super::{Cargo, Load};
use crate::base::ordering::Order as _;

const MAX_ITEMS: usize = 12;

/// Returns the item numbers of each load that fits and has the greatest value, in lexicographic
/// order. It returns `None` if the cargo has too many items.
pub(crate) fn best_loads(cargo: &Cargo) -> Option<Vec<Vec<usize>>> {
    let count = cargo.count();
    if count > MAX_ITEMS {
        return None;
    }
    let fitting: Vec<Load> = (0..1_u32 << count)
        .map(|subset| cargo.load((0..count).filter(|item| subset >> item & 1 == 1)))
        .filter(|load| load.weight <= cargo.capacity)
        .collect();
    let best_value = fitting.iter().map(|load| load.value).max()?;
    let best = fitting.into_iter().filter(|load| load.value == best_value);
    let mut loads: Vec<_> = best.map(|load| load.items).collect();
    loads.order();
    Some(loads)
}

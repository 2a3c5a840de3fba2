//! The facts of a cargo and of a space.

use serde::Serialize;

use super::packing::{self, Cargo, CargoCensus, CargoSpace, Load, distinct_cargos};
use crate::base::progress::Progress;

/// A cargo, with the load that each method chooses from it.
#[derive(Serialize)]
pub(super) struct CargoFacts {
    #[serde(flatten)]
    pub cargo: Cargo,
    pub optimal: Load,
    pub greedy: Load,
    /// The item numbers, in the order in which greedy tries them.
    greedy_order: Vec<usize>,
    best_single: Load,
    /// The items of every load that is worth as much as `optimal`, unless the cargo is too large.
    #[serde(skip_serializing_if = "Option::is_none")]
    best_loads: Option<Vec<Vec<usize>>>,
}

impl CargoFacts {
    pub(super) fn new(cargo: Cargo, progress: &Progress) -> Self {
        Self {
            optimal: packing::optimal(&cargo, |cells| progress.advance(cells)),
            greedy: packing::greedy(&cargo),
            greedy_order: packing::greedy_order(&cargo)
                .into_iter()
                .map(|index| index + 1)
                .collect(),
            best_single: packing::best_single(&cargo),
            best_loads: packing::best_loads(&cargo),
            cargo,
        }
    }
}

/// The facts of a space.
#[derive(Serialize)]
pub(super) struct SpaceFacts {
    #[serde(flatten)]
    pub census: CargoCensus,
    /// The number of its cargos that no earlier space holds.
    new_cargos: u64,
}

impl SpaceFacts {
    pub(super) fn new(space: CargoSpace, earlier: &[CargoSpace], progress: &Progress) -> Self {
        let so_far = [earlier, &[space]].concat();
        Self {
            census: CargoCensus::take(space, |work| progress.advance(work)),
            new_cargos: distinct_cargos(&so_far) - distinct_cargos(earlier),
        }
    }
}

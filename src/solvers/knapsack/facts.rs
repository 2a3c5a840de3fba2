//! The facts of a cargo.

use serde::Serialize;

use super::packing::{self, Cargo, Load};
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
            cargo,
        }
    }
}

//! What a page may say about a cargo.

use serde::Serialize;

use super::packing::{self, Cargo, Load};
use crate::base::progress::Progress;

#[derive(Serialize)]
pub(super) struct Packed {
    #[serde(flatten)]
    pub cargo: Cargo,
    pub optimal: Load,
    pub greedy: Load,
    /// Item numbers, as greedy tries them.
    greedy_order: Vec<usize>,
    best_single: Load,
}

impl Packed {
    pub(super) fn new(cargo: Cargo, progress: &Progress) -> Self {
        Self {
            optimal: packing::optimal(&cargo, |cells| progress.advance(cells)),
            greedy: packing::greedy(&cargo),
            greedy_order: packing::greedy_order(&cargo).into_iter().map(|index| index + 1).collect(),
            best_single: packing::best_single(&cargo),
            cargo,
        }
    }
}

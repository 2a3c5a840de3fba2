//! The 0/1 knapsack problem: the most valuable set of items within a capacity.
//!
//! `optimal` tries the sparse table of `steps`, and falls back to the full `table`. `greedy` has
//! the heuristics, `ties` lists all the best loads, and `census` compares the methods on every
//! small cargo.
//!
//! Both tables give the same load. Spaces, figures and the card always use the full one. The sparse
//! one is tiny for most cargos, and fails where values are proportional to weights. Filling the full
//! table then waits mostly for memory. The most memory, about 1.25 GiB, goes to such a cargo of some
//! 45 items at the limit of cells.
//!
//! Items are indexed from 0 here, and numbered from 1 in a `Load`. For the weights 10, 20, 30, the
//! values 60, 100, 120 and the capacity 50, the best load has the items `[2, 3]`.

mod cargo;
mod census;
mod greedy;
mod steps;
mod table;
#[cfg(test)]
mod tests;
mod ties;

pub(super) use cargo::{Cargo, Load};
pub(super) use census::{CargoCensus, CargoSpace, distinct_cargos};
pub(super) use greedy::{best_single, greedy, greedy_order};
pub(super) use table::ValueTable;
pub(super) use ties::best_loads;

/// The most steps of the sparse table, which then takes 256 MiB. Any 44 items fit. So the full
/// table is needed only for more items, and then one of its rows stays under 730 MiB.
const MOST_STEPS: u64 = 1 << 24;
/// The sparse table may use one step for this many cells of the full table, so little time is lost
/// when it gives up.
const CELLS_PER_STEP: u64 = 64;

/// Returns the best load. Of several, it returns the one that does without the last item if it can,
/// then without the one before, and so on. It calls `advance` with numbers of cells that add up to
/// `cargo.cells()`.
pub(super) fn optimal(cargo: &Cargo, mut advance: impl FnMut(u64)) -> Load {
    let budget = (cargo.cells() / CELLS_PER_STEP).min(MOST_STEPS);
    match steps::SparseTable::within(cargo, budget as usize) {
        Some(halves) => {
            advance(cargo.cells());
            halves.load()
        }
        None => table::BitTable::fill(cargo, |row| advance(row.len() as u64)).load(),
    }
}

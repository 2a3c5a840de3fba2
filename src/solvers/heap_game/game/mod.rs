//! Games with heaps, solved from their rules alone. Nothing here knows a particular game.
//!
//! A game is `Moves` or an `Octal` code. `table` labels each position of the first kind as won or
//! lost. `grundy` and `octal` compute the Grundy values of one heap, `period` proves that they
//! repeat, and `sums` checks that they add up over several heaps. Taking 1, 3 or 4 stones gives the
//! values 0, 1, 0, 1, 2, 3, 2, and then the same again.

mod grundy;
mod moves;
mod octal;
#[cfg(test)]
pub(crate) mod oracle;
mod period;

mod sums;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use grundy::one_heap_values;
pub(crate) use moves::Moves;
pub(crate) use octal::{Octal, binary_sum};
pub(crate) use period::{Period, proved_period};
pub(crate) use sums::{Sums, compare_sums};
pub(crate) use table::LabelTable;

pub(crate) use crate::solvers::heaps::{Play, positions_up_to};

/// A callback for the progress bar. It gets the number of positions solved since its last call.
pub(crate) type Advance<'a> = &'a dyn Fn(u64);

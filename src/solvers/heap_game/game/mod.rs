//! Games with heaps, solved from their rules alone. Nothing here knows a particular game.

mod grundy;
mod moves;
mod octal;
mod period;
#[cfg(test)]
pub(crate) mod plain;
mod sums;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use grundy::one_heap_values;
pub(crate) use moves::{Moves, Play};
pub(crate) use octal::{Octal, binary_sum};
pub(crate) use period::{Period, proved_period};
pub(crate) use sums::{Sums, compare_sums};
pub(crate) use table::{LabelTable, positions_up_to};

/// Is told how many more positions have been solved.
pub(crate) type Advance<'a> = &'a dyn Fn(u64);

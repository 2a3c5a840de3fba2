//! Nim, solved from its rules alone.
//!
//! The positions that differ only in one heap form a *line*, such as 0-5, 1-5, 2-5, …, and every
//! move goes down a line. A lost position has no move to another, so a line holds at most one. One
//! "lost position seen" bit for each line therefore says whether that heap has a winning move, and
//! a position is lost when none of its lines has the bit.
//!
//! [`layout`] gives each position one bit, in *tiles* that fit the cache. [`sweep`] and [`label`]
//! label the tiles in order, and know nothing of the answer. [`table`] keeps the labels of a small
//! game, and [`census`] only counts those of a large one. Bouton's rule is in [`rule`] alone, which
//! reads finished labels.

mod census;
mod label;
mod layout;
mod move_count;
#[cfg(test)]
mod oracle;
mod plane;
mod rule;
mod space;
mod sweep;
mod table;

pub(crate) use census::{Census, Tally, census};
pub(crate) use rule::binary_sum;
pub(crate) use space::{Space, TooLarge};
pub(crate) use table::{LabelTable, MAX_TABLE_POSITIONS};

pub(crate) use crate::solvers::heaps::Play;

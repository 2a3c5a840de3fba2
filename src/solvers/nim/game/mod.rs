//! Nim, solved from its rules alone.
//!
//! The positions that differ only in one heap form a *line*, and every move goes down a line. A
//! lost position has no move to another, so a line holds at most one. One "lost position seen" bit
//! for each line therefore says whether that heap has a winning move, and a position is lost when
//! none of its lines has the bit.
//!
//! [`sweep`] and [`label`] label positions that way and know nothing of the answer. Bouton's rule
//! is in [`rule`] alone, which reads finished labels.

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
pub(crate) use table::{LabelTable, TABLE_POSITIONS};

/// Who wins when the stones run out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Play {
    /// Whoever cannot move loses.
    Normal,
    /// Whoever takes the last stone loses, so the empty position is won with no move to make.
    Misere,
}

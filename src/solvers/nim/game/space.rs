//! A space of positions that is known to be within the limits.

use super::layout::BitLayout;
use super::rule::Comparison;
use super::sweep::sweep_memory;
use crate::solvers::heaps::MAX_HEAPS;

const MAX_POSITIONS: u64 = 1 << 36;
const MAX_MEMORY: u64 = 2 << 30;

/// The limit that a space or a table exceeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TooLarge {
    /// More than 2^36 positions in a space, or [`MAX_TABLE_POSITIONS`](super::MAX_TABLE_POSITIONS) in a
    /// table.
    Positions,
    /// More than 2 GiB of working memory.
    Memory,
    /// More than 64 heaps.
    Heaps,
}

/// All ordered positions of some heaps, each of 0 to `max` stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Space {
    heaps: usize,
    max: u64,
    positions: u64,
}

impl Space {
    /// Checks the limits by arithmetic, before any memory is taken for positions.
    pub(crate) fn new(heaps: u64, max: u64) -> Result<Self, TooLarge> {
        if heaps > MAX_HEAPS as u64 {
            return Err(TooLarge::Heaps);
        }
        let positions = max
            .checked_add(1)
            .and_then(|side| side.checked_pow(heaps as u32));
        let positions = positions
            .filter(|&positions| positions <= MAX_POSITIONS)
            .ok_or(TooLarge::Positions)?;
        let space = Self {
            heaps: heaps as usize,
            max,
            positions,
        };
        if space.working_memory() > MAX_MEMORY {
            Err(TooLarge::Memory)
        } else {
            Ok(space)
        }
    }

    pub(crate) fn heaps(self) -> usize {
        self.heaps
    }

    pub(crate) fn max(self) -> u64 {
        self.max
    }

    pub(crate) fn positions(self) -> u64 {
        self.positions
    }

    /// Returns the bytes that a census holds while it solves both games at once.
    pub(crate) fn working_memory(self) -> u64 {
        let layout = self.layout();
        2 * (sweep_memory(&layout) + Comparison::memory(&layout))
    }

    /// Returns the number of heaps that can hold a stone, and so can have a move.
    pub(super) fn playable_heaps(self) -> usize {
        if self.max() == 0 { 0 } else { self.heaps }
    }

    pub(super) fn layout(self) -> BitLayout {
        BitLayout::new(&vec![self.max + 1; self.playable_heaps()])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_the_limit_that_is_exceeded() {
        assert_eq!(Space::new(65, 0), Err(TooLarge::Heaps));
        assert_eq!(Space::new(u64::MAX, u64::MAX), Err(TooLarge::Heaps));
        for (heaps, max) in [
            (1, u64::MAX),
            (1, 1 << 36),
            (2, 1 << 18),
            (4, 512),
            (37, 1),
            (64, 1),
            (64, 1 << 40),
        ] {
            assert_eq!(
                Space::new(heaps, max),
                Err(TooLarge::Positions),
                "{heaps} heaps of 0-{max}"
            );
        }
        assert_eq!(Space::new(36, 1), Err(TooLarge::Memory));
    }

    #[test]
    fn accepts_spaces_at_the_limits() {
        for (heaps, max) in [
            (1, (1 << 36) - 1),
            (2, (1 << 18) - 1),
            (3, 4095),
            (4, 511),
            (6, 63),
        ] {
            assert_eq!(Space::new(heaps, max).map(Space::positions), Ok(1 << 36));
        }
        assert_eq!(Space::new(64, 0).map(Space::positions), Ok(1));
    }

    #[test]
    fn memory_grows_with_the_lines_and_not_the_positions() {
        let memory = |heaps, max| Space::new(heaps, max).unwrap().working_memory();
        assert!((4 << 20..5 << 20).contains(&memory(4, 255)));
        assert!(memory(1, 60_000_000_000) < 1 << 20);
    }
}

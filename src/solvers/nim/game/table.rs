//! The label of every position of a small box, kept for look-up.

use std::cmp::Reverse;

use fearless_simd::Level;

use super::layout::BitLayout;
use super::sweep::sweep;
use super::{Play, TooLarge};
use crate::base::ordering::Order as _;
use crate::solvers::heaps::positions_up_to;

/// The most positions in a [`LabelTable`].
pub(crate) const MAX_TABLE_POSITIONS: u64 = 1 << 30;

/// A solved box. It holds one bit for each position, plus the padding of words that are not full.
pub(crate) struct LabelTable {
    maxima: Vec<u64>,
    /// The heap behind each axis of the layout. Heaps that are always empty have none.
    heaps_by_axis: Vec<usize>,
    layout: BitLayout,
    lost: Vec<u64>,
}

impl LabelTable {
    /// Solves the positions in which each heap `i` holds 0 to `maxima[i]` stones.
    pub(crate) fn solve(maxima: &[u64], play: Play) -> Result<Self, TooLarge> {
        if positions_up_to(maxima) > MAX_TABLE_POSITIONS {
            return Err(TooLarge::Positions);
        }
        let mut heaps_by_axis: Vec<usize> =
            (0..maxima.len()).filter(|&heap| maxima[heap] > 0).collect();
        heaps_by_axis.order_by_key(|&heap| Reverse(maxima[heap]));
        let sides: Vec<u64> = heaps_by_axis.iter().map(|&heap| maxima[heap] + 1).collect();
        let layout = BitLayout::new(&sides);

        let mut lost = Vec::with_capacity(layout.tiles * layout.words);
        sweep(&layout, play, Level::new(), |tile| {
            lost.extend_from_slice(&tile.lost[..layout.words])
        });
        Ok(Self {
            maxima: maxima.to_vec(),
            heaps_by_axis,
            layout,
            lost,
        })
    }

    /// Returns whether the player to move loses. It panics unless the position is in the solved
    /// box.
    pub(crate) fn is_lost(&self, position: &[u64]) -> bool {
        self.assert_contains(position);
        let (word, bit) = self
            .layout
            .locate(self.heaps_by_axis.iter().map(|&heap| position[heap]));
        self.lost[word] >> bit & 1 == 1
    }

    /// Returns the lost positions one move away, in the order of the heaps. It panics unless the
    /// position is in the solved box.
    pub(crate) fn winning_moves(&self, position: &[u64]) -> Vec<Vec<u64>> {
        self.assert_contains(position);
        let lost_below = |heap: usize| {
            let mut reached = position.to_vec();
            while reached[heap] > 0 {
                reached[heap] -= 1;
                if self.is_lost(&reached) {
                    return Some(reached);
                }
            }
            None
        };
        (0..position.len()).filter_map(lost_below).collect()
    }

    fn assert_contains(&self, position: &[u64]) {
        let fits = position
            .iter()
            .zip(&self.maxima)
            .all(|(size, max)| size <= max);
        assert!(
            fits && position.len() == self.maxima.len(),
            "{position:?} is outside the box {:?}",
            self.maxima
        );
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::{binary_sum, oracle};
    use super::*;

    fn assert_matches_oracle(maxima: &[u64]) {
        for play in [Play::Normal, Play::Misere] {
            let table = LabelTable::solve(maxima, play).unwrap();
            for (index, solved) in oracle::solve(maxima, play).iter().enumerate() {
                assert_eq!(
                    table.is_lost(&solved.position),
                    solved.lost,
                    "{:?} in {play:?}",
                    solved.position
                );
                // Listing moves is slow, and reads the labels that were just checked.
                if index % 97 == 0 {
                    assert_eq!(table.winning_moves(&solved.position), solved.winning_moves);
                }
            }
        }
    }

    fn any_max() -> impl Strategy<Value = u64> {
        prop_oneof![3 => 0..9u64, 1 => oracle::edge_max()]
    }

    #[test]
    fn seven_five_three_has_three_winning_moves() {
        let table = LabelTable::solve(&[7, 5, 3], Play::Normal).unwrap();
        assert_eq!(binary_sum(&[7, 5, 3]), 1);
        assert_eq!(
            table.winning_moves(&[7, 5, 3]),
            [[6, 5, 3], [7, 4, 3], [7, 5, 2]]
        );
    }

    #[test]
    fn the_games_part_ways_at_single_stones() {
        let [normal, misere] =
            [Play::Normal, Play::Misere].map(|play| LabelTable::solve(&[2, 1, 1], play).unwrap());
        let lost = |position: [u64; 3]| (normal.is_lost(&position), misere.is_lost(&position));
        assert_eq!(lost([1, 1, 1]), (false, true));
        assert_eq!(lost([0, 1, 1]), (true, false));
        assert_eq!(lost([2, 1, 1]), (false, false));
        assert_eq!(lost([0, 0, 0]), (true, false));
        assert_eq!(normal.winning_moves(&[2, 1, 1]), [[0, 1, 1]]);
        assert_eq!(misere.winning_moves(&[2, 1, 1]), [[1, 1, 1]]);
    }

    #[test]
    fn solves_boxes_with_empty_heaps() {
        for maxima in [&[][..], &[0], &[0; 100], &[0, 70, 0], &[0, 3, 0, 5]] {
            assert_matches_oracle(maxima);
        }
    }

    #[test]
    fn solves_uneven_boxes_with_far_heaps() {
        assert_matches_oracle(&[2, 33, 3, 32, 30]);
    }

    #[test]
    fn refuses_too_many_positions() {
        for maxima in [
            &[MAX_TABLE_POSITIONS][..],
            &[1; 31],
            &[u64::MAX, u64::MAX, 0],
        ] {
            assert_eq!(
                LabelTable::solve(maxima, Play::Normal).err(),
                Some(TooLarge::Positions)
            );
        }
    }

    #[test]
    #[should_panic(expected = "outside the box")]
    fn has_no_answer_outside_its_box() {
        LabelTable::solve(&[2, 2], Play::Normal)
            .unwrap()
            .is_lost(&[3, 0]);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(48))]

        #[test]
        fn matches_the_oracle(maxima in prop::collection::vec(any_max(), 1..9)) {
            let mut positions = 1;
            let fitting = maxima.into_iter().take_while(|max| {
                positions *= max + 1;
                positions <= 10_000
            });
            assert_matches_oracle(&fitting.collect::<Vec<_>>());
        }
    }
}

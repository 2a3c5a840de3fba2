//! Compares the rule for winning moves with the solved game, on every move of a space.

use std::collections::HashMap;

use super::binary::{digits, rule_moves};
use super::game::{LabelTable, Play, Space, binary_sum};

/// The most positions of a space whose moves are compared. They are visited one at a time, which
/// at this size takes milliseconds.
const MAX_POSITIONS: u64 = 1 << 16;

/// Counts the positions whose winning moves in normal play are not just those that the rule gives.
/// It returns `None` if the space is too large.
pub(super) fn move_disagreements(space: Space) -> Option<u64> {
    if space.positions() > MAX_POSITIONS {
        return None;
    }
    let table = LabelTable::solve(&vec![space.max(); space.heaps()], Play::Normal)
        .expect("this limit is below a table's");
    Some(count_disagreements(space, |sizes| table.is_lost(sizes)))
}

/// Counts the disagreements. The true winning moves are found from `is_lost` alone, as the moves
/// that end on a lost position.
fn count_disagreements(space: Space, is_lost: impl Fn(&[u64]) -> bool) -> u64 {
    let side = space.max() + 1;
    // A line is the positions that differ in one heap. For each line, this holds the sizes found
    // lost so far. Its key is the heap and the index of the line's first position.
    let mut lost_sizes = HashMap::<(usize, u64), Vec<u64>>::new();
    let strides: Vec<u64> = (0..space.heaps() as u32)
        .map(|heap| side.pow(heap))
        .collect();
    let mut disagreements = 0;
    for index in 0..space.positions() {
        let sizes: Vec<u64> = strides.iter().map(|stride| index / stride % side).collect();
        let lost = is_lost(&sizes);
        let mut winning_moves = Vec::new();
        for (heap, &size) in sizes.iter().enumerate() {
            let line = (heap, index - size * strides[heap]);
            for &left in lost_sizes.get(&line).into_iter().flatten() {
                let mut reached = sizes.clone();
                reached[heap] = left;
                winning_moves.push(reached);
            }
            if lost {
                lost_sizes.entry(line).or_default().push(size);
            }
        }
        let agrees = winning_moves == rule_moves(&sizes) && winning_moves == column_moves(&sizes);
        disagreements += u64::from(!agrees);
    }
    disagreements
}

/// Returns the moves of the rule as it is told in pictures: each heap with a one in the leftmost
/// odd column has its digits flipped in all the odd columns.
fn column_moves(sizes: &[u64]) -> Vec<Vec<u64>> {
    let sum = binary_sum(sizes);
    let leftmost_column = (1 << digits(sum)) >> 1;
    let flip = |heap: usize| {
        let mut reached = sizes.to_vec();
        reached[heap] ^= sum;
        reached
    };
    (0..sizes.len())
        .filter(|&heap| sizes[heap] & leftmost_column != 0)
        .map(flip)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rule_holds_on_small_spaces_and_larger_ones_are_not_compared() {
        for (heaps, max) in [(1, 300), (2, 17), (3, 10), (5, 2), (64, 0)] {
            assert_eq!(move_disagreements(Space::new(heaps, max).unwrap()), Some(0));
        }
        assert_eq!(move_disagreements(Space::new(2, 256).unwrap()), None);
    }

    #[test]
    fn a_wrong_label_shows_in_each_position_that_can_move_to_it() {
        // Of two heaps of up to 3, 1-2 is reached from 2-2, 3-2 and 1-3.
        let space = Space::new(2, 3).unwrap();
        let one_too_many = |sizes: &[u64]| sizes[0] == sizes[1] || sizes == [1, 2];
        assert_eq!(count_disagreements(space, one_too_many), 3);
        // 1-1 is reached from 2-1, 3-1, 1-2 and 1-3.
        let one_too_few = |sizes: &[u64]| sizes[0] == sizes[1] && sizes != [1, 1];
        assert_eq!(count_disagreements(space, one_too_few), 4);
    }
}

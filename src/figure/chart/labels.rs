//! Finds room for the labels under a horizontal axis.

use plotters::coord::ranged1d::Ranged;

use super::FONT_SIZE;
use super::axis::Axis;
use crate::figure::{max_width, wrap};

/// The least distance between two labels in a row.
const GAP: i32 = 4;
/// The pixels that an axis should have for each of its ticks.
const TICK_SPACING: i32 = 48;

/// Returns the width of the widest of `texts`.
pub(super) fn widest(texts: impl IntoIterator<Item = impl AsRef<str>>) -> i32 {
    max_width(texts, FONT_SIZE)
}

/// The room for a horizontal axis.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub left: i32,
    pub right: i32,
    /// The width of the whole drawing, which the labels may use.
    pub width: i32,
}

impl Room {
    pub(super) fn length(self) -> i32 {
        self.right - self.left
    }
}

/// A horizontal axis whose labels all have room.
pub(super) struct FittedAxis {
    pub axis: Axis,
    /// The first and the last pixel of the axis.
    pub pixels: (i32, i32),
}

impl FittedAxis {
    /// Lays `axis` in `room`, or as much further inside as its outer labels need.
    ///
    /// A label that would touch another moves down. Returns `None` if `rows` rows are too few.
    pub(super) fn new(mut axis: Axis, room: Room, rows: usize) -> Option<Self> {
        let halves: Vec<i32> = axis
            .ticks
            .iter()
            .map(|tick| widest(&tick.lines) / 2 + 2)
            .collect();
        let mut pixels = (room.left, room.right);
        loop {
            let centres = axis.ticks.iter().map(|tick| axis.map(&tick.at, pixels));
            let edges = || centres.clone().zip(&halves);
            let past_left = edges().map(|(x, half)| half - x).fold(0, i32::max);
            let past_right = edges()
                .map(|(x, half)| x + half - room.width)
                .fold(0, i32::max);
            if past_left == 0 && past_right == 0 {
                break;
            }
            pixels = (pixels.0 + past_left, pixels.1 - past_right);
            if pixels.1 - pixels.0 < room.length() / 2 {
                return None;
            }
        }

        let row_height = axis
            .ticks
            .iter()
            .map(|tick| tick.lines.len())
            .max()
            .unwrap_or(0);
        let mut free_from = vec![i32::MIN; rows];
        for (index, half) in halves.into_iter().enumerate() {
            let centre = axis.map(&axis.ticks[index].at, pixels);
            let row = free_from.iter().position(|free| *free <= centre - half)?;
            free_from[row] = centre + half + GAP;
            let above = vec![String::new(); row * row_height];
            axis.ticks[index].lines.splice(0..0, above);
        }
        Some(Self { axis, pixels })
    }

    /// Returns the axis with the most ticks whose labels fit in one row. `axis_with(n)` makes one
    /// with about `n` ticks. If not even three labels fit, each gets a row of its own.
    pub(super) fn first_of(axis_with: impl Fn(usize) -> Axis, room: Room) -> Self {
        let in_one_row = (3..=(room.length() / TICK_SPACING).clamp(3, 10) as usize + 2)
            .rev()
            .find_map(|most| Self::new(axis_with(most), room, 1));
        in_one_row.unwrap_or_else(|| {
            let mut axis = axis_with(3);
            for tick in &mut axis.ticks {
                let narrow = |line: &String| wrap(line, FONT_SIZE, room.length() / 2);
                tick.lines = tick.lines.iter().flat_map(narrow).collect();
            }
            let rows = axis.ticks.len();
            let pixels = (room.left, room.right);
            Self::new(axis.clone(), room, rows).unwrap_or(Self { axis, pixels })
        })
    }

    pub(super) fn line_count(&self) -> i32 {
        let counts = self.axis.ticks.iter().map(|tick| tick.lines.len());
        counts.max().unwrap_or(0) as i32
    }
}

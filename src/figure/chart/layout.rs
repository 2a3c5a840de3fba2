//! Lays a chart out for a width, upright or in rows.

use super::Kind;
use super::axis::{Axis, Tick, bounds};
use super::frame::{Frame, margin_for};
use super::labels::{FONT_SIZE, Fitted, Room, widest, with_note};
use super::marks::Marks;
use super::plot::Plot;
use crate::facts::Fact;
use crate::figure::backend::LINE_HEIGHT;
use crate::figure::{Svg, wrap};

/// The height that one series takes of a row.
const BAR_HEIGHT: i32 = 16;
const WIDEST_BAR: f64 = 64.0;
/// The share of its slot that the bars of an entry fill.
const BAR_SHARE: f64 = 0.84;
const ROW_GAP: i32 = 8;
const WIDEST_VALUE: i32 = 140;

impl Plot<'_> {
    /// Draws the values rising, or returns `None` if the labels have no room that way.
    pub(super) fn upright(&self, width: i32) -> Option<Svg> {
        let mut values = self.value_axis(7);
        for tick in &mut values.ticks {
            tick.lines = wrap(&tick.lines.concat(), FONT_SIZE, WIDEST_VALUE);
        }
        let positions = self.positions(Room {
            left: margin_for(&values.ticks),
            right: width - 4,
            width,
        })?;

        let (start, end) = positions.fitted.pixels;
        let pixel = positions.fitted.axis.length() / f64::from(end - start);
        let bar_width = (positions.slot * BAR_SHARE / self.lanes() as f64).min(WIDEST_BAR * pixel);
        let has_value_labels = self.has_room_for_values() && !positions.is_continuous;
        // The label of a lone bar may be as wide as its slot.
        let label_room = if self.lanes() == 1 {
            positions.slot * 0.95
        } else {
            bar_width
        };
        if has_value_labels && f64::from(self.widest_value() + 2) * pixel > label_room {
            return None;
        }
        let tallest = values.ticks.iter().map(|tick| tick.lines.len()).max();
        let tick_height = tallest.unwrap_or(1) as i32 * LINE_HEIGHT + 2;
        let x_title = self.x_printer.title(&self.chart.x_title);
        let frame = Frame {
            width,
            above: self.printer.title(&self.chart.y_title),
            below: with_note(&x_title, positions.fitted.axis.note.as_deref()),
            headroom: tick_height / 2 + if has_value_labels { 14 } else { 6 },
            height: (120 + width / 4).max(tick_height * values.ticks.len() as i32),
            grid: (
                positions.is_continuous && self.kind == Kind::Scatter,
                !has_value_labels,
            ),
            across: positions.fitted,
            up: values,
        };
        Some(frame.draw(|surface| {
            let marks = Marks {
                plot: self,
                surface,
                entries: &frame.across.axis,
                values: &frame.up,
                places: &positions.places,
                bar_width,
                is_upright: true,
                has_value_labels,
            };
            marks.draw();
        }))
    }

    /// Draws a row for each entry, with its name on the left.
    pub(super) fn in_rows(&self, width: i32, has_scale: bool) -> Svg {
        let has_value_labels = self.has_room_for_values();
        let (value_width, value_lines) = if has_value_labels {
            let lines = self
                .chart
                .values()
                .map(|value| self.value_lines(value).len());
            (
                self.widest_value().min(WIDEST_VALUE),
                lines.max().unwrap_or(1) as i32,
            )
        } else {
            (0, 1)
        };
        let bar_height = BAR_HEIGHT * value_lines;
        let lanes = if self.kind == Kind::Bars {
            self.lanes()
        } else {
            1
        };
        let (rows, places) = rows_for(&self.names(), width, bar_height * lanes as i32, ROW_GAP);
        let room = Room {
            left: margin_for(&rows.ticks),
            right: width - value_width - 8,
            width,
        };
        let across = if has_scale {
            Fitted::first_of(|most| self.value_axis(most), room)
        } else {
            let reach = self.value_bounds();
            let mut axis = self.value_axis(6);
            if reach.start != 0.0 || reach.end != 0.0 {
                axis = axis.cut_to(&bounds([reach.start, reach.end, 0.0]));
            }
            axis.ticks.clear();
            Fitted {
                axis,
                pixels: (room.left, room.right),
            }
        };
        let frame = Frame {
            width,
            across,
            above: self.x_printer.title(&self.chart.x_title),
            below: self.printer.title(&self.chart.y_title),
            headroom: 6,
            height: rows.length() as i32,
            up: rows,
            grid: (!has_value_labels, !self.kind.has_bars()),
        };
        frame.draw(|surface| {
            let marks = Marks {
                plot: self,
                surface,
                entries: &frame.up,
                values: &frame.across.axis,
                places: &places,
                bar_width: f64::from(-bar_height),
                is_upright: false,
                has_value_labels,
            };
            marks.draw();
        })
    }

    /// Tells whether the marks end in the open, so that each can have its value beside it in place of a grid.
    fn has_room_for_values(&self) -> bool {
        self.kind == Kind::Bars && !self.options.stack
    }

    /// Returns a value as it stands beside a bar that lies on its side.
    pub(super) fn value_lines(&self, value: &Fact) -> Vec<String> {
        wrap(&self.printer.print(value), FONT_SIZE, WIDEST_VALUE)
    }

    fn widest_value(&self) -> i32 {
        // Zero is set larger and in bold.
        widest(self.chart.values().map(|value| self.printer.print(value))) * 11 / 10
    }
}

/// Returns a vertical axis with a row for each name, and the middle of each. Its coordinates are pixels below the top.
pub(super) fn rows_for(
    names: &[String],
    width: i32,
    least_height: i32,
    gap: i32,
) -> (Axis, Vec<f64>) {
    let mut ticks = Vec::new();
    let mut height = 0;
    for name in names {
        let lines = wrap(name, FONT_SIZE, width / 3);
        let row_height = least_height.max(lines.len() as i32 * LINE_HEIGHT) + gap;
        let at = -f64::from(height) - f64::from(row_height) / 2.0;
        ticks.push(Tick { at, lines });
        height += row_height;
    }
    let places = ticks.iter().map(|tick| tick.at).collect();
    (Axis::new(f64::from(-height)..0.0, ticks), places)
}

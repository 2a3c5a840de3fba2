//! Lays a chart out for a width, upright or in rows.

use super::axis::{Axis, Tick, bounds};
use super::frame::{Frame, margin_for};
use super::labels::{FittedAxis, Room, widest};
use super::marks::Marks;
use super::plot::{Plot, WIDEST_VALUE};
use super::printer::with_note;
use super::{FONT_SIZE, Kind, guides, positions};
use crate::figure::backend::LINE_HEIGHT;
use crate::figure::{Svg, wrap};

/// The height that one series takes of a row.
const BAR_HEIGHT: i32 = 16;
const WIDEST_BAR: f64 = 64.0;
/// The share of its slot that the bars of an entry fill.
const BAR_SHARE: f64 = 0.84;
const ROW_GAP: i32 = 8;

/// Draws the chart with its values going up, or returns `None` if the labels have no room that way.
pub(super) fn upright(plot: &Plot<'_>, width: i32) -> Option<Svg> {
    let mut values = plot.value_axis(7);
    for tick in &mut values.ticks {
        tick.lines = wrap(&tick.lines.concat(), FONT_SIZE, WIDEST_VALUE);
    }
    let positions = positions::place(
        plot,
        Room {
            left: margin_for(&values.ticks),
            right: width - 4,
            width,
        },
    )?;

    let (start, end) = positions.fitted.pixels;
    let pixel = positions.fitted.axis.length() / f64::from(end - start);
    let bar_width = (positions.slot * BAR_SHARE / plot.lanes() as f64).min(WIDEST_BAR * pixel);
    let has_value_labels = has_room_for_values(plot) && !positions.is_continuous;
    // The label of a lone bar may be as wide as its slot.
    let label_room = if plot.lanes() == 1 {
        positions.slot * 0.95
    } else {
        bar_width
    };
    if has_value_labels && f64::from(widest_value(plot) + 2) * pixel > label_room {
        return None;
    }
    let tallest = values.ticks.iter().map(|tick| tick.lines.len()).max();
    let tick_height = tallest.unwrap_or(1) as i32 * LINE_HEIGHT + 2;
    let x_title = plot.x_printer.title(&plot.chart.x_title);
    let frame = Frame {
        width,
        above: plot.printer.title(&plot.chart.y_title),
        below: with_note(&x_title, positions.fitted.axis.note.as_deref()),
        headroom: tick_height / 2 + if has_value_labels { 14 } else { 6 },
        height: (120 + width / 4).max(tick_height * values.ticks.len() as i32),
        grid: (
            positions.is_continuous && plot.kind == Kind::Scatter,
            !has_value_labels,
        ),
        across: positions.fitted,
        up: values,
    };
    Some(frame.draw(|surface| {
        let marks = Marks {
            plot,
            surface,
            entries: &frame.across.axis,
            values: &frame.up,
            places: &positions.places,
            bar_width,
            is_upright: true,
            has_value_labels,
        };
        draw(&marks);
    }))
}

/// Draws a row for each entry, with its name on the left.
pub(super) fn in_rows(plot: &Plot<'_>, width: i32, has_scale: bool) -> Svg {
    let has_value_labels = has_room_for_values(plot);
    let (value_width, value_lines) = if has_value_labels {
        let lines = plot
            .chart
            .values()
            .map(|value| plot.value_lines(value).len());
        (
            widest_value(plot).min(WIDEST_VALUE),
            lines.max().unwrap_or(1) as i32,
        )
    } else {
        (0, 1)
    };
    let bar_height = BAR_HEIGHT * value_lines;
    let lanes = if plot.kind == Kind::Bars {
        plot.lanes()
    } else {
        1
    };
    let (rows, places) = rows_for(&plot.names(), width, bar_height * lanes as i32, ROW_GAP);
    let room = Room {
        left: margin_for(&rows.ticks),
        right: width - value_width - 8,
        width,
    };
    let across = if has_scale {
        FittedAxis::first_of(|most| plot.value_axis(most), room)
    } else {
        let reach = plot.value_bounds();
        let mut axis = plot.value_axis(6);
        if reach.start != 0.0 || reach.end != 0.0 {
            axis = axis.cut_to(&bounds([reach.start, reach.end, 0.0]));
        }
        axis.ticks.clear();
        FittedAxis {
            axis,
            pixels: (room.left, room.right),
        }
    };
    let frame = Frame {
        width,
        across,
        above: plot.x_printer.title(&plot.chart.x_title),
        below: plot.printer.title(&plot.chart.y_title),
        headroom: 6,
        height: rows.length() as i32,
        up: rows,
        grid: (!has_value_labels, !plot.kind.has_bars()),
    };
    frame.draw(|surface| {
        let marks = Marks {
            plot,
            surface,
            entries: &frame.up,
            values: &frame.across.axis,
            places: &places,
            bar_width: f64::from(-bar_height),
            is_upright: false,
            has_value_labels,
        };
        draw(&marks);
    })
}

/// Tells whether each mark can have its value written beside it, in place of a grid. Only bars that
/// are not stacked can.
fn has_room_for_values(plot: &Plot<'_>) -> bool {
    plot.kind == Kind::Bars && !plot.options.stack
}

fn widest_value(plot: &Plot<'_>) -> i32 {
    // A tenth is added because zero is written larger and in bold.
    widest(plot.chart.values().map(|value| plot.printer.print(value))) * 11 / 10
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

/// Draws all that stands within the axes, from the back to the front.
fn draw(marks: &Marks<'_, '_, '_>) {
    let guide_labels = guides::guide_labels(marks);
    marks.surface.grid(&guide_labels);
    marks.draw();
    guides::draw_trends(marks);
    guides::draw_guides(marks, &guide_labels);
    if marks.has_value_labels {
        marks.value_labels();
    }
}

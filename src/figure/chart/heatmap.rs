//! A grid of cells whose colours tell their values, with a row for each series.

use plotters::coord::ranged1d::Ranged;

use super::axis::Axis;
use super::frame::{Bounds, Frame, Surface, TEXT_FONT, margin_for};
use super::labels::{FittedAxis, Room, widest};
use super::layout::rows_for;
use super::plot::Plot;
use super::positions::Positions;
use super::printer::with_note;
use super::{FONT_SIZE, PIXEL, positions, words};
use crate::figure::backend::LINE_HEIGHT;
use crate::figure::{Canvas, Font, Ink, LegendEntry, Svg, wrap};

const SCALE_WIDTH: i32 = 260;
const SCALE_HEIGHT: i32 = 10;
/// The scale of colours is drawn in this many steps.
const SCALE_STEPS: i32 = 48;
/// The opacity of the least value, which must differ from a gap.
const FAINTEST: f64 = 0.12;

pub(super) fn draw(plot: &Plot<'_>, width: i32) -> Svg {
    let names = Vec::from_iter(plot.chart.series.iter().map(|row| row.name.clone()));
    let name_lines = names
        .iter()
        .map(|name| wrap(name, FONT_SIZE, width / 3).len());
    let needed = name_lines.max().unwrap_or(1) as i32 * LINE_HEIGHT + 1;
    let row_height = ((120 + width / 4) / names.len() as i32).min(36).max(needed);
    let (rows, middles) = rows_for(&names, width, row_height, 0);
    let room = Room {
        left: margin_for(&rows.ticks),
        right: width - 4,
        width,
    };
    let positions =
        positions::place(plot, room).expect("a heatmap names only some columns if all do not fit");
    let columns = column_sides(plot, &positions);
    let x_title = plot.x_printer.title(&plot.chart.x_title);
    let frame = Frame {
        width,
        above: plot.chart.y_title.clone(),
        below: with_note(&x_title, positions.fitted.axis.note.as_deref()),
        headroom: 6,
        height: rows.length() as i32,
        grid: (false, false),
        across: positions.fitted,
        up: rows,
    };
    frame.draw(|surface| {
        surface.grid(&[]);
        let half = f64::from(row_height) / 2.0;
        cells(plot, surface, |row, column| {
            let ((left, right), middle) = (columns[column], middles[row]);
            Bounds::between(
                surface.point(left, middle + half),
                surface.point(right, middle - half),
            )
        });
    })
}

/// Returns the left and right side of each column. Neighbours meet halfway, so that months of
/// different lengths leave no gaps. A missing column does leave one.
fn column_sides(plot: &Plot<'_>, Positions { places, slot, .. }: &Positions) -> Vec<(f64, f64)> {
    let mut sides = Vec::from_iter(
        places
            .iter()
            .map(|place| (place - slot / 2.0, place + slot / 2.0)),
    );
    for pair in plot.entries_in_order().windows(2) {
        let (left, right) = (places[pair[0]], places[pair[1]]);
        if right - left < 1.5 * slot {
            (sides[pair[0]].1, sides[pair[1]].0) = (left.midpoint(right), left.midpoint(right));
        }
    }
    sides
}

/// Draws the cells. Each also shows its value, if all the values fit.
fn cells(plot: &Plot<'_>, surface: &Surface<'_, '_, '_>, cell: impl Fn(usize, usize) -> Bounds) {
    let (canvas, scale) = (surface.canvas, colour_axis(plot).axis);
    let widest_value = widest(plot.chart.values().map(|value| plot.printer.print(value)));
    let width = cell(0, 0).x.len() as i32;
    let has_values = (widest_value + 4) * PIXEL <= width;
    // Narrow cells get no gap between them, since it would make their colours look paler.
    let rim = if width >= 10 * PIXEL { PIXEL / 2 } else { 0 };
    for (row, spots) in plot.spots.iter().enumerate() {
        for spot in spots {
            let Bounds { x, y } = cell(row, spot.datum.entry);
            let inner = Bounds::between(
                (x.start + rim, y.start + PIXEL / 2),
                (x.end - rim, y.end - PIXEL / 2),
            );
            canvas.titled(&words::point(plot, row, spot.datum).in_words(), &[], || {
                let opacity = paint(canvas, &inner, &scale, scale.place(spot.tip));
                if has_values {
                    let middle = (x.start.midpoint(x.end), y.start.midpoint(y.end));
                    write_on(
                        canvas,
                        middle,
                        &plot.printer.print(&spot.datum.value),
                        opacity,
                    );
                }
            });
        }
    }
}

fn colour_axis(plot: &Plot<'_>) -> FittedAxis {
    let room = Room {
        left: 0,
        right: SCALE_WIDTH,
        width: SCALE_WIDTH,
    };
    // The colours span just the values, so that they differ as much as they can.
    let fitting = |most| {
        let axis = plot.value_axis(most);
        let cut = axis.clone().cut_to(&plot.value_bounds());
        if cut.ticks.len() >= 3 { cut } else { axis }
    };
    FittedAxis::first_of(fitting, room)
}

/// Returns the legend's strip of colours, with their values below.
pub(super) fn colour_scale(plot: &Plot<'_>) -> LegendEntry {
    let fitted = colour_axis(plot);
    let (axis, (left, right)) = (&fitted.axis, fitted.pixels);
    let x = |at: f64| axis.map(&at, (left * PIXEL, right * PIXEL));
    let at = |step: f64| axis.range.start + axis.length() * step / f64::from(SCALE_STEPS);
    let height = SCALE_HEIGHT + 5 + fitted.line_count() * LINE_HEIGHT;
    let svg = Canvas::draw_finely(SCALE_WIDTH, height, PIXEL, |canvas| {
        for step in (0..SCALE_STEPS).map(f64::from) {
            let part = Bounds::between((x(at(step)), 0), (x(at(step + 1.0)), SCALE_HEIGHT * PIXEL));
            paint(canvas, &part, axis, at(step + 0.5));
        }
        for tick in &axis.ticks {
            let (x, foot) = (x(tick.at), (SCALE_HEIGHT + 4) * PIXEL);
            canvas.line(&[(x, SCALE_HEIGHT * PIXEL), (x, foot)], Ink::Muted, 1);
            let middle = foot + tick.lines.len() as i32 * LINE_HEIGHT * PIXEL / 2;
            canvas.text((x, middle), &tick.lines.join("\n"), TEXT_FONT);
        }
    });
    LegendEntry::drawn(svg, plot.printer.title(&plot.options.value_title))
}

/// Fills a cell in the colour of a coordinate of `scale`, and returns its opacity.
///
/// A scale that passes through zero is blue below it and red above. Any other grows more blue.
fn paint(canvas: &Canvas<'_>, cell: &Bounds, scale: &Axis, at: f64) -> f64 {
    let (start, end, zero) = (scale.range.start, scale.range.end, scale.place(0.0));
    let (ink, share) = if start < zero && zero < end {
        (
            if at < 0.0 { Ink::Blue } else { Ink::Red },
            at.abs() / end.max(-start),
        )
    } else {
        (Ink::Blue, (at - start) / scale.length())
    };
    let opacity = FAINTEST + share * (1.0 - FAINTEST);
    // Cells that touch would show seams if their edges were smoothed.
    let class = if (cell.x.len() as i32) < 9 * PIXEL {
        "cell crisp"
    } else {
        "cell"
    };
    let attributes = [("class", class), ("fill-opacity", &format!("{opacity:.2}"))];
    canvas.group(&attributes, || cell.fill(canvas, ink));
    opacity
}

/// Writes a value in a colour that is legible on its cell. On a cell of medium opacity, that is
/// black in both themes.
fn write_on(canvas: &Canvas<'_>, middle: (i32, i32), text: &str, opacity: f64) {
    match opacity {
        ..0.55 => canvas.text(middle, text, TEXT_FONT),
        ..0.8 => canvas.group(&[("class", "black")], || {
            canvas.text(middle, text, TEXT_FONT)
        }),
        _ => canvas.text(middle, text, Font::new(FONT_SIZE, Ink::Paper)),
    }
}

//! Has plotters set up the axes of a chart, and draws the titles and the grid around its data.

use std::ops::Range;

use plotters::prelude::*;

use super::axis::{Axis, Tick};
use super::labels::{FittedAxis, widest};
use super::{FONT_SIZE, PIXEL};
use crate::figure::backend::{LINE_HEIGHT, SvgBackend};
use crate::figure::{Canvas, Font, Ink, Paint, Point, Svg, wrap};

/// Plotters keeps a label twice this far from its axis.
const TICK_SIZE: i32 = 4;
pub(super) const TEXT_FONT: Font = Font::new(FONT_SIZE, Ink::Text);
const MUTED_FONT: Font = Font::new(FONT_SIZE, Ink::Muted);

/// The axes of a chart with the pixels that they take, and the titles above and below.
pub(super) struct Frame {
    pub width: i32,
    pub across: FittedAxis,
    pub up: Axis,
    pub above: String,
    pub below: String,
    /// The room between the upper title and the data.
    pub headroom: i32,
    pub height: i32,
    /// Whether the grid has a line for each tick across, and for each tick up.
    pub grid: (bool, bool),
}

/// A frame while it is being drawn. It turns the coordinates of the axes into points of the canvas.
pub(super) struct Surface<'a, 'b, 'c> {
    pub canvas: &'a Canvas<'b>,
    frame: &'a Frame,
    area: &'a DrawingArea<SvgBackend<'c>, Cartesian2d<Axis, Axis>>,
}

/// A rectangle in the coordinates of the canvas.
#[derive(Clone)]
pub(super) struct Bounds {
    pub x: Range<i32>,
    pub y: Range<i32>,
}

impl Bounds {
    pub(super) fn between(from: Point, to: Point) -> Self {
        Self {
            x: from.0.min(to.0)..from.0.max(to.0),
            y: from.1.min(to.1)..from.1.max(to.1),
        }
    }

    pub(super) fn meets(&self, other: &Self) -> bool {
        let meet = |a: &Range<i32>, b: &Range<i32>| a.start <= b.end && b.start <= a.end;
        meet(&self.x, &other.x) && meet(&self.y, &other.y)
    }

    pub(super) fn fill(&self, canvas: &Canvas<'_>, ink: Ink) {
        let (width, height) = (self.x.end - self.x.start, self.y.end - self.y.start);
        canvas.rect(
            (self.x.start, self.y.start),
            width,
            height,
            Paint::Fill(ink),
        );
    }
}

/// Returns the pixels that the labels of a vertical axis take.
pub(super) fn margin_for(ticks: &[Tick]) -> i32 {
    widest(ticks.iter().flat_map(|tick| &tick.lines)) + 2 * TICK_SIZE + 3
}

impl Frame {
    // The backend cannot fail, so the results of drawing are dropped.
    pub(super) fn draw(&self, draw_data: impl FnOnce(&Surface<'_, '_, '_>)) -> Svg {
        let above = wrap(&self.above, FONT_SIZE, self.width);
        let below = wrap(&self.below, FONT_SIZE, self.width);
        let top = above.len() as i32 * LINE_HEIGHT + self.headroom;
        let bottom = top + self.height;
        // A label at the foot of the vertical axis reaches below the data, and the labels there make way for it.
        let lowest = self
            .up
            .ticks
            .first()
            .filter(|tick| tick.at == self.up.range.start);
        let overhang = lowest.map_or(0, |tick| tick.lines.len() as i32 - 1) * LINE_HEIGHT / 2;
        let labels_height = self.across.line_count() * LINE_HEIGHT + 10 + overhang;
        let height = bottom + labels_height + below.len() as i32 * LINE_HEIGHT + 2;
        let (left, right) = self.across.pixels;

        Canvas::draw_finely(self.width, height, PIXEL, |canvas| {
            draw_lines(canvas, (0, 8), &above, MUTED_FONT.start());
            let half_title = widest(&below) / 2;
            let middle = left
                .midpoint(right)
                .min(self.width - half_title)
                .max(half_title);
            draw_lines(
                canvas,
                (middle, bottom + labels_height + 8),
                &below,
                MUTED_FONT,
            );
            let chart = ChartBuilder::on(&canvas.area)
                .margin_top(top * PIXEL)
                .margin_right((self.width - right) * PIXEL - 1)
                .y_label_area_size(left * PIXEL)
                .x_label_area_size((height - bottom) * PIXEL - 1)
                .build_cartesian_2d(self.across.axis.clone(), self.up.clone());
            let Ok(mut chart) = chart else {
                return;
            };
            let label_across = |at: &f64| self.across.axis.label(*at);
            let label_up = |at: &f64| self.up.label(*at);
            let _ = chart
                .configure_mesh()
                .disable_mesh()
                .axis_style(TRANSPARENT)
                .set_tick_mark_size(LabelAreaPosition::Left, TICK_SIZE * PIXEL)
                .set_tick_mark_size(
                    LabelAreaPosition::Bottom,
                    TICK_SIZE * PIXEL + overhang * PIXEL / 2,
                )
                .label_style(TEXT_FONT.style())
                .x_label_formatter(&label_across)
                .y_label_formatter(&label_up)
                .draw();
            draw_data(&Surface {
                canvas,
                frame: self,
                area: chart.plotting_area(),
            });
        })
    }
}

impl Surface<'_, '_, '_> {
    pub(super) fn point(&self, across: f64, up: f64) -> Point {
        self.area.map_coordinate(&(across, up))
    }

    /// Returns the rectangle that the axes span.
    pub(super) fn bounds(&self) -> Bounds {
        let (across, up) = (&self.frame.across.axis.range, &self.frame.up.range);
        Bounds::between(
            self.point(across.start, up.start),
            self.point(across.end, up.end),
        )
    }

    /// Draws the grid, which leaves room for `labels`. A tick without a line across the data gets a short one outside.
    pub(super) fn grid(&self, labels: &[Bounds]) {
        let Frame {
            across, up, grid, ..
        } = self.frame;
        let Bounds { x, y } = self.bounds();
        let line = |from: Point, to: Point| self.canvas.line(&[from, to], Ink::Rule, 1);
        self.canvas.group(&[("class", "grid")], || {
            for tick in &across.axis.ticks {
                let at = self.point(tick.at, up.range.start).0;
                let crossed = labels.iter().filter(|label| label.x.contains(&at));
                let whole = if grid.0 { y.start } else { y.end }..y.end + TICK_SIZE * PIXEL;
                for part in without(whole, crossed.map(|label| &label.y)) {
                    line((at, part.start), (at, part.end));
                }
            }
            for tick in &up.ticks {
                let at = self.point(across.axis.range.start, tick.at).1;
                let crossed = labels.iter().filter(|label| label.y.contains(&at));
                let whole = x.start - TICK_SIZE * PIXEL..if grid.1 { x.end } else { x.start };
                for part in without(whole, crossed.map(|label| &label.x)) {
                    line((part.start, at), (part.end, at));
                }
            }
        });
    }
}

/// Returns what remains of `whole` when `cuts` are taken out.
fn without<'a>(whole: Range<i32>, cuts: impl Iterator<Item = &'a Range<i32>>) -> Vec<Range<i32>> {
    cuts.fold(vec![whole], |parts, cut| {
        let around = |part: &Range<i32>| {
            [
                part.start..part.end.min(cut.start),
                part.start.max(cut.end)..part.end,
            ]
        };
        parts
            .iter()
            .flat_map(around)
            .filter(|part| !part.is_empty())
            .collect()
    })
}

/// Draws lines of text, one below the other. `x` and `y` are in pixels, and not in the canvas's
/// finer coordinates.
fn draw_lines(canvas: &Canvas<'_>, (x, y): Point, lines: &[String], font: Font) {
    for (index, line) in lines.iter().enumerate() {
        canvas.text(
            (x * PIXEL, (y + index as i32 * LINE_HEIGHT) * PIXEL),
            line,
            font,
        );
    }
}

//! Lays a chart out for a phone, upright or in rows, and has plotters draw its axes and grid.

use plotters::prelude::*;

use super::axis::{Axis, Tick};
use super::labels::{FONT_SIZE, Fitted, Printer, widest, with_note};
use super::marks::{Area, Marks};
use super::{Kind, Plot};
use crate::figure::backend::LINE_HEIGHT;
use crate::figure::{Canvas, Font, Ink, PHONE_WIDTH, Paint, Point, Svg, wrap};

const PLOT_HEIGHT: i32 = 170;
/// The height that one series takes of a row.
const BAR_HEIGHT: i32 = 16;
const ROW_GAP: i32 = 8;
/// Plotters keeps a label twice this far from its axis.
const TICK_SIZE: i32 = 3;
/// The room between the labels on the left and the data.
const LABEL_GAP: i32 = 2 * TICK_SIZE + 2;
const WIDEST_NAME: i32 = PHONE_WIDTH / 3;
pub(super) const WIDEST_VALUE: i32 = 140;
pub(super) const TEXT_FONT: Font = Font::new(FONT_SIZE, Ink::Text);
const MUTED_FONT: Font = Font::new(FONT_SIZE, Ink::Muted);

/// The axes of a chart with the pixels that they take, and the titles above and below.
struct Frame {
    across: Fitted,
    up: Axis,
    above: String,
    below: String,
    /// The room between the upper title and the data.
    headroom: i32,
    height: i32,
    /// Whether the grid has a line for each tick across, and for each tick up.
    grid: (bool, bool),
}

impl Plot<'_> {
    /// Draws the values rising, or returns `None` if the labels have no room that way.
    pub(super) fn upright(&self) -> Option<Svg> {
        let mut values = self.value_axis(6);
        for tick in &mut values.ticks {
            tick.lines = wrap(&tick.lines.concat(), FONT_SIZE, WIDEST_VALUE);
        }
        let left = widest(values.ticks.iter().flat_map(|tick| &tick.lines)) + LABEL_GAP;
        let positions = self.positions((left, PHONE_WIDTH - 4))?;

        let (start, end) = positions.fitted.pixels;
        let bar_width = (end - start) * 86 / 100 / (self.x.len() * self.series.len()) as i32;
        let has_value_labels = self.kind == Kind::Bars && !positions.is_continuous;
        if has_value_labels && self.widest_value() + 2 > bar_width {
            return None;
        }
        let tallest = values.ticks.iter().map(|tick| tick.lines.len()).max();
        let tick_height = tallest.unwrap_or(1) as i32 * LINE_HEIGHT + 2;
        let frame = Frame {
            above: self.printer.title(self.y_title),
            below: with_note(&self.x_title(), positions.fitted.axis.note.as_deref()),
            headroom: tick_height / 2 + 14,
            height: PLOT_HEIGHT.max(tick_height * values.ticks.len() as i32),
            grid: (positions.is_continuous && !self.kind.has_bars(), true),
            across: positions.fitted,
            up: values,
        };
        Some(frame.draw(|canvas, area| {
            let marks = Marks {
                plot: self,
                canvas,
                area,
                values: &frame.up,
                places: &positions.places,
                bar_width: positions.slot * 0.86 / self.series.len() as f64,
                is_upright: true,
                has_value_labels,
            };
            marks.draw();
        }))
    }

    /// Draws a row for each entry, with its name on the left.
    pub(super) fn in_rows(&self, has_scale: bool) -> Svg {
        let has_value_labels = self.kind == Kind::Bars;
        let value_width = if has_value_labels {
            self.widest_value().min(WIDEST_VALUE)
        } else {
            0
        };
        let value_lines = self.values().map(|value| self.value_lines(value).len());
        let bar_height = BAR_HEIGHT * value_lines.max().unwrap_or(1) as i32;
        let bars_height = match self.kind {
            Kind::Bars => bar_height * self.series.len() as i32,
            _ => BAR_HEIGHT,
        };

        // The coordinates of the rows are pixels below the top.
        let mut ticks = Vec::new();
        let mut height = 0;
        for name in self.names() {
            let lines = wrap(&name, FONT_SIZE, WIDEST_NAME);
            let row_height = bars_height.max(lines.len() as i32 * LINE_HEIGHT) + ROW_GAP;
            let at = f64::from(-height - row_height / 2);
            ticks.push(Tick { at, lines });
            height += row_height;
        }
        let places: Vec<f64> = ticks.iter().map(|tick| tick.at).collect();
        let left = widest(ticks.iter().flat_map(|tick| &tick.lines)) + LABEL_GAP;
        let pixels = (left, PHONE_WIDTH - value_width - 8);
        let value_axis = |most| {
            let mut axis = self.value_axis(most);
            if has_value_labels {
                axis.end_near(self.value_bounds().end);
            }
            axis
        };
        let across = if has_scale {
            Fitted::first_of(value_axis, pixels)
        } else {
            let mut axis = value_axis(6);
            axis.ticks.clear();
            Fitted { axis, pixels }
        };
        let frame = Frame {
            across,
            up: Axis::new(f64::from(-height)..0.0, ticks),
            above: self.x_title(),
            below: self.printer.title(self.y_title),
            headroom: 6,
            height,
            grid: (true, !self.kind.has_bars()),
        };
        frame.draw(|canvas, area| {
            let marks = Marks {
                plot: self,
                canvas,
                area,
                values: &frame.across.axis,
                places: &places,
                bar_width: f64::from(-bar_height),
                is_upright: false,
                has_value_labels,
            };
            marks.draw();
        })
    }

    fn x_title(&self) -> String {
        Printer::new(self.x.first(), self.language).title(self.x_title)
    }

    fn widest_value(&self) -> i32 {
        // Zero is set larger and in bold.
        widest(self.values().map(|value| self.printer.print(value))) * 11 / 10
    }
}

impl Frame {
    // The backend cannot fail, so the results of drawing are dropped.
    fn draw(&self, draw_marks: impl FnOnce(&Canvas<'_>, &Area<'_>)) -> Svg {
        let above = wrap(&self.above, FONT_SIZE, PHONE_WIDTH);
        let below = wrap(&self.below, FONT_SIZE, PHONE_WIDTH);
        let top = above.len() as i32 * LINE_HEIGHT + self.headroom;
        let bottom = top + self.height;
        // The lowest label on the left may reach below the data.
        let overhang = self
            .up
            .ticks
            .first()
            .map_or(0, |tick| tick.lines.len() as i32 - 1);
        let overhang = if self.grid.1 {
            overhang * LINE_HEIGHT / 2
        } else {
            0
        };
        let labels_height = self.across.line_count() * LINE_HEIGHT + 12 + overhang;
        let height = bottom + labels_height + below.len() as i32 * LINE_HEIGHT + 2;
        let (left, right) = self.across.pixels;

        Canvas::draw(PHONE_WIDTH, height, |canvas| {
            draw_lines(canvas, (0, 8), &above, MUTED_FONT.start());
            let title_at = (PHONE_WIDTH / 2, bottom + labels_height + 8);
            draw_lines(canvas, title_at, &below, MUTED_FONT);
            let chart = ChartBuilder::on(&canvas.area)
                .margin_top(top)
                .margin_right(PHONE_WIDTH - right - 1)
                .y_label_area_size(left)
                .x_label_area_size(height - bottom - 1)
                .build_cartesian_2d(self.across.axis.clone(), self.up.clone());
            let Ok(mut chart) = chart else {
                return;
            };
            let (label_across, label_up) = (
                |at: &f64| self.across.axis.label(*at),
                |at: &f64| self.up.label(*at),
            );
            let mut mesh = chart.configure_mesh();
            mesh.bold_line_style(Paint::Outline(Ink::Rule, 1).style())
                .axis_style(TRANSPARENT)
                .set_tick_mark_size(LabelAreaPosition::Left, TICK_SIZE)
                .set_tick_mark_size(LabelAreaPosition::Bottom, TICK_SIZE + 1)
                .label_style(TEXT_FONT.style())
                .x_label_formatter(&label_across)
                .y_label_formatter(&label_up);
            if !self.grid.0 {
                mesh.disable_x_mesh();
            }
            if !self.grid.1 {
                mesh.disable_y_mesh();
            }
            let _ = mesh.draw();
            draw_marks(canvas, chart.plotting_area());
        })
    }
}

fn draw_lines(canvas: &Canvas<'_>, (x, y): Point, lines: &[String], font: Font) {
    for (index, line) in lines.iter().enumerate() {
        canvas.text((x, y + index as i32 * LINE_HEIGHT), line, font);
    }
}

//! Draws the data of a chart: its bars, lines, points and error bars.

use plotters::prelude::*;

use super::axis::Axis;
use super::labels::FONT_SIZE;
use super::layout::TEXT_FONT;
use super::{Kind, MAX_LISTED_VALUES, Plot, SERIES_STYLES};
use crate::facts::Fact;
use crate::figure::backend::SvgBackend;
use crate::figure::{Canvas, Font, Ink, Paint, Point};

pub(super) type Area<'a> = DrawingArea<SvgBackend<'a>, Cartesian2d<Axis, Axis>>;

const ERROR_CAP: u32 = 6;

pub(super) struct Marks<'a, 'b, 'c> {
    pub plot: &'a Plot<'a>,
    pub canvas: &'a Canvas<'b>,
    pub area: &'a Area<'c>,
    pub values: &'a Axis,
    /// The coordinate of each entry along the other axis.
    pub places: &'a [f64],
    /// The step from one series' bar to the next one's, in those coordinates.
    pub bar_width: f64,
    pub is_upright: bool,
    pub has_value_labels: bool,
}

// The backend cannot fail, so the results of drawing are dropped.
impl Marks<'_, '_, '_> {
    pub(super) fn draw(&self) {
        for series in 0..self.plot.series.len() {
            match self.plot.kind {
                Kind::Bars | Kind::Histogram => self.bars(series),
                Kind::Lines => self.line(series),
                Kind::Scatter => self.points(series),
            }
        }
        let (across, up) = (self.area.get_x_range(), self.area.get_y_range());
        let length = if self.is_upright { across } else { up };
        let base_line = [length.start, length.end].map(|place| self.at(place, self.values.base()));
        let style = Paint::Outline(Ink::Muted, 1).style();
        let _ = self.area.draw(&PathElement::new(base_line, style));
    }

    /// Returns the point for a place along the entries and a coordinate along the values.
    fn at(&self, place: f64, value: f64) -> (f64, f64) {
        if self.is_upright {
            (place, value)
        } else {
            (value, place)
        }
    }

    fn pixel(&self, place: f64, value: f64) -> Point {
        self.area.map_coordinate(&self.at(place, value))
    }

    fn coordinate(&self, series: usize, index: usize) -> f64 {
        let value = self.plot.series[series].values[index].as_f64();
        self.values.place(value.unwrap_or_default())
    }

    /// Returns the two sides of a bar, along the entries.
    fn sides(&self, series: usize, index: usize) -> (f64, f64) {
        let count = self.plot.series.len() as f64;
        let (start, width) = match self.plot.kind {
            Kind::Histogram => {
                let (start, end) = (self.places[index], self.places[index + 1]);
                (start, (end - start) / count)
            }
            _ => (
                self.places[index] - self.bar_width * count / 2.0,
                self.bar_width,
            ),
        };
        let side = start + width * series as f64;
        (side, side + width)
    }

    fn bars(&self, series: usize) {
        for (index, value) in self.plot.series[series].values.iter().enumerate() {
            let (start, end) = self.sides(series, index);
            let base = self.pixel(start, self.values.base());
            let tip = self.pixel(end, self.coordinate(series, index));
            let number = value.as_f64().unwrap_or_default();
            let (corner, size) = if self.is_upright {
                let width = (tip.0 - base.0 - 1).max(1);
                (base, (width, visible_length(tip.1 - base.1, -number)))
            } else {
                let length = visible_length(tip.0 - base.0, number);
                ((base.0, base.1 + 1), (length, tip.1 - base.1 - 2))
            };
            self.bar(corner, size, series);

            let middle = start.midpoint(end);
            self.error_bar(series, index, middle, Ink::Text);
            if self.has_value_labels {
                let reach = self
                    .plot
                    .error_range(series, index)
                    .map_or(number, |range| range.end);
                let reach = self.values.place(reach).max(self.values.base());
                self.value_label(value, self.pixel(middle, reach));
            }
        }
    }

    fn bar(&self, corner: Point, (width, height): (i32, i32), series: usize) {
        let (ink, hollow) = SERIES_STYLES[series];
        if width == 0 || height == 0 {
            return;
        }
        let rectangle = || self.canvas.rect(corner, width, height, Paint::Fill(ink));
        if hollow {
            self.canvas.group(&[("class", "hollow")], rectangle);
        } else {
            rectangle();
        }
    }

    /// Writes a value past the `end` of its bar. Zero stands out, because it has no bar to show it.
    fn value_label(&self, value: &Fact, end: Point) {
        let font = if value.as_f64() == Some(0.0) {
            Font::new(FONT_SIZE + 1, Ink::Red).bold()
        } else {
            TEXT_FONT
        };
        if self.is_upright {
            let label = self.plot.printer.print(value);
            self.canvas.text((end.0, end.1 - 11), &label, font);
        } else {
            let label = self.plot.value_lines(value).join("\n");
            self.canvas.text((end.0 + 6, end.1), &label, font.start());
        }
    }

    fn line(&self, series: usize) {
        let (ink, hollow) = SERIES_STYLES[series];
        let point = |index: &usize| self.at(self.places[*index], self.coordinate(series, *index));
        let points: Vec<_> = self.plot.line_order().iter().map(point).collect();
        let attributes: &[_] = if hollow { &[("class", "dashed")] } else { &[] };
        self.canvas.group(attributes, || {
            let _ = self
                .area
                .draw(&PathElement::new(points, Paint::Outline(ink, 2).style()));
        });
        self.points(series);
    }

    /// Marks the points of a series. Those of a line are marked only if they are few.
    fn points(&self, series: usize) {
        let (ink, hollow) = SERIES_STYLES[series];
        let is_few = self.places.len() <= MAX_LISTED_VALUES;
        let radius = if is_few { 4 } else { 3 };
        for (index, place) in self.places.iter().enumerate() {
            self.error_bar(series, index, *place, ink);
            if !is_few && self.plot.kind == Kind::Lines {
                continue;
            }
            let centre = self.at(*place, self.coordinate(series, index));
            let _ = self
                .area
                .draw(&Circle::new(centre, radius, Paint::Fill(ink).style()));
            if hollow {
                let _ = self
                    .area
                    .draw(&Circle::new(centre, 2, Paint::Fill(Ink::Paper).style()));
            }
        }
    }

    fn error_bar(&self, series: usize, index: usize, place: f64, ink: Ink) {
        let Some(range) = self.plot.error_range(series, index) else {
            return;
        };
        let (low, high) = (self.values.place(range.start), self.values.place(range.end));
        let middle = self.coordinate(series, index);
        let style = Paint::Outline(ink, 1).style();
        self.canvas.group(&[("class", "error-bar")], || {
            // A pale rim keeps the stem visible on a dark bar.
            if self.plot.kind.has_bars() {
                let stem = [self.at(place, low), self.at(place, high)];
                let _ = self.area.draw(&PathElement::new(
                    stem,
                    Paint::Outline(Ink::Paper, 3).style(),
                ));
            }
            let _ = if self.is_upright {
                self.area.draw(&ErrorBar::new_vertical(
                    place, low, middle, high, style, ERROR_CAP,
                ))
            } else {
                self.area.draw(&ErrorBar::new_horizontal(
                    place, low, middle, high, style, ERROR_CAP,
                ))
            };
        });
    }
}

/// Returns the length of a bar, which is at least one pixel unless its value is zero.
fn visible_length(pixels: i32, value: f64) -> i32 {
    if pixels == 0 && value != 0.0 {
        value.signum() as i32
    } else {
        pixels
    }
}

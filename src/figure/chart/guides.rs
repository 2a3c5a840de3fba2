//! The straight lines that help to read a chart: trends, and guides with their labels.

use std::ops::Range;

use super::axis::bounds;
use super::frame::{Bounds, TEXT_FONT};
use super::labels::{FONT_SIZE, widest};
use super::legend::draw_trend;
use super::marks::Marks;
use super::plot::{Plot, Spot, as_number, as_range};
use super::{ChartError, Guide, Kind, PIXEL};
use crate::facts::Fit;
use crate::figure::backend::LINE_HEIGHT;
use crate::figure::{Ink, Point, wrap};

/// The free room around the words of a guide's label.
const MARGIN: i32 = 3 * PIXEL;
/// A label may stand at this many places along its line, on either side.
const STOPS: i32 = 8;

/// The least-squares line of a series, over the `x` that it has values for.
pub(super) struct Trend {
    /// Each is an `x` and a value.
    pub ends: [(f64, f64); 2],
}

impl Plot<'_> {
    /// Fits the points as they are drawn, so on a logarithmic scale their logarithms.
    pub(super) fn fit_trends(&self) -> Result<Vec<Trend>, ChartError> {
        if self.options.trend.is_none() {
            return Ok(Vec::new());
        }
        let refuse = |message| ChartError::misfit("trend", message, "remove `trend`");
        let numbers = self
            .x_numbers
            .as_ref()
            .ok_or_else(|| refuse("a trend needs numbers or dates as `x`"))?;
        let (log_x, log_y) = (self.options.logarithmic_x, self.chart.logarithmic);
        let drawn = |number: f64, log: bool| if log { libm::log10(number) } else { number };
        let meant = |number: f64, log: bool| if log { libm::exp10(number) } else { number };
        let trend = |spots: &Vec<Spot<'_>>| {
            let point = |spot: &Spot<'_>| {
                (
                    drawn(numbers[spot.datum.entry], log_x),
                    drawn(spot.tip, log_y),
                )
            };
            let points = Vec::from_iter(spots.iter().map(point));
            let Fit {
                slope, intercept, ..
            } = Fit::of(&points)?;
            let Range { mut start, mut end } = bounds(points.iter().map(|(x, _)| *x));
            // The line ends where it leaves the author's range.
            if let Some(limits) = self.options.y_range.as_ref().map(as_range)
                && slope != 0.0
            {
                let within = bounds(
                    [limits.start, limits.end].map(|y| (drawn(y, log_y) - intercept) / slope),
                );
                (start, end) = (start.max(within.start), end.min(within.end));
            }
            let ends = [start, end].map(|x| (meant(x, log_x), meant(slope * x + intercept, log_y)));
            let is_drawable = |(_, y): &(f64, f64)| y.is_finite() && (*y > 0.0 || !log_y);
            ends.iter().all(is_drawable).then_some(Trend { ends })
        };
        let trends = self.spots.iter().map(trend).collect::<Option<_>>();
        trends.ok_or_else(|| refuse("a trend needs values at two different `x` in every series"))
    }
}

impl Marks<'_, '_, '_> {
    pub(super) fn trends(&self) {
        let canvas = self.surface.canvas;
        for (series, trend) in self.plot.trends.iter().enumerate() {
            let ends = trend
                .ends
                .map(|(x, value)| self.at(self.entries.place(x), self.values.place(value)));
            let title = self.plot.describe_trend(series);
            canvas.titled(&title, &[], || {
                self.rim(ends);
                draw_trend(canvas, ends, self.plot.trend_ink(series))
            });
        }
    }

    pub(super) fn guides(&self, labels: &[Bounds]) {
        let canvas = self.surface.canvas;
        for (guide, label) in self.plot.options.guides.iter().zip(labels) {
            let title = self.plot.guide_point(guide).in_words();
            let middle = (
                label.x.start.midpoint(label.x.end),
                label.y.start.midpoint(label.y.end),
            );
            self.rim(self.guide_line(guide));
            canvas.titled(&title, &[("class", "guide halo")], || {
                canvas.line(&self.guide_line(guide), Ink::Text, 1);
                canvas.text(middle, &self.guide_words(guide).join("\n"), TEXT_FONT);
            });
        }
    }

    /// Keeps a line visible where it crosses a dark bar or area.
    pub(super) fn rim(&self, ends: [Point; 2]) {
        if self.plot.kind.has_bars() || self.plot.options.stack {
            self.surface.canvas.line(&ends, Ink::Paper, 3);
        }
    }

    fn guide_line(&self, guide: &Guide) -> [Point; 2] {
        let at = as_number(&guide.at).unwrap_or_default();
        if guide.is_x {
            let Range { start, end } = self.values.range;
            [start, end].map(|value| self.at(self.entries.place(at), value))
        } else {
            self.across_entries(self.values.place(at))
        }
    }

    fn guide_words(&self, guide: &Guide) -> Vec<String> {
        let width = self.surface.bounds().x.len() as i32 / PIXEL;
        let [from, to] = self.guide_line(guide);
        wrap(
            &guide.label,
            FONT_SIZE,
            if from.0 == to.0 { width / 2 } else { width } - 8,
        )
    }

    /// Finds the place beside each guide at which its label hides the least.
    pub(super) fn guide_labels(&self) -> Vec<Bounds> {
        let guides = &self.plot.options.guides;
        let line = |guide| {
            let [from, to] = self.guide_line(guide);
            Bounds::between(from, to)
        };
        let lines = Vec::from_iter(guides.iter().map(line));
        let (marks, values) = self.obstacles();
        let mut labels: Vec<Bounds> = Vec::new();
        for (guide, line) in guides.iter().zip(&lines) {
            let cost = |label: &Bounds| {
                let met =
                    |others: &[Bounds]| others.iter().filter(|other| other.meets(label)).count();
                (met(&labels) + met(&values), met(&lines), met(&marks))
            };
            let best = self
                .places_beside(line, &self.guide_words(guide))
                .into_iter()
                .min_by_key(cost);
            labels.extend(best);
        }
        labels
    }

    /// Returns the places along a line for a label, from the top left. Each is moved inside the axes if it must be.
    fn places_beside(&self, line: &Bounds, words: &[String]) -> Vec<Bounds> {
        let all = self.surface.bounds();
        let width = widest(words) * PIXEL + 2 * MARGIN;
        let height = words.len() as i32 * LINE_HEIGHT * PIXEL + MARGIN;
        let mut places = Vec::new();
        for stop in 0..=STOPS {
            let along = |line: &Range<i32>, size| {
                line.start + (line.end - line.start - size) * stop / STOPS
            };
            let corners = if line.x.is_empty() {
                [line.x.start + 1, line.x.start - width - 1].map(|x| (x, along(&line.y, height)))
            } else {
                [line.y.start - height - 1, line.y.start + 1].map(|y| (along(&line.x, width), y))
            };
            places.extend(corners.map(|(x, y)| {
                let x = x.min(all.x.end - width).max(all.x.start);
                let y = y.min(all.y.end - height - PIXEL).max(all.y.start + PIXEL);
                Bounds::between((x, y), (x + width, y + height))
            }));
        }
        places
    }

    /// Returns rectangles that roughly cover the marks, and those of the values that are written out.
    fn obstacles(&self) -> (Vec<Bounds>, Vec<Bounds>) {
        let (mut marks, mut values) = (Vec::new(), Vec::new());
        for (series, spots) in self.plot.spots.iter().enumerate() {
            let mut previous = None;
            for spot in spots {
                let tip = self.at_value(spot, spot.tip);
                marks.push(if self.plot.kind.has_bars() {
                    let (start, end) = self.sides(series, spot.datum.entry);
                    Bounds::between(
                        self.at(start, self.values.base()),
                        self.at(end, self.values.place(spot.tip)),
                    )
                } else {
                    let is_joined = !spot.follows_gap && self.plot.kind != Kind::Scatter;
                    Bounds::between(previous.filter(|_| is_joined).unwrap_or(tip), tip)
                });
                previous = Some(tip);
                if self.has_value_labels {
                    let (x, y) = self.label_point(series, spot);
                    let lines = self.plot.value_lines(&spot.datum.value);
                    let (width, half) = (
                        widest(&lines) * PIXEL,
                        lines.len() as i32 * LINE_HEIGHT * PIXEL / 2,
                    );
                    let left = if self.is_upright { x - width / 2 } else { x };
                    values.push(Bounds::between((left, y - half), (left + width, y + half)));
                }
            }
        }
        (marks, values)
    }
}

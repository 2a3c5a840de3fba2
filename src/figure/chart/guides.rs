//! Draws the straight lines that help to read a chart: trends, and guides with their labels.

use std::ops::Range;

use super::frame::{Bounds, TEXT_FONT};
use super::labels::widest;
use super::marks::Marks;
use super::plot::as_number;
use super::styles::draw_trend;
use super::{FONT_SIZE, Guide, Kind, PIXEL, words};
use crate::figure::backend::LINE_HEIGHT;
use crate::figure::{Ink, Point, wrap};

/// The free room around the words of a guide's label.
const MARGIN: i32 = 3 * PIXEL;
/// A label may stand at this many places along its line, on either side.
const STOPS: i32 = 8;

pub(super) fn draw_trends(marks: &Marks<'_, '_, '_>) {
    let canvas = marks.surface.canvas;
    for (series, trend) in marks.plot.trends.iter().enumerate() {
        let ends = trend
            .ends
            .map(|(x, value)| marks.at(marks.entries.place(x), marks.values.place(value)));
        let title = words::describe_trend(marks.plot, series);
        canvas.titled(&title, &[], || {
            marks.rim(ends);
            draw_trend(canvas, ends, marks.plot.trend_ink(series))
        });
    }
}

pub(super) fn draw_guides(marks: &Marks<'_, '_, '_>, labels: &[Bounds]) {
    let canvas = marks.surface.canvas;
    for (guide, label) in marks.plot.options.guides.iter().zip(labels) {
        let title = words::guide_point(marks.plot, guide).in_words();
        let middle = (
            label.x.start.midpoint(label.x.end),
            label.y.start.midpoint(label.y.end),
        );
        marks.rim(guide_line(marks, guide));
        canvas.titled(&title, &[("class", "guide halo")], || {
            canvas.line(&guide_line(marks, guide), Ink::Text, 1);
            canvas.text(middle, &guide_words(marks, guide).join("\n"), TEXT_FONT);
        });
    }
}

fn guide_line(marks: &Marks<'_, '_, '_>, guide: &Guide) -> [Point; 2] {
    let at = as_number(&guide.at).unwrap_or_default();
    if guide.is_x {
        let Range { start, end } = marks.values.range;
        [start, end].map(|value| marks.at(marks.entries.place(at), value))
    } else {
        marks.across_entries(marks.values.place(at))
    }
}

fn guide_words(marks: &Marks<'_, '_, '_>, guide: &Guide) -> Vec<String> {
    let width = marks.surface.bounds().x.len() as i32 / PIXEL;
    let [from, to] = guide_line(marks, guide);
    wrap(
        &guide.label,
        FONT_SIZE,
        if from.0 == to.0 { width / 2 } else { width } - 8,
    )
}

/// Finds the place beside each guide at which its label hides the least.
pub(super) fn guide_labels(marks: &Marks<'_, '_, '_>) -> Vec<Bounds> {
    let guides = &marks.plot.options.guides;
    let line = |guide| {
        let [from, to] = guide_line(marks, guide);
        Bounds::between(from, to)
    };
    let lines = Vec::from_iter(guides.iter().map(line));
    let (covered, values) = obstacles(marks);
    let mut labels: Vec<Bounds> = Vec::new();
    for (guide, line) in guides.iter().zip(&lines) {
        let cost = |label: &Bounds| {
            let met = |others: &[Bounds]| others.iter().filter(|other| other.meets(label)).count();
            (met(&labels) + met(&values), met(&lines), met(&covered))
        };
        let best = places_beside(marks, line, &guide_words(marks, guide))
            .into_iter()
            .min_by_key(cost);
        labels.extend(best);
    }
    labels
}

/// Returns the places along a line for a label, from the top left. Each is moved inside the axes if it must be.
fn places_beside(marks: &Marks<'_, '_, '_>, line: &Bounds, words: &[String]) -> Vec<Bounds> {
    let all = marks.surface.bounds();
    let width = widest(words) * PIXEL + 2 * MARGIN;
    let height = words.len() as i32 * LINE_HEIGHT * PIXEL + MARGIN;
    let mut places = Vec::new();
    for stop in 0..=STOPS {
        let along =
            |line: &Range<i32>, size| line.start + (line.end - line.start - size) * stop / STOPS;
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
fn obstacles(marks: &Marks<'_, '_, '_>) -> (Vec<Bounds>, Vec<Bounds>) {
    let (mut covered, mut values) = (Vec::new(), Vec::new());
    for (series, spots) in marks.plot.spots.iter().enumerate() {
        let mut previous = None;
        for spot in spots {
            let tip = marks.at_value(spot, spot.tip);
            covered.push(if marks.plot.kind.has_bars() {
                let (start, end) = marks.sides(series, spot.datum.entry);
                Bounds::between(
                    marks.at(start, marks.values.base()),
                    marks.at(end, marks.values.place(spot.tip)),
                )
            } else {
                let is_joined = !spot.follows_gap && marks.plot.kind != Kind::Scatter;
                Bounds::between(previous.filter(|_| is_joined).unwrap_or(tip), tip)
            });
            previous = Some(tip);
            if marks.has_value_labels {
                let (x, y) = marks.label_point(series, spot);
                let lines = marks.plot.value_lines(&spot.datum.value);
                let (width, half) = (
                    widest(&lines) * PIXEL,
                    lines.len() as i32 * LINE_HEIGHT * PIXEL / 2,
                );
                let left = if marks.is_upright { x - width / 2 } else { x };
                values.push(Bounds::between((left, y - half), (left + width, y + half)));
            }
        }
    }
    (covered, values)
}

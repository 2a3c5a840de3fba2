//! Draws the data of a chart: its bars, lines, areas, points and error bars.

use std::ops::Range;

use super::axis::Axis;
use super::frame::{Bounds, Surface, TEXT_FONT};
use super::plot::{Plot, Spot};
use super::styles::{MARKER_RADIUS, STYLES};
use super::words::join;
use super::{FEW_VALUES, FONT_SIZE, Kind, PIXEL, words};
use crate::figure::{Font, Ink, Point};

/// Half the length of the stroke that ends an error bar.
const ERROR_CAP: i32 = 3 * PIXEL;
/// Where several lines have many points, each has about this many of them marked.
const SPARSE_MARKERS: usize = 7;

pub(super) struct Marks<'a, 'b, 'c> {
    pub plot: &'a Plot<'a>,
    pub surface: &'a Surface<'a, 'b, 'c>,
    pub entries: &'a Axis,
    pub values: &'a Axis,
    /// The coordinate of each entry along its axis.
    pub places: &'a [f64],
    /// The step from one series' bar to the next one's, in those coordinates.
    pub bar_width: f64,
    pub is_upright: bool,
    pub has_value_labels: bool,
}

impl Marks<'_, '_, '_> {
    /// Draws the data from the back to the front, so that the pointer finds the smallest mark.
    pub(super) fn draw(&self) {
        // Without a grid, the ticks need a line to stand on.
        if self.has_value_labels && !self.values.ticks.is_empty() {
            let ends = [self.values.range.start, self.values.range.end]
                .map(|value| self.at(self.entries.range.start, value));
            self.surface.canvas.line(&ends, Ink::Rule, 1);
        }
        let all_series = 0..self.plot.spots.len();
        match self.plot.kind {
            Kind::Bars | Kind::Histogram => all_series.clone().for_each(|series| self.bars(series)),
            Kind::Area => all_series.clone().for_each(|series| self.area(series)),
            _ => {}
        }
        let zero = self.values.place(0.0);
        if self.plot.kind.starts_at_zero()
            || (self.values.range.start..=self.values.range.end).contains(&zero)
        {
            self.surface
                .canvas
                .line(&self.across_entries(self.values.base()), Ink::Muted, 1);
        }
        if matches!(self.plot.kind, Kind::Lines | Kind::Area) {
            all_series.clone().for_each(|series| self.line(series));
            self.hover_strips();
        }
        if !self.plot.kind.has_bars() {
            all_series.for_each(|series| self.markers(series));
        }
    }

    /// Returns the point for a place along the entries and a coordinate along the values.
    pub(super) fn at(&self, place: f64, value: f64) -> Point {
        if self.is_upright {
            self.surface.point(place, value)
        } else {
            self.surface.point(value, place)
        }
    }

    /// Returns the ends of the line through all entries at a coordinate of the values.
    pub(super) fn across_entries(&self, value: f64) -> [Point; 2] {
        let Range { start, end } = self.entries.range;
        [start, end].map(|place| self.at(place, value))
    }

    pub(super) fn at_value(&self, spot: &Spot<'_>, value: f64) -> Point {
        self.at(self.places[spot.datum.entry], self.values.place(value))
    }

    fn foot(&self, spot: &Spot<'_>) -> f64 {
        spot.foot
            .map_or(self.values.base(), |foot| self.values.place(foot))
    }

    fn titled(&self, series: usize, spot: &Spot<'_>, draw: impl FnOnce()) {
        let title = words::point(self.plot, series, spot.datum).in_words();
        self.surface.canvas.titled(&title, &[], draw);
    }

    /// Returns the two sides of a bar, along the entries.
    pub(super) fn sides(&self, series: usize, entry: usize) -> (f64, f64) {
        let lanes = self.plot.lanes();
        let (start, width) = match self.plot.kind {
            Kind::Histogram => (
                self.places[entry],
                (self.places[entry + 1] - self.places[entry]) / lanes as f64,
            ),
            _ => (
                self.places[entry] - self.bar_width * lanes as f64 / 2.0,
                self.bar_width,
            ),
        };
        let side = start + width * (series % lanes) as f64;
        (side, side + width)
    }

    fn bars(&self, series: usize) {
        let canvas = self.surface.canvas;
        for spot in &self.plot.spots[series] {
            let (start, end) = self.sides(series, spot.datum.entry);
            let (foot, tip) = (self.foot(spot), self.values.place(spot.tip));
            let mut bar = Bounds::between(self.at(start, foot), self.at(end, tip));
            let (across, along) = match self.is_upright {
                true => (&mut bar.x, &mut bar.y),
                false => (&mut bar.y, &mut bar.x),
            };
            let margin = ((across.end - across.start) / 8).min(3 * PIXEL / 4);
            *across = across.start + margin..across.end - margin;
            // A bar is at least a pixel long, so that only zero has none.
            if (tip > foot) == self.is_upright {
                along.start = along.start.min(along.end - PIXEL);
            } else {
                along.end = along.end.max(along.start + PIXEL);
            }
            self.titled(series, spot, || {
                if tip != foot {
                    canvas.group(&self.plot.fill_class(series), || {
                        bar.fill(canvas, STYLES[series].ink)
                    });
                }
                self.error_bar(spot, start.midpoint(end), Ink::Text);
            });
        }
    }

    /// Returns the point past the end of a bar and its error bar, at which its value stands.
    pub(super) fn label_point(&self, series: usize, spot: &Spot<'_>) -> Point {
        let (start, end) = self.sides(series, spot.datum.entry);
        let reach = self.values.place(spot.reach().end).max(self.values.base());
        let (x, y) = self.at(start.midpoint(end), reach);
        if self.is_upright {
            (x, y - 10 * PIXEL)
        } else {
            (x + 6 * PIXEL, y)
        }
    }

    /// Writes each bar's value at its end. Zero is written in bold red, since it has no bar.
    pub(super) fn value_labels(&self) {
        let canvas = self.surface.canvas;
        canvas.group(&[("class", "halo")], || {
            for (series, spots) in self.plot.spots.iter().enumerate() {
                for spot in spots {
                    let font = match spot.tip {
                        0.0 => Font::new(FONT_SIZE + 1, Ink::Red).bold(),
                        _ => TEXT_FONT,
                    };
                    let at = self.label_point(series, spot);
                    if self.is_upright {
                        canvas.text(at, &self.plot.printer.print(&spot.datum.value), font);
                    } else {
                        canvas.text(
                            at,
                            &self.plot.value_lines(&spot.datum.value).join("\n"),
                            font.start(),
                        );
                    }
                }
            }
        });
    }

    /// Returns the stretches of a series between its gaps.
    fn runs(&self, series: usize) -> impl Iterator<Item = &[Spot<'_>]> {
        self.plot.spots[series].chunk_by(|_, next| !next.follows_gap)
    }

    /// Fills the band between two coordinates of each spot.
    fn band(&self, run: &[Spot<'_>], ink: Ink, edges: impl Fn(&Spot<'_>) -> (f64, f64)) {
        let place = |spot: &Spot<'_>| self.places[spot.datum.entry];
        let there = run.iter().map(|spot| self.at(place(spot), edges(spot).1));
        let back = run
            .iter()
            .rev()
            .map(|spot| self.at(place(spot), edges(spot).0));
        let corners = Vec::from_iter(there.chain(back));
        match run {
            [_] => self.surface.canvas.line(&corners, ink, 3),
            _ => self.surface.canvas.polygon(&corners, ink),
        }
    }

    fn area(&self, series: usize) {
        self.surface
            .canvas
            .group(&self.plot.fill_class(series), || {
                for run in self.runs(series) {
                    self.band(run, STYLES[series].ink, |spot| {
                        (self.foot(spot), self.values.place(spot.tip))
                    });
                }
            });
    }

    /// Tells whether a series is a line with too many points for each to have a marker.
    fn is_dense(&self, series: usize) -> bool {
        self.plot.kind != Kind::Scatter && self.plot.spots[series].len() > FEW_VALUES
    }

    /// Draws the line of a series. If it has too many points for error bars, its errors are a band
    /// around it.
    fn line(&self, series: usize) {
        let (canvas, ink) = (self.surface.canvas, STYLES[series].ink);
        let is_dense = self.is_dense(series);
        for run in self.runs(series).filter(|_| !self.plot.options.stack) {
            if is_dense && run.iter().any(|spot| spot.error_range().is_some()) {
                let edges = |spot: &Spot<'_>| {
                    (
                        self.values.place(spot.reach().start),
                        self.values.place(spot.reach().end),
                    )
                };
                canvas.group(&[("class", "tint")], || self.band(run, ink, edges));
            }
            let points = Vec::from_iter(run.iter().map(|spot| self.at_value(spot, spot.tip)));
            let class = if is_dense { "series dense" } else { "series" };
            canvas.group(&[("class", class)], || canvas.line(&points, ink, 2));
        }
    }

    /// Draws the markers of a series. A line with many points gets them only where a point stands
    /// alone, and at a few more points if there are other lines to tell it from.
    fn markers(&self, series: usize) {
        let (canvas, style) = (self.surface.canvas, STYLES[series]);
        let (spots, count) = (&self.plot.spots[series], self.plot.spots.len());
        let stride = spots.len().div_ceil(SPARSE_MARKERS).max(1);
        let is_marked = |index: usize| {
            let is_alone = spots[index].follows_gap
                && spots.get(index + 1).is_none_or(|next| next.follows_gap);
            let is_sample = count > 1 && index % stride == stride * (2 * series + 1) / (2 * count);
            !self.plot.options.stack && (!self.is_dense(series) || is_alone || is_sample)
        };
        let is_small = spots.len() > FEW_VALUES && (self.plot.kind == Kind::Scatter || count == 1);
        let radius = if is_small {
            MARKER_RADIUS * 3 / 4
        } else {
            MARKER_RADIUS
        };
        for spot in spots.iter().filter(|_| !self.is_dense(series)) {
            self.error_bar(spot, self.places[spot.datum.entry], style.ink);
        }
        canvas.group(&style.marker_class(), || {
            for (_, spot) in spots
                .iter()
                .enumerate()
                .filter(|(index, _)| is_marked(*index))
            {
                self.titled(series, spot, || {
                    style.marker(canvas, self.at_value(spot, spot.tip), radius)
                });
            }
        });
    }

    /// Covers lines and areas with an invisible strip for each entry. On hover it shows the value
    /// of every series there. Of several entries within one pixel, only the first gets a strip.
    fn hover_strips(&self) {
        let mut spots_at = vec![Vec::new(); self.places.len()];
        for (series, spots) in self.plot.spots.iter().enumerate() {
            for spot in spots {
                spots_at[spot.datum.entry].push((series, spot.datum));
            }
        }
        let mut order = self.plot.entries_in_order();
        let Range {
            start: low,
            end: high,
        } = self.values.range;
        order.dedup_by_key(|entry| {
            let (x, y) = self.at(self.places[*entry], low);
            (x / PIXEL, y / PIXEL)
        });
        let (first, last) = match (self.entries.range.start, self.entries.range.end) {
            (start, end) if self.is_upright => (start, end),
            (bottom, top) => (top, bottom),
        };
        let middles = order
            .windows(2)
            .map(|pair| self.places[pair[0]].midpoint(self.places[pair[1]]));
        let edges = Vec::from_iter([first].into_iter().chain(middles).chain([last]));
        let canvas = self.surface.canvas;
        canvas.group(&[("class", "hover"), ("fill-opacity", "0")], || {
            for (entry, edges) in order.iter().zip(edges.windows(2)) {
                let points = Vec::from_iter(
                    spots_at[*entry]
                        .iter()
                        .map(|(series, datum)| words::point(self.plot, *series, datum)),
                );
                let title = match &points[..] {
                    [] => continue,
                    [point] => point.in_words(),
                    several => {
                        let lines = several
                            .iter()
                            .map(|point| join([&point.series, &point.value], ": "));
                        format!("{}\n{}", several[0].x, Vec::from_iter(lines).join("\n"))
                    }
                };
                let strip = Bounds::between(self.at(edges[0], low), self.at(edges[1], high));
                canvas.titled(&title, &[], || strip.fill(canvas, Ink::Text));
            }
        });
    }

    /// Draws a pale edge under a line, so that it stays visible over a dark bar or area.
    pub(super) fn rim(&self, ends: [Point; 2]) {
        if self.plot.kind.has_bars() || self.plot.options.stack {
            self.surface.canvas.line(&ends, Ink::Paper, 3);
        }
    }

    fn error_bar(&self, spot: &Spot<'_>, place: f64, ink: Ink) {
        let Some(range) = spot.error_range() else {
            return;
        };
        let canvas = self.surface.canvas;
        let stem = [range.start, range.end].map(|end| self.at(place, self.values.place(end)));
        let (across, down) = if self.is_upright {
            (ERROR_CAP, 0)
        } else {
            (0, ERROR_CAP)
        };
        canvas.group(&[("class", "error-bar")], || {
            self.rim(stem);
            canvas.line(&stem, ink, 1);
            for (x, y) in stem {
                canvas.line(&[(x - across, y - down), (x + across, y + down)], ink, 1);
            }
        });
    }
}

//! How each series looks, and the legend, whose samples are drawn by the same code as the marks.

use super::frame::Bounds;
use super::plot::Plot;
use super::{Kind, PIXEL};
use crate::figure::{Canvas, Ink, Key, Paint, Point};

/// Neighbours differ in shape and in fill as well as in colour, so that they can be told apart in grey.
pub(super) const STYLES: [Style; 6] = [
    Style::new(Ink::Blue, false, &[]),
    Style::new(Ink::Orange, true, SQUARE),
    Style::new(Ink::Green, true, TRIANGLE),
    Style::new(Ink::Violet, false, DIAMOND),
    Style::new(Ink::Muted, true, &[]),
    Style::new(Ink::Red, false, SQUARE),
];

/// The corners of the markers, in hundredths of the radius of a circle that looks as large.
const SQUARE: &[Point] = &[(-85, -85), (85, -85), (85, 85), (-85, 85)];
const TRIANGLE: &[Point] = &[(0, -120), (110, 75), (-110, 75)];
const DIAMOND: &[Point] = &[(0, -130), (130, 0), (0, 130), (-130, 0)];

pub(super) const MARKER_RADIUS: i32 = 7 * PIXEL / 2;

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub ink: Ink,
    is_hollow: bool,
    /// The marker is a circle if it has no corners.
    corners: &'static [Point],
}

impl Style {
    const fn new(ink: Ink, is_hollow: bool, corners: &'static [Point]) -> Self {
        Self {
            ink,
            is_hollow,
            corners,
        }
    }

    pub(super) fn marker(self, canvas: &Canvas<'_>, (x, y): Point, radius: i32) {
        let corner = |(across, down): &Point| (x + across * radius / 100, y + down * radius / 100);
        match self.corners {
            [] => canvas.circle((x, y), radius, Paint::Fill(self.ink)),
            corners => canvas.polygon(&Vec::from_iter(corners.iter().map(corner)), self.ink),
        }
    }

    pub(super) fn marker_class(self) -> [(&'static str, &'static str); 1] {
        [(
            "class",
            if self.is_hollow {
                "marker open"
            } else {
                "marker"
            },
        )]
    }
}

pub(super) fn draw_trend(canvas: &Canvas<'_>, ends: [Point; 2], ink: Ink) {
    canvas.group(&[("class", "trend")], || canvas.line(&ends, ink, 1));
}

impl Plot<'_> {
    /// Returns the class of a series' bars or area.
    pub(super) fn fill_class(&self, series: usize) -> [(&'static str, &'static str); 1] {
        let class = match self.kind {
            _ if self.options.stack => "layer",
            Kind::Area => "tint",
            _ if STYLES[series].is_hollow => "hollow",
            _ => "solid",
        };
        [("class", class)]
    }

    /// A single series has its trend in another colour, where it stands out.
    pub(super) fn trend_ink(&self, series: usize) -> Ink {
        if self.names_series() {
            STYLES[series].ink
        } else {
            Ink::Text
        }
    }

    pub(super) fn legend(&self) -> Vec<Key> {
        if self.kind == Kind::Heatmap {
            return vec![self.colour_scale()];
        }
        let key = |label: &String, width: i32, draw: &dyn Fn(&Canvas<'_>)| {
            Key::drawn(Canvas::draw_finely(width, 12, PIXEL, draw), label.clone())
        };
        let has_line = matches!(self.kind, Kind::Lines | Kind::Area) && !self.options.stack;
        let width = if has_line { 24 } else { 12 };
        let named = self
            .chart
            .series
            .iter()
            .enumerate()
            .filter(|_| self.names_series());
        let series = named.map(|(series, own)| {
            key(&own.name, width, &|canvas| {
                self.sample(canvas, series, width, has_line)
            })
        });
        let ends = [(0, 6 * PIXEL), (24 * PIXEL, 6 * PIXEL)];
        let trends = self.options.trend.iter();
        let trend =
            trends.map(|label| key(label, 24, &|canvas| draw_trend(canvas, ends, Ink::Text)));
        series.chain(trend).collect()
    }

    fn sample(&self, canvas: &Canvas<'_>, series: usize, width: i32, has_line: bool) {
        let (style, right, middle) = (STYLES[series], width * PIXEL, 6 * PIXEL);
        if self.kind.starts_at_zero() {
            let block =
                Bounds::between((0, if has_line { middle } else { 0 }), (right, 2 * middle));
            canvas.group(&self.fill_class(series), || block.fill(canvas, style.ink));
        }
        if has_line {
            canvas.line(&[(0, middle), (right, middle)], style.ink, 2);
        }
        if has_line || self.kind == Kind::Scatter {
            canvas.group(&style.marker_class(), || {
                style.marker(canvas, (right / 2, middle), MARKER_RADIUS)
            });
        }
    }
}

//! How each series looks: its colour, its fill and the shape of its markers.

use super::PIXEL;
use crate::figure::{Canvas, Ink, Paint, Point};

pub(super) const MAX_SERIES: usize = 6;

/// Neighbours differ in shape and in fill as well as in colour, so that they can be told apart in grey.
pub(super) const STYLES: [Style; MAX_SERIES] = [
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
    pub is_hollow: bool,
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

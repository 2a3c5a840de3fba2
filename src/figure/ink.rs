//! The roles that colours play in a figure. The style sheet gives each its colour, in both themes.

use plotters::style::RGBColor;
use plotters_backend::BackendColor;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    Text,
    /// Secondary text and axes.
    Muted,
    /// Grid lines and what is switched off; too faint for text.
    Rule,
    /// The background, and text on `Text`, `Blue`, `Amber`, `Green`, `Violet` or `Red`.
    Paper,
    /// A quiet fill under `Text`, like the other washes.
    Wash,
    Blue,
    BlueWash,
    Amber,
    AmberWash,
    Green,
    Violet,
    Red,
    RedWash,
}

const CLASSES: [(Ink, &str); 13] = [
    (Ink::Text, "ink"),
    (Ink::Muted, "muted"),
    (Ink::Rule, "rule"),
    (Ink::Paper, "paper"),
    (Ink::Wash, "wash"),
    (Ink::Blue, "blue"),
    (Ink::BlueWash, "blue-wash"),
    (Ink::Amber, "amber"),
    (Ink::AmberWash, "amber-wash"),
    (Ink::Green, "green"),
    (Ink::Violet, "violet"),
    (Ink::Red, "red"),
    (Ink::RedWash, "red-wash"),
];

impl Ink {
    pub(crate) fn class(self) -> &'static str {
        CLASSES[self as usize].1
    }

    /// Plotters carries only colours to its backend, so the role travels as one.
    pub(super) fn color(self) -> RGBColor {
        RGBColor(self as u8, 0, 0)
    }

    pub(super) fn of(color: BackendColor) -> Self {
        CLASSES
            .get(usize::from(color.rgb.0))
            .map_or(Self::Text, |(ink, _)| *ink)
    }
}

//! The roles that colours play in a figure. The style sheet gives each its colour, in both themes.

use plotters::style::RGBColor;
use plotters_backend::BackendColor;

/// The role of a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    Text,
    /// The ink of secondary text and of axes.
    Muted,
    /// The ink of grid lines and inactive parts. It is too faint for text.
    Rule,
    /// The ink of the background, and of text on `Text`, `Blue`, `Amber`, `Green`, `Violet` or
    /// `Red`.
    Paper,
    /// A pale fill on which `Text` is legible, as it is on the other washes.
    Wash,
    Blue,
    BlueWash,
    Amber,
    AmberWash,
    Green,
    Violet,
    Red,
    RedWash,
    /// The second colour of a chart. It is lighter than `Blue` also in grey, and too light for text.
    Orange,
}

/// The CSS class of each ink, in the order of the variants.
const CLASSES: [(Ink, &str); 14] = [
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
    (Ink::Orange, "orange"),
];

impl Ink {
    pub(crate) fn class(self) -> &'static str {
        CLASSES[self as usize].1
    }

    /// Encodes the ink as a colour, because plotters passes only colours to its backend.
    pub(super) fn color(self) -> RGBColor {
        RGBColor(self as u8, 0, 0)
    }

    /// Decodes a colour that [`Ink::color`] made.
    pub(super) fn of(color: BackendColor) -> Self {
        CLASSES
            .get(usize::from(color.rgb.0))
            .map_or(Self::Text, |(ink, _)| *ink)
    }
}

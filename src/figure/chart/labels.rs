//! Prints the numbers of a chart, and finds room for the labels under a horizontal axis.

use fixed_decimal::Decimal;
use plotters::coord::ranged1d::Ranged;

use super::axis::Axis;
use crate::facts::{Fact, Format, Precision, Style, group_alike};
use crate::figure::{text_width, wrap};
use crate::locale::Language;

pub(super) const FONT_SIZE: i32 = 12;
/// The least distance between two labels in a row.
const GAP: i32 = 4;
/// A unit that is wider stands once, in the title of its axis.
const WIDEST_UNIT: i32 = 36;
/// A number with more digits than this before or after its point is written as 1.5E20.
const MOST_PLACES: i16 = 12;
const MINUS: &str = "\u{2212}";
/// A round tick has at least about this many pixels of its axis.
const TICK_SPACING: i32 = 48;

/// Prints the numbers along one axis, all of which have one format.
pub(super) struct Printer<'a> {
    language: &'a Language,
    pub format: Format,
    long_unit: Option<String>,
}

impl<'a> Printer<'a> {
    pub(super) fn new<'f>(facts: impl Iterator<Item = &'f Fact>, language: &'a Language) -> Self {
        let mut facts = Vec::from_iter(facts.filter(|fact| **fact != Fact::Null).cloned());
        group_alike(&mut facts);
        let format = facts
            .first()
            .map_or(Format::NONE, |fact| fact.format().clone());
        let unit = format.unit.as_ref().map(|unit| language.unit_name(unit));
        Self {
            language,
            format,
            long_unit: unit.filter(|unit| text_width(unit, FONT_SIZE) > WIDEST_UNIT),
        }
    }

    /// Prints a label, which leaves a long unit to the title.
    pub(super) fn print(&self, fact: &Fact) -> String {
        let mut format = fact.format().clone();
        format.unit = format.unit.filter(|_| self.long_unit.is_none());
        let fact = fact.with_format(format);
        match fact.as_decimal() {
            Some(number) if number.nonzero_magnitude_start().abs() > MOST_PLACES => {
                self.with_exponent(&fact, number)
            }
            _ => self.in_full(&fact),
        }
    }

    /// Prints a fact with its unit and all its digits.
    pub(super) fn in_full(&self, fact: &Fact) -> String {
        let Some(number) = fact.as_f64() else {
            return self.language.show(fact.clone());
        };
        let mut format = fact.format().clone();
        if (format.style, self.format.style) == (Style::Number, Style::Grouped) {
            format.style = Style::Grouped;
        }
        let signs = usize::from(number < 0.0);
        self.language
            .show(fact.with_format(format))
            .replacen('-', MINUS, signs)
    }

    /// Returns a number that the chart computed, in the style and the unit of the others.
    pub(super) fn number(&self, number: f64, precision: Precision) -> Fact {
        Fact::Float(number).with_format(Format {
            precision,
            ..self.format.clone()
        })
    }

    pub(super) fn ticks(
        &self,
        numbers: impl Iterator<Item = f64>,
        precision: Precision,
    ) -> Vec<String> {
        let mut ticks = Vec::from_iter(numbers.map(|number| self.number(number, precision)));
        group_alike(&mut ticks);
        ticks.iter().map(|tick| self.print(tick)).collect()
    }

    fn with_exponent(&self, fact: &Fact, mut number: Decimal) -> String {
        let locale = &self.language.locale;
        let exponent = number.nonzero_magnitude_start();
        number.multiply_pow10(-exponent);
        number.trim_start();
        number.trim_end();
        let percent = (fact.format().style == Style::Percent).then(|| "%".to_owned());
        let unit = fact.format().unit.as_ref();
        let unit = unit.map(|unit| format!("\u{a0}{}", self.language.unit_name(unit)));
        let signs: String = percent.into_iter().chain(unit).collect();
        let exponent = locale.number(&exponent.into());
        format!("{}E{exponent}", locale.number(&number)).replace('-', MINUS) + &signs
    }

    /// Returns the title of the axis, with the unit that its numbers leave out.
    pub(super) fn title(&self, title: &str) -> String {
        with_note(title, self.long_unit.as_deref())
    }
}

pub(super) fn with_note(title: &str, note: Option<&str>) -> String {
    match note {
        None => title.to_owned(),
        Some(note) if title.is_empty() => note.to_owned(),
        Some(note) => format!("{title} ({note})"),
    }
}

/// Returns the width of the widest of `texts`.
pub(super) fn widest(texts: impl IntoIterator<Item = impl AsRef<str>>) -> i32 {
    let width = |text: &str| text_width(text, FONT_SIZE);
    let widths = texts.into_iter().map(|text| width(text.as_ref()));
    widths.max().unwrap_or(0)
}

/// The room for a horizontal axis.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub left: i32,
    pub right: i32,
    /// The width of the whole drawing, which the labels may use.
    pub width: i32,
}

impl Room {
    pub(super) fn length(self) -> i32 {
        self.right - self.left
    }
}

/// A horizontal axis whose labels all have room.
pub(super) struct Fitted {
    pub axis: Axis,
    /// The first and the last pixel of the axis.
    pub pixels: (i32, i32),
}

impl Fitted {
    /// Lays `axis` in `room`, or as much further inside as its outer labels need.
    ///
    /// A label that would touch another moves down. Returns `None` if `rows` rows are too few.
    pub(super) fn new(mut axis: Axis, room: Room, rows: usize) -> Option<Self> {
        let halves: Vec<i32> = axis
            .ticks
            .iter()
            .map(|tick| widest(&tick.lines) / 2 + 2)
            .collect();
        let mut pixels = (room.left, room.right);
        loop {
            let centres = axis.ticks.iter().map(|tick| axis.map(&tick.at, pixels));
            let edges = || centres.clone().zip(&halves);
            let past_left = edges().map(|(x, half)| half - x).fold(0, i32::max);
            let past_right = edges()
                .map(|(x, half)| x + half - room.width)
                .fold(0, i32::max);
            if past_left == 0 && past_right == 0 {
                break;
            }
            pixels = (pixels.0 + past_left, pixels.1 - past_right);
            if pixels.1 - pixels.0 < room.length() / 2 {
                return None;
            }
        }

        let row_height = axis
            .ticks
            .iter()
            .map(|tick| tick.lines.len())
            .max()
            .unwrap_or(0);
        let mut free_from = vec![i32::MIN; rows];
        for (index, half) in halves.into_iter().enumerate() {
            let centre = axis.map(&axis.ticks[index].at, pixels);
            let row = free_from.iter().position(|free| *free <= centre - half)?;
            free_from[row] = centre + half + GAP;
            let above = vec![String::new(); row * row_height];
            axis.ticks[index].lines.splice(0..0, above);
        }
        Some(Self { axis, pixels })
    }

    /// Returns the fullest of `axis_with(n)`, for `n` ticks, whose labels fit in one row.
    ///
    /// Labels so long that not even a few fit get a row each.
    pub(super) fn first_of(axis_with: impl Fn(usize) -> Axis, room: Room) -> Self {
        let in_one_row = (3..=(room.length() / TICK_SPACING).clamp(3, 10) as usize + 2)
            .rev()
            .find_map(|most| Self::new(axis_with(most), room, 1));
        in_one_row.unwrap_or_else(|| {
            let mut axis = axis_with(3);
            for tick in &mut axis.ticks {
                let narrow = |line: &String| wrap(line, FONT_SIZE, room.length() / 2);
                tick.lines = tick.lines.iter().flat_map(narrow).collect();
            }
            let rows = axis.ticks.len();
            let pixels = (room.left, room.right);
            Self::new(axis.clone(), room, rows).unwrap_or(Self { axis, pixels })
        })
    }

    pub(super) fn line_count(&self) -> i32 {
        let counts = self.axis.ticks.iter().map(|tick| tick.lines.len());
        counts.max().unwrap_or(0) as i32
    }
}

//! Prints the numbers of a chart, and finds room for the labels under a horizontal axis.

use fixed_decimal::Decimal;
use plotters::coord::ranged1d::Ranged;

use super::axis::Axis;
use crate::facts::{Fact, Format, Precision, Style};
use crate::figure::{PHONE_WIDTH, text_width, wrap};
use crate::locale::Language;

pub(super) const FONT_SIZE: i32 = 12;
/// The least distance between two labels in a row.
const GAP: i32 = 6;
/// A unit that is wider stands once, in the title of its axis.
const WIDEST_UNIT: i32 = 36;
/// A number with more digits than this before or after its point is written as 1.5E20.
const MOST_PLACES: i16 = 12;

/// Prints the numbers along one axis, all of which have one format.
pub(super) struct Printer<'a> {
    language: &'a Language,
    pub format: Format,
    long_unit: Option<String>,
}

impl<'a> Printer<'a> {
    pub(super) fn new(sample: Option<&Fact>, language: &'a Language) -> Self {
        let format = sample.map_or(Format::NONE, |fact| fact.format().clone());
        let unit = format.unit.as_ref().map(|unit| language.unit_name(unit));
        Self {
            language,
            format,
            long_unit: unit.filter(|unit| text_width(unit, FONT_SIZE) > WIDEST_UNIT),
        }
    }

    pub(super) fn print(&self, fact: &Fact) -> String {
        let mut format = fact.format().clone();
        format.unit = format.unit.filter(|_| self.long_unit.is_none());
        let fact = fact.with_format(format);
        match fact.as_decimal() {
            Some(number) if number.nonzero_magnitude_start().abs() > MOST_PLACES => {
                self.with_exponent(&fact, number)
            }
            _ => self.language.show(fact),
        }
    }

    /// Prints a round number, which needs no rounding.
    pub(super) fn print_exactly(&self, number: f64) -> String {
        self.print(&Fact::Float(number).with_format(Format {
            precision: Precision::Exact,
            ..self.format.clone()
        }))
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
        format!("{}E{exponent}{signs}", locale.number(&number))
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

/// A horizontal axis whose labels all have room.
pub(super) struct Fitted {
    pub axis: Axis,
    /// The first and the last pixel of the axis.
    pub pixels: (i32, i32),
}

impl Fitted {
    /// Lays `axis` between two pixels, or as much further inside as its outer labels need.
    ///
    /// A label that would touch another moves down. Returns `None` if `rows` rows are too few.
    pub(super) fn new(mut axis: Axis, (left, right): (i32, i32), rows: usize) -> Option<Self> {
        let halves: Vec<i32> = axis
            .ticks
            .iter()
            .map(|tick| widest(&tick.lines) / 2 + 1)
            .collect();
        let mut pixels = (left, right);
        loop {
            let centres = axis.ticks.iter().map(|tick| axis.map(&tick.at, pixels));
            let edges = || centres.clone().zip(&halves);
            let past_left = edges().map(|(x, half)| half - x).fold(0, i32::max);
            let past_right = edges()
                .map(|(x, half)| x + half - PHONE_WIDTH)
                .fold(0, i32::max);
            if past_left == 0 && past_right == 0 {
                break;
            }
            pixels = (pixels.0 + past_left, pixels.1 - past_right);
            if pixels.1 - pixels.0 < (right - left) / 2 {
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
    pub(super) fn first_of(axis_with: impl Fn(usize) -> Axis, pixels: (i32, i32)) -> Self {
        let in_one_row = (3..=7)
            .rev()
            .find_map(|most| Self::new(axis_with(most), pixels, 1));
        in_one_row.unwrap_or_else(|| {
            let mut axis = axis_with(3);
            for tick in &mut axis.ticks {
                let narrow = |line: &String| wrap(line, FONT_SIZE, (pixels.1 - pixels.0) / 2);
                tick.lines = tick.lines.iter().flat_map(narrow).collect();
            }
            let rows = axis.ticks.len();
            Self::new(axis.clone(), pixels, rows).unwrap_or(Self { axis, pixels })
        })
    }

    pub(super) fn line_count(&self) -> i32 {
        let counts = self.axis.ticks.iter().map(|tick| tick.lines.len());
        counts.max().unwrap_or(0) as i32
    }
}

//! Where the entries of a chart's `x` stand along its horizontal axis.

use super::axis::{Axis, Steps, Tick, bounds};
use super::labels::{FONT_SIZE, Fitted, Printer, widest};
use super::time::Period;
use super::{Kind, Plot};
use crate::facts::{Date, Fact};
use crate::figure::wrap;

/// Up to this many bars each have a label, even if their `x` are numbers or dates.
const MOST_LABELLED_BARS: usize = 12;
/// Up to this many dates each have a label, even if that takes several rows.
const MOST_STAGGERED_DATES: usize = 6;
const MOST_LABEL_ROWS: usize = 3;
/// Up to this many named points lie in rows if their names need that. Of more, some are named.
const MOST_NAMED_POINTS: usize = 200;
/// The share of an axis that stays free at each end, so that no point sits on the edge.
const PADDING: f64 = 0.04;

pub(super) struct Positions {
    pub fitted: Fitted,
    /// The coordinate of each entry. For a histogram, these are the edges of the bins.
    pub places: Vec<f64>,
    /// The width, in coordinates, that the bars of one entry share.
    pub slot: f64,
    /// Whether the places between the entries mean something, as with numbers and dates.
    pub is_continuous: bool,
}

impl Plot<'_> {
    /// Places the entries between two pixels. Returns `None` if they need a row each.
    pub(super) fn positions(&self, pixels: (i32, i32)) -> Option<Positions> {
        let is_few_bars = self.kind == Kind::Bars && self.x.len() <= MOST_LABELLED_BARS;
        let numbers: Option<Vec<f64>> = self.x.iter().map(Fact::as_f64).collect();
        let dates: Option<Vec<Date>> = self.x.iter().map(|x| Date::of(x).ok()).collect();
        let positions = match (numbers, dates) {
            (Some(numbers), _) if !is_few_bars => self.by_number(&numbers, pixels),
            (_, Some(dates)) if !is_few_bars => self.by_date(&dates, pixels),
            _ => return self.by_name(pixels),
        };
        let range = &positions.fitted.axis.range;
        let slot_pixels =
            positions.slot / (range.end - range.start) * f64::from(pixels.1 - pixels.0);
        let has_room = self.kind != Kind::Bars || slot_pixels >= self.series.len() as f64;
        has_room.then_some(positions)
    }

    fn by_number(&self, numbers: &[f64], pixels: (i32, i32)) -> Positions {
        let printer = Printer::new(self.x.first(), self.language);
        let range = bounds(numbers.iter().copied());
        let whole = numbers.iter().all(|number| number.fract() == 0.0);
        let round = |most| {
            let mut axis = if self.logarithmic_x {
                Axis::logarithmic(&range, most, false, |tick| printer.print_exactly(tick))
            } else {
                let steps = Steps::covering(&range, most, whole);
                Axis::linear(&steps, &printer.format, |tick| printer.print(tick))
            };
            // The axis ends where the entries end, if that leaves it ticks enough.
            let (start, end) = (axis.place(range.start), axis.place(range.end));
            let is_within = |tick: &Tick| (start - 1e-9..=end + 1e-9).contains(&tick.at);
            if axis.ticks.iter().filter(|tick| is_within(tick)).count() >= 3 {
                axis.ticks.retain(is_within);
                axis.range = start..end;
            }
            axis
        };
        let scale = round(3);
        let places: Vec<f64> = numbers.iter().map(|number| scale.place(*number)).collect();
        let at_entries = || {
            let tick = |(at, x): (&f64, &Fact)| Tick::new(*at, printer.print(x));
            let mut ticks: Vec<Tick> = places.iter().zip(self.x).map(tick).collect();
            ticks.sort_by(|left, right| left.at.total_cmp(&right.at));
            Axis::new(bounds(places.iter().copied()), ticks)
        };
        let is_few = numbers.len() <= MOST_LABELLED_BARS && self.kind != Kind::Scatter;
        let at_entries = is_few.then(|| (at_entries(), 1));
        self.continuous(places, at_entries, round, pixels)
    }

    fn by_date(&self, dates: &[Date], pixels: (i32, i32)) -> Positions {
        let period = Period::new(dates, self.language);
        let rows = if dates.len() <= MOST_STAGGERED_DATES {
            MOST_LABEL_ROWS
        } else {
            1
        };
        let are_whole_days = dates.iter().all(|date| date.days().fract() == 0.0);
        let is_few = dates.len() <= MOST_LABELLED_BARS && are_whole_days;
        let at_entries = is_few.then(|| (period.each_date(), rows));
        let places = dates.iter().map(|date| date.days()).collect();
        self.continuous(places, at_entries, |most| period.calendar(most), pixels)
    }

    /// Labels the entries themselves if `at_entries` fits in its rows, and round places otherwise.
    fn continuous(
        &self,
        places: Vec<f64>,
        at_entries: Option<(Axis, usize)>,
        round: impl Fn(usize) -> Axis,
        pixels: (i32, i32),
    ) -> Positions {
        let mut sorted = places.clone();
        sorted.sort_by(f64::total_cmp);
        let gaps = sorted.windows(2).map(|pair| pair[1] - pair[0]);
        let slot = match self.kind {
            Kind::Bars => gaps.reduce(f64::min).unwrap_or(1.0),
            _ => 0.0,
        };
        let padded = |mut axis: Axis| {
            let padding = match axis.range.end - axis.range.start {
                0.0 => 1.0,
                length => (length * PADDING).max(slot / 2.0),
            };
            axis.range = axis.range.start - padding..axis.range.end + padding;
            axis
        };
        let fitted = at_entries
            .and_then(|(axis, rows)| Fitted::new(padded(axis), pixels, rows))
            .unwrap_or_else(|| Fitted::first_of(|most| padded(round(most)), pixels));
        Positions {
            fitted,
            places,
            slot,
            is_continuous: true,
        }
    }

    /// Gives each entry a slot of one width, with its name below.
    fn by_name(&self, pixels: (i32, i32)) -> Option<Positions> {
        let count = self.x.len();
        let places: Vec<f64> = (0..count).map(|index| index as f64 + 0.5).collect();
        let names = self.names();
        let axis_of = |indices: &mut dyn Iterator<Item = usize>, width: i32| {
            let tick = |index: usize| Tick {
                at: places[index],
                lines: wrap(&names[index], FONT_SIZE, width),
            };
            Axis::new(0.0..count as f64, indices.map(tick).collect())
        };
        let fitted = if count > MOST_NAMED_POINTS {
            let sample = |most: usize| {
                let mut indices = (0..most).map(|tick| tick * (count - 1) / (most - 1));
                axis_of(&mut indices, (pixels.1 - pixels.0) / 3)
            };
            Fitted::first_of(sample, pixels)
        } else {
            let slot = (pixels.1 - pixels.0) / count as i32;
            let longest_word = widest(names.iter().flat_map(|name| name.split(' ')));
            let axis = axis_of(&mut (0..count), longest_word.max(slot - 8));
            let rows = if self.kind == Kind::Bars { 1 } else { 2 };
            Fitted::new(axis, pixels, rows).filter(|fitted| fitted.line_count() <= 2)?
        };
        Some(Positions {
            fitted,
            places,
            slot: 1.0,
            is_continuous: false,
        })
    }
}

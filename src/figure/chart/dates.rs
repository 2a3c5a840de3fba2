//! An axis of dates, on which every day is as wide as any other.

use std::iter::successors;

use super::axis::{Axis, Steps, Tick, bounds};
use crate::base::ordering::Order as _;
use crate::facts::{Date, Fact, Style};
use crate::locale::{DateLength, Language};

const DAY_STEPS: [usize; 5] = [1, 2, 3, 7, 14];
const MONTH_STEPS: [u8; 4] = [1, 2, 3, 6];
const DAYS_A_MONTH: f64 = 30.44;
/// Within this many days, no day of the year comes twice.
const DAYS_A_YEAR: f64 = 365.0;

/// The dates of a chart, from the earliest to the latest.
pub(super) struct DateRange<'a> {
    dates: Vec<Date>,
    language: &'a Language,
}

impl<'a> DateRange<'a> {
    /// `dates` must not be empty.
    pub(super) fn new(dates: &[Date], language: &'a Language) -> Self {
        let mut dates = dates.to_vec();
        dates.order_by(|left, right| left.days().total_cmp(&right.days()));
        dates.dedup();
        Self { dates, language }
    }

    /// Returns an axis with a label at each of the dates.
    pub(super) fn each_date(&self) -> Axis {
        self.axis(&self.dates)
    }

    /// Returns an axis with about `most` labels, at even steps of days, months or years.
    pub(super) fn calendar(&self, most: usize) -> Axis {
        let (first, last) = self.ends();
        let days_a_step = (last.days() - first.days()) / (most - 1) as f64;
        let is_within = |date: &Date| date.days() <= last.days();

        if let Some(day) = first.day
            && let Some(step) = DAY_STEPS
                .into_iter()
                .find(|step| *step as f64 >= days_a_step)
        {
            let start = Date::new(first.year, first.month, day);
            let days = successors(Some(start), |day| Some(day.next_day()));
            let mut ticks: Vec<Date> = days.step_by(step).take_while(is_within).collect();
            // If all the dates are within one day, the axis runs from its start to the start of the
            // next.
            if ticks.len() < 2 {
                ticks = vec![start, start.next_day()];
            }
            return self.axis(&ticks);
        }
        let is_enough = |step: &u8| f64::from(*step) * DAYS_A_MONTH >= days_a_step;
        if let Some(step) = MONTH_STEPS.into_iter().find(is_enough) {
            let start = Date::new(first.year, first.month, 1);
            let months = successors(Some(start), |month| Some(month.next_month()));
            let mut ticks: Vec<Date> = months.take_while(is_within).collect();
            ticks.retain(|month| (month.month - 1) % step == 0);
            if ticks.len() > 2 {
                ticks.retain(|month| month.days() >= first.days());
            }
            for month in &mut ticks {
                month.day = None;
            }
            return self.axis(&ticks);
        }

        let years = Steps::covering(&(first.year.into()..last.year.into()), most, true);
        let years = years.iter().map(|year| years.value(year) as i32);
        let within = years.filter(|year| (first.year..=last.year + 1).contains(year));
        let tick = |year| Tick::new(Date::new(year, 1, 1).days(), self.year(year));
        self.with_ticks(within.map(tick).collect())
    }

    fn ends(&self) -> (Date, Date) {
        (self.dates[0], self.dates[self.dates.len() - 1])
    }

    /// Returns an axis with labels at `ticks`. If the dates span less than a year, the year is
    /// written once, in the axis's title. Otherwise each day has its year below it.
    fn axis(&self, ticks: &[Date]) -> Axis {
        let (first, last) = self.ends();
        let is_short = last.days() - first.days() < DAYS_A_YEAR;
        let tick = |date: &Date| {
            let label = self.language.locale.date(*date, DateLength::Short);
            let mut tick = Tick::new(date.days(), label);
            if date.day.is_some() && !is_short {
                tick.lines.push(self.year(date.year));
            }
            tick
        };
        let mut axis = self.with_ticks(ticks.iter().map(tick).collect());
        if is_short && ticks.iter().any(|date| date.day.is_some()) {
            let mut years = vec![self.year(first.year), self.year(last.year)];
            years.dedup();
            axis.note = Some(years.join("–"));
        }
        axis
    }

    fn with_ticks(&self, ticks: Vec<Tick>) -> Axis {
        let (first, last) = self.ends();
        let places = ticks.iter().map(|tick| tick.at);
        Axis::new(bounds(places.chain([first.days(), last.days()])), ticks)
    }

    fn year(&self, year: i32) -> String {
        let year = Fact::from(year).reformatted(|format| format.style = Style::Plain);
        self.language.show(year)
    }
}

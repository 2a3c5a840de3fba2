//! Charts of bars, lines, areas, points and cells, for modules and for solvers.
//!
//! A `Chart` is the entries of `x`, and series that have values at them. `plot` checks that it can
//! be drawn, and stacks it. `layout` arranges it twice, for a phone and for a desktop: `positions`,
//! `axis` and `dates` make the axes, `printer` writes their numbers, and `labels` finds room for
//! those. `frame` has plotters set the axes up, and `marks` and `guides` draw within them, in the
//! `styles` that the `legend` explains. `heatmap` has a layout and marks of its own. `words` is
//! what a reader gets on hover, or from a screen reader.
//!
//! With `x = [2023, 2024]` and `Series::new(name, [3, 5])`, `chart.bars(language)` gives two bars.
//! The first shows "2023: 3" on hover.

mod axis;
mod dates;
mod frame;
mod guides;
mod heatmap;
mod histogram;
mod labels;
mod layout;
mod legend;
mod marks;
mod plot;
mod positions;
mod printer;
mod styles;
#[cfg(test)]
mod tests;

mod words;

use histogram::Bins;
pub(crate) use plot::as_number;
use plot::{Plot, check_within};
use serde::Deserialize;

use super::{Figure, PHONE_WIDTH, Panel, Svg};
use crate::facts::Fact;
use crate::locale::Language;

pub(crate) const MAX_BARS: usize = 200;
/// The width of the layout for a desktop. The style sheet shows it wherever nine tenths of this
/// width are free.
const DESKTOP_WIDTH: i32 = 640;
const FONT_SIZE: i32 = 12;
/// Up to this many values of a series are spelled out in the text alternative, and marked on a line.
const FEW_VALUES: usize = 40;
/// One pixel, in the coordinates of a chart's canvas. Whole pixels would make a dense line jagged.
const PIXEL: i32 = 10;

/// The data and titles of a chart.
pub(crate) struct Chart {
    pub x: Vec<Fact>,
    /// For a heatmap, these are its rows.
    pub series: Vec<Series>,
    pub x_title: String,
    pub y_title: String,
    /// Whether the values count in powers of ten, which needs positive ones.
    pub logarithmic: bool,
}

#[derive(Clone)]
pub(crate) struct Series {
    pub name: String,
    /// A line passes over an entry of `x` that is not among these, and breaks at an empty value.
    pub data: Vec<Datum>,
}

#[derive(Clone)]
pub(crate) struct Datum {
    /// The index of its entry in `Chart::x`.
    pub entry: usize,
    pub value: Fact,
    /// The ± range, or an empty value.
    pub error: Fact,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Bars,
    Lines,
    Area,
    Scatter,
    /// Counts the values of each series in bins, and has no use for `x`.
    Histogram,
    Heatmap,
}

/// What a module's chart may have beside its data.
#[derive(Clone, Default)]
pub(crate) struct Options {
    pub logarithmic_x: bool,
    /// The number of a histogram's bins, if they are not to have round edges.
    pub bins: Option<usize>,
    pub stack: bool,
    /// What the legend calls the least-squares lines, if they are drawn.
    pub trend: Option<String>,
    /// Two numbers or two dates, of which the first is less.
    pub x_range: Option<[Fact; 2]>,
    pub y_range: Option<[Fact; 2]>,
    pub guides: Vec<Guide>,
    /// The title of a heatmap's colours.
    pub value_title: String,
}

/// A labelled line across a chart.
#[derive(Clone)]
pub(crate) struct Guide {
    pub label: String,
    /// Whether it marks a place along `x`, and not a value.
    pub is_x: bool,
    pub at: Fact,
}

/// The reason why a chart cannot be drawn.
#[derive(Debug)]
pub(crate) enum ChartError {
    /// A reader could not tell its marks apart. The text is the limit, such as "6 series".
    TooLarge(String),
    /// The data does not suit this key of the figure.
    Misfit {
        key: &'static str,
        message: String,
        hint: &'static str,
    },
}

impl ChartError {
    fn misfit(key: &'static str, message: impl Into<String>, hint: &'static str) -> Self {
        let message = message.into();
        Self::Misfit { key, message, hint }
    }
}

impl Kind {
    fn has_bars(self) -> bool {
        matches!(self, Self::Bars | Self::Histogram)
    }

    /// Tells whether the size of a mark shows its value. Its axis must then include zero.
    fn starts_at_zero(self) -> bool {
        self.has_bars() || self == Self::Area
    }
}

impl Series {
    /// Creates a series with one value for each entry of `x`.
    pub(crate) fn new(name: String, values: impl IntoIterator<Item = impl Into<Fact>>) -> Self {
        let datum = |(entry, value)| Datum {
            entry,
            value,
            error: Fact::Null,
        };
        let data = values.into_iter().map(Into::into).enumerate().map(datum);
        Self {
            name,
            data: data.collect(),
        }
    }

    fn values(&self) -> impl Iterator<Item = &Fact> {
        self.data.iter().map(|datum| &datum.value)
    }
}

impl Chart {
    pub(crate) fn bars(&self, language: &Language) -> Result<Figure, ChartError> {
        self.draw(Kind::Bars, &Options::default(), language)
    }

    pub(crate) fn lines(&self, language: &Language) -> Result<Figure, ChartError> {
        self.draw(Kind::Lines, &Options::default(), language)
    }

    /// Draws horizontal bars without a scale, even where upright ones would fit. It is for charts
    /// that must look alike, or whose caption speaks of their direction.
    pub(crate) fn bars_in_rows(
        &self,
        heading: Option<String>,
        language: &Language,
    ) -> Result<Figure, ChartError> {
        let options = Options::default();
        let plot = Plot::new(self, Kind::Bars, &options, language)?;
        let panel = panel(&plot, |width| layout::in_rows(&plot, width, false));
        Ok(Panel { heading, ..panel }.with_legend(legend::entries(&plot)))
    }

    /// Draws the chart upright where its labels fit that way, and in rows otherwise.
    pub(crate) fn draw(
        &self,
        kind: Kind,
        options: &Options,
        language: &Language,
    ) -> Result<Figure, ChartError> {
        let counted = (kind == Kind::Histogram).then(|| self.counted(options));
        let counted = counted.transpose()?;
        let plot = Plot::new(counted.as_ref().unwrap_or(self), kind, options, language)?;
        let panel = panel(&plot, |width| match kind {
            Kind::Heatmap => heatmap::draw(&plot, width),
            _ => {
                layout::upright(&plot, width).unwrap_or_else(|| layout::in_rows(&plot, width, true))
            }
        });
        Ok(panel.with_legend(legend::entries(&plot)))
    }

    fn values(&self) -> impl Iterator<Item = &Fact> {
        self.series.iter().flat_map(Series::values)
    }

    fn first_number(&self) -> Result<&Fact, ChartError> {
        let first = self.values().find(|value| value.as_f64().is_some());
        first.ok_or_else(|| {
            ChartError::misfit(
                "kind",
                "this chart has no numbers to draw",
                "check that its values are not all empty",
            )
        })
    }

    /// Returns the chart of how many values each bin has. The bins cover `x_range`.
    fn counted(&self, options: &Options) -> Result<Self, ChartError> {
        let format = self.first_number()?.format();
        check_within("x_range", options.x_range.as_ref(), self.values())?;
        let covered = self.values().chain(options.x_range.iter().flatten());
        let numbers: Vec<f64> = covered.filter_map(Fact::as_f64).collect();
        let whole = numbers.iter().all(|number| number.fract() == 0.0);
        let bins = Bins::new(&numbers, options.bins, whole);
        let count = |series: &Series| {
            let counts = bins.count(series.values().filter_map(Fact::as_f64));
            Series::new(series.name.clone(), counts)
        };
        Ok(Self {
            x: bins.as_facts(format),
            series: self.series.iter().map(count).collect(),
            x_title: self.x_title.clone(),
            y_title: self.y_title.clone(),
            logarithmic: self.logarithmic,
        })
    }
}

/// Draws the plot at both widths.
fn panel(plot: &Plot<'_>, draw: impl Fn(i32) -> Svg) -> Panel {
    Panel {
        wide: Some(draw(DESKTOP_WIDTH)),
        points: words::points(plot),
        ..Panel::new(draw(PHONE_WIDTH), words::description(plot))
    }
}

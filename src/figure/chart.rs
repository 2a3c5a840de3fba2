//! Bar and line charts. Every solver's own charts are made of these too.

use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

use super::axis::Axis;
use super::{Canvas, Font, Ink, Key, PHONE_WIDTH, Paint, Panel, Point, text_width, wrap};
use crate::facts::Fact;
use crate::locale::Language;


const SIZE: i32 = 12;
const LINE: i32 = 15;
const PLOT_HEIGHT: i32 = 170;
const ROW: i32 = 16;
const MOST_BARS: usize = 200;
const MOST_POINTS: usize = 10_000;
/// Up to this many values are spelled out in the text alternative, and marked on a line.
const FEW: usize = 40;

/// Neighbours differ in fill as well as in colour: the style sheet draws hollow green dotted.
const SERIES: [(Ink, bool); 6] = [
    (Ink::Blue, false),
    (Ink::Amber, true),
    (Ink::Green, true),
    (Ink::Violet, false),
    (Ink::Muted, true),
    (Ink::Red, false),
];

/// Numbers over labels. Each series has one number for each of `x`.
pub(crate) struct Chart {
    pub x: Vec<Fact>,
    pub series: Vec<Series>,
    pub x_title: String,
    pub y_title: String,
    /// A scale of powers of ten, for positive numbers.
    pub logarithmic: bool,
}

pub(crate) struct Series {
    pub name: String,
    pub values: Vec<Fact>,
}

/// The reason why a chart cannot be drawn.
#[derive(Debug)]
pub(crate) enum ChartError {
    /// The chart has more values or more series than a reader could tell apart.
    TooLarge { max_values: usize, max_series: usize },
    /// None of the values is a number.
    NoNumbers,
    /// The scale is logarithmic, and some value is zero or less.
    NotPositive,
}

/// The part of the canvas that holds the data, as plotters maps it.
struct Plot(Cartesian2d<RangedCoordf64, RangedCoordf64>);

impl Plot {
    fn at(&self, x: f64, y: f64) -> Point {
        self.0.translate(&(x, y))
    }
}

impl Chart {
    /// Empty for a single series, which the axis names.
    pub(crate) fn legend(&self) -> Vec<Key> {
        let keys = self
            .series
            .iter()
            .zip(SERIES)
            .filter(|_| self.series.len() > 1);
        keys.map(|(series, (ink, hollow))| Key {
            ink,
            hollow,
            label: series.name.clone(),
        })
        .collect()
    }

    /// Upright bars where their labels fit, and one row for each bar where they do not.
    pub(crate) fn bars(&self, language: &Language) -> Result<Panel, ChartError> {
        let axis = self.axis(MOST_BARS, true)?;
        let labels = self.x_labels(language);
        let widest = |texts: &mut dyn Iterator<Item = String>| {
            texts.map(|text| text_width(&text, SIZE)).max().unwrap_or(0)
        };
        let value_width = widest(&mut self.values().map(|value| language.show(value.clone())));
        let slot = (PHONE_WIDTH - 8) / self.x.len() as i32;
        let values_fit = value_width + 2 <= slot * 9 / 10 / self.series.len() as i32;
        let labels_fit = widest(&mut labels.iter().cloned()) + 4 <= slot;
        let is_histogram = self.x.len() > 12 && self.x.iter().all(|x| x.as_f64().is_some());
        if !(values_fit && labels_fit || is_histogram) {
            return Ok(self.rows(&axis, value_width, language));
        }
        let places: Vec<f64> = (0..self.x.len()).map(|index| index as f64 + 0.5).collect();
        let width = 0.86 / self.series.len() as f64;
        Ok(self.upright(
            &axis,
            (&places, self.x.len() as f64),
            !values_fit,
            language,
            |canvas, plot| {
                for (order, series) in self.series.iter().enumerate() {
                    for (index, value) in series.values.iter().enumerate() {
                        let left = index as f64 + 0.07 + width * order as f64;
                        let (base, tip) = (
                            plot.at(left, axis.base()),
                            plot.at(left + width, axis.place(value)),
                        );
                        let height = visible(tip.1 - base.1, -value.as_f64().unwrap_or(0.0));
                        bar(canvas, base, ((tip.0 - base.0 - 1).max(1), height), order);
                        if values_fit {
                            let at = ((base.0 + tip.0) / 2, base.1 + height.min(0) - 9);
                            canvas.text(at, &language.show(value.clone()), value_font(value));
                        }
                    }
                }
            },
        ))
    }

    /// One row for each bar, however short the labels: for charts that must look alike.
    pub(crate) fn bars_in_rows(&self, language: &Language) -> Result<Panel, ChartError> {
        let widths = self
            .values()
            .map(|value| text_width(&language.show(value.clone()), SIZE));
        Ok(self.rows(
            &self.axis(MOST_BARS, true)?,
            widths.max().unwrap_or(0),
            language,
        ))
    }

    pub(crate) fn lines(&self, language: &Language) -> Result<Panel, ChartError> {
        let axis = self.axis(MOST_POINTS, false)?;
        let numbers: Option<Vec<f64>> = self.x.iter().map(Fact::as_f64).collect();
        let numbers =
            numbers.unwrap_or_else(|| (0..self.x.len()).map(|index| index as f64).collect());
        let (least, most) = numbers
            .iter()
            .fold((f64::MAX, f64::MIN), |(least, most), x| {
                (least.min(*x), most.max(*x))
            });
        let share = |x: &f64| {
            if most > least {
                (x / 2.0 - least / 2.0) / (most / 2.0 - least / 2.0)
            } else {
                0.5
            }
        };
        let places: Vec<f64> = numbers.iter().map(|x| 0.04 + 0.92 * share(x)).collect();
        Ok(
            self.upright(&axis, (&places, 1.0), true, language, |canvas, plot| {
                for (series, (ink, hollow)) in self.series.iter().zip(SERIES) {
                    let points: Vec<Point> = places
                        .iter()
                        .zip(&series.values)
                        .map(|(x, y)| plot.at(*x, axis.place(y)))
                        .collect();
                    canvas.group(if hollow { &[("class", "dashed")] } else { &[] }, || {
                        canvas.line(&points, ink, 2)
                    });
                    for point in points.iter().filter(|_| points.len() <= FEW) {
                        canvas.circle(*point, 4, Paint::Fill(ink));
                        if hollow {
                            canvas.circle(*point, 2, Paint::Fill(Ink::Paper));
                        }
                    }
                }
            }),
        )
    }

    fn values(&self) -> impl Iterator<Item = &Fact> {
        self.series.iter().flat_map(|series| &series.values)
    }

    fn x_labels(&self, language: &Language) -> Vec<String> {
        self.x.iter().map(|x| language.show(x.clone())).collect()
    }

    fn axis(&self, most: usize, for_bars: bool) -> Result<Axis, ChartError> {
        if self.values().count() > most || self.series.len() > SERIES.len() {
            return Err(ChartError::TooLarge { max_values: most, max_series: SERIES.len() });
        }
        let numbers: Vec<f64> = self.values().filter_map(Fact::as_f64).collect();
        if numbers.is_empty() {
            return Err(ChartError::NoNumbers);
        }
        if self.logarithmic && numbers.iter().any(|number| *number <= 0.0) {
            return Err(ChartError::NotPositive);
        }
        let whole = self.values().all(|value| matches!(value, Fact::Int(_)));
        Ok(if self.logarithmic {
            Axis::logarithmic(&numbers, for_bars)
        } else {
            Axis::linear(&numbers, whole)
        })
    }

    /// Titles, grid and x labels around what `draw_data` draws. `places` are the x coordinates of the labels.
    fn upright(
        &self,
        axis: &Axis,
        (places, extent): (&[f64], f64),
        with_grid: bool,
        language: &Language,
        draw_data: impl FnOnce(&Canvas<'_>, &Plot),
    ) -> Panel {
        let ticks: Vec<(f64, String)> = axis
            .ticks()
            .filter(|_| with_grid)
            .map(|(at, tick)| (at, language.show(tick)))
            .collect();
        let left = ticks
            .iter()
            .map(|(_, label)| text_width(label, SIZE) + 8)
            .max()
            .unwrap_or(4)
            .min(PHONE_WIDTH / 2);
        let (above, below) = (
            wrap(&self.y_title, SIZE, PHONE_WIDTH),
            wrap(&self.x_title, SIZE, PHONE_WIDTH),
        );
        let top = above.len() as i32 * LINE + 22;
        let bottom = top + PLOT_HEIGHT;
        let svg = Canvas::draw(
            PHONE_WIDTH,
            bottom + 26 + below.len() as i32 * LINE,
            |canvas| {
                let plot = Plot(Cartesian2d::new(
                    0.0..extent,
                    axis.range(),
                    (left..PHONE_WIDTH - 4, bottom..top),
                ));
                paragraph(canvas, (0, 8), &above, Font::new(SIZE, Ink::Muted).start());
                paragraph(
                    canvas,
                    (PHONE_WIDTH / 2, bottom + 32),
                    &below,
                    Font::new(SIZE, Ink::Muted),
                );
                for (at, label) in &ticks {
                    canvas.line(&[plot.at(0.0, *at), plot.at(extent, *at)], Ink::Rule, 1);
                    canvas.text(
                        (left - 6, plot.at(0.0, *at).1),
                        label,
                        Font::new(SIZE, Ink::Muted).end(),
                    );
                }
                draw_data(canvas, &plot);
                canvas.line(
                    &[plot.at(0.0, axis.base()), plot.at(extent, axis.base())],
                    Ink::Muted,
                    1,
                );
                let mut free = i32::MIN;
                for (place, label) in places.iter().zip(self.x_labels(language)) {
                    let half = (text_width(&label, SIZE) / 2).min(PHONE_WIDTH / 2);
                    let x = plot
                        .at(*place, axis.base())
                        .0
                        .clamp(half, PHONE_WIDTH - half);
                    if x - half >= free {
                        canvas.text((x, bottom + 13), &label, Font::new(SIZE, Ink::Text));
                        free = x + half + if with_grid { 8 } else { 0 };
                    }
                }
            },
        );
        Panel::new(svg, self.description(language))
    }

    fn rows(&self, axis: &Axis, value_width: i32, language: &Language) -> Panel {
        let labels: Vec<Vec<String>> = self
            .x_labels(language)
            .iter()
            .map(|label| wrap(label, SIZE, PHONE_WIDTH / 3))
            .collect();
        let left = labels
            .iter()
            .flatten()
            .map(|line| text_width(line, SIZE))
            .max()
            .unwrap_or(0)
            + 10;
        let height_of = |label: &Vec<String>| {
            (self.series.len() as i32 * ROW).max(label.len() as i32 * LINE) + 8
        };
        let (above, below) = (
            wrap(&self.x_title, SIZE, PHONE_WIDTH),
            wrap(&self.y_title, SIZE, PHONE_WIDTH),
        );
        let top = above.len() as i32 * LINE + 6;
        let bottom = top + labels.iter().map(height_of).sum::<i32>();
        let right = (PHONE_WIDTH - value_width - 6).max(left + 20);
        let svg = Canvas::draw(
            PHONE_WIDTH,
            bottom + 6 + below.len() as i32 * LINE,
            |canvas| {
                let plot = Plot(Cartesian2d::new(
                    axis.range(),
                    0.0..1.0,
                    (left..right, top..bottom),
                ));
                let base = plot.at(axis.base(), 0.0).0;
                paragraph(canvas, (0, 8), &above, Font::new(SIZE, Ink::Muted).start());
                paragraph(
                    canvas,
                    (PHONE_WIDTH / 2, bottom + 12),
                    &below,
                    Font::new(SIZE, Ink::Muted),
                );
                let mut y = top + 4;
                for (index, label) in labels.iter().enumerate() {
                    let middle = y + (height_of(label) - 8) / 2;
                    paragraph(
                        canvas,
                        (left - 8, middle - (label.len() as i32 - 1) * LINE / 2),
                        label,
                        Font::new(SIZE, Ink::Text).end(),
                    );
                    for (order, value) in self
                        .series
                        .iter()
                        .filter_map(|series| series.values.get(index))
                        .enumerate()
                    {
                        let row = middle - self.series.len() as i32 * ROW / 2 + order as i32 * ROW;
                        let length = visible(
                            plot.at(axis.place(value), 0.0).0 - base,
                            value.as_f64().unwrap_or(0.0),
                        );
                        bar(canvas, (base, row + 1), (length, ROW - 2), order);
                        canvas.text(
                            (base + length.max(0) + 4, row + ROW / 2),
                            &language.show(value.clone()),
                            value_font(value).start(),
                        );
                    }
                    y += height_of(label);
                }
                canvas.line(&[(base, top), (base, bottom)], Ink::Muted, 1);
            },
        );
        Panel::new(svg, self.description(language))
    }

    /// The numbers themselves, or an even sample of them.
    fn description(&self, language: &Language) -> String {
        let labels = self.x_labels(language);
        let series = self.series.iter().map(|series| {
            let pairs = labels
                .iter()
                .zip(&series.values)
                .step_by(labels.len().div_ceil(FEW).max(1));
            let pairs: Vec<String> = pairs
                .map(|(x, y)| format!("{x}: {}", language.show(y.clone())))
                .collect();
            if self.series.len() > 1 {
                format!("{}. {}", series.name, pairs.join("; "))
            } else {
                pairs.join("; ")
            }
        });
        let titles: Vec<&str> = [self.x_title.as_str(), &self.y_title]
            .into_iter()
            .filter(|title| !title.is_empty())
            .collect();
        (!titles.is_empty())
            .then(|| titles.join(": "))
            .into_iter()
            .chain(series)
            .collect::<Vec<_>>()
            .join(". ")
    }
}

/// Only zero gives an empty bar.
fn visible(pixels: i32, value: f64) -> i32 {
    if pixels == 0 && value != 0.0 {
        value.signum() as i32
    } else {
        pixels
    }
}

fn bar(canvas: &Canvas<'_>, corner: Point, (width, height): (i32, i32), order: usize) {
    let (ink, hollow) = SERIES[order];
    if width == 0 || height == 0 {
        return;
    }
    if hollow {
        canvas.group(&[("class", "hollow")], || {
            canvas.rect(corner, width, height, Paint::Fill(ink))
        });
    } else {
        canvas.rect(corner, width, height, Paint::Fill(ink));
    }
}

/// An empty bar has only its label to be seen by.
fn value_font(value: &Fact) -> Font {
    if value.as_f64() == Some(0.0) {
        Font::new(SIZE + 1, Ink::Red).bold()
    } else {
        Font::new(SIZE, Ink::Text)
    }
}

fn paragraph(canvas: &Canvas<'_>, (x, y): Point, lines: &[String], font: Font) {
    for (index, line) in lines.iter().enumerate() {
        canvas.text((x, y + index as i32 * LINE), line, font);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn chart(values: Vec<Fact>) -> Chart {
        let x = (0..values.len()).map(Fact::from).collect();
        let series = vec![Series {
            name: "n".into(),
            values,
        }];
        Chart {
            x,
            series,
            x_title: "moves".into(),
            y_title: "positions".into(),
            logarithmic: false,
        }
    }

    #[test]
    fn bars_are_in_proportion_and_only_zero_has_none() {
        let panel = chart([1000, 500, 0, 1].map(Fact::from).into())
            .bars(&Language::embedded("de"))
            .unwrap();
        let heights = panel
            .svg
            .body
            .split("height=\"")
            .skip(1)
            .map(|rest| rest.split('"').next().unwrap().parse().unwrap());
        let heights: Vec<i32> = heights.collect();
        assert!(
            heights.len() == 3 && (heights[0] - 2 * heights[1]).abs() <= 2 && heights[2] == 1,
            "{heights:?}"
        );
        assert_eq!(
            panel.description,
            "moves: positions. 0: 1.000; 1: 500; 2: 0; 3: 1"
        );
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(64))]

        #[test]
        fn any_finite_numbers_can_be_drawn(values in prop::collection::vec(prop::num::f64::NORMAL | prop::num::f64::ZERO, 1..20)) {
            let (chart, english) = (chart(values.into_iter().map(Fact::Float).collect()), Language::embedded("en"));
            prop_assert!(chart.bars(&english).is_ok() && chart.lines(&english).is_ok());
        }
    }
}

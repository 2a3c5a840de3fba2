//! Bar and line charts, for modules and for solvers.

use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

use super::axis::Axis;
use super::{Canvas, Font, Ink, Key, PHONE_WIDTH, Paint, Panel, Point, text_width, wrap};
use crate::facts::Fact;
use crate::locale::Language;

const FONT_SIZE: i32 = 12;
const LINE_HEIGHT: i32 = 15;
const PLOT_HEIGHT: i32 = 170;
const ROW_HEIGHT: i32 = 16;
const TEXT_FONT: Font = Font::new(FONT_SIZE, Ink::Text);
const MUTED_FONT: Font = Font::new(FONT_SIZE, Ink::Muted);
const MAX_BARS: usize = 200;
const MAX_POINTS: usize = 10_000;
/// Up to this many values are spelled out in the text alternative, and marked on a line.
const MAX_LISTED_VALUES: usize = 40;

/// The ink of each series, and whether it is hollow. Adjacent series differ in fill as well as in
/// colour, since the style sheet draws hollow green dotted.
const SERIES_STYLES: [(Ink, bool); 6] = [
    (Ink::Blue, false),
    (Ink::Amber, true),
    (Ink::Green, true),
    (Ink::Violet, false),
    (Ink::Muted, true),
    (Ink::Red, false),
];

/// The data and titles of a chart. Each series has one value for each entry of `x`.
pub(crate) struct Chart {
    pub x: Vec<Fact>,
    pub series: Vec<Series>,
    pub x_title: String,
    pub y_title: String,
    /// Whether the value axis counts in powers of ten, which needs positive values.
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
    TooLarge {
        max_values: usize,
        max_series: usize,
    },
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

/// The horizontal axis of a chart whose values rise vertically.
struct XAxis {
    /// The coordinate of each label.
    places: Vec<f64>,
    /// The coordinate of the right edge. The left edge is at 0.
    extent: f64,
}

impl Chart {
    /// Returns the legend. It is empty for a single series, which the axis title already names.
    pub(crate) fn legend(&self) -> Vec<Key> {
        if self.series.len() <= 1 {
            return Vec::new();
        }
        let keys = self.series.iter().zip(SERIES_STYLES);
        keys.map(|(series, (ink, hollow))| Key {
            ink,
            hollow,
            label: series.name.clone(),
        })
        .collect()
    }

    /// Draws vertical bars if their labels fit, and horizontal bars otherwise.
    pub(crate) fn bars(&self, language: &Language) -> Result<Panel, ChartError> {
        let axis = self.axis(MAX_BARS, true)?;
        let value_width = self.widest_value(language);
        let slot = (PHONE_WIDTH - 8) / self.x.len() as i32;
        let values_fit = value_width + 2 <= slot * 9 / 10 / self.series.len() as i32;
        let labels_fit = widest(self.x_labels(language)) + 4 <= slot;
        let is_histogram = self.x.len() > 12 && self.x.iter().all(|x| x.as_f64().is_some());
        if !(values_fit && labels_fit || is_histogram) {
            return Ok(self.horizontal_bars(&axis, language));
        }

        let x_axis = XAxis {
            places: (0..self.x.len()).map(|index| index as f64 + 0.5).collect(),
            extent: self.x.len() as f64,
        };
        let bar_width = 0.86 / self.series.len() as f64;
        let draw_bars = |canvas: &Canvas<'_>, plot: &Plot| {
            for (series_index, series) in self.series.iter().enumerate() {
                for (index, value) in series.values.iter().enumerate() {
                    let left = index as f64 + 0.07 + bar_width * series_index as f64;
                    let base = plot.at(left, axis.base());
                    let tip = plot.at(left + bar_width, axis.place(value));
                    let width = (tip.0 - base.0 - 1).max(1);
                    let height = visible_length(tip.1 - base.1, -value.as_f64().unwrap_or(0.0));
                    bar(canvas, base, (width, height), series_index);
                    if values_fit {
                        let at = ((base.0 + tip.0) / 2, base.1 + height.min(0) - 9);
                        canvas.text(at, &language.show(value.clone()), value_font(value));
                    }
                }
            }
        };
        let with_grid = !values_fit;
        Ok(self.vertical_panel(&axis, &x_axis, with_grid, language, draw_bars))
    }

    /// Draws horizontal bars however short the labels are, for charts that must look alike.
    pub(crate) fn bars_in_rows(&self, language: &Language) -> Result<Panel, ChartError> {
        let axis = self.axis(MAX_BARS, true)?;
        Ok(self.horizontal_bars(&axis, language))
    }

    /// Draws one line for each series.
    pub(crate) fn lines(&self, language: &Language) -> Result<Panel, ChartError> {
        let axis = self.axis(MAX_POINTS, false)?;
        let x_axis = XAxis {
            places: self.point_places(),
            extent: 1.0,
        };
        let draw_series = |canvas: &Canvas<'_>, plot: &Plot| {
            for (series, (ink, hollow)) in self.series.iter().zip(SERIES_STYLES) {
                let pairs = x_axis.places.iter().zip(&series.values);
                let points: Vec<Point> = pairs.map(|(x, y)| plot.at(*x, axis.place(y))).collect();
                series_line(canvas, &points, ink, hollow);
            }
        };
        Ok(self.vertical_panel(&axis, &x_axis, true, language, draw_series))
    }

    /// Places the points of a line between 0 and 1: in proportion if every x is a number, and
    /// evenly otherwise.
    fn point_places(&self) -> Vec<f64> {
        let numbers: Option<Vec<f64>> = self.x.iter().map(Fact::as_f64).collect();
        let numbers =
            numbers.unwrap_or_else(|| (0..self.x.len()).map(|index| index as f64).collect());
        let least = numbers.iter().copied().fold(f64::MAX, f64::min);
        let most = numbers.iter().copied().fold(f64::MIN, f64::max);
        // Halving before subtracting keeps the differences finite.
        let share = |x: &f64| {
            if most > least {
                (x / 2.0 - least / 2.0) / (most / 2.0 - least / 2.0)
            } else {
                0.5
            }
        };
        numbers.iter().map(|x| 0.04 + 0.92 * share(x)).collect()
    }

    fn widest_value(&self, language: &Language) -> i32 {
        widest(self.values().map(|value| language.show(value.clone())))
    }

    fn values(&self) -> impl Iterator<Item = &Fact> {
        self.series.iter().flat_map(|series| &series.values)
    }

    fn x_labels(&self, language: &Language) -> Vec<String> {
        self.x.iter().map(|x| language.show(x.clone())).collect()
    }

    /// Checks that the values can be drawn, and returns their axis.
    fn axis(&self, max_values: usize, for_bars: bool) -> Result<Axis, ChartError> {
        if self.values().count() > max_values || self.series.len() > SERIES_STYLES.len() {
            return Err(ChartError::TooLarge {
                max_values,
                max_series: SERIES_STYLES.len(),
            });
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

    /// Draws the titles, the grid and the x labels around what `draw_data` draws.
    fn vertical_panel(
        &self,
        axis: &Axis,
        x_axis: &XAxis,
        with_grid: bool,
        language: &Language,
        draw_data: impl FnOnce(&Canvas<'_>, &Plot),
    ) -> Panel {
        let ticks: Vec<(f64, String)> = if with_grid {
            axis.ticks()
                .map(|(at, tick)| (at, language.show(tick)))
                .collect()
        } else {
            Vec::new()
        };
        let tick_widths = ticks
            .iter()
            .map(|(_, label)| text_width(label, FONT_SIZE) + 8);
        let left = tick_widths.max().unwrap_or(4).min(PHONE_WIDTH / 2);
        let above = wrap(&self.y_title, FONT_SIZE, PHONE_WIDTH);
        let below = wrap(&self.x_title, FONT_SIZE, PHONE_WIDTH);
        let top = above.len() as i32 * LINE_HEIGHT + 22;
        let bottom = top + PLOT_HEIGHT;
        let height = bottom + 26 + below.len() as i32 * LINE_HEIGHT;
        let pixels = (left..PHONE_WIDTH - 4, bottom..top);
        let plot = Plot(Cartesian2d::new(0.0..x_axis.extent, axis.range(), pixels));
        let across = |y: f64| [plot.at(0.0, y), plot.at(x_axis.extent, y)];

        let svg = Canvas::draw(PHONE_WIDTH, height, |canvas| {
            draw_lines(canvas, (0, 8), &above, MUTED_FONT.start());
            draw_lines(canvas, (PHONE_WIDTH / 2, bottom + 32), &below, MUTED_FONT);
            for (at, label) in &ticks {
                canvas.line(&across(*at), Ink::Rule, 1);
                canvas.text((left - 6, plot.at(0.0, *at).1), label, MUTED_FONT.end());
            }
            draw_data(canvas, &plot);
            canvas.line(&across(axis.base()), Ink::Muted, 1);

            // A label that would overlap the previous one is left out.
            let label_gap = if with_grid { 8 } else { 0 };
            let mut free_from = i32::MIN;
            for (place, label) in x_axis.places.iter().zip(self.x_labels(language)) {
                let half = (text_width(&label, FONT_SIZE) / 2).min(PHONE_WIDTH / 2);
                let (x, _) = plot.at(*place, axis.base());
                let x = x.clamp(half, PHONE_WIDTH - half);
                if x - half >= free_from {
                    canvas.text((x, bottom + 13), &label, TEXT_FONT);
                    free_from = x + half + label_gap;
                }
            }
        });
        Panel::new(svg, self.description(language))
    }

    /// Draws one row for each bar, with the x labels on the left.
    fn horizontal_bars(&self, axis: &Axis, language: &Language) -> Panel {
        let wrap_label = |label: &String| wrap(label, FONT_SIZE, PHONE_WIDTH / 3);
        let labels: Vec<Vec<String>> = self.x_labels(language).iter().map(wrap_label).collect();
        let bars_height = self.series.len() as i32 * ROW_HEIGHT;
        let group_height =
            |label: &Vec<String>| bars_height.max(label.len() as i32 * LINE_HEIGHT) + 8;
        let above = wrap(&self.x_title, FONT_SIZE, PHONE_WIDTH);
        let below = wrap(&self.y_title, FONT_SIZE, PHONE_WIDTH);
        let left = widest(labels.iter().flatten()) + 10;
        let right = (PHONE_WIDTH - self.widest_value(language) - 6).max(left + 20);
        let top = above.len() as i32 * LINE_HEIGHT + 6;
        let bottom = top + labels.iter().map(group_height).sum::<i32>();
        let height = bottom + 6 + below.len() as i32 * LINE_HEIGHT;
        let pixels = (left..right, top..bottom);
        let plot = Plot(Cartesian2d::new(axis.range(), 0.0..1.0, pixels));
        let (base, _) = plot.at(axis.base(), 0.0);

        let svg = Canvas::draw(PHONE_WIDTH, height, |canvas| {
            draw_lines(canvas, (0, 8), &above, MUTED_FONT.start());
            draw_lines(canvas, (PHONE_WIDTH / 2, bottom + 12), &below, MUTED_FONT);
            let mut y = top + 4;
            for (index, label) in labels.iter().enumerate() {
                let middle = y + (group_height(label) - 8) / 2;
                let first_line = middle - (label.len() as i32 - 1) * LINE_HEIGHT / 2;
                draw_lines(canvas, (left - 8, first_line), label, TEXT_FONT.end());

                let values = self
                    .series
                    .iter()
                    .filter_map(|series| series.values.get(index));
                for (series_index, value) in values.enumerate() {
                    let row = middle - bars_height / 2 + series_index as i32 * ROW_HEIGHT;
                    let (tip, _) = plot.at(axis.place(value), 0.0);
                    let length = visible_length(tip - base, value.as_f64().unwrap_or(0.0));
                    bar(
                        canvas,
                        (base, row + 1),
                        (length, ROW_HEIGHT - 2),
                        series_index,
                    );
                    let at = (base + length.max(0) + 4, row + ROW_HEIGHT / 2);
                    canvas.text(at, &language.show(value.clone()), value_font(value).start());
                }
                y += group_height(label);
            }
            canvas.line(&[(base, top), (base, bottom)], Ink::Muted, 1);
        });
        Panel::new(svg, self.description(language))
    }

    /// Returns the text alternative: the titles, then the values or an even sample of them.
    fn description(&self, language: &Language) -> String {
        let mut sentences = Vec::new();
        let mut titles = vec![self.x_title.as_str(), self.y_title.as_str()];
        titles.retain(|title| !title.is_empty());
        if !titles.is_empty() {
            sentences.push(titles.join(": "));
        }

        let labels = self.x_labels(language);
        let stride = labels.len().div_ceil(MAX_LISTED_VALUES).max(1);
        for series in &self.series {
            if self.series.len() > 1 {
                sentences.push(series.name.clone());
            }
            let sample = labels.iter().zip(&series.values).step_by(stride);
            let pairs: Vec<String> = sample
                .map(|(x, y)| format!("{x}: {}", language.show(y.clone())))
                .collect();
            sentences.push(pairs.join("; "));
        }
        sentences.join(". ")
    }
}

/// Returns the width of the widest of `texts`.
fn widest(texts: impl IntoIterator<Item = impl AsRef<str>>) -> i32 {
    let widths = texts
        .into_iter()
        .map(|text| text_width(text.as_ref(), FONT_SIZE));
    widths.max().unwrap_or(0)
}

/// Draws the line of one series, and marks its points if they are few.
fn series_line(canvas: &Canvas<'_>, points: &[Point], ink: Ink, hollow: bool) {
    let attributes: &[_] = if hollow { &[("class", "dashed")] } else { &[] };
    canvas.group(attributes, || canvas.line(points, ink, 2));
    if points.len() > MAX_LISTED_VALUES {
        return;
    }
    for point in points {
        canvas.circle(*point, 4, Paint::Fill(ink));
        if hollow {
            canvas.circle(*point, 2, Paint::Fill(Ink::Paper));
        }
    }
}

/// Returns the length of a bar, which is at least one pixel unless its value is zero.
fn visible_length(pixels: i32, value: f64) -> i32 {
    if pixels == 0 && value != 0.0 {
        value.signum() as i32
    } else {
        pixels
    }
}

fn bar(canvas: &Canvas<'_>, corner: Point, (width, height): (i32, i32), series_index: usize) {
    let (ink, hollow) = SERIES_STYLES[series_index];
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

/// Returns the font of a bar's value. Zero stands out, because it has no bar to show it.
fn value_font(value: &Fact) -> Font {
    if value.as_f64() == Some(0.0) {
        Font::new(FONT_SIZE + 1, Ink::Red).bold()
    } else {
        TEXT_FONT
    }
}

fn draw_lines(canvas: &Canvas<'_>, (x, y): Point, lines: &[String], font: Font) {
    for (index, line) in lines.iter().enumerate() {
        canvas.text((x, y + index as i32 * LINE_HEIGHT), line, font);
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
            let chart = chart(values.into_iter().map(Fact::Float).collect());
            let english = Language::embedded("en");
            prop_assert!(chart.bars(&english).is_ok() && chart.lines(&english).is_ok());
        }
    }
}

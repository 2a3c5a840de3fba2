//! How each series looks, and the legend, whose samples are drawn by the same code as the marks.

use super::frame::Bounds;
use super::plot::Plot;
use super::styles::{MARKER_RADIUS, STYLES, draw_trend};
use super::{Kind, PIXEL, heatmap};
use crate::figure::{Canvas, Ink, LegendEntry};

pub(super) fn entries(plot: &Plot<'_>) -> Vec<LegendEntry> {
    if plot.kind == Kind::Heatmap {
        return vec![heatmap::colour_scale(plot)];
    }
    let key = |label: &String, width: i32, draw: &dyn Fn(&Canvas<'_>)| {
        LegendEntry::drawn(Canvas::draw_finely(width, 12, PIXEL, draw), label.clone())
    };
    let has_line = matches!(plot.kind, Kind::Lines | Kind::Area) && !plot.options.stack;
    let width = if has_line { 24 } else { 12 };
    let named = plot
        .chart
        .series
        .iter()
        .enumerate()
        .filter(|_| plot.names_series());
    let series = named.map(|(series, own)| {
        key(&own.name, width, &|canvas| {
            sample(plot, canvas, series, width, has_line)
        })
    });
    let ends = [(0, 6 * PIXEL), (24 * PIXEL, 6 * PIXEL)];
    let trends = plot.options.trend.iter();
    let trend = trends.map(|label| key(label, 24, &|canvas| draw_trend(canvas, ends, Ink::Text)));
    series.chain(trend).collect()
}

fn sample(plot: &Plot<'_>, canvas: &Canvas<'_>, series: usize, width: i32, has_line: bool) {
    let (style, right, middle) = (STYLES[series], width * PIXEL, 6 * PIXEL);
    if plot.kind.starts_at_zero() {
        let block = Bounds::between((0, if has_line { middle } else { 0 }), (right, 2 * middle));
        canvas.group(&plot.fill_class(series), || block.fill(canvas, style.ink));
    }
    if has_line {
        canvas.line(&[(0, middle), (right, middle)], style.ink, 2);
    }
    if has_line || plot.kind == Kind::Scatter {
        canvas.group(&style.marker_class(), || {
            style.marker(canvas, (right / 2, middle), MARKER_RADIUS)
        });
    }
}

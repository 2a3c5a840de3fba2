//! Figures as inline SVG, drawn through plotters, and tables.
//!
//! A `Figure` is some `Panel`s and a legend. A solver draws a panel on a `Canvas`, in pixels and `Ink`s, or has
//! `chart` lay one out from numbers. `backend` writes the SVG, with a class in place of each colour, so that the theme
//! decides: `canvas.circle((9, 9), 4, Paint::Fill(Ink::Blue))` gives `<circle cx="9" cy="9" r="4" class="blue"/>`.

mod backend;
mod canvas;
mod chart;
mod ink;
mod table;

pub(crate) use canvas::{Canvas, Font, Paint, Point, max_width, text_width, wrap};
pub(crate) use chart::{
    Chart, ChartError, Datum, Guide, Kind as ChartKind, MAX_BARS, Options as ChartOptions, Series,
    as_number,
};
pub(crate) use ink::Ink;
pub(crate) use table::Table;

use crate::base::text::escape;

/// The width of a panel that the narrowest phone shows at about full size. Text in such a panel
/// needs a size of 11 or more.
pub(crate) const PHONE_WIDTH: i32 = 320;

/// A figure. Its panels stand side by side where there is room, and wrap where there is not.
pub(crate) struct Figure {
    pub panels: Vec<Panel>,
    /// The legend is written as HTML, so that it can wrap in any language.
    pub legend: Vec<LegendEntry>,
}

/// One drawing of a figure.
pub(crate) struct Panel {
    pub heading: Option<String>,
    pub svg: Svg,
    /// A chart's second layout, which is shown where the page is wide.
    pub wide: Option<Svg>,
    /// The text alternative, for a reader who cannot see the drawing.
    pub description: String,
    /// The data of a chart. Other drawings have none.
    points: Vec<DataPoint>,
}

/// One mark of a chart, as a reader sees it on hover.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DataPoint {
    /// The series or the heatmap's row. It is empty if the chart has a single series.
    pub series: String,
    pub x: String,
    /// The value, with its ± range if it has one.
    pub value: String,
}

/// One entry of a legend.
pub(crate) struct LegendEntry {
    pub ink: Ink,
    /// Whether the swatch is an outline, like a shape in a group of the class `hollow`.
    pub hollow: bool,
    /// A chart's mark or its scale of colours, which takes the place of the swatch.
    pub sample: Option<Svg>,
    pub label: String,
}

/// A finished drawing, with its size in pixels.
pub(crate) struct Svg {
    width: i32,
    height: i32,
    body: String,
}

impl LegendEntry {
    pub(crate) fn new(ink: Ink, hollow: bool, label: String) -> Self {
        Self {
            ink,
            hollow,
            sample: None,
            label,
        }
    }

    fn drawn(sample: Svg, label: String) -> Self {
        Self {
            sample: Some(sample),
            ..Self::new(Ink::Text, false, label)
        }
    }
}

impl Panel {
    pub(crate) fn new(svg: Svg, description: String) -> Self {
        Self {
            heading: None,
            svg,
            wide: None,
            description,
            points: Vec::new(),
        }
    }

    pub(crate) fn with_legend(self, legend: Vec<LegendEntry>) -> Figure {
        let panels = vec![self];
        Figure { panels, legend }
    }

    pub(crate) fn headed(self, heading: String) -> Self {
        Self {
            heading: Some(heading),
            ..self
        }
    }
}

impl Figure {
    /// Returns the points of the figure's charts. A gap is no point.
    pub(crate) fn points(&self) -> impl Iterator<Item = &DataPoint> {
        self.panels.iter().flat_map(|panel| &panel.points)
    }
}

impl From<Panel> for Figure {
    fn from(panel: Panel) -> Self {
        panel.with_legend(Vec::new())
    }
}

impl Svg {
    /// Tells whether two such drawings fit side by side on a phone.
    pub(crate) fn is_small(&self) -> bool {
        self.width <= PHONE_WIDTH / 2
    }

    /// Returns the drawing as an `<svg>` element with a text alternative.
    pub(crate) fn to_html(&self, title: &str, description: &str) -> String {
        let title = escape(if title.is_empty() { description } else { title });
        let description = escape(description);
        self.element(
            r#"role="img""#,
            &format!("<title>{title}</title><desc>{description}</desc>"),
        )
    }

    /// Returns the drawing as an `<svg>` element that screen readers skip, for use beside text that
    /// says the same.
    pub(crate) fn to_decoration(&self) -> String {
        self.element(r#"aria-hidden="true""#, "")
    }

    fn element(&self, role: &str, alternative: &str) -> String {
        let Self {
            width,
            height,
            body,
        } = self;
        format!(
            r#"<svg class="drawing" viewBox="0 0 {width} {height}" width="{width}" height="{height}" {role}>{alternative}{body}</svg>"#
        )
    }
}

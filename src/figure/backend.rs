//! A plotters backend that writes small SVG with classes in place of colours, so that the theme
//! styles it.

use std::cell::RefCell;
use std::convert::Infallible;
use std::fmt::{Arguments, Write};

use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
    FontStyle,
};

use super::{Ink, text_width};
use crate::base::text::escape;

/// The distance between the lines of a text.
pub(super) const LINE_HEIGHT: i32 = 15;

type DrawResult = Result<(), DrawingErrorKind<Infallible>>;

pub(super) struct SvgBackend<'a> {
    pub body: &'a RefCell<String>,
    pub size: (u32, u32),
    /// The number of coordinates in a pixel. Sizes of text and widths of lines are always pixels.
    pub resolution: i32,
}

impl SvgBackend<'_> {
    /// Writes `<SHAPE class=… />`, filled or outlined.
    fn shape(&self, shape: Arguments<'_>, style: &impl BackendStyle, fill: bool) -> DrawResult {
        if style.color().alpha == 0.0 {
            return Ok(());
        }
        let ink = Ink::of(style.color()).class();
        let mut body = self.body.borrow_mut();
        let _ = match (fill, style.stroke_width()) {
            (true, _) => write!(body, r#"<{shape} class="{ink}"/>"#),
            (false, 1) => write!(body, r#"<{shape} class="{ink} line"/>"#),
            (false, width) => write!(
                body,
                r#"<{shape} class="{ink} line" stroke-width="{width}"/>"#
            ),
        };
        Ok(())
    }

    fn pixels(&self, coordinate: impl Into<f64>) -> f64 {
        coordinate.into() / f64::from(self.resolution)
    }

    /// Formats points as the coordinates of an SVG path.
    fn path_through(&self, points: impl IntoIterator<Item = BackendCoord>) -> String {
        points
            .into_iter()
            .map(|(x, y)| format!("{} {}", self.pixels(x), self.pixels(y)))
            .collect::<Vec<_>>()
            .join(" ")
    }
}

impl DrawingBackend for SvgBackend<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        self.size
    }

    fn ensure_prepared(&mut self) -> DrawResult {
        Ok(())
    }

    fn present(&mut self) -> DrawResult {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, color: BackendColor) -> DrawResult {
        self.draw_rect((x, y), (x + 1, y + 1), &color, true)
    }

    fn draw_line<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
    ) -> DrawResult {
        self.draw_path([from, to], style)
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
        fill: bool,
    ) -> DrawResult {
        let x = self.pixels(from.0.min(to.0));
        let y = self.pixels(from.1.min(to.1));
        let width = self.pixels(from.0.abs_diff(to.0));
        let height = self.pixels(from.1.abs_diff(to.1));
        self.shape(
            format_args!(r#"rect x="{x}" y="{y}" width="{width}" height="{height}""#),
            style,
            fill,
        )
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> DrawResult {
        self.shape(
            format_args!(r#"path d="M{}""#, self.path_through(path)),
            style,
            false,
        )
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        corners: I,
        style: &S,
    ) -> DrawResult {
        self.shape(
            format_args!(r#"path d="M{}z""#, self.path_through(corners)),
            style,
            true,
        )
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        (x, y): BackendCoord,
        radius: u32,
        style: &S,
        fill: bool,
    ) -> DrawResult {
        let (x, y, radius) = (self.pixels(x), self.pixels(y), self.pixels(radius));
        self.shape(
            format_args!(r#"circle cx="{x}" cy="{y}" r="{radius}""#),
            style,
            fill,
        )
    }

    fn draw_text<S: BackendTextStyle>(
        &mut self,
        text: &str,
        style: &S,
        (x, y): BackendCoord,
    ) -> DrawResult {
        let [x, y] = [x, y].map(|coordinate| self.pixels(coordinate).round() as i32);
        let size = style.size();
        // Browsers disagree on `dominant-baseline`, so the baseline is placed by hand.
        let further_lines = text.matches('\n').count() as i32 * LINE_HEIGHT;
        let (baseline_offset, lift) = match style.anchor().v_pos {
            VPos::Top => (0.8, 0),
            VPos::Center => (0.35, further_lines / 2),
            VPos::Bottom => (-0.2, further_lines),
        };
        let anchor = match style.anchor().h_pos {
            HPos::Left => " start",
            HPos::Center => "",
            HPos::Right => " end",
        };
        let weight = if matches!(style.style(), FontStyle::Bold) {
            " bold"
        } else {
            ""
        };
        let first_baseline = y + (size * baseline_offset).round() as i32 - lift;
        let ink = Ink::of(style.color()).class();
        let baselines = (first_baseline..).step_by(LINE_HEIGHT as usize);
        for (line, y) in text
            .split('\n')
            .zip(baselines)
            .filter(|(line, _)| !line.is_empty())
        {
            let line = escape(line);
            let _ = write!(
                self.body.borrow_mut(),
                r#"<text x="{x}" y="{y}" font-size="{size}" class="{ink}{anchor}{weight}">{line}</text>"#
            );
        }
        Ok(())
    }

    fn estimate_text_size<S: BackendTextStyle>(
        &self,
        text: &str,
        style: &S,
    ) -> Result<(u32, u32), DrawingErrorKind<Infallible>> {
        let size = style.size() as i32;
        let coordinates = |pixels: i32| pixels.saturating_mul(self.resolution).unsigned_abs();
        Ok((coordinates(text_width(text, size)), coordinates(size)))
    }
}

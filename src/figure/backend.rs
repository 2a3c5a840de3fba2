//! A plotters backend that writes small SVG with classes in place of colours, so that the theme styles it.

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

type Drawn = Result<(), DrawingErrorKind<Infallible>>;

pub(super) struct SvgBackend<'a> {
    pub body: &'a RefCell<String>,
    pub size: (u32, u32),
}

impl SvgBackend<'_> {
    /// Writes `<SHAPE class=… />`, filled or outlined.
    fn shape(&self, shape: Arguments<'_>, style: &impl BackendStyle, fill: bool) -> Drawn {
        if style.color().alpha == 0.0 {
            return Ok(());
        }
        let (ink, body) = (Ink::of(style.color()).class(), &mut *self.body.borrow_mut());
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
}

fn path_through(points: impl IntoIterator<Item = BackendCoord>) -> String {
    points
        .into_iter()
        .map(|(x, y)| format!("{x} {y}"))
        .collect::<Vec<_>>()
        .join(" ")
}

impl DrawingBackend for SvgBackend<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        self.size
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, color: BackendColor) -> Drawn {
        self.draw_rect((x, y), (x + 1, y + 1), &color, true)
    }

    fn draw_line<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
    ) -> Drawn {
        self.draw_path([from, to], style)
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
        fill: bool,
    ) -> Drawn {
        let (x, y, width, height) = (
            from.0.min(to.0),
            from.1.min(to.1),
            from.0.abs_diff(to.0),
            from.1.abs_diff(to.1),
        );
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
    ) -> Drawn {
        self.shape(
            format_args!(r#"path d="M{}""#, path_through(path)),
            style,
            false,
        )
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        corners: I,
        style: &S,
    ) -> Drawn {
        self.shape(
            format_args!(r#"path d="M{}z""#, path_through(corners)),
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
    ) -> Drawn {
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
    ) -> Drawn {
        let size = style.size();
        // Browsers disagree on `dominant-baseline`, so the baseline is placed by hand.
        let drop = match style.anchor().v_pos {
            VPos::Top => 0.8,
            VPos::Center => 0.35,
            VPos::Bottom => -0.2,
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
        let (y, ink, text) = (
            y + (size * drop).round() as i32,
            Ink::of(style.color()).class(),
            escape(text),
        );
        let _ = write!(
            self.body.borrow_mut(),
            r#"<text x="{x}" y="{y}" font-size="{size}" class="{ink}{anchor}{weight}">{text}</text>"#
        );
        Ok(())
    }

    fn estimate_text_size<S: BackendTextStyle>(
        &self,
        text: &str,
        style: &S,
    ) -> Result<(u32, u32), DrawingErrorKind<Infallible>> {
        let size = style.size() as i32;
        Ok((text_width(text, size).unsigned_abs(), size.unsigned_abs()))
    }
}

//! Shapes and labels in pixel coordinates, drawn through plotters.

use std::cell::RefCell;
use std::fmt::Write;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use unicode_width::UnicodeWidthChar;

use super::backend::SvgBackend;
use super::{Ink, Svg};
use crate::base::text::escape;

pub(crate) type Point = (i32, i32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Paint {
    Fill(Ink),
    /// An outline, with its line width in pixels.
    Outline(Ink, u32),
}

impl Paint {
    pub(super) fn style(self) -> ShapeStyle {
        match self {
            Self::Fill(ink) => ink.color().filled(),
            Self::Outline(ink, width) => ink.color().stroke_width(width),
        }
    }
}

/// The style of a text. The text is centred on its point, unless `start` or `end` is called.
#[derive(Clone, Copy)]
pub(crate) struct Font {
    size: i32,
    ink: Ink,
    anchor: HPos,
    bold: bool,
}

impl Font {
    pub(crate) const fn new(size: i32, ink: Ink) -> Self {
        Self {
            size,
            ink,
            anchor: HPos::Center,
            bold: false,
        }
    }

    pub(crate) const fn start(self) -> Self {
        Self {
            anchor: HPos::Left,
            ..self
        }
    }

    pub(crate) const fn end(self) -> Self {
        Self {
            anchor: HPos::Right,
            ..self
        }
    }

    pub(crate) const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub(super) fn style(self) -> TextStyle<'static> {
        let weight = if self.bold {
            FontStyle::Bold
        } else {
            FontStyle::Normal
        };
        let font = FontDesc::new(FontFamily::SansSerif, self.size.into(), weight);
        font.color(&self.ink.color())
            .pos(Pos::new(self.anchor, VPos::Center))
    }
}

/// A surface to draw on. Plotters silently moves points outside the canvas onto its edge, so the
/// canvas must be large enough for everything.
pub(crate) struct Canvas<'a> {
    pub(super) area: DrawingArea<SvgBackend<'a>, Shift>,
    body: &'a RefCell<String>,
}

// The backend cannot fail, so the results of drawing are dropped.
impl Canvas<'_> {
    pub(crate) fn draw(width: i32, height: i32, draw: impl FnOnce(&Canvas<'_>)) -> Svg {
        Self::draw_finely(width, height, 1, draw)
    }

    /// Draws with `resolution` coordinates in each pixel, since plotters has only whole ones.
    pub(super) fn draw_finely(
        width: i32,
        height: i32,
        resolution: i32,
        draw: impl FnOnce(&Canvas<'_>),
    ) -> Svg {
        let body = RefCell::default();
        let backend = SvgBackend {
            body: &body,
            size: [width, height]
                .map(|side| (side * resolution).unsigned_abs())
                .into(),
            resolution,
        };
        draw(&Canvas {
            area: backend.into_drawing_area(),
            body: &body,
        });
        Svg {
            width,
            height,
            body: body.into_inner(),
        }
    }

    pub(crate) fn rect(&self, (x, y): Point, width: i32, height: i32, paint: Paint) {
        let _ = self.area.draw(&Rectangle::new(
            [(x, y), (x + width, y + height)],
            paint.style(),
        ));
    }

    pub(crate) fn circle(&self, centre: Point, radius: i32, paint: Paint) {
        let _ = self.area.draw(&Circle::new(centre, radius, paint.style()));
    }

    pub(crate) fn line(&self, points: &[Point], ink: Ink, width: u32) {
        let _ = self.area.draw(&PathElement::new(
            points,
            Paint::Outline(ink, width).style(),
        ));
    }

    pub(crate) fn polygon(&self, corners: &[Point], ink: Ink) {
        let _ = self
            .area
            .draw(&Polygon::new(corners, Paint::Fill(ink).style()));
    }

    pub(crate) fn text(&self, at: Point, text: &str, font: Font) {
        let _ = self.area.draw_text(text, &font.style(), at);
    }

    /// Wraps what `draw` draws in a `<g>`, for style sheets (`class="dashed"`) and for scripts
    /// (`data-…`).
    pub(crate) fn group(&self, attributes: &[(&str, &str)], draw: impl FnOnce()) {
        self.open_group(attributes);
        draw();
        self.push("</g>");
    }

    fn open_group(&self, attributes: &[(&str, &str)]) {
        self.push("<g");
        for (name, value) in attributes {
            self.push(&format!(r#" {name}="{}""#, escape(value)));
        }
        self.push(">");
    }

    fn push(&self, markup: &str) {
        self.body.borrow_mut().push_str(markup);
    }

    /// Wraps what `draw` draws in a group, over which the browser shows `title`.
    pub(super) fn titled(&self, title: &str, attributes: &[(&str, &str)], draw: impl FnOnce()) {
        self.group(attributes, || {
            let _ = write!(self.body.borrow_mut(), "<title>{}</title>", escape(title));
            draw();
        });
    }
}

/// Estimates the width of `text` generously. It reads no font, so that the layout is the same on
/// every machine.
pub(crate) fn text_width(text: &str, size: i32) -> i32 {
    let hundredths: i64 = text.chars().map(char_width).sum();
    i32::try_from(hundredths * i64::from(size) / 100).unwrap_or(i32::MAX / 2)
}

/// Returns the width of the widest of `texts`, or 0 if there are none.
pub(crate) fn max_width(texts: impl IntoIterator<Item = impl AsRef<str>>, size: i32) -> i32 {
    let widths = texts
        .into_iter()
        .map(|text| text_width(text.as_ref(), size));
    widths.max().unwrap_or(0)
}

/// Estimates the width of a character, in hundredths of the font size.
fn char_width(c: char) -> i64 {
    match c {
        ' ' | '\u{a0}' | '\u{202f}' | '.' | ',' | ':' | 'i' | 'l' | 'j' | '\'' | '’' => 30,
        'm' | 'w' | 'ж' | 'ш' | 'щ' | 'ю' | '%' => 88,
        _ if c.is_uppercase() => 72,
        _ => match c.width() {
            None | Some(0) => 0,
            Some(1) => 59,
            Some(_) => 100,
        },
    }
}

/// Breaks text into lines of at most `width`: at spaces, and inside a word that is too long alone.
pub(crate) fn wrap(text: &str, size: i32, width: i32) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    for c in text.trim().chars() {
        let c = if c.is_ascii_whitespace() { ' ' } else { c };
        line.push(c);
        if c != ' ' && text_width(&line, size) > width && line.len() > c.len_utf8() {
            let break_at = match line.rfind(' ') {
                Some(space) => space + 1,
                None => line.len() - c.len_utf8(),
            };
            let rest = line.split_off(break_at);
            lines.push(line.trim_end().to_owned());
            line = rest;
        }
    }
    if !line.is_empty() {
        lines.push(line);
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_are_escaped_and_colours_become_classes() {
        let svg = Canvas::draw(40, 20, |canvas| {
            canvas.rect((1, 2), 10, 5, Paint::Outline(Ink::RedWash, 2));
            canvas.text((20, 10), "a<b", Font::new(10, Ink::Blue).end());
        });
        assert_eq!(
            svg.body,
            r#"<rect x="1" y="2" width="10" height="5" class="red-wash line" stroke-width="2"/><text x="20" y="14" font-size="10" class="blue end">a&lt;b</text>"#
        );
    }

    #[test]
    fn cyrillic_is_measured_by_letters_and_wraps_at_spaces() {
        assert_eq!(text_width("ход", 10), text_width("xod", 10));
        assert_eq!(wrap("число ходов", 10, 40), ["число", "ходов"]);
    }
}

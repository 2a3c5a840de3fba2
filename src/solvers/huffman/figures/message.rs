//! A text with each symbol above its code word.

use super::super::facts::{Source, indices};
use super::{TEXT, spell};
use crate::figure::{Canvas, Figure, Font, Ink, PHONE_WIDTH, Paint, Panel, text_width};
use crate::locale::Language;
use crate::solvers::SolverError;

const MOST_CHARACTERS: usize = 120;
const ROW: i32 = 54;

pub(super) fn draw(source: &Source, language: &Language) -> Result<Figure, SolverError> {
    let text = source.text.as_deref().ok_or_else(|| {
        SolverError::new("this source has weights, and no text to spell out", "name a source that has `text`")
            .at(&["source"])
    })?;
    if source.total_weight > MOST_CHARACTERS as u64 {
        return Err(SolverError::too_large(format!("a text of {MOST_CHARACTERS} characters")));
    }
    let message = indices(text, &source.weights);
    let mut x = 0;
let mut y = 0;
    let mut cells = Vec::new();
    for &symbol in &message {
        let word_width = text_width(&source.codes[symbol], TEXT);
let label_width = text_width(&source.label(symbol), TEXT + 2);
let width = word_width.max(label_width) + 7;
        if x + width > PHONE_WIDTH {
            x = 0; y += ROW;
        }
        cells.push((symbol, (x, y), width));
        x += width + 2;
    }
    let total_width = if y == 0 { x } else { PHONE_WIDTH };
let svg = Canvas::draw(total_width, y + ROW - 4, |canvas| {
        for (symbol, (x, y), width) in cells {
            canvas.text((x + width / 2, y + 10), &source.label(symbol), Font::new(TEXT + 2, Ink::Text).bold());
            canvas.rect((x, y + 22), width, 24, Paint::Fill(Ink::BlueWash));
            canvas.text((x + width / 2, y + 34), &source.codes[symbol], Font::new(TEXT, Ink::Text));
        }
    });
    let words = spell(source, &message, language, str::to_owned);
    Ok(Panel::new(svg, language.message("huffman.message_alt", &[("words", words)])).into())
}

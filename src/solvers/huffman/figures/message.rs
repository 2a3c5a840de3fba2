//! A text with each symbol above its code word.

use super::super::facts::{SourceFacts, indices};
use super::{FONT_SIZE, list_symbols};
use crate::figure::{Canvas, Figure, Font, Ink, PHONE_WIDTH, Paint, Panel, text_width};
use crate::locale::Language;
use crate::solvers::SolverError;

const MAX_CHARACTERS: usize = 120;
const ROW: i32 = 54;

pub(super) fn draw(source: &SourceFacts, language: &Language) -> Result<Figure, SolverError> {
    let text = source.text.as_deref().ok_or_else(|| {
        SolverError::new(
            "this source has weights, and no text to spell out",
            "name a source that has `text`",
        )
        .at(&["source"])
    })?;
    if source.total_weight > MAX_CHARACTERS as u64 {
        return Err(SolverError::too_large(format!(
            "a text of {MAX_CHARACTERS} characters"
        )));
    }
    let message = indices(text, &source.weights);
    let mut x = 0;
    let mut y = 0;
    let mut cells = Vec::new();
    for &symbol in &message {
        let word_width = text_width(&source.codes[symbol], FONT_SIZE);
        let label_width = text_width(&source.label(symbol), FONT_SIZE + 2);
        let width = word_width.max(label_width) + 7;
        if x + width > PHONE_WIDTH {
            x = 0;
            y += ROW;
        }
        cells.push((symbol, (x, y), width));
        x += width + 2;
    }
    let total_width = if y == 0 { x } else { PHONE_WIDTH };
    let svg = Canvas::draw(total_width, y + ROW - 4, |canvas| {
        for (symbol, (x, y), width) in cells {
            canvas.text(
                (x + width / 2, y + 10),
                &source.label(symbol),
                Font::new(FONT_SIZE + 2, Ink::Text).bold(),
            );
            canvas.rect((x, y + 22), width, 24, Paint::Fill(Ink::BlueWash));
            canvas.text(
                (x + width / 2, y + 34),
                &source.codes[symbol],
                Font::new(FONT_SIZE, Ink::Text),
            );
        }
    });
    let words = list_symbols(source, &message, language, str::to_owned);
    Ok(Panel::new(
        svg,
        language.message("huffman.message_alt", &[("words", words)]),
    )
    .into())
}

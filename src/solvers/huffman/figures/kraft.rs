//! The Kraft sum: each code word's share of all strings of bits, laid end to end.

use super::super::facts::SourceFacts;
use super::{FONT_SIZE, check_symbol_limit, label_width, list_symbols, word_width};
use crate::figure::{Canvas, Figure, Font, Ink, PHONE_WIDTH, Paint, Panel, text_width};
use crate::locale::Language;
use crate::solvers::SolverError;

const MAX_SYMBOLS: usize = 32;
/// The length of the longest word that can be drawn. A longer word's share would be thinner than a
/// pixel.
const MAX_WORD_BITS: usize = 7;
const NARROWEST_TRACK: i32 = 1 << MAX_WORD_BITS;
const ROW: i32 = 24;
const GAP: i32 = 10;

pub(super) fn draw(source: &SourceFacts, language: &Language) -> Result<Figure, SolverError> {
    check_symbol_limit(source, MAX_SYMBOLS)?;
    let too_large = || {
        SolverError::too_large(format!(
            "code words of {MAX_WORD_BITS} bits, and fewer if the labels are long"
        ))
    };
    let longest = source.codes.values().max_by_key(|word| word.len());
    let longest = longest
        .filter(|word| word.len() <= MAX_WORD_BITS)
        .ok_or_else(too_large)?;
    let share = |word: &str| format!("{}/{}", language.show(1), language.show(1 << word.len()));
    let label_width = label_width(source);
    let word_width = word_width(source);
    let left = label_width + word_width + 2 * GAP;
    let track = PHONE_WIDTH - left - GAP - text_width(&share(longest), FONT_SIZE);
    if track < NARROWEST_TRACK {
        return Err(too_large());
    }
    let order = source.in_code_order();
    let bottom = ROW * source.symbols as i32;
    let svg = Canvas::draw(PHONE_WIDTH, bottom + ROW, |canvas| {
        // `used` counts in units of the smallest share that can be drawn.
        let mut used = 0;
        for (row, &symbol) in (0..).zip(&order) {
            let word = &source.codes[symbol];
            let top = ROW * row;
            let from = track * used / NARROWEST_TRACK;
            used += NARROWEST_TRACK >> word.len();
            let to = track * used / NARROWEST_TRACK;
            canvas.rect((left, top + 3), track, ROW - 6, Paint::Fill(Ink::Wash));
            canvas.rect(
                (left + from, top + 3),
                to - from,
                ROW - 6,
                Paint::Fill(Ink::Blue),
            );
            let y = top + ROW / 2;
            let font = Font::new(FONT_SIZE, Ink::Text).start();
            canvas.text((0, y), &source.label(symbol), font.bold());
            canvas.text((label_width + GAP, y), word, font);
            canvas.text((left + track + GAP, y), &share(word), font);
        }
        for (x, end) in [(left, 0), (left + track, 1)] {
            canvas.line(&[(x, 0), (x, bottom + 3)], Ink::Muted, 1);
            canvas.text(
                (x, bottom + 14),
                &language.show(end),
                Font::new(FONT_SIZE, Ink::Muted),
            );
        }
    });
    let shares = list_symbols(source, &order, language, share);
    Ok(Panel::new(
        svg,
        language.message("huffman.kraft_alt", &[("shares", shares)]),
    )
    .into())
}

//! Tells prices from formulas.

use std::borrow::Cow;

use pulldown_cmark::{Event, Parser};

use super::parser::EXTENSIONS;
use crate::base::source::Span;

/// Hiding a price pairs the remaining dollar signs anew. Real text settles in two or three rounds.
const ROUNDS: usize = 8;

/// Hides the dollar signs of prices, so that the Markdown between them is parsed. Offsets stay as they are.
pub(super) fn mask_prices(text: &str) -> Cow<'_, str> {
    let mut masked = Cow::Borrowed(text);
    if !text.contains('$') {
        return masked;
    }
    for _ in 0..ROUNDS {
        let (mut prices, mut strays) = (Vec::new(), Vec::new());
        for (event, span) in Parser::new_ext(&masked, EXTENSIONS).into_offset_iter() {
            match event {
                Event::InlineMath(_) if !is_formula(text, &masked, &span) => {
                    // The second sign is a price too, unless it opens the real formula.
                    let (inside, after) = (&text[span.start..span.end - 1], &text[span.end..]);
                    let is_reused = is_unfinished(inside) && starts_formula(after);
                    prices.push(span.start);
                    prices.extend((!is_reused).then_some(span.end - 1));
                }
                Event::Text(piece) if *piece == masked[span.clone()] => {
                    let signs = piece.match_indices('$').map(|(at, _)| span.start + at);
                    strays.extend(signs.filter(|at| starts_amount(&text[at + 1..])));
                }
                _ => {}
            }
        }
        if prices.is_empty() {
            break;
        }
        // A price that opened no formula must not open one once its neighbours are hidden.
        for at in prices.into_iter().chain(strays) {
            masked.to_mut().replace_range(at..=at, "%");
        }
    }
    masked
}

/// Tells whether what pulldown-cmark found at `span` in the `masked` text is really a formula.
///
/// It is not in `$5-$6` and `5$-6$`, nor if it holds a price, nor in `$3 ($n$ each)`.
pub(super) fn is_formula(text: &str, masked: &str, span: &Span) -> bool {
    let (inside, after) = (&text[span.start + 1..span.end - 1], &text[span.end..]);
    let holds_price = text[span.clone()]
        .bytes()
        .zip(masked[span.clone()].bytes())
        .any(|(written, read)| written == b'$' && read != b'$');
    let leads_to_formula = starts_amount(inside) && is_unfinished(inside) && starts_formula(after);
    !(starts_amount(after) || ends_in_digit(&text[..span.start]) || holds_price || leads_to_formula)
}

fn starts_amount(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit()) || text.starts_with("{{")
}

fn ends_in_digit(text: &str) -> bool {
    text.ends_with(|c: char| c.is_ascii_digit())
}

/// Tells whether text ends in a mark that something must follow, such as an opening bracket.
fn is_unfinished(text: &str) -> bool {
    text.ends_with(|c: char| c.is_whitespace() || "([-–—/×·*_~+=≈,;:\"“„«‘（「，".contains(c))
}

/// Tells whether the dollar sign before `text` would open a formula.
fn starts_formula(text: &str) -> bool {
    let starts_term = text.starts_with(|c: char| c.is_alphabetic() || "\\(|".contains(c));
    starts_term
        && text.split_once('$').is_some_and(|(latex, after)| {
            !is_unfinished(latex) && !latex.contains('\n') && !starts_amount(after)
        })
}

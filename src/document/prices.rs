//! Tells prices from formulas.

use std::borrow::Cow;

use pulldown_cmark::{Event, Parser};

use super::parser::EXTENSIONS;
use crate::base::source::Span;

/// Tells whether what pulldown-cmark took for a formula is two prices, as in `$5-$6` and `5$-6$`.
pub(super) fn is_prices(text: &str, span: &Span) -> bool {
    let after = &text[span.end..];
    after.starts_with(|c: char| c.is_ascii_digit())
        || after.starts_with("{{")
        || text[..span.start].ends_with(|c: char| c.is_ascii_digit())
}

/// Hides the dollar signs of prices, so that the Markdown between them is parsed. Offsets stay as they are.
pub(super) fn mask_prices(text: &str) -> Cow<'_, str> {
    let mut masked = Cow::Borrowed(text);
    if text.contains('$') {
        for (event, span) in Parser::new_ext(text, EXTENSIONS).into_offset_iter() {
            if matches!(event, Event::InlineMath(_)) && is_prices(text, &span) {
                masked.to_mut().replace_range(span.start..=span.start, "%");
                masked.to_mut().replace_range(span.end - 1..span.end, "%");
            }
        }
    }
    masked
}

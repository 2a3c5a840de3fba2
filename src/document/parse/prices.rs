//! Tells prices and a shell's variables from formulas. To pulldown-cmark, `$5-$6` holds the formula `5-`.

use pulldown_cmark::Event;

use crate::base::source::Span;

/// Returns the positions of the dollar signs to mask in a block: none, unless a price was read as a formula.
///
/// Without the prices, the other signs may pair anew, as in `$3 ($n$ each)`. So all are paired again here,
/// from the left, and each that neither opens nor closes a formula is masked.
pub(super) fn signs(text: &str, block: &[(Event<'_>, Span)]) -> Vec<usize> {
    let is_misread = |(event, span): &(Event<'_>, Span)| {
        matches!(event, Event::InlineMath(_)) && !is_formula(text, span)
    };
    if !block.iter().any(is_misread) {
        return Vec::new();
    }
    // Each sign comes with whether pulldown-cmark has paired it with the next.
    let mut signs = Vec::new();
    for (event, span) in block {
        match event {
            Event::InlineMath(_) => signs.extend([(span.start, true), (span.end - 1, false)]),
            Event::Text(piece) if **piece == text[span.clone()] => {
                let found = piece
                    .match_indices('$')
                    .map(|(at, _)| (span.start + at, false));
                signs.extend(found.filter(|(at, _)| !text[..*at].ends_with('\\')));
            }
            _ => {}
        }
    }
    let (mut masked, mut signs) = (Vec::new(), signs.into_iter().peekable());
    while let Some((first, was_paired)) = signs.next() {
        match signs.peek() {
            Some(&(last, _)) if was_paired || may_pair(&text[first + 1..last]) => {
                if is_formula(text, &(first..last + 1)) {
                    signs.next();
                    continue;
                }
                // The second sign is a price too, unless it opens the real formula.
                let is_reused =
                    is_unfinished(&text[first..last]) && starts_formula(&text[last + 1..]);
                masked.extend(signs.next_if(|_| !is_reused).map(|_| last));
            }
            _ => {}
        }
        masked.push(first);
    }
    masked
}

/// Tells whether pulldown-cmark takes this text between two dollar signs for a formula.
fn may_pair(inside: &str) -> bool {
    let is_balanced = inside.matches('{').count() == inside.matches('}').count();
    is_balanced && !inside.is_empty() && inside == inside.trim_ascii()
}

/// Tells whether the text at `span`, with its dollar signs, is a formula: not so in `$5-$6`, `5$-6$` or `$3 ($n$)`.
pub(super) fn is_formula(text: &str, span: &Span) -> bool {
    let (inside, after) = (&text[span.start + 1..span.end - 1], &text[span.end..]);
    let follows_amount = text[..span.start].ends_with(|c: char| c.is_ascii_digit());
    let leads_to_formula = starts_amount(inside) && is_unfinished(inside) && starts_formula(after);
    // A backtick is no part of LaTeX, so it opens code that holds the second sign.
    let reaches_into_code = inside.contains('`') && without_backticks(inside).is_none();
    !(starts_amount(after)
        || follows_amount
        || leads_to_formula
        || reaches_into_code
        || are_variables(inside, after))
}

/// Returns the LaTeX of a formula that is spelled as on GitHub, with backticks inside its dollar signs.
pub(super) fn without_backticks(inside: &str) -> Option<&str> {
    inside.strip_prefix('`')?.strip_suffix('`')
}

/// Tells whether both signs start a name, as in `$dir/$file` or `$HOME$USER`. They do not in `$n$th`.
fn are_variables(inside: &str, after: &str) -> bool {
    let starts_name =
        |text: &str| text.starts_with(|c: char| c.is_ascii_alphabetic() || "_{".contains(c));
    let is_capitals = |text: &str| text.bytes().take_while(u8::is_ascii_uppercase).count() > 1;
    let before_mark = inside.strip_suffix(|c| "/:.,;=-_@|".contains(c));
    let is_joined = before_mark
        .is_some_and(|before| !before.ends_with(['^', '_', '\\']) && !before.contains(['\\', '|']));
    starts_name(inside)
        && starts_name(after)
        && (is_joined || is_capitals(inside) && is_capitals(after))
}

fn starts_amount(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit()) || text.starts_with("{{")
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

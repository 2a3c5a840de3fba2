//! Markdown for scripts that put no spaces between words.

use pulldown_cmark::{Event, Tag, TagEnd};
use unicode_width::UnicodeWidthChar;

use super::prices::is_formula;
use crate::base::source::Span;
use crate::base::text::has_byte;

/// Tells whether a character is Chinese, Japanese or Korean. Emoji are as wide, but lie outside these ranges.
fn is_cjk(c: char) -> bool {
    matches!(c, '\u{2e80}'..='\u{ffef}' | '\u{20000}'..) && c.width() == Some(2)
}

fn is_hangul(c: char) -> bool {
    matches!(c, '\u{3130}'..='\u{318f}' | '\u{ac00}'..='\u{d7ff}')
}

/// Tells whether two lines join without a space, as Chinese and Japanese ones do, but not Korean ones.
pub(super) fn joins_lines(before: &str, after: &str) -> bool {
    let before = before.trim_end_matches([' ', '*', '_', '~']);
    let after = after.trim_start_matches([' ', '\t', '>', '*', '_', '~', '[']);
    let is_unspaced = |c: char| is_cjk(c) && !is_hangul(c);
    match (before.chars().next_back(), after.chars().next()) {
        // These marks bring their own space.
        (Some('。' | '、' | '，' | '！' | '？' | '：' | '；'), _) => true,
        (Some(last), Some(first)) => is_unspaced(last) && is_unspaced(first),
        _ => false,
    }
}

pub(super) fn may_misread(text: &str) -> bool {
    // From U+3000 on, a character starts with such a byte. Curly quotes and dashes do not.
    has_byte(text, |byte| byte >= 0xE3) && text.contains('*') && text.contains(is_cjk)
}

/// Returns the positions of the letters to mask in a block where an asterisk was left over, or bold opens twice.
///
/// In CommonMark, emphasis that ends in punctuation needs a space or punctuation after it, so `**注意：**先に`
/// is not bold. With `先` masked as punctuation, it is.
pub(super) fn blocking_letters(text: &str, block: &[(Event<'_>, Span)]) -> Vec<usize> {
    let texts = block.iter().filter_map(|(event, span)| match event {
        Event::Text(piece) if **piece == text[span.clone()] => Some(span.clone()),
        Event::InlineMath(_) if !is_formula(text, span) => Some(span.clone()),
        _ => None,
    });
    let has_leftover = texts.clone().any(|span| text[span].contains('*'));
    let mut depth = 0;
    let opens_twice = block.iter().any(|(event, _)| {
        depth += i32::from(*event == Event::Start(Tag::Strong));
        depth -= i32::from(*event == Event::End(TagEnd::Strong));
        depth > 1
    });
    let mut letters = Vec::new();
    for span in texts.filter(|_| has_leftover || opens_twice) {
        let found = text[span.clone()]
            .char_indices()
            .map(|(at, c)| (span.start + at, c));
        letters.extend(found.filter_map(|(at, c)| blocks_emphasis(text, at, c).then_some(at)));
    }
    letters
}

/// Tells whether asterisks stand between this letter and a mark, and one of the two is CJK.
///
/// A lone letter between asterisks, as in `为**乙**。`, counts as a mark, since it may be masked itself.
fn blocks_emphasis(text: &str, at: usize, letter: char) -> bool {
    let (before, after) = (&text[..at], &text[at + letter.len_utf8()..]);
    let is_mark = |side: &mut dyn Iterator<Item = char>| {
        let mut beyond = side.skip_while(|c| *c == '*');
        beyond.next().is_some_and(|c| {
            let may_be_masked = beyond.next() == Some('*');
            (!c.is_alphanumeric() || may_be_masked)
                && !c.is_whitespace()
                && (is_cjk(c) || is_cjk(letter))
        })
    };
    let on_left = before.ends_with('*') && is_mark(&mut before.chars().rev());
    let on_right = after.starts_with('*') && is_mark(&mut after.chars());
    (on_left || on_right) && letter.is_alphanumeric()
}

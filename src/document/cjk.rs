//! Markdown for scripts that put no spaces between words.

use std::borrow::Cow;

use pulldown_cmark::{Event, Parser, TagEnd};
use unicode_width::UnicodeWidthChar;

use super::parser::EXTENSIONS;
use crate::base::text::has_byte;

/// Emoji are wide too, but stand between spaces like words.
fn is_cjk(c: char) -> bool {
    matches!(c, '\u{2e80}'..='\u{ffef}' | '\u{20000}'..) && c.width() == Some(2)
}

fn is_hangul(c: char) -> bool {
    matches!(c, '\u{3130}'..='\u{318f}' | '\u{ac00}'..='\u{d7ff}')
}

/// Tells whether the line break between two texts stands for no space. Korean has spaces.
pub(super) fn joins_lines(before: &str, after: &str) -> bool {
    let last = before
        .trim_end_matches([' ', '*', '_', '~'])
        .chars()
        .next_back();
    let first = after
        .trim_start_matches([' ', '\t', '>', '*', '_', '~', '['])
        .chars()
        .next();
    let is_unspaced = |c: char| is_cjk(c) && !is_hangul(c);
    match (last, first) {
        // These marks bring their own space.
        (Some('。' | '、' | '，' | '！' | '？' | '：' | '；'), _) => true,
        (Some(last), Some(first)) => is_unspaced(last) && is_unspaced(first),
        _ => false,
    }
}

/// Lets `**注意：**先に` be bold. Offsets stay as they are.
///
/// CommonMark wants a space or a mark outside of emphasis that ends in a mark. So in a block where an
/// asterisk is left over, the letter outside is hidden behind a mark of the same length.
pub(super) fn mask_letters(mut text: Cow<'_, str>) -> Cow<'_, str> {
    if !has_byte(&text, |byte| byte >= 0xE2) || !text.contains('*') || !text.contains(is_cjk) {
        return text;
    }
    let (mut letters, mut in_block, mut has_leftover) = (Vec::new(), Vec::new(), false);
    for (event, span) in Parser::new_ext(&text, EXTENSIONS).into_offset_iter() {
        match event {
            Event::Text(piece) if *piece == text[span.clone()] => {
                has_leftover |= piece.contains('*');
                let characters = piece.char_indices().map(|(at, c)| (span.start + at, c));
                in_block.extend(characters.filter(|(at, c)| blocks_emphasis(&text, *at, *c)));
            }
            Event::End(
                TagEnd::Paragraph
                | TagEnd::Heading(_)
                | TagEnd::Item
                | TagEnd::TableCell
                | TagEnd::CodeBlock,
            ) => {
                letters.extend(in_block.drain(..).filter(|_| has_leftover));
                has_leftover = false;
            }
            _ => {}
        }
    }
    for (at, letter) in letters {
        let mark = ["%", "§", "。", "\u{10100}"][letter.len_utf8() - 1];
        text.to_mut().replace_range(at..at + mark.len(), mark);
    }
    text
}

/// Tells whether asterisks stand between this letter and a mark, and one of the two is CJK.
fn blocks_emphasis(text: &str, at: usize, letter: char) -> bool {
    if !letter.is_alphanumeric() {
        return false;
    }
    let (before, after) = (&text[..at], &text[at + letter.len_utf8()..]);
    let left = before
        .strip_suffix('*')
        .and_then(|rest| rest.trim_end_matches('*').chars().next_back());
    let right = after
        .strip_prefix('*')
        .and_then(|rest| rest.trim_start_matches('*').chars().next());
    let is_mark =
        |c: char| !c.is_alphanumeric() && !c.is_whitespace() && (is_cjk(c) || is_cjk(letter));
    [left, right].into_iter().flatten().any(is_mark)
}

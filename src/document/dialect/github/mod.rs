//! What GitHub adds to CommonMark: tables, footnotes, `~~strikethrough~~`, task lists, alerts, and links on bare
//! addresses such as `www.example.org`. pulldown-cmark reads all but the last.

use pulldown_cmark::Options;

use crate::base::source::Span;
use crate::base::text::has_byte;
use crate::document::tree::{Excerpt, Kind, Node, Syntax, Target};

pub(super) const EXTENSIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_GFM);

/// Makes a link of each web address in a text.
pub(super) fn addresses(excerpt: Excerpt<'_>) -> Vec<(Span, Node)> {
    let text = excerpt.text;
    let mut found = Vec::new();
    let may_have_one =
        has_byte(text, |byte| matches!(byte, b'.' | b':')) && text.len() > "www.".len();
    if !may_have_one || !(text.contains("://") || text.contains("www.")) {
        return found;
    }
    let mut read = 0;
    for (start, _) in text.match_indices(['h', 'w']) {
        let rest = &text[start..];
        let opening = ["https://", "http://", "www."]
            .into_iter()
            .find(|opening| rest.starts_with(opening));
        let is_inside_word =
            text[..start].ends_with(|c: char| c.is_ascii_alphanumeric() || "./@-".contains(c));
        let Some(opening) = opening.filter(|_| start >= read && !is_inside_word) else {
            continue;
        };
        let word = &rest[..rest.find(ends_address).unwrap_or(rest.len())];
        read = start + word.len();
        let address = without_punctuation(word);
        let has_host = address
            .get(opening.len()..)
            .is_some_and(|host| host.starts_with(char::is_alphanumeric));
        // An address with a placeholder in it is not whole until the page is resolved.
        if has_host && !word.contains('{') {
            let span = start..start + address.len();
            let scheme = if opening == "www." { "https://" } else { "" };
            let link = Kind::Link(Target::External(format!("{scheme}{address}")).into());
            let shown = excerpt.part(span.clone());
            let words = Vec::from_iter(shown.literal(Syntax::Plain));
            found.push((span, Node::new(link, shown.location(), words)));
        }
    }
    found
}

/// Chinese and Japanese put no space between an address and the punctuation after it.
fn ends_address(c: char) -> bool {
    c.is_whitespace()
        || "<>\"«»“”„".contains(c)
        || matches!(c, '\u{3000}'..='\u{303f}' | '\u{ff00}'..='\u{ff20}')
}

/// Drops the marks that end the sentence, and each closing bracket that the address did not open.
fn without_punctuation(mut address: &str) -> &str {
    let count = |bracket| address.matches(bracket).count();
    let unopened = |opening, closing| (closing, count(closing).saturating_sub(count(opening)));
    let mut surplus = [unopened('(', ')'), unopened('[', ']')];
    loop {
        address = address.trim_end_matches(|c| "?!.,:;*_~'’…".contains(c));
        match surplus
            .iter_mut()
            .find(|(bracket, count)| *count > 0 && address.ends_with(*bracket))
        {
            Some((_, count)) => *count -= 1,
            None => return address,
        }
        address = &address[..address.len() - 1];
    }
}

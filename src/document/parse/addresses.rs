//! Keeps a bare web address whole. To pulldown-cmark, `https://example.org/__init__.py` holds a bold "init".

use std::sync::Arc;

use pulldown_cmark::{Event, Tag};

use crate::base::source::{Source, Span};
use crate::document::dialect::Dialect;
use crate::document::tree::{Excerpt, Kind};

pub(super) fn may_misread(text: &str) -> bool {
    text.contains("://") || text.contains("www.")
}

/// Returns the positions of the marks to mask in a block: those in an address where emphasis was read.
pub(super) fn marks(text: &str, block: &[(Event<'_>, Span)], dialect: &Dialect) -> Vec<usize> {
    let (mut marks, mut read) = (Vec::new(), 0);
    for pair in block.windows(2) {
        let [
            (Event::Text(_), before),
            (Event::Start(Tag::Emphasis | Tag::Strong | Tag::Strikethrough), opening),
        ] = pair
        else {
            continue;
        };
        let head = text[before.clone()]
            .rsplit(char::is_whitespace)
            .next()
            .unwrap_or_default();
        let start = before.end - head.len();
        if start < read || !may_misread(head) {
            continue;
        }
        let word = text[start..]
            .split(char::is_whitespace)
            .next()
            .unwrap_or_default();
        read = start + word.len();
        // The dialect says whether it links such an address, and where that ends.
        let file = Arc::new(Source::new("", word));
        let found = dialect
            .inline
            .iter()
            .flat_map(|syntax| syntax(Excerpt::copied(word, &file, 0)));
        let is_cut = |span: &Span| span.contains(&(opening.start - start));
        for (span, _) in
            found.filter(|(span, node)| matches!(node.kind, Kind::Link(_)) && is_cut(span))
        {
            let in_address = word[span.clone()].match_indices(['_', '*', '~']);
            marks.extend(in_address.map(|(at, _)| start + span.start + at));
        }
    }
    marks
}

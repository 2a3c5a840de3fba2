//! Finds the words that start with a digit, which `typed_numbers = "deny"` refuses.

use serde::Deserialize;

use super::numbers::TypedNumber;
use super::{Document, Kind, Location, Node, Syntax, Target, descendants, formula};
use crate::base::source::Span;
use crate::base::text::has_byte;

/// These tags may stand inside a word, as in `H<sub>2</sub>O`.
const TAGS_IN_WORDS: [&str; 7] = ["sub", "sup", "b", "i", "em", "strong", "wbr"];

/// The setting `typed_numbers`, of a site or of a page.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum TypedNumbers {
    Allow,
    Deny,
}

impl Document {
    /// Returns each word that starts with a digit, outside code, formulas and addresses.
    pub(crate) fn words_with_a_leading_digit(&self) -> Vec<TypedNumber> {
        let mut found = Vec::new();
        for segment in self.segments() {
            find_in(segment.nodes, &mut found);
        }
        found
    }
}

fn find_in(nodes: &[Node], found: &mut Vec<TypedNumber>) {
    if !descendants(nodes).any(may_have_digit) {
        return;
    }
    let mut line = Line::default();
    line.read(nodes, found);
    for span in words(&line.text) {
        found.push(TypedNumber {
            location: line.locate(span.clone()),
            text: line.text[span].to_owned(),
        });
    }
}

fn may_have_digit(node: &Node) -> bool {
    match &node.kind {
        Kind::Text(_) => {
            // Every numeral's first byte is one of these, which spares decoding most text.
            let may_start = |byte| matches!(byte, b'0'..=b'9' | b'&' | 0xC2 | 0xD9..);
            has_byte(node.text(), may_start)
                && node.text().contains(|c: char| c.is_numeric() || c == '&')
        }
        Kind::Value(placeholder) => !placeholder.forms.is_empty(),
        _ => false,
    }
}

/// The text of a segment as a reader sees it, so that emphasis does not part a word.
#[derive(Default)]
struct Line<'a> {
    text: String,
    /// The span in `text` of each node.
    pieces: Vec<(Span, &'a Node)>,
}

impl<'a> Line<'a> {
    fn read(&mut self, nodes: &'a [Node], found: &mut Vec<TypedNumber>) {
        for node in nodes {
            match &node.kind {
                Kind::Text(text) if !text.is_prose => self.text.push('\0'),
                Kind::Text(text) if text.syntax == Syntax::Plain => self.push(node, node.text()),
                Kind::Text(_) => self.push(node, &formula::characters(node.text())),
                Kind::Value(placeholder) => {
                    // The `=0` that starts the form for zero is never printed.
                    let plural = placeholder.plural_forms().map(String::as_str);
                    let forms = Vec::from_iter(placeholder.zero_form().into_iter().chain(plural));
                    self.push(node, &format!("\0{}\0", forms.join("\0")))
                }
                Kind::Link(target) if shows_its_address(node, target) => self.text.push('\0'),
                Kind::Marked(_)
                | Kind::Emphasis
                | Kind::Strong
                | Kind::Strikethrough
                | Kind::Link(_) => self.read(&node.children, found),
                Kind::Attribute(_) => find_in(&node.children, found),
                Kind::StartTag(name) | Kind::EndTag(name) if TAGS_IN_WORDS.contains(&&**name) => {
                    self.read(&node.children, found);
                }
                _ => {
                    self.text.push('\0');
                    find_in(&node.children, found);
                }
            }
        }
    }

    fn push(&mut self, node: &'a Node, text: &str) {
        let start = self.text.len();
        self.text += text;
        self.pieces.push((start..self.text.len(), node));
    }

    fn locate(&self, word: Span) -> Location {
        let index = self
            .pieces
            .partition_point(|(span, _)| span.end <= word.start);
        let (span, node) = &self.pieces[index];
        if node.text() != &self.text[span.clone()] {
            return node.location.clone();
        }
        node.locate(word.start - span.start..word.end.min(span.end) - span.start)
    }
}

fn shows_its_address(link: &Node, target: &Target) -> bool {
    let (Target::External(url), [words]) = (target, &*link.children) else {
        return false;
    };
    let shown = words.text();
    let scheme = url.strip_suffix(shown);
    scheme.is_some_and(|scheme| ["", "mailto:", "http://", "https://"].contains(&scheme))
}

/// Only a script with capitals writes names such as `x86`. Others set a number directly after a word.
fn is_letter(c: char) -> bool {
    c.is_lowercase() || c.is_uppercase()
}

/// Tells a version such as `v2` or `Python3.12` from a name such as `x86`.
fn is_version(word: &str) -> bool {
    let is_number = |rest: &str| rest.chars().all(char::is_numeric) && !rest.is_empty();
    word.contains(['.', ',']) || word.strip_prefix('v').is_some_and(is_number)
}

/// Returns the words that start with a digit, and the versions.
pub(crate) fn words(text: &str) -> Vec<Span> {
    let mut found = Vec::new();
    let mut from = 0;
    while let Some(skipped) = text[from..].find(|c: char| c.is_numeric() || is_letter(c)) {
        let start = from + skipped;
        from = start + word_length(&text[start..]);
        if !text[start..].starts_with(is_letter) || is_version(&text[start..from]) {
            found.push(start..from);
        }
    }
    found
}

/// A word goes on over a hyphen, as in `UTF-8`, and over a mark between digits, as in `v1.2` or `1 092`.
fn word_length(text: &str) -> usize {
    let is_number = !text.starts_with(is_letter);
    let mut previous = ' ';
    for (at, c) in text.char_indices() {
        let after = &text[at + c.len_utf8()..];
        let digits_after = after.chars().take(4).take_while(|c| c.is_numeric()).count();
        let goes_on = match c {
            '-' | '_' | '\u{2011}' => digits_after > 0 || after.starts_with(is_letter),
            '.' | ',' | ':' | '٫' | '٬' => previous.is_numeric() && digits_after > 0,
            ' ' | '\u{a0}' | '\u{202f}' | '\u{2009}' | '\'' | '’' => {
                is_number && previous.is_numeric() && digits_after == 3
            }
            _ => c.is_numeric() || is_letter(c),
        };
        if !goes_on {
            return at;
        }
        previous = c;
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_counts_if_it_starts_with_a_digit() {
        for (text, expected) in [
            ("120 ms, 4x, 75% and $5.", &["120", "4x", "75", "5"][..]),
            ("x86, x86-64, UTF-8, V8, v4l2, m², Ⅳ", &[]),
            ("v2, v1.2.3 or Python3.12.", &["v2", "v1.2.3", "Python3.12"]),
            ("-40 (n=7), a/2, end.3", &["40", "7", "2", "3"]),
            (
                "1,092.5 or 1\u{202f}092 at 7-5-3 on 2026-09-01",
                &["1,092.5", "1\u{202f}092", "7-5-3", "2026-09-01"],
            ),
            ("x86 120, ½", &["120", "½"]),
            ("速度は120です、１２ ב-7 و٣", &["120", "１２", "7", "٣"]),
        ] {
            let found: Vec<&str> = words(text).into_iter().map(|span| &text[span]).collect();
            assert_eq!(found, expected, "{text}");
        }
    }
}

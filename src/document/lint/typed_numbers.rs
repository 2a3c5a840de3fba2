//! Finds the numbers that a writer typed, where a placeholder might have stood.
//!
//! `typed_in` finds all of two digits or more, to compare them with the facts and the translations.
//! `words_with_a_leading_digit` finds those that `typed_numbers = "deny"` refuses: `4x` is one, and `x86` is not.

use super::numerals;
use crate::base::ordering::Order as _;
use crate::base::source::Span;
use crate::base::text::has_byte;
use crate::document::math;
use crate::document::tree::{
    Document, Kind, Location, Node, Syntax, Target, TypedNumber, descendants,
};

/// These tags may stand inside a word, as in `H<sub>2</sub>O`.
const TAGS_IN_WORDS: [&str; 7] = ["sub", "sup", "b", "i", "em", "strong", "wbr"];

/// Returns the numbers typed in a page, in the order of the file.
pub(crate) fn typed_in(document: &Document) -> Vec<TypedNumber> {
    let mut typed = Vec::new();
    let mut find = |text: &str, locate: &dyn Fn(Span) -> Location| {
        for span in numerals::find(text) {
            let (text, location) = (text[span.clone()].to_owned(), locate(span));
            typed.push(TypedNumber { text, location });
        }
    };
    for node in document.nodes() {
        match &node.kind {
            Kind::Text(text) if text.is_prose => find(node.text(), &|span| node.locate(span)),
            Kind::Value(value) => value
                .forms
                .iter()
                .for_each(|form| find(form, &|_| node.location.clone())),
            Kind::Formula(formula) => {
                let mut latex = formula.latex.clone();
                for operand in node.operands() {
                    latex.replace_range(operand.span.clone(), &" ".repeat(operand.span.len()));
                }
                let latex = latex.replace("{,}", ",").replace("\\,", " ");
                find(&latex, &|span| formula.locate(&node.location.source, span));
            }
            // A line that starts with "1092." becomes a list, and still shows that number.
            Kind::List(Some(10..)) => {
                let marker = node.text().split(['.', ')']).next().unwrap_or_default();
                find(marker, &|span| node.locate(span));
            }
            _ => {}
        }
    }
    typed.order_by_key(|number| number.location.span().start);
    typed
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

/// The text of a segment as a reader sees it, so that emphasis does not part a word. A `\0` stands for all but prose.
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
                Kind::Text(_) => self.push(node, &math::characters(node.text())),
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
                | Kind::Styled(_)
                | Kind::Link(_) => self.read(&node.children, found),
                Kind::Id(_) => {}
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

/// Only letters with case count. In Chinese, a number right after a letter is still a number, unlike that of `x86`.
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

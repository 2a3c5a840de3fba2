//! Hashes and counts the words of a unit. The hash is never stored, so it may change with the tree.

use std::hash::{Hash, Hasher};

use xxhash_rust::xxh3::xxh3_64;

use super::token;
use crate::base::text::has_byte;
use crate::document::{Kind, Node, Target};

/// Gathers the bytes first, since hashing them word by word takes several times as long.
#[derive(Default)]
pub(super) struct Digest {
    bytes: Vec<u8>,
    words: usize,
}

impl Digest {
    /// Returns the hash of the nodes, and how many words of prose they have.
    pub(super) fn of(&mut self, nodes: &[Node]) -> (u64, usize) {
        self.bytes.clear();
        self.words = 0;
        self.read(nodes);
        (self.finish(), self.words)
    }

    fn read(&mut self, nodes: &[Node]) {
        for node in nodes {
            // A comment cuts a text in two, which must not count.
            if let Kind::Text(text) = &node.kind {
                // A quote is the same in every language, whichever sign it is set as.
                let quote = Some(node.location.text()).filter(|it| matches!(*it, "\"" | "'"));
                self.read_words(quote.unwrap_or(node.text()), text.is_prose);
                continue;
            }
            if node.is_comment() {
                continue;
            }
            std::mem::discriminant(&node.kind).hash(self);
            match &node.kind {
                Kind::Value(placeholder) => placeholder.name.hash(self),
                Kind::Code(code) => code.hash(self),
                // Readers see the source's block, so a change in it leaves nothing to translate.
                Kind::CodeBlock(block) if block.execution.takes_part() => block.info.hash(self),
                Kind::CodeBlock(block) => (&block.info, &block.code).hash(self),
                Kind::StartTag(name) | Kind::EndTag(name) | Kind::Attribute(name) => {
                    name.hash(self)
                }
                Kind::Styled(style) => style.hash(self),
                Kind::FootnoteReference { .. } | Kind::Icon(_) => node.text().hash(self),
                Kind::Formula(formula) => {
                    self.read_words(&formula.latex, false);
                    self.read_words(&token::split_formula(&formula.latex).1, true);
                }
                Kind::Link(target) | Kind::Image(target) | Kind::Address(target) => {
                    let (Target::Claim(url)
                    | Target::Local(url)
                    | Target::Raw(url)
                    | Target::External(url)) = &**target;
                    url.hash(self);
                }
                _ => {}
            }
            self.read(&node.children);
            self.write_u8(0);
        }
    }

    fn read_words(&mut self, text: &str, are_counted: bool) {
        let mut read = |word: &str| {
            self.bytes.extend(word.as_bytes());
            self.bytes.push(0xff);
            let is_word =
                word.as_bytes()[0].is_ascii_alphabetic() || word.contains(is_alphanumeric);
            self.words += usize::from(are_counted && is_word);
        };
        // Every space outside ASCII starts with one of these bytes.
        if has_byte(text, |byte| matches!(byte, 0xC2 | 0xE1..=0xE3)) {
            text.split_whitespace().for_each(&mut read);
        } else {
            text.split_ascii_whitespace().for_each(&mut read);
        }
    }
}

impl Hasher for Digest {
    fn write(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        xxh3_64(&self.bytes)
    }
}

/// Looking a letter up in Unicode's tables is slow, so Cyrillic is checked by its range first.
fn is_alphanumeric(c: char) -> bool {
    matches!(c, 'Ѐ'..='ҁ') || c.is_alphanumeric()
}

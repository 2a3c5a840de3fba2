//! What the source pages print from the modules, and in which sentences. `diff` compares two such lists.

use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;

use super::element::{Element, Resolution, plain_text, write_text};
use super::resolver::Resolver;
use super::{Lookup, Scope};
use crate::document::{Citation, Kind, Node, descendants};
use crate::facts::Fact;
use crate::locale::{Language, LanguageId};
use crate::module::Card;
use crate::site::Page;

/// A value, claim, figure or table of some module.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Item {
    pub module: String,
    pub kind: Citation,
    pub name: String,
}

/// One place where a page cites an item.
#[derive(PartialEq)]
pub(crate) struct Mention {
    pub page: String,
    pub file: String,
    pub line: usize,
    /// The sentence with its values filled in, or the caption.
    pub sentence: String,
    /// What an exhibit shows, as lines of text: a table's rows, a figure's descriptions or a card's data.
    pub lines: Vec<String>,
}

pub(crate) type Mentions = IndexMap<Item, Vec<Mention>>;

/// `pages` are those that the scope's index was built from.
pub(crate) fn mentions(scope: Scope<'_>, pages: &[Arc<Page>]) -> Mentions {
    let mut mentions = Mentions::new();
    for (page, entry) in pages.iter().zip(&scope.index.entries) {
        let (lookup, source) = (Lookup::new(scope), LanguageId::SOURCE);
        let mut resolver = Resolver::new(&lookup, entry, page, source, source);
        for segment in page.source.segments() {
            resolver.note_sentences(segment.nodes, &mut mentions);
        }
        for node in page.source.nodes() {
            if let Kind::Exhibit(_) = node.kind {
                resolver.note_exhibit(node, &mut mentions);
            }
        }
    }
    mentions
}

impl<'a> Resolver<'a> {
    fn note_sentences(&mut self, segment: &'a [Node], mentions: &mut Mentions) {
        if descendants(segment).all(|node| node.citation().is_none()) {
            return;
        }
        let mut text = String::new();
        let mut parts = Vec::new();
        for element in self.resolve(segment) {
            let start = text.len();
            write_text(std::slice::from_ref(&element), true, &mut text);
            parts.push((element.node, start..text.len()));
        }
        for (part, range) in parts {
            for node in descendants(std::slice::from_ref(part)) {
                if node.citation().is_some() {
                    let sentence = sentence_around(&text, range.clone());
                    self.note(node, sentence, Vec::new(), mentions);
                }
            }
        }
    }

    fn note_exhibit(&mut self, node: &'a Node, mentions: &mut Mentions) {
        for element in self.resolve(std::slice::from_ref(node)) {
            let caption = plain_text(&element.children);
            self.note(
                node,
                &caption,
                lines_of(&element, self.text_language()),
                mentions,
            );
        }
    }

    fn note(&self, node: &Node, sentence: &str, lines: Vec<String>, mentions: &mut Mentions) {
        let Some((kind, written)) = node.citation() else {
            return;
        };
        let Some(cited) = self.find_cited(written) else {
            return;
        };
        let item = Item {
            module: cited.module_name.to_owned(),
            kind,
            name: cited.name.to_owned(),
        };
        let source = &node.location.source;
        let mention = Mention {
            page: self.entry.name.clone(),
            file: source.path().to_owned(),
            line: source.place(node.location.span()).line,
            sentence: sentence.trim().replace('\n', " "),
            lines,
        };
        let known = mentions.entry(item).or_default();
        if known.last() != Some(&mention) {
            known.push(mention);
        }
    }
}

fn lines_of(element: &Element<'_>, language: &Language) -> Vec<String> {
    match &element.resolution {
        Resolution::Table(table) => table.rows.iter().map(|row| row.join(" | ")).collect(),
        Resolution::Figure(figure) => {
            let panels = figure.panels.iter();
            panels.map(|panel| panel.description.clone()).collect()
        }
        Resolution::Card { card, .. } => match &**card {
            Card::Own { data, .. } => leaves("data", data, language),
            Card::Solver { .. } => Vec::new(),
        },
        _ => Vec::new(),
    }
}

/// Returns a line such as `data.rows.0 = 5` for each value under `fact`.
fn leaves(name: &str, fact: &Fact, language: &Language) -> Vec<String> {
    let under = |key: &dyn Display, inner| leaves(&format!("{name}.{key}"), inner, language);
    match fact {
        Fact::List(items) => (0..)
            .zip(&**items)
            .flat_map(|(index, item)| under(&index, item))
            .collect(),
        Fact::Table(table) => table
            .iter()
            .flat_map(|(key, entry)| under(key, entry))
            .collect(),
        value => vec![format!("{name} = {}", language.show(value.clone()))],
    }
}

/// Returns the sentences of `text` that `part` lies in.
fn sentence_around(text: &str, part: Range<usize>) -> &str {
    let (mut start, mut end) = (0, text.len());
    for (at, mark) in text.match_indices(['.', '!', '?', '。', '！', '？']) {
        let after = at + mark.len();
        let rest = &text[after..];
        // A full stop before a small letter or a digit is an abbreviation's, or a number's.
        let next_is_capital = rest.trim_start().starts_with(char::is_uppercase);
        if mark.is_ascii() && !(rest.starts_with(char::is_whitespace) && next_is_capital) {
            continue;
        }
        if after <= part.start {
            start = after;
        } else if after >= part.end {
            end = after;
            break;
        }
    }
    &text[start..end]
}

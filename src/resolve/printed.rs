//! What the source pages print from the modules, and in which sentences.
//!
//! `diff` compares two such lists, and a false claim's message quotes its sentences from one.

use std::borrow::Borrow;
use std::collections::HashMap;
use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;

use super::element::{Element, Resolution, plain_text, write_text};
use super::lookup::{Lookup, Scope};
use super::resolver::Resolver;
use crate::base::diagnostic::Diagnostic;
use crate::document::{Citation, Kind, Node, descendants};
use crate::facts::Fact;
use crate::figure::DataPoint;
use crate::locale::{Language, LanguageId};
use crate::module::{Card, Modules};
use crate::project::Page;

/// A sentence is quoted up to this many characters on either side of what it cites. Without a limit, one
/// with thousands of values would be repeated whole for each of them.
const CONTEXT: usize = 250;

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
    /// The points of a chart.
    pub points: Vec<DataPoint>,
}

pub(crate) type Mentions = IndexMap<Item, Vec<Mention>>;

/// `pages` are those that the scope's index was built from.
pub(crate) fn mentions(scope: Scope<'_>, pages: &[Arc<Page>]) -> Mentions {
    let mut mentions = Mentions::new();
    for (page, entry) in pages.iter().zip(&scope.index.entries) {
        let (lookup, source) = (Lookup::new(scope), LanguageId::SOURCE);
        let mut resolver = Resolver::new(&lookup, entry, page, source, source);
        for (claim, words) in &page.source.phrases.claims {
            if let Some(first) = words.first() {
                let sentence = resolver.plain_text(words);
                note(
                    &resolver,
                    (Citation::Claim, claim),
                    first,
                    sentence,
                    None,
                    &mut mentions,
                );
            }
        }
        for segment in page.source.segments() {
            note_sentences(&mut resolver, segment.nodes, &mut mentions);
        }
        for node in page.source.nodes() {
            if let Kind::Exhibit(_) = node.kind {
                note_exhibit(&mut resolver, node, &mut mentions);
            }
            note_code(&resolver, node, &mut mentions);
        }
    }
    mentions
}

/// Adds to the error of each false claim the sentences that rest on it. `mentions` is called only if there is one.
pub(crate) fn add_sentences<M: Borrow<Mentions>>(
    modules: &Modules,
    mentions: impl FnOnce() -> M,
    report: &mut [Diagnostic],
) {
    let mut claims = HashMap::new();
    for (module, solved) in modules {
        for (name, error) in solved.outcome.iter().flat_map(|it| &it.false_claims) {
            claims.insert(error, Item::claim(module, name));
        }
    }
    if claims.is_empty() {
        return;
    }
    let mentions = mentions();
    for error in report {
        let claim = claims.get(&*error);
        if let Some(places) = claim.and_then(|claim| mentions.borrow().get(claim)) {
            error.0.message += "\nthese words rest on it:";
            for Mention {
                file,
                line,
                sentence,
                ..
            } in places
            {
                error.0.message += &format!("\n  {file}:{line}: {sentence}");
            }
        }
    }
}

impl Item {
    pub(crate) fn claim(module: &str, name: &str) -> Self {
        Self {
            module: module.to_owned(),
            kind: Citation::Claim,
            name: name.to_owned(),
        }
    }
}

fn note_sentences<'a>(resolver: &mut Resolver<'a>, segment: &'a [Node], mentions: &mut Mentions) {
    if descendants(segment).all(|node| node.citation().is_none()) {
        return;
    }
    let (mut text, mut parts) = (String::new(), Vec::new());
    write_parts(&resolver.resolve(segment), &mut text, &mut parts);
    for (node, part) in parts {
        if let Some(citation) = node.citation() {
            let sentence = sentence_around(&text, part, citation.0 == Citation::Claim);
            note(resolver, citation, node, sentence, None, mentions);
        }
    }
}

/// The sentence of a fact in code or in an address is its line.
fn note_code(resolver: &Resolver<'_>, node: &Node, mentions: &mut Mentions) {
    for (name, location) in node.facts_in_code() {
        let line = location.source.place(location.span()).excerpt;
        let filled = resolver
            .code_facts()
            .fill(&line, &location, &mut Vec::new());
        let line = filled.unwrap_or(line);
        let sentence = line[..line.floor_char_boundary(2 * CONTEXT)].to_owned();
        let place = Node::leaf(Kind::Break, location);
        note(
            resolver,
            (Citation::Value, &name),
            &place,
            sentence,
            None,
            mentions,
        );
    }
}

fn note_exhibit<'a>(resolver: &mut Resolver<'a>, node: &'a Node, mentions: &mut Mentions) {
    let drawn = resolver.resolve(std::slice::from_ref(node));
    for (element, citation) in drawn.iter().zip(node.citation()) {
        note(
            resolver,
            citation,
            node,
            plain_text(&element.children),
            Some(element),
            mentions,
        );
    }
}

fn note(
    resolver: &Resolver<'_>,
    (kind, written): (Citation, &str),
    node: &Node,
    sentence: String,
    exhibit: Option<&Element<'_>>,
    mentions: &mut Mentions,
) {
    let Some(cited) = resolver.citations.find(written) else {
        return;
    };
    let item = Item {
        module: cited.module_name.to_owned(),
        kind,
        name: cited.name.to_owned(),
    };
    let (source, span) = node.location.source.trace(node.location.span());
    let mention = Mention {
        page: resolver.entry.name.clone(),
        file: source.path().to_owned(),
        line: source.place(span).line,
        sentence: sentence.trim().replace('\n', " "),
        lines: exhibit.map_or_else(Vec::new, |it| lines_of(it, resolver.text_language())),
        points: match exhibit.map(|it| &it.resolution) {
            Some(Resolution::Figure(figure)) => figure.points().cloned().collect(),
            _ => Vec::new(),
        },
    };
    let known = mentions.entry(item).or_default();
    if known.last() != Some(&mention) {
        known.push(mention);
    }
}

/// Appends the words of `elements` to `text`, and to `parts` each node with the place of its words.
fn write_parts<'a>(
    elements: &[Element<'a>],
    text: &mut String,
    parts: &mut Vec<(&'a Node, Range<usize>)>,
) {
    for element in elements {
        let start = text.len();
        if element.children.is_empty()
            || matches!(
                element.node.kind,
                Kind::Formula(_) | Kind::Attribute(_) | Kind::RawTag
            )
        {
            write_text(std::slice::from_ref(element), true, text);
            element.walk(&mut |inner| parts.push((inner.node, start..text.len())));
        } else {
            let place = parts.len();
            parts.push((element.node, start..start));
            write_parts(&element.children, text, parts);
            parts[place].1.end = text.len();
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

/// Returns the sentences of `text` that `part` lies in, with an ellipsis where `CONTEXT` cuts them.
///
/// The part itself may be cut too, unless `is_kept_whole`.
fn sentence_around(text: &str, part: Range<usize>, is_kept_whole: bool) -> String {
    let before = text[..part.start].char_indices().nth_back(CONTEXT);
    let from = before.map_or(0, |(at, _)| at);
    let last = if is_kept_whole { part.end } else { part.start };
    let after = text[last..].char_indices().nth(CONTEXT);
    let to = after.map_or(text.len(), |(at, _)| last + at);
    let window = &text[from..to];
    let found = sentences_of(window, part.start - from..part.end - from);
    let ellipsis = |is_cut| if is_cut { "…" } else { "" };
    let opening = ellipsis(found.start == 0 && from > 0);
    let closing = ellipsis(found.end == window.len() && to < text.len());
    format!("{opening}{}{closing}", &window[found])
}

/// Returns where the sentences that `part` lies in start and end.
fn sentences_of(text: &str, part: Range<usize>) -> Range<usize> {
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
    start..end
}

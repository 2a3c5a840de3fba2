//! Reads HTML into a tree of what a reader sees.

use smol_str::SmolStr;

use crate::base::html_events::{self, Event, is_void};
use crate::base::limits;
use crate::html::formulas::FormulaStyles;

/// A level of Markdown takes a few tags. What lies deeper is dropped, which bounds the recursion.
const DEEPEST: usize = 4 * limits::NESTING;

/// The next tag of the same name ends one of these.
const NEED_NO_END: [&str; 7] = ["p", "li", "dt", "dd", "tr", "td", "th"];

pub(super) enum Node {
    Text(String),
    Tag(Tag),
}

#[derive(Default)]
pub(super) struct Tag {
    pub name: SmolStr,
    attributes: Vec<(SmolStr, SmolStr)>,
    pub children: Vec<Node>,
}

impl Tag {
    pub(super) fn get(&self, attribute: &str) -> Option<&str> {
        let (_, value) = self.attributes.iter().find(|it| it.0 == attribute)?;
        Some(value)
    }

    pub(super) fn classes(&self) -> impl Iterator<Item = &str> {
        self.get("class").unwrap_or_default().split_whitespace()
    }

    pub(super) fn tags(&self) -> impl Iterator<Item = &Self> {
        self.children.iter().filter_map(|child| match child {
            Node::Tag(tag) => Some(tag),
            Node::Text(_) => None,
        })
    }

    /// Returns all the text inside, as it is. A mark that the style sheet draws has its label.
    pub(super) fn text(&self) -> String {
        let texts = self.children.iter().map(|child| match child {
            Node::Text(text) => text.clone(),
            Node::Tag(tag) if tag.name == "br" => "\n".into(),
            Node::Tag(tag) => tag
                .get("aria-label")
                .map_or_else(|| tag.text(), str::to_owned),
        });
        texts.collect()
    }

    /// Tells whether this is hidden, or is a control or a card, which mean nothing outside a browser.
    fn is_left_out(&self) -> bool {
        let hides = |(name, value): &(SmolStr, SmolStr)| match &**name {
            "hidden" | "data-card" => true,
            "aria-hidden" => value == "true",
            "role" => value == "doc-backlink",
            "class" => (value.split_ascii_whitespace())
                .any(|class| matches!(class, "hidden-line" | "show-hidden")),
            "style" => {
                let style = value.to_lowercase().replace(char::is_whitespace, "");
                style.contains("display:none") || style.contains("visibility:hidden")
            }
            _ => false,
        };
        matches!(
            &*self.name,
            "script" | "style" | "template" | "noscript" | "dialog" | "button" | "select"
        ) || self.attributes.iter().any(hides)
    }
}

/// `styles` has the styles that were moved from the tags to a sheet.
pub(super) fn read(html: &str, styles: &FormulaStyles) -> Vec<Node> {
    let (mut open, mut starting) = (vec![Tag::default()], Tag::default());
    let text = |bytes: &[u8]| SmolStr::new(as_text(bytes));
    html_events::read(html.as_bytes(), &mut |event| match event {
        Event::OpenStartTag { name } => {
            starting = Tag {
                name: text(name),
                ..Tag::default()
            }
        }
        Event::AttributeName { name } => starting.attributes.push((text(name), SmolStr::default())),
        Event::AttributeValue { value } => {
            if let Some(attribute) = starting.attributes.last_mut() {
                attribute.1 = text(value);
            }
        }
        Event::CloseStartTag { self_closing } => {
            let mut tag = std::mem::take(&mut starting);
            if let Some(style) = tag.get("data-style").and_then(|it| styles.get(it)) {
                tag.attributes.push(("style".into(), style.into()));
            }
            let is_sibling = open.last().is_some_and(|last| last.name == tag.name);
            if is_sibling && NEED_NO_END.contains(&&*tag.name) {
                close(&mut open, 1);
            }
            let is_empty = self_closing || is_void(&tag.name);
            open.push(tag);
            close(&mut open, usize::from(is_empty));
        }
        Event::EndTag { name } => {
            let mut inner = open[1..].iter().rev().take(DEEPEST);
            let found = inner.position(|tag| tag.name.as_bytes() == name);
            close(&mut open, found.map_or(0, |within| within + 1));
        }
        Event::String { value } => {
            if let Some(tag) = open.last_mut() {
                tag.children.push(Node::Text(as_text(value).into()));
            }
        }
        _ => {}
    });
    let unclosed = open.len() - 1;
    close(&mut open, unclosed);
    open.swap_remove(0).children
}

/// The tokenizer cuts text only between characters.
fn as_text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap_or_default()
}

/// Ends the innermost `count` tags.
fn close(open: &mut Vec<Tag>, count: usize) {
    for _ in 0..count {
        let tag = (open.pop()).filter(|tag| open.len() <= DEEPEST && !tag.is_left_out());
        if let Some(parent) = open.last_mut() {
            parent.children.extend(tag.map(Node::Tag));
        }
    }
}

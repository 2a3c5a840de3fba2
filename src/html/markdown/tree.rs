//! Reads HTML into a tree of what a reader sees.

use std::ops::Range;

use crate::base::html_events::{self, Event, is_void};
use crate::base::limits;
use crate::html::formulas::FormulaStyles;

/// A level of Markdown takes a few tags. What lies deeper is dropped, which bounds the recursion.
const DEEPEST: usize = 4 * limits::NESTING;

/// The next tag of the same name ends one of these.
const NEED_NO_END: [&str; 7] = ["p", "li", "dt", "dd", "tr", "td", "th"];

/// The nodes lie in one list, each tag before its content, and their words in one text. The first node is the root.
pub(super) struct Tree {
    text: String,
    nodes: Vec<Stored>,
    /// Where each name and value stands in `text`.
    attributes: Vec<[Range<usize>; 2]>,
}

#[derive(Default)]
struct Stored {
    /// Where a tag's name, or the words of a text, stand in `text`.
    words: Range<usize>,
    /// A text has none.
    attributes: Option<Range<usize>>,
    /// How many of the nodes that follow are inside it.
    inner: usize,
}

pub(super) enum Node<'a> {
    Text(&'a str),
    Tag(Tag<'a>),
}

#[derive(Clone, Copy)]
pub(super) struct Tag<'a> {
    pub name: &'a str,
    attributes: &'a [[Range<usize>; 2]],
    inner: &'a [Stored],
    tree: &'a Tree,
}

impl<'a> Tag<'a> {
    fn attributes(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let text = &self.tree.text;
        (self.attributes.iter()).map(|[name, value]| (&text[name.clone()], &text[value.clone()]))
    }

    #[inline]
    pub(super) fn get(self, attribute: &str) -> Option<&'a str> {
        let (_, value) = self.attributes().find(|it| it.0 == attribute)?;
        Some(value)
    }

    pub(super) fn classes(self) -> impl Iterator<Item = &'a str> {
        (self.get("class").unwrap_or_default()).split_ascii_whitespace()
    }

    pub(super) fn children(self) -> impl Iterator<Item = Node<'a>> {
        let mut rest = self.inner;
        std::iter::from_fn(move || {
            let (first, inner) = rest.split_first()?;
            rest = &inner[first.inner..];
            let node = self.tree.tag(first, &inner[..first.inner]);
            Some(match first.attributes {
                Some(_) => Node::Tag(node),
                None => Node::Text(node.name),
            })
        })
    }

    pub(super) fn tags(self) -> impl Iterator<Item = Self> {
        self.children().filter_map(|child| match child {
            Node::Tag(tag) => Some(tag),
            Node::Text(_) => None,
        })
    }

    /// Returns all the text inside, as it is. A mark that the style sheet draws has its label.
    pub(super) fn text(self) -> String {
        let mut text = String::new();
        self.push_text(&mut text);
        text
    }

    fn push_text(self, text: &mut String) {
        for child in self.children() {
            match child {
                Node::Text(words) => *text += words,
                Node::Tag(tag) if tag.name == "br" => text.push('\n'),
                Node::Tag(tag) if let Some(label) = tag.get("aria-label") => *text += label,
                Node::Tag(tag) => tag.push_text(text),
            }
        }
    }

    /// Tells whether this is hidden, or is a control or a card, which mean nothing outside a browser.
    fn is_left_out(self, styles: &FormulaStyles) -> bool {
        let hides = |style: &str| {
            let style = style.to_lowercase().replace(char::is_whitespace, "");
            style.contains("display:none") || style.contains("visibility:hidden")
        };
        let is_sign = |(name, value): (&str, &str)| match name {
            "hidden" | "data-card" => true,
            "aria-hidden" => value == "true",
            "role" => value == "doc-backlink",
            "class" => (value.split_ascii_whitespace())
                .any(|class| matches!(class, "hidden-line" | "show-hidden")),
            "style" => hides(value),
            "data-style" => styles.get(value).is_some_and(hides),
            _ => false,
        };
        matches!(
            self.name,
            "script" | "style" | "template" | "noscript" | "dialog" | "button" | "select"
        ) || self.attributes().any(is_sign)
    }
}

impl Tree {
    /// `styles` has the styles that were moved from the tags to a sheet.
    pub(super) fn read(html: &str, styles: &FormulaStyles) -> Self {
        let tree = Self {
            text: String::with_capacity(html.len()),
            nodes: vec![Stored::default()],
            attributes: Vec::new(),
        };
        let mut reader = Reader {
            tree,
            styles,
            open: Vec::new(),
            starting: (0..0, 0),
        };
        html_events::read(html.as_bytes(), &mut |event| reader.read(&event));
        reader.close(reader.open.len());
        reader.tree
    }

    pub(super) fn root(&self) -> Tag<'_> {
        self.tag(&self.nodes[0], &self.nodes[1..])
    }

    #[inline]
    fn tag<'a>(&'a self, node: &Stored, inner: &'a [Stored]) -> Tag<'a> {
        Tag {
            name: &self.text[node.words.clone()],
            attributes: &self.attributes[node.attributes.clone().unwrap_or_default()],
            inner,
            tree: self,
        }
    }

    /// Returns where the bytes now stand. The tokenizer cuts text only between characters.
    fn keep(&mut self, bytes: &[u8]) -> Range<usize> {
        let start = self.text.len();
        self.text += str::from_utf8(bytes).unwrap_or_default();
        start..self.text.len()
    }
}

struct Reader<'a> {
    tree: Tree,
    styles: &'a FormulaStyles,
    /// The numbers of the tags that have not ended.
    open: Vec<usize>,
    /// The name of the tag that is being read, and the number of its first attribute.
    starting: (Range<usize>, usize),
}

impl Reader<'_> {
    fn read(&mut self, event: &Event<'_>) {
        let tree = &mut self.tree;
        match *event {
            Event::OpenStartTag { name } => {
                self.starting = (tree.keep(name), tree.attributes.len())
            }
            Event::AttributeName { name } => {
                let name = tree.keep(name);
                tree.attributes.push([name, 0..0]);
            }
            Event::AttributeValue { value } => {
                let value = tree.keep(value);
                if let Some(attribute) = tree.attributes.last_mut() {
                    attribute[1] = value;
                }
            }
            Event::CloseStartTag { self_closing } => self.start(self_closing),
            Event::EndTag { name } => {
                let mut inner = self.open.iter().rev().take(DEEPEST);
                let found = inner.position(|tag| self.name(*tag).as_bytes() == name);
                self.close(found.map_or(0, |within| within + 1));
            }
            Event::String { value } => {
                let words = tree.keep(value);
                tree.nodes.push(Stored {
                    words,
                    ..Stored::default()
                });
            }
            _ => {}
        }
    }

    fn name(&self, tag: usize) -> &str {
        &self.tree.text[self.tree.nodes[tag].words.clone()]
    }

    fn start(&mut self, is_self_closing: bool) {
        let (words, first) = self.starting.clone();
        let name = &self.tree.text[words.clone()];
        let is_empty = is_self_closing || is_void(name);
        let is_sibling = self
            .open
            .last()
            .is_some_and(|last| self.name(*last) == name);
        if is_sibling && NEED_NO_END.contains(&name) {
            self.close(1);
        }
        self.open.push(self.tree.nodes.len());
        self.tree.nodes.push(Stored {
            words,
            attributes: Some(first..self.tree.attributes.len()),
            inner: 0,
        });
        self.close(usize::from(is_empty));
    }

    /// Ends the innermost `count` tags.
    fn close(&mut self, count: usize) {
        let tree = &mut self.tree;
        for _ in 0..count {
            let Some(at) = self.open.pop() else { return };
            tree.nodes[at].inner = tree.nodes.len() - at - 1;
            if self.open.len() >= DEEPEST || tree.tag(&tree.nodes[at], &[]).is_left_out(self.styles)
            {
                tree.nodes.truncate(at);
            }
        }
    }
}

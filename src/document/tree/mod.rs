//! The nodes that a page is parsed into. This folder holds data, and knows no syntax.
//!
//! `Take *{{ n }}*.` is a `Paragraph` with three children: a `Text`, an `Emphasis` that holds a `Value`, and a `Text`.
//! `Kind` lists what a node can be, `location` says where it was written, `document` holds the nodes of one page,
//! and `segments` cuts them into the parts that are translated.

mod blocks;
mod code;
mod code_block;
mod document;
mod formula;
mod inline;
mod location;
mod segments;
mod text;

pub(crate) use blocks::{Block, BlockKind, Exhibit, Fold, Heading};
pub(crate) use code::{Braces, Execution, included_fact};
pub(crate) use code_block::{CodeBlock, LineKind, LineNumbers};
pub(crate) use document::{
    Anchors, Document, FrontMatter, Include, Phrases, TypedNumber, TypedNumbers, Uses,
};
pub(crate) use formula::{Formula, Operand, Prepared, StandIn};
pub(crate) use inline::{Icon, Picture, Style, TOC_LABEL};
pub(crate) use location::{Excerpt, Location, Offsets};
pub(crate) use segments::{Marking, runs};
pub(crate) use text::{Syntax, Text};

use crate::locale::Placeholder;

/// One block or inline element of a page.
#[derive(Clone)]
pub(crate) struct Node {
    pub kind: Kind,
    pub location: Location,
    pub children: Nodes,
}

pub(crate) type Nodes = Box<[Node]>;

/// What a node is. Large contents are boxed, because a build holds the nodes of every page at once.
#[derive(Clone)]
pub(crate) enum Kind {
    Paragraph,
    Heading(Box<Heading>),
    Quote,
    /// A numbered list has the number of its first item.
    List(Option<u32>),
    Item,
    /// Its children are each `Term`, followed by its `Definition`s.
    DefinitionList,
    /// In a book it has an id.
    Term(Option<ThinText>),
    Definition,
    CodeBlock(Box<CodeBlock>),
    Rule,
    Table,
    TableHead,
    TableRow,
    TableCell {
        alignment: Alignment,
        is_header: bool,
    },
    Footnote {
        number: u32,
    },
    HtmlBlock,
    /// A callout, tab, folded part or numbered block.
    Block(Box<Block>),
    /// The title of a block, or the name of a tab.
    Title,
    /// Its children are blocks that are tabs.
    Tabs,
    /// The box before a list item, which is true if it is ticked. It is no part of the item's segment.
    Task(bool),
    /// A figure, table or card of the module. Its children are the caption.
    Exhibit(Box<Exhibit>),

    Text(Text),
    /// Its child, if it has one, is a text that names its language.
    Code(ThinText),
    Break,
    Emphasis,
    Strong,
    Strikethrough,
    Styled(Style),
    Icon(Box<Icon>),
    /// A list such as `{ .wide }`, for the node before it or for the block whose text it ends. Its children are
    /// `Attribute` and `Id` nodes.
    Attributes {
        of_block: bool,
    },
    /// Its children are a segment of a translated page that is set apart for the reader.
    Marked(Marking),
    /// Its children are its words, and an `Attribute` if it has a title.
    Link(Box<Target>),
    /// Its children are like those of a link.
    Image(Box<Target>),
    /// `occurrence` counts the references to one footnote, from 1.
    FootnoteReference {
        number: u32,
        occurrence: u32,
    },
    Value(Box<Placeholder>),
    /// Its children are `Operand` and `BracedName` nodes.
    Formula(Box<Formula>),
    /// A `\fact{name}` in a formula.
    Operand(Box<Operand>),
    /// A `{{name}}` in a formula. It is harmless LaTeX, unless a fact has that name.
    BracedName(ThinText),

    /// An allowed HTML tag. Its children are `Attribute` nodes.
    StartTag(ThinText),
    EndTag(ThinText),
    /// Its children are the attribute's value.
    Attribute(ThinText),
    /// The value of an `href` or `src` in HTML.
    Address(Box<Target>),
    /// A tag or comment that `raw_html` passes through, as `Text` and `Address` nodes.
    RawTag,
    /// The `id` or `name` of the HTML tag around it, which links may lead to. It shows nothing.
    Id(ThinText),
}

/// A string behind one thin pointer, which keeps every node at 48 bytes.
#[derive(Clone, Hash)]
pub(crate) struct ThinText(Box<Box<str>>);

impl<T: Into<Box<str>>> From<T> for ThinText {
    fn from(text: T) -> Self {
        Self(Box::new(text.into()))
    }
}

impl std::ops::Deref for ThinText {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl std::fmt::Display for ThinText {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self)
    }
}

const _: () = assert!(size_of::<Node>() <= 48);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Alignment {
    Start,
    Centre,
    End,
}

/// The kinds of thing that a page can cite from a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Citation {
    Value,
    Claim,
    Figure,
    Table,
    Card,
}

/// Where a link or an image leads.
#[derive(Clone)]
pub(crate) enum Target {
    /// The evidence for the claim of this name.
    Claim(String),
    /// An address within the site, which must exist.
    Local(String),
    /// A local address in passed-through HTML. It stays as written if it leads nowhere.
    Raw(String),
    External(String),
}

impl Node {
    pub(crate) fn new(kind: Kind, location: Location, children: impl Into<Nodes>) -> Self {
        Self {
            kind,
            location,
            children: children.into(),
        }
    }

    pub(crate) fn leaf(kind: Kind, location: Location) -> Self {
        Self::new(kind, location, [])
    }

    /// Adds, removes or replaces children.
    pub(crate) fn edit_children(&mut self, edit: impl FnOnce(&mut Vec<Self>)) {
        let mut children = std::mem::take(&mut self.children).into_vec();
        edit(&mut children);
        self.children = children.into();
    }

    /// Tells whether this is an HTML comment. Only a site with `raw_html` keeps its comments in the tree.
    pub(crate) fn is_comment(&self) -> bool {
        matches!(self.kind, Kind::RawTag) && self.text().starts_with("<!--")
    }

    /// Tells whether this is a block of HTML that has only comments.
    pub(crate) fn shows_nothing(&self) -> bool {
        let is_unseen = |node: &Self| node.is_blank() || node.is_comment();
        matches!(self.kind, Kind::HtmlBlock) && self.children.iter().all(is_unseen)
    }

    /// Returns the title that the page gave to a block.
    pub(crate) fn title(&self) -> Option<&Self> {
        let mut ends = self
            .children
            .first()
            .into_iter()
            .chain(self.children.last());
        ends.find(|end| matches!(end.kind, Kind::Title))
    }

    /// Returns the value, claim, figure, table or card that this node cites.
    pub(crate) fn citation(&self) -> Option<(Citation, &str)> {
        match &self.kind {
            Kind::Exhibit(exhibit) => Some((exhibit.kind, &exhibit.name)),
            Kind::Link(target) if let Target::Claim(name) = &**target => {
                Some((Citation::Claim, name))
            }
            _ => Some((Citation::Value, &self.placeholder()?.name)),
        }
    }

    /// Returns the placeholder that this node prints, in prose or in a formula.
    pub(crate) fn placeholder(&self) -> Option<&Placeholder> {
        match &self.kind {
            Kind::Value(placeholder) => Some(placeholder),
            Kind::Operand(operand) => Some(&operand.placeholder),
            _ => None,
        }
    }

    /// Returns the address of a link such as `[](#id)`, which takes its words from what it leads to.
    pub(crate) fn reference(&self) -> Option<&str> {
        match &self.kind {
            Kind::Link(target) if let Target::Local(address) = &**target => {
                self.children.is_empty().then_some(address)
            }
            _ => None,
        }
    }
}

/// Visits `nodes` and everything inside them in reading order, each node before its children.
pub(crate) fn descendants(nodes: &[Node]) -> Descendants<'_> {
    Descendants(vec![nodes.iter()])
}

/// Holds what is left of each list of siblings. The last is visited first.
pub(crate) struct Descendants<'a>(Vec<std::slice::Iter<'a, Node>>);

impl<'a> Iterator for Descendants<'a> {
    type Item = &'a Node;

    #[inline]
    fn next(&mut self) -> Option<&'a Node> {
        loop {
            let Some(node) = self.0.last_mut()?.next() else {
                self.0.pop();
                continue;
            };
            if !node.children.is_empty() {
                self.0.push(node.children.iter());
            }
            return Some(node);
        }
    }
}

/// Like `descendants`, but may change each node.
pub(crate) fn walk_mut(nodes: &mut [Node], visit: &mut impl FnMut(&mut Node)) {
    for node in nodes {
        visit(node);
        if !node.children.is_empty() {
            walk_mut(&mut node.children, visit);
        }
    }
}

impl Kind {
    /// Tells whether a node of this kind stands apart from the running text around it.
    pub(crate) fn is_block(&self) -> bool {
        matches!(
            self,
            Self::Paragraph
                | Self::Heading(_)
                | Self::Quote
                | Self::List(_)
                | Self::Item
                | Self::DefinitionList
                | Self::Term(_)
                | Self::Definition
                | Self::CodeBlock(_)
                | Self::Rule
                | Self::Table
                | Self::TableHead
                | Self::TableRow
                | Self::TableCell { .. }
                | Self::Footnote { .. }
                | Self::HtmlBlock
                | Self::Block(_)
                | Self::Title
                | Self::Tabs
                | Self::Task(_)
                | Self::Exhibit(_)
        )
    }
}

impl Citation {
    /// Those that are written as the scheme of an address, as in `claim:name`.
    pub(crate) const SCHEMES: [Self; 4] = [Self::Claim, Self::Figure, Self::Table, Self::Card];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Value => "value",
            Self::Claim => "claim",
            Self::Figure => "figure",
            Self::Table => "table",
            Self::Card => "card",
        }
    }

    /// Returns the citation of `name` as a page writes it.
    pub(crate) fn spell(self, name: &str) -> String {
        match self {
            Self::Value => format!("{{{{ {name} }}}}"),
            _ => format!("{}:{name}", self.name()),
        }
    }
}

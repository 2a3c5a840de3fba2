//! The nodes that a page is parsed into.

use std::sync::Arc;

use super::Marking;
use super::blocks::Block;
use super::code::CodeBlock;
use super::formula::{Formula, Operand};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::{Source, Span};
use crate::locale::Placeholder;

/// One block or inline element of a page.
pub(crate) struct Node {
    pub kind: Kind,
    pub location: Location,
    pub children: Nodes,
}

pub(crate) type Nodes = Box<[Node]>;

/// What a node is. Large contents are boxed, because a build holds the nodes of every page at once.
pub(crate) enum Kind {
    Paragraph,
    Heading(Box<Heading>),
    Quote,
    /// A numbered list has the number of its first item.
    List(Option<u32>),
    Item,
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
    Code(ThinText),
    Break,
    Emphasis,
    Strong,
    Strikethrough,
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
}

/// A text behind one pointer, which keeps every node at 48 bytes.
#[derive(Hash)]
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

pub(crate) struct Heading {
    pub level: u8,
    pub id: String,
    /// The heading opens the page and is its title, so the template shows it, not the body.
    pub is_title: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Alignment {
    Start,
    Centre,
    End,
}

pub(crate) struct Exhibit {
    pub kind: Citation,
    pub name: String,
    /// The ids by which links reach it. Only an exhibit that has one is numbered.
    pub ids: Vec<String>,
    pub number: Option<u32>,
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
pub(crate) enum Target {
    /// The evidence for the claim of this name.
    Claim(String),
    /// An address within the site, which must exist.
    Local(String),
    /// A local address in passed-through HTML. It stays as written if it leads nowhere.
    Raw(String),
    External(String),
}

/// A stretch of text. `Node::text` returns its characters.
pub(crate) struct Text {
    pub syntax: Syntax,
    /// This is false for text that is shown as written, such as the inside of `<code>`.
    pub is_prose: bool,
    /// This is absent where the text is the file's own bytes, which saves a copy.
    decoded: Option<Box<Decoded>>,
}

/// Which characters of a text are markup.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Syntax {
    Plain,
    /// The text stands between HTML tags, so `&` starts an entity.
    Entities,
    /// The text is HTML that `raw_html` passes through.
    Html,
}

/// Text that differs from its bytes in the file, through escapes, entities or indentation.
struct Decoded {
    text: String,
    offsets: Offsets,
}

/// Maps positions in a text that was joined from pieces to positions in its file.
#[derive(Default)]
pub(super) struct Offsets(Vec<(usize, usize)>);

/// The file and the bytes that a node was parsed from.
#[derive(Clone)]
pub(crate) struct Location {
    pub source: Arc<Source>,
    start: u32,
    end: u32,
}

impl Node {
    pub(super) fn new(kind: Kind, location: Location, children: impl Into<Nodes>) -> Self {
        Self {
            kind,
            location,
            children: children.into(),
        }
    }

    pub(super) fn leaf(kind: Kind, location: Location) -> Self {
        Self::new(kind, location, [])
    }

    /// Makes a text node. `offset` maps a position in `text`, which is not empty, to one in the file.
    pub(super) fn of_text(
        source: &Arc<Source>,
        text: &str,
        offset: impl Fn(usize) -> usize,
        syntax: Syntax,
        is_prose: bool,
    ) -> Self {
        let location = Location::new(source, offset(0)..offset(text.len() - 1) + 1);
        let decoded = (location.text() != text).then(|| {
            let mut offsets = Offsets::default();
            for (at, _) in text.char_indices() {
                if at == 0 || offsets.in_file(at) != offset(at) {
                    offsets.push(at, offset(at));
                }
            }
            Box::new(Decoded {
                text: text.to_owned(),
                offsets,
            })
        });
        Self::leaf(
            Kind::Text(Text {
                syntax,
                is_prose,
                decoded,
            }),
            location,
        )
    }

    /// Returns the characters of a text node, or the source of any other node.
    pub(crate) fn text(&self) -> &str {
        match self.decoded() {
            Some(decoded) => &decoded.text,
            None => self.location.text(),
        }
    }

    /// Returns where a part of `text()`, which is not empty, stands in the file.
    pub(crate) fn locate(&self, part: Span) -> Location {
        let in_file = |at: usize| match self.decoded() {
            Some(decoded) => decoded.offsets.in_file(at),
            None => self.location.span().start + at,
        };
        Location::new(
            &self.location.source,
            in_file(part.start)..in_file(part.end - 1) + 1,
        )
    }

    fn decoded(&self) -> Option<&Decoded> {
        match &self.kind {
            Kind::Text(text) => text.decoded.as_deref(),
            _ => None,
        }
    }

    /// Returns the value, claim, figure, table or card that this node cites.
    pub(crate) fn citation(&self) -> Option<(Citation, &str)> {
        match &self.kind {
            Kind::Value(placeholder) => Some((Citation::Value, &placeholder.name)),
            Kind::Operand(operand) => Some((Citation::Value, &operand.placeholder.name)),
            Kind::Exhibit(exhibit) => Some((exhibit.kind, &exhibit.name)),
            Kind::Link(target) => match &**target {
                Target::Claim(name) => Some((Citation::Claim, name)),
                _ => None,
            },
            _ => None,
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
}

/// Visits `nodes` and everything inside them in reading order, each node before its children.
pub(crate) fn descendants(nodes: &[Node]) -> impl Iterator<Item = &Node> {
    let mut open = vec![nodes.iter()];
    std::iter::from_fn(move || {
        loop {
            let Some(node) = open.last_mut()?.next() else {
                open.pop();
                continue;
            };
            if !node.children.is_empty() {
                open.push(node.children.iter());
            }
            return Some(node);
        }
    })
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

impl Offsets {
    /// Records that a piece starts at `in_text`, and at `in_file` in the file.
    pub(super) fn push(&mut self, in_text: usize, in_file: usize) {
        self.0.push((in_text, in_file));
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    pub(super) fn in_file(&self, at: usize) -> usize {
        let piece = self
            .0
            .partition_point(|(start, _)| *start <= at)
            .saturating_sub(1);
        self.0
            .get(piece)
            .map_or(0, |(start, offset)| offset + at - start)
    }
}

impl Location {
    /// Widens `span` to whole characters, since an offset into decoded text is only near its place.
    pub(crate) fn new(source: &Arc<Source>, span: Span) -> Self {
        let text = source.text();
        // The limit on the size of a page is far below 4 GiB.
        Self {
            source: source.clone(),
            start: text.floor_char_boundary(span.start) as u32,
            end: text.ceil_char_boundary(span.end.max(span.start)) as u32,
        }
    }

    pub(crate) fn span(&self) -> Span {
        self.start as usize..self.end as usize
    }

    /// Extends this location to the end of `last`, if that is in the same file.
    pub(super) fn through(&self, last: &Self) -> Self {
        let is_same_file = Arc::ptr_eq(&self.source, &last.source);
        Self {
            end: self.end.max(if is_same_file { last.end } else { 0 }),
            ..self.clone()
        }
    }

    /// Returns the text of the file at this location.
    pub(crate) fn text(&self) -> &str {
        &self.source.text()[self.span()]
    }

    /// Points `diagnostic` here, unless it already points into some file.
    pub(crate) fn mark(&self, diagnostic: Diagnostic) -> Diagnostic {
        diagnostic.or_at(&self.source, self.span())
    }
}

//! What the line that opens a block can stand for, and the pieces that several tools build such lines from.

use super::Dialect;
use super::attributes::{self, Attribute, is_id};
use crate::base::diagnostic::{Code, Diagnostic, suggest};
use crate::base::source::Span;
use crate::document::tree::{Block, BlockKind, Fold};

/// A run such as `:::` or `~~~~`: its character and its length.
pub(crate) type Fence = (u8, usize);

pub(crate) enum BlockStart {
    Block(Opening),
    /// A row of tabs, in which each heading starts a tab.
    Tabset(Fence),
    /// The line looks like the start of a block, but is shown as text, with this warning.
    Refused(Option<Fence>, Diagnostic),
}

pub(crate) struct Opening {
    pub block: Block,
    /// Where the title stands in the line. It may be empty.
    pub title: Span,
    /// A block without a fence holds the lines that are indented below it.
    pub fence: Option<Fence>,
    /// A heading on the first line inside is the title.
    pub takes_heading: bool,
    /// A figure or table without a title has its last paragraph as its caption.
    pub takes_caption: bool,
    /// This tab does not join the tabs before it.
    pub starts_row: bool,
    /// This tab joins them even if one has the same name.
    pub may_repeat_name: bool,
}

impl Opening {
    pub(crate) fn new(kind: BlockKind, title: Span, fence: Option<Fence>) -> Self {
        Self {
            block: Block::new(kind, None),
            title,
            fence,
            takes_heading: false,
            takes_caption: false,
            starts_row: false,
            may_repeat_name: false,
        }
    }

    /// Tells whether the block holds the lines that are indented below it.
    pub(crate) fn is_indented(&self) -> bool {
        self.fence.is_none() && !self.block.kind.is_grid()
    }
}

impl Dialect {
    /// `line` has no space at either end. Every tool opens a block with three or more of one character.
    pub(crate) fn block_start(&self, line: &str) -> Option<BlockStart> {
        split_fence(line)?;
        match self.blocks.iter().find_map(|read| read(line, self))? {
            BlockStart::Block(tab) if tab.block.kind == BlockKind::Tab && tab.title.is_empty() => {
                Some(refused(
                    tab.fence,
                    "this tab has no name",
                    "write `:::tab[Name]`",
                ))
            }
            start => Some(start),
        }
    }

    pub(crate) fn block_end(&self, line: &str) -> Option<Fence> {
        let (fence, rest) = split_fence(line)?;
        (rest.is_empty() && self.closing_fences.contains(&fence.0)).then_some(fence)
    }

    pub(super) fn block_kind(&self, name: &str) -> Option<BlockKind> {
        let own = BlockKind::all().map(|kind| (kind, kind.name()));
        let mut kinds = own.chain(self.block_names.iter().copied());
        let is_it = |known: &str| known.eq_ignore_ascii_case(name);
        Some(kinds.find(|(_, names)| names.split(' ').any(is_it))?.0)
    }
}

/// Splits off three or more of one ASCII character.
pub(crate) fn split_fence(line: &str) -> Option<(Fence, &str)> {
    let first = line.bytes().next().filter(u8::is_ascii)?;
    let length = line.bytes().take_while(|byte| *byte == first).count();
    (length >= 3).then(|| ((first, length), &line[length..]))
}

/// Splits off the name of a block.
pub(super) fn split_name(text: &str) -> (&str, &str) {
    let is_in_name = |c: char| c.is_alphanumeric() || "-_.".contains(c);
    text.split_at(text.find(|c| !is_in_name(c)).unwrap_or(text.len()))
}

pub(crate) fn shown_as_text(reason: &str, hint: &str) -> Diagnostic {
    let message = format!("{reason}, so the line is shown as text");
    Diagnostic::warning(Code::Block, message).hint(hint)
}

pub(super) fn refused(fence: Option<Fence>, reason: &str, hint: &str) -> BlockStart {
    BlockStart::Refused(fence, shown_as_text(reason, hint))
}

pub(super) fn unknown(name: &str, fence: Option<Fence>) -> BlockStart {
    let reason = format!("there is no block `{name}`");
    // After `:::`, mkdocstrings names a Python object such as `my.module`, and writes no closing line.
    if name.contains('.') {
        let hint =
            "documentation is not drawn from source code: write it out, or use `{{#include file}}`";
        return refused(None, &reason, hint);
    }
    let hint = suggest(name, BlockKind::all().map(BlockKind::name));
    refused(fence, &reason, &hint)
}

/// A line such as `:::name[Title]{#id .class key=value}`, of which any part may be missing.
pub(super) struct Colons<'a> {
    pub fence: Fence,
    pub name: &'a str,
    /// All that follows the name.
    pub rest: &'a str,
    pub id: Option<&'a str>,
    title: Span,
    attributes: Vec<Attribute<'a>>,
    is_malformed: bool,
}

impl<'a> Colons<'a> {
    pub(super) fn read(line: &'a str) -> Option<Self> {
        let (fence, rest) =
            split_fence(line).filter(|((mark, _), rest)| *mark == b':' && !rest.is_empty())?;
        let (name, rest) = split_name(rest.trim_start());
        let rest = rest.trim_start();
        let list_start = match rest.rfind("]{").or(rest.rfind("] {")) {
            _ if !rest.ends_with('}') => None,
            _ if rest.starts_with('{') && !rest.starts_with("{{") => Some(0),
            Some(bracket) if rest.starts_with('[') => Some(bracket + 1),
            _ => rest.rfind("{#"),
        };
        let (words, list) = rest.split_at(list_start.unwrap_or(rest.len()));
        let (start, words) = (line.len() - rest.len(), words.trim_end());
        let bracket = usize::from(words.starts_with('[') && words.ends_with(']'));
        let mut title = start + bracket..start + words.len() - bracket;

        let attributes = attributes::parse(list);
        let is_title =
            |item: &&Attribute<'_>| matches!(item.key, "title" | "name") && item.value.is_some();
        if title.is_empty()
            && let Some(item) = attributes.iter().find(is_title)
        {
            let offset = line.len() - list.len();
            title = offset + item.value_span.start..offset + item.value_span.end;
        }
        let id = attributes
            .iter()
            .find_map(|item| item.key.strip_prefix('#'));
        let is_malformed =
            id.is_some_and(|id| !is_id(id)) || words.starts_with('[') && !words.contains(']');
        Some(Self {
            fence,
            name,
            rest,
            id,
            title,
            attributes,
            is_malformed,
        })
    }

    /// Returns the name, and then the classes.
    pub(super) fn names(&self) -> impl Iterator<Item = &'a str> {
        let classes = self
            .attributes
            .iter()
            .filter_map(|item| item.key.strip_prefix('.'));
        let names = std::iter::once(self.name).chain(classes);
        names.filter(|name| !name.is_empty())
    }

    /// If the line has no title and the block `takes_heading`, a heading on its first line is the title.
    pub(super) fn open(self, kind: BlockKind, takes_heading: bool) -> BlockStart {
        if self.is_malformed {
            let hint =
                "write `:::note[Title]{#id}`; an id has only letters, digits, `-`, `_` and `.`";
            return refused(Some(self.fence), "this title or id is malformed", hint);
        }
        let mut opening = Opening::new(kind, self.title, Some(self.fence));
        opening.block.id = self.id.map(str::to_owned);
        let is_captioned = matches!(kind, BlockKind::Figure | BlockKind::Table);
        opening.takes_heading = takes_heading && opening.title.is_empty();
        opening.takes_caption = opening.takes_heading && is_captioned;
        for item in self.attributes {
            match (item.key, item.value) {
                ("collapse", Some("false")) | ("open", None) => opening.block.fold = Fold::Open,
                ("collapse", _) => opening.block.fold = Fold::Closed,
                _ => {}
            }
        }
        BlockStart::Block(opening)
    }
}

//! What headings, exhibits and the blocks that hold other blocks know about themselves.

use super::Citation;

#[derive(Clone, Default)]
pub(crate) struct Heading {
    /// The number of `#` signs that it is written with.
    pub level: u8,
    pub id: String,
    /// The id is written in the page, as in `{#rule}`, and not made from the heading's words.
    pub is_id_chosen: bool,
    /// An earlier id, which still leads here.
    pub alias: Option<String>,
    /// The heading opens the page and is its title, so the template shows it, not the body.
    pub is_title: bool,
}

#[derive(Clone)]
pub(crate) struct Exhibit {
    pub kind: Citation,
    pub name: String,
    /// The ids by which links reach it. Only an exhibit that has one is numbered.
    pub ids: Vec<String>,
    pub number: Option<u32>,
}

/// Its node's children are a `Title`, if it has one, and then its content.
#[derive(Clone)]
pub(crate) struct Block {
    pub kind: BlockKind,
    pub id: Option<String>,
    /// Its place among the blocks of its kind on the page, if that kind is numbered.
    pub number: Option<u32>,
    pub fold: Fold,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BlockKind {
    Note,
    Tip,
    Important,
    Warning,
    Caution,
    Details,
    Tab,
    Theorem,
    Lemma,
    Definition,
    Example,
    Exercise,
    Proof,
    Solution,
    Figure,
    Table,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fold {
    Never,
    Closed,
    Open,
}

/// The name of each kind, in the order of the enum.
const NAMES: [(BlockKind, &str); 16] = [
    (BlockKind::Note, "note"),
    (BlockKind::Tip, "tip"),
    (BlockKind::Important, "important"),
    (BlockKind::Warning, "warning"),
    (BlockKind::Caution, "caution"),
    (BlockKind::Details, "details"),
    (BlockKind::Tab, "tab"),
    (BlockKind::Theorem, "theorem"),
    (BlockKind::Lemma, "lemma"),
    (BlockKind::Definition, "definition"),
    (BlockKind::Example, "example"),
    (BlockKind::Exercise, "exercise"),
    (BlockKind::Proof, "proof"),
    (BlockKind::Solution, "solution"),
    (BlockKind::Figure, "figure"),
    (BlockKind::Table, "table"),
];

impl BlockKind {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        NAMES.into_iter().map(|(kind, _)| kind)
    }

    /// Returns the name that a page writes after `:::`, which is also its key in `ui.toml`.
    pub(crate) fn name(self) -> &'static str {
        NAMES[self as usize].1
    }

    pub(crate) fn is_callout(self) -> bool {
        matches!(
            self,
            Self::Note | Self::Tip | Self::Important | Self::Warning | Self::Caution
        )
    }

    pub(crate) fn is_numbered(self) -> bool {
        let is_plain = matches!(
            self,
            Self::Details | Self::Tab | Self::Proof | Self::Solution
        );
        !is_plain && !self.is_callout()
    }
}

impl Block {
    pub(crate) fn new(kind: BlockKind, id: Option<&str>) -> Self {
        let folds = matches!(kind, BlockKind::Details | BlockKind::Solution);
        Self {
            kind,
            id: id.map(str::to_owned),
            number: None,
            fold: if folds { Fold::Closed } else { Fold::Never },
        }
    }
}

impl Heading {
    /// The title is a page's only `h1`, so any other `#` heading is shown as `##`.
    pub(crate) fn shown_level(&self) -> u8 {
        self.level.max(2)
    }
}

impl Exhibit {
    /// Returns the kind of block that it is counted with. A card is not counted.
    pub(crate) fn block_kind(&self) -> Option<BlockKind> {
        match self.kind {
            Citation::Figure => Some(BlockKind::Figure),
            Citation::Table => Some(BlockKind::Table),
            _ => None,
        }
    }
}

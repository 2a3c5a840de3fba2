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
    /// Only the top of the page shows it. Links, lists and the browser's tab have another title.
    pub is_only_shown: bool,
}

#[derive(Clone)]
pub(crate) struct Exhibit {
    pub kind: Citation,
    pub name: String,
    /// The ids by which links reach it. Only an exhibit that has one is numbered.
    pub ids: Vec<String>,
    pub number: Option<u32>,
}

/// Its node's children are its content, and a `Title` before or after that if it has one.
#[derive(Clone)]
pub(crate) struct Block {
    pub kind: BlockKind,
    pub id: Option<String>,
    /// Its place among the blocks of its kind on the page, if that kind is numbered.
    pub number: Option<u32>,
    pub fold: Fold,
    /// What it is called in place of its kind's word and number, such as "Info". An empty one shows nothing.
    pub label: Option<String>,
    pub classes: Vec<String>,
    /// The id that a tab is given if the page chooses none.
    pub automatic_id: Option<String>,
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
    /// Each block within it is a cell.
    Grid,
    /// A grid in which each item of a list is a card.
    Cards,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fold {
    Never,
    Closed,
    Open,
}

/// The name of each kind, in the order of the enum.
const NAMES: [(BlockKind, &str); 18] = [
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
    (BlockKind::Grid, "grid"),
    (BlockKind::Cards, "cards"),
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

    pub(crate) fn is_grid(self) -> bool {
        matches!(self, Self::Grid | Self::Cards)
    }

    pub(crate) fn is_numbered(self) -> bool {
        let is_plain = matches!(
            self,
            Self::Details | Self::Tab | Self::Proof | Self::Solution
        );
        !is_plain && !self.is_callout() && !self.is_grid()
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
            label: kind.is_grid().then(String::new),
            classes: Vec::new(),
            automatic_id: None,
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

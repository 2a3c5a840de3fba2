//! The kinds of block that hold other blocks: callouts, tabs, folded parts and numbered blocks.

use super::{Kind, Location, Node};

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

/// The names of each kind, in the order of the enum: ours, and then those that other tools use.
const NAMES: [(BlockKind, &str); 16] = [
    (
        BlockKind::Note,
        "note info abstract summary tldr todo question help faq quote cite seealso remark admonition",
    ),
    (BlockKind::Tip, "tip hint success check done"),
    (BlockKind::Important, "important"),
    (BlockKind::Warning, "warning attention"),
    (
        BlockKind::Caution,
        "caution danger error failure fail missing bug",
    ),
    (BlockKind::Details, "details"),
    (BlockKind::Tab, "tab"),
    (
        BlockKind::Theorem,
        "theorem thm proposition prp corollary cor",
    ),
    (BlockKind::Lemma, "lemma lem"),
    (BlockKind::Definition, "definition def"),
    (BlockKind::Example, "example exm"),
    (BlockKind::Exercise, "exercise exr"),
    (BlockKind::Proof, "proof"),
    (BlockKind::Solution, "solution sol"),
    (BlockKind::Figure, "figure fig"),
    (BlockKind::Table, "table tbl"),
];

impl BlockKind {
    pub(super) fn named(name: &str) -> Option<Self> {
        let has_name = |names: &str| {
            names
                .split(' ')
                .any(|known| known.eq_ignore_ascii_case(name))
        };
        let (kind, _) = NAMES.iter().find(|(_, names)| has_name(names))?;
        Some(*kind)
    }

    pub(super) fn names() -> impl Iterator<Item = &'static str> {
        NAMES.iter().map(|(kind, _)| kind.name())
    }

    /// Returns the name that a page writes after `:::`, which is also its key in `ui.toml`.
    pub(crate) fn name(self) -> &'static str {
        let (_, names) = NAMES[self as usize];
        names.split(' ').next().unwrap_or(names)
    }

    pub(crate) fn is_callout(self) -> bool {
        matches!(
            self,
            Self::Note | Self::Tip | Self::Important | Self::Warning | Self::Caution
        )
    }

    pub(super) fn is_numbered(self) -> bool {
        !self.is_callout()
            && !matches!(
                self,
                Self::Details | Self::Tab | Self::Proof | Self::Solution
            )
    }
}

impl Block {
    pub(super) fn new(kind: BlockKind) -> Self {
        let folds = matches!(kind, BlockKind::Details | BlockKind::Solution);
        Self {
            kind,
            id: None,
            number: None,
            fold: if folds { Fold::Closed } else { Fold::Never },
        }
    }

    /// A tight list has no paragraphs, so a block inside one gets them here.
    pub(super) fn into_node(self, location: Location, content: Vec<Node>) -> Node {
        let mut children = Vec::new();
        let mut content = content.into_iter().peekable();
        while let Some(first) = content.next() {
            if first.kind.is_block() {
                children.push(first);
                continue;
            }
            let mut paragraph = Node::leaf(Kind::Paragraph, first.location.clone());
            append(&mut paragraph, first);
            let rest = std::iter::from_fn(|| content.next_if(|node| !node.kind.is_block()));
            extend(&mut paragraph, rest);
            children.push(paragraph);
        }
        Node::new(Kind::Block(self.into()), location, children)
    }
}

/// Adds a tab after `siblings`. It joins the tabs before it, unless one of them has its name.
pub(super) fn add_tab(siblings: &mut Vec<Node>, tab: Node, may_join: bool) {
    let name = |tab: &Node| Some(tab.title()?.text().to_owned());
    let takes_it = |group: &&mut Node| {
        may_join
            && matches!(group.kind, Kind::Tabs)
            && group.children.len() < MOST_TABS
            && group.children.iter().all(|other| name(other) != name(&tab))
    };
    match siblings.last_mut().filter(takes_it) {
        Some(group) => append(group, tab),
        None => siblings.push(Node::new(Kind::Tabs, tab.location.clone(), [tab])),
    }
}

/// Further tabs start a new row, which keeps the comparison of their names short.
const MOST_TABS: usize = 100;

fn append(parent: &mut Node, child: Node) {
    extend(parent, [child]);
}

fn extend(parent: &mut Node, more: impl IntoIterator<Item = Node>) {
    let mut children = std::mem::take(&mut parent.children).into_vec();
    children.extend(more);
    if let Some(last) = children.last() {
        parent.location = parent.location.through(&last.location);
    }
    parent.children = children.into();
}

impl Node {
    /// Returns the title that the page gave to a block.
    pub(crate) fn title(&self) -> Option<&Node> {
        let first = self.children.first()?;
        matches!(first.kind, Kind::Title).then_some(first)
    }
}

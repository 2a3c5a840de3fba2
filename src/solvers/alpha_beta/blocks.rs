//! Draws a game tree with a row for each level, and each node as a block as tall as its value.
//!
//! From about 18 leaves of two digits, a drawing is wider than a phone. It then shrinks in a figure,
//! and scrolls in the card.

use super::game::{Bound, GameTree, Node, Player, ROOT, Rank};
use crate::figure::{Canvas, Font, Ink, PHONE_WIDTH, Paint, Point, Svg, max_width};
use crate::locale::Language;
use crate::solvers::SolverError;

pub(super) const MAX_LEAVES: usize = 32;
pub(super) const MAX_DEPTH: usize = 6;
const MAX_WIDTH: i32 = 2 * PHONE_WIDTH;
const FONT_SIZE: i32 = 13;
/// The height of a block whose value is not known.
const FLAT_HEIGHT: i32 = 2;

/// The dimensions of a drawing, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Style {
    /// The preferred width. The drawing is wider if its leaves need more room.
    width: i32,
    tallest: i32,
    /// The height of the number under a block. If it is 0, no numbers are drawn.
    label: i32,
    /// The distance from that number to the top of the next row.
    gap: i32,
}

impl Style {
    pub(super) const FIGURE: Self = Self {
        width: 300,
        tallest: 36,
        label: 18,
        gap: 28,
    };
    pub(super) const EMBLEM: Self = Self {
        width: 300,
        tallest: 29,
        label: 0,
        gap: 26,
    };
}

/// How far the search has got with a node.
#[derive(Clone, Copy)]
pub(super) enum State {
    Settled(Bound),
    Skipped,
    /// The search has not begun. The card starts in this state, and its script and style sheet take
    /// over from there.
    Waiting,
}

/// A game tree that is laid out for drawing.
pub(super) struct Blocks<'a> {
    tree: &'a GameTree,
    language: &'a Language,
    style: Style,
    places: Vec<Place>,
    width: i32,
    block_width: i32,
    /// The values at which a block has no height and full height.
    scale: (i128, i128),
}

/// Where a node is drawn.
#[derive(Clone, Copy, Default)]
struct Place {
    /// The horizontal centre, in pixels.
    x: i32,
    level: usize,
}

/// Gives each leaf a slot of the same width, and centres each parent over its children.
fn place_nodes(tree: &GameTree, leaves: &[Node], slot: i32) -> Vec<Place> {
    let mut places = vec![Place::default(); tree.nodes()];
    for (leaf, index) in leaves.iter().zip(0..) {
        places[*leaf].x = slot * index + slot / 2;
    }
    for node in 0..tree.nodes() {
        for child in tree.children(node) {
            places[child].level = places[node].level + 1;
        }
    }
    for node in (0..tree.nodes()).rev().filter(|node| !tree.is_leaf(*node)) {
        let children = tree.children(node);
        places[node].x = (places[children.start].x + places[children.end - 1].x) / 2;
    }
    places
}

impl<'a> Blocks<'a> {
    pub(super) fn new(
        tree: &'a GameTree,
        style: Style,
        language: &'a Language,
    ) -> Result<Self, SolverError> {
        let leaves: Vec<Node> = tree.leaves_under(ROOT).collect();
        let values = || leaves.iter().map(|leaf| tree.value(*leaf));
        let label_width = if style.label > 0 {
            max_width(values().map(|value| language.show(value)), FONT_SIZE)
        } else {
            0
        };
        let count = leaves.len() as i32;
        let slot = (style.width / count).max(label_width + 3).max(9);
        if slot * count > MAX_WIDTH {
            return Err(SolverError::too_large(format!(
                "{} leaves with numbers this long",
                MAX_WIDTH / slot
            )));
        }
        let places = place_nodes(tree, &leaves, slot);
        let least = values().min().unwrap_or(0);
        let most = values().max().unwrap_or(0);
        let scale = ((i128::from(least) - 1).min(0), most.into());
        let block_width = (slot * 3 / 4).min(24) / 2 * 2;
        Ok(Self {
            tree,
            language,
            style,
            places,
            width: slot * count,
            block_width,
            scale,
        })
    }

    /// Returns whether the numbers would be too small if the drawing shrank to a phone's width.
    pub(super) fn is_wide(&self) -> bool {
        self.width > PHONE_WIDTH
    }

    /// Returns the height of a block, in proportion to its value. If some leaf is 0 or less,
    /// heights count from just under the lowest leaf.
    pub(super) fn height(&self, rank: Rank) -> i32 {
        let (floor, ceiling) = self.scale;
        let above = i128::from(self.tree.value_of(rank)) - floor;
        ((above * i128::from(self.style.tallest) / (ceiling - floor)) as i32).max(FLAT_HEIGHT)
    }

    pub(super) fn label(&self, bound: Bound) -> String {
        let sign = match bound {
            Bound::Exactly(_) => "",
            Bound::AtMost(_) => "≤",
            Bound::AtLeast(_) => "≥",
        };
        format!(
            "{sign}{}",
            self.language.show(self.tree.value_of(bound.rank()))
        )
    }

    /// Draws the tree. Each node is a group with its number in `data-node`, which holds the groups
    /// `branch`, `block` and `cross`.
    pub(super) fn draw(&self, state_of: impl Fn(Node) -> State) -> Svg {
        let height = self.baseline(self.tree.depth()) + self.style.label + 2;
        Canvas::draw(self.width, height, |canvas| {
            self.draw_from(canvas, ROOT, None, &state_of)
        })
    }

    /// Draws a subtree. Children are drawn first, so that a parent's triangle covers the ends of
    /// their branches.
    fn draw_from(
        &self,
        canvas: &Canvas<'_>,
        node: Node,
        parent: Option<Node>,
        state_of: &impl Fn(Node) -> State,
    ) {
        for child in self.tree.children(node) {
            self.draw_from(canvas, child, Some(node), state_of);
        }
        let state = state_of(node);
        canvas.group(&[("data-node", &node.to_string())], || {
            if let Some(parent) = parent {
                self.branch(canvas, node, parent, state);
                let can_be_cut = node != self.tree.children(parent).start;
                match (state, state_of(parent)) {
                    (State::Skipped, State::Settled(_)) => self.cross(canvas, node),
                    (State::Waiting, _) if can_be_cut => self.cross(canvas, node),
                    _ => {}
                }
            }
            self.block(canvas, node, state);
        });
    }

    fn baseline(&self, level: usize) -> i32 {
        let Style {
            tallest,
            label,
            gap,
            ..
        } = self.style;
        2 + tallest + level as i32 * (tallest + label + gap)
    }

    /// Returns the middle of the bottom edge of the node's block.
    fn foot(&self, node: Node) -> Point {
        let Place { x, level } = self.places[node];
        (x, self.baseline(level))
    }

    /// Returns the point from which the branches to the node's children start.
    fn fork(&self, node: Node) -> Point {
        let (x, y) = self.foot(node);
        (x, y + self.style.label + 7)
    }

    /// Returns the point at which the branch to the node turns straight down.
    fn bend(&self, node: Node) -> Point {
        let (x, y) = self.foot(node);
        (x, y - self.style.tallest - 7)
    }

    fn branch(&self, canvas: &Canvas<'_>, node: Node, parent: Node, state: State) {
        let class = if matches!(state, State::Skipped) {
            "branch dashed"
        } else {
            "branch"
        };
        let points = [self.fork(parent), self.bend(node), self.foot(node)];
        canvas.group(&[("class", class)], || canvas.line(&points, Ink::Muted, 1));
    }

    fn cross(&self, canvas: &Canvas<'_>, node: Node) {
        let (x, y) = self.bend(node);
        canvas.group(&[("class", "cross")], || {
            canvas.line(&[(x - 4, y - 4), (x + 4, y + 4)], Ink::Red, 2);
            canvas.line(&[(x - 4, y + 4), (x + 4, y - 4)], Ink::Red, 2);
        });
    }

    fn block(&self, canvas: &Canvas<'_>, node: Node, state: State) {
        let is_leaf = self.tree.is_leaf(node);
        let player = Player::at_level(self.places[node].level);
        let (height, label) = match state {
            State::Settled(bound) => (self.height(bound.rank()), self.label(bound)),
            _ if is_leaf => (
                self.height(self.tree.rank(node)),
                self.label(Bound::Exactly(self.tree.rank(node))),
            ),
            State::Skipped | State::Waiting => (FLAT_HEIGHT, "?".into()),
        };
        let (ink, font) = match state {
            State::Skipped => (Ink::Muted, Font::new(FONT_SIZE, Ink::Muted)),
            _ if is_leaf => (LEAF_INK, Font::new(FONT_SIZE, Ink::Text)),
            _ => (ink_of(player), Font::new(FONT_SIZE, ink_of(player)).bold()),
        };
        let (x, y) = self.foot(node);
        let rect = |paint| {
            canvas.rect(
                (x - self.block_width / 2, y - height),
                self.block_width,
                height,
                paint,
            )
        };
        canvas.group(&[("class", "block")], || {
            if matches!(state, State::Skipped) {
                rect(Paint::Fill(Ink::Paper));
                canvas.group(&[("class", "hollow dashed")], || rect(Paint::Fill(ink)));
            } else {
                rect(Paint::Fill(ink));
            }
            if self.style.label > 0 {
                canvas.text((x, y + self.style.label / 2 + 1), &label, font);
            }
            if !is_leaf {
                let (x, y) = self.fork(node);
                let up = if player == Player::Max { 4 } else { -4 };
                canvas.polygon(&[(x, y - up), (x + 5, y + up), (x - 5, y + up)], ink);
            }
        });
    }
}

pub(super) const LEAF_INK: Ink = Ink::Green;

pub(super) fn ink_of(player: Player) -> Ink {
    if player == Player::Max {
        Ink::Blue
    } else {
        Ink::Amber
    }
}

//! The layout of the queue while it becomes a tree: the roots stand in one row, and each tree hangs
//! below its root.

use super::coding::CodeTree;
use super::facts::SourceFacts;
use crate::figure::{Point, text_width};
use crate::locale::Language;
use crate::solvers::SolverError;

/// The font size of a node's text.
pub(super) const FONT_SIZE: i32 = 13;
/// Half the height of a node's shape.
pub(super) const RADIUS: i32 = 12;
/// The height of the band that holds the queue.
pub(super) const BAND: i32 = 36;
/// How far below its node a symbol is written.
pub(super) const LABEL_DROP: i32 = 28;
const LEVEL: i32 = 46;
const GAP: i32 = 6;

/// The spacing of the nodes, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Spacing {
    /// The width that each symbol has to itself.
    pub slot: i32,
    pub level: i32,
    /// The left edge of the first slot, at the height of the roots.
    pub origin: Point,
}

impl Spacing {
    /// Returns the centres of the nodes that exist after `step` merges.
    pub(super) fn places(self, tree: &CodeTree, step: usize) -> Vec<Point> {
        let mut places = vec![(0, 0); tree.symbols() + step];
        let mut free = self.origin.0;
        for root in tree.queue(step) {
            self.place_subtree(tree, root, self.origin.1, &mut free, &mut places);
        }
        places
    }

    /// Places the subtree of `node` with its leaves from `free` rightwards, and returns the x of
    /// `node`.
    fn place_subtree(
        self,
        tree: &CodeTree,
        node: usize,
        y: i32,
        free: &mut i32,
        places: &mut [Point],
    ) -> i32 {
        let x = match tree.children(node) {
            Some([zero, one]) => {
                let left = self.place_subtree(tree, zero, y + self.level, free, places);
                let right = self.place_subtree(tree, one, y + self.level, free, places);
                (left + right) / 2
            }
            None => {
                let centre = *free + self.slot / 2;
                *free += self.slot;
                centre
            }
        };
        places[node] = (x, y);
        x
    }
}

/// A grid with room for a source's labels and weights.
pub(super) struct Forest {
    pub spacing: Spacing,
    pub width: i32,
}

impl Forest {
    /// Lays out a source. Few symbols spread out to `preferred_width`, and a layout wider than
    /// `max_width` is an error.
    pub(super) fn new(
        source: &SourceFacts,
        preferred_width: i32,
        max_width: i32,
        language: &Language,
    ) -> Result<Self, SolverError> {
        let max_symbols = (max_width - GAP) / (2 * RADIUS + GAP);
        let too_large = || {
            SolverError::too_large(format!(
                "{max_symbols} symbols, and fewer if labels or weights are long"
            ))
        };
        let symbols = match i32::try_from(source.symbols) {
            Ok(symbols) if symbols <= max_symbols => symbols,
            _ => return Err(too_large()),
        };
        let labels =
            (0..source.symbols).map(|symbol| text_width(&source.label(symbol), FONT_SIZE + 2));
        let root_width = 2 * half_width(&language.show(source.total_weight));
        let needed = labels.fold(root_width, i32::max) + GAP;
        if needed > (max_width - GAP) / symbols {
            return Err(too_large());
        }
        let slot = needed.max((preferred_width - GAP) / symbols);
        Ok(Self {
            spacing: Spacing {
                slot,
                level: LEVEL,
                origin: (GAP / 2, BAND / 2),
            },
            width: slot * symbols + GAP,
        })
    }
}

/// Returns half the width of the shape around a formatted weight.
pub(super) fn half_width(weight: &str) -> i32 {
    RADIUS.max(text_width(weight, FONT_SIZE) / 2 + 4)
}

pub(super) fn height(places: &[Point]) -> i32 {
    places
        .iter()
        .map(|(_, y)| y + LABEL_DROP + RADIUS)
        .max()
        .unwrap_or(0)
}

/// Returns where the bit of a branch is written: beside its middle, on the outer side.
pub(super) fn bit_label_place(parent: Point, child: Point) -> Point {
    let across = child.0 - parent.0;
    let down = child.1 - parent.1;
    let length = (across * across + down * down).isqrt().max(1);
    let offset_x = across.signum() * down * 9 / length;
    let offset_y = -across.abs() * 9 / length;
    (
        parent.0 + across * 11 / 20 + offset_x,
        parent.1 + down * 11 / 20 + offset_y,
    )
}

/// Writes out the addition of merge number `step`, as in "5 + 9 = 14".
pub(super) fn sum(tree: &CodeTree, step: usize, language: &Language) -> Option<String> {
    let node = tree.made_by(step)?;
    let [zero, one] = tree
        .children(node)?
        .map(|child| language.show(tree.weight(child)));
    Some(format!(
        "{zero}\u{a0}+\u{a0}{one}\u{a0}=\u{a0}{}",
        language.show(tree.weight(node))
    ))
}

/// Describes the queue after `step` merges in words, with the symbols under each of its trees.
pub(super) fn describe(source: &SourceFacts, step: usize, language: &Language) -> String {
    let tree = &source.tree;
    let entries = tree.queue(step).into_iter().map(|root| {
        let below = source
            .in_code_order()
            .into_iter()
            .filter(|&symbol| tree.path(symbol).contains(&root));
        let names: Vec<String> = below
            .map(|symbol| super::label::with_name(source.symbol(symbol), language))
            .collect();
        format!("{}: {}", names.join(" "), language.show(tree.weight(root)))
    });
    language.message(
        "huffman.queue_alt",
        &[("queue", entries.collect::<Vec<_>>().join("; ").into())],
    )
}

//! Where the nodes stand while the queue becomes a tree: its roots in one row, and each tree hanging below.

use super::coding::Tree;
use super::facts::Source;
use crate::figure::{Point, text_width};
use crate::locale::Language;
use crate::solvers::SolverError;

/// The size of a node's text, and half the height of its shape.
pub(super) const TEXT: i32 = 13;
pub(super) const RADIUS: i32 = 12;
/// The height of the band that holds the queue, and how far below its node a symbol is written.
pub(super) const BAND: i32 = 36;
pub(super) const LABEL_DROP: i32 = 28;
const LEVEL: i32 = 46;
const GAP: i32 = 6;

#[derive(Clone, Copy)]
pub(super) struct Grid {
    /// The width that each symbol has to itself.
    pub slot: i32,
    pub level: i32,
    /// The left edge of the first slot, at the height of the roots.
    pub origin: Point,
}

impl Grid {
    /// The centres of the nodes that there are after `step` merges.
    pub(super) fn places(self, tree: &Tree, step: usize) -> Vec<Point> {
        let mut places = vec![(0, 0); tree.symbols() + step];
        let mut free = self.origin.0;
        for root in tree.queue(step) {
            self.hang(tree, root, self.origin.1, &mut free, &mut places);
        }
        places
    }

    fn hang(self, tree: &Tree, node: usize, y: i32, free: &mut i32, places: &mut [Point]) -> i32 {
        let x = match tree.children(node) {
            Some(pair) => {
                pair.map(|child| self.hang(tree, child, y + self.level, free, places)).iter().sum::<i32>() / 2
            }
            None => std::mem::replace(free, *free + self.slot) + self.slot / 2,
        };
        places[node] = (x, y);
        x
    }
}

/// A grid with room for a source's labels and weights.
pub(super) struct Forest {
    pub grid: Grid,
    pub width: i32,
}

impl Forest {
    /// Spreads out to `roomy` where the symbols are few, and refuses to pass `widest`.
    pub(super) fn new(source: &Source, roomy: i32, widest: i32, language: &Language) -> Result<Self, SolverError> {
        let most = (widest - GAP) / (2 * RADIUS + GAP);
        let too_large = || SolverError::too_large(format!("{most} symbols, and fewer if labels or weights are long"));
        let symbols = i32::try_from(source.symbols).ok().filter(|&symbols| symbols <= most).ok_or_else(too_large)?;
        let labels = (0..source.symbols).map(|symbol| text_width(&source.label(symbol), TEXT + 2));
        let needed = labels.fold(2 * half_width(&language.show(source.total_weight)), i32::max) + GAP;
        if needed > (widest - GAP) / symbols {
            return Err(too_large());
        }
        let slot = needed.max((roomy - GAP) / symbols);
        Ok(Self { grid: Grid { slot, level: LEVEL, origin: (GAP / 2, BAND / 2) }, width: slot * symbols + GAP })
    }
}

/// Of the shape around a printed weight.
pub(super) fn half_width(weight: &str) -> i32 {
    RADIUS.max(text_width(weight, TEXT) / 2 + 4)
}

pub(super) fn height(places: &[Point]) -> i32 {
    places.iter().map(|(_, y)| y + LABEL_DROP + RADIUS).max().unwrap_or(0)
}

/// Where the bit of a branch is written: beside its middle, on the outer side.
pub(super) fn beside(parent: Point, child: Point) -> Point {
    let (across, down) = (child.0 - parent.0, child.1 - parent.1);
    let length = (across * across + down * down).isqrt().max(1);
    let out = (across.signum() * down * 9 / length, -across.abs() * 9 / length);
    (parent.0 + across * 11 / 20 + out.0, parent.1 + down * 11 / 20 + out.1)
}

/// What the merge numbered `step` adds up, as in "5 + 9 = 14".
pub(super) fn sum(tree: &Tree, step: usize, language: &Language) -> Option<String> {
    let node = tree.made_by(step)?;
    let [zero, one] = tree.children(node)?.map(|child| language.show(tree.weight(child)));
    Some(format!("{zero}\u{a0}+\u{a0}{one}\u{a0}=\u{a0}{}", language.show(tree.weight(node))))
}

/// The queue after `step` merges in words, with the symbols under each of its trees.
pub(super) fn describe(source: &Source, step: usize, language: &Language) -> String {
    let tree = &source.tree;
    let entries = tree.queue(step).into_iter().map(|root| {
        let below = source.in_code_order().into_iter().filter(|&symbol| tree.path(symbol).contains(&root));
        let names: Vec<String> = below.map(|symbol| super::label::explained(source.symbol(symbol), language)).collect();
        format!("{}: {}", names.join(" "), language.show(tree.weight(root)))
    });
    language.message("huffman.queue_alt", &[("queue", entries.collect::<Vec<_>>().join("; ").into())])
}

//! The module's picture: the sorted queue as bars, and the tree that it becomes.

use super::super::facts::SourceFacts;
use super::super::forest::{Spacing, bit_label_place};
use super::{FONT_SIZE, check_symbol_limit, label_width};
use crate::figure::{Canvas, Figure, Font, Ink, Paint, Panel};
use crate::locale::Language;
use crate::solvers::SolverError;

const MAX_SYMBOLS: usize = 32;
const WIDTH: i32 = 300;
const HEIGHT: i32 = 200;
const QUEUE_WIDTH: i32 = 96;
const TREE_LEFT: i32 = 126;
const TOP: i32 = 18;
const BOTTOM: i32 = 180;

pub(super) fn draw(source: &SourceFacts, language: &Language) -> Result<Figure, SolverError> {
    check_symbol_limit(source, MAX_SYMBOLS)?;
    let svg = Canvas::draw(WIDTH, HEIGHT, |canvas| {
        queue(canvas, source);
        let tail = QUEUE_WIDTH + 6;
        let tip = TREE_LEFT - 3;
        let y = HEIGHT / 2;
        canvas.line(&[(tail, y), (tip, y)], Ink::Muted, 2);
        canvas.line(
            &[(tip - 6, y - 6), (tip, y), (tip - 6, y + 6)],
            Ink::Muted,
            2,
        );
        tree(canvas, source);
    });
    Ok(Panel::new(svg, language.word("huffman.picture_alt")).into())
}

fn ink(source: &SourceFacts, symbol: usize) -> Ink {
    if symbol == source.rarest.index {
        Ink::Amber
    } else {
        Ink::Blue
    }
}

fn queue(canvas: &Canvas<'_>, source: &SourceFacts) {
    let slot = (QUEUE_WIDTH / source.symbols as i32).min(24);
    let bar = slot - (slot / 5).max(1);
    let base = BOTTOM - 10;
    let heaviest = source
        .weights
        .values()
        .max()
        .map_or(1.0, |&weight| weight as f64);
    let labels_fit = label_width(source) <= slot;
    for (place, symbol) in (0..).zip(source.tree.queue(0)) {
        let left = QUEUE_WIDTH + 2 - slot * (source.symbols as i32 - place);
        let share = source.tree.weight(symbol) as f64 / heaviest;
        let height = ((share * f64::from(base - TOP)) as i32).max(1);
        canvas.rect(
            (left, base - height),
            bar,
            height,
            Paint::Fill(ink(source, symbol)),
        );
        if labels_fit {
            canvas.text(
                (left + bar / 2, base + 12),
                &source.label(symbol),
                Font::new(FONT_SIZE, Ink::Text),
            );
        }
    }
}

fn tree(canvas: &Canvas<'_>, source: &SourceFacts) {
    let tree = &source.tree;
    let depth = source.codes.values().map(String::len).max().unwrap_or(1) as i32;
    let slot = (WIDTH - TREE_LEFT) / source.symbols as i32;
    let level = (BOTTOM - TOP) / depth;
    let spacing = Spacing {
        slot,
        level,
        origin: (TREE_LEFT, TOP),
    };
    let places = spacing.places(tree, source.symbols - 1);
    let radius = (slot / 2 - 2).clamp(2, 12);
    let labels_fit = label_width(source).max(FONT_SIZE) + 4 <= 2 * radius;
    let path = tree.path(source.rarest.index);
    for (node, &at) in places.iter().enumerate() {
        for (child, bit) in tree.branches(node) {
            let traced = path.contains(&child);
            let (ink, width) = if traced {
                (Ink::Amber, 4)
            } else {
                (Ink::Muted, 2)
            };
            canvas.line(&[at, places[child]], ink, width);
            if traced && labels_fit {
                canvas.text(
                    bit_label_place(at, places[child]),
                    bit,
                    Font::new(FONT_SIZE, Ink::Amber).bold(),
                );
            }
        }
    }
    for (node, &at) in places.iter().enumerate() {
        if node >= source.symbols {
            let ink = if path.contains(&node) {
                Ink::Amber
            } else {
                Ink::Muted
            };
            canvas.circle(at, radius.min(5), Paint::Fill(ink));
            continue;
        }
        canvas.circle(at, radius, Paint::Fill(ink(source, node)));
        if labels_fit {
            canvas.text(
                at,
                &source.label(node),
                Font::new(FONT_SIZE, Ink::Paper).bold(),
            );
        }
    }
}

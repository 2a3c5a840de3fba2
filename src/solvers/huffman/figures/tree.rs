//! The finished tree with one symbol's path. It lies on its side, so that many symbols fit a phone.

use super::super::facts::SourceFacts;
use super::super::label::with_name;
use super::{FONT_SIZE, check_symbol_limit, label_width, list_symbols, word_width};
use crate::figure::{Canvas, Figure, Font, Ink, PHONE_WIDTH, Paint, Panel, Point};
use crate::locale::Language;
use crate::solvers::SolverError;

const MAX_SYMBOLS: usize = 64;
const ROW: i32 = 30;
const MARGIN: i32 = 8;
const NARROWEST_LEVEL: i32 = 14;

pub(super) fn draw(
    source: &SourceFacts,
    traced: usize,
    language: &Language,
) -> Result<Figure, SolverError> {
    check_symbol_limit(source, MAX_SYMBOLS)?;
    let tree = &source.tree;
    let order = source.in_code_order();
    let word_left = PHONE_WIDTH - MARGIN - word_width(source);
    let label_left = word_left - 2 * MARGIN - label_width(source);
    let depth = source.codes.values().map(String::len).max().unwrap_or(1) as i32;
    let level = (label_left - 4 * MARGIN) / depth;
    if level < NARROWEST_LEVEL {
        return Err(SolverError::too_large(
            "code words of 11 bits, and fewer if the labels are long",
        ));
    }
    let mut places: Vec<Point> = vec![(0, 0); tree.root() + 1];
    for (row, &symbol) in (0..).zip(&order) {
        let x = MARGIN + level * source.codes[symbol].len() as i32;
        let y = MARGIN + ROW * row + ROW / 2;
        places[symbol] = (x, y);
    }
    for node in source.symbols..places.len() {
        if let Some([zero, one]) = tree.children(node) {
            places[node] = (places[zero].0 - level, (places[zero].1 + places[one].1) / 2);
        }
    }
    let path = tree.path(traced);
    let svg = Canvas::draw(
        PHONE_WIDTH,
        ROW * source.symbols as i32 + MARGIN,
        |canvas| {
            for (node, &at) in places.iter().enumerate() {
                for (child, bit) in tree.branches(node) {
                    branch(canvas, at, places[child], bit, path.contains(&child));
                }
            }
            // A lone symbol has no fork above it, but still has its bit.
            let root = (MARGIN, places[tree.root()].1);
            if source.symbols == 1 {
                branch(canvas, root, places[0], &source.codes[0], true);
            }
            canvas.circle(root, 6, Paint::Fill(Ink::Amber));
            for &symbol in &order {
                let (x, y) = places[symbol];
                let left = label_left - MARGIN;
                let is_traced = symbol == traced;
                canvas.group(&[("class", "dashed")], || {
                    canvas.line(&[(x, y), (left, y)], Ink::Rule, 1)
                });
                let ink = if is_traced { Ink::Amber } else { Ink::Blue };
                canvas.rect((x - 5, y - 5), 10, 10, Paint::Fill(ink));
                let font = Font::new(FONT_SIZE + 1, Ink::Text).start();
                if is_traced {
                    canvas.rect(
                        (left, y - 12),
                        PHONE_WIDTH - left,
                        24,
                        Paint::Fill(Ink::AmberWash),
                    );
                }
                canvas.text((label_left, y), &source.label(symbol), font.bold());
                canvas.text(
                    (word_left, y),
                    &source.codes[symbol],
                    if is_traced { font.bold() } else { font },
                );
            }
        },
    );
    let values = [
        (
            "words",
            list_symbols(source, &order, language, str::to_owned),
        ),
        ("symbol", with_name(source.symbol(traced), language).into()),
    ];
    Ok(Panel::new(svg, language.message("huffman.tree_alt", &values)).into())
}

fn branch(canvas: &Canvas<'_>, from: Point, to: Point, bit: &str, is_traced: bool) {
    let (ink, width) = if is_traced {
        (Ink::Amber, 4)
    } else {
        (Ink::Muted, 1)
    };
    canvas.line(&[from, (from.0, to.1), to], ink, width);
    let font = Font::new(FONT_SIZE - 1, ink);
    canvas.text(
        ((from.0 + to.0) / 2, to.1 - 9),
        bit,
        if is_traced { font.bold() } else { font },
    );
}

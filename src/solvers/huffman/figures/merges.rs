//! The queue at the start and after each merge.

use super::super::facts::SourceFacts;
use super::super::forest::{
    self, BAND, FONT_SIZE, Forest, LABEL_DROP, RADIUS, bit_label_place, half_width,
};
use crate::figure::{Canvas, Figure, Font, Ink, PHONE_WIDTH, Paint, Panel, Point};
use crate::locale::Language;
use crate::solvers::SolverError;

pub(super) fn draw(source: &SourceFacts, language: &Language) -> Result<Figure, SolverError> {
    let forest = Forest::new(source, PHONE_WIDTH / 2, PHONE_WIDTH, language)?;
    let panels = (0..source.symbols).map(|step| panel(source, &forest, step, language));
    Ok(Figure {
        panels: panels.collect(),
        legend: Vec::new(),
    })
}

fn panel(source: &SourceFacts, forest: &Forest, step: usize, language: &Language) -> Panel {
    let tree = &source.tree;
    let places = forest.spacing.places(tree, step);
    // Every panel is as tall as the last, so that the queues of neighbours line up.
    let height = forest::height(&forest.spacing.places(tree, source.symbols - 1));
    let svg = Canvas::draw(forest.width, height, |canvas| {
        canvas.rect((0, 0), forest.width, BAND, Paint::Fill(Ink::Wash));
        // Parents come first, so that each node covers the end of the branch above it.
        for (node, &at) in places.iter().enumerate().rev() {
            let is_new = tree.made_by(step) == Some(node);
            for (child, bit) in tree.branches(node) {
                let (ink, width) = if is_new {
                    (Ink::Amber, 3)
                } else {
                    (Ink::Muted, 1)
                };
                canvas.line(&[at, places[child]], ink, width);
                canvas.text(
                    bit_label_place(at, places[child]),
                    bit,
                    Font::new(FONT_SIZE - 1, ink),
                );
            }
            let weight = language.show(tree.weight(node));
            let half = half_width(&weight);
            if node < source.symbols {
                canvas.rect(
                    (at.0 - half, at.1 - RADIUS),
                    2 * half,
                    2 * RADIUS,
                    Paint::Fill(Ink::Blue),
                );
                canvas.text(
                    (at.0, at.1 + LABEL_DROP),
                    &source.label(node),
                    Font::new(FONT_SIZE + 1, Ink::Text).bold(),
                );
            } else {
                pill(
                    canvas,
                    at,
                    half,
                    if is_new { Ink::Amber } else { Ink::Muted },
                );
            }
            canvas.text(at, &weight, Font::new(FONT_SIZE, Ink::Paper));
        }
    });
    let heading =
        forest::sum(tree, step, language).unwrap_or_else(|| language.word("huffman.start"));
    Panel::new(svg, forest::describe(source, step, language)).headed(heading)
}

fn pill(canvas: &Canvas<'_>, (x, y): Point, half_width: i32, ink: Ink) {
    let reach = half_width - RADIUS;
    canvas.circle((x - reach, y), RADIUS, Paint::Fill(ink));
    if reach > 0 {
        canvas.rect(
            (x - reach, y - RADIUS),
            2 * reach,
            2 * RADIUS,
            Paint::Fill(ink),
        );
        canvas.circle((x + reach, y), RADIUS, Paint::Fill(ink));
    }
}

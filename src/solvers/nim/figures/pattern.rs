//! The lost positions of three heaps, as a grid: two heaps choose a cell, and the third is written
//! in it.

use crate::figure::{Canvas, Figure, Font, Ink, PHONE_WIDTH, Paint, Panel, wrap};
use crate::locale::Language;
use crate::solvers::SolverError;
use crate::solvers::heaps::space_label;
use crate::solvers::nim::facts::SpaceFacts;
use crate::solvers::nim::game::{LabelTable, Play};
use crate::solvers::nim::{NAME, binary};

/// The largest heap whose whole grid a phone can show legibly.
const MAX_WHOLE: u64 = 20;
/// The largest heap that is drawn of a space whose whole grid does not fit.
const CORNER: u64 = 15;
const MARGIN: i32 = 20;
const LINE: i32 = 15;

pub(super) fn draw(space: &SpaceFacts, language: &Language) -> Result<Figure, SolverError> {
    if space.heaps != 3 {
        let error = SolverError::new(
            "this pattern can be drawn for three heaps only",
            "name a space with `heaps = 3`",
        );
        return Err(error.at(&["space"]));
    }
    let shown = if space.max <= MAX_WHOLE {
        space.max
    } else {
        CORNER
    };
    let grid = third_heaps(shown, space.max);
    let side = grid.len() as i32;
    let cell = ((PHONE_WIDTH - MARGIN) / side).clamp(16, 34);
    let size = (cell / 2).clamp(11, 14);
    let width = (MARGIN + side * cell).max(PHONE_WIDTH);
    let left = (width - side * cell + MARGIN) / 2;
    let title = |key| wrap(&language.word(key), 12, width - left);
    let above = title("nim.pattern_across");
    let below = title("nim.pattern_down");
    let top = above.len() as i32 * LINE + MARGIN;
    let bottom = top + side * cell;

    let svg = Canvas::draw(width, bottom + 6 + below.len() as i32 * LINE, |canvas| {
        let muted = Font::new(12, Ink::Muted);
        for (line, text) in (0..).zip(&above) {
            canvas.text((left + side * cell / 2, 7 + line * LINE), text, muted);
        }
        for (line, text) in (0..).zip(&below) {
            canvas.text(
                (left - MARGIN + 4, bottom + 12 + line * LINE),
                text,
                muted.start(),
            );
        }
        for (row, thirds) in (0..).zip(&grid) {
            let y = top + row * cell;
            let label = language.show(row);
            let font = Font::new(size.min(12), Ink::Muted);
            canvas.text((left + row * cell + cell / 2, top - 9), &label, font);
            canvas.text((left - 6, y + cell / 2), &label, font.end());
            for (column, third) in (0..).zip(thirds) {
                let x = left + column * cell;
                let centre = (x + cell / 2, y + cell / 2);
                match *third {
                    Some(third) => {
                        let (fill, ink) = shade(third);
                        canvas.rect((x, y), cell - 1, cell - 1, Paint::Fill(fill));
                        canvas.text(centre, &language.show(third), Font::new(size, ink));
                    }
                    None => canvas.circle(centre, 1, Paint::Fill(Ink::Muted)),
                }
            }
        }
    });
    let filled = grid.iter().flatten().flatten().count();
    let description = language.message(
        "nim.pattern",
        &[("max", shown.into()), ("count", filled.into())],
    );
    Ok(Panel::new(svg, description)
        .headed(space_label(NAME, space.heaps, space.max, language))
        .into())
}

/// Returns, for each pair of heaps of up to `shown`, the third heap of up to `max` that makes the
/// position lost.
fn third_heaps(shown: u64, max: u64) -> Vec<Vec<Option<u64>>> {
    // The third heap cannot exceed the sum of the other two: each smaller size of it needs a
    // different winning move in those two heaps.
    let max = max.min(2 * shown);
    let table = LabelTable::solve(&[shown, shown, max], Play::Normal)
        .expect("the grid is far below a table's limit");
    let third = |first, second| (0..=max).find(|&third| table.is_lost(&[first, second, third]));
    (0..=shown)
        .map(|first| (0..=shown).map(|second| third(first, second)).collect())
        .collect()
}

/// Returns the fill of a cell and the ink of its text. They change with the number of binary
/// digits, which brings out the nested squares.
fn shade(size: u64) -> (Ink, Ink) {
    match binary::digits(size) {
        0 => (Ink::Blue, Ink::Paper),
        digits if digits % 2 == 1 => (Ink::BlueWash, Ink::Text),
        _ => (Ink::AmberWash, Ink::Text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_grid_holds_as_many_lost_positions_as_oeis_a236305() {
        let filled = |max| third_heaps(max, max).iter().flatten().flatten().count();
        let published = [
            1, 4, 7, 16, 19, 28, 43, 64, 67, 76, 91, 112, 139, 172, 211, 256,
        ];
        assert_eq!((0..16).map(filled).collect::<Vec<_>>(), published);
    }

    #[test]
    fn the_corner_of_a_large_space_has_no_gaps() {
        for (first, row) in (0..).zip(third_heaps(20, 4095)) {
            assert_eq!(
                row,
                (0..=20)
                    .map(|second| Some(first ^ second))
                    .collect::<Vec<_>>()
            );
        }
    }
}

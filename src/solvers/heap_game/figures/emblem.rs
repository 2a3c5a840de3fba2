//! A position without words: a piece on its board if the game has two heaps, or else rows of stones.

use super::board::Board;
use crate::figure::{Canvas, Figure, Ink, Paint, Panel, Svg};
use crate::locale::Language;
use crate::solvers::SolverError;
use crate::solvers::heap_game::Rules;
use crate::solvers::heap_game::facts::GameFacts;
use crate::solvers::heap_game::game::Play;
use crate::solvers::heap_game::positions::PositionFacts;

const MAX_HEAPS: usize = 8;
const MAX_STONES: u64 = 31;
const WIDTH: i32 = 160;

pub(super) fn draw(
    position: &PositionFacts,
    game: &GameFacts,
    language: &Language,
) -> Result<Figure, SolverError> {
    let (heaps, largest) = (position.sizes(), position.largest());
    if heaps.len() > MAX_HEAPS || largest > MAX_STONES {
        let limit = format!("{MAX_HEAPS} heaps of {MAX_STONES} stones");
        return Err(SolverError::too_large(limit).at(&["position"]));
    }
    let svg = match &game.rules {
        Rules::Moves(moves) if game.heaps == 2 => {
            let board = Board::new(moves, largest, Play::Normal, (1, 1), WIDTH - 2);
            let side = board.side() + 2;
            Canvas::draw(side, side, |canvas| board.draw(canvas, Some(heaps)))
        }
        Rules::Moves(_) => rows(heaps, largest, 1, stone),
        Rules::Octal(_) => rows(heaps, largest, 2, pin),
    };
    Ok(Panel::new(svg, language.show(position.heaps.clone())).into())
}

/// Draws a piece in the cell that has this corner and this width.
type Piece = fn(&Canvas<'_>, (i32, i32), i32);

/// Draws a row of pieces for each heap. A piece is `tallness` times as high as it is wide.
fn rows(heaps: &[u64], largest: u64, tallness: i32, piece: Piece) -> Svg {
    let columns = largest.max(1) as i32;
    let cell = (WIDTH / columns).clamp(10, 24);
    let height = heaps.len() as i32 * cell * tallness;
    Canvas::draw(columns * cell, height, |canvas| {
        for (row, &size) in (0..).zip(heaps) {
            for column in 0..size as i32 {
                piece(canvas, (column * cell, row * cell * tallness), cell);
            }
        }
    })
}

fn stone(canvas: &Canvas<'_>, (x, y): (i32, i32), cell: i32) {
    let centre = (x + cell / 2, y + cell / 2);
    canvas.circle(centre, cell * 2 / 5, Paint::Fill(Ink::Blue));
}

fn pin(canvas: &Canvas<'_>, (x, y): (i32, i32), cell: i32) {
    // The right half of the outline from the neck down, in twenty-fourths of the cell's width.
    const SIDE: [(i32, i32); 6] = [(3, 10), (3, 17), (7, 25), (8, 31), (7, 37), (4, 44)];
    let at = |across: i32, down: i32| (x + cell / 2 + across * cell / 24, y + down * cell / 24);
    let right = SIDE.iter().map(|&(across, down)| at(across, down));
    let left = SIDE.iter().rev().map(|&(across, down)| at(-across, down));
    canvas.polygon(&right.chain(left).collect::<Vec<_>>(), Ink::Blue);
    canvas.circle(at(0, 9), cell * 5 / 24, Paint::Fill(Ink::Blue));
}

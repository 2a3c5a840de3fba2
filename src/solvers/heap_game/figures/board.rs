//! The lost positions of two heaps, on a board whose corner is at the bottom left.

use super::{beyond_game, needs};
use crate::base::ordering::Order as _;
use crate::facts::Fact;
use crate::figure::{Canvas, Figure, Font, Ink, LegendEntry, PHONE_WIDTH, Paint, Panel, Point};
use crate::locale::Language;
use crate::solvers::SolverError;
use crate::solvers::heap_game::facts::GameFacts;
use crate::solvers::heap_game::game::{LabelTable, Moves, Play};
use crate::solvers::heap_game::positions::PositionFacts;
use crate::solvers::heap_game::{NAME, Rules};
use crate::solvers::heaps::{space_label, tuple};

const DEFAULT_MAX: u64 = 40;
/// Beyond this, a square would be less than two pixels wide.
const MAX_HEAP: u64 = 140;
/// A board with smaller squares than this is drawn without the chequered pattern.
const CHEQUERED_CELL: i32 = 12;
const LEFT: i32 = 28;
const TOP: i32 = 24;
const BOTTOM: i32 = 38;
/// How many lost positions the text alternative lists.
const DESCRIBED: usize = 12;

/// The squares of a solved game, and where they are drawn.
pub(super) struct Board<'a> {
    moves: &'a Moves,
    max: u64,
    lost: Vec<Vec<u64>>,
    top_left: Point,
    cell: i32,
}

impl<'a> Board<'a> {
    pub(super) fn new(moves: &'a Moves, max: u64, play: Play, top_left: Point, width: i32) -> Self {
        let table = LabelTable::solve(moves, &[max, max], play, &|_| ());
        Self {
            moves,
            max,
            lost: table.lost().map(|index| table.position(index)).collect(),
            top_left,
            cell: (width / (max as i32 + 1)).min(32),
        }
    }

    pub(super) fn side(&self) -> i32 {
        (self.max as i32 + 1) * self.cell
    }

    fn corner_of(&self, heaps: &[u64]) -> Point {
        let (left, top) = self.top_left;
        let (column, row) = (heaps[0] as i32, (self.max - heaps[1]) as i32);
        (left + column * self.cell, top + row * self.cell)
    }

    fn centre_of(&self, heaps: &[u64]) -> Point {
        let (x, y) = self.corner_of(heaps);
        (x + self.cell / 2, y + self.cell / 2)
    }

    pub(super) fn draw(&self, canvas: &Canvas<'_>, piece: Option<&[u64]>) {
        let fill = |heaps: &[u64], ink| {
            let corner = self.corner_of(heaps);
            canvas.rect(corner, self.cell, self.cell, Paint::Fill(ink));
        };
        if self.cell >= CHEQUERED_CELL {
            for column in 0..=self.max {
                for row in (column % 2..=self.max).step_by(2) {
                    fill(&[column, row], Ink::Wash);
                }
            }
        }
        let radius = (self.cell / 3).max(2);
        if let Some(piece) = piece {
            for option in self.moves.options(piece) {
                fill(&option, Ink::AmberWash);
                let dot = Paint::Fill(Ink::Amber);
                canvas.circle(self.centre_of(&option), self.cell / 12, dot);
            }
            fill(piece, Ink::Amber);
        }
        for lost in &self.lost {
            canvas.circle(self.centre_of(lost), radius, Paint::Fill(Ink::Blue));
        }
        let frame = Paint::Outline(Ink::Muted, 1);
        canvas.rect(self.top_left, self.side(), self.side(), frame);
    }

    fn draw_axes(&self, canvas: &Canvas<'_>, language: &Language) {
        let font = Font::new(11, Ink::Muted);
        let (left, top) = self.top_left;
        let bottom = top + self.side();
        let has_room = |step: &i32| step * self.cell >= 22;
        let step = [1, 2, 5, 10].into_iter().find(has_room).unwrap_or(20);
        for size in (0..=self.max).step_by(step as usize) {
            let (x, y) = self.centre_of(&[size, size]);
            canvas.text((x, bottom + 10), &language.show(size), font);
            canvas.text((left - 5, y), &language.show(size), font.end());
        }
        let title = Font::new(12, Ink::Muted);
        let up = language.word("heap-game.board_up");
        let across = language.word("heap-game.board_across");
        canvas.text((4, 9), &up, title.start());
        canvas.text((PHONE_WIDTH / 2, bottom + 28), &across, title);
    }

    fn describe(&self, language: &Language) -> String {
        let mut smallest = self.lost.clone();
        smallest.order_by_key(|heaps| heaps.iter().sum::<u64>());
        smallest.truncate(DESCRIBED);
        let smallest = Fact::list(smallest.into_iter().map(tuple));
        let values = [
            ("max", self.max.into()),
            ("count", self.lost.len().into()),
            ("positions", language.show(smallest).into()),
        ];
        language.message("heap-game.board", &values)
    }
}

pub(super) fn draw(
    game: &GameFacts,
    max: Option<u64>,
    misere: bool,
    position: Option<&PositionFacts>,
    language: &Language,
) -> Result<Figure, SolverError> {
    let (Rules::Moves(moves), 2) = (&game.rules, game.heaps) else {
        return Err(needs("a game of two heaps"));
    };
    if max.is_some_and(|max| max > game.max) {
        return Err(beyond_game(game.max));
    }
    let needed = position.map_or(0, PositionFacts::largest);
    let max = max.unwrap_or(game.max.min(DEFAULT_MAX)).max(needed);
    if max > MAX_HEAP {
        let limit = format!("{MAX_HEAP} stones a heap");
        return Err(SolverError::too_large(limit).at(&["max"]));
    }
    let play = if misere { Play::Misere } else { Play::Normal };
    let mut board = Board::new(moves, max, play, (LEFT, TOP), PHONE_WIDTH - LEFT - 6);
    board.top_left.0 = (PHONE_WIDTH + LEFT - 6 - board.side()) / 2;
    let svg = Canvas::draw(PHONE_WIDTH, TOP + board.side() + BOTTOM, |canvas| {
        board.draw(canvas, position.map(PositionFacts::sizes));
        board.draw_axes(canvas, language);
    });

    let key = |ink, label| LegendEntry::new(ink, false, label);
    let lost = if misere {
        "heap-game.lost_in_misere"
    } else {
        "heap-game.lost_in_normal"
    };
    let mut legend = vec![key(Ink::Blue, language.word(lost))];
    if let Some(position) = position {
        legend.push(key(Ink::Amber, language.show(position.heaps.clone())));
        legend.push(key(Ink::AmberWash, language.word("heap-game.options")));
    }
    let panel = Panel::new(svg, board.describe(language));
    Ok(panel
        .headed(space_label(NAME, 2, max, language))
        .with_legend(legend))
}

//! The table, with arrows from a cell to the cells that it came from.

use crate::figure::{Canvas, Figure, Font, Ink, Key, PHONE_WIDTH, Paint, Panel, Point, Svg, text_width};
use crate::locale::Language;
use crate::solvers::SolverError;
use crate::solvers::knapsack::facts::Packed;
use crate::solvers::knapsack::packing::{Cargo, Grid};
use crate::solvers::knapsack::{card, describe};

const MOST_ITEMS: usize = 20;
const SIZE: i32 = 12;
const LEFT: i32 = 24;
const TOP: i32 = 52;
const CELL_HEIGHT: i32 = 22;
/// Arrows run between the rows, where they cross no number.
const GAP: i32 = 16;
const WIDEST_CELL: i32 = 44;

/// A row, which is an item's number, and a room.
type Cell = (usize, u64);

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Taken,
    Left,
    /// A cell that is pointed at or from, with no choice of its own shown.
    Plain,
}

struct Sheet<'a> {
    cargo: &'a Cargo,
    grid: Grid<'a>,
    cell_width: i32,
    language: &'a Language,
}

/// The last cell and the two that it is chosen from.
pub(crate) fn last_cell(packed: &Packed, language: &Language) -> Result<Figure, SolverError> {
    let sheet = Sheet::new(packed, language)?;
    let (row, room) = (packed.cargo.count(), packed.cargo.capacity);
    let mut sources = vec![((row - 1, room), Mark::Left)];
    sources.extend(room.checked_sub(packed.cargo.weights[row - 1]).map(|left| ((row - 1, left), Mark::Taken)));
    let arrows: Vec<_> = sources.iter().map(|(source, mark)| ((row, room), *source, *mark)).collect();
    sources.push(((row, room), Mark::Plain));
    let choices = card::last_choices(&packed.cargo, &sheet.grid, language);
    let panel = Panel::new(sheet.draw(&sources, &arrows), choices.join(". "));
    Ok(Figure { panels: vec![panel], legend: legend(choices) })
}

/// The way from the last cell back to the row with no items.
pub(crate) fn trace(packed: &Packed, language: &Language) -> Result<Figure, SolverError> {
    let sheet = Sheet::new(packed, language)?;
    let arrow = |row: usize, room: u64, taken: bool| match taken {
        true => ((row, room), (row - 1, room - packed.cargo.weights[row - 1]), Mark::Taken),
        false => ((row, room), (row - 1, room), Mark::Left),
    };
    let arrows: Vec<_> = sheet.grid.trace().map(|visit| arrow(visit.item + 1, visit.room, visit.taken)).collect();
    let mut marks: Vec<_> = arrows.iter().map(|(from, _, mark)| (*from, *mark)).collect();
    marks.extend(arrows.last().map(|(_, end, _)| (*end, Mark::Plain)));
    let panel = Panel::new(sheet.draw(&marks, &arrows), describe("knapsack.exact", &packed.optimal, language));
    Ok(Figure {
        panels: vec![panel],
        legend: legend(["knapsack.left", "knapsack.taken"].map(|key| language.word(key))),
    })
}

fn legend([left, taken]: [String; 2]) -> Vec<Key> {
    vec![Key { ink: Ink::Muted, hollow: true, label: left }, Key { ink: Ink::Blue, hollow: false, label: taken }]
}

impl<'a> Sheet<'a> {
    fn new(Packed { cargo, optimal, .. }: &'a Packed, language: &'a Language) -> Result<Self, SolverError> {
        let needed = text_width(&language.show(optimal.value.max(10)), SIZE) + 4;
        let most_columns = ((PHONE_WIDTH - LEFT) / needed) as u64;
        if cargo.count() > MOST_ITEMS || cargo.capacity >= most_columns {
            let most = format!("{MOST_ITEMS} items and, with values this long, a capacity of {}", most_columns - 1);
            let hint = "draw a smaller cargo, or show this one under [tables] with `kind = \"cells\"`".into();
            return Err(SolverError { hint, ..SolverError::too_large(most) });
        }
        let cell_width = ((PHONE_WIDTH - LEFT) / (cargo.capacity as i32 + 1)).min(WIDEST_CELL.max(needed));
        Ok(Self { cargo, grid: Grid::new(cargo), cell_width, language })
    }

    fn centre(&self, (row, room): Cell) -> Point {
        (LEFT + room as i32 * self.cell_width + self.cell_width / 2, TOP + row as i32 * (CELL_HEIGHT + GAP))
    }

    fn draw(&self, marks: &[(Cell, Mark)], arrows: &[(Cell, Cell, Mark)]) -> Svg {
        let (language, quiet) = (self.language, Font::new(SIZE, Ink::Muted));
        let right = LEFT + (self.cargo.capacity as i32 + 1) * self.cell_width;
        let height = self.centre((self.cargo.count(), 0)).1 + CELL_HEIGHT / 2 + 2;
        Canvas::draw(PHONE_WIDTH, height, |canvas| {
            canvas.text((0, 8), &format!("↓ {}", language.word("knapsack.crate")), quiet.start());
            canvas.text(
                (right.max(PHONE_WIDTH * 3 / 4), 8),
                &format!("{} →", language.word("knapsack.limit")),
                quiet.end(),
            );
            for room in 0..=self.cargo.capacity {
                canvas.text((self.centre((0, room)).0, TOP - CELL_HEIGHT - 1), &language.show(room), quiet.bold());
            }
            for (row, cells) in self.grid.rows.iter().enumerate() {
                let y = self.centre((row, 0)).1;
                canvas.text((LEFT - 8, y), &language.show(row), quiet.bold().end());
                canvas.rect((LEFT, y - CELL_HEIGHT / 2), right - LEFT, CELL_HEIGHT, Paint::Fill(Ink::Wash));
                for (room, value) in (0..).zip(cells) {
                    let mark = marks.iter().rfind(|(cell, _)| *cell == (row, room)).map(|(_, mark)| *mark);
                    self.cell(canvas, (row, room), *value, mark);
                }
            }
            for (from, to, mark) in arrows {
                self.arrow(canvas, *from, *to, if *mark == Mark::Taken { Ink::Blue } else { Ink::Muted });
            }
        })
    }

    fn cell(&self, canvas: &Canvas<'_>, cell: Cell, value: i64, mark: Option<Mark>) {
        let (x, y) = self.centre(cell);
        let frame =
            |paint| canvas.rect((x - self.cell_width / 2, y - CELL_HEIGHT / 2), self.cell_width, CELL_HEIGHT, paint);
        match mark {
            Some(Mark::Taken) => frame(Paint::Fill(Ink::Blue)),
            Some(Mark::Left) => canvas.group(&[("class", "hollow")], || frame(Paint::Fill(Ink::Muted))),
            Some(Mark::Plain) => frame(Paint::Outline(Ink::Text, 2)),
            None => {}
        }
        let font = Font::new(SIZE, if mark == Some(Mark::Taken) { Ink::Paper } else { Ink::Text });
        canvas.text((x, y), &self.language.show(value), if mark.is_some() { font.bold() } else { font });
    }

    /// Points to a cell of the row above.
    fn arrow(&self, canvas: &Canvas<'_>, from: Cell, to: Cell, ink: Ink) {
        let ((from_x, from_y), (x, to_y)) = (self.centre(from), self.centre(to));
        let (start, tip) = (from_y - CELL_HEIGHT / 2, to_y + CELL_HEIGHT / 2 + 1);
        // One that turns starts off centre, to stay clear of one that goes straight up.
        let from_x = if from_x == x { x } else { from_x - self.cell_width / 4 };
        canvas.line(&[(from_x, start), (from_x, start - 5), (x, start - 5), (x, tip + 4)], ink, 2);
        canvas.polygon(&[(x, tip), (x + 4, tip + 6), (x - 4, tip + 6)], ink);
    }
}

//! The table, with arrows from a cell to the cells that it came from.

use crate::figure::{
    Canvas, Figure, Font, Ink, LegendEntry, PHONE_WIDTH, Paint, Panel, Point, Svg, text_width,
};
use crate::locale::Language;
use crate::solvers::SolverError;
use crate::solvers::knapsack::facts::CargoFacts;
use crate::solvers::knapsack::packing::{Cargo, ValueTable};
use crate::solvers::knapsack::words::{describe, last_choices};

const MAX_ITEMS: usize = 20;
const FONT_SIZE: i32 = 12;
const LEFT: i32 = 24;
const TOP: i32 = 52;
const CELL_HEIGHT: i32 = 22;
/// The gap between rows. Arrows run there, so that they cross no number.
const GAP: i32 = 16;
const WIDEST_CELL: i32 = 44;

/// A cell of the table: its row, which is an item's number, and its room.
type Cell = (usize, u64);

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Taken,
    Left,
    /// The cell is an end of an arrow, but shows no choice of its own.
    Plain,
}

/// An arrow from a cell to the cell of the row above that its value came from.
struct Arrow {
    from: Cell,
    to: Cell,
    mark: Choice,
}

/// The table of a cargo, laid out for drawing.
struct TableDiagram<'a> {
    cargo: &'a Cargo,
    grid: ValueTable<'a>,
    cell_width: i32,
    language: &'a Language,
}

/// Draws the table with arrows from its last cell to the two cells that it is chosen from.
pub(super) fn last_cell(facts: &CargoFacts, language: &Language) -> Result<Figure, SolverError> {
    let diagram = TableDiagram::new(facts, language)?;
    let row = facts.cargo.count();
    let room = facts.cargo.capacity;
    let from = (row, room);
    let mut arrows = vec![Arrow {
        from,
        to: (row - 1, room),
        mark: Choice::Left,
    }];
    if let Some(rest) = room.checked_sub(facts.cargo.weights[row - 1]) {
        arrows.push(Arrow {
            from,
            to: (row - 1, rest),
            mark: Choice::Taken,
        });
    }
    let mut marks: Vec<_> = arrows.iter().map(|arrow| (arrow.to, arrow.mark)).collect();
    marks.push((from, Choice::Plain));
    let choices = last_choices(&facts.cargo, &diagram.grid, language);
    let panel = Panel::new(diagram.draw(&marks, &arrows), choices.join(". "));
    Ok(panel.with_legend(legend(choices)))
}

/// Draws the table with the path from its last cell back to the row with no items.
pub(super) fn trace(facts: &CargoFacts, language: &Language) -> Result<Figure, SolverError> {
    let diagram = TableDiagram::new(facts, language)?;
    let mut arrows = Vec::new();
    for visit in diagram.grid.trace() {
        let (room_above, mark) = if visit.taken {
            (visit.room - facts.cargo.weights[visit.item], Choice::Taken)
        } else {
            (visit.room, Choice::Left)
        };
        arrows.push(Arrow {
            from: (visit.item + 1, visit.room),
            to: (visit.item, room_above),
            mark,
        });
    }
    let mut marks: Vec<_> = arrows
        .iter()
        .map(|arrow| (arrow.from, arrow.mark))
        .collect();
    if let Some(last) = arrows.last() {
        marks.push((last.to, Choice::Plain));
    }
    let panel = Panel::new(
        diagram.draw(&marks, &arrows),
        describe("knapsack.exact", &facts.optimal, language),
    );
    Ok(panel.with_legend(legend(
        ["knapsack.left", "knapsack.taken"].map(|key| language.word(key)),
    )))
}

fn legend([left, taken]: [String; 2]) -> Vec<LegendEntry> {
    vec![
        LegendEntry::new(Ink::Muted, true, left),
        LegendEntry::new(Ink::Blue, false, taken),
    ]
}

impl<'a> TableDiagram<'a> {
    fn new(
        CargoFacts { cargo, optimal, .. }: &'a CargoFacts,
        language: &'a Language,
    ) -> Result<Self, SolverError> {
        let needed = text_width(&language.show(optimal.value.max(10)), FONT_SIZE) + 4;
        let most_columns = ((PHONE_WIDTH - LEFT) / needed) as u64;
        if cargo.count() > MAX_ITEMS || cargo.capacity >= most_columns {
            let most = format!(
                "{MAX_ITEMS} items and, with values this long, a capacity of {}",
                most_columns - 1
            );
            let hint =
                "draw a smaller cargo, or show this one under [tables] with `kind = \"cells\"`"
                    .into();
            return Err(SolverError {
                hint,
                ..SolverError::too_large(most)
            });
        }
        let cell_width =
            ((PHONE_WIDTH - LEFT) / (cargo.capacity as i32 + 1)).min(WIDEST_CELL.max(needed));
        Ok(Self {
            cargo,
            grid: ValueTable::new(cargo),
            cell_width,
            language,
        })
    }

    fn centre(&self, (row, room): Cell) -> Point {
        (
            LEFT + room as i32 * self.cell_width + self.cell_width / 2,
            TOP + row as i32 * (CELL_HEIGHT + GAP),
        )
    }

    fn draw(&self, marks: &[(Cell, Choice)], arrows: &[Arrow]) -> Svg {
        let language = self.language;
        let muted = Font::new(FONT_SIZE, Ink::Muted);
        let right = LEFT + (self.cargo.capacity as i32 + 1) * self.cell_width;
        let height = self.centre((self.cargo.count(), 0)).1 + CELL_HEIGHT / 2 + 2;
        Canvas::draw(PHONE_WIDTH, height, |canvas| {
            canvas.text(
                (0, 8),
                &format!("↓ {}", language.word("knapsack.crate")),
                muted.start(),
            );
            canvas.text(
                (right.max(PHONE_WIDTH * 3 / 4), 8),
                &format!("{} →", language.word("knapsack.limit")),
                muted.end(),
            );
            for room in 0..=self.cargo.capacity {
                canvas.text(
                    (self.centre((0, room)).0, TOP - CELL_HEIGHT - 1),
                    &language.show(room),
                    muted.bold(),
                );
            }
            for (row, cells) in self.grid.rows.iter().enumerate() {
                let y = self.centre((row, 0)).1;
                canvas.text((LEFT - 8, y), &language.show(row), muted.bold().end());
                canvas.rect(
                    (LEFT, y - CELL_HEIGHT / 2),
                    right - LEFT,
                    CELL_HEIGHT,
                    Paint::Fill(Ink::Wash),
                );
                for (room, value) in (0..).zip(cells) {
                    let mark = marks
                        .iter()
                        .rfind(|(cell, _)| *cell == (row, room))
                        .map(|(_, mark)| *mark);
                    self.cell(canvas, (row, room), *value, mark);
                }
            }
            for arrow in arrows {
                self.arrow(canvas, arrow);
            }
        })
    }

    fn cell(&self, canvas: &Canvas<'_>, cell: Cell, value: i64, mark: Option<Choice>) {
        let (x, y) = self.centre(cell);
        let frame = |paint| {
            canvas.rect(
                (x - self.cell_width / 2, y - CELL_HEIGHT / 2),
                self.cell_width,
                CELL_HEIGHT,
                paint,
            )
        };
        match mark {
            Some(Choice::Taken) => frame(Paint::Fill(Ink::Blue)),
            Some(Choice::Left) => {
                canvas.group(&[("class", "hollow")], || frame(Paint::Fill(Ink::Muted)))
            }
            Some(Choice::Plain) => frame(Paint::Outline(Ink::Text, 2)),
            None => {}
        }
        let font = Font::new(
            FONT_SIZE,
            if mark == Some(Choice::Taken) {
                Ink::Paper
            } else {
                Ink::Text
            },
        );
        canvas.text(
            (x, y),
            &self.language.show(value),
            if mark.is_some() { font.bold() } else { font },
        );
    }

    /// Draws an arrow to a cell of the row above.
    fn arrow(&self, canvas: &Canvas<'_>, arrow: &Arrow) {
        let ink = if arrow.mark == Choice::Taken {
            Ink::Blue
        } else {
            Ink::Muted
        };
        let (from_x, from_y) = self.centre(arrow.from);
        let (x, to_y) = self.centre(arrow.to);
        let start = from_y - CELL_HEIGHT / 2;
        let tip = to_y + CELL_HEIGHT / 2 + 1;
        // An arrow that turns starts off centre, to stay clear of an arrow that goes straight up.
        let from_x = if from_x == x {
            x
        } else {
            from_x - self.cell_width / 4
        };
        canvas.line(
            &[
                (from_x, start),
                (from_x, start - 5),
                (x, start - 5),
                (x, tip + 4),
            ],
            ink,
            2,
        );
        canvas.polygon(&[(x, tip), (x + 4, tip + 6), (x - 4, tip + 6)], ink);
    }
}

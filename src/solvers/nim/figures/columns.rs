//! Heaps as stones and as binary digits. An odd column is red, framed, and has a one in the sum.

use crate::facts::{Fact, Tuple};
use crate::figure::{
    Canvas, Figure, Font, Ink, LegendEntry, PHONE_WIDTH, Paint, Panel, Point, text_width,
};
use crate::locale::Language;
use crate::solvers::SolverError;
use crate::solvers::heaps::largest;
use crate::solvers::nim::binary;
use crate::solvers::nim::facts::PositionFacts;
use crate::solvers::nim::game::binary_sum;

const MAX_HEAPS: usize = 12;
const MAX_DIGITS: u32 = 10;
/// Larger heaps are shown by their digits alone.
const MAX_STONES: u64 = 31;
const ROW: i32 = 22;

pub(super) fn side_by_side(
    positions: &[&PositionFacts],
    language: &Language,
) -> Result<Figure, SolverError> {
    let mut panels = Vec::new();
    for position in positions {
        let diagram = Diagram::new(&position.heaps, position.sizes())?;
        panels.push(diagram.panel(position.normal.lost, language));
    }
    Ok(with_legend(panels, language))
}

pub(super) fn winning_moves(
    position: &PositionFacts,
    language: &Language,
) -> Result<Figure, SolverError> {
    let mut panels = vec![
        Diagram::new(&position.heaps, position.sizes())?.panel(position.normal.lost, language),
    ];
    for reached in &position.normal.winning_moves {
        panels.push(Diagram::new(reached, position.sizes())?.panel(true, language));
    }
    Ok(with_legend(panels, language))
}

pub(super) fn emblem(position: &PositionFacts, language: &Language) -> Result<Figure, SolverError> {
    const WIDTH: i32 = 300;
    const HEIGHT: i32 = 200;
    let diagram = Diagram::new(&position.heaps, position.sizes())?;
    if diagram.largest > MAX_STONES {
        return Err(SolverError::too_large(format!(
            "{MAX_STONES} stones a heap"
        )));
    }
    let heaps = diagram.heaps().len() as i32;
    let columns = diagram.places.len() as i32;
    let row = (HEIGHT - 24) / (heaps + 1).max(4);
    let column = (96 / columns).min(32);
    let left = WIDTH - 8 - columns * column;
    let top = (HEIGHT - (heaps + 1) * row) / 2;
    let svg = Canvas::draw(WIDTH, HEIGHT, |canvas| {
        let pitch = diagram.pitch(left - 24).min(row).min(28);
        diagram.stones(canvas, (8, top), (pitch, row));
        diagram.digits(
            canvas,
            (left, top),
            (column, row),
            (row * 3 / 5).min(column),
        );
    });
    Ok(Panel::new(svg, diagram.description(language)).into())
}

fn with_legend(panels: Vec<Panel>, language: &Language) -> Figure {
    Figure {
        panels,
        legend: vec![LegendEntry::new(
            Ink::Red,
            true,
            language.word("nim.odd_column"),
        )],
    }
}

/// One position, ready to be drawn as stones and digits.
struct Diagram<'a> {
    position: &'a Tuple,
    /// The heaps before the last move. The stones that it took are drawn as outlines.
    before: &'a [u64],
    largest: u64,
    places: Vec<u64>,
    sum: u64,
}

impl<'a> Diagram<'a> {
    fn new(position: &'a Tuple, before: &'a [u64]) -> Result<Self, SolverError> {
        let largest = largest(before);
        if before.len() > MAX_HEAPS || binary::digits(largest) > MAX_DIGITS {
            return Err(SolverError::too_large(format!(
                "{MAX_HEAPS} heaps of {MAX_DIGITS} binary digits"
            )));
        }
        Ok(Self {
            position,
            before,
            largest,
            places: binary::places(largest),
            sum: binary_sum(&position.items),
        })
    }

    fn heaps(&self) -> &[u64] {
        &self.position.items
    }

    fn panel(&self, lost: bool, language: &Language) -> Panel {
        let heaps = self.heaps().len() as i32;
        let columns = self.places.len() as i32;
        let column = if columns <= 3 { 30 } else { 26 };
        let label = |number: u64| format!("{} =", language.show(number));
        let labels = text_width(&label(self.places[0] * 2 - 1), 13) + 6;
        let needed = labels + columns * column + 8;
        let width = if needed <= PHONE_WIDTH / 2 {
            PHONE_WIDTH / 2
        } else {
            needed.max(PHONE_WIDTH * 3 / 4)
        };
        let left = (width - columns * column + labels) / 2;
        let pitch = self.pitch(width - 16).min(18);
        let has_stones = self.largest <= MAX_STONES;
        let top = if has_stones {
            heaps * (pitch + 2) + 12
        } else {
            0
        } + ROW;

        let svg = Canvas::draw(width, top + (heaps + 1) * ROW + 12, |canvas| {
            if has_stones {
                let stones_left = (width - self.half_pitches() * pitch / 2) / 2;
                self.stones(canvas, (stones_left, 2), (pitch, pitch + 2));
            }
            for (index, place) in (0..).zip(&self.places) {
                let centre = (left + index * column + column / 2, top - 12);
                canvas.text(centre, &language.show(*place), Font::new(11, Ink::Muted));
            }
            for (index, size) in (0..).zip(self.heaps()) {
                let is_cut = *size != self.before[index as usize];
                let font = if is_cut {
                    Font::new(13, Ink::Blue).bold()
                } else {
                    Font::new(13, Ink::Muted)
                };
                canvas.text(
                    (left - 4, top + index * ROW + ROW / 2),
                    &label(*size),
                    font.end(),
                );
            }
            let sum_at = (left - 4, top + heaps * ROW + ROW / 2 + 4);
            canvas.text(sum_at, &label(self.sum), Font::new(13, Ink::Muted).end());
            self.digits(canvas, (left, top), (column, ROW), 15);
        });
        let verdict = if lost {
            "nim.position_lost"
        } else {
            "nim.position_won"
        };
        Panel::new(svg, self.description(language))
            .headed(language.message(verdict, &[("position", self.position.clone().into())]))
    }

    /// Returns the length of the longest row of stones. The unit is half a *pitch*, which is the
    /// distance between two stones. Groups of stones stand half a pitch apart.
    fn half_pitches(&self) -> i32 {
        (2 * self.largest as i32 + self.places.len() as i32 - 1).max(1)
    }

    /// Returns the distance between stones at which the longest row fills `width`.
    fn pitch(&self, width: i32) -> i32 {
        2 * width / self.half_pitches()
    }

    /// Draws a row of stones for each heap, in groups of 4, 2 and 1 as its binary digits say.
    fn stones(&self, canvas: &Canvas<'_>, (left, top): Point, (pitch, row): (i32, i32)) {
        let radius = (pitch * 7 / 16).max(1);
        for (index, (&size, &before)) in (0..).zip(self.heaps().iter().zip(self.before)) {
            let mut x = left + pitch / 2;
            let y = top + index * row + row / 2;
            let mut group = |count: u64, paint: Paint, gap: i32| {
                for _ in 0..count {
                    canvas.circle((x, y), radius, paint);
                    x += pitch;
                }
                x += gap;
            };
            for &place in self.places.iter().filter(|&place| size & place != 0) {
                let is_last = size % place == 0;
                let ink = if self.sum & place != 0 {
                    Ink::Red
                } else {
                    Ink::Blue
                };
                group(place, Paint::Fill(ink), if is_last { 0 } else { pitch / 2 });
            }
            group(before - size, Paint::Outline(Ink::Muted, 1), 0);
        }
    }

    /// Draws a row of digits for each heap, then a line, then their binary sum.
    fn digits(
        &self,
        canvas: &Canvas<'_>,
        (left, top): Point,
        (column, row): (i32, i32),
        size: i32,
    ) {
        let line = top + self.heaps().len() as i32 * row + 2;
        for (index, &place) in (0..).zip(&self.places) {
            let x = left + index * column;
            let is_odd = self.sum & place != 0;
            if is_odd {
                for paint in [Paint::Fill(Ink::RedWash), Paint::Outline(Ink::Red, 1)] {
                    canvas.rect((x + 2, top - 2), column - 4, line + row + 6 - top, paint);
                }
            }
            let write = |y: i32, number: u64| {
                let font = match (number & place != 0, is_odd) {
                    (false, _) => Font::new(size, Ink::Muted),
                    (true, false) => Font::new(size, Ink::Text).bold(),
                    (true, true) => Font::new(size, Ink::Red).bold(),
                };
                canvas.text(
                    (x + column / 2, y + row / 2),
                    binary::digit(number, place),
                    font,
                );
            };
            for (index, heap) in (0..).zip(self.heaps()) {
                write(top + index * row, *heap);
            }
            write(line + 2, self.sum);
        }
        canvas.line(
            &[
                (left, line),
                (left + self.places.len() as i32 * column, line),
            ],
            Ink::Muted,
            1,
        );
    }

    fn description(&self, language: &Language) -> String {
        let written =
            |size: &u64| Fact::from(format!("{size:0width$b}", width = self.places.len()));
        let values = [
            ("position", self.position.clone().into()),
            (
                "digits",
                Fact::List(self.heaps().iter().map(written).collect()),
            ),
            ("sum", written(&self.sum)),
            ("odd", self.sum.count_ones().into()),
        ];
        language.message("nim.columns", &values)
    }
}

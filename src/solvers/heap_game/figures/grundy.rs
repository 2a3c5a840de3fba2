//! The Grundy values of one heap, in lines as long as their period, with the exceptions framed.

use super::{beyond_game, needs};
use crate::facts::Fact;
use crate::figure::{Canvas, Figure, Font, Ink, LegendEntry, PHONE_WIDTH, Paint, Panel};
use crate::locale::Language;
use crate::solvers::SolverError;
use crate::solvers::heap_game::facts::GameFacts;

const MAX_COLUMNS: usize = 14;
const MAX_ROWS: usize = 60;
/// Without a proved period, the figure has this many lines of this many values.
const PLAIN_LINE: usize = 10;
const LEFT: i32 = 30;
const TOP: i32 = 20;
const ROW: i32 = 24;

/// The cells of the figure. `across` and `down` are the stones that one step in that direction
/// adds.
struct Grid {
    columns: usize,
    rows: usize,
    across: usize,
    down: usize,
}

impl Grid {
    /// Lays out `count` values in lines of `line`. If such a line is too wide for a phone, each
    /// becomes a column.
    fn new(count: usize, line: usize) -> Option<Self> {
        let (lines, length) = (count.div_ceil(line), line.min(count));
        let lying = Self {
            columns: length,
            rows: lines,
            across: 1,
            down: line,
        };
        let standing = Self {
            columns: lines,
            rows: length,
            across: line,
            down: 1,
        };
        let fits = |grid: &Self| grid.columns <= MAX_COLUMNS && grid.rows <= MAX_ROWS;
        [lying, standing].into_iter().find(fits)
    }
}

pub(super) fn draw(
    game: &GameFacts,
    max: Option<usize>,
    language: &Language,
) -> Result<Figure, SolverError> {
    if game.heaps != 1 {
        return Err(needs("a game of one heap"));
    }
    if max.is_some_and(|max| max as u64 > game.max) {
        return Err(beyond_game(game.max));
    }
    let period = game.values.period.zip(game.values.period_from);
    let (line, lines) = match period {
        Some((length, from)) => (length, from.div_ceil(length).max(1) + 2),
        None => (PLAIN_LINE, PLAIN_LINE),
    };
    let count = max.map_or(line * lines, |max| max + 1);
    let values = &game.grundy()[..count.min(game.grundy().len())];
    let grid = Grid::new(values.len(), line).ok_or_else(|| {
        let limit = format!("{MAX_COLUMNS} by {MAX_ROWS} values");
        let hint = "give the figure a lower `max`, so that it shows only the first values";
        SolverError {
            hint: hint.to_owned(),
            ..SolverError::too_large(limit)
        }
    })?;
    let mut exceptions = game.values.exceptions.clone().unwrap_or_default();
    exceptions.retain(|size| *size < values.len());

    let cell = ((PHONE_WIDTH - LEFT - 2) / grid.columns as i32).min(32);
    let width = LEFT + grid.columns as i32 * cell + 2;
    let svg = Canvas::draw(width, TOP + grid.rows as i32 * ROW + 2, |canvas| {
        let edge = Font::new(11, Ink::Muted);
        for column in 0..grid.columns {
            let x = LEFT + column as i32 * cell + cell / 2 - 1;
            canvas.text((x, TOP / 2), &language.show(column * grid.across), edge);
        }
        for row in 0..grid.rows {
            let y = TOP + row as i32 * ROW;
            let label = language.show(row * grid.down);
            canvas.text((LEFT - 5, y + ROW / 2 - 1), &label, edge.end());
            for column in 0..grid.columns {
                let size = row * grid.down + column * grid.across;
                let Some(&value) = values.get(size) else {
                    continue;
                };
                let corner = (LEFT + column as i32 * cell, y);
                let inks = match period {
                    Some(_) if exceptions.contains(&size) => (Ink::AmberWash, Some(Ink::Amber)),
                    Some((_, from)) if size >= from => (Ink::BlueWash, None),
                    _ => (Ink::Wash, None),
                };
                draw_value(canvas, corner, cell, &language.show(value), inks);
            }
        }
    });
    let panel = Panel::new(svg, describe(values, &exceptions, language));
    Ok(panel
        .headed(language.word("heap-game.grundy"))
        .with_legend(legend(period, &exceptions, language)))
}

fn draw_value(
    canvas: &Canvas<'_>,
    (x, y): (i32, i32),
    cell: i32,
    value: &str,
    (fill, frame): (Ink, Option<Ink>),
) {
    canvas.rect((x, y), cell - 2, ROW - 2, Paint::Fill(fill));
    if let Some(frame) = frame {
        canvas.rect((x + 1, y + 1), cell - 4, ROW - 4, Paint::Outline(frame, 2));
    }
    let size = if value.chars().count() > 2 { 11 } else { 13 };
    let centre = (x + cell / 2 - 1, y + ROW / 2 - 1);
    canvas.text(centre, value, Font::new(size, Ink::Text));
}

fn legend(
    period: Option<(usize, usize)>,
    exceptions: &[usize],
    language: &Language,
) -> Vec<LegendEntry> {
    let mut legend = Vec::new();
    if !exceptions.is_empty() {
        legend.push(LegendEntry::new(
            Ink::Amber,
            true,
            language.word("heap-game.exceptions"),
        ));
    }
    if let Some((length, from)) = period {
        let values = [("period", length.into()), ("from", from.into())];
        legend.push(LegendEntry::new(
            Ink::BlueWash,
            false,
            language.message("heap-game.periodic", &values),
        ));
    }
    legend
}

fn describe(values: &[u32], exceptions: &[usize], language: &Language) -> String {
    let values = Fact::list(values.iter().copied());
    let mut description = language.message("heap-game.folded", &[("values", values)]);
    if !exceptions.is_empty() {
        let sizes = Fact::list(exceptions.iter().copied());
        description.push(' ');
        description += &language.message("heap-game.folded_exceptions", &[("sizes", sizes)]);
    }
    description
}

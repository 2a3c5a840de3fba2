//! What Nim and the other games with heaps share: the two ways to play, and how positions are
//! counted, written and charted.

use std::iter::once;

use serde::Serialize;

use super::SolverError;
use crate::facts::{Fact, Tuple};
use crate::figure::{Chart, Figure, Series, Table};
use crate::locale::Language;

/// The most heaps in a position.
pub(super) const MAX_HEAPS: usize = 64;
/// The most heaps, stones in a heap and solved positions on a card.
pub(super) const MAX_CARD_HEAPS: usize = 8;
pub(super) const MAX_CARD_STONES: u64 = 31;
pub(super) const MAX_CARD_POSITIONS: u64 = 1 << 16;

/// Who wins when no move is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Play {
    /// Whoever cannot move loses.
    Normal,
    /// Whoever cannot move wins, so a position can be won and still have no winning move.
    Misere,
}

/// Whether the player to move loses a position, and the positions that the winning moves reach.
#[derive(Serialize)]
pub(super) struct Verdict {
    pub lost: bool,
    pub winning_moves: Vec<Tuple>,
}

impl Verdict {
    pub(super) fn new(lost: bool, winning_moves: Vec<Vec<u64>>) -> Self {
        Self {
            lost,
            winning_moves: winning_moves.into_iter().map(tuple).collect(),
        }
    }
}

/// Returns the number of positions whose heaps go up to `maxima`: 24 for `[3, 5]`. It stops at
/// `u64::MAX`.
pub(crate) fn positions_up_to(maxima: &[u64]) -> u64 {
    let sides = maxima.iter().map(|max| max.saturating_add(1));
    sides.fold(1, u64::saturating_mul)
}

pub(super) fn largest(heaps: &[u64]) -> u64 {
    heaps.iter().copied().max().unwrap_or(0)
}

/// Returns a position that prints as 7-5-3, or as 0 if no heap is left.
pub(super) fn tuple(mut heaps: Vec<u64>) -> Tuple {
    if heaps.is_empty() {
        heaps.push(0);
    }
    Tuple { items: heaps }
}

/// Returns a name such as "3 heaps of 0 to 10", from the section `solver` of `ui.toml`.
pub(super) fn space_label(solver: &str, heaps: usize, max: u64, language: &Language) -> String {
    let values = [("heaps", heaps.into()), ("max", max.into())];
    language.message(&format!("{solver}.space"), &values)
}

/// Returns the phrase that names all positions of `heaps` heaps with up to `max` stones each.
pub(super) fn every_position(heaps: usize, max: u64, language: &Language) -> String {
    let values = [("heaps", heaps.into()), ("max", max.into())];
    language.message("evidence.limits.heaps", &values)
}

/// Returns the phrase that names single positions of a game with heaps, if there are any.
pub(super) fn single_positions(positions: Vec<Tuple>, language: &Language) -> Option<String> {
    let key = match positions.len() {
        0 => return None,
        1 => "evidence.limits.position",
        _ => "evidence.limits.positions",
    };
    let list = Fact::list(positions);
    Some(language.message(key, &[("positions", list)]))
}

/// Charts how many positions have 0, 1, 2, … winning moves, in normal play and in misère.
pub(super) fn distribution(
    solver: &str,
    heading: String,
    [normal, misere]: [&[u64]; 2],
    language: &Language,
) -> Result<Figure, SolverError> {
    let word = |key: &str| language.word(&format!("{solver}.{key}"));
    let bars = normal.len().max(misere.len());
    let series = |key, counts: &[u64]| {
        let count = |moves: usize| counts.get(moves).copied().unwrap_or(0);
        Series::new(word(key), (0..bars).map(count))
    };
    let chart = Chart {
        x: (0..bars).map(Fact::from).collect(),
        series: vec![series("normal", normal), series("misere", misere)],
        x_title: word("winning_moves"),
        y_title: word("positions"),
        logarithmic: false,
    };
    Ok(chart.bars_in_rows(Some(heading), language)?)
}

/// A heading's key in `ui.toml`, and the number under it, if the row has one.
pub(super) type Column<Row> = (&'static str, fn(&Row) -> Option<u64>);

/// Returns a table with a label and some numbers for each game or space.
pub(super) fn table_of<'a, Row: 'a>(
    first_heading: &str,
    rows: impl IntoIterator<Item = (String, &'a Row)>,
    columns: &[Column<Row>],
    language: &Language,
) -> Table {
    let keys = once(first_heading).chain(columns.iter().map(|(key, _)| *key));
    let head = keys.map(|key| language.word(key)).collect();
    let cells = |(label, row): (String, &Row)| {
        let cell = |(_, number): &Column<Row>| number(row).map_or(Fact::Null, Fact::from);
        once(label.into()).chain(columns.iter().map(cell)).collect()
    };
    Table::of_facts(head, rows.into_iter().map(cells), language)
}

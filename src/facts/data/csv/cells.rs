//! The cells of one column. Most columns repeat a few texts, and each of those is looked at only once.

use std::borrow::Cow;

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::records::Row;

pub(super) struct Cells<'a> {
    pub rows: &'a [Row<'a>],
    pub column: usize,
    repeats: Option<Repeats>,
}

/// The distinct texts of a column. For the cells `a, b, a`, `texts` is `(0, 2), (1, 1)` and `codes`
/// is `0, 1, 0`.
struct Repeats {
    /// The first row that has each text, and how many rows have it.
    texts: Vec<(u32, u32)>,
    codes: Vec<u16>,
}

pub(super) struct Cell<'a> {
    pub text: Cow<'a, str>,
    pub row: usize,
    /// How many cells this one stands for.
    pub count: usize,
}

impl<'a> Cells<'a> {
    pub(super) fn new(rows: &'a [Row<'a>], column: usize) -> Self {
        Self {
            rows,
            column,
            repeats: Repeats::find(rows, column),
        }
    }

    /// Returns the first cell with each text, or every cell if too many differ.
    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = Cell<'a>> {
        let texts = self.repeats.as_ref().map(|repeats| &repeats.texts);
        (0..texts.map_or(self.rows.len(), Vec::len)).map(move |at| {
            let (row, count) = texts.map_or((at as u32, 1), |texts| texts[at]);
            Cell {
                text: self.rows[row as usize].text(self.column),
                row: row as usize,
                count: count as usize,
            }
        })
    }

    /// Returns the position in `iter` of each row's cell, unless `iter` gives every cell.
    pub(super) fn into_codes(self) -> Option<Vec<u16>> {
        self.repeats.map(|repeats| repeats.codes)
    }
}

impl Repeats {
    /// Returns `None` if the column has more distinct texts than a `u16` can number.
    fn find(rows: &[Row<'_>], column: usize) -> Option<Self> {
        let mut texts = IndexMap::with_hasher(RandomState::default());
        let mut codes = Vec::with_capacity(rows.len());
        for (at, row) in (0_u32..).zip(rows) {
            let entry = texts.entry(row.text(column));
            codes.push(u16::try_from(entry.index()).ok()?);
            entry.or_insert((at, 0_u32)).1 += 1;
        }
        let texts = texts.values().copied().collect();
        Some(Self { texts, codes })
    }
}

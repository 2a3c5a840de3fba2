//! Bellman's table: the cell of an item and a room holds the best value of the items up to that
//! one, within that room.

use super::cargo::Visit;
use super::{Cargo, Load};

const WORD: usize = u64::BITS as usize;

/// The mask of each bit of a word. Some processors cannot vectorise a shift by a variable, but they
/// can a look-up.
const BITS: [i64; WORD] = {
    let mut bits = [1; WORD];
    let mut place = 1;
    while place < WORD {
        bits[place] = bits[place - 1] << 1;
        place += 1;
    }
    bits
};

/// The table reduced to one bit for each cell, which says whether it beats the cell above.
///
/// Rows are stored from the full capacity down to 0. Filling then runs forward through memory,
/// which is much faster.
pub(super) struct BitTable<'a> {
    cargo: &'a Cargo,
    taken: Vec<i64>,
    words_per_row: usize,
    /// The value of the last cell.
    pub best: u64,
}

impl<'a> BitTable<'a> {
    /// Fills the table. It holds one row of values at a time, and passes each item's row to
    /// `on_row`.
    pub(super) fn fill(cargo: &'a Cargo, mut on_row: impl FnMut(&[i64])) -> Self {
        let columns = if cargo.count() == 0 {
            1
        } else {
            cargo.capacity as usize + 1
        };
        let words_per_row = columns.div_ceil(WORD);
        let mut taken = vec![0; words_per_row * cargo.count()];
        let mut row = vec![0; columns];
        for (item, bits) in taken.chunks_exact_mut(words_per_row).enumerate() {
            if cargo.weights[item] <= cargo.capacity {
                add_item(
                    &mut row,
                    bits,
                    cargo.weights[item] as usize,
                    cargo.values[item] as i64,
                );
            }
            on_row(&row);
        }
        Self {
            cargo,
            taken,
            words_per_row,
            best: row[0] as u64,
        }
    }

    fn takes(&self, item: usize, room: u64) -> bool {
        let column = (self.cargo.capacity - room) as usize;
        self.taken[item * self.words_per_row + column / WORD] & BITS[column % WORD] != 0
    }

    pub(super) fn load(&self) -> Load {
        self.cargo.traced_load(|item, room| self.takes(item, room))
    }
}

/// Updates `row` in place for one more item, and sets a bit for each cell that takes it. The cell
/// that an update reads comes later in memory, so it still has its old value.
fn add_item(row: &mut [i64], bits: &mut [i64], weight: usize, value: i64) {
    let reach = row.len() - weight;
    let mut sources = [0; WORD];
    for (index, word) in bits[..reach.div_ceil(WORD)].iter_mut().enumerate() {
        let start = index * WORD;
        let length = WORD.min(reach - start);
        sources[..length].copy_from_slice(&row[start + weight..][..length]);
        let (cells, mut taken) = (&mut row[start..][..length], 0);
        // A `zip` here would not be inlined without link-time optimisation.
        for place in 0..length {
            let lead = cells[place] - (sources[place] + value);
            // `beaten` is all ones where taking the item is strictly better. The loop has no
            // branch, so it vectorises.
            let beaten = lead >> (WORD - 1);
            cells[place] -= lead & beaten;
            taken |= BITS[place] & beaten;
        }
        *word = taken;
    }
}

/// The table with all its values, for a cargo small enough to show.
pub(crate) struct ValueTable<'a> {
    table: BitTable<'a>,
    /// Row 0 has no items, so an item's row is its number.
    pub rows: Vec<Vec<i64>>,
}

impl<'a> ValueTable<'a> {
    pub(crate) fn new(cargo: &'a Cargo) -> Self {
        let mut rows = vec![vec![0; cargo.capacity as usize + 1]];
        let table = BitTable::fill(cargo, |row| rows.push(row.iter().rev().copied().collect()));
        Self { table, rows }
    }

    /// Returns whether the cell of `item` and `room` beats the one above it.
    pub(crate) fn takes(&self, item: usize, room: u64) -> bool {
        self.table.takes(item, room)
    }

    pub(crate) fn trace(&self) -> impl Iterator<Item = Visit> {
        self.table.cargo.trace(|item, room| self.takes(item, room))
    }
}

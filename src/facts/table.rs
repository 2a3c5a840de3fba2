//! A table of facts: values by name, in order. It reads like an `IndexMap`, and cannot be changed.
//!
//! Data has many tables with the same keys, so these hold their keys only once. The rows of a CSV file hold no cells
//! either: a row is a number, which picks one cell from each column of a `Grid`.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

use foldhash::fast::RandomState;
use indexmap::{IndexMap, IndexSet};
use serde::{Serialize, Serializer};

use super::{Fact, Text};

type Keys = IndexSet<String, RandomState>;

/// A table of facts, which is cheap to clone. Equal cells of a column may share one `Fact`, so
/// never use a cell's address to find its row.
#[derive(Clone)]
pub(crate) struct FactTable(Store);

#[derive(Clone)]
enum Store {
    Entries(Arc<Entries>),
    Row(Arc<Grid>, u32),
    /// Each column of the grid, as a list.
    Columns(Arc<Grid>),
}

struct Entries {
    keys: Arc<Keys>,
    values: Box<[Fact]>,
}

struct Grid {
    keys: Keys,
    columns: Vec<Column>,
}

/// The cells of a column. `a, b, a` may be stored as the values `a, b` and the codes `0, 1, 0`.
pub(super) struct Column {
    values: Arc<[Fact]>,
    /// Without codes, each row has a value of its own.
    codes: Option<Vec<u16>>,
    /// The cells as a list, which takes twelve times the memory of the codes and is made on first use.
    list: OnceLock<Fact>,
}

impl Column {
    pub(super) fn new(values: Arc<[Fact]>, codes: Option<Vec<u16>>) -> Self {
        Self {
            values,
            codes,
            list: OnceLock::new(),
        }
    }

    fn len(&self) -> usize {
        self.codes.as_ref().map_or(self.values.len(), Vec::len)
    }

    #[inline]
    fn cell(&self, row: usize) -> &Fact {
        &self.values[self.codes.as_ref().map_or(row, |codes| codes[row].into())]
    }

    fn cells(&self) -> impl Iterator<Item = &Fact> {
        (0..self.len()).map(|row| self.cell(row))
    }

    fn list(&self) -> &Fact {
        self.list.get_or_init(|| match self.codes {
            Some(_) => Fact::List(self.cells().cloned().collect()),
            None => Fact::List(self.values.clone()),
        })
    }
}

impl Serialize for Column {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.cells())
    }
}

/// Returns the list of rows and the table of columns. The columns must be equally long.
pub(super) fn rows_and_columns(columns: IndexMap<String, Column>) -> (Fact, Fact) {
    let length = columns.first().map_or(0, |(_, column)| column.len());
    let (keys, columns) = columns.into_iter().unzip();
    let grid = Arc::new(Grid { keys, columns });
    let row = |row| Fact::Table(FactTable(Store::Row(grid.clone(), row)));
    let rows = Fact::List((0..length as u32).map(row).collect());
    (rows, Fact::Table(FactTable(Store::Columns(grid))))
}

/// Makes tables, and lets those with the same keys share them.
#[derive(Default)]
pub(crate) struct SharedKeys(HashMap<Vec<Text>, Arc<Keys>, RandomState>);

impl SharedKeys {
    /// The most lists of keys to remember. Where no two tables are alike, more would only take memory.
    const MOST_LISTS: usize = 1024;

    /// Pairs each key with the value at its position. Fails with the position of a key that stands twice.
    pub(crate) fn table(&mut self, keys: &[Text], values: Vec<Fact>) -> Result<Fact, usize> {
        if let Some(known) = self.0.get(keys) {
            return Ok(Fact::Table(FactTable::new(known.clone(), values)));
        }
        let mut set = Keys::with_capacity_and_hasher(keys.len(), RandomState::default());
        if let Some(twice) = keys.iter().position(|key| !set.insert(key.as_str().into())) {
            return Err(twice);
        }
        if self.0.len() == Self::MOST_LISTS {
            self.0.clear();
        }
        let set = Arc::new(set);
        self.0.insert(keys.to_vec(), set.clone());
        Ok(Fact::Table(FactTable::new(set, values)))
    }
}

impl FactTable {
    fn new(keys: Arc<Keys>, values: Vec<Fact>) -> Self {
        let values = values.into();
        Self(Store::Entries(Arc::new(Entries { keys, values })))
    }

    #[inline]
    fn key_set(&self) -> &Keys {
        match &self.0 {
            Store::Entries(entries) => &entries.keys,
            Store::Row(grid, _) | Store::Columns(grid) => &grid.keys,
        }
    }

    #[inline]
    fn value(&self, position: usize) -> &Fact {
        match &self.0 {
            Store::Entries(entries) => &entries.values[position],
            Store::Row(grid, row) => grid.columns[position].cell(*row as usize),
            Store::Columns(grid) => grid.columns[position].list(),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.key_set().len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Fact> {
        Some(self.get_full(key)?.2)
    }

    #[inline]
    pub(crate) fn get_full(&self, key: &str) -> Option<(usize, &String, &Fact)> {
        let (position, key) = self.key_set().get_full(key)?;
        Some((position, key, self.value(position)))
    }

    #[inline]
    pub(crate) fn get_index(&self, position: usize) -> Option<(&String, &Fact)> {
        Some((self.key_set().get_index(position)?, self.value(position)))
    }

    pub(crate) fn keys(&self) -> indexmap::set::Iter<'_, String> {
        self.key_set().iter()
    }

    pub(crate) fn values(&self) -> impl ExactSizeIterator<Item = &Fact> + Clone {
        (0..self.len()).map(|position| self.value(position))
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (&String, &Fact)> + Clone {
        self.keys().zip(self.values())
    }

    /// Returns a copy that can be changed. `Fact::table` turns it back.
    pub(crate) fn to_map(&self) -> IndexMap<String, Fact> {
        let keys = self.keys().cloned();
        keys.zip(self.values().cloned()).collect()
    }
}

impl From<IndexMap<String, Fact>> for FactTable {
    fn from(entries: IndexMap<String, Fact>) -> Self {
        let (keys, values) = entries.into_iter().unzip();
        Self::new(Arc::new(keys), values)
    }
}

/// The order of the keys makes no difference.
impl PartialEq for FactTable {
    fn eq(&self, other: &Self) -> bool {
        let is_in_other = |(key, value): (&String, _)| other.get(key) == Some(value);
        self.len() == other.len() && self.iter().all(is_in_other)
    }
}

impl fmt::Debug for FactTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

impl Serialize for FactTable {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Store::Columns(grid) => serializer.collect_map(grid.keys.iter().zip(&grid.columns)),
            _ => serializer.collect_map(self.iter()),
        }
    }
}

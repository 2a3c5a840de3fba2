//! Tables of printed facts.

use crate::facts::{Fact, group_alike};
use crate::locale::Language;

/// A table of formatted text. The first cell of each row is that row's header.
pub(crate) struct Table {
    pub head: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// Prints rows of facts, each as long as `head`. The numbers of a column are grouped alike.
    pub(crate) fn of_facts(
        head: Vec<String>,
        rows: impl Iterator<Item = Vec<Fact>>,
        language: &Language,
    ) -> Self {
        let facts: Vec<Vec<Fact>> = rows.collect();
        let mut rows = vec![Vec::new(); facts.len()];
        for position in 0..head.len() {
            let mut column = Vec::from_iter(facts.iter().map(|row| row[position].clone()));
            group_alike(&mut column);
            for (row, cell) in rows.iter_mut().zip(column) {
                row.push(language.show(cell));
            }
        }
        Self { head, rows }
    }
}

//! Follows the path of a fact into a list of rows.

use crate::facts::Fact;

/// A list of rows that a path leads into.
pub(super) struct Step<'a> {
    /// The list's dotted name within the tree.
    pub name: String,
    pub rows: &'a [Fact],
    /// The index of the row, or `None` for all of them.
    pub row: Option<&'a str>,
}

/// Follows `path` to the first list of tables. Asking only for its size reads none of its rows.
pub(super) fn step_into_rows<'a>(path: &'a [String], tree: &'a Fact) -> Option<Step<'a>> {
    let key_at = |place: usize| path.get(place).map(String::as_str);
    let step = |name, rows, row| (row != Some("size()")).then_some(Step { name, rows, row });
    // A cell of a column belongs to a row: `columns.seconds.3` is in row 3.
    if key_at(0) == Some("columns")
        && let Some(rows) = tree.child("rows").and_then(as_rows)
        && key_at(1).is_none_or(|column| rows[0].child(column).is_some())
    {
        return step("rows".into(), rows, key_at(2));
    }
    let mut fact = tree;
    for (place, key) in path.iter().enumerate() {
        fact = fact.child(key)?;
        if let Some(rows) = as_rows(fact) {
            let name = path[..=place].join(".");
            return step(name, rows, key_at(place + 1));
        }
    }
    None
}

fn as_rows(fact: &Fact) -> Option<&[Fact]> {
    let items = fact.as_list()?;
    items.first()?.as_table().map(|_| items)
}

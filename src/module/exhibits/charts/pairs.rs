//! Checks that the lists of a chart belong together, so that item i of each is about the same
//! thing. If they do not, the hint shows how to write the chart with `rows`.

use super::bad;
use super::columns::Column;
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::facts::{Fact, Facts, Order};

/// Returns the error for the first list that does not belong with `x` or with an earlier list, and its place.
pub(super) fn check<'a>(
    x: Option<&Column>,
    others: &[&'a Column],
    facts: &Facts,
) -> Option<(Diagnostic, &'a Span)> {
    // A table is matched with `x` by its keys, and needs no check. If there is no `x`, the keys of
    // the first table serve as `x`.
    let x = x.or(others
        .first()
        .copied()
        .filter(|first| first.fact.as_table().is_some()));
    let lists = Vec::from_iter(
        others
            .iter()
            .copied()
            .filter(|column| column.fact.as_list().is_some()),
    );
    let counted = Order::counted(lists.first()?.items().len());
    let mut earlier = match x {
        None => vec![("the 0, 1, 2, … that stand in for `x`".to_owned(), &counted)],
        Some(x) if only_counts(x) => Vec::new(),
        Some(x) => Vec::from_iter(
            x.order
                .as_ref()
                .map(|order| (format!("`{}`", x.key), order)),
        ),
    };
    for list in &lists {
        let Some(order) = &list.order else {
            continue;
        };
        let name = format!("`{}`", list.key);
        let mismatch = |(other_name, other): &(String, &Order)| {
            Order::mismatch([(&name, order), (other_name, other)])
        };
        if let Some(message) = earlier.iter().find_map(mismatch) {
            return Some((bad(&message, &hint(x, &lists, facts)), &list.span));
        }
        earlier.push((name, order));
    }
    None
}

/// Tells whether `x` is just 0, 1, 2, … or 1, 2, 3, … as the author wrote it. That pairs with any
/// list.
fn only_counts(x: &Column) -> bool {
    let counts_from = |first| {
        x.items()
            .iter()
            .zip(first..)
            .all(|(item, count)| *item.plain() == Fact::Int(count))
    };
    let is_written =
        |order| Order::mismatch([("", order), ("", &Order::counted(x.items().len()))]).is_none();
    (counts_from(0) || counts_from(1)) && x.order.as_ref().is_some_and(is_written)
}

impl Column {
    fn rows(&self) -> Option<String> {
        self.order.as_ref()?.rows()
    }

    /// Returns its path in a row, as far as that is known.
    fn path(&self) -> &str {
        match &self.order {
            Some(order) => order.column.as_deref().unwrap_or("COLUMN"),
            None => &self.text,
        }
    }
}

fn hint(x: Option<&Column>, lists: &[&Column], facts: &Facts) -> String {
    let rows = x.and_then(Column::rows).or_else(|| lists[0].rows());
    let Some(rows) = rows.filter(|_| lists.iter().all(|list| list.rows().is_some())) else {
        return by_position(x, lists);
    };
    let first_row = facts
        .look_up(&rows)
        .ok()
        .and_then(|rows| rows.child("0")?.as_table());
    let is_unused = |column: &&String| lists.iter().all(|list| list.path() != *column);
    let unused = first_row.and_then(|row| row.keys().find(is_unused));
    let key = x
        .filter(|x| x.rows().is_some())
        .map(Column::path)
        .or(unused.map(String::as_str))
        .unwrap_or("COLUMN");
    if lists.iter().any(|list| list.rows().as_ref() != Some(&rows)) {
        let entry = |list: &&Column| {
            let row = match list.rows().filter(|own| *own != rows) {
                Some(own) => format!("{own}.one(o, {} == {})", field("o", key), field("r", key)),
                None => "r".to_owned(),
            };
            format!(", '{}': {}", list.key, field(&row, list.path()))
        };
        let rows = format!(
            "{rows}.map(r, {{'{key}': {}{}}})",
            field("r", key),
            String::from_iter(lists.iter().map(entry))
        );
        return format!(
            "join the rows by a key that they share:{}",
            lines(&rows, key, lists, |list| &list.key)
        );
    }
    let filtered_by = lists
        .iter()
        .find_map(|list| list.order.as_ref()?.filtered_by.as_ref());
    let written = match filtered_by {
        Some(column)
            if lists.len() > 1 && lists.iter().all(|list| list.path() == lists[0].path()) =>
        {
            format!(
                "{}\n    series = \"{column}\"",
                one_series(&rows, key, lists[0].path())
            )
        }
        _ => lines(&rows, key, lists, Column::path),
    };
    format!("draw the chart from its rows, and sort or filter in `rows` alone:{written}")
}

/// Returns the hint for lists of bare values. They have no key to be joined by, so the author must
/// say that their positions match.
fn by_position(x: Option<&Column>, lists: &[&Column]) -> String {
    let entry = |list: &&Column| format!(", '{}': ({})[int(i)]", list.key, list.text);
    let rows = format!(
        "lists.range(size({})).map(i, {{'x': {}{}}})",
        lists[0].text,
        x.map_or("i".to_owned(), |x| format!("({})[int(i)]", x.text)),
        String::from_iter(lists.iter().map(entry)),
    );
    format!(
        "keep what belongs together in one list of rows, and name its columns; if the positions do match, say so:{}",
        lines(&rows, "x", lists, |list| &list.key)
    )
}

/// Returns the hint for a series with two values at one `x`.
pub(super) fn split_hint(x: &Column, values: &Column) -> String {
    let rows = x
        .order
        .as_ref()
        .map(|order| order.rows().unwrap_or_else(|| "ROWS".to_owned()));
    format!(
        "draw a series for each value of the column that tells these rows apart:{}\n    series = \"COLUMN\"\n\
         or combine them with `groupBy` in `rows`, or use `kind = \"scatter\"`",
        rows.map(|rows| one_series(&rows, x.path(), values.path()))
            .unwrap_or_default()
    )
}

fn one_series(rows: &str, x: &str, y: &str) -> String {
    format!("\n    rows = {rows:?}\n    x = {x:?}\n    y = {y:?}")
}

/// Returns the keys of a chart over `rows`, each on a line.
fn lines(rows: &str, x: &str, lists: &[&Column], path: impl Fn(&Column) -> &str) -> String {
    let mut lines = format!("\n    rows = {rows:?}\n    x = {x:?}");
    for list in lists {
        lines += &format!("\n    {} = {:?}", list.key, path(list));
    }
    lines
}

/// Returns `row.path`, or `row['path']` where the path is no name.
fn field(row: &str, path: &str) -> String {
    let is_name = |key: &str| {
        key.starts_with(|c: char| c.is_ascii_alphabetic())
            && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    match path.split('.').all(is_name) {
        true => format!("{row}.{path}"),
        false => format!("{row}['{path}']"),
    }
}

//! Finds a chart's series that keeps the order of its rows, while `x` names them in another.

use indexmap::IndexMap;

use super::row_paths::{Step, step_into_rows};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::facts::{Fact, Facts};
use crate::solvers::FactPaths;

/// A list of tables, and the columns of it that a series read. `None` stands for all of them.
struct Rows<'a> {
    rows: &'a [Fact],
    read: Vec<Option<&'a str>>,
}

/// One series, with the paths of the facts that it was computed from.
pub(super) struct Paired<'a> {
    pub name: &'a str,
    pub values: &'a [Fact],
    pub paths: &'a FactPaths,
}

/// `x_expression` gave the entries `x`. The series may be its column in another unit.
pub(super) fn check(
    series: &Paired<'_>,
    (x_expression, x): (&str, &[Fact]),
    facts: &Facts,
) -> Option<Diagnostic> {
    let lists = lists_read(series.paths, facts);
    lists.iter().find_map(|(list, Rows { rows, read })| {
        let names = rows.first()?.as_table()?.keys();
        let column = |name: &str| -> Option<Vec<&Fact>> {
            rows.iter().map(|row| row.child(name)).collect()
        };
        let was_read = |name: &&String| read.iter().any(|read| read.is_none_or(|read| read == *name));
        let is_drawn = |name: &&String| column(name).is_some_and(|cells| is_multiple(series.values, &cells));
        let drawn = names.clone().filter(was_read).find(is_drawn)?;
        let (drawn_cells, mut key) = (column(drawn)?, None);
        for name in names {
            let Some(places) = column(name).and_then(|cells| places_in(&cells, x)) else {
                continue;
            };
            let is_right = |(own, place): (usize, &usize)| drawn_cells[own] == drawn_cells[*place];
            if places.iter().enumerate().all(is_right) {
                return None;
            }
            key = key.or((name != drawn).then_some(name));
        }
        let key = key?;
        let message = format!(
            "`{}` keeps the order of `{list}`, whose `{key}` stands in another order than `x`",
            series.name
        );
        let hint = format!(
            "look each value up, as in `{x_expression}.map(key, {list}.one(row, row['{key}'] == key)['{drawn}'])`"
        );
        let error = Diagnostic::error(Code::BadValue, message).hint(hint);
        Some(error)
    })
}

/// Returns the lists of rows that `paths` lead into, by their names.
fn lists_read<'a>(paths: &'a FactPaths, facts: &'a Facts) -> IndexMap<String, Rows<'a>> {
    let mut lists = IndexMap::new();
    let steps = paths
        .iter()
        .filter_map(|path| step_within(path, facts.tree()));
    for Step {
        name, rows, column, ..
    } in steps
    {
        let read = Vec::new();
        let list = lists.entry(name).or_insert(Rows { rows, read });
        list.read.push(column);
    }
    lists
}

/// A CSV file's facts may stand at any depth, since `from` puts them under a name.
fn step_within<'a>(path: &'a [String], tree: &'a Fact) -> Option<Step<'a>> {
    step_into_rows(path, tree).or_else(|| {
        let (key, rest) = path.split_first()?;
        let step = step_within(rest, tree.child(key)?)?;
        let name = format!("{key}.{}", step.name);
        Some(Step { name, ..step })
    })
}

/// Tells whether `values` are `cells` times one factor.
fn is_multiple(values: &[Fact], cells: &[&Fact]) -> bool {
    let pairs = values.iter().zip(cells);
    let pairs = pairs.map(|(value, cell)| value.as_f64().zip(cell.as_f64()));
    let Some(pairs) = pairs.collect::<Option<Vec<_>>>() else {
        return false;
    };
    let first = pairs.iter().find(|(value, cell)| value * cell != 0.0);
    let fits = |&(value, cell): &(f64, f64)| {
        let is_near = |(other, its_cell): &(f64, f64)| {
            (other - its_cell * (value / cell)).abs() <= other.abs() * 1e-9
        };
        pairs.iter().all(is_near)
    };
    values.len() == cells.len() && first.is_some_and(fits)
}

/// Returns where each entry of `x` stands among `cells`, if these all differ and are just those.
fn places_in(cells: &[&Fact], x: &[Fact]) -> Option<Vec<usize>> {
    let text = |fact: &Fact| fact.plain().to_string();
    let places = cells.iter().enumerate().map(|(at, cell)| (text(cell), at));
    let mut places: IndexMap<String, usize> = places.collect();
    let found = x.iter().map(|entry| places.swap_remove(&text(entry)));
    found
        .collect::<Option<_>>()
        .filter(|_| x.len() == cells.len())
}

//! Checks the entries of a chart's `x`, and the values that name its series.

use super::bad;
use crate::base::diagnostic::{Diagnostic, count};
use crate::facts::{Date, Fact, Format, Style};
use crate::figure::ChartKind;

/// Returns the entries of `x`, ready to draw. Fails if one odd entry, such as `n/a` among numbers,
/// would turn the whole axis into evenly spaced names.
pub(super) fn checked(x: Vec<Fact>, kind: ChartKind) -> Result<Vec<Fact>, Diagnostic> {
    let has_slope = matches!(
        kind,
        ChartKind::Lines | ChartKind::Area | ChartKind::Scatter
    );
    match false_date(&x).or_else(|| has_slope.then(|| odd_entry(&x))?) {
        Some(error) => Err(error),
        None => Ok(with_dates(x)),
    }
}

/// Returns the name of the series of each of `length` values.
pub(super) fn of_groups(key: &str, names: &[Fact], length: usize) -> Result<Vec<Fact>, Diagnostic> {
    if names.len() != length {
        let message = format!(
            "`{key}` has {}, but the chart has {length}",
            count(names.len(), "value")
        );
        return Err(bad(
            &message,
            "give the chart `rows`, and name their columns",
        ));
    }
    match names.iter().position(is_empty) {
        Some(index) => Err(bad(
            &format!("item {index} of `{key}` is empty, so its value would have no name"),
            "fill it in, or `filter` its row out",
        )),
        None => Ok(with_dates(names.to_vec())),
    }
}

/// Returns a text that equal entries share. It is also the key under which a table or a page names the entry.
pub(super) fn identity(entry: &Fact) -> String {
    match entry.plain() {
        Fact::Text(text) => text.to_string(),
        Fact::Float(number) => (number + 0.0).to_string(),
        other => serde_json::to_string(other).unwrap_or_default(),
    }
}

fn is_empty(entry: &Fact) -> bool {
    match entry.plain() {
        Fact::Text(text) => text.trim().is_empty(),
        other => *other == Fact::Null,
    }
}

/// Finds an entry such as 2026-02-30 among dates, which would turn them all into mere names.
fn false_date(x: &[Fact]) -> Option<Diagnostic> {
    let has_shape = |entry: &&Fact| match entry {
        Fact::Text(text) => text
            .replace(|c: char| c.is_ascii_digit(), "0")
            .starts_with("0000-00-00"),
        _ => false,
    };
    let error = x
        .iter()
        .filter(has_shape)
        .find_map(|entry| Date::of(entry).err());
    error.filter(|_| x.iter().any(|entry| Date::of(entry).is_ok()))
}

/// Finds an entry that would turn an axis of numbers or dates into evenly spaced names.
fn odd_entry(x: &[Fact]) -> Option<Diagnostic> {
    let is_number = |entry: &Fact| entry.as_f64().is_some();
    let is_date = |entry: &Fact| Date::of(entry).is_ok();
    let given = x.iter().filter(|entry| !is_empty(entry)).count();
    let are_most = |is_of_kind: &dyn Fn(&Fact) -> bool| {
        x.iter().filter(|entry| is_of_kind(entry)).count() * 2 >= given.max(1)
    };
    let (index, wanted) = if are_most(&is_number) {
        (x.iter().position(|entry| !is_number(entry))?, "a number")
    } else if are_most(&|entry| is_date(entry) || looks_like_date(entry)) {
        let index = x.iter().position(|entry| !is_date(entry))?;
        (index, "a date such as 2026-09-01")
    } else {
        return None;
    };
    let entry = &x[index];
    let shown = if is_empty(entry) {
        "empty".to_owned()
    } else {
        entry.to_string()
    };
    Some(bad(
        &format!(
            "item {index} of `x` is {shown}, not {wanted}, so the points would be spaced evenly"
        ),
        "correct it, or `filter` its row out; if these are names, use `kind = \"bars\"`",
    ))
}

/// Tells whether an entry is written like 2026-2-1, 01.02.2026 or 2/1/2026.
fn looks_like_date(entry: &Fact) -> bool {
    let Fact::Text(text) = entry.plain() else {
        return false;
    };
    let day = text.trim().split([' ', 'T']).next().unwrap_or_default();
    let digits = |part: &str| part.parse::<u16>().ok().map(|_| part.len());
    match day
        .split(['-', '.', '/'])
        .map(digits)
        .collect::<Option<Vec<_>>>()
        .as_deref()
    {
        Some([1 | 2, 1 | 2, 4]) => true,
        // With points, as in 2026.2.1, it may as well be a version.
        Some([4, 1 | 2, 1 | 2]) => !day.contains('.'),
        _ => false,
    }
}

/// Gives the entries the format of dates, if every one of them is a date.
fn with_dates(x: Vec<Fact>) -> Vec<Fact> {
    if x.iter().any(|entry| Date::of(entry).is_err()) {
        return x;
    }
    let format = Format {
        style: Style::Date,
        ..Format::NONE
    };
    x.iter()
        .map(|entry| entry.with_format(format.clone()))
        .collect()
}

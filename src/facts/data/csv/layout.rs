//! Finds the separator and the row of column names from the first rows of a file.

use std::collections::BTreeMap;

use super::numeral::Numeral;
use super::records::{Record, Records};
use crate::base::source::Source;
use crate::files::strip_ending;

/// Rows that are looked at, not counting empty ones.
const SAMPLE: usize = 200;

/// The rows of the file from its header on.
pub(super) fn table(source: &Source) -> Records<'_> {
    let records =
        declared(source).unwrap_or_else(|| Records::new(source, likely_separator(source), 0));
    records.starting_at(header_start(source, &records))
}

/// Excel's first line `sep=;`.
fn declared(source: &Source) -> Option<Records<'_>> {
    let line = source.text().split_inclusive('\n').next()?;
    let (word, rest) = line.trim_start_matches('"').split_at_checked(4)?;
    let separator = rest
        .bytes()
        .next()
        .filter(|&byte| byte == b'\t' || (byte.is_ascii_punctuation() && byte != b'"'))?;
    let is_alone = rest[1..]
        .bytes()
        .all(|byte| byte == separator || b"\",; \t\n".contains(&byte));
    (word.eq_ignore_ascii_case("sep=") && is_alone)
        .then(|| Records::new(source, separator, line.len()))
}

/// What matters of a row that is not empty.
struct Shape {
    start: usize,
    cells: usize,
    extent: usize,
    filled: usize,
    follows_gap: bool,
}

/// Stops at a faulty row, which is then reported if this separator is the right one.
fn sample(records: Records<'_>) -> Vec<Shape> {
    let mut gap = false;
    let shape = |record: Record| {
        let (extent, filled) = (record.extent(), record.filled());
        let follows_gap = std::mem::replace(&mut gap, filled == 0);
        (filled > 0).then_some(Shape {
            start: record.span.start,
            cells: record.cells.len(),
            extent,
            filled,
            follows_gap,
        })
    };
    records
        .map_while(Result::ok)
        .filter_map(shape)
        .take(SAMPLE)
        .collect()
}

/// How often the commonest width occurs, and that width; the larger in a tie.
fn commonest(widths: impl Iterator<Item = usize>) -> (usize, usize) {
    let mut counts = BTreeMap::new();
    widths.for_each(|width| *counts.entry(width).or_insert(0) += 1);
    counts
        .into_iter()
        .map(|(width, count)| (count, width))
        .max()
        .unwrap_or((0, 0))
}

/// The one that splits the most rows evenly. Commas lose a tie to tabs and semicolons, as they may be decimal commas.
fn likely_separator(source: &Source) -> u8 {
    let even_rows = |separator| {
        let rows = sample(Records::new(source, separator, 0));
        // Bars are more often part of the text, so every row must have them.
        let count = commonest(rows.iter().map(|row| row.cells).filter(|&cells| cells > 1)).0;
        if separator == b'|' && count < rows.len() {
            0
        } else {
            count
        }
    };
    let is_tsv = strip_ending(source.path(), &["tsv"]).is_some();
    let best = [b'|', b',', b';', b'\t'].map(|separator| (even_rows(separator), separator));
    match best.into_iter().max_by_key(|&(count, _)| count) {
        _ if is_tsv && source.text().contains('\t') => b'\t',
        Some((1.., b',')) if is_one_column_of_numbers(source) => b';',
        Some((1.., separator)) => separator,
        _ => b',',
    }
}

/// A name without a comma, above lines such as `1,5`.
fn is_one_column_of_numbers(source: &Source) -> bool {
    let mut lines = source
        .text()
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty());
    lines.next().is_some_and(|name| !name.contains(','))
        && lines.take(SAMPLE).all(|line| Numeral::of(line).is_some())
}

/// Skips titles, comments, and narrow notes that an empty row sets apart.
fn header_start(source: &Source, records: &Records<'_>) -> usize {
    let rows = sample(records.clone());
    let Some(first) = rows.first() else {
        return records
            .clone()
            .map_while(Result::ok)
            .last()
            .map_or(0, |row| row.span.end);
    };
    let usual_cells = commonest(rows.iter().map(|row| row.cells).filter(|&cells| cells > 1)).1;
    let full = rows.iter().filter(|row| row.cells == usual_cells);
    let Some(extent) = full.clone().map(|row| row.extent).max() else {
        return first.start;
    };
    let widest = full.map(|row| row.filled).max().unwrap_or(0);
    let is_title = |row: &Shape| {
        // `,value` is a header whose first name is missing.
        let is_lone = row.filled == 1 && widest > 1 && row.extent < extent;
        is_lone || (row.cells != usual_cells && source.text()[row.start..].starts_with("# "))
    };
    let after_titles = rows.iter().position(|row| !is_title(row));
    let after_notes = rows
        .iter()
        .position(|row| row.extent >= extent)
        .filter(|&at| rows[at].follows_gap);
    // What is skipped must be the smaller part, or a stray wide row would hide the table above it.
    let is_plausible = |&at: &usize| {
        let below = &rows[at..];
        below.len() > 1
            && 2 * below.iter().filter(|row| row.cells == usual_cells).count() > below.len()
    };
    let after_notes = after_notes.filter(|&at| rows[..at].iter().all(|row| row.filled <= 2));
    after_notes
        .or(after_titles)
        .filter(is_plausible)
        .map_or(first.start, |at| rows[at].start)
}

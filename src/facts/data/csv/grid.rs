//! Sorts the cells under their column names, and refuses rows that do not fit.

use std::collections::HashSet;

use super::column::Column;
use super::records::{Record, Records};
use crate::base::diagnostic::{Code, Diagnostic, count};
use crate::base::source::Source;
use crate::facts::data::brief;

/// Each row of facts holds every column's name, so a small file can ask for much.
const MEMORY: usize = 2 << 30;
const BYTES_PER_ROW: usize = 160;
const BYTES_PER_CELL: usize = 136;

/// The named columns, at least one and all of one length. `records` starts at the header.
pub(super) fn columns(
    source: &Source,
    mut records: Records<'_>,
) -> Result<Vec<Column>, Diagnostic> {
    let header = records
        .find(|record| !record.as_ref().is_ok_and(|row| row.filled() == 0))
        .unwrap_or_else(|| {
            Err(Diagnostic::error(Code::Data, "this file holds no table")
                .at(source, 0..0)
                .hint("write the names of the columns in the first row, and the values below them"))
        })?;
    let mut columns = named_columns(source, &header)?;
    let row_bytes = BYTES_PER_ROW
        + columns
            .iter()
            .map(|column| BYTES_PER_CELL + column.name.len())
            .sum::<usize>();
    let mut widths = [header.cells.len(), header.extent(), 0];
    let (mut follows_gap, mut note) = (false, None);
    for record in records {
        let row = record?;
        if row.filled() == 0 {
            follows_gap = true;
            continue;
        }
        let rows = columns[0].cells.len();
        if rows == MEMORY / row_bytes {
            return Err(too_large(rows).at(source, row.span));
        }
        // Some programs end each row but the header with a separator.
        if rows == 0 && row.extent() <= header.extent() {
            widths[2] = row.cells.len().max(header.extent());
        }
        check_row(source, &header, &row, &widths)?;
        let is_lone = row.filled() == 1 && columns.len() > 1;
        note = if is_lone {
            note.or((follows_gap && rows > 0).then(|| row.span.clone()))
        } else {
            None
        };
        follows_gap = false;
        let named = row
            .cells
            .iter()
            .zip(&header.cells)
            .filter(|(_, heading)| !heading.is_empty());
        columns
            .iter_mut()
            .zip(named)
            .for_each(|(column, (cell, _))| column.cells.push(*cell));
    }
    match note {
        None => Ok(columns),
        Some(span) => Err(Diagnostic::error(
            Code::Data,
            "this looks like a note under the table, not a row of it",
        )
        .at(source, span)
        .hint("delete it; if it is a row, delete the empty row above it")),
    }
}

fn named_columns(source: &Source, header: &Record) -> Result<Vec<Column>, Diagnostic> {
    let mut seen = HashSet::new();
    let headings = header.cells.iter().filter(|cell| !cell.is_empty());
    headings
        .map(|&heading| {
            // A name may be wrapped inside its cell.
            let name = heading.text(source).split_whitespace().collect::<Vec<_>>().join(" ");
            if !seen.insert(name.clone()) {
                return Err(Diagnostic::error(Code::Data, format!("two columns are named `{}`", brief(&name)))
                    .at(source, heading.span())
                    .hint("rename one of the two; the first row of the table must hold the names of its columns"));
            }
            Ok(Column { name, heading, cells: Vec::new() })
        })
        .collect()
}

fn check_row(
    source: &Source,
    header: &Record,
    row: &Record,
    widths: &[usize],
) -> Result<(), Diagnostic> {
    let header_line = || source.place(header.span.clone()).line;
    if !widths.contains(&row.cells.len()) {
        let (found, named) = (
            count(row.cells.len(), "cell"),
            count(header.extent(), "column"),
        );
        let remedy = if row.cells.len() < header.extent() {
            "add a separator for each empty cell, or delete the row if it is a note"
        } else {
            "put quotes around a cell that holds the separator; if that line is a title, delete it"
        };
        return Err(Diagnostic::error(
            Code::Data,
            format!(
                "this row has {found}, but line {} names {named}",
                header_line()
            ),
        )
        .at(source, row.span.clone())
        .hint(remedy));
    }
    let pairs = || {
        row.cells
            .iter()
            .enumerate()
            .map(|(index, cell)| (index, cell, header.cells.get(index)))
    };
    let unnamed = pairs()
        .find(|(_, cell, heading)| !cell.is_empty() && heading.is_none_or(|name| name.is_empty()));
    if let Some((index, cell, _)) = unnamed {
        let message = format!(
            "`{}` is in column {}, which has no name",
            brief(&cell.text(source)),
            index + 1
        );
        return Err(Diagnostic::error(Code::Data, message)
            .at(source, cell.span())
            .hint(format!(
                "name the column on line {}, or delete that line if it is a title",
                header_line()
            )));
    }
    let repeats = pairs().all(|(_, cell, heading)| {
        heading.is_none_or(|name| name.text(source) == cell.text(source))
    });
    if repeats && header.filled() > 1 {
        return Err(
            Diagnostic::error(Code::Data, "this row repeats the names of the columns")
                .at(source, row.span.clone())
                .hint("delete it"),
        );
    }
    Ok(())
}

fn too_large(rows: usize) -> Diagnostic {
    let limit = MEMORY >> 30;
    Diagnostic::error(
        Code::Limit,
        format!("after {rows} rows, this table is past the limit of {limit} GiB of memory"),
    )
    .hint("leave out the columns that no page uses, or sum the rows up with a command")
}

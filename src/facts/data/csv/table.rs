//! Sorts the cells under the names of their columns, and refuses rows that do not fit.

use std::collections::HashSet;

use super::column::Column;
use super::header::names_columns;
use super::records::{Cell, Row, rows};
use super::{Reader, offer};
use crate::base::diagnostic::{Code, Diagnostic, count};
use crate::facts::data::brief;

/// Each row of facts holds every column's name, so a small file can ask for much.
const MEMORY: usize = 2 << 30;
const BYTES_PER_ROW: usize = 160;
const BYTES_PER_CELL: usize = 136;

impl<'a> Reader<'a> {
    /// Reads the header at `start` and the rows below it, without the footer.
    pub(super) fn table(&self, start: usize) -> Result<Vec<Row<'a>>, Diagnostic> {
        let mut table: Vec<Row<'_>> = Vec::new();
        let mut extent = 0;
        for row in rows(self.source, self.delimiter, start..self.source.text().len()) {
            let row = row?;
            if row.cells.is_empty() && table.first().is_none_or(|header| header.width > 1) {
                continue;
            }
            extent = extent.max(row.cells.len());
            let names = table.first().map_or(0, |header| header.span.len());
            if table.len() * (BYTES_PER_ROW + extent * BYTES_PER_CELL + names) > MEMORY {
                let message = format!(
                    "here the table is past the limit of {} GiB of memory",
                    MEMORY >> 30
                );
                let hint =
                    "leave out the columns that no page uses, or sum the rows up with a command";
                return Err(Diagnostic::error(Code::Limit, message)
                    .at(self.source, row.span)
                    .hint(hint));
            }
            table.push(row);
        }
        if self.settings.header == Some(0)
            && let Some(first) = table.first()
        {
            let span = first.span.start..first.span.start;
            table.insert(
                0,
                Row {
                    width: first.width,
                    span,
                    ..Row::default()
                },
            );
        }
        table.truncate(
            table
                .len()
                .saturating_sub(self.settings.footer.unwrap_or(0)),
        );
        match &mut table[..] {
            [] => return Err(self.error(&(start..start), "this file holds no table")
                .hint("it needs a row of names with values below it, which `header` and `footer` must leave in")),
            // R's `write.table` writes no cell above its row numbers.
            [header, first, ..] if first.width == header.width + 1 && self.source.text()[first.span.start..].starts_with("\"1\"") => {
                header.cells.insert(0, Cell::default());
                header.width += 1;
            }
            _ => {}
        }
        Ok(table)
    }

    pub(super) fn check_widths(&self, table: &[Row<'_>]) -> Result<(), Diagnostic> {
        let header = &table[0];
        // Some programs end the header with a delimiter, and some every other row.
        let usual = table
            .get(1)
            .map_or(0, |row| row.width.max(header.cells.len()));
        let fits = |row: &Row<'_>| {
            [header.width, header.cells.len(), usual].contains(&row.width)
                && row.cells.len() <= header.width
        };
        let Some(at) = table.iter().position(|row| !fits(row)) else {
            return Ok(());
        };
        let row = &table[at];
        let (found, named) = (count(row.width, "cell"), count(header.width, "column"));
        let error = self.error(
            &row.span,
            format!(
                "this row has {found}, but line {} names {named}",
                self.line(header)
            ),
        );
        let mut hint = "give each row a cell for each column, with quotes around a cell that holds the delimiter".to_owned();
        let mut settings = Vec::new();
        if let Some(lower) = (1..table.len().min(50))
            .find(|&at| table[at].width > header.width && names_columns(&table[at..]))
        {
            settings.push(format!(
                "`header = {}` if that line names the columns",
                self.line(&table[lower])
            ));
        }
        if at > 1 && (row.follows_gap || !table[at..].iter().any(fits)) {
            settings.push(self.footer(table, at));
        }
        if header.width == 1 {
            settings.push(format!(
                "`header = {}`{} if there is one column",
                self.line(header),
                self.one_column(header)
            ));
        }
        if !settings.is_empty() {
            hint = format!("{}; otherwise {hint}", offer(&settings.join(", or ")));
        }
        Err(error.hint(hint))
    }

    /// Names the columns, and leaves out those that have neither a name nor a value.
    pub(super) fn columns<'t>(&self, table: &'t [Row<'t>]) -> Result<Vec<Column<'t>>, Diagnostic> {
        let (header, rows) = (&table[0], &table[1..]);
        let mut columns = Vec::new();
        let mut names = HashSet::new();
        for index in 0..table.iter().map(|row| row.cells.len()).max().unwrap_or(0) {
            // A name may be wrapped inside its cell.
            let mut name = header
                .text(index)
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ");
            if name.is_empty() {
                if rows.iter().all(|row| row.text(index).is_empty()) {
                    continue;
                }
                name = format!("column{}", index + 1);
            }
            while !names.insert(name.clone()) {
                if self.settings.header.is_none() {
                    let renamed = brief(&format!("{name}_{}", index + 1));
                    let hint = offer(&format!(
                        "`header = {}` to call the second `{renamed}`",
                        self.line(header)
                    ));
                    return Err(self
                        .error(
                            &header.span,
                            format!("two columns are named `{}`", brief(&name)),
                        )
                        .hint(hint));
                }
                name += &format!("_{}", index + 1);
            }
            columns.push(Column { name, index, rows });
        }
        Ok(columns)
    }
}

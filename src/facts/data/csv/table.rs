//! Sorts the cells under the names of their columns, and refuses rows that do not fit.

use indexmap::IndexMap;

use super::Reader;
use super::records::{self, Row};
use crate::base::diagnostic::{Code, Diagnostic, count, suggest};
use crate::facts::data::brief;

/// Each row of facts holds every column's name, so a small file can ask for much.
const MEMORY: usize = 2 << 30;
const BYTES_PER_ROW: usize = 160;
const BYTES_PER_CELL: usize = 136;

impl<'a> Reader<'a> {
    pub(super) fn table(&mut self, start: usize) -> Result<Vec<Row<'a>>, Diagnostic> {
        let mut table = Vec::new();
        // Reading stops at a number of rows that is past the limit at any width.
        let most = MEMORY / BYTES_PER_ROW;
        records::read(self.source, self.delimiter, start, most, &mut table)?;
        let top = self.find_header(&table)?;
        let footer = self.settings.footer.unwrap_or(0);
        let end = table.len().saturating_sub(footer);
        if end <= top {
            let hint = "it needs a row of names, which `header` and `footer` must leave in";
            return Err(self.error(&(0..0), "this file holds no table").hint(hint));
        }
        let row_bytes = BYTES_PER_ROW + table[top].width * BYTES_PER_CELL + table[top].span.len();
        if let Some(row) = table.get(MEMORY / row_bytes + 1) {
            let message = "here the table is past the limit of 2 GiB of memory";
            let error = Diagnostic::error(Code::Limit, message).at(self.source, row.span.clone());
            return Err(error.hint("leave out unused columns, or sum the rows up with a command"));
        }
        table.truncate(end);
        table.drain(..top);
        if self.settings.header == Some(0) {
            table.insert(0, Row::default());
            table[0].width = table[1].width;
        }
        // R's `write.table` writes no cell above its row numbers.
        if let [header, first, ..] = &mut table[..]
            && first.width == header.width + 1
            && self.source.text()[first.span.start..].starts_with("\"1\"")
        {
            header.cells.insert(0, "".into());
            header.width += 1;
        }
        Ok(table)
    }

    pub(super) fn check_widths(&self, table: &[Row<'_>]) -> Result<(), Diagnostic> {
        let (header, named) = (&table[0], table[0].cells.len());
        // Some programs end the header with a delimiter, and some every other row.
        let usual = table.get(1).map_or(0, |row| row.width.max(named));
        let fits = |row: &Row<'_>| {
            [header.width, named, usual].contains(&row.width) && row.cells.len() <= header.width
        };
        let Some(at) = table.iter().position(|row| !fits(row)) else {
            return Ok(());
        };
        let (row, line) = (&table[at], self.line(header));
        let (found, named) = (count(row.width, "cell"), count(header.width, "column"));
        let message = format!("this row has {found}, but line {line} names {named}");
        let mend = "give each row all its cells, and quote a cell that holds the delimiter";
        let setting = if header.width == 1 {
            self.keeping(header)
        } else if row.width > header.width {
            self.keeping(row)
        } else if row.follows_gap || !table[at..].iter().any(fits) {
            self.footer(table, at)
        } else {
            return Err(self.error(&row.span, message).hint(mend));
        };
        Err(self.doubt(&row.span, message, &format!("{setting}; otherwise {mend}")))
    }

    /// Gives the place of each column by name, except those with neither a name nor a value.
    pub(super) fn names(&self, table: &[Row<'_>]) -> Result<IndexMap<String, usize>, Diagnostic> {
        let (header, mut names) = (&table[0], IndexMap::new());
        let is_used = |&index: &usize| table.iter().any(|row| !row.text(index).is_empty());
        for index in (0..header.width).filter(is_used) {
            // A name may be wrapped inside its cell.
            let words: Vec<&str> = header.text(index).split_whitespace().collect();
            let mut name = words.join(" ");
            if name.is_empty() {
                name = format!("column{}", index + 1);
            }
            while names.contains_key(&name) {
                if self.settings.header.is_none() {
                    let message = format!("two columns are named `{}`", brief(&name));
                    let (line, place) = (self.line(header), index + 1);
                    let hint = format!("`header = {line}` to add `_{place}` to the second name");
                    return Err(self.doubt(&header.span, message, &hint));
                }
                name += &format!("_{}", index + 1);
            }
            names.insert(name, index);
        }
        let mut text = self.settings.text.iter();
        if let Some(name) = text.find(|name| !names.contains_key(*name)) {
            let message = format!("`text` under [csv] names `{name}`, which is no column here");
            let hint = suggest(name, names.keys().map(String::as_str));
            return Err(self.error(&header.span, message).hint(hint));
        }
        Ok(names)
    }
}

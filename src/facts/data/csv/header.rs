//! Finds the row that names the columns. Only comments and one title are left out without asking.

use std::borrow::Cow;

use regex::Regex;

use super::numeral::{is_missing, is_number};
use super::records::Row;
use super::{Reader, SAMPLE};
use crate::base::diagnostic::Diagnostic;

impl Reader<'_> {
    pub(super) fn find_header(&self, rows: &[Row<'_>]) -> Result<usize, Diagnostic> {
        if self.settings.header.is_some() {
            return Ok(0);
        }
        let comments = self.comments(rows);
        let rows = &rows[comments..rows.len().min(comments + SAMPLE)];
        let extent = rows.iter().map(Row::extent).max().unwrap_or(0);
        // The first column needs no name, since it may be an index.
        let is_used = |&at: &usize| rows.iter().any(|row| !row.text(at).is_empty());
        let used: Vec<usize> = (1..extent).filter(is_used).collect();
        let names_all = |row: &Row<'_>| used.iter().all(|&at| !row.text(at).is_empty());
        let at = rows.iter().position(names_all).unwrap_or(rows.len().min(1));
        let ([first, ..], table @ [header, below @ ..]) = rows.split_at(at) else {
            return Ok(comments);
        };
        // A title has one cell, or two if an empty row sets it apart.
        let is_title =
            |at: usize| rows[at].filled().count() <= 1 + usize::from(rows[at + 1].follows_gap);
        let are_titles = (0..at).all(is_title) && below.first().is_some_and(|row| row.width > 1);
        let is_lone = at == 1 && first.filled().count() == 1;
        if are_titles && is_lone && self.names_numbers(table) == Some(true) {
            return Ok(comments + 1);
        }
        let may_be_name = is_lone && !header.follows_gap && !first.text(0).contains(' ');
        // `name,` is a header above words alone, and a row that is too wide gets its own message.
        let is_name = may_be_name && first.width == 2 && self.numeric_columns(table).count() == 0;
        if is_name || (!are_titles && first.width < header.width) {
            return Ok(comments);
        }
        let lower = self.line(header);
        let message = format!("either this line or line {lower} may name the columns");
        let hint = format!("{}, or `header = {lower}`", self.keeping(first));
        Err(self.doubt(first.span(), message, &hint))
    }

    pub(super) fn keeping(&self, header: &Row<'_>) -> String {
        let line = self.line(header);
        match header.width {
            1 => r#"`delimiter = "\t"` if there is one column"#.into(),
            _ => format!("`header = {line}` if this line has the names"),
        }
    }

    /// Counts the comments at the top. The last may be a header, such as `# of runs,name`.
    fn comments(&self, rows: &[Row<'_>]) -> usize {
        let raw = |row: &Row<'_>| &self.source.text()[row.span()];
        let comment = Regex::new("^#($| |[^,;]* .*, )").expect("the pattern is valid");
        let is_marked = |row: &&Row<'_>| comment.is_match(raw(row));
        let count = rows.iter().take_while(is_marked).count();
        let ([.., last], [next, ..]) = rows.split_at(count) else {
            return 0;
        };
        let is_prose = raw(last).contains(", ") && !raw(next).contains(", ");
        count - usize::from(last.width == next.width && !is_prose)
    }

    pub(super) fn check_header(&self, table: &[Row<'_>]) -> Result<(), Diagnostic> {
        let keep = format!("`header = {}`", self.line(&table[0]));
        if self.names_numbers(table) == Some(false) {
            let message = "this looks like a row of values, but it must name the columns";
            let hint = format!("`header = 0` if no line does, or {keep} if this one does");
            return Err(self.doubt(table[0].span(), message, &hint));
        }
        if let [_, row @ Row { width: 2.., .. }, ..] = table
            && self.settings.skip.is_none()
            && row.filled().all(|text| is_missing(&text))
            && self.numeric_columns(table).count() > 0
        {
            let message = "this row holds no value, and may give the units";
            let hint = format!("`skip = 1` to leave it out, or {keep} to read it as empty values");
            return Err(self.doubt(row.span(), message, &hint));
        }
        Ok(())
    }

    /// Returns whether the first row has a word or years above its numbers, if there are any.
    fn names_numbers(&self, table: &[Row<'_>]) -> Option<bool> {
        let columns = self.numeric_columns(table).map(|(at, _)| at);
        let columns: Vec<usize> = columns
            .filter(|&at| !is_missing(&table[0].text(at)))
            .collect();
        let mut names = columns.iter().map(|&at| table[0].text(at));
        let is_year = |text: Cow<'_, str>| matches!(text.parse(), Ok(1500..2200));
        let below = table[1..].iter().take(SAMPLE);
        let mut cells = below.flat_map(|row| columns.iter().map(|&at| row.text(at)));
        let differs = match columns.len() {
            0 => return None,
            1 => !cells.any(is_year),
            _ => !cells.all(is_year),
        };
        Some((differs && names.clone().all(is_year)) || !names.all(|name| is_number(&name)))
    }
}

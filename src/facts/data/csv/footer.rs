//! Stops at what stands under a table and is no part of it: a note, or a second table.

use super::Reader;
use super::records::Row;
use crate::base::diagnostic::Diagnostic;

impl Reader<'_> {
    pub(super) fn check_footer(&self, table: &[Row<'_>]) -> Result<(), Diagnostic> {
        let (header, last) = (&table[0], table.len() - 1);
        let names: Vec<_> = header.filled().collect();
        if names.len() < 2 {
            return Ok(());
        }
        let repeats = |&at: &usize| table[at].filled().eq(names.iter().map(|name| &**name));
        if let Some(at) = (1..=last).find(repeats) {
            return Err(self.footer_doubt(
                table,
                at,
                "a second table, since it repeats the header",
            ));
        }
        let is_lone = |&at: &usize| table[at].filled().count() == 1;
        let lone = (2..=last).rev().take_while(is_lone);
        match lone.filter(|&at| table[at].follows_gap).last() {
            Some(at) => Err(self.footer_doubt(table, at, "a note under the table")),
            None => Ok(()),
        }
    }

    pub(super) fn footer_doubt(&self, table: &[Row<'_>], at: usize, what: &str) -> Diagnostic {
        let hint = format!("{}, or `footer = 0` if it is data", self.footer(table, at));
        self.doubt(table[at].span(), format!("this looks like {what}"), &hint)
    }

    /// Words the setting that leaves out the rows from `at` on, and any totals just above them.
    pub(super) fn footer(&self, table: &[Row<'_>], at: usize) -> String {
        let at = at - self.totals_above(table, at);
        let rows = table.len() - at + self.settings.footer.unwrap_or(0);
        let line = self.line(&table[at]);
        format!("`footer = {rows}` to end the table above line {line}")
    }
}

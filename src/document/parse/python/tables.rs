//! Tables. A bar within code divides no cells, and every row of the chunk belongs to the table.

use super::{Part, Reader, Row};
use crate::document::parse::line::{self, Line};
use crate::document::tree::{Alignment, Kind};

impl<'a> Reader<'a> {
    pub(super) fn is_table(&self, rows: &[Row<'a>]) -> bool {
        let [head, rule, ..] = rows else {
            return false;
        };
        let is_rule = rule.line.content().chars().all(|c| "|:- \t".contains(c));
        if !is_rule || !head.line.content().contains('|') {
            return false;
        }
        let has_border = has_border(head);
        let columns = self.cells(head, has_border).len();
        columns == self.cells(rule, has_border).len()
            && (columns > 1 || rows.iter().all(self::has_border))
    }

    pub(super) fn table(&mut self, parent: &mut Part<'a>, rows: &[Row<'a>]) -> usize {
        let rows = &rows[..rows.iter().take_while(|row| row.code.is_none()).count()];
        let has_border = has_border(&rows[0]);
        let alignments = self.cells(&rows[1], has_border).into_iter().map(|cell| {
            match (
                cell.content().starts_with(':'),
                cell.content().ends_with(':'),
            ) {
                (true, true) => Alignment::Centre,
                (false, true) => Alignment::End,
                _ => Alignment::Start,
            }
        });
        let alignments = Vec::from_iter(alignments);
        let span = rows[0].line.content_start()..rows[1].end();
        let table = parent.push(Part::node(Kind::Table, span));
        for (index, row) in rows.iter().enumerate().filter(|(index, _)| *index != 1) {
            let is_header = index == 0;
            let kind = if is_header {
                Kind::TableHead
            } else {
                Kind::TableRow
            };
            let end = row.line.span().end;
            let missing = std::iter::repeat(self.line(end..end));
            let cells = self.cells(row, has_border).into_iter().chain(missing);
            let cell = |(&alignment, line)| {
                Part::phrase(
                    Kind::TableCell {
                        alignment,
                        is_header,
                    },
                    line,
                )
            };
            let cells = alignments.iter().zip(cells).map(cell).collect();
            table.push(Part::node(kind, row.line.span())).children = cells;
        }
        rows.len()
    }

    /// The bars at the ends of a row divide nothing if the table `has_border`.
    fn cells(&self, row: &Row<'a>, has_border: bool) -> Vec<Line<'a>> {
        let (text, span) = (row.line.content(), row.line.span());
        let (mut cells, mut from) = (Vec::new(), span.start);
        for bar in line::unquoted(text).filter(|at| text[*at..].starts_with('|')) {
            if bar > 0 || !has_border {
                cells.push(self.line(from..span.start + bar));
            }
            from = span.start + bar + 1;
        }
        if from < span.end || !has_border {
            cells.push(self.line(from..span.end));
        }
        cells
    }
}

fn has_border(row: &Row<'_>) -> bool {
    let text = row.line.content();
    text.starts_with('|') || text.ends_with('|') && !text.ends_with("\\|")
}

//! Tables of printed facts.

use std::fmt::Write;

use crate::base::text::escape;

/// A table of formatted text. The first cell of each row is that row's header.
pub(crate) struct Table {
    pub head: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// `label` names the scrolling region for screen readers.
    pub(crate) fn to_html(&self, label: &str) -> String {
        let is_numeric = |column: usize| {
            let starts_with_digit = |cell: &String| {
                cell.trim_start_matches(['-', '−'])
                    .starts_with(|c: char| c.is_numeric() || c == '–')
            };
            self.rows
                .iter()
                .filter_map(|row| row.get(column))
                .all(starts_with_digit)
        };
        let classes: Vec<&str> = (0..self.head.len())
            .map(|column| {
                if column > 0 && is_numeric(column) {
                    r#" class="number""#
                } else {
                    ""
                }
            })
            .collect();
        let mut html = format!(
            r#"<div class="scroll" role="group" tabindex="0" aria-label="{}"><table><thead><tr>"#,
            escape(label)
        );
        for (cell, class) in self.head.iter().zip(&classes) {
            let _ = match cell.is_empty() {
                true => write!(html, "<td></td>"),
                false => write!(html, r#"<th scope="col"{class}>{}</th>"#, escape(cell)),
            };
        }
        html.push_str("</tr></thead><tbody>");
        for row in &self.rows {
            html.push_str("<tr>");
            for (column, (cell, class)) in row.iter().zip(&classes).enumerate() {
                let _ = match column {
                    0 => write!(html, r#"<th scope="row">{}</th>"#, escape(cell)),
                    _ => write!(html, "<td{class}>{}</td>", escape(cell)),
                };
            }
            html.push_str("</tr>");
        }
        html + "</tbody></table></div>"
    }
}

//! Writes the markup of figures, tables and cards.

use std::fmt::Write;

use super::body::Writer;
use super::unbroken;
use crate::base::text::escape;
use crate::document::Exhibit;
use crate::figure::{Figure, Table};
use crate::resolve::{Element, Resolution, plain_text};

impl Writer<'_> {
    pub(super) fn exhibit(&mut self, exhibit: &Exhibit, element: &Element<'_>) {
        let title = plain_text(&element.children);
        self.body.may_be_wide |= matches!(element.resolution, Resolution::Table(_));
        let html = match &element.resolution {
            Resolution::Figure(figure) => Ok(figure.to_html(&title)),
            Resolution::Table(table) => Ok(table.to_html(&title)),
            Resolution::Card {
                card,
                number,
                has_script,
            } => self.card(&exhibit.name, card, *number, *has_script),
            _ => Ok(String::new()),
        };
        match html {
            Ok(html) => {
                write!(self, r#"<figure class="{}-frame">"#, exhibit.kind.name());
                self.exhibit_anchors(exhibit);
                self.push(&html);
            }
            Err(error) => self.report.push(element.node.location.mark(error)),
        }
        self.push("<figcaption>");
        self.exhibit_number(exhibit);
        self.wrap("", &element.children, "</figcaption></figure>");
    }
}

/// Opens a table in a region that scrolls. `label` names the region for screen readers.
pub(super) fn table_opening(label: &str) -> String {
    format!(
        r#"<div class="scroll" role="group" tabindex="0" aria-label="{}"><table>"#,
        escape(label)
    )
}

impl Figure {
    /// Returns the legend and the panels. `title` names the panels that have no heading.
    pub(crate) fn to_html(&self, title: &str) -> String {
        let mut html = String::new();
        if !self.legend.is_empty() {
            html.push_str(r#"<ul class="legend">"#);
            for key in &self.legend {
                let (ink, hollow) = (key.ink.class(), if key.hollow { " hollow" } else { "" });
                let swatch = match &key.sample {
                    Some(sample) => sample.to_decoration(),
                    None => format!(r#"<span class="swatch {ink}{hollow}"></span>"#),
                };
                let _ = write!(html, "<li>{swatch}{}</li>", escape(&key.label));
            }
            html.push_str("</ul>");
        }
        html.push_str(r#"<div class="panels">"#);
        for panel in &self.panels {
            // Several panels share the width of the text.
            let wide = panel.wide.as_ref().filter(|_| self.panels.len() == 1);
            let size = match wide {
                Some(_) => " chart",
                None if panel.svg.is_small() => " small",
                None => "",
            };
            let _ = write!(html, r#"<div class="panel{size}">"#);
            if let Some(heading) = &panel.heading {
                let _ = write!(html, r#"<p class="panel-heading">{}</p>"#, escape(heading));
            }
            let title = panel.heading.as_deref().unwrap_or(title);
            html += &panel.svg.to_html(title, &panel.description);
            if let Some(wide) = wide {
                let wide = wide.to_html(title, &panel.description);
                let _ = write!(html, r#"<div class="wide" hidden>{wide}</div>"#);
            }
            html.push_str("</div>");
        }
        html + "</div>"
    }
}

impl Table {
    /// Returns the table in a scrolling region, which `label` names for screen readers.
    pub(crate) fn to_html(&self, label: &str) -> String {
        let class_of = |column| {
            if column > 0 && self.is_numeric(column) {
                r#" class="number""#
            } else {
                ""
            }
        };
        let classes: Vec<&str> = (0..self.head.len()).map(class_of).collect();
        let mut html = table_opening(label) + "<thead><tr>";
        for (cell, class) in self.head.iter().zip(&classes) {
            if cell.is_empty() {
                html.push_str("<td></td>");
            } else {
                let _ = write!(html, r#"<th scope="col"{class}>{}</th>"#, escape(cell));
            }
        }
        html.push_str("</tr></thead><tbody>");
        for row in &self.rows {
            html.push_str("<tr>");
            for (column, (cell, class)) in row.iter().zip(&classes).enumerate() {
                let _ = match column {
                    0 => write!(html, r#"<th scope="row">{}</th>"#, unbroken::to_html(cell)),
                    _ => write!(html, "<td{class}>{}</td>", unbroken::to_html(cell)),
                };
            }
            html.push_str("</tr>");
        }
        html + "</tbody></table></div>"
    }

    /// Tells whether every cell of a column is a number, or the dash of an empty value.
    fn is_numeric(&self, column: usize) -> bool {
        let mut cells = self.rows.iter().filter_map(|row| row.get(column));
        cells.all(|cell| {
            cell.trim_start_matches(['-', '−'])
                .starts_with(|c: char| c.is_numeric() || c == '–')
        })
    }
}

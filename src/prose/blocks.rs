//! Tables and footnotes, whose stock HTML has inline styles and no way back.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use indexmap::IndexMap;
use pulldown_cmark::{Alignment, Tag, TagEnd};

use super::builder::Builder;
use super::{Fragment, Hole};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;

#[derive(Default)]
pub(super) struct TableWriter {
    alignments: Vec<Alignment>,
    column: usize,
    in_head: bool,
}

impl TableWriter {
    pub(super) fn start(&mut self, alignments: &[Alignment], label: &str) -> String {
        self.alignments = alignments.to_vec();
        format!(r#"<div class="scroll" role="group" tabindex="0" aria-label="{label}"><table>"#)
    }

    pub(super) fn open(&mut self, tag: &Tag<'_>) -> &'static str {
        if *tag != Tag::TableCell {
            (self.column, self.in_head) = (0, *tag == Tag::TableHead);
            return if self.in_head { "<thead><tr>" } else { "<tr>" };
        }
        self.column += 1;
        match (self.in_head, self.alignments.get(self.column - 1)) {
            (true, Some(Alignment::Right)) => r#"<th class="number">"#,
            (true, Some(Alignment::Center)) => r#"<th class="centred">"#,
            (true, _) => "<th>",
            (false, Some(Alignment::Right)) => r#"<td class="number">"#,
            (false, Some(Alignment::Center)) => r#"<td class="centred">"#,
            (false, _) => "<td>",
        }
    }

    pub(super) fn close(&self, end: TagEnd) -> &'static str {
        match end {
            TagEnd::TableCell if self.in_head => "</th>",
            TagEnd::TableCell => "</td>",
            TagEnd::TableHead => "</tr></thead><tbody>\n",
            TagEnd::TableRow => "</tr>\n",
            _ => "</tbody></table></div>\n",
        }
    }
}

#[derive(Default)]
pub(super) struct Footnotes {
    /// How often each label is referred to, in the order of the first references.
    references: IndexMap<String, usize>,
    texts: HashMap<String, Footnote>,
}

pub(super) struct Footnote {
    pub text: Fragment,
    pub span: Span,
    pub holes: Range<usize>,
}

impl Footnotes {
    pub(super) fn reference(&mut self, label: &str, ids: &mut HashSet<String>) -> String {
        let entry = self.references.entry(label.to_lowercase());
        let number = entry.index() + 1;
        let times = entry.and_modify(|times| *times += 1).or_insert(1);
        ids.extend([format!("fn:{number}"), format!("fnref:{number}:{times}")]);
        format!(
            r##"<sup class="footnote" id="fnref:{number}:{times}"><a href="#fn:{number}" role="doc-noteref">{number}</a></sup>"##
        )
    }

    pub(super) fn define(&mut self, builder: &mut Builder<'_>, label: &str, footnote: Footnote) {
        let span = footnote.span.clone();
        if self.texts.insert(label.to_lowercase(), footnote).is_some() {
            builder.complain(
                Diagnostic::error(
                    Code::Footnote,
                    format!("the footnote `{label}` is written twice"),
                )
                .hint("rename one"),
                span,
            );
        }
    }

    pub(super) fn finish(mut self, builder: &mut Builder<'_>) -> String {
        let mut html = String::new();
        for (number, label) in (1..).zip(self.references.keys()) {
            let Some(Footnote {
                text: Fragment(text),
                span,
                ..
            }) = self.texts.remove(label)
            else {
                continue;
            };
            let back = builder.hole(Hole::Word("footnote_back"), span);
            let link = format!(
                r##" <a href="#fnref:{number}:1" role="doc-backlink" aria-label="{back}">↑</a>"##
            );
            let text = text.strip_suffix("</p>\n").map_or_else(
                || format!("{text}{link}"),
                |open| format!("{open}{link}</p>"),
            );
            html += &format!("<li id=\"fn:{number}\">{text}</li>\n");
        }
        for (label, Footnote { span, holes, .. }) in self.texts {
            builder.document.holes[holes]
                .iter_mut()
                .for_each(|(hole, _)| *hole = Hole::Unused);
            let warning = Diagnostic::warning(
                Code::Footnote,
                format!("nothing refers to the footnote `{label}`, so it is left out"),
            );
            builder.complain(
                warning.hint(format!(
                    "write `[^{label}]` in the text, or delete the footnote"
                )),
                span,
            );
        }
        if html.is_empty() {
            html
        } else {
            format!(
                "<section class=\"footnotes\" role=\"doc-endnotes\"><ol>\n{html}</ol></section>\n"
            )
        }
    }
}

//! Puts the text of other files in place of includes: as Markdown in prose, and as it is in a code block.

use std::sync::Arc;

use super::{Context, line, scanner};
use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::source::Span;
use crate::document::source::{Directive, PageParts, Spliced, lines};
use crate::document::tree::{Excerpt, Location};
use crate::files::strip_ending;

impl Context<'_> {
    /// Returns `text` with the includes outside its code expanded.
    pub(super) fn with_includes(&mut self, text: Spliced) -> Spliced {
        let dialect = self.options.dialect;
        if !dialect.may_include(&text.text) {
            return text;
        }
        let (mut expanded, mut copied) = (Spliced::default(), 0);
        for prose in scanner::prose_lines(&text.text, dialect) {
            let line = &text.text[prose.clone()];
            if !dialect.may_include(line) {
                continue;
            }
            for directive in line::unquoted(line).filter_map(|at| dialect.include_at(line, at)) {
                let span = prose.start + directive.span.start..prose.start + directive.span.end;
                // The text of a fact comes in later, in `Document::include_texts`.
                if span.start < copied || directive.path.starts_with('@') {
                    continue;
                }
                expanded.push_part(&text, copied..span.start);
                copied = span.end;
                let location = text.locate(span);
                let index = self.includes.done.len();
                let prefix = continuation(&text.text[..prose.start]);
                if let Some(included) = self.include(&directive, &location, &prefix, true) {
                    expanded.push_part(&included, 0..included.text.len());
                    if self.includes.open.is_empty() {
                        let piece = |span: Span| {
                            (
                                included.text[span.clone()].to_owned(),
                                included.locate(span),
                            )
                        };
                        let pieces = included.pieces(0..included.text.len());
                        self.includes.done[index].text = pieces.map(piece).collect();
                    }
                }
                if self.includes.are_past_limit() {
                    return Spliced::default();
                }
            }
        }
        expanded.push_part(&text, copied..text.text.len());
        expanded
    }

    /// Returns code without the backslash that escapes a directive. A block also gets its includes expanded.
    pub(super) fn code(&mut self, written: Excerpt<'_>, is_block: bool) -> String {
        let (text, dialect) = (written.text, self.options.dialect);
        if !dialect.may_include(text) && !text.contains("\\{{#") {
            return text.to_owned();
        }
        let (mut code, mut copied) = (String::new(), 0);
        for (_, span) in lines(text) {
            let line = text[span.clone()].trim_end_matches('\n');
            let indent = &line[..line.len() - line.trim_start().len()];
            for (at, _) in line.char_indices() {
                let (start, is_escaped) = (span.start + at, line[..at].ends_with('\\'));
                if start < copied || self.includes.are_past_limit() {
                    continue;
                }
                if is_escaped && dialect.takes_escape(line, at) {
                    code += &text[copied..start - 1];
                    copied = start;
                } else if is_block && let Some(directive) = dialect.include_at(line, at) {
                    let location = written.after(span.start).locate(directive.span.clone());
                    code += &text[copied..start];
                    if directive.path.starts_with('@') {
                        code.extend(["{{ ", directive.path, " }}"]);
                    } else if let Some(included) =
                        self.include(&directive, &location, indent, false)
                    {
                        code += &included.text;
                    }
                    copied = span.start + directive.span.end;
                }
            }
        }
        code + &text[copied..]
    }

    /// Returns what a directive stands for, with `prefix` before each line but the first, or reports why not.
    fn include(
        &mut self,
        directive: &Directive<'_>,
        location: &Location,
        prefix: &str,
        is_prose: bool,
    ) -> Option<Spliced> {
        let indented = self.load(directive, location, is_prose).and_then(|text| {
            // The line break after the directive ends the last line.
            let lines = text.text.strip_suffix('\n').unwrap_or(&text.text);
            self.includes
                .spend(lines.matches('\n').count() * prefix.len())?;
            let (mut indented, mut start) = (Spliced::default(), 0);
            for (end, _) in lines.match_indices('\n').filter(|_| !prefix.is_empty()) {
                indented.push_part(&text, start..end + 1);
                start = end + 1;
                indented.push_stand_in(prefix, text.locate(start..start));
            }
            indented.push_part(&text, start..lines.len());
            Ok(indented)
        });
        self.report
            .keep(indented.map_err(|error| location.mark(error)))
    }

    /// Prose loses its front matter, and may include further files. A listing is shown as it is.
    fn load(
        &mut self,
        directive: &Directive<'_>,
        location: &Location,
        is_prose: bool,
    ) -> Result<Spliced, Diagnostic> {
        let file =
            Arc::new(
                self.includes
                    .load(self.options.loader, directive, location, !is_prose)?,
            );
        let is_markdown = strip_ending(file.path(), &["md", "markdown"]).is_some();
        let mut warnings = Vec::new();
        let spans = match is_prose && is_markdown && directive.part.is_empty() {
            true => vec![PageParts::of(&file, &mut Vec::new()).body],
            false => (self.options.dialect.select)(&file, directive, &mut warnings)?,
        };
        self.report
            .extend(warnings.into_iter().map(|it| location.mark(it)));
        let mut text = Spliced::default();
        for span in spans {
            text.push_file(&Location::new(&file, span));
        }
        if is_prose {
            self.includes.enter(file.path(), directive.part)?;
            text = self.with_includes(text);
            self.includes.open.pop();
        }
        Ok(text)
    }
}

/// Returns the prefix that keeps further lines in the quotes and lists of the line that `before` ends in.
fn continuation(before: &str) -> String {
    let prefix = before.rsplit('\n').next().unwrap_or_default();
    let blank = |c| if matches!(c, '>' | '\t') { c } else { ' ' };
    prefix.chars().map(blank).collect()
}

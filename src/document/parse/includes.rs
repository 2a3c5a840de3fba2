//! Puts the text of other files in place of includes: as Markdown in prose, and as it is in a code block.

use std::sync::Arc;

use super::{Context, line, scanner};
use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::source::Source;
use crate::document::dialect::fences::HIDDEN;
use crate::document::source::{Directive, Includer, PageParts, Spliced, is_markdown, lines};
use crate::document::tree::{Excerpt, Location};
use crate::files::as_prose;

impl Context<'_> {
    /// Returns a page's text after the dialect's preprocessors, and with the includes outside its code expanded.
    pub(super) fn prepared(&mut self, mut text: Spliced, page: &Arc<Source>) -> Spliced {
        for preprocess in &self.options.dialect.preprocessors {
            text = preprocess(text, page, &mut self.includer());
        }
        match self.includes.are_past_limit() {
            true => Spliced::default(),
            false => self.with_includes(text, false),
        }
    }

    fn includer(&mut self) -> Includer<'_> {
        Includer {
            loader: self.options.loader,
            includes: &mut self.includes,
            report: &mut self.report,
        }
    }

    /// In the text of a snippet, further snippets are expanded already.
    fn with_includes(&mut self, text: Spliced, is_snippet: bool) -> Spliced {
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
            let onwards = &text.text[prose.start..];
            for directive in line::unquoted(line).filter_map(|at| dialect.include_at(onwards, at)) {
                let span = prose.start + directive.span.start..prose.start + directive.span.end;
                // The text of a fact comes in later, in `Document::include_texts`.
                if span.start < copied
                    || directive.path.starts_with('@')
                    || (is_snippet && directive.expand.is_some())
                {
                    continue;
                }
                expanded.push_part(&text, copied..span.start);
                copied = span.end;
                let (index, written) = (self.includes.done.len(), text.part(span));
                let prefix = continuation(&text.text[..prose.start]);
                let included = self.include(&directive, &written, &prefix, true);
                expanded.push_part(&included, 0..included.text.len());
                self.includes
                    .record(index, &written.locate(0..written.text.len()), &included);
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
                } else if is_block
                    && let Some(mut directive) = dialect.include_at(&text[span.start..], at)
                {
                    code += &text[copied..start];
                    if directive.path.starts_with('@') {
                        code.extend(["{{ ", directive.path, " }}"]);
                    } else {
                        let (own, mut traced) = (
                            written.after(span.start).part(directive.span.clone()),
                            Spliced::default(),
                        );
                        traced.push_traced(own.text, &own.location());
                        directive.shows_rest = directive.joins_parts;
                        code += &self.include(&directive, &traced, indent, false).text;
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
        written: &Spliced,
        prefix: &str,
        is_prose: bool,
    ) -> Spliced {
        let location = written.locate(0..written.text.len());
        let mut text = match directive.expand {
            Some(expand) => expand(written, is_prose, &mut self.includer()),
            None => {
                let text = self.load(directive, &location, is_prose);
                self.report
                    .keep(text.map_err(|error| location.mark(error)))
                    .unwrap_or_default()
            }
        };
        if is_prose && directive.expand.is_some() {
            text = self.with_includes(text, true);
        }
        self.includer()
            .indented(&text.without_last_break(), prefix, &location)
    }

    /// Prose loses its front matter, and may include further files. A listing is shown as it is.
    fn load(
        &mut self,
        directive: &Directive<'_>,
        location: &Location,
        is_prose: bool,
    ) -> Result<Spliced, Diagnostic> {
        let file = self
            .includes
            .load(self.options.loader, directive, location, !is_prose)?;
        let file = Arc::new(if is_prose { as_prose(file)? } else { file });
        let mut warnings = Vec::new();
        let spans = match is_prose && is_markdown(file.path()) && directive.part.is_empty() {
            true => vec![(PageParts::of(&file, &mut Vec::new()).body, true)],
            false => (self.options.dialect.select)(&file, directive, &mut warnings)?,
        };
        self.report
            .extend(warnings.into_iter().map(|it| location.mark(it)));
        let mut text = Spliced::default();
        for (span, is_asked_for) in spans.into_iter().filter(|it| it.1 || directive.shows_rest) {
            text.push_stand_in(if is_asked_for { "" } else { HIDDEN }, location.clone());
            text.push_file(&Location::new(&file, span));
        }
        if is_prose {
            self.includes.enter(file.path(), directive.part)?;
            text = self.with_includes(text, false);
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

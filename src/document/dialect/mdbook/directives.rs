//! Carries out `{{#include}}`, `{{#rustdoc_include}}`, `{{#playground}}` and `{{#title}}`.
//!
//! As in mdBook, this works on a chapter's text before it is Markdown, so it holds in code too, and a preprocessor
//! or a translation sees the result. Only `\{{#include}}` stays as it is, without its backslash.

use std::sync::{Arc, LazyLock};

use regex::Regex;

use super::parts::{ANCHORS, Part};
use crate::base::diagnostic::{Code, Diagnostic, Severity};
use crate::base::source::Source;
use crate::document::source::{Directive, Includes, Loader, Spliced, is_markdown};
use crate::document::tree::Location;
use crate::files::as_prose;

static DIRECTIVE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\\\{\{#.*\}\}|\{\{\s*#(?<name>\w+)\s+(?<argument>[^}]+)\}\}")
        .expect("the pattern is valid")
});

/// Returns a chapter with its directives carried out, and the title that one of them gives.
///
/// mdBook builds a book whose include fails, so that is only a warning.
pub(crate) fn expand(
    chapter: Source,
    loader: &dyn Loader,
    report: &mut Vec<Diagnostic>,
) -> (Source, Option<String>) {
    if !chapter.text().contains("{{") {
        return (chapter, None);
    }
    let (chapter, mut text) = (Arc::new(chapter), Spliced::default());
    text.push_file(&Location::new(&chapter, 0..chapter.text().len()));
    let mut expander = Expander {
        loader,
        includes: Includes::default(),
        title: None,
        report,
    };
    (
        expander.expand(&text).into_source(chapter.path()),
        expander.title,
    )
}

struct Expander<'a> {
    loader: &'a dyn Loader,
    includes: Includes,
    title: Option<String>,
    report: &'a mut Vec<Diagnostic>,
}

impl Expander<'_> {
    fn expand(&mut self, text: &Spliced) -> Spliced {
        let (mut expanded, mut copied) = (Spliced::default(), 0);
        for found in DIRECTIVE.captures_iter(&text.text) {
            let span = found.get_match().range();
            expanded.push_part(text, copied..span.start);
            copied = span.start;
            let part = |name| found.name(name).map_or("", |it| it.as_str().trim());
            match part("name") {
                _ if self.includes.are_past_limit() => break,
                "" => copied += 1,
                // A module's text is included later, as in every dialect.
                "include" if part("argument").starts_with('@') => {}
                "title" => (self.title, copied) = (Some(part("argument").to_owned()), span.end),
                name @ ("include" | "rustdoc_include" | "playground" | "playpen") => {
                    let location = text.locate(span.clone());
                    let inserted = self.include(name, part("argument"), &location);
                    match inserted
                        .and_then(|inserted| self.append(&inserted, &location, &mut expanded))
                    {
                        Ok(()) => copied = span.end,
                        Err(error) => self.tell(error, &location),
                    }
                }
                // This one is left for a preprocessor.
                _ => {}
            }
        }
        expanded.push_part(text, copied..text.text.len());
        expanded
    }

    fn tell(&mut self, fault: Diagnostic, location: &Location) {
        let severity = match fault.0.code {
            Code::Limit | Code::OutsideSite => Severity::Error,
            _ => Severity::Warning,
        };
        self.report
            .push(location.mark(fault.with_severity(severity)));
    }

    /// Each further line starts as the directive's own line does, which keeps it in its list or quote.
    fn append(
        &mut self,
        inserted: &Spliced,
        location: &Location,
        text: &mut Spliced,
    ) -> Result<(), Diagnostic> {
        let prefix = text.text.rsplit('\n').next().unwrap_or_default().to_owned();
        let lines = self
            .includes
            .indented(&inserted.without_last_break(), &prefix, location)?;
        text.push_part(&lines, 0..lines.text.len());
        Ok(())
    }

    fn include(
        &mut self,
        name: &str,
        argument: &str,
        location: &Location,
    ) -> Result<Spliced, Diagnostic> {
        let (path, flags) = argument
            .split_once(char::is_whitespace)
            .unwrap_or((argument, ""));
        let (is_playground, mut directive) = (name.starts_with("play"), Directive::new(0..0, path));
        directive.joins_parts = name == "rustdoc_include";
        let file = self
            .includes
            .load(Some(self.loader), &directive, location, true)?;
        let file = Arc::new(if is_markdown(file.path()) {
            as_prose(file)?
        } else {
            file
        });
        let Part {
            lines,
            fault,
            is_open,
        } = Part::of(&file, &directive, &[ANCHORS]);
        if let Some(fault) = fault.filter(|_| !is_open) {
            self.tell(fault, location);
        }
        let mut text = Spliced::default();
        if is_playground {
            let words = Vec::from_iter(["rust"].into_iter().chain(flags.split_whitespace()));
            text.push_stand_in(&format!("```{}\n", words.join(",")), location.clone());
        }
        for (line, is_inside) in lines
            .into_iter()
            .filter(|(_, is_inside)| *is_inside || directive.joins_parts)
        {
            // The rest of the file becomes hidden lines.
            text.push_stand_in(if is_inside { "" } else { "# " }, location.clone());
            text.push_file(&Location::new(&file, line));
        }
        if is_playground {
            text.push_stand_in(
                if text.text.ends_with('\n') {
                    "```"
                } else {
                    "\n```"
                },
                location.clone(),
            );
        }
        self.includes.enter(file.path(), directive.part)?;
        let text = self.expand(&text);
        self.includes.open.pop();
        Ok(text)
    }
}

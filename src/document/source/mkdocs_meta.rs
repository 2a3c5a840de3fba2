//! What MkDocs reads at the top of a page: any keys at all, and lines such as `author: Ada` with no `---` around them.
//! A chapter of a book is read in much the same way.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use super::{PageParts, lines};
use crate::base::diagnostic::{Code, Diagnostic, Severity};
use crate::base::source::Source;
use crate::document::tree::FrontMatter;

impl PageParts {
    /// Like `read_front_matter`, but a key that we do not carry out gets only a note, unless text is lost with it.
    ///
    /// MkDocs knows no drafts, but for the posts of Material's blog.
    pub(crate) fn read_as_mkdocs(
        &mut self,
        source: &Source,
        is_post: bool,
        report: &mut Vec<Diagnostic>,
    ) -> FrontMatter {
        let reported = report.len();
        let mut front = match self.front {
            Some(_) => self.read_keys(source, true, report),
            None => self.take_bare_keys(source),
        };
        if let Some(fault) = report
            .get_mut(reported)
            .filter(|it| it.0.code == Code::Syntax)
            && self.is_yaml
            && is_text_to_mkdocs(&source.text()[front.span.clone()])
        {
            fault.0.message += "; the block is shown as text";
            (self.front, self.body) = (None, 0..source.text().len());
            return FrontMatter::default();
        }
        if front.unknown_keys.iter().any(|key| key == "search") {
            let all: Value =
                serde_saphyr::from_str(&source.text()[front.span.clone()]).unwrap_or_default();
            front.is_unsearched = all["search"]["exclude"] == true;
            let is_all = all["search"]
                .as_object()
                .is_some_and(|it| it.keys().all(|key| key == "exclude"));
            front.unknown_keys.retain(|key| key != "search" || !is_all);
        }
        if !is_post {
            publish_draft(&mut front, source, "list it under `draft_docs`", report);
        }
        for key in &front.unknown_keys {
            let found = not_carried_out(key);
            let found = match key.as_str() {
                "template" => {
                    found.hint("the page shows only its own text, without what the template adds")
                }
                _ => found
                    .with_severity(Severity::Note)
                    .hint("no page loses any of its text"),
            };
            report.push(found.at(source, front.find_key(source, key)));
        }
        front
    }

    /// mdBook has no front matter, so a chapter's cannot change what is published.
    pub(crate) fn read_as_mdbook(
        &self,
        source: &Source,
        report: &mut Vec<Diagnostic>,
    ) -> FrontMatter {
        let mut front = self.read_keys(source, true, report);
        publish_draft(&mut front, source, "take it out of the summary", report);
        for key in &front.unknown_keys {
            report.push(not_carried_out(key).at(source, front.find_key(source, key)));
        }
        front
    }

    /// An indented line goes on with the value above it.
    fn take_bare_keys(&mut self, source: &Source) -> FrontMatter {
        static KEY: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"^ {0,3}([A-Za-z0-9_-]+):(.*)").expect("the pattern is valid")
        });
        let (text, mut keys) = (source.text(), Vec::<(&str, String)>::new());
        // Front matter that never ends is text too.
        self.body = 0..text.len();
        for (line, span) in lines(text).take_while(|(line, _)| !line.is_empty()) {
            let written = &text[span.clone()];
            match (
                KEY.captures(written).map(|it| it.extract()),
                keys.last_mut(),
            ) {
                (Some((_, [key, value])), _) => keys.push((key, value.trim().to_owned())),
                (None, Some((_, value)))
                    if written.starts_with("    ") || written.starts_with('\t') =>
                {
                    *value += &format!(" {line}");
                }
                _ => break,
            }
            self.body.start = self.body.start.max(span.end);
        }
        let mut front = FrontMatter::default();
        for (key, value) in keys {
            front.span = 0..self.body.start;
            match key.to_lowercase().as_str() {
                "title" => front.title = Some(value),
                "description" => front.description = Some(value),
                _ => front.unknown_keys.push(key.to_owned()),
            }
        }
        front
    }
}

/// MkDocs leaves in the page what is no YAML at all. It lets a key stand twice.
fn is_text_to_mkdocs(yaml: &str) -> bool {
    serde_saphyr::from_str::<serde::de::IgnoredAny>(yaml)
        .is_err_and(|error| !error.to_string().contains("duplicate"))
}

fn not_carried_out(key: &str) -> Diagnostic {
    Diagnostic::warning(
        Code::UnknownKey,
        format!("the page's `{key}` is not carried out"),
    )
}

fn publish_draft(
    front: &mut FrontMatter,
    source: &Source,
    remedy: &str,
    report: &mut Vec<Diagnostic>,
) {
    if std::mem::take(&mut front.draft) {
        let hint = format!(
            "the page is published, as by the project's own tool; to leave it out, {remedy}"
        );
        report.push(
            not_carried_out("draft")
                .hint(hint)
                .at(source, front.find_key(source, "draft")),
        );
    }
}

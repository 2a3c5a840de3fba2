//! The document under construction, and plain text on its way into it.

use std::sync::Arc;

use indexmap::IndexMap;

use super::{Document, Fragment, FrontMatter, Hole, Kind, Layout, Options, numbers, placeholder};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::{Source, Span};
use crate::base::text::escape;

pub(super) struct Builder<'a> {
    pub document: Document,
    pub options: Options,
    pub report: &'a mut Vec<Diagnostic>,
}

impl<'a> Builder<'a> {
    pub(super) fn new(
        source: Arc<Source>,
        front: FrontMatter,
        layout: &Layout,
        options: Options,
        report: &'a mut Vec<Diagnostic>,
    ) -> Self {
        let document = Document {
            source,
            front: FrontMatter::default(),
            title: None,
            title_id: None,
            summary: Fragment::default(),
            labels: IndexMap::new(),
            claims: IndexMap::new(),
            body: Fragment::default(),
            headings: Vec::new(),
            ids: options
                .reserved_ids
                .iter()
                .map(|id| (*id).to_owned())
                .collect(),
            holes: Vec::new(),
            typed: Vec::new(),
            has_formulas: false,
            formula_styles: String::new(),
        };
        let mut builder = Self {
            document,
            options,
            report,
        };
        if layout.front.is_some() {
            builder.add_front_matter(&front);
        }
        builder.document.front = front;
        builder
    }

    fn add_front_matter(&mut self, front: &FrontMatter) {
        let source = self.document.source.clone();
        let mut phrase = |key: &str, text: &str| {
            // The parsers give no spans, and a value with escapes is not found as it is.
            match source.find(text, front.span.clone()) {
                Some(span) => self.phrase(text, |at| span.start + at),
                None => self.phrase(text, |_| front.find_key(&source, key).start),
            }
        };
        let title = front
            .title
            .as_deref()
            .filter(|title| !title.trim().is_empty())
            .map(|title| phrase("title", title));
        let summary = front
            .summary
            .as_deref()
            .map(|summary| phrase("summary", summary));
        let mut phrases = |texts: &IndexMap<String, String>| {
            texts
                .iter()
                .map(|(key, text)| (key.clone(), phrase(key, text)))
                .collect()
        };
        let claims = phrases(&front.claims);
        let groups = [(Kind::Figure, &front.figures), (Kind::Table, &front.tables)];
        let groups = groups.into_iter().flat_map(|(kind, named)| {
            named
                .iter()
                .map(move |(name, texts)| ((kind, name.clone()), texts))
        });
        self.document.labels = groups
            .map(|(owner, texts)| (owner, phrases(texts)))
            .collect();
        (
            self.document.title,
            self.document.summary,
            self.document.claims,
        ) = (title, summary.unwrap_or_default(), claims);
    }

    /// Text that is not Markdown, where `\{` is the only escape. `offset` maps its bytes to the file's.
    pub(super) fn phrase(&mut self, text: &str, offset: impl Fn(usize) -> usize) -> Fragment {
        Fragment(
            self.text(text, offset, |at| text[..at].ends_with('\\'))
                .replace("\\{", "{"),
        )
    }

    /// Text as HTML, with a hole for each placeholder.
    pub(super) fn text(
        &mut self,
        text: &str,
        offset: impl Fn(usize) -> usize,
        is_escaped: impl Fn(usize) -> bool,
    ) -> String {
        let mut html = String::with_capacity(text.len());
        let mut from = 0;
        for found in placeholder::find(text, is_escaped) {
            self.note_numbers(&text[from..found.span.start], |at| offset(from + at));
            html += &escape(&text[from..found.span.start]);
            let span = offset(found.span.start)..offset(found.span.end - 1) + 1;
            match found.parsed {
                Ok(placeholder) => {
                    placeholder
                        .forms
                        .iter()
                        .for_each(|form| self.note_numbers(form, |_| span.start));
                    html += &self.hole(Hole::Value(placeholder), span);
                }
                Err(error) => self.complain(error, span),
            }
            from = found.span.end;
        }
        self.note_numbers(&text[from..], |at| offset(from + at));
        html + &escape(&text[from..])
    }

    pub(super) fn note_numbers(&mut self, text: &str, offset: impl Fn(usize) -> usize) {
        for span in numbers::find(text) {
            let place = self.on_characters(offset(span.start)..offset(span.end - 1) + 1);
            self.document.typed.push((text[span].to_owned(), place));
        }
    }

    /// The marker that stands for a new hole in a fragment.
    pub(super) fn hole(&mut self, hole: Hole, span: Span) -> String {
        self.document.holes.push((hole, self.on_characters(span)));
        format!("\0{}\0", self.document.holes.len() - 1)
    }

    /// Offsets into text that had entities or escapes are only near the place in the file.
    fn on_characters(&self, span: Span) -> Span {
        let text = self.document.source.text();
        text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end.max(span.start))
    }

    pub(super) fn complain(&mut self, diagnostic: Diagnostic, span: Span) {
        self.report.push(diagnostic.at(&self.document.source, span));
    }
}

//! Makes a page's text from parts of several files, each of which remembers where it came from.

use std::sync::Arc;

use super::outline::{Outline, Place, Role, Unit};
use super::{diff, inline, settings_edit};
use crate::base::ordering::Order as _;
use crate::base::source::{Source, Span};
use crate::document::{Location, Spliced};

#[derive(Clone)]
pub(super) struct Part {
    pub text: String,
    /// Messages about the text point here.
    pub origin: Location,
    /// The index of the group whose segment this is.
    pub group: Option<usize>,
}

pub(super) struct Edit {
    pub span: Span,
    pub parts: Vec<Part>,
}

/// Changes to the file of one outline.
pub(super) struct Edits<'a> {
    outline: &'a Outline,
    pub body: Vec<Edit>,
    /// A key without a part is removed.
    pub front: Vec<(Vec<String>, Option<Part>)>,
}

/// A new text, and where each group stands in it.
pub(super) struct Edited {
    pub source: Source,
    pub spans: Vec<(Span, usize)>,
    pub keys: Vec<(Vec<String>, usize)>,
}

impl Part {
    pub(super) fn new(text: impl Into<String>, origin: &Location) -> Self {
        Self {
            text: text.into(),
            origin: origin.clone(),
            group: None,
        }
    }

    pub(super) fn copied(source: &Arc<Source>, span: Span) -> Self {
        let origin = Location::new(source, span);
        Self::new(origin.text(), &origin)
    }

    pub(super) fn of(unit: &Unit) -> Self {
        Self::new(&unit.lines, &unit.location)
    }

    /// Returns the part as it must be written in the place of `unit`.
    fn fitted(mut self, unit: &Unit) -> Self {
        self.text = match unit.role {
            _ if self.text == unit.lines => unit.location.text().to_owned(),
            Role::Verbatim | Role::Html => self.text,
            Role::Cell => inline::as_cell(&self.text.replace('\n', " ")),
            Role::Heading | Role::Title | Role::Phrase => self.text.replace('\n', " "),
            Role::Text | Role::Caption => self
                .text
                .replace('\n', &format!("\n{}", inline::indentation(&unit.location))),
        };
        self
    }
}

impl<'a> Edits<'a> {
    pub(super) fn of(outline: &'a Outline) -> Self {
        Self {
            outline,
            body: Vec::new(),
            front: Vec::new(),
        }
    }

    /// Puts one part in the place of each unit. Further parts become paragraphs after the last.
    pub(super) fn replace(&mut self, units: &[usize], parts: Vec<Part>) {
        let mut parts = parts.into_iter();
        let mut previous_end = None;
        for (position, unit) in (1..).zip(self.outline.pick(units)) {
            let count = if position == units.len() {
                usize::MAX
            } else {
                1
            };
            let parts: Vec<Part> = parts.by_ref().take(count).collect();
            if let Place::Front(key) = &unit.place {
                self.set(key, parts);
                continue;
            }
            let mut span = unit.location.span();
            let gap = previous_end.and_then(|end| self.outline.source.text().get(end..span.start));
            if let Some(gap) = gap.filter(|gap| parts.is_empty() && gap.trim().is_empty()) {
                span.start -= gap.len();
            }
            previous_end = Some(span.end);
            self.body.push(Edit {
                span,
                parts: in_place_of(unit, parts),
            });
        }
    }

    pub(super) fn set(&mut self, key: &[String], parts: Vec<Part>) {
        let joined = parts.into_iter().reduce(|first, next| Part {
            text: format!("{} {}", first.text, next.text),
            ..first
        });
        self.front.push((key.to_vec(), joined));
    }

    /// Returns a span of the file with the edits made. One that overlaps an earlier edit is dropped.
    pub(super) fn within(&mut self, span: Span) -> Vec<Part> {
        let mut edits: Vec<Edit> = self
            .body
            .extract_if(.., |edit| {
                (span.start..=span.end).contains(&edit.span.start)
            })
            .collect();
        edits.order_by_key(|edit| (edit.span.start, edit.span.end));
        let (mut parts, mut from) = (Vec::new(), span.start);
        for edit in edits {
            if edit.span.start >= from {
                parts.push(Part::copied(&self.outline.source, from..edit.span.start));
                parts.extend(edit.parts);
                from = edit.span.end;
            }
        }
        parts.push(Part::copied(&self.outline.source, from..span.end));
        parts
    }

    /// Returns the whole file with the edits made.
    pub(super) fn apply(mut self) -> Edited {
        let source = &self.outline.source;
        let mut parts = self.front_matter();
        parts.extend(self.within(self.outline.front.end..source.text().len()));
        let (mut end, mut spans) = (0, Vec::new());
        for part in parts.iter().filter(|part| !part.text.is_empty()) {
            end += part.text.len();
            spans.extend(part.group.map(|group| (end - part.text.len()..end, group)));
        }
        let keys = self
            .front
            .into_iter()
            .filter_map(|(key, part)| Some((key, part?.group?)));
        Edited {
            source: joined(source.path(), &parts),
            spans,
            keys: keys.collect(),
        }
    }

    /// Returns the file up to the closing fence of its front matter, which is added if need be.
    fn front_matter(&self) -> Vec<Part> {
        let (source, span) = (&self.outline.source, self.outline.front.clone());
        let opening = Part::copied(source, 0..span.start);
        let is_yaml = opening.text.trim() == "---";
        let mut text = source.text()[span.clone()].to_owned();
        let mut start = span.start;
        let mut lines = Vec::new();
        for line in text.split_inclusive('\n') {
            lines.push(Part::copied(source, start..start + line.len()));
            start += line.len();
        }
        for (key, part) in &self.front {
            let is_unchanged = |unit: &Unit| {
                matches!(&unit.place, Place::Front(known) if known == key)
                    && part.as_ref().is_some_and(|part| part.text == unit.lines)
            };
            let origin = part.as_ref().map_or(&opening.origin, |part| &part.origin);
            if let Some(unit) = self.outline.units.iter().find(|unit| is_unchanged(unit)) {
                let line = lines
                    .iter_mut()
                    .find(|line| line.origin.span().contains(&unit.location.span().start));
                if let Some(line) = line.filter(|_| !Arc::ptr_eq(&origin.source, source)) {
                    line.origin = origin.clone();
                }
                continue;
            }
            let description = ["description".to_owned()];
            let key = if key == &["summary"] && self.outline.has_description {
                &description
            } else {
                &key[..]
            };
            let edit = if is_yaml {
                settings_edit::in_yaml
            } else {
                settings_edit::in_toml
            };
            if let Some(edited) = edit(&text, key, part.as_ref().map(|part| part.text.as_str())) {
                lines = traced(lines, &edited, origin);
                text = edited;
            }
        }
        if span.start == 0 && !lines.is_empty() {
            lines.insert(0, Part::new("+++\n", &opening.origin));
            lines.push(Part::new("+++\n\n", &opening.origin));
        }
        lines.insert(0, opening);
        lines
    }
}

/// Returns the text of the parts, whose messages point at their origins.
pub(super) fn joined(path: &str, parts: &[Part]) -> Source {
    let mut text = Spliced::default();
    for part in parts {
        text.push_traced(&part.text, &part.origin);
    }
    text.into_source(path)
}

fn in_place_of(unit: &Unit, parts: Vec<Part>) -> Vec<Part> {
    let mut written = Vec::new();
    for part in parts {
        if !written.is_empty() {
            let indentation = inline::indentation(&unit.location);
            let separator = match unit.role {
                Role::Text => format!("\n{}\n{indentation}", indentation.trim_end()),
                _ => " ".to_owned(),
            };
            written.push(Part::new(separator, &part.origin));
        }
        written.push(part.fitted(unit));
    }
    written
}

/// Returns the lines of `edited`. Those that are not among the `old` ones come from `origin`.
fn traced(old: Vec<Part>, edited: &str, origin: &Location) -> Vec<Part> {
    let old_texts: Vec<&str> = old.iter().map(|line| line.text.as_str()).collect();
    let new_texts: Vec<&str> = edited.split_inclusive('\n').collect();
    let mut lines = Vec::new();
    for step in diff::steps(&old_texts, &new_texts) {
        match step.is_equal {
            true => lines.extend_from_slice(&old[step.old]),
            false => lines.extend(
                new_texts[step.new]
                    .iter()
                    .map(|line| Part::new(*line, origin)),
            ),
        }
    }
    lines
}

//! Gives each heading an id that is readable in any script.

use std::collections::{HashMap, HashSet};

use unicode_width::UnicodeWidthChar;

use super::builder::Builder;
use super::{Kind, Node, attributes, formula};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;

const CONTENTS_LABEL: &str = "data-toc-label";

pub(super) struct HeadingIds {
    /// Every `{#id}` of the page. An automatic id gives way to one that is chosen further down.
    chosen: HashSet<String>,
    /// How many headings have had each slug.
    repeats: HashMap<String, usize>,
}

pub(super) fn is_id(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| is_letter(c) || "-_.".contains(c))
}

/// Vowel signs and other marks take no width, and belong to their word.
fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || (!c.is_ascii() && c.width() == Some(0))
}

/// Removes `{#id}` from the end of a heading's text, and returns the id.
///
/// MkDocs' `{: #id }` is read too. Its `data-toc-label` is dropped, since our contents can show any heading.
pub(super) fn take_id(text: &mut String) -> Option<String> {
    let (before, inside) = text.trim_end().strip_suffix('}')?.rsplit_once('{')?;
    let mut items = attributes::parse(inside.trim_start_matches(':'));
    let has_label = items
        .extract_if(.., |item| item.key == CONTENTS_LABEL)
        .count()
        > 0;
    let id = match &items[..] {
        [] if has_label => None,
        [only] if only.value.is_none() => Some(
            only.key
                .strip_prefix('#')
                .filter(|id| is_id(id))?
                .to_owned(),
        ),
        _ => return None,
    };
    text.truncate(before.trim_end().len());
    id
}

/// Returns where the value of MkDocs' `data-toc-label` stands in a heading's line.
pub(super) fn contents_label(line: &str) -> Option<Span> {
    let key = line.trim_end().strip_suffix('}')?.find(CONTENTS_LABEL)?;
    let list = line[..key].rfind('{')?;
    let items = attributes::parse(&line[list..]);
    let label = items.into_iter().find(|item| item.key == CONTENTS_LABEL)?;
    Some(list + label.value_span.start..list + label.value_span.end)
}

impl HeadingIds {
    pub(super) fn new(body: &str) -> Self {
        let candidates = body
            .split('{')
            .skip(1)
            .filter_map(|rest| {
                rest.split_once('}')?
                    .0
                    .trim_start_matches([':', ' '])
                    .strip_prefix('#')
            })
            .filter_map(|list| list.split(' ').next());
        let chosen = candidates
            .filter(|id| is_id(id))
            .map(str::to_owned)
            .collect();
        Self {
            chosen,
            repeats: HashMap::new(),
        }
    }

    /// Returns the id of the heading with this `text`, and reports a chosen id that is taken.
    pub(super) fn assign(
        &mut self,
        builder: &mut Builder<'_>,
        text: &[Node],
        chosen: Option<String>,
        span: Span,
    ) -> String {
        let id = chosen.unwrap_or_else(|| self.first_free(builder, slug(text)));
        if !builder.anchors.ids.insert(id.clone()) {
            let message = format!("the id `{id}` is taken on this page");
            builder.report(
                Diagnostic::error(Code::DuplicateId, message).hint("choose another"),
                span,
            );
        }
        id
    }

    fn first_free(&mut self, builder: &Builder<'_>, slug: String) -> String {
        let repeats = self.repeats.entry(slug.clone()).or_insert(0);
        loop {
            let id = if *repeats == 0 {
                slug.clone()
            } else {
                format!("{slug}-{repeats}")
            };
            *repeats += 1;
            if !builder.anchors.ids.contains(&id) && !self.chosen.contains(&id) {
                return id;
            }
        }
    }
}

/// Tells whether a heading repeats a title, in which Markdown's marks are plain characters.
///
/// A title has no formulas, so it may spell `$O(\sqrt{N})$` as `O(sqrt(N))`.
pub(super) fn has_same_words(title: &[Node], heading: &[Node]) -> bool {
    let words = |nodes: &[Node], as_latex: bool| {
        let mut text = String::new();
        for node in nodes {
            match node.kind {
                Kind::Formula(_) if as_latex => text += node.location.text(),
                _ => write_words(std::slice::from_ref(node), &mut text),
            }
        }
        text.retain(|c| !c.is_whitespace() && !"*_`$\\{}()-".contains(c));
        text.to_lowercase()
    };
    let title = words(title, false);
    title == words(heading, false) || title == words(heading, true)
}

/// Returns the heading's words in lower case, joined by hyphens. Published links rely on this spelling.
fn slug(heading: &[Node]) -> String {
    let mut text = String::new();
    write_words(heading, &mut text);
    let text = text.to_lowercase();
    let mut words = Vec::new();
    for word in text.split(|c: char| c.is_whitespace() || "-–—".contains(c)) {
        let letters: String = word
            .chars()
            .filter(|c| is_letter(*c) || *c == '_')
            .collect();
        if !letters.is_empty() {
            words.push(letters);
        }
    }
    if words.is_empty() {
        "section".to_owned()
    } else {
        words.join("-")
    }
}

/// A placeholder gives its name, so that the id stays the same when the value changes.
fn write_words(nodes: &[Node], text: &mut String) {
    let name_of = |node: &Node| Some(node.citation()?.1.replace('.', "-"));
    for node in nodes {
        match &node.kind {
            Kind::Text(_) => *text += node.text(),
            Kind::Code(code) => *text += code,
            Kind::Break => text.push(' '),
            Kind::FootnoteReference { number, .. } => *text += &number.to_string(),
            Kind::Value(_) => text.extend(name_of(node)),
            Kind::Formula(_) => {
                let names: Vec<String> = node.children.iter().filter_map(name_of).collect();
                let mathml = formula::to_mathml(node, &names).unwrap_or_default();
                *text += &formula::characters(&mathml);
            }
            Kind::Image(_) | Kind::Attribute(_) | Kind::RawTag => {}
            _ => write_words(&node.children, text),
        }
    }
}

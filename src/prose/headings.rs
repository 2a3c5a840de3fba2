//! Headings, and ids for them that are readable in any script.

use std::collections::{HashMap, HashSet};

use unicode_width::UnicodeWidthChar;

use super::builder::Builder;
use super::{Fragment, Heading, Hole};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;
use crate::html::plain_text;

pub(super) struct Ids {
    /// Every `{#id}` of the page: an automatic id gives way to one further down.
    chosen: HashSet<String>,
    repeats: HashMap<String, usize>,
}

fn is_id(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| is_letter(c) || "-_.".contains(c))
}

/// Vowel signs and other marks take no width, and belong to their word.
fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || (!c.is_ascii() && c.width() == Some(0))
}

/// Removes `{#id}` from the end of a heading's text.
pub(super) fn take_id(text: &mut String) -> Option<String> {
    let (before, inside) = text.trim_end().strip_suffix('}')?.rsplit_once('{')?;
    let id = inside
        .trim()
        .strip_prefix('#')
        .filter(|id| is_id(id))?
        .to_owned();
    text.truncate(before.trim_end().len());
    Some(id)
}

impl Ids {
    pub(super) fn new(body: &str) -> Self {
        let chosen = body
            .split("{#")
            .skip(1)
            .filter_map(|rest| rest.split_once('}'))
            .map(|(id, _)| id)
            .filter(|id| is_id(id));
        Self {
            chosen: chosen.map(str::to_owned).collect(),
            repeats: HashMap::new(),
        }
    }

    /// The heading's HTML. Without a title the first heading serves, and moves into the header if it opens the page.
    pub(super) fn heading(
        &mut self,
        builder: &mut Builder<'_>,
        (level, text): (u8, Fragment),
        chosen: Option<String>,
        is_first_block: bool,
        span: Span,
    ) -> String {
        let id = chosen.unwrap_or_else(|| self.automatic(builder, &text));
        if !builder.document.ids.insert(id.clone()) {
            builder.complain(
                Diagnostic::error(
                    Code::DuplicateId,
                    format!("the id `{id}` is taken on this page"),
                )
                .hint("choose another"),
                span,
            );
        }
        let document = &mut builder.document;
        if document.title.is_none() {
            document.title = Some(text.clone());
            if is_first_block {
                document.title_id = Some(id);
                return String::new();
            }
        }
        let html = format!("<h{level} id=\"{id}\">{}</h{level}>\n", text.0);
        document.headings.push(Heading { level, id, text });
        html
    }

    fn automatic(&mut self, builder: &Builder<'_>, text: &Fragment) -> String {
        // A placeholder gives its name, so that the id stays when the value changes.
        let named = text.fill(|number, html| {
            if let Hole::Value(placeholder) | Hole::Operand { placeholder, .. } =
                &builder.document.holes[number].0
            {
                *html += &crate::base::text::escape(&placeholder.name.replace('.', "-"));
            }
        });
        let lower = plain_text(&named).to_lowercase();
        let words = lower.split(|c: char| c.is_whitespace() || "-–—".contains(c));
        let words = words.map(|word| {
            word.chars()
                .filter(|c| is_letter(*c) || *c == '_')
                .collect::<String>()
        });
        let slug = words
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join("-");
        let slug = if slug.is_empty() {
            "section".to_owned()
        } else {
            slug
        };
        let repeats = self.repeats.entry(slug.clone()).or_insert(0);
        loop {
            let id = if *repeats == 0 {
                slug.clone()
            } else {
                format!("{slug}-{repeats}")
            };
            *repeats += 1;
            if !builder.document.ids.contains(&id) && !self.chosen.contains(&id) {
                return id;
            }
        }
    }
}

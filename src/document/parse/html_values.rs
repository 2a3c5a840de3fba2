//! Placeholders and addresses in the attributes of a tag that `raw_html` passes through.

use super::Context;
use super::html::listed;
use crate::base::diagnostic::Code;
use crate::base::source::Span;
use crate::document::tree::{Excerpt, Kind, Node, Syntax};
use crate::locale::placeholder;

/// Browsers read these attributes as plain text or as a number, as they do `aria-…` and `data-…`.
const PLAIN: &str = "abbr alt class cols colspan datetime height high label low max maxlength min \
    optimum placeholder rows rowspan size span start step title value width";
/// Any attribute of these tags may steer a script or name an address.
const ACTIVE: &str = "animate base embed link meta object param script set style";

impl Context<'_> {
    /// Returns the span in a start tag of each value that has a placeholder, and the nodes to write in its place.
    pub(super) fn values_in_tag(&mut self, name: &str, tag: Excerpt<'_>) -> Vec<(Span, Vec<Node>)> {
        let mut filled = Vec::new();
        for (key, span) in values(tag.text) {
            let quote = usize::from(tag.text[span.clone()].starts_with(['"', '\'']));
            let inside = span.start + quote..span.end - quote;
            let Some(value) = tag.text.get(inside.clone()) else {
                continue;
            };
            // Braces that are no placeholder may be JSON, or belong to a script.
            let found = placeholder::find(value, |at| value[..at].ends_with('\\'));
            if !found.iter().any(|found| found.parsed.is_ok()) && !value.contains("\\{{") {
                continue;
            }
            if takes_values(name, &key.to_ascii_lowercase()) {
                filled.push((span, self.quoted(tag.part(inside))));
            } else if !found.is_empty() {
                let message = format!(
                    "a placeholder does not work in `{key}` of `<{name}>`, where it could become a script or an address"
                );
                let hint = "write the value out, or put it in a `data-` attribute";
                self.report
                    .push(tag.locate(span).error(Code::Placeholder, &message, hint));
            }
        }
        filled
    }

    /// Puts a value in double quotes, whatever it was written in, so that escaping keeps it inside.
    fn quoted(&mut self, value: Excerpt<'_>) -> Vec<Node> {
        let markup = |text: &str| value.with_text(text).literal(Syntax::Html);
        let nodes = self.phrase(value, Syntax::Html).into_iter();
        let escaped = nodes.filter_map(|node| match node.kind {
            Kind::Text(_) => markup(&node.text().replace('"', "&quot;")),
            _ => Some(node),
        });
        markup("\"")
            .into_iter()
            .chain(escaped)
            .chain(markup("\""))
            .collect()
    }
}

/// Returns each address in a start tag with its span. `srcset="a.png, b.png 2x"` has two.
pub(super) fn addresses(tag: &str) -> Vec<(Span, String)> {
    let mut found = Vec::new();
    for (key, span) in values(tag) {
        let (key, quotes) = (key.to_ascii_lowercase(), ['"', '\'']);
        let mut start = span.start + usize::from(tag[span.clone()].starts_with(quotes));
        let value = tag[start..span.end].trim_end_matches(quotes);
        let mut add = |start: usize, url: &str| {
            found.push((start..start + url.len(), url.replace("&amp;", "&")))
        };
        if listed("href src poster", &key) || key == "data" && tag.starts_with("<object") {
            add(start, value);
        } else if key == "srcset" && !value.contains("data:") {
            for candidate in value.split(',') {
                let spaces = candidate.len() - candidate.trim_start().len();
                if let Some(url) = candidate.split_whitespace().next() {
                    add(start + spaces, url);
                }
                start += candidate.len() + 1;
            }
        }
    }
    // An address with another entity stays as it is written.
    found.retain(|(_, url)| !url.contains("&#"));
    found
}

fn takes_values(tag: &str, key: &str) -> bool {
    // Scripts that load images late, and the like, copy such data into an address or a handler.
    let is_active = |data: &str| {
        let names_address = |word| listed("src srcset href url uri action html hx", word);
        data.starts_with("on-") || data.split('-').any(names_address)
    };
    let is_plain = match key.strip_prefix("data-") {
        Some(data) => !is_active(data),
        None => listed(PLAIN, key) || key.starts_with("aria-"),
    };
    is_plain && !listed(ACTIVE, tag)
}

/// Returns the name of each attribute that has a value, and the span of that value with its quotes.
fn values(tag: &str) -> Vec<(&str, Span)> {
    let mut values = Vec::new();
    let mut read = 0;
    while let Some(equals) = tag[read..].find('=').map(|at| read + at) {
        let is_gap = |c: char| c.is_ascii_whitespace() || c == '/';
        let before = tag[read..equals].trim_ascii_end();
        let key = before.rsplit(is_gap).next().unwrap_or_default();
        let value = tag[equals + 1..].trim_ascii_start();
        let length = match value.chars().next() {
            Some(quote @ ('"' | '\'')) => value[1..].find(quote).map_or(value.len(), |at| at + 2),
            _ => unquoted_length(value),
        };
        let start = tag.len() - value.len();
        read = start + length;
        // A browser would start another attribute at an `=` inside an unquoted placeholder.
        let is_clear = value.starts_with(['"', '\'']) || !value[..length].contains('=');
        if !is_clear {
            break;
        }
        values.push((key, start..read));
    }
    values
}

/// The spaces inside a placeholder do not end the value.
fn unquoted_length(value: &str) -> usize {
    let mut depth = 0_usize;
    let is_end = |c: char| {
        depth = (depth + usize::from(c == '{')).saturating_sub(usize::from(c == '}'));
        c == '>' || depth == 0 && c.is_ascii_whitespace()
    };
    value.find(is_end).unwrap_or(value.len())
}

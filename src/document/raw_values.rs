//! Placeholders in the attributes of a tag that `raw_html` passes through.

use super::builder::{Builder, Excerpt};
use super::{Kind, Node, Syntax};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;
use crate::locale::placeholder;

/// Browsers read these attributes as plain text or as a number, as they do `aria-…` and `data-…`.
const PLAIN: &str = "abbr alt class cols colspan datetime height high label low max maxlength min \
    optimum placeholder rows rowspan size span start step title value width";
/// Any attribute of these tags may steer a script or name an address.
const ACTIVE: &str = "animate base embed link meta object param script set style";

/// Returns the span in `tag` of each value that has a placeholder, and the nodes to write in its place.
///
/// The nodes put the value in double quotes, whatever it was written in, so that escaping keeps it inside.
/// `tag` is a start tag as it is written, and stands at `start` in the file.
pub(super) fn fill(
    builder: &mut Builder<'_>,
    name: &str,
    tag: &str,
    start: usize,
) -> Vec<(Span, Vec<Node>)> {
    let mut filled = Vec::new();
    if !tag.contains("{{") {
        return filled;
    }
    for (key, span) in values(tag) {
        let quote = usize::from(tag[span.clone()].starts_with(['"', '\'']));
        let Some(value) = tag.get(span.start + quote..span.end - quote) else {
            continue;
        };
        // Braces that are no placeholder may be JSON, or belong to a script.
        let found = placeholder::find(value, |at| value[..at].ends_with('\\'));
        if !found.iter().any(|found| found.parsed.is_ok()) && !value.contains("\\{{") {
            continue;
        }
        if takes_values(name, &key.to_ascii_lowercase()) {
            let nodes = quoted(builder, value, start + span.start + quote);
            filled.push((span, nodes));
        } else if !found.is_empty() {
            let message = format!(
                "a placeholder does not work in `{key}` of `<{name}>`, where it could become a script or an address"
            );
            let error = Diagnostic::error(Code::Placeholder, message)
                .hint("write the value out, or put it in a `data-` attribute");
            builder.report(error, start + span.start..start + span.end);
        }
    }
    filled
}

fn takes_values(tag: &str, key: &str) -> bool {
    let listed = |list: &str, name: &str| list.split(' ').any(|known| known == name);
    // Scripts that load images late, and the like, copy such data into an address or a handler.
    let is_active = |data: &str| {
        data.starts_with("on-")
            || data
                .split('-')
                .any(|word| listed("src srcset href url uri action html hx", word))
    };
    let is_plain = listed(PLAIN, key)
        || key.starts_with("aria-")
        || key
            .strip_prefix("data-")
            .is_some_and(|data| !is_active(data));
    is_plain && !listed(ACTIVE, tag)
}

fn quoted(builder: &mut Builder<'_>, value: &str, start: usize) -> Vec<Node> {
    let markup = |builder: &Builder<'_>, text: &str, start: usize| {
        Node::of_text(&builder.source, text, |at| start + at, Syntax::Html, false)
    };
    let mut nodes = vec![markup(builder, "\"", start - 1)];
    let excerpt = Excerpt {
        text: value,
        offset: &|at| start + at,
        syntax: Syntax::Html,
    };
    builder.phrase(excerpt, &mut nodes);
    for node in nodes[1..]
        .iter_mut()
        .filter(|node| matches!(node.kind, Kind::Text(_)))
    {
        *node = markup(
            builder,
            &node.text().replace('"', "&quot;"),
            node.location.span().start,
        );
    }
    nodes.push(markup(builder, "\"", start + value.len()));
    nodes
}

/// Returns the name of each attribute that has a value, and the span of that value with its quotes.
fn values(tag: &str) -> Vec<(&str, Span)> {
    let mut values = Vec::new();
    let mut read = 0;
    while let Some(equals) = tag[read..].find('=').map(|at| read + at) {
        let is_gap = |c: char| c.is_ascii_whitespace() || c == '/';
        let key = tag[read..equals]
            .trim_ascii_end()
            .rsplit(is_gap)
            .next()
            .unwrap_or_default();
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

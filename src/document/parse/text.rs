//! Splits running text into nodes: the dialect's inline syntax, placeholders, and the text between them.

use super::Context;
use crate::document::dialect::InlineSyntax;
use crate::document::tree::{Excerpt, Kind, Node, Syntax, included_fact};
use crate::locale::{Placeholder, placeholder};

impl Context<'_> {
    /// Adds the nodes of Markdown text. The first of the `syntaxes` reads all of it, and the others what that leaves.
    pub(super) fn prose(
        &mut self,
        text: Excerpt<'_>,
        syntaxes: &[InlineSyntax],
        in_link: bool,
        nodes: &mut Vec<Node>,
    ) {
        let Some((first, others)) = syntaxes.split_first() else {
            let prose = |text: Excerpt<'_>| text.prose(Syntax::Plain);
            return self.placeholders(text, &|at| is_escaped_brace(text, at), &prose, nodes);
        };
        let mut from = 0;
        for (span, node) in first(text) {
            // A link cannot hold another.
            if !(in_link && matches!(node.kind, Kind::Link(_))) {
                self.prose(text.part(from..span.start), others, in_link, nodes);
                nodes.push(node);
                from = span.end;
            }
        }
        self.prose(text.after(from), others, in_link, nodes);
    }

    /// Returns the nodes of text that is not Markdown, such as an attribute. Its only escape is `\{`.
    pub(super) fn phrase(&mut self, text: Excerpt<'_>, syntax: Syntax) -> Vec<Node> {
        let mut nodes = Vec::new();
        let prose =
            |text: Excerpt<'_>| text.with_text(&text.text.replace("\\{", "{")).prose(syntax);
        let is_escaped = |at| text.text[..at].ends_with('\\');
        self.placeholders(text, &is_escaped, &prose, &mut nodes);
        nodes
    }

    /// Adds a node for each placeholder, and what `prose` makes of the text between them.
    fn placeholders(
        &mut self,
        text: Excerpt<'_>,
        is_escaped: &dyn Fn(usize) -> bool,
        prose: &dyn Fn(Excerpt<'_>) -> Option<Node>,
        nodes: &mut Vec<Node>,
    ) {
        let is_placeholder = self.options.dialect.is_placeholder;
        let included = |at: usize| included_fact(&text.text[at..]);
        let is_text =
            |at| is_escaped(at) || !(is_placeholder(text.after(at)) || included(at).is_some());
        let mut from = 0;
        for found in placeholder::find(text.text, is_text) {
            nodes.extend(prose(text.part(from..found.span.start)));
            from = found.span.end;
            let include = included(found.span.start).map(|name| Placeholder {
                name: name.to_owned(),
                forms: Vec::new(),
            });
            let location = text.locate(found.span);
            match include.map_or(found.parsed, Ok) {
                Ok(value) => nodes.push(Node::leaf(Kind::Value(value.into()), location)),
                Err(error) => self.report.push(location.mark(error)),
            }
        }
        nodes.extend(prose(text.after(from)));
    }
}

/// Tells whether the brace at `at`, or the one after it, is written as `\{` or `&#123;`.
fn is_escaped_brace(text: Excerpt<'_>, at: usize) -> bool {
    let (before, rest) = text.split_file(at);
    let backslashes = before.len() - before.trim_end_matches('\\').len();
    backslashes % 2 == 1
        || rest
            .strip_prefix('{')
            .is_none_or(|next| next.starts_with(['\\', '&']))
}

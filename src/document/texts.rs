//! Puts the Markdown that a program wrote in the place of `{{#include @MODULE.name}}`.
//!
//! The parser leaves the directive as a value, so translators see only that. The text comes in once the modules are solved.

use std::sync::Arc;

use super::parse::{self, Options};
use super::tree::{Document, Execution, Kind, Node, Nodes, TypedNumber, descendants};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Source;

impl Document {
    /// `text_of` gives the text of a directive's fact, unless it has none.
    pub(crate) fn include_texts(
        &mut self,
        options: Options<'_>,
        text_of: &dyn Fn(&Node) -> Option<String>,
        report: &mut Vec<Diagnostic>,
    ) {
        let mut footnotes = Vec::new();
        let mut read = |directive: &Node, report: &mut Vec<Diagnostic>| {
            let name = directive.included_fact().unwrap_or_default();
            let source = Source::new(name, text_of(directive).unwrap_or_default() + "\n");
            let options = Options {
                loader: None,
                ..options
            };
            let mut text = parse::page(Arc::new(source), options, report);
            // Only what the author wrote runs.
            text.walk_mut(|node| {
                if let Kind::CodeBlock(block) = &mut node.kind {
                    block.execution = Execution::default();
                }
            });
            footnotes.extend(text.footnotes);
            text.body
        };
        replace(&mut self.body, &mut read, report);
        replace(&mut self.footnotes, &mut read, report);
        self.footnotes = self.footnotes.iter().cloned().chain(footnotes).collect();
        self.finish(options, report);
        self.typed_numbers.retain(TypedNumber::is_by_hand);
    }
}

impl TypedNumber {
    /// Returns `false` for a number in an included text, which is computed as that text is.
    pub(crate) fn is_by_hand(&self) -> bool {
        !self.location.source.path().starts_with('@')
    }
}

fn replace(
    nodes: &mut Nodes,
    read: &mut dyn FnMut(&Node, &mut Vec<Diagnostic>) -> Nodes,
    report: &mut Vec<Diagnostic>,
) {
    let mut replaced = Vec::new();
    for mut node in std::mem::take(nodes) {
        if let Some(directive) = lone_directive(&node) {
            // The directive stays and shows nothing, so that its fact counts as shown.
            replaced.push(Node::new(
                Kind::HtmlBlock,
                node.location.clone(),
                [directive.clone()],
            ));
            replaced.extend(read(directive, report));
            continue;
        }
        if node.included_fact().is_some() {
            let message = "a text is included as Markdown only in a paragraph of its own";
            let hint = "put an empty line before and after it; within a sentence, write `{{ @MODULE.name }}`";
            report.push(node.location.error(Code::Placeholder, message, hint));
        }
        replace(&mut node.children, read, report);
        replaced.push(node);
    }
    *nodes = replaced.into();
}

fn lone_directive(paragraph: &Node) -> Option<&Node> {
    let mut leaves = descendants(&paragraph.children).filter(|node| node.children.is_empty());
    let first = leaves.next().filter(|it| it.included_fact().is_some())?;
    (matches!(paragraph.kind, Kind::Paragraph) && leaves.next().is_none()).then_some(first)
}

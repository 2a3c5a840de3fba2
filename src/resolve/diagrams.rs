//! Draws a diagram with its facts, and reports its faults at their lines in the page.

use std::sync::Arc;

use super::resolver::Resolver;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::diagram::{self, Diagram, Fault};
use crate::document::{CodeBlock, Node};

impl Resolver<'_> {
    /// Returns `None` if the block is no diagram, or stays as code. Faults in its facts are reported as those of code.
    pub(super) fn diagram(&mut self, node: &Node, block: &CodeBlock) -> Option<Arc<Diagram>> {
        if !block.is_diagram || block.execution.is_hidden {
            return None;
        }
        // A fact that has a line to itself is a part of the source, which a program may write. Any other is words.
        let fill = |line: &str| {
            let in_place = |written: &str, value: String| match line.trim() == written {
                true => value,
                false => diagram::as_words(&value),
            };
            let facts = self.code_facts();
            facts.fill_with(line, &node.location, &mut Vec::new(), in_place)
        };
        let lines = block.code.split_inclusive('\n');
        let source = lines.map(fill).collect::<Option<String>>()?;
        match self.lookup.diagram(&source) {
            Ok(diagram) => {
                if diagram.had_links {
                    let message = "this diagram is drawn without its links";
                    let hint = "move them to the text beside it";
                    let warning = node.location.warning(Code::Diagram, message, hint);
                    self.report.push(warning);
                }
                Some(diagram)
            }
            Err(fault) => {
                self.report.push(placed(fault, node, &source));
                None
            }
        }
    }
}

/// An include or a fact may have brought lines that the page does not have. The message then quotes the line.
fn placed(fault: Fault, node: &Node, source: &str) -> Diagnostic {
    let (mut diagnostic, text) = (fault.diagnostic, node.text());
    let lines = Vec::from_iter(text.lines());
    let has_own_lines = lines.len() == source.lines().count() + 2;
    let mut shown = lines.first();
    match fault.line {
        Some(number) if has_own_lines => shown = lines.get(number + 1),
        Some(number) => {
            let line = diagram::unmasked(source.lines().nth(number).unwrap_or_default());
            diagnostic.0.message += &format!(", in the line `{}`", line.trim());
        }
        None => {}
    }
    let shown = shown.map_or(text, |line| line.trim());
    let start = shown.as_ptr().addr() - text.as_ptr().addr();
    node.locate(start..start + shown.len()).mark(diagnostic)
}

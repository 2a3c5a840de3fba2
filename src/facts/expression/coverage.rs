//! Finds the part of a condition that no item reached, so that no claim holds for want of cases.
//!
//! `boards.all(b, b.rows < 8 || b.openings == 1)` is true of boards that all have 5 rows, and says nothing of them.

use super::evaluate::Run;
use super::fault::{Fault, error};
use super::syntax::{Function, Loop, Node, Operation};

#[derive(Clone, Copy, Default)]
pub(super) struct Coverage {
    pub is_reached: bool,
    /// It is a loop, and an item has decided it: one that fails `all`, or that meets any other condition.
    pub has_witness: bool,
}

impl Run<'_> {
    /// Returns the fault for the first such part, once the expression has its value.
    pub(super) fn unreached(&self) -> Option<Fault> {
        let mut loops = self.expression.tree.descendants().filter_map(|node| {
            match (&node.operation, &node.operands[..]) {
                (Operation::Loop(Loop::All | Loop::Exists | Loop::ExistsOne, _), _) => Some(node),
                // Counting what a filter keeps is another way to write `exists`.
                (Operation::Call(Function::Size), [list]) => Some(list.bare())
                    .filter(|list| matches!(list.operation, Operation::Loop(Loop::Filter, _))),
                _ => None,
            }
        });
        loops.find_map(|node| {
            let Coverage {
                is_reached,
                has_witness,
            } = self.coverage[node.id];
            let part = self.first_unreached(&node.operands[1]);
            Some(self.never_checked(node, part.filter(|_| is_reached && !has_witness)?))
        })
    }

    /// An inner loop answers for its own condition.
    fn first_unreached<'n>(&self, node: &'n Node) -> Option<&'n Node> {
        if !self.coverage[node.id].is_reached {
            return node.literal().is_none().then_some(node);
        }
        let operands = match node.operation {
            Operation::Loop(..) => &node.operands[..1],
            _ => &node.operands[..],
        };
        operands
            .iter()
            .find_map(|operand| self.first_unreached(operand))
    }

    fn never_checked(&self, node: &Node, part: &Node) -> Fault {
        let spelled = |node: &Node| node.spelled(&self.expression.text);
        let (range, body) = (spelled(&node.operands[0]), &node.operands[1]);
        let message = format!(
            "no item of `{range}` reaches `{}`, so the claim would hold whatever that says",
            spelled(part)
        );
        let is_parent = |parent: &&Node| {
            parent
                .operands
                .iter()
                .any(|operand| std::ptr::eq(operand, part))
        };
        let parent = body.descendants().find(is_parent);
        let rest = parent.map(|parent| {
            let is_second = std::ptr::eq(&parent.operands[1], part);
            let kept = match parent.operation {
                Operation::Conditional => &parent.operands[if is_second { 2 } else { 1 }],
                _ => &parent.operands[0],
            };
            let text = &self.expression.text;
            let (before, after) = (
                &text[node.span.start..parent.span.start],
                &text[parent.span.end..node.span.end],
            );
            let kept = &text[kept.span.clone()];
            // A span takes in the brackets around its node.
            match parent.span.start < parent.operands[0].span.start {
                true => format!("{before}({kept}){after}"),
                false => format!("{before}{kept}{after}"),
            }
        });
        let hint = format!(
            "add such cases to the data, or check and say only what it shows:\n    {}",
            rest.unwrap_or_else(|| format!("size({range}) == 0"))
        );
        Fault::new(error(message, hint), &part.span)
    }
}

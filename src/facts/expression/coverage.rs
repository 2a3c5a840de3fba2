//! Finds the part of a condition that no item reached, so that no claim holds for want of cases.
//!
//! `boards.all(b, b.rows < 8 || b.openings == 1)` is true of boards that all have 5 rows, and says nothing of them.

use super::fault::{Fault, error};
use super::run::Run;
use super::syntax::{Function, Loop, Node, Operation};

#[derive(Clone, Copy, Default)]
pub(super) struct Coverage {
    pub is_reached: bool,
    /// For a loop, whether some item decided its result: one that fails `all`, or that meets the
    /// condition of any other loop.
    pub has_witness: bool,
}

/// Returns the error for the first part of a condition that no item reached. Call it after the
/// evaluation.
pub(super) fn unreached(run: &Run<'_>) -> Option<Fault> {
    let mut conditions = run.expression.tree.descendants().filter_map(|node| {
        match (&node.operation, &node.operands[..]) {
            (Operation::Loop(Loop::All | Loop::Exists | Loop::ExistsOne, _), _) => Some(node),
            // Counting what a filter keeps is another way to write `exists`.
            (Operation::Call(Function::Size), [list]) => Some(list.bare())
                .filter(|list| matches!(list.operation, Operation::Loop(Loop::Filter, _))),
            _ => None,
        }
    });
    conditions.find_map(|node| {
        let coverage = run.coverage[node.id];
        let is_undecided = coverage.is_reached && !coverage.has_witness;
        let part = first_unreached(run, &node.operands[1]);
        Some(never_checked(run, node, part.filter(|_| is_undecided)?))
    })
}

/// Finds the first part of `node` that was never evaluated. The body of an inner loop is left out,
/// since that loop is checked by itself.
fn first_unreached<'n>(run: &Run<'_>, node: &'n Node) -> Option<&'n Node> {
    if !run.coverage[node.id].is_reached {
        return node.literal().is_none().then_some(node);
    }
    let operands = match node.operation {
        Operation::Loop(..) => &node.operands[..1],
        _ => &node.operands[..],
    };
    operands
        .iter()
        .find_map(|operand| first_unreached(run, operand))
}

fn never_checked(run: &Run<'_>, node: &Node, part: &Node) -> Fault {
    let spelled = |node: &Node| node.spelled(&run.expression.text);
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
    let text = &run.expression.text;
    let written = |node: &Node| &text[node.span.clone()];
    let (replaced, kept) = match parent {
        Some(parent) => {
            let is_second = std::ptr::eq(&parent.operands[1], part);
            let kept = match parent.operation {
                Operation::Conditional => &parent.operands[if is_second { 2 } else { 1 }],
                _ => &parent.operands[0],
            };
            (parent, written(kept).to_owned())
        }
        // No item reached the condition at all, so the list is empty.
        None => match (&node.operation, written(&node.operands[0])) {
            (Operation::Loop(Loop::Filter, _), list) => (node, list.to_owned()),
            (_, list) => (node, format!("(size({list}) > 0)")),
        },
    };
    let (before, after) = (&text[..replaced.span.start], &text[replaced.span.end..]);
    // A node that starts before its first operand stands in brackets, which are kept.
    let kept = match replaced.span.start < replaced.operands[0].span.start {
        true => format!("({kept})"),
        false => kept,
    };
    let hint = format!(
        "put the part that picks the cases first, add such cases to the data, \
         or check and say only what it shows:\n    {}",
        [before, &kept, after].concat().trim()
    );
    Fault::new(error(message, hint), &part.span)
}

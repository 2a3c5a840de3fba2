//! Marks what does not change inside a loop, so that it is computed once.
//!
//! A marked part stays where it is, and is computed when it is first reached. So a branch that is
//! skipped still reads nothing and cannot fail.

use super::syntax::{Node, Operation};

/// Wraps each invariant part of `tree`, and returns how many there are.
pub(super) fn mark(tree: &mut Node) -> usize {
    let mut slots = 0;
    mark_operands(tree, 0, None, &mut slots);
    slots
}

/// Marks the invariant parts of the operands of `node`. It stands in `depth` loops, and is computed
/// again whenever the variable `changing` changes.
fn mark_operands(node: &mut Node, depth: usize, changing: Option<usize>, slots: &mut usize) {
    let is_loop = matches!(node.operation, Operation::Loop(..));
    for (position, operand) in node.operands.iter_mut().enumerate() {
        let is_body = is_loop && position > 0;
        let changing = if is_body { Some(depth) } else { changing };
        let depth = depth + usize::from(is_body);
        let variable = innermost_variable(operand, depth);
        mark_operands(operand, depth, variable, slots);
        if variable < changing && !operand.operands.is_empty() {
            let slot = *slots;
            *slots += 1;
            let wrapper = Node {
                operation: Operation::Invariant { slot, variable },
                operands: Vec::new(),
                span: operand.span.clone(),
                height: operand.height,
                id: operand.id,
                fields_taken: Vec::new(),
            };
            let invariant = std::mem::replace(operand, wrapper);
            operand.operands.push(invariant);
        }
    }
}

/// Returns the innermost variable that `node` uses, among those of the `depth` loops around it.
fn innermost_variable(node: &Node, depth: usize) -> Option<usize> {
    if let Operation::Variable(variable) = node.operation {
        return (variable < depth).then_some(variable);
    }
    let operands = node.operands.iter();
    operands
        .filter_map(|operand| innermost_variable(operand, depth))
        .max()
}

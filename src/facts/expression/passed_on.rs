//! Finds the texts and names in an expression that can end up in its result.
//!
//! In `n > 1 ? '2 or more' : label`, these are `'2 or more'` and `label`. The check for typed
//! numbers looks only at them.

use super::Expression;
use super::syntax::{Arithmetic, Function, Loop, Node, Operation};
use crate::base::source::Span;
use crate::facts::Fact;

/// A text that is only compared, or that only picks a row, is not among these.
#[derive(Default)]
pub(crate) struct PassedOn<'a> {
    pub texts: Vec<(&'a str, &'a Span)>,
    pub roots: Vec<&'a str>,
}

impl Expression {
    pub(crate) fn passed_on(&self) -> PassedOn<'_> {
        let mut found = PassedOn::default();
        self.gather(&self.tree, &mut found);
        found
    }

    fn gather<'a>(&'a self, node: &'a Node, found: &mut PassedOn<'a>) {
        let operands = match &node.operation {
            Operation::Literal(Fact::Text(text)) => return found.texts.push((text, &node.span)),
            Operation::Root(position) => return found.roots.push(&self.roots[*position]),
            Operation::Table => {
                let values = node.operands.iter().skip(1).step_by(2);
                return values.for_each(|value| self.gather(value, found));
            }
            Operation::List
            | Operation::Arithmetic(Arithmetic::Add)
            | Operation::Call(Function::Join | Function::String | Function::Natural)
            | Operation::Loop(Loop::Map, _)
            | Operation::Invariant { .. } => &node.operands[..],
            Operation::Conditional => &node.operands[1..],
            Operation::Field(_)
            | Operation::Index
            | Operation::Loop(
                Loop::Filter | Loop::One | Loop::SortBy | Loop::GroupBy | Loop::MaxBy | Loop::MinBy,
                _,
            )
            | Operation::Call(
                Function::Sort
                | Function::Reverse
                | Function::Slice
                | Function::Distinct
                | Function::Flatten
                | Function::Last
                | Function::Find,
            ) => &node.operands[..1],
            _ => &[],
        };
        for operand in operands {
            self.gather(operand, found);
        }
    }
}

//! Says why a condition is false: for which element an `all` first fails, and on what values.

use super::evaluate::Run;
use super::fault::{At, Fault};
use super::syntax::{Loop, Node, Operation};
use super::value::Value;

impl<'a> Run<'a> {
    /// Adds lines about `node`, which is false. It evaluates again, so a true claim pays nothing for this.
    pub(super) fn explain(&mut self, node: &'a Node, lines: &mut Vec<String>) -> Result<(), Fault> {
        match (&node.operation, &node.operands[..]) {
            (Operation::Invariant { .. }, [inner]) => self.explain(inner, lines),
            (Operation::And, [left, right]) => {
                let culprit = if self.truth(left)? { right } else { left };
                self.explain(culprit, lines)
            }
            (Operation::Or, [left, right]) => {
                self.explain(left, lines)?;
                self.explain(right, lines)
            }
            (Operation::Conditional, [condition, if_true, if_false]) => {
                let branch = if self.truth(condition)? {
                    if_true
                } else {
                    if_false
                };
                self.explain(branch, lines)
            }
            (Operation::Loop(Loop::All, variable), _) => self.explain_all(node, variable, lines),
            (Operation::Comparison(_), sides) => {
                // A plain name is among the reads, which the message lists anyway.
                for side in sides
                    .iter()
                    .filter(|side| side.literal().is_none() && !side.is_name())
                {
                    let value = self.value(side)?;
                    let name = side.spelled(&self.expression.text);
                    lines.push(format!("`{name}` is {}", self.shown(&value, side)?));
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn explain_all(
        &mut self,
        node: &'a Node,
        variable: &str,
        lines: &mut Vec<String>,
    ) -> Result<(), Fault> {
        let pass = self.start(node)?;
        let Some(position) = self.first_where(&pass, false)? else {
            return Ok(());
        };
        let member = self.read_item(&pass.members, position);
        let range = node.operands[0].spelled(&self.expression.text);
        let shown = self.shown(&member, node)?;
        let line = match self.value(&node.operands[0])?.list_length() {
            Some(_) => {
                format!("it first fails at `{range}[{position}]`, where {variable} = {shown}")
            }
            None => format!("it first fails in `{range}`, where {variable} = {shown}"),
        };
        lines.push(line);
        let member = self.item(&pass.members, position).unwrap_or(member);
        self.with_variable(member, |run| run.explain(pass.body, lines))
    }

    fn shown(&mut self, value: &Value<'a>, node: &Node) -> Result<String, Fault> {
        Ok(self.finish(value).at(&node.span)?.0.to_string())
    }
}

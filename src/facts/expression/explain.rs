//! Says why a condition is false: for which element an `all` first fails, and on what values.

use super::evaluate::Run;
use super::fault::{At, Fault};
use super::syntax::{Comparison, Loop, Node, Operation};
use super::value::{Key, Value};
use crate::base::diagnostic::Diagnostic;
use crate::facts::Fact;

/// How many characters are shown on each side of the place where two texts differ.
const CONTEXT: usize = 20;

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
            (Operation::Comparison(comparison), sides) => {
                // A plain name is among the reads, which the message lists anyway.
                for side in sides
                    .iter()
                    .filter(|side| side.literal().is_none() && !side.is_name())
                {
                    let value = self.value(side)?;
                    let name = side.spelled(&self.expression.text);
                    lines.push(format!(
                        "`{name}` is {}",
                        self.shown(&value).at(&side.span)?
                    ));
                }
                if *comparison == Comparison::Equal {
                    let (left, right) = (self.value(&sides[0])?, self.value(&sides[1])?);
                    lines.extend(self.difference(left, right, "").at(&node.span)?);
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
        let shown = self.shown(&member).at(&node.span)?;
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

    /// Says where two texts, lists or tables first differ, since a message cuts long ones short.
    fn difference(
        &mut self,
        left: Value<'a>,
        right: Value<'a>,
        path: &str,
    ) -> Result<Option<String>, Diagnostic> {
        let (left, right) = (self.read(left), self.read(right));
        if self.equal(&left, &right, 0)? {
            return Ok(None);
        }
        if let (Some(left), Some(right)) = (left.as_text(), right.as_text()) {
            let same = left
                .chars()
                .zip(right.chars())
                .take_while(|(a, b)| a == b)
                .count();
            if same > CONTEXT {
                let [left, right] = [left, right].map(|text| around(text, same));
                let within = if path.is_empty() {
                    String::new()
                } else {
                    format!(" of `{path}`")
                };
                return Ok(Some(format!(
                    "they first differ at character {}{within}: {left} and {right}",
                    same + 1
                )));
            }
        }
        let lengths = left.list_length().zip(right.list_length());
        let positions = (0..lengths.map_or(0, |(a, b)| a.max(b)) as i64).map(Key::Int);
        for key in positions.chain(left.keys()).chain(right.keys()) {
            let path = format!("{path}[{}]", self.shown(&key.to_value())?);
            let found = match (self.child(&left, &key), self.child(&right, &key)) {
                (Some(left), Some(right)) => self.difference(left, right, &path)?,
                _ => Some(format!(
                    "they first differ at `{path}`, which only one of them has"
                )),
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        let (left, right) = (self.shown(&left)?, self.shown(&right)?);
        Ok(
            (!path.is_empty())
                .then(|| format!("they first differ at `{path}`: {left} and {right}")),
        )
    }

    /// Returns a value as a fact, for a message.
    pub(super) fn shown(&mut self, value: &Value<'a>) -> Result<Fact, Diagnostic> {
        Ok(self.finish(value)?.0)
    }
}

/// Quotes the part of `text` around the character at `position`.
fn around(text: &str, position: usize) -> Fact {
    let mut rest = text.chars().skip(position - CONTEXT);
    let part: String = rest.by_ref().take(2 * CONTEXT).collect();
    format!("…{part}{}", if rest.next().is_some() { "…" } else { "" }).into()
}

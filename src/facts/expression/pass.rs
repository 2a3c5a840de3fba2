//! One run of a loop's body over the items of a list or the keys of a table. Every kind of loop is
//! built from these steps.

use super::fault::{At, Fault};
use super::run::Run;
use super::syntax::Node;
use super::value::Value;

/// A loop that is about to run.
pub(super) struct Pass<'a> {
    pub members: Value<'a>,
    pub length: usize,
    id: usize,
    pub body: &'a Node,
}

impl<'a> Pass<'a> {
    /// Returns the member at `position`, without reading it.
    pub(super) fn member(&self, run: &mut Run<'a>, position: usize) -> Value<'a> {
        run.item(&self.members, position).unwrap_or(Value::Null)
    }
}

pub(super) fn start<'a>(run: &mut Run<'a>, node: &'a Node) -> Result<Pass<'a>, Fault> {
    let range = run.value(&node.operands[0])?;
    let (members, length) = run.members(range).at(&node.operands[0].span)?;
    Ok(Pass {
        members,
        length,
        id: node.id,
        body: &node.operands[1],
    })
}

/// Returns the position of the first member for which the body gives `wanted`.
pub(super) fn first_where<'a>(
    run: &mut Run<'a>,
    pass: &Pass<'a>,
    wanted: bool,
) -> Result<Option<usize>, Fault> {
    for position in 0..pass.length {
        let member = pass.member(run, position);
        if run.with_variable(member, |run| run.truth(pass.body))? == wanted {
            run.coverage[pass.id].has_witness = true;
            return Ok(Some(position));
        }
    }
    Ok(None)
}

/// Returns those of `positions` whose members meet the condition.
pub(super) fn matching<'a>(
    run: &mut Run<'a>,
    pass: &Pass<'a>,
    positions: impl IntoIterator<Item = usize>,
) -> Result<Vec<usize>, Fault> {
    let mut kept = Vec::new();
    for position in positions {
        let member = pass.member(run, position);
        if run.with_variable(member, |run| run.truth(pass.body))? {
            kept.push(position);
        }
    }
    run.coverage[pass.id].has_witness |= !kept.is_empty();
    Ok(kept)
}

pub(super) fn map<'a>(
    run: &mut Run<'a>,
    pass: &Pass<'a>,
    body: &'a Node,
) -> Result<Vec<Value<'a>>, Fault> {
    run.budget.hold_list(pass.length).at(&body.span)?;
    let mut results = Vec::with_capacity(pass.length);
    for position in 0..pass.length {
        let member = pass.member(run, position);
        results.push(run.with_variable(member, |run| run.value(body))?);
    }
    Ok(results)
}

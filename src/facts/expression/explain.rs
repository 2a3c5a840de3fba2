//! Says why a condition is false: at which item an `all` first fails, and on what values.

use super::fault::{At, Fault};
use super::run::Run;
use super::syntax::{Comparison, Loop, Node, Operation};
use super::value::{Key, Value};
use super::{compare, pass, result};
use crate::base::diagnostic::Diagnostic;
use crate::facts::Fact;

/// How many characters are shown on each side of the place where two texts differ.
const CONTEXT: usize = 20;

/// Adds lines that say why `node` is false. It evaluates the node again, so that true claims cost
/// no extra work.
pub(super) fn explain<'a>(
    run: &mut Run<'a>,
    node: &'a Node,
    lines: &mut Vec<String>,
) -> Result<(), Fault> {
    match (&node.operation, &node.operands[..]) {
        (Operation::Invariant { .. }, [inner]) => explain(run, inner, lines),
        (Operation::And, [left, right]) => {
            let culprit = if run.truth(left)? { right } else { left };
            explain(run, culprit, lines)
        }
        (Operation::Or, [left, right]) => {
            explain(run, left, lines)?;
            explain(run, right, lines)
        }
        (Operation::Conditional, [condition, if_true, if_false]) => {
            let branch = if run.truth(condition)? {
                if_true
            } else {
                if_false
            };
            explain(run, branch, lines)
        }
        (Operation::Loop(Loop::All, variable), _) => explain_all(run, node, variable, lines),
        (Operation::Comparison(comparison), sides) => {
            // A plain name is among the reads, which the message lists anyway.
            for side in sides
                .iter()
                .filter(|side| side.literal().is_none() && !side.is_name())
            {
                let value = run.value(side)?;
                let name = side.spelled(&run.expression.text);
                lines.push(format!(
                    "`{name}` is {}",
                    result::shown(run, &value).at(&side.span)?
                ));
            }
            if *comparison == Comparison::Equal {
                let (left, right) = (run.value(&sides[0])?, run.value(&sides[1])?);
                lines.extend(difference(run, left, right, "").at(&node.span)?);
            }
            Ok(())
        }
        _ => Ok(()),
    }
}

fn explain_all<'a>(
    run: &mut Run<'a>,
    node: &'a Node,
    variable: &str,
    lines: &mut Vec<String>,
) -> Result<(), Fault> {
    let pass = pass::start(run, node)?;
    let Some(position) = pass::first_where(run, &pass, false)? else {
        return Ok(());
    };
    let member = run.read_item(&pass.members, position);
    let range = node.operands[0].spelled(&run.expression.text);
    let shown = result::shown(run, &member).at(&node.span)?;
    let line = match run.value(&node.operands[0])?.list_length() {
        Some(_) => {
            format!("it first fails at `{range}[{position}]`, where {variable} = {shown}")
        }
        None => format!("it first fails in `{range}`, where {variable} = {shown}"),
    };
    lines.push(line);
    let member = run.item(&pass.members, position).unwrap_or(member);
    run.with_variable(member, |run| explain(run, pass.body, lines))
}

/// Says where two texts, lists or tables first differ, since a message cuts long ones short.
fn difference<'a>(
    run: &mut Run<'a>,
    left: Value<'a>,
    right: Value<'a>,
    path: &str,
) -> Result<Option<String>, Diagnostic> {
    let (left, right) = (run.read(left), run.read(right));
    if compare::equal(run, &left, &right, 0)? {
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
        let path = format!("{path}[{}]", result::shown(run, &key.to_value())?);
        let found = match (run.child(&left, &key), run.child(&right, &key)) {
            (Some(left), Some(right)) => difference(run, left, right, &path)?,
            _ => Some(format!(
                "they first differ at `{path}`, which only one of them has"
            )),
        };
        if found.is_some() {
            return Ok(found);
        }
    }
    let (left, right) = (result::shown(run, &left)?, result::shown(run, &right)?);
    Ok((!path.is_empty()).then(|| format!("they first differ at `{path}`: {left} and {right}")))
}

/// Quotes the part of `text` around the character at `position`.
fn around(text: &str, position: usize) -> Fact {
    let mut rest = text.chars().skip(position - CONTEXT);
    let part: String = rest.by_ref().take(2 * CONTEXT).collect();
    format!("…{part}{}", if rest.next().is_some() { "…" } else { "" }).into()
}

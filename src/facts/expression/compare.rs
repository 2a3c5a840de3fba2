//! Comparisons, which refuse values of different kinds.

use std::cmp::Ordering;

use super::arithmetic::fraction;
use super::fault::{At, Fault, error, mismatch};
use super::reads::Aspect;
use super::run::Run;
use super::syntax::{Comparison, Node};
use super::value::{Key, Value};
use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::facts::floats::agree;
use crate::facts::text_order::natural;
use crate::facts::{Fact, TextOrder, instant};

pub(super) fn compare<'a>(
    run: &mut Run<'a>,
    comparison: Comparison,
    node: &'a Node,
) -> Result<bool, Fault> {
    let left = run.operand(&node.operands[0])?;
    let right = run.operand(&node.operands[1])?;
    let accepts: fn(Ordering) -> bool = match comparison {
        Comparison::Less => Ordering::is_lt,
        Comparison::LessOrEqual => Ordering::is_le,
        Comparison::Greater => Ordering::is_gt,
        Comparison::GreaterOrEqual => Ordering::is_ge,
        Comparison::Equal | Comparison::NotEqual => {
            // An empty value may be compared with another kind only by writing `null`.
            let is_equal = if node.operands.iter().any(Node::is_null) {
                matches!((left, right), (Value::Null, Value::Null))
            } else {
                equal(run, &left, &right, 0).at(&node.span)?
            };
            return Ok(is_equal == (comparison == Comparison::Equal));
        }
    };
    run.budget
        .spend_on_text(left.text_length())
        .at(&node.span)?;
    let mut sides = [left, right];
    let mut ordering = order(&sides[0], &sides[1]);
    if let [Value::Text(_), Value::Text(_)] = sides {
        let collation = Collation::prepare(&mut sides, node.operands.iter().any(Node::is_natural));
        ordering = collation.and_then(|collation| collation.compare(&sides[0], &sides[1], order));
    }
    ordering.map(accepts).at(&node.span)
}

pub(super) fn is_in<'a>(run: &mut Run<'a>, node: &'a Node) -> Result<bool, Fault> {
    let wanted = run.operand(&node.operands[0])?;
    let mut within = run.value(&node.operands[1])?;
    if within.table_length().is_some() {
        run.read_aspect(&within, Aspect::Keys);
        if let Some(answer) = has_key(run, &within, &wanted).at(&node.span)? {
            return Ok(answer);
        }
    }
    if within.list_length().is_some() {
        within = run.read(within);
    }
    let (members, length) = run.members(within).at(&node.operands[1].span)?;
    let asks_for_null = node.operands[0].is_null();
    let mut is_found = false;
    // Every member is compared, so that one of another kind is noticed wherever it stands.
    for position in 0..length {
        let member = run.read_item(&members, position);
        is_found |= if asks_for_null {
            run.budget.spend(1).at(&node.span)?;
            matches!(member, Value::Null)
        } else {
            equal(run, &wanted, &member, 0).at(&node.span)?
        };
    }
    Ok(is_found)
}

/// Answers `in` by one look-up, if `wanted` is of the kind of the table's keys.
fn has_key<'a>(
    run: &mut Run<'a>,
    table: &Value<'a>,
    wanted: &Value<'a>,
) -> Result<Option<bool>, Diagnostic> {
    let is_comparable = match table {
        Value::Table(table) if table.is_literal => false,
        Value::Table(table) => matches!(
            (table.entries.keys().next(), wanted),
            (Some(Key::Int(_)), Value::Int(_)) | (Some(Key::Text(_)), Value::Text(_))
        ),
        _ => matches!(wanted, Value::Text(_)),
    };
    if !is_comparable {
        return Ok(None);
    }
    run.budget.spend_on_text(wanted.text_length())?;
    Ok(Some(run.child(table, &Key::new(wanted.clone())?).is_some()))
}

/// Tells whether two values are equal. Both must have been read. It goes on after a difference, so
/// that it finds parts of different kinds wherever they stand.
pub(super) fn equal<'a>(
    run: &mut Run<'a>,
    left: &Value<'a>,
    right: &Value<'a>,
    depth: usize,
) -> Result<bool, Diagnostic> {
    run.budget.spend_on_text(left.text_length())?;
    if depth > limits::NESTING {
        return Err(limits::too_deep("this value"));
    }
    if let (Some(length), Some(other)) = (left.list_length(), right.list_length()) {
        let mut is_equal = length == other;
        for position in 0..length.min(other) {
            let (left, right) = (
                run.read_item(left, position),
                run.read_item(right, position),
            );
            is_equal &= equal(run, &left, &right, depth + 1)?;
        }
        return Ok(is_equal);
    }
    if let (Some(length), Some(other)) = (left.table_length(), right.table_length()) {
        let mut is_equal = length == other;
        for key in left.keys() {
            run.budget.spend(8 + key.to_value().text_length())?;
            let (Some(left), Some(right)) = (run.child(left, &key), run.child(right, &key)) else {
                is_equal = false;
                continue;
            };
            let (left, right) = (run.read(left), run.read(right));
            is_equal &= equal(run, &left, &right, depth + 1)?;
        }
        return Ok(is_equal);
    }
    match (left, right) {
        (Value::Null, Value::Null) => Ok(true),
        _ => order(left, right).map(Ordering::is_eq),
    }
}

/// How texts compare.
#[derive(Clone, Copy)]
pub(super) enum Collation {
    CodePoints,
    Natural,
}

type Order = fn(&Value<'_>, &Value<'_>) -> Result<Ordering, Diagnostic>;

impl Collation {
    /// Finds how to order `values`, which are read and of one kind, and turns dates into numbers.
    pub(super) fn prepare(values: &mut [Value<'_>], is_natural: bool) -> Result<Self, Diagnostic> {
        if is_natural {
            return Ok(Self::Natural);
        }
        match TextOrder::of(values.iter().filter_map(Value::as_text)) {
            TextOrder::Letters => {}
            TextOrder::Dates => {
                for value in values {
                    *value = value
                        .as_text()
                        .and_then(instant)
                        .map_or(Value::Null, Value::Int);
                }
            }
            TextOrder::Unknown(text) => return Err(no_sure_order(text)),
        }
        Ok(Self::CodePoints)
    }

    pub(super) fn compare(
        self,
        left: &Value<'_>,
        right: &Value<'_>,
        otherwise: Order,
    ) -> Result<Ordering, Diagnostic> {
        match (self, left, right) {
            (Self::Natural, Value::Text(left), Value::Text(right)) => Ok(natural(left, right)),
            _ => otherwise(left, right),
        }
    }
}

fn no_sure_order(text: &str) -> Diagnostic {
    error(
        format!(
            "{} is text with digits, so it has no sure order",
            Fact::from(text)
        ),
        "save dates as 2026-09-15 and numbers bare, or say how to order the text:\n    \
         natural(text)                        for names and versions: run9 before run10\n    \
         double(text.find('-?[0-9.]+'))       for amounts in one unit",
    )
}

/// Like `exact_order`, but fractions that agree in 14 digits are equal.
pub(super) fn order(left: &Value<'_>, right: &Value<'_>) -> Result<Ordering, Diagnostic> {
    let ordering = exact_order(left, right)?;
    let has_fraction = matches!(left, Value::Float(_)) || matches!(right, Value::Float(_));
    if has_fraction && agree(fraction(left)?, fraction(right)?) {
        return Ok(Ordering::Equal);
    }
    Ok(ordering)
}

/// Compares two values, which must have been read. Text is ordered by its code points.
pub(super) fn exact_order(left: &Value<'_>, right: &Value<'_>) -> Result<Ordering, Diagnostic> {
    match (left, right) {
        (Value::Int(left), Value::Int(right)) => Ok(left.cmp(right)),
        (Value::Int(_) | Value::Float(_), Value::Int(_) | Value::Float(_)) => {
            let ordering = fraction(left)?.partial_cmp(&fraction(right)?);
            Ok(ordering.unwrap_or(Ordering::Equal))
        }
        (Value::Text(left), Value::Text(right)) => Ok(left.cmp(right)),
        (Value::Bool(left), Value::Bool(right)) => Ok(left.cmp(right)),
        _ if left.kind() == right.kind() => Err(error(
            format!("{} has no order", left.kind()),
            "only numbers and text have an order",
        )),
        _ => Err(mismatch(left.kind(), right.kind())),
    }
}

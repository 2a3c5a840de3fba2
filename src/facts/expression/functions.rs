//! Comparisons and arithmetic that refuse what CEL would let pass.

use std::cmp::Ordering;
use std::sync::Arc;

use cel::Value;
use cel::common::ast::operators;

use super::convert::{sorted_keys, to_fact};
use super::mismatch;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::facts::{Fact, fits_a_float, past_64_bits};

pub(super) fn ordered(range: &Value) -> Value {
    let Value::Map(map) = range else {
        return range.clone();
    };
    Value::List(Arc::new(
        sorted_keys(map).into_iter().map(Value::from).collect(),
    ))
}

pub(super) fn compare(arguments: &[Value]) -> Result<Value, Diagnostic> {
    let [left, right, Value::String(operator)] = arguments else {
        return Err(misuse("a comparison takes two values"));
    };
    let equal =
        |other: &Value| same_kinds(&to_fact(left, 0)?, &to_fact(other, 0)?).map(|()| left == other);
    let order = || {
        equal(right).and_then(|_| {
            left.partial_cmp(right)
                .ok_or_else(|| misuse("only numbers and text have an order"))
        })
    };
    Ok(Value::Bool(match (operator.as_str(), ordered(right)) {
        (operators::EQUALS, _) => equal(right)?,
        (operators::NOT_EQUALS, _) => !equal(right)?,
        (operators::LESS, _) => order()?.is_lt(),
        (operators::LESS_EQUALS, _) => order()?.is_le(),
        (operators::GREATER, _) => order()?.is_gt(),
        (operators::GREATER_EQUALS, _) => order()?.is_ge(),
        (_, Value::List(items)) => items
            .iter()
            .map(equal)
            .collect::<Result<Vec<_>, _>>()?
            .contains(&true),
        _ => return Err(misuse("`in` takes a list or a table on its right")),
    }))
}

fn same_kinds(left: &Fact, right: &Fact) -> Result<(), Diagnostic> {
    match (left, right) {
        (Fact::Int(whole), Fact::Float(_)) | (Fact::Float(_), Fact::Int(whole)) => {
            fits_a_fraction(*whole)
        }
        (Fact::List(left), Fact::List(right)) => left
            .iter()
            .zip(right.iter())
            .try_for_each(|(left, right)| same_kinds(left, right)),
        (Fact::Table(left), Fact::Table(right)) => left
            .iter()
            .filter_map(|(key, left)| Some((left, right.get(key)?)))
            .try_for_each(|(left, right)| same_kinds(left, right)),
        _ if left.kind() == right.kind() => Ok(()),
        _ => Err(mismatch(left.kind(), right.kind())),
    }
}

fn fits_a_fraction(whole: i64) -> Result<(), Diagnostic> {
    let error = || {
        Diagnostic::error(
            Code::Expression,
            format!("{whole} would be rounded beside a fraction"),
        )
        .hint("convert the fraction with int(…), or allow the rounding with double(…)")
    };
    fits_a_float(whole).then_some(()).ok_or_else(error)
}

/// The arguments, or the items of the only argument.
fn numbers(arguments: &[Value]) -> Result<&[Value], Diagnostic> {
    let items = if let [Value::List(items)] = arguments {
        items
    } else {
        arguments
    };
    if items.iter().any(|item| matches!(item, Value::Float(_))) {
        items.iter().try_for_each(|item| {
            if let Value::Int(whole) = item {
                fits_a_fraction(*whole)
            } else {
                Ok(())
            }
        })?;
    }
    let all_numbers = items.iter().all(|item| float(item).is_some());
    if all_numbers {
        Ok(items)
    } else {
        Err(misuse(
            "sum, math.greatest and math.least take a list of numbers",
        ))
    }
}

fn float(value: &Value) -> Option<f64> {
    to_fact(value, 0).ok()?.as_f64()
}

pub(super) fn extreme(arguments: &[Value], wanted: Ordering) -> Result<Value, Diagnostic> {
    let best = numbers(arguments)?.iter().reduce(|best, next| {
        if next.partial_cmp(best) == Some(wanted) {
            next
        } else {
            best
        }
    });
    best.cloned()
        .ok_or_else(|| misuse("an empty list has no greatest or least number"))
}

pub(super) fn sum(arguments: &[Value]) -> Result<Value, Diagnostic> {
    let items = numbers(arguments)?;
    let whole: Option<i128> = items
        .iter()
        .map(|item| {
            if let Value::Int(whole) = item {
                Some(i128::from(*whole))
            } else {
                None
            }
        })
        .sum();
    match whole {
        Some(total) => i64::try_from(total)
            .map(Value::Int)
            .map_err(|_| past_64_bits(&total)),
        None => Ok(Value::Float(items.iter().filter_map(float).sum())),
    }
}

pub(super) fn pow(arguments: &[Value]) -> Result<Value, Diagnostic> {
    match arguments {
        [Value::Int(_), Value::Int(..0)] => Err(misuse(
            "a negative power is no whole number: write pow(double(a), b)",
        )),
        [Value::Int(base), Value::Int(exponent)] => {
            let power = u32::try_from(*exponent)
                .ok()
                .and_then(|exponent| base.checked_pow(exponent));
            power
                .map(Value::Int)
                .ok_or_else(|| past_64_bits(&format_args!("pow({base}, {exponent})")))
        }
        [base, exponent] if let (Some(base), Some(exponent)) = (float(base), float(exponent)) => {
            Ok(Value::Float(libm::pow(base, exponent)))
        }
        _ => Err(misuse("pow takes two numbers")),
    }
}

pub(super) fn misuse(hint: &str) -> Diagnostic {
    Diagnostic::error(Code::Expression, "this expression cannot be worked out").hint(hint)
}

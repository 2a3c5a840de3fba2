//! Arithmetic that is exact on whole numbers, or stops.

use super::fault::{At, division_by_zero, does_not_take, error};
use super::lists;
use super::run::{Outcome, Run};
use super::syntax::{Arithmetic, Function, Node};
use super::value::{Computed, Value, first_not_whole};
use crate::base::diagnostic::Diagnostic;
use crate::facts::floats::{add, snapped};
use crate::facts::{fits_a_float, past_64_bits};

pub(super) fn negate<'a>(run: &mut Run<'a>, node: &'a Node) -> Outcome<'a> {
    let negated = match run.operand(&node.operands[0])? {
        Value::Int(number) => whole(-i128::from(number)),
        Value::Float(number) => Ok(Value::Float(-number)),
        other => Err(not_for(other.kind())),
    };
    negated.at(&node.span)
}

pub(super) fn binary<'a>(run: &mut Run<'a>, operator: Arithmetic, node: &'a Node) -> Outcome<'a> {
    let left = term(run, &node.operands[0])?;
    let right = term(run, &node.operands[1])?;
    let is_sum = operator == Arithmetic::Add;
    let result = match (&left, &right) {
        (Value::Int(left), Value::Int(right)) => on_wholes(operator, *left, *right),
        (Value::Int(_) | Value::Float(_), Value::Int(_) | Value::Float(_)) => {
            on_fractions(operator, &left, &right)
        }
        (Value::Text(left), Value::Text(right)) if is_sum => {
            if is_number(left) && is_number(right) {
                return Err(joined_numbers(left, right)).at(&node.span);
            }
            let held = run.budget.hold_text(left.len() + right.len());
            held.map(|()| Value::Text([&**left, &**right].concat().into()))
        }
        _ if is_sum && left.list_length().and(right.list_length()).is_some() => {
            lists::flatten(run, &[left, right])
        }
        _ => Err(not_for(&format!("{} and {}", left.kind(), right.kind()))),
    };
    result.at(&node.span)
}

/// Joining two lists does not read their items.
fn term<'a>(run: &mut Run<'a>, node: &'a Node) -> Outcome<'a> {
    let value = run.value(node)?;
    Ok(match value.list_length() {
        Some(_) => value,
        None => run.read(value),
    })
}

fn on_wholes<'a>(operator: Arithmetic, left: i64, right: i64) -> Computed<'a> {
    let (left, right) = (i128::from(left), i128::from(right));
    whole(match operator {
        Arithmetic::Add => left + right,
        Arithmetic::Subtract => left - right,
        Arithmetic::Multiply => left * right,
        _ if right == 0 => return Err(division_by_zero()),
        Arithmetic::Remainder => left % right,
        Arithmetic::Divide if left % right != 0 => return Err(dropped_remainder(left, right)),
        Arithmetic::Divide => left / right,
    })
}

fn on_fractions<'a>(operator: Arithmetic, left: &Value<'_>, right: &Value<'_>) -> Computed<'a> {
    let (left, right) = (fraction(left)?, fraction(right)?);
    Value::finite(match operator {
        Arithmetic::Add => add(left, right),
        Arithmetic::Subtract => add(left, -right),
        Arithmetic::Multiply => left * right,
        Arithmetic::Divide if right == 0.0 => {
            let message = "this divides by zero, and gives what is not a finite number";
            return Err(error(message, "check the divisor"));
        }
        Arithmetic::Divide => left / right,
        Arithmetic::Remainder => {
            return Err(error(
                "`%` takes whole numbers",
                "convert a fraction with int(…)",
            ));
        }
    })
}

fn dropped_remainder(left: i128, right: i128) -> Diagnostic {
    let quotient = left / right;
    error(
        format!(
            "this divides whole numbers and drops a remainder: {left} / {right} gives {quotient}"
        ),
        "write double(a) / b for the fraction, or div(a, b) for the whole quotient",
    )
}

fn is_number(text: &str) -> bool {
    const LONGEST: usize = 64;
    let is_digit = |c: char| c.is_ascii_digit();
    let unsigned = text.trim_start_matches(['+', '-', '−']);
    text.len() <= LONGEST
        && unsigned
            .split(['.', ','])
            .all(|digits| !digits.is_empty() && digits.chars().all(is_digit))
}

fn joined_numbers(left: &str, right: &str) -> Diagnostic {
    error(
        format!("\"{left}\" and \"{right}\" are text, so `+` joins them as {left}{right}"),
        "write double(a) + double(b) to add them, or [a, b].join() to join them",
    )
}

fn not_for(kinds: &str) -> Diagnostic {
    error(
        format!("this does arithmetic on {kinds}"),
        "convert with int(…), double(…) or string(…), and test for an empty value with `== null`",
    )
}

pub(super) fn whole<'a>(number: i128) -> Computed<'a> {
    let narrow = i64::try_from(number).map_err(|_| past_64_bits(&number))?;
    Ok(Value::Int(narrow))
}

/// Returns a number as a float, unless that would change it.
pub(super) fn fraction(number: &Value<'_>) -> Result<f64, Diagnostic> {
    match number {
        Value::Float(number) => Ok(*number),
        Value::Int(whole) if fits_a_float(*whole) => Ok(*whole as f64),
        Value::Int(whole) => Err(error(
            format!("{whole} would be rounded beside a fraction"),
            "convert the fraction with int(…), or allow the rounding with double(…)",
        )),
        other => Err(not_for(other.kind())),
    }
}

/// Applies a function of one or two numbers.
pub(super) fn apply<'a>(function: Function, arguments: &[Value<'a>]) -> Computed<'a> {
    use Function::{
        Abs, BitAnd, BitOr, BitXor, Ceil, Div, Floor, Log, Pow, Round, Sign, Sqrt, Trunc,
    };
    use Value::{Float, Int};
    // These functions give a rounded result in any case, so they may round their arguments.
    let rounded = |argument: &Value<'_>| match argument {
        Int(whole) => Ok(*whole as f64),
        Float(number) => Ok(*number),
        other => Err(does_not_take(function, other.kind())),
    };
    match (function, arguments) {
        (Pow, [Int(base), Int(exponent)]) => whole_power(*base, *exponent),
        (Pow, [base, exponent]) => Value::finite(libm::pow(rounded(base)?, rounded(exponent)?)),
        (Log, [number]) => Value::finite(libm::log(rounded(number)?)),
        (Log, [number, base]) => Value::finite(logarithm(rounded(number)?, rounded(base)?)),
        (Sqrt, [number]) => Value::finite(rounded(number)?.sqrt()),
        (Div, [Int(_), Int(0)]) => Err(division_by_zero()),
        (Div, [Int(left), Int(right)]) => whole(i128::from(*left) / i128::from(*right)),
        (BitAnd, [Int(left), Int(right)]) => Ok(Int(left & right)),
        (BitOr, [Int(left), Int(right)]) => Ok(Int(left | right)),
        (BitXor, [Int(left), Int(right)]) => Ok(Int(left ^ right)),
        (Abs, [Int(number)]) => whole(i128::from(*number).abs()),
        (Abs, [Float(number)]) => Ok(Float(number.abs())),
        (Sign, [Int(number)]) => Ok(Int(number.signum())),
        (Sign, [Float(0.0)]) => Ok(Float(0.0)),
        (Sign, [Float(number)]) => Ok(Float(number.signum())),
        (Round | Floor | Ceil | Trunc, [Int(number)]) => Ok(Int(*number)),
        (Round, [Float(number)]) => Ok(Float(snapped(*number).round())),
        (Floor, [Float(number)]) => Ok(Float(snapped(*number).floor())),
        (Ceil, [Float(number)]) => Ok(Float(snapped(*number).ceil())),
        (Trunc, [Float(number)]) => Ok(Float(snapped(*number).trunc())),
        _ => Err(does_not_take(
            function,
            first_not_whole(arguments).unwrap_or("this"),
        )),
    }
}

fn whole_power<'a>(base: i64, exponent: i64) -> Computed<'a> {
    if exponent < 0 {
        return Err(error(
            "a negative power is no whole number",
            "write pow(double(a), b)",
        ));
    }
    // Past 64, only 0, 1 and -1 have a power that fits, and it depends on the exponent's parity alone.
    let reduced = exponent.min(64 + exponent % 2) as u32;
    let power = base.checked_pow(reduced).map(Value::Int);
    power.ok_or_else(|| past_64_bits(&format_args!("pow({base}, {exponent})")))
}

/// Is exact at the powers of the base, so that `math.floor(log(1000, 10))` is 3.
fn logarithm(number: f64, base: f64) -> f64 {
    if base <= 0.0 {
        return f64::NAN;
    }
    let estimate = libm::log2(number) / libm::log2(base);
    if libm::pow(base, estimate.round()) == number {
        estimate.round()
    } else {
        estimate
    }
}

//! Calls a function by its name. The functions that convert values and search text are here too.

use std::rc::Rc;

use regex::{Regex, RegexBuilder};

use super::fault::{At, does_not_take, error};
use super::reads::Aspect;
use super::run::{Outcome, Run};
use super::syntax::{Function, Node};
use super::value::{Computed, Value};
use super::{arithmetic, lists, statistics};
use crate::base::diagnostic::Diagnostic;
use crate::facts::floats::snapped;
use crate::facts::{Fact, Text, past_64_bits};

const PATTERNS_KEPT: usize = 16;
/// The most bytes of a compiled pattern, and the steps that compiling it costs. The small limit is
/// tried first, so that usual patterns are cheap.
const SMALL_PATTERN: (usize, usize) = (16 << 10, 5_000);
const LARGE_PATTERN: (usize, usize) = (10 << 20, 2_000_000);

pub(super) fn call<'a>(run: &mut Run<'a>, function: Function, node: &'a Node) -> Outcome<'a> {
    use Function::*;
    let is_list_method = matches!(
        function,
        Sort | Reverse | Slice | Distinct | Flatten | Join | Last
    );
    let mut arguments = Vec::with_capacity(node.operands.len());
    for operand in &node.operands {
        let reads_it_itself =
            arguments.is_empty() && (is_list_method || matches!(function, Size | Keys));
        arguments.push(if reads_it_itself {
            run.value(operand)?
        } else {
            run.operand(operand)?
        });
    }
    run.budget.spend(2).at(&node.span)?;
    let result = match function {
        Size => size(run, &arguments[0]),
        Int | Uint | Double | String | Bool => convert_within_budget(run, function, &arguments[0]),
        Keys => keys(run, &arguments[0]),
        Natural if arguments[0].as_text().is_some() => Ok(arguments.remove(0)),
        Natural if matches!(arguments[0], Value::Int(_) | Value::Float(_)) => Err(error(
            "`natural` orders text, and this is a number",
            "if these are versions from a CSV file, keep them as text with `csv.text = [\"COLUMN\"]` \
             in the module; numbers need no `natural`",
        )),
        Natural => Err(does_not_take(function, arguments[0].kind())),
        Contains | StartsWith | EndsWith | Matches | Find => search(run, function, &arguments),
        Pow | Div | Log | Abs | Sign | Sqrt | Round | Floor | Ceil | Trunc | BitAnd | BitOr
        | BitXor => arithmetic::apply(function, &arguments),
        Sum | Greatest | Least | Mean | Median | Stdev => {
            statistics::summarize(run, function, arguments)
        }
        Quantile => statistics::quantile_of(run, &arguments[0], &arguments[1]),
        Range => lists::range(run, &arguments[0]),
        Sort | Reverse | Slice | Distinct | Flatten | Join | Last => {
            lists::list_method(run, function, arguments[0].clone(), &arguments[1..], node)
        }
    };
    result.at(&node.span)
}

fn size<'a>(run: &mut Run<'a>, value: &Value<'a>) -> Computed<'a> {
    if let Some(length) = value.length() {
        run.read_aspect(value, Aspect::Size);
        return Ok(Value::Int(length as i64));
    }
    let Value::Text(text) = run.read(value.clone()) else {
        let message = format!("{} has no size", value.kind());
        return Err(error(message, "only text, lists and tables have a size"));
    };
    run.budget.spend_on_text(text.len())?;
    Ok(Value::Int(text.chars().count() as i64))
}

fn keys<'a>(run: &mut Run<'a>, table: &Value<'a>) -> Computed<'a> {
    if table.table_length().is_none() {
        return Err(does_not_take(Function::Keys, table.kind()));
    }
    run.read_aspect(table, Aspect::Keys);
    Ok(run.members(table.clone())?.0)
}

fn convert_within_budget<'a>(
    run: &mut Run<'a>,
    function: Function,
    value: &Value<'a>,
) -> Computed<'a> {
    run.budget.spend(value.text_length())?;
    let written = match (function, value) {
        (Function::String, Value::Int(whole)) => whole.to_string(),
        (Function::String, Value::Float(number)) => Fact::Float(*number)
            .as_decimal()
            .unwrap_or_default()
            .to_string(),
        (Function::String, Value::Bool(truth)) => truth.to_string(),
        _ => return convert(function, value),
    };
    run.budget.hold_text(written.len())?;
    run.budget.spend(8)?;
    Ok(Value::Text(written.into()))
}

fn search<'a>(run: &mut Run<'a>, function: Function, arguments: &[Value<'a>]) -> Computed<'a> {
    let (text, part) = match (&arguments[0], &arguments[1]) {
        (Value::Text(text), Value::Text(part)) => (text, part),
        (list, _) if function == Function::Contains && list.list_length().is_some() => {
            return Err(error(
                "`contains` looks into text, not a list",
                "write `item in list`",
            ));
        }
        (Value::Text(_), other) | (other, _) => {
            return Err(does_not_take(function, other.kind()));
        }
    };
    run.budget.spend_on_text(text.len() + part.len())?;
    if !matches!(function, Function::Matches | Function::Find) {
        return Ok(Value::Bool(has_part(function, text, part)));
    }
    run.budget.spend(4 + text.len() / 4)?;
    let pattern = compiled_pattern(run, part)?;
    if function == Function::Matches {
        return Ok(Value::Bool(pattern.is_match(text)));
    }
    let group = usize::from(pattern.captures_len() > 1);
    let Some(found) = pattern.captures(text).and_then(|groups| groups.get(group)) else {
        let (pattern, text) = (Fact::Text(part.clone()), Fact::Text(text.clone()));
        let hint = "correct the pattern, or ask first whether the text `.matches(…)` it";
        return Err(error(format!("{pattern} finds nothing in {text}"), hint));
    };
    run.budget.hold_text(found.len())?;
    Ok(Value::Text(found.as_str().into()))
}

fn compiled_pattern(run: &mut Run<'_>, written: &Text) -> Result<Rc<Regex>, Diagnostic> {
    if let Some(known) = run.patterns.get(written) {
        return Ok(known.clone());
    }
    let mut compile = |(bytes, steps): (usize, usize)| {
        run.budget.spend(steps + 16 * written.len())?;
        let compiled = RegexBuilder::new(written).size_limit(bytes).build();
        compiled
            .map(Rc::new)
            .map_err(|failure| bad_pattern(written, &failure))
    };
    let pattern = compile(SMALL_PATTERN).or_else(|_| compile(LARGE_PATTERN))?;
    if run.patterns.len() == PATTERNS_KEPT {
        run.patterns.clear();
    }
    run.patterns.insert(written.clone(), pattern.clone());
    Ok(pattern)
}

/// Applies `startsWith`, `endsWith` or `contains`.
pub(super) fn has_part(function: Function, text: &str, part: &str) -> bool {
    match function {
        Function::StartsWith => text.starts_with(part),
        Function::EndsWith => text.ends_with(part),
        _ => text.contains(part),
    }
}

fn bad_pattern(written: &str, failure: &regex::Error) -> Diagnostic {
    // The library draws the pattern over several lines, and gives its reason on the last.
    let explanation = failure.to_string();
    let last_line = explanation.lines().last().unwrap_or_default();
    let reason = last_line.trim_start_matches("error: ");
    error(
        format!(
            "{} is not a regular expression: {reason}",
            Fact::from(written)
        ),
        "put a sign such as ( or + in square brackets to match it, or look for plain text with `contains`",
    )
}

/// Converts a value, in every case but that of a new text.
fn convert<'a>(function: Function, value: &Value<'a>) -> Computed<'a> {
    let unreadable = |text: &str, kind: &str, example: &str| {
        let message = format!("the text {} is not {kind}", Fact::from(text));
        error(message, format!("text that converts looks like {example}"))
    };
    match (function, value) {
        (Function::Int, Value::Int(_))
        | (Function::Double, Value::Float(_))
        | (Function::String, Value::Text(_))
        | (Function::Bool, Value::Bool(_)) => Ok(value.clone()),
        (Function::Int, Value::Float(number)) if number.abs() < 2_f64.powi(63) => {
            Ok(Value::Int(snapped(*number) as i64))
        }
        (Function::Int, Value::Float(number)) => Err(past_64_bits(&format_args!("{number:e}"))),
        (Function::Int, Value::Text(text)) => match text.parse() {
            Ok(whole) => arithmetic::whole(whole),
            Err(_) => Err(unreadable(text, "a whole number", "'-12'")),
        },
        (Function::Uint, _) => match convert(Function::Int, value)? {
            Value::Int(..0) => Err(does_not_take(function, "a negative number")),
            whole => Ok(whole),
        },
        (Function::Double, Value::Int(whole)) => Ok(Value::Float(*whole as f64)),
        (Function::Double, Value::Text(text)) => match text.parse() {
            Ok(number) => Value::finite(number),
            Err(_) => Err(unreadable(text, "a number", "'2.5' or '1e-3'")),
        },
        (Function::Bool, Value::Text(text)) => match &**text {
            "true" | "True" | "TRUE" | "t" | "1" => Ok(Value::Bool(true)),
            "false" | "False" | "FALSE" | "f" | "0" => Ok(Value::Bool(false)),
            _ => Err(unreadable(text, "true or false", "'true' or '0'")),
        },
        _ => Err(does_not_take(function, value.kind())),
    }
}

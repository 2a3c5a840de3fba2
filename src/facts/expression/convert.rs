//! Between facts and CEL's values.

use std::sync::Arc;

use cel::Value;
use cel::objects::{Key, Map};

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::facts::{Fact, past_64_bits};

pub(super) fn to_value(fact: &Fact) -> Value {
    match fact {
        Fact::Null => Value::Null,
        Fact::Bool(value) => Value::Bool(*value),
        Fact::Int(whole) => Value::Int(*whole),
        Fact::Float(number) => Value::Float(*number),
        Fact::Formatted(_) => to_value(fact.plain()),
        Fact::Text(text) => Value::String(Arc::new(text.to_string())),
        Fact::List(items) | Fact::Tuple(items) => {
            Value::List(Arc::new(items.iter().map(to_value).collect()))
        }
        Fact::Table(table) => {
            let entries = table
                .iter()
                .map(|(key, fact)| (Key::String(Arc::new(key.clone())), to_value(fact)));
            Value::Map(Map {
                map: Arc::new(entries.collect()),
            })
        }
    }
}

pub(super) fn to_fact(value: &Value, depth: usize) -> Result<Fact, Diagnostic> {
    if depth > limits::NESTING {
        return Err(limits::too_deep("this value"));
    }
    let unusable = |what: &str| {
        Err(
            Diagnostic::error(Code::Expression, format!("this gives {what}"))
                .hint("look for a division by zero or a missing call"),
        )
    };
    Ok(match value {
        Value::Null => Fact::Null,
        Value::Bool(value) => Fact::Bool(*value),
        Value::Int(whole) => Fact::Int(*whole),
        Value::UInt(whole) => Fact::Int(i64::try_from(*whole).map_err(|_| past_64_bits(whole))?),
        Value::Float(number) if number.is_finite() => Fact::Float(*number),
        Value::Float(_) => return unusable("what is not a finite number"),
        Value::String(text) => text.as_str().into(),
        Value::List(items) => Fact::List(
            items
                .iter()
                .map(|item| to_fact(item, depth + 1))
                .collect::<Result<_, _>>()?,
        ),
        Value::Map(map) => {
            let entries = sorted_keys(map)
                .into_iter()
                .map(|key| Ok((key.to_string(), to_fact(&map.map[key], depth + 1)?)));
            Fact::table(entries.collect::<Result<_, Diagnostic>>()?)
        }
        _ => return unusable("neither a number, text, a list nor a table"),
    })
}

/// CEL's maps have a different order on every run.
pub(super) fn sorted_keys(map: &Map) -> Vec<&Key> {
    let mut keys: Vec<&Key> = map.map.keys().collect();
    keys.sort();
    keys
}

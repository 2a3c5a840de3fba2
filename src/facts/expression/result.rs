//! Turns the value of an expression into a fact.

use indexmap::IndexMap;

use super::budget::{CONTAINER_BYTES, ENTRY_BYTES, runaway};
use super::fault::error;
use super::reads::Aspect;
use super::run::Run;
use super::value::{Stored, Value};
use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::facts::{Fact, Rankings};

/// The most values in a result, where `TEXT_BYTES_A_VALUE` bytes of text count as one more.
///
/// Values share their parts, so one that takes little memory may still be too large to write out.
const MAX_VALUES: usize = 32_000_000;
const TEXT_BYTES_A_VALUE: usize = 16;

/// The size of a result, and what else a walk over it found.
#[derive(Default)]
pub(super) struct Survey {
    values: usize,
    has_formats: bool,
    pub has_literal_table: bool,
    /// The rankings of the lists in the facts and in the result.
    pub rankings: Rankings,
}

impl Survey {
    fn count(&mut self, text_bytes: usize, depth: usize) -> Result<(), Diagnostic> {
        self.values += 1 + text_bytes / TEXT_BYTES_A_VALUE;
        if self.values > MAX_VALUES {
            let limit = MAX_VALUES / 1_000_000;
            return Err(runaway(&format!(
                "gives more than the limit of {limit} million values"
            )));
        }
        if depth > limits::NESTING {
            return Err(limits::too_deep("this value"));
        }
        Ok(())
    }

    fn fact(&mut self, fact: &Fact, depth: usize) -> Result<(), Diagnostic> {
        self.has_formats |= !std::ptr::eq(fact, fact.plain());
        match fact.plain() {
            Fact::Text(text) => return self.count(text.len(), depth),
            Fact::List(items) | Fact::Tuple(items) => {
                items
                    .iter()
                    .try_for_each(|item| self.fact(item, depth + 1))?;
            }
            Fact::Table(table) => {
                for (key, entry) in table.iter() {
                    self.values += key.len() / TEXT_BYTES_A_VALUE;
                    self.fact(entry, depth + 1)?;
                }
            }
            _ => {}
        }
        self.count(0, depth)
    }
}

/// Reads all of `value`, and returns it as a fact without formats.
pub(super) fn finish<'a>(
    run: &mut Run<'a>,
    value: &Value<'a>,
) -> Result<(Fact, Survey), Diagnostic> {
    let mut survey = Survey::default();
    look_over(run, value, &mut survey, 0)?;
    survey.rankings = run.rankings.clone();
    Ok((to_fact(value, &mut survey)?, survey))
}

/// Checks the limits before any memory is taken.
fn look_over<'a>(
    run: &mut Run<'a>,
    value: &Value<'a>,
    survey: &mut Survey,
    depth: usize,
) -> Result<(), Diagnostic> {
    if let Value::Stored(stored) = value {
        run.read_aspect(value, Aspect::Whole);
        survey.has_literal_table |= stored.is_literal;
        let before = survey.values;
        survey.fact(stored.fact, depth)?;
        // Taking the formats off makes a copy.
        let copied = if survey.has_formats {
            survey.values - before
        } else {
            0
        };
        return if copied > 1 {
            run.budget.hold_list(copied)
        } else {
            Ok(())
        };
    }
    survey.count(value.text_length(), depth)?;
    if let Value::List(items) = value {
        run.budget.hold_list(items.len())?;
        for item in items.iter() {
            look_over(run, item, survey, depth + 1)?;
        }
    } else if let Value::Table(table) = value {
        survey.has_literal_table |= table.is_literal;
        run.budget.hold(CONTAINER_BYTES)?;
        for (key, entry) in &table.entries {
            run.budget
                .hold(ENTRY_BYTES + key.to_value().text_length())?;
            look_over(run, entry, survey, depth + 1)?;
        }
    }
    Ok(())
}

fn to_fact(value: &Value<'_>, survey: &mut Survey) -> Result<Fact, Diagnostic> {
    Ok(match value {
        Value::Null => Fact::Null,
        Value::Bool(truth) => Fact::Bool(*truth),
        Value::Int(whole) => Fact::Int(*whole),
        Value::Float(number) => Fact::Float(*number),
        Value::Text(text) => Fact::Text(text.clone()),
        Value::Stored(Stored { fact, .. }) if survey.has_formats => {
            let plain = without_formats(fact);
            survey.rankings.carry_over(fact, &plain);
            plain
        }
        Value::Stored(stored) => stored.fact.clone(),
        Value::List(items) => {
            let facts = items.iter().map(|item| to_fact(item, survey));
            let list = Fact::List(facts.collect::<Result<_, _>>()?);
            if let Some(ranking) = &items.ranking {
                survey.rankings.insert(&list, ranking.clone());
            }
            list
        }
        Value::Table(table) => {
            let mut entries = IndexMap::with_capacity(table.entries.len());
            for (key, entry) in &table.entries {
                let fact = to_fact(entry, survey)?;
                if entries.insert(key.to_string(), fact).is_some() {
                    let message = format!("this gives a table with the key `{key}` twice");
                    return Err(error(message, "make all its keys text with string(…)"));
                }
            }
            Fact::table(entries)
        }
    })
}

fn without_formats(fact: &Fact) -> Fact {
    match fact.plain() {
        Fact::List(items) => Fact::List(items.iter().map(without_formats).collect()),
        Fact::Table(table) => {
            let entries = table.iter();
            Fact::table(
                entries
                    .map(|(key, entry)| (key.clone(), without_formats(entry)))
                    .collect(),
            )
        }
        plain => plain.clone(),
    }
}

/// Returns a value as a fact, for a message.
pub(super) fn shown<'a>(run: &mut Run<'a>, value: &Value<'a>) -> Result<Fact, Diagnostic> {
    Ok(finish(run, value)?.0)
}

//! Finds the numbers that a module types into units and texts, through which they reach a page.

use super::faults::span_of;
use crate::base::source::Span;
use crate::document::words_with_digits;
use crate::facts::{Expression, Fact, Typed};
use crate::files::toml_text::{TomlText, Value};

/// Returns the typed numbers of a unit. Those of `1/s`, `s^-1` and `per 100 km` are part of its name.
pub(super) fn in_unit(unit: &str, span: &Span) -> Vec<Typed> {
    let is_typed = |word: &Span| {
        let (before, rest) = unit.split_at(word.start);
        let is_divisor = ["/", "^", "^-", "per"]
            .iter()
            .any(|mark| before.trim_end().ends_with(mark));
        rest.starts_with(|c: char| c.is_ascii_digit()) && !rest.starts_with("1/") && !is_divisor
    };
    let typed = |word: Span| Typed {
        word: unit[word].to_owned(),
        span: span.clone(),
        is_unit: true,
    };
    let words = words_with_digits(unit).into_iter();
    words.filter(is_typed).map(typed).collect()
}

/// Returns the typed numbers in the texts that may become part of an expression's result.
pub(super) fn in_literals(
    toml: TomlText<'_>,
    text: &toml::Spanned<String>,
    expression: &Expression,
) -> Vec<Typed> {
    let mut typed = Vec::new();
    for (literal, span) in expression.passed_on().texts {
        typed.extend(words_with_digits(literal).into_iter().map(|word| Typed {
            word: literal[word].to_owned(),
            span: span_of(toml, text, span.clone()),
            is_unit: false,
        }));
    }
    typed
}

/// Returns the typed numbers in the units of each figure and table, by keys such as `figures.NAME`.
pub(super) fn in_exhibits(toml: TomlText<'_>) -> Vec<(String, Vec<Typed>)> {
    let mut found = Vec::new();
    // What is wrong with the file is reported when its exhibits are read.
    let Ok(mut module) = toml.parse() else {
        return found;
    };
    for section in ["figures", "tables"] {
        let Some(exhibits) = module.remove(section) else {
            continue;
        };
        for (name, keys) in exhibits.get_ref().as_table().into_iter().flatten() {
            found.push((format!("{section}.{}", name.get_ref()), in_units_of(keys)));
        }
    }
    found
}

fn in_units_of(keys: &Value<'_>) -> Vec<Typed> {
    let mut typed = Vec::new();
    for (key, value) in keys.get_ref().as_table().into_iter().flatten() {
        typed.extend(match value.get_ref().as_str() {
            Some(unit) if key.get_ref() == "unit" => in_unit(unit, &value.span()),
            _ => in_units_of(value),
        });
    }
    typed
}

/// Keeps the numbers that `fact` would print, each once.
pub(super) fn shown_by(fact: &Fact, mut typed: Vec<Typed>) -> Vec<Typed> {
    typed.sort_by_key(|typed| (typed.span.start, typed.word.clone()));
    typed.dedup();
    typed.retain(|typed| typed.is_in(fact));
    typed
}

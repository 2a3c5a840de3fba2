//! Finds the numbers that a module types into units and texts, as in `'40 runs'`. A page could show
//! them as if they were computed.

use super::spans::span_of;
use crate::base::ordering::Order as _;
use crate::base::source::Span;
use crate::document::words_with_digits;
use crate::facts::{Expression, Fact, Facts, PassedOn, Typed};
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
        module: None,
    };
    let words = words_with_digits(unit).into_iter();
    words.filter(is_typed).map(typed).collect()
}

/// Returns the typed numbers that may become part of an expression's result, also through the values that it names.
pub(super) fn in_expression(
    toml: TomlText<'_>,
    text: &toml::Spanned<String>,
    expression: &Expression,
    facts: &Facts,
) -> Vec<Typed> {
    let PassedOn { texts, roots } = expression.passed_on();
    let in_values = roots.into_iter().filter_map(|root| facts.typed.get(root));
    let mut typed: Vec<Typed> = in_values.flatten().cloned().collect();
    // An expression that reads no fact is a declared constant.
    let is_constant = |root| {
        facts
            .provenance
            .get(root)
            .is_some_and(|value| value.is_constant)
    };
    if expression.roots().all(is_constant) {
        return typed;
    }
    for (literal, span) in texts {
        typed.extend(words_with_digits(literal).into_iter().map(|word| Typed {
            word: literal[word].to_owned(),
            span: span_of(toml, text, span.clone()),
            is_unit: false,
            module: None,
        }));
    }
    typed
}

/// Returns the typed numbers of each figure, table and card, by keys such as `figures.NAME`.
pub(super) fn in_exhibits(toml: TomlText<'_>, facts: &Facts) -> Vec<(String, Vec<Typed>)> {
    let mut found = Vec::new();
    // What is wrong with the file is reported when its exhibits are read.
    let Ok(mut module) = toml.parse() else {
        return found;
    };
    for section in ["figures", "tables", "cards"] {
        let Some(exhibits) = module.remove(section) else {
            continue;
        };
        for (name, keys) in exhibits.get_ref().as_table().into_iter().flatten() {
            found.push((
                format!("{section}.{}", name.get_ref()),
                in_keys(toml, keys, false, facts),
            ));
        }
    }
    found
}

/// Returns the typed numbers under `keys`. `is_data` is set below a key such as `rows`, whose texts
/// are expressions for what is shown.
fn in_keys(toml: TomlText<'_>, keys: &Value<'_>, is_data: bool, facts: &Facts) -> Vec<Typed> {
    let mut typed = Vec::new();
    for (key, value) in keys.get_ref().as_table().into_iter().flatten() {
        let is_data = is_data || ["rows", "x", "y", "series", "data"].contains(&&**key.get_ref());
        typed.extend(match value.get_ref().as_str() {
            Some(unit) if key.get_ref() == "unit" => in_unit(unit, &value.span()),
            Some(text) if is_data => {
                let Ok(expression) = Expression::parse(text) else {
                    continue;
                };
                let text = toml::Spanned::new(value.span(), text.to_owned());
                let found = in_expression(toml, &text, &expression, facts);
                // Only a plain name keeps its format, so no other expression shows a unit.
                found
                    .into_iter()
                    .filter(|typed| !typed.is_unit || expression.is_name())
                    .collect()
            }
            _ => in_keys(toml, value, is_data, facts),
        });
    }
    typed
}

/// Keeps the numbers that `fact` would print, each once.
pub(super) fn shown_by(fact: &Fact, mut typed: Vec<Typed>) -> Vec<Typed> {
    typed.order_by(|a, b| (a.span.start, &a.word).cmp(&(b.span.start, &b.word)));
    typed.dedup();
    typed.retain(|typed| typed.is_in(fact));
    typed
}

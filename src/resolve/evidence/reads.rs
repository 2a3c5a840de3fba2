//! How Evidence prints a value that a claim read.

use crate::facts::{Fact, Style};
use crate::locale::Language;

const LONGEST_VALUE: usize = 200;

/// Returns a fact as a page prints it, or as JSON that is cut short if that would be long.
pub(super) fn shown(fact: &Fact, language: &Language) -> String {
    let mut is_rounded = false;
    let short = map_numbers(fact, &mut |number| match *number {
        Fact::Float(exact) => {
            is_rounded |= six_digits(exact) != exact;
            Fact::Float(six_digits(exact))
        }
        _ => number.clone(),
    });
    let text = match language.print(&short) {
        Ok(printed) if printed.chars().count() <= LONGEST_VALUE => printed,
        _ => map_numbers(&short, &mut as_printed).to_string(),
    };
    if is_rounded {
        format!("≈\u{a0}{text}")
    } else {
        text
    }
}

/// Rounds to six significant digits, but never before the decimal point.
fn six_digits(number: f64) -> f64 {
    if number.abs() >= 1e5 {
        return number.round();
    }
    format!("{number:.5e}").parse().unwrap_or(number)
}

/// Returns a formatted fraction as the plain number that its printed digits spell.
fn as_printed(number: &Fact) -> Fact {
    let (Fact::Float(exact), Some(mut digits)) = (number.plain(), number.as_decimal()) else {
        return number.clone();
    };
    if number.format().style == Style::Percent {
        digits.multiply_pow10(-2);
    }
    Fact::Float(digits.to_string().parse().unwrap_or(*exact))
}

/// Copies as much of a fact as could be shown, with each of its numbers changed.
fn map_numbers(fact: &Fact, change: &mut dyn FnMut(&Fact) -> Fact) -> Fact {
    match fact {
        Fact::List(items) => {
            let items = items.iter().take(LONGEST_VALUE);
            Fact::List(items.map(|item| map_numbers(item, change)).collect())
        }
        Fact::Table(table) => {
            let entries = table.iter().take(LONGEST_VALUE);
            let entries = entries.map(|(key, item)| (key.clone(), map_numbers(item, change)));
            Fact::table(entries.collect())
        }
        _ if fact.as_f64().is_some() => change(fact),
        _ => fact.clone(),
    }
}

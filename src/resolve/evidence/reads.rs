//! How Evidence lists the values that a claim read.

use indexmap::IndexMap;
use serde::Serialize;

use crate::base::ordering::Order as _;
use crate::base::ordering::distinct;
use crate::facts::Fact;
use crate::locale::Language;

/// The page has this many lines for a claim's values, and the JSON has them all.
const MOST_LINES: usize = 40;
/// From this many, values whose names differ only in an index share a line.
const SMALLEST_GROUP: usize = 4;
/// A list or table that takes more characters than this is described, and a text is cut.
const LONGEST_VALUE: usize = 200;

#[derive(Serialize)]
pub(super) struct Read {
    name: String,
    value: String,
}

/// Returns the lines to show, and the number of values that found no room.
pub(super) fn listed<'a>(
    reads: impl Iterator<Item = (&'a Vec<String>, &'a Fact)>,
    language: &Language,
) -> (Vec<Read>, usize) {
    let mut alike: IndexMap<Vec<&str>, Vec<_>> = IndexMap::new();
    for read in reads {
        alike.entry(without_indices(read.0)).or_default().push(read);
    }
    let (mut lines, mut left_out) = (Vec::new(), 0);
    for mut group in alike.into_values() {
        // Shorter indices are smaller, so this is the order of the facts.
        group.order_by(|(left, _), (right, _)| {
            let rank = |key| (String::len(key), key);
            left.iter().map(rank).cmp(right.iter().map(rank))
        });
        let size = if group.len() < SMALLEST_GROUP {
            1
        } else {
            group.len()
        };
        for line in group.chunks(size) {
            if lines.len() < MOST_LINES {
                lines.push(Read::new(line, language));
            } else {
                left_out += line.len();
            }
        }
    }
    (lines, left_out)
}

fn without_indices(path: &[String]) -> Vec<&str> {
    let is_index = |key: &str| key.parse::<usize>().is_ok();
    path.iter()
        .map(|key| if is_index(key) { "*" } else { key })
        .collect()
}

impl Read {
    /// `reads` is not empty, and their paths differ only in indices.
    fn new(reads: &[(&Vec<String>, &Fact)], language: &Language) -> Self {
        let key_at =
            |place: usize| common_key(&distinct(reads.iter().map(|(path, _)| &*path[place])));
        let keys: Vec<String> = (0..reads[0].0.len()).map(key_at).collect();
        let fact = match reads {
            [(_, only)] => (*only).clone(),
            _ => Fact::List(reads.iter().map(|(_, fact)| (*fact).clone()).collect()),
        };
        Self {
            name: keys.join("."),
            value: in_full(&fact, language).unwrap_or_else(|| described(&fact, language)),
        }
    }
}

/// Returns the only key, or `3–7` for a run of indices, or `*` for indices with gaps.
fn common_key(keys: &[&str]) -> String {
    let indices = distinct(keys.iter().filter_map(|key| key.parse::<usize>().ok()));
    match (indices.first(), indices.last()) {
        _ if keys.len() == 1 => keys.concat(),
        (Some(first), Some(last)) if last - first == keys.len() - 1 => format!("{first}–{last}"),
        _ => "*".into(),
    }
}

/// Returns a fact as a page would print it, unless that is too long.
fn in_full(fact: &Fact, language: &Language) -> Option<String> {
    let mut printer = Printer {
        language,
        room: LONGEST_VALUE / 2,
        is_rounded: false,
    };
    let text = language.show(printer.printable(fact)?);
    let sign = if printer.is_rounded { "≈\u{a0}" } else { "" };
    (text.chars().count() <= LONGEST_VALUE).then(|| format!("{sign}{text}"))
}

/// Says what a long fact holds, as in "500 values between 0 and 8".
fn described(fact: &Fact, language: &Language) -> String {
    let items: Vec<&Fact> = match (fact.as_list(), fact.as_table()) {
        (Some(items), _) => items.iter().collect(),
        (_, Some(table)) => table.values().collect(),
        _ => {
            let text = language.show(fact.clone());
            return text.chars().take(LONGEST_VALUE).chain(['…']).collect();
        }
    };
    let count = ("count", Fact::from(items.len()));
    let text_of = |fact: &Fact| in_full(fact, language).map(Fact::from);
    if let [first, rest @ ..] = &items[..]
        && let Some(value) = text_of(first)
        && rest.iter().all(|item| item == first)
    {
        return language.message("evidence.values.same", &[count, ("value", value)]);
    }
    let numbers: Option<Vec<(f64, &Fact)>> = items
        .iter()
        .map(|item| Some((item.as_f64()?, *item)))
        .collect();
    let numbers = numbers.unwrap_or_default();
    let by_size = |left: &&(f64, &Fact), right: &&(f64, &Fact)| left.0.total_cmp(&right.0);
    let ends = [
        numbers.iter().min_by(by_size),
        numbers.iter().max_by(by_size),
    ];
    match ends.map(|end| text_of(end?.1)) {
        [Some(least), Some(most)] => language.message(
            "evidence.values.range",
            &[count, ("least", least), ("most", most)],
        ),
        _ => language.message("evidence.values.many", &[count]),
    }
}

struct Printer<'a> {
    language: &'a Language,
    /// How many more parts of the fact could still fit.
    room: usize,
    is_rounded: bool,
}

impl Printer<'_> {
    /// Rounds the fractions in a fact, and turns what a page cannot print into text.
    fn printable(&mut self, fact: &Fact) -> Option<Fact> {
        self.room = self.room.checked_sub(1)?;
        let language = self.language;
        let is_empty = match fact {
            Fact::Null => true,
            Fact::Text(text) => text.is_empty(),
            Fact::List(items) => items.is_empty(),
            Fact::Table(table) => table.is_empty(),
            _ => false,
        };
        Some(match fact {
            _ if is_empty => language.word("evidence.values.empty").into(),
            Fact::Float(exact) => {
                self.is_rounded |= six_digits(*exact) != *exact;
                Fact::Float(six_digits(*exact))
            }
            Fact::List(items) => {
                let items: Vec<Fact> = items
                    .iter()
                    .map(|item| self.printable(item))
                    .collect::<Option<_>>()?;
                // A comma between fractions would look like a part of them.
                let has_fractions = items
                    .iter()
                    .any(|item| matches!(item.plain(), Fact::Float(_)));
                if has_fractions && language.locale.decimal_mark() == ',' {
                    let printed = items.into_iter().map(|item| language.show(item));
                    format!("({})", Vec::from_iter(printed).join("; ")).into()
                } else {
                    Fact::List(items.into())
                }
            }
            Fact::Table(table) => {
                let colon = language.word("colon");
                let entry = |(key, item)| {
                    Some(format!(
                        "{key}{colon}{}",
                        language.show(self.printable(item)?)
                    ))
                };
                let entries: Vec<String> = table.iter().map(entry).collect::<Option<_>>()?;
                format!("({})", entries.join("; ")).into()
            }
            _ => fact.clone(),
        })
    }
}

/// Rounds to six significant digits, but never before the decimal point.
fn six_digits(number: f64) -> f64 {
    if number.abs() >= 1e5 {
        return number.round();
    }
    format!("{number:.5e}").parse().unwrap_or(number)
}

//! Describes loads and cells of the table in words, for the card and the figures.

use super::packing::{Cargo, Load, ValueTable};
use crate::facts::Fact;
use crate::locale::Language;

/// Describes a load in words, under the name that `key` has in `ui.toml`.
pub(super) fn describe(key: &str, load: &Load, language: &Language) -> String {
    let items = Fact::list(load.items.iter().copied());
    let name = language.word(key).into();
    let values = [
        ("name", name),
        ("crates", items),
        ("mass", load.weight.into()),
        ("value", load.value.into()),
    ];
    language.message("knapsack.load", &values)
}

/// Describes the two choices in the table's last cell: leaving the last item, and taking it.
pub(super) fn last_choices(
    cargo: &Cargo,
    grid: &ValueTable<'_>,
    language: &Language,
) -> [String; 2] {
    let item = cargo.count() - 1;
    let room = cargo.capacity as usize;
    let above = &grid.rows[item];
    let weight = cargo.weights[item];
    let value = cargo.values[item] as i64;
    let message = |key: &str, values: &[(&str, i64)]| {
        let number = [("crate", item as i64 + 1)];
        let values: Vec<_> = number
            .iter()
            .chain(values)
            .map(|(name, value)| (*name, (*value).into()))
            .collect();
        language.message(&format!("knapsack.card.{key}"), &values)
    };
    let take = match cargo
        .capacity
        .checked_sub(weight)
        .map(|left| above[left as usize])
    {
        Some(rest) => message(
            "take",
            &[("rest", rest), ("value", value), ("sum", rest + value)],
        ),
        None => message("too_heavy", &[]),
    };
    [message("leave", &[("value", above[room])]), take]
}

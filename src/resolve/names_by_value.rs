//! Finds the fact that has a given number, so that a message can offer its name in place of the typed digits.

use std::collections::HashMap;

use crate::document::numerals;
use crate::facts::{Fact, Facts};

/// The name of a fact for each number, by the number's plain digits.
#[derive(Default)]
pub(super) struct NamesByValue(HashMap<String, String>);

impl NamesByValue {
    /// Notes a number or a tuple. The first name of a value is kept.
    fn add(&mut self, name: &str, fact: &Fact) {
        let digits = match (fact, fact.as_decimal()) {
            (Fact::Tuple(items), _) => Vec::from_iter(items.iter().map(Fact::to_string)).join("-"),
            (_, Some(number)) => number.absolute.to_string(),
            _ => return,
        };
        self.0.entry(digits).or_insert_with(|| name.to_owned());
    }

    /// Notes what the placeholder `name` prints, which may be a list of numbers.
    pub(super) fn add_printed(&mut self, name: &str, fact: &Fact) {
        self.add(name, fact);
        for item in fact
            .as_list()
            .unwrap_or_default()
            .iter()
            .filter(|item| item.as_list().is_none())
        {
            self.add(name, item);
        }
    }

    /// Notes the top-level names alone. Some cell of a table equals almost any number, by chance.
    pub(super) fn of_module(facts: &Facts) -> Self {
        let values = facts
            .values
            .iter()
            .map(|(name, fact)| (name.as_str(), fact));
        let mut names = Self::default();
        values
            .chain(facts.entries())
            .for_each(|(name, fact)| names.add(name, fact));
        names
    }

    pub(super) fn name_of(&self, typed: &str) -> Option<&String> {
        numerals::readings(typed)
            .iter()
            .find_map(|reading| self.0.get(reading))
    }
}

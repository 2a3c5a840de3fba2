//! Chooses which of a placeholder's forms goes with a number.

use fixed_decimal::Decimal;
use icu_plurals::{PluralCategory, PluralRules};

/// A language's plural forms, in the order that pages write them.
pub(crate) struct Plurals {
    rules: PluralRules,
    names: Vec<&'static str>,
    required: usize,
}

impl Plurals {
    /// Takes the order of forms from `pinned`, a cell of `languages.tsv` like `one few many + other`.
    pub(super) fn new(rules: PluralRules, pinned: &'static str) -> Self {
        let required = pinned.split(' ').take_while(|name| *name != "+").count();
        Self {
            rules,
            names: pinned.split(' ').filter(|name| *name != "+").collect(),
            required,
        }
    }

    /// Returns CLDR's name for each form.
    pub(crate) fn names(&self) -> &[&'static str] {
        &self.names
    }

    /// Returns how many forms every placeholder must give. Some languages have one more, which only
    /// values such as 1.5 need.
    pub(crate) fn required(&self) -> usize {
        self.required
    }

    /// Returns false for the few languages whose rules ICU lacks. All their numbers take one form.
    pub(crate) fn has_rules(&self) -> bool {
        self.names.len() == 1 || self.rules.categories().count() > 1
    }

    /// Returns the index of the form for a number as displayed: "1.0" is not "one" in English.
    pub(crate) fn form_for(&self, number: &Decimal) -> usize {
        let index_of = |name| self.names.iter().position(|known| *known == name);
        // If a later CLDR adds a category that `languages.tsv` lacks, its numbers take the general
        // form.
        index_of(name_of(self.rules.category_for(number)))
            .or_else(|| index_of("other"))
            .unwrap_or(0)
    }

    /// Returns a sample number for each form.
    pub(super) fn samples(&self) -> Vec<Decimal> {
        let mut fraction = Decimal::from(15);
        fraction.multiply_pow10(-1);
        let candidates = || {
            (1..=1000)
                .chain([0, 1_000_000])
                .map(Decimal::from)
                .chain([fraction.clone()])
        };
        (0..self.names.len())
            .filter_map(|form| candidates().find(|number| self.form_for(number) == form))
            .collect()
    }
}

fn name_of(category: PluralCategory) -> &'static str {
    match category {
        PluralCategory::Zero => "zero",
        PluralCategory::One => "one",
        PluralCategory::Two => "two",
        PluralCategory::Few => "few",
        PluralCategory::Many => "many",
        PluralCategory::Other => "other",
    }
}

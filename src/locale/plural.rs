//! Which of a placeholder's forms goes with a number.

use fixed_decimal::Decimal;
use icu_plurals::{PluralCategory, PluralRules};

/// A language's plural forms, in the order that pages write them.
pub(crate) struct Plurals {
    rules: PluralRules,
    names: Vec<&'static str>,
    required: usize,
}

impl Plurals {
    /// `pinned` is a row of the table, such as `one few many + other`.
    pub(super) fn new(rules: PluralRules, pinned: &'static str) -> Self {
        let required = pinned.split(' ').take_while(|name| *name != "+").count();
        Self {
            rules,
            names: pinned.split(' ').filter(|name| *name != "+").collect(),
            required,
        }
    }

    /// CLDR's name for each form.
    pub(crate) fn names(&self) -> &[&'static str] {
        &self.names
    }

    /// How many forms every placeholder gives. The one after them is for the values that need it.
    pub(crate) fn required(&self) -> usize {
        self.required
    }

    /// False for the few languages whose rules ICU does not ship: every number takes the same form there.
    pub(crate) fn has_rules(&self) -> bool {
        self.names.len() == 1 || self.rules.categories().count() > 1
    }

    /// The number is taken as displayed: "1.0" is not "one" in English.
    pub(crate) fn form_for(&self, number: &Decimal) -> usize {
        let position = |name| self.names.iter().position(|known| *known == name);
        // A category that CLDR adds after the table was pinned reads as the general form.
        position(name_of(self.rules.category_for(number)))
            .or_else(|| position("other"))
            .unwrap_or(0)
    }

    /// A number for each form.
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

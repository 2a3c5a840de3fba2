//! How one language writes facts and interface words.
//!
//! A `Locale` is CLDR's rules for a `tag`: numbers, dates (`patterns`), `plural` forms, lists and
//! sorting. A `Language` adds the words of the site's `ui.toml` (`words`), and prints facts with
//! both. For `{{ n: day / days }}`, `placeholder` finds the name and the forms, and
//! `Language::expand` turns the fact 12500 into "12,500 days".

pub(crate) mod built_in;
mod formats;
mod id;
mod language;
mod patterns;
pub(crate) mod placeholder;
mod plural;
pub(crate) mod tag;
pub(crate) mod words;

use std::cmp::Ordering;

use fixed_decimal::Decimal;
use icu_collator::preferences::CollationNumericOrdering;
use icu_collator::{Collator, CollatorBorrowed, CollatorPreferences};
use icu_decimal::DecimalFormatter;
use icu_decimal::options::GroupingStrategy;
use icu_list::ListFormatter;
use icu_locale::{LanguageIdentifier, LocaleDirectionality};
use icu_plurals::PluralRules;
pub(crate) use id::{LanguageId, PerLanguage};
pub(crate) use language::Language;
pub(crate) use patterns::DateLength;
use patterns::Patterns;
pub(crate) use placeholder::Placeholder;
use plural::Plurals;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::facts::is_grouped;

/// CLDR's rules for one language tag.
pub(crate) struct Locale {
    tag: String,
    own_name: &'static str,
    right_to_left: bool,
    numbers: DecimalFormatter,
    ungrouped: DecimalFormatter,
    has_root_numbers: bool,
    patterns: Patterns,
    lists: ListFormatter,
    choices: ListFormatter,
    collator: CollatorBorrowed<'static>,
    pub plurals: Plurals,
}

impl Locale {
    pub(crate) fn new(typed: &str) -> Result<Self, Diagnostic> {
        let (id, row) = tag::look_up(typed)?;
        let no_data = |error| {
            Diagnostic::error(
                Code::Language,
                format!("there is no CLDR data for `{typed}`: {error}"),
            )
            .hint("use the tag of a closely related language")
        };
        let mut sorting = CollatorPreferences::from(&id);
        sorting.numeric_ordering = Some(CollationNumericOrdering::True);
        let numbers = DecimalFormatter::try_new((&id).into(), Default::default());
        let ungrouped = DecimalFormatter::try_new((&id).into(), GroupingStrategy::Never.into());
        let lists = ListFormatter::try_new_and((&id).into(), Default::default());
        let choices = ListFormatter::try_new_or((&id).into(), Default::default());
        let collator = Collator::try_new(sorting, Default::default());
        let plural_rules = PluralRules::try_new_cardinal((&plural_language(&id)).into());
        Ok(Self {
            tag: id.to_string(),
            own_name: row.own_name,
            right_to_left: LocaleDirectionality::new_extended().is_right_to_left(&id),
            has_root_numbers: numbers.as_ref().is_ok_and(formats::writes_as_root),
            numbers: numbers.map_err(no_data)?,
            ungrouped: ungrouped.map_err(no_data)?,
            patterns: Patterns::new(&id.to_string()),
            lists: lists.map_err(no_data)?,
            choices: choices.map_err(no_data)?,
            collator: collator.map_err(no_data)?,
            plurals: Plurals::new(plural_rules.map_err(no_data)?, row.forms),
        })
    }

    pub(crate) fn tag(&self) -> &str {
        &self.tag
    }

    /// Returns the language's own name, with the tag's region or script: "Português (BR)".
    pub(crate) fn own_name(&self) -> String {
        match self.tag.split_once('-') {
            Some((_, variety)) => format!("{} ({variety})", self.own_name),
            None => self.own_name.to_owned(),
        }
    }

    /// Returns the value of HTML's `dir`.
    pub(crate) fn direction(&self) -> &'static str {
        if self.right_to_left { "rtl" } else { "ltr" }
    }

    pub(crate) fn number(&self, number: &Decimal) -> String {
        if is_grouped(number) {
            self.grouped(number)
        } else {
            self.write(&self.ungrouped, number)
        }
    }

    /// Writes a number with its digits in groups, wherever the language groups them.
    pub(crate) fn grouped(&self, number: &Decimal) -> String {
        self.write(&self.numbers, number)
    }

    pub(crate) fn decimal_mark(&self) -> char {
        let mut tenth = Decimal::from(1);
        tenth.multiply_pow10(-1);
        self.number(&tenth)
            .chars()
            .find(|c| !c.is_numeric())
            .unwrap_or('.')
    }

    /// Joins items as a sentence does: "A, B and C".
    pub(crate) fn list(&self, items: &[String]) -> String {
        self.lists
            .format(items.iter().map(String::as_str))
            .to_string()
    }

    /// Joins items of which one is meant: "A, B or C".
    pub(crate) fn choice(&self, items: &[String]) -> String {
        self.choices
            .format(items.iter().map(String::as_str))
            .to_string()
    }

    pub(crate) fn compare(&self, left: &str, right: &str) -> Ordering {
        self.collator.compare(left, right)
    }

    /// Returns a hint that lists this language's plural forms, with a sample number for each.
    pub(crate) fn explain_forms(&self) -> String {
        let required = self.plurals.required();
        if !self.plurals.has_rules() {
            let names = self.plurals.names()[..required].join(" / ");
            return format!("write {required} forms: {names}");
        }
        let numbers = self.plurals.samples();
        let samples: Vec<String> = numbers.iter().map(|number| self.number(number)).collect();
        let (always, sometimes) = samples.split_at(required.min(samples.len()));
        let mut text = match always {
            [_] => "write one form, which serves every number".to_owned(),
            _ => format!(
                "write {required} forms, as for the numbers {}",
                always.join(" / ")
            ),
        };
        if let [sample] = sometimes {
            text += &format!("; add one more, last, for numbers such as {sample}");
        }
        text
    }
}

/// Returns the tag whose plural rules serve `id`.
///
/// ICU finds none for `sr-Latn` or `sr-ME`, since it takes another script for another language.
/// Only the rules of Portuguese depend on the region.
fn plural_language(id: &LanguageIdentifier) -> LanguageIdentifier {
    let mut language = LanguageIdentifier::from(id.language);
    language.region = id.region.filter(|_| id.language.as_str() == "pt");
    language
}

#[cfg(test)]
mod tests {
    use super::*;

    /// CLDR's spelling and category, as ICU4X and `Intl` both give them. `_` is U+00A0 and `~` is U+202F.
    const CLDR: [(&str, [&str; 4]); 8] = [
        (
            "en",
            ["91 other", "1,092 other", "1,000,000 other", "2.24 other"],
        ),
        (
            "de",
            ["91 other", "1.092 other", "1.000.000 other", "2,24 other"],
        ),
        (
            "ru",
            ["91 one", "1_092 few", "1_000_000 many", "2,24 other"],
        ),
        (
            "uk",
            ["91 one", "1_092 few", "1_000_000 many", "2,24 other"],
        ),
        (
            "fr",
            ["91 other", "1~092 other", "1~000~000 many", "2,24 other"],
        ),
        (
            "es",
            ["91 other", "1092 other", "1.000.000 many", "2,24 other"],
        ),
        (
            "it",
            ["91 other", "1092 other", "1.000.000 many", "2,24 other"],
        ),
        (
            "pl",
            ["91 many", "1092 few", "1_000_000 many", "2,24 other"],
        ),
    ];

    #[test]
    fn numbers_and_plurals_follow_cldr() {
        for (tag, expected) in CLDR {
            let locale = Locale::new(tag).unwrap();
            let written = ["91", "1092", "1000000", "2.24"].map(|digits| {
                let number = digits.parse().unwrap();
                let text = locale
                    .grouped(&number)
                    .replace('\u{a0}', "_")
                    .replace('\u{202f}', "~");
                format!(
                    "{text} {}",
                    locale.plurals.names()[locale.plurals.form_for(&number)]
                )
            });
            assert_eq!(written, expected, "{tag}");
        }
    }

    #[test]
    fn every_pinned_form_of_every_language_is_reached_by_some_number() {
        for row in tag::rows() {
            let plurals = Locale::new(row.code).unwrap().plurals;
            assert!(
                !plurals.has_rules() || plurals.samples().len() == plurals.names().len(),
                "{}",
                row.code
            );
        }
    }

    #[test]
    fn a_script_or_a_region_keeps_the_plural_forms_of_its_language() {
        let form = |tag: &str, number: u32| {
            let plurals = Locale::new(tag).unwrap().plurals;
            plurals.names()[plurals.form_for(&number.into())]
        };
        for row in tag::rows().filter(|row| row.code != "pt") {
            for variety in ["Latn", "Cyrl", "Arab-PK", "ME", "AF"] {
                let tag = format!("{}-{variety}", row.code);
                assert_eq!(form(&tag, 1), form(row.code, 1), "{tag}");
            }
        }
        assert_eq!(
            [21, 22, 25].map(|n| form("sr-Latn", n)),
            ["one", "few", "other"]
        );
        assert_eq!([form("pt-BR", 0), form("pt-PT", 0)], ["one", "other"]);
    }

    #[test]
    fn forms_are_explained_by_sample_numbers() {
        let explained = |tag| Locale::new(tag).unwrap().explain_forms();
        assert_eq!(
            explained("ru"),
            "write 3 forms, as for the numbers 1 / 2 / 5; add one more, last, for numbers such as 1,5"
        );
        assert_eq!(explained("ja"), "write one form, which serves every number");
        assert!(explained("ar").starts_with("write 6 forms"));
    }

    #[test]
    fn tags_get_one_spelling_and_a_country_code_gets_its_language() {
        assert_eq!(Locale::new("pt_br").unwrap().tag(), "pt-BR");
        assert!(
            Locale::new("ua")
                .err()
                .unwrap()
                .to_string()
                .contains("`uk`")
        );
    }
}

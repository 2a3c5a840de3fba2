//! One language of the site: how it prints facts, and its interface words.

use std::sync::Arc;

use fixed_decimal::Decimal;

use super::placeholder::Constant;
use super::words::{LABELS, Part, Word, Words};
use super::{Locale, Placeholder};
use crate::base::diagnostic::{Code, Diagnostic, count};
use crate::facts::Fact;

pub(crate) struct Language {
    pub locale: Arc<Locale>,
    /// The interface words by dotted key, such as `search.title`. No English key is missing.
    pub(super) words: Words,
}

impl Language {
    pub(crate) fn tag(&self) -> &str {
        self.locale.tag()
    }

    /// Returns the language's own name for itself.
    pub(crate) fn name(&self) -> String {
        match self.words.get("language_name") {
            Some(word) if word.locale.tag() == self.tag() => self.word("language_name"),
            _ => self.locale.own_name(),
        }
    }

    /// Returns a text from data as `[labels]` in `ui.toml` translates it, or else as it is.
    pub(crate) fn label<'a>(&'a self, text: &'a str) -> &'a str {
        let word = self.words.get(&[LABELS, text].concat());
        match word.map(|word| &word.parts[..]) {
            Some([Part::Text(label)]) => label,
            _ => text,
        }
    }

    /// Returns a fact as a page prints it.
    pub(crate) fn print(&self, fact: &Fact) -> Result<String, Diagnostic> {
        let print_all = |items: &[Fact]| {
            items
                .iter()
                .map(|item| self.print(item))
                .collect::<Result<Vec<_>, _>>()
        };
        let unprintable = |what: &str, hint: String| {
            Err(Diagnostic::error(Code::Unprintable, format!("this value is {what}")).hint(hint))
        };
        match fact {
            Fact::Bool(value) => Ok(self.word(if *value { "yes" } else { "no" })),
            Fact::Text(text) => Ok(self.label(text).to_owned()),
            Fact::Tuple(items) => Ok(self.left_to_right(print_all(items)?.join("-"))),
            Fact::List(items) if !items.is_empty() => {
                let items = items.iter().map(|item| self.print_item(item));
                Ok(self.locale.list(&items.collect::<Result<Vec<_>, _>>()?))
            }
            Fact::List(_) => unprintable(
                "empty",
                "give the words for an empty list, as in `{{ name: =0 none }}`, or reword the sentence".into(),
            ),
            Fact::Table(table) => {
                let first = table.keys().next().map_or("name", String::as_str);
                unprintable(
                    "a whole table",
                    format!("name one of its entries, by adding `.{first}` for example"),
                )
            }
            _ => match self.print_formatted(fact) {
                Some(printed) => Ok(printed),
                None => unprintable(
                    "empty",
                    "reword the sentence, or change the module so that it has a value".into(),
                ),
            },
        }
    }

    /// Prints an item of a list. An inner list gets brackets, so that pairs can be told apart.
    fn print_item(&self, item: &Fact) -> Result<String, Diagnostic> {
        let Fact::List(inner) = item else {
            return self.print(item);
        };
        let inner = inner.iter().map(|item| self.print_item(item));
        let inner = inner.collect::<Result<Vec<_>, _>>()?;
        // A comma between them would look like a part of a number.
        let has_comma = |text: &String| text.contains(',') && !text.starts_with('(');
        let needs_semicolon = self.locale.decimal_mark() == ',' || inner.iter().any(has_comma);
        let separator = if needs_semicolon { "; " } else { ", " };
        Ok(format!("({})", inner.join(separator)))
    }

    /// Prints a fact for a label or a table cell, or a dash if it cannot be printed.
    pub(crate) fn show(&self, fact: impl Into<Fact>) -> String {
        self.print(&fact.into()).unwrap_or_else(|_| "–".into())
    }

    /// Returns the text that replaces a page's placeholder, whose value is `fact`.
    pub(crate) fn expand(
        &self,
        placeholder: &Placeholder,
        fact: &Fact,
    ) -> Result<String, Diagnostic> {
        if placeholder.forms.is_empty() {
            return self.print(fact);
        }
        if placeholder.is_choice() {
            return self.print_choice(&placeholder.name, fact);
        }
        if let Some(text) = self.as_zero(placeholder, fact) {
            return Ok(text);
        }
        if let (Fact::List(items), Some(none)) = (fact, placeholder.zero_form())
            && placeholder.forms.len() == 1
        {
            return match items.len() {
                0 => Ok(none.replace('#', &self.show(0_i64))),
                _ => self.print(fact),
            };
        }
        check_forms(placeholder, &self.locale)?;
        let name = &placeholder.name;
        let number = fact.as_decimal().ok_or_else(|| {
            Diagnostic::error(
                Code::PluralForms,
                format!("`{name}` is {}, so it takes no plural forms", fact.kind()),
            )
            .hint(format!("write `{{{{ {name} }}}}`"))
        })?;
        self.with_form(placeholder, &number, self.print(fact)?)
    }

    fn print_choice(&self, name: &str, fact: &Fact) -> Result<String, Diagnostic> {
        match fact {
            Fact::List(items) if items.is_empty() => self.print(fact),
            Fact::List(items) => {
                let items = items.iter().map(|item| self.print_item(item));
                Ok(self.locale.choice(&items.collect::<Result<Vec<_>, _>>()?))
            }
            _ => {
                let message = format!(
                    "`{name}` is {}, so there is nothing to join by \"or\"",
                    fact.kind()
                );
                Err(Diagnostic::error(Code::PluralForms, message)
                    .hint(format!("write `{{{{ {name} }}}}`")))
            }
        }
    }

    /// Returns the form for zero if the number is exactly 0. It would be false of 0.004 that only
    /// prints as 0.
    fn as_zero(&self, placeholder: &Placeholder, fact: &Fact) -> Option<String> {
        let form = placeholder
            .zero_form()
            .filter(|_| fact.as_f64() == Some(0.0))?;
        Some(form.replace('#', &self.show(fact.clone())))
    }

    /// Returns the text that replaces a placeholder which declares `constant`.
    pub(crate) fn expand_constant(
        &self,
        placeholder: &Placeholder,
        constant: &Constant<'_>,
    ) -> Result<String, Diagnostic> {
        match constant {
            Constant::Text(text) => Ok((*text).to_owned()),
            Constant::Number(number) if placeholder.forms.is_empty() => {
                Ok(self.locale.number(number))
            }
            Constant::Number(number) => {
                self.with_form(placeholder, number, self.locale.number(number))
            }
        }
    }

    /// Returns a printed number with the one of the placeholder's plural forms that fits it.
    fn with_form(
        &self,
        placeholder: &Placeholder,
        number: &Decimal,
        printed: String,
    ) -> Result<String, Diagnostic> {
        let name = &placeholder.name;
        let index = self.locale.plurals.form_for(number);
        if placeholder.plural_forms().next().is_none() {
            return Ok(printed);
        }
        let Some(form) = placeholder.plural_forms().nth(index) else {
            let message = format!("`{name}` is {printed}, which needs one more plural form");
            let hint = self.locale.explain_forms();
            return Err(Diagnostic::error(Code::PluralForms, message).hint(hint));
        };
        Ok(with_number(form, &printed))
    }

    pub(crate) fn check_forms(&self, placeholder: &Placeholder) -> Result<(), Diagnostic> {
        check_forms(placeholder, &self.locale)
    }

    /// Returns an interface word that has no placeholders.
    pub(crate) fn word(&self, key: &str) -> String {
        self.message(key, &[])
    }

    /// Returns an interface word with its placeholders filled.
    ///
    /// `key` and the names in `values` must be those of the English default.
    pub(crate) fn message(&self, key: &str, values: &[(&str, Fact)]) -> String {
        let value_of = |name: &str| {
            let (_, fact) = values.iter().find(|(known, _)| *known == name)?;
            Some(fact.clone())
        };
        let text = self.try_message(key, value_of);
        debug_assert!(
            text.is_some(),
            "ui.toml has no `{key}` that takes {values:?}"
        );
        text.unwrap_or_else(|| key.to_owned())
    }

    /// Fills an interface word, or returns `None` if the word or one of its values is missing.
    pub(crate) fn try_message(
        &self,
        key: &str,
        value_of: impl Fn(&str) -> Option<Fact>,
    ) -> Option<String> {
        let word = self.words.get(key)?;
        let mut text = String::new();
        for part in &word.parts {
            match part {
                Part::Text(literal) => text += literal,
                Part::Value(placeholder) => {
                    let fact = value_of(&placeholder.name)?;
                    text += &self.expand_in_word(placeholder, fact, &word.locale);
                }
            }
        }
        if word.locale.direction() == "ltr" {
            text = self.left_to_right(text);
        }
        Some(text)
    }

    /// Expands a placeholder by the plural rules of `locale`. The last form stands in for a missing one.
    fn expand_in_word(&self, placeholder: &Placeholder, fact: Fact, locale: &Locale) -> String {
        let choice = placeholder
            .is_choice()
            .then(|| self.print_choice(&placeholder.name, &fact).ok());
        if let Some(text) = choice
            .flatten()
            .or_else(|| self.as_zero(placeholder, &fact))
        {
            return text;
        }
        let number = fact.as_decimal();
        let form = number.and_then(|number| {
            placeholder
                .plural_forms()
                .nth(locale.plurals.form_for(&number))
        });
        let printed = self.show(fact);
        match form.or(placeholder.plural_forms().last()) {
            Some(form) => with_number(form, &printed),
            None => printed,
        }
    }

    /// Keeps `text` left to right in a right-to-left language.
    ///
    /// Otherwise 7-5-3 would show as 3-5-7, and the numbers in an English fallback would move.
    fn left_to_right(&self, text: String) -> String {
        if self.locale.direction() == "rtl" {
            format!("\u{2066}{text}\u{2069}")
        } else {
            text
        }
    }

    /// Returns the locale that a word is written in, which for a fallback is not this one.
    pub(crate) fn locale_of(&self, key: &str) -> &Locale {
        self.words
            .get(key)
            .map_or(&self.locale, |word| &word.locale)
    }

    pub(crate) fn words(&self) -> impl Iterator<Item = (&str, &Word)> {
        self.words.iter().map(|(key, word)| (key.as_str(), word))
    }

    /// Returns a language with the embedded words alone.
    #[cfg(test)]
    pub(crate) fn embedded(tag: &str) -> Self {
        let locales = [Arc::new(Locale::new(tag).unwrap())];
        let none = vec![crate::base::source::Source::new("", "")];
        let mut loaded = super::words::load(&locales, none, &[], &|_| true, &mut Vec::new());
        loaded.remove(0).0
    }
}

/// Checks that a placeholder has no plural forms, or as many as the locale needs.
pub(super) fn check_forms(placeholder: &Placeholder, locale: &Locale) -> Result<(), Diagnostic> {
    let given = placeholder.plural_forms().count();
    let plurals = &locale.plurals;
    if given == 0 || (plurals.required()..=plurals.names().len()).contains(&given) {
        return Ok(());
    }
    let (name, tag) = (&placeholder.name, locale.tag());
    let message = format!(
        "`{name}` has {}, but the language `{tag}` needs {}",
        count(given, "plural form"),
        plurals.required()
    );
    Err(Diagnostic::error(Code::PluralForms, message).hint(locale.explain_forms()))
}

/// Puts a number in place of the `#` in a plural form, or else before the form.
pub(super) fn with_number(form: &str, number: &str) -> String {
    if form.contains('#') {
        form.replace('#', number)
    } else {
        format!("{number}\u{a0}{form}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expand(tag: &str, forms: &[&str], fact: Fact) -> Result<String, String> {
        let placeholder = Placeholder {
            name: "n".into(),
            forms: forms.iter().map(|form| (*form).into()).collect(),
        };
        Language::embedded(tag)
            .expand(&placeholder, &fact)
            .map_err(|error| error.to_string())
    }

    #[test]
    fn the_form_follows_the_number_as_displayed() {
        assert_eq!(
            expand("en", &["bit", "bits"], Fact::Int(1)).unwrap(),
            "1\u{a0}bit"
        );
        assert_eq!(
            expand("en", &["bit", "bits"], Fact::rounded(1.0, 1)).unwrap(),
            "1.0\u{a0}bits"
        );
        assert_eq!(
            expand("fr", &["bit", "bits"], Fact::Float(1.5)).unwrap(),
            "1,5\u{a0}bit"
        );
        let polish = ["jest # pozycja", "są # pozycje", "jest # pozycji"];
        assert_eq!(
            expand("pl", &polish, Fact::Int(1092)).unwrap(),
            "są 1092 pozycje"
        );
    }

    #[test]
    fn zero_may_have_a_form_of_its_own() {
        let forms = ["=0 none has", "# has", "# have"];
        assert_eq!(expand("en", &forms, Fact::Int(0)).unwrap(), "none has");
        assert_eq!(expand("en", &forms, Fact::Int(1)).unwrap(), "1 has");
        assert_eq!(
            expand("en", &forms, Fact::Float(0.001)).unwrap(),
            "0.001 have"
        );
        assert_eq!(expand("en", &forms[..1], Fact::Int(7)).unwrap(), "7");
        assert!(expand("ru", &forms, Fact::Int(1)).is_err());
    }

    #[test]
    fn a_list_may_be_joined_by_or() {
        let list = || Fact::List([1, 2, 3].map(Fact::Int).into());
        assert_eq!(expand("en", &["=or"], list()).unwrap(), "1, 2, or 3");
        assert_eq!(expand("de", &["=or"], list()).unwrap(), "1, 2 oder 3");
        assert!(expand("en", &["=or"], Fact::Int(1)).is_err());
    }

    #[test]
    fn the_last_form_is_asked_for_only_when_the_value_needs_it() {
        let forms = ["бит", "бита", "битов"];
        assert_eq!(expand("ru", &forms, Fact::Int(91)).unwrap(), "91\u{a0}бит");
        assert!(
            expand("ru", &forms, Fact::Float(2.24))
                .unwrap_err()
                .contains("one more plural form")
        );
        assert!(
            expand("ru", &forms[..2], Fact::Int(1))
                .unwrap_err()
                .contains("1 / 2 / 5")
        );
        assert!(expand("fr", &["cas", "cas"], Fact::Int(2_000_000)).is_err());
    }
}

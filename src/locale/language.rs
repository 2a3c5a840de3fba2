//! One language of the site: how it prints facts, and its interface words.

use std::sync::Arc;

use indexmap::IndexMap;

use super::words::{Part, Word};
use crate::base::diagnostic::{Code, Diagnostic, count};
use crate::facts::Fact;
use crate::locale::Locale;
use crate::locale::Placeholder;

pub(crate) struct Language {
    pub locale: Arc<Locale>,
    /// By dotted key, such as `search.title`. Every key of the English default is here.
    pub(super) words: IndexMap<String, Word>,
}

impl Language {
    pub(crate) fn tag(&self) -> &str {
        self.locale.tag()
    }

    /// The language's name in itself.
    pub(crate) fn name(&self) -> String {
        match self.words.get("language_name") {
            Some(word) if word.locale.tag() == self.tag() => self.word("language_name"),
            _ => self.locale.own_name(),
        }
    }

    /// A fact as a page prints it.
    pub(crate) fn print(&self, fact: &Fact) -> Result<String, Diagnostic> {
        let each = |items: &[Fact]| {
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
            Fact::Text(text) => Ok(text.to_string()),
            Fact::Tuple(items) => Ok(self.left_to_right(each(items)?.join("-"))),
            Fact::List(items) if !items.is_empty() => Ok(self.locale.list(&each(items)?)),
            Fact::Table(table) => {
                let first = table.keys().next().map_or("name", String::as_str);
                unprintable(
                    "a whole table",
                    format!("name one of its entries, by adding `.{first}` for example"),
                )
            }
            _ => match fact.as_decimal() {
                Some(number) => Ok(self.locale.number(&number)),
                None => unprintable(
                    "empty",
                    "reword the sentence, or change the module so that it has a value".into(),
                ),
            },
        }
    }

    /// A number, or any other fact, for a label or a table cell: a dash if it has no value.
    pub(crate) fn show(&self, fact: impl Into<Fact>) -> String {
        self.print(&fact.into()).unwrap_or_else(|_| "–".into())
    }

    /// What a placeholder of a page gives for `fact`.
    pub(crate) fn expand(
        &self,
        placeholder: &Placeholder,
        fact: &Fact,
    ) -> Result<String, Diagnostic> {
        if placeholder.forms.is_empty() {
            return self.print(fact);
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
        let printed = self.locale.number(&number);
        let form = placeholder
            .forms
            .get(self.locale.plurals.form_for(&number))
            .ok_or_else(|| {
                Diagnostic::error(
                    Code::PluralForms,
                    format!("`{name}` is {printed}, which needs one more plural form"),
                )
                .hint(self.locale.explain_forms())
            })?;
        Ok(with_number(form, &printed))
    }

    pub(crate) fn check_forms(&self, placeholder: &Placeholder) -> Result<(), Diagnostic> {
        check_forms(placeholder, &self.locale)
    }

    /// An interface word without placeholders.
    pub(crate) fn word(&self, key: &str) -> String {
        self.message(key, &[])
    }

    /// An interface word with its placeholders filled. `key` and the names of `values` are those of the English default.
    pub(crate) fn message(&self, key: &str, values: &[(&str, Fact)]) -> String {
        let said = self.try_message(key, |name| {
            values
                .iter()
                .find(|(known, _)| *known == name)
                .map(|(_, fact)| fact.clone())
        });
        debug_assert!(
            said.is_some(),
            "ui.toml has no `{key}` that takes {values:?}"
        );
        said.unwrap_or_else(|| key.to_owned())
    }

    /// `None` if there is no such word, or no value for one of its placeholders.
    pub(crate) fn try_message(
        &self,
        key: &str,
        value_of: impl Fn(&str) -> Option<Fact>,
    ) -> Option<String> {
        let word = self.words.get(key)?;
        let parts = word.parts.iter().map(|part| match part {
            Part::Text(text) => Some(text.clone()),
            Part::Value(placeholder) => {
                let fact = value_of(&placeholder.name)?;
                let index = fact
                    .as_decimal()
                    .map(|number| word.locale.plurals.form_for(&number));
                let form = index
                    .and_then(|index| placeholder.forms.get(index))
                    .or(placeholder.forms.last());
                let printed = self.show(fact);
                Some(form.map_or_else(|| printed.clone(), |form| with_number(form, &printed)))
            }
        });
        let text: String = parts.collect::<Option<_>>()?;
        Some(if word.locale.direction() == "ltr" {
            self.left_to_right(text)
        } else {
            text
        })
    }

    /// Right-to-left text would show 7-5-3 as 3-5-7, and move the numbers in a word that fell back to English.
    fn left_to_right(&self, text: String) -> String {
        if self.locale.direction() == "rtl" {
            format!("\u{2066}{text}\u{2069}")
        } else {
            text
        }
    }

    /// The language that a word is really in: English, where this one lacks it.
    pub(crate) fn locale_of(&self, key: &str) -> &Locale {
        self.words
            .get(key)
            .map_or(&self.locale, |word| &word.locale)
    }

    pub(crate) fn words(&self) -> impl Iterator<Item = (&str, &Word)> {
        self.words.iter().map(|(key, word)| (key.as_str(), word))
    }

    /// A language with the embedded words alone.
    #[cfg(test)]
    pub(crate) fn embedded(tag: &str) -> Self {
        let locales = [Arc::new(Locale::new(tag).unwrap())];
        super::words::load(&locales, vec![None], &mut Vec::new())
            .remove(0)
            .0
    }
}

pub(super) fn check_forms(placeholder: &Placeholder, locale: &Locale) -> Result<(), Diagnostic> {
    let (given, plurals) = (placeholder.forms.len(), &locale.plurals);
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
            expand("en", &["bit", "bits"], Fact::Rounded(1.0, 1)).unwrap(),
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

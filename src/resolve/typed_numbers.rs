//! Holds the numbers that a writer typed against the page's setting `typed_numbers`.

mod claim_words;

use std::collections::HashMap;

use super::resolver::Resolver;
use crate::base::diagnostic::{Code, Diagnostic, Severity};
use crate::document::{Citation, Document, Kind, Node, TypedNumber, TypedNumbers, numerals};
use crate::facts::{Fact, Facts, Typed};
use crate::locale::Language;

/// A fact that only happens to be equal would mislead a translator, who must keep to the original.
const IN_A_TRANSLATION: &str =
    "copy the placeholder that the original has here; if it has none, write the number in words";

/// How many of the numbers on a page the build vouches for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Computed {
    #[default]
    None,
    Some,
    /// The page prints facts, and no word of its text starts with a typed digit.
    All,
}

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
    fn of_module(facts: &Facts) -> Self {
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

    fn name_of(&self, typed: &str) -> Option<&String> {
        numerals::readings(typed)
            .iter()
            .find_map(|reading| self.0.get(reading))
    }
}

impl Resolver<'_> {
    /// Checks the page once its nodes are resolved. A translation follows the setting of its `source`.
    pub(super) fn check_typed_numbers(&mut self, source: &Document) -> Computed {
        if self.written_in.is_source() {
            self.check_claim_words();
        }
        let settings = &self.lookup.scope.project.settings;
        let setting = source.front.typed_numbers.or(settings.typed_numbers);
        let cites_module = source.nodes().any(|node| self.cites_module(node));
        if !cites_module && setting != Some(TypedNumbers::Deny) {
            return Computed::None;
        }
        let words = self.document.words_with_a_leading_digit();
        let formulas: Vec<TypedNumber> = self.document.nodes().filter_map(lone_number).collect();
        let in_modules = self.typed_in_modules();
        let is_all_computed = words.is_empty() && formulas.is_empty() && in_modules.is_empty();
        // The source's page reports these for all its translations.
        if setting != Some(TypedNumbers::Allow) && self.written_in.is_source() {
            self.report.extend(in_modules);
        }
        if setting != Some(TypedNumbers::Allow) {
            self.warn_of_printed_values();
            // An edit to the source never breaks an accepted translation.
            let severity = if self.is_stale {
                Severity::Warning
            } else {
                Severity::Error
            };
            self.deny(&words, false, severity);
            self.deny(&formulas, true, severity);
        }
        let is_computed =
            |node: &Node| self.cites_module(node) && !matches!(node.kind, Kind::Link(_));
        match self.document.nodes().any(is_computed) {
            false => Computed::None,
            true if is_all_computed => Computed::All,
            true => Computed::Some,
        }
    }

    /// Returns an error for each number that is typed into a value, figure or table which the page shows.
    fn typed_in_modules(&self) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        for (kind, written) in self.document.nodes().filter_map(Node::citation) {
            let Some(cited) = self.find_cited(written) else {
                continue;
            };
            let (facts, name) = (&cited.outcome.facts, cited.name);
            let of_value = || facts.typed.get(name.split('.').next()?);
            let of_exhibit = match kind {
                Citation::Figure => facts.typed.get(&format!("figures.{name}")),
                Citation::Table => facts.typed.get(&format!("tables.{name}")),
                Citation::Card => facts.typed.get(&format!("cards.{name}")),
                Citation::Value => None,
                Citation::Claim => continue,
            };
            let is_shown = |typed: &&Typed| {
                of_exhibit.is_some() || facts.look_up(name).is_ok_and(|fact| typed.is_in(fact))
            };
            for typed in of_exhibit
                .or_else(of_value)
                .into_iter()
                .flatten()
                .filter(is_shown)
            {
                let hint = if typed.is_unit {
                    "say it in the page, with a placeholder; if it is part of the unit's name, \
                     give the unit a key without digits, and that name under `[units]` in ui.toml"
                } else {
                    "compute it, as in `string(a / b)`; if it never changes, \
                     declare this text as a value of its own, and use that here"
                };
                let error = typed_error(&typed.word).hint(hint);
                let upstream = typed
                    .module
                    .as_ref()
                    .and_then(|name| self.lookup.module(name));
                errors.push(error.at(&upstream.unwrap_or(cited.module).source, typed.span.clone()));
            }
        }
        errors
    }

    /// A citation without a module is an error of its own, and says nothing about the page's other numbers.
    fn cites_module(&self, node: &Node) -> bool {
        let constant = node
            .placeholder()
            .and_then(|placeholder| self.constant(placeholder));
        let has_module = |(kind, name)| self.cited(kind, name).is_ok();
        constant.is_none() && node.citation().is_some_and(has_module)
    }

    /// Warns of each typed number that a placeholder of the page prints too. This reaches into formulas.
    fn warn_of_printed_values(&mut self) {
        for typed in &self.document.typed_numbers {
            let Some(name) = self.printed.name_of(&typed.text) else {
                continue;
            };
            let message = format!(
                "{} is typed here, and is also the value of `{name}`",
                typed.text
            );
            let hint = format!(
                "write `{{{{ {name} }}}}`, which cannot go out of date, or in a formula `\\fact{{{name}}}`; \
                 if you mean another number, declare it as {}, or `\\fact{{{}}}` in a formula",
                as_constant(&typed.text, self.text_language()),
                numerals::value(&typed.text, self.text_language().locale.decimal_mark()),
            );
            let warning = Diagnostic::warning(Code::TypedNumber, message).hint(hint);
            self.report.push(typed.location.mark(warning));
        }
    }

    fn deny(&mut self, words: &[TypedNumber], is_formula: bool, severity: Severity) {
        let facts = self.module.and_then(|module| module.facts());
        let names = facts
            .filter(|_| !words.is_empty())
            .map(NamesByValue::of_module)
            .unwrap_or_default();
        let language = self.text_language();
        for word in words {
            let (number, suffix) = split_number(&word.text);
            let (name, constant) = (names.name_of(number), as_constant(&word.text, language));
            let (named, constant) = if is_formula {
                let value = numerals::value(number, language.locale.decimal_mark());
                let in_formula = |name: &String| format!("`\\fact{{{name}}}`");
                (name.map(in_formula), in_formula(&value))
            } else {
                (
                    name.map(|name| format!("`{{{{ {name} }}}}{suffix}`")),
                    constant,
                )
            };
            let hint = match named {
                _ if !self.written_in.is_source() => IN_A_TRANSLATION.to_owned(),
                Some(named) => format!(
                    "write {named}, which has this value today; \
                     if that is chance, use the right placeholder, or declare it as {constant}"
                ),
                None => format!(
                    "use a placeholder for a computed value; if this number never changes, declare it as {constant}"
                ),
            };
            let error = typed_error(&word.text).hint(hint).with_severity(severity);
            self.report.push(word.location.mark(error));
        }
    }
}

/// Returns the number of a formula that is nothing else, such as `$115$` or `$-1{,}500\,\%$`.
fn lone_number(node: &Node) -> Option<TypedNumber> {
    let Kind::Formula(formula) = &node.kind else {
        return None;
    };
    let is_dressing = |c: char| c.is_whitespace() || "{}~+-−%".contains(c);
    let mut text = formula.latex.replace("\\,", "").replace("\\%", "");
    text = text
        .trim_matches(|c| is_dressing(c) || c == '.' || c == ',')
        .replace("{,}", ",");
    let is_number = text
        .split(['.', ',', ' '])
        .all(|digits| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()));
    is_number.then(|| TypedNumber {
        text,
        location: node.location.clone(),
    })
}

fn typed_error(word: &str) -> Diagnostic {
    let message = format!("`{word}` is typed, so nothing keeps it true");
    Diagnostic::error(Code::TypedNumber, message)
}

/// Parts a word such as `4x` after the last digit of its number.
fn split_number(word: &str) -> (&str, &str) {
    let before_letters = word.split(char::is_alphabetic).next().unwrap_or_default();
    word.split_at(
        before_letters
            .trim_end_matches(|c: char| !c.is_numeric())
            .len(),
    )
}

/// Offers the constant for `word`. With a point it may be a fraction or a version, which only the writer knows.
fn as_constant(word: &str, language: &Language) -> String {
    let (number, suffix) = split_number(word);
    let quoted = format!("`{{{{ \"{word}\" }}}}`");
    if number.is_empty() || suffix.contains(char::is_numeric) {
        return quoted;
    }
    let locale = &language.locale;
    let value = numerals::value(number, locale.decimal_mark());
    let is_typed_so = |printed: String| {
        printed.replace(char::is_whitespace, "") == number.replace(char::is_whitespace, "")
    };
    let is_number = value.parse().is_ok_and(|value| {
        is_typed_so(locale.number(&value)) || is_typed_so(locale.grouped(&value))
    });
    match (is_number, value.contains('.')) {
        (false, _) => quoted,
        (true, false) => format!("`{{{{ {value} }}}}{suffix}`"),
        (true, true) => format!(
            "`{{{{ {value} }}}}{suffix}`, which some languages print with a comma, or for a version as {quoted}"
        ),
    }
}

//! Holds the numbers that a writer typed against the page's setting `typed_numbers`.

use std::collections::{HashMap, VecDeque};

use super::resolver::Resolver;
use crate::base::diagnostic::{Code, Diagnostic, Severity};
use crate::document::numbers::{self, TypedNumber};
use crate::document::{Citation, Document, Kind, Node, TypedNumbers};
use crate::facts::{Fact, Facts, Typed};
use crate::locale::Language;

/// A message looks among this many of a module's facts for one that equals a typed number.
const FACTS_SEARCHED: usize = 10_000;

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

    /// Goes through the module's values and then its facts, short names first.
    fn of_module(facts: &Facts) -> Self {
        let values = facts
            .values
            .iter()
            .map(|(name, fact)| (name.as_str(), fact));
        let roots = values.chain(facts.entries()).take(FACTS_SEARCHED);
        let mut queue: VecDeque<(String, &Fact)> =
            roots.map(|(name, fact)| (name.to_owned(), fact)).collect();
        let mut room = FACTS_SEARCHED - queue.len();
        let mut names = Self::default();
        while let Some((name, fact)) = queue.pop_front() {
            // Some fact deep in the tree equals almost any single digit, so only a short name is offered for one.
            if !name.contains('.') || fact.to_string().len() > 1 {
                names.add(&name, fact);
            }
            let entries = fact
                .as_table()
                .into_iter()
                .flatten()
                .map(|(key, entry)| (format!("{name}.{key}"), entry));
            let items = fact.as_list().unwrap_or_default().iter().enumerate();
            for child in entries
                .chain(items.map(|(index, item)| (format!("{name}.{index}"), item)))
                .take(room)
            {
                queue.push_back(child);
                room -= 1;
            }
        }
        names
    }

    fn name_of(&self, typed: &str) -> Option<&String> {
        numbers::readings(typed)
            .iter()
            .find_map(|reading| self.0.get(reading))
    }
}

impl Resolver<'_> {
    /// Checks the page once its nodes are resolved. A translation follows the setting of its `source`.
    pub(super) fn check_typed_numbers(&mut self, source: &Document) -> Computed {
        let settings = &self.lookup.scope.content.settings;
        let setting = source.front.typed_numbers.or(settings.typed_numbers);
        let cites_module = source.nodes().any(|node| self.cites_module(node));
        if !cites_module && setting != Some(TypedNumbers::Deny) {
            return Computed::None;
        }
        let words = self.document.words_with_a_leading_digit();
        let in_modules = self.typed_in_modules();
        let is_all_computed = words.is_empty() && in_modules.is_empty();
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
            self.deny(&words, |error| error.with_severity(severity));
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
                Citation::Value => None,
                Citation::Claim | Citation::Card => continue,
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
                errors.push(error.at(&cited.module.source, typed.span.clone()));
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
                 if you mean another number, declare it as `{}`, or `\\fact{{{}}}` in a formula",
                as_constant(&typed.text, self.text_language()),
                numbers::value(&typed.text, self.text_language().locale.decimal_mark()),
            );
            let warning = Diagnostic::warning(Code::TypedNumber, message).hint(hint);
            self.report.push(typed.location.mark(warning));
        }
    }

    fn deny(&mut self, words: &[TypedNumber], with_severity: impl Fn(Diagnostic) -> Diagnostic) {
        let facts = self
            .module
            .and_then(|module| module.facts())
            .filter(|_| !words.is_empty());
        let of_module = facts.map(NamesByValue::of_module).unwrap_or_default();
        for word in words {
            let (number, suffix) = split_number(&word.text);
            let constant = as_constant(&word.text, self.text_language());
            let hint = match self
                .printed
                .name_of(number)
                .or_else(|| of_module.name_of(number))
            {
                _ if !self.written_in.is_source() => IN_A_TRANSLATION.to_owned(),
                Some(name) => format!(
                    "if you mean `{name}`, which has this value today, write `{{{{ {name} }}}}{suffix}`; \
                     if that is chance, use the right placeholder, or declare it as `{constant}`"
                ),
                None => format!(
                    "use a placeholder for a computed value; if this number never changes, declare it as `{constant}`"
                ),
            };
            let error = typed_error(&word.text).hint(hint);
            self.report.push(word.location.mark(with_severity(error)));
        }
    }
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

/// Returns the constant that prints `word` as it is typed. A year or a version needs quotes for that.
fn as_constant(word: &str, language: &Language) -> String {
    let (number, suffix) = split_number(word);
    let value = numbers::value(number, language.locale.decimal_mark());
    let without_spaces = |text: &str| text.replace(char::is_whitespace, "");
    let prints_the_same = value.parse().is_ok_and(|value| {
        without_spaces(&language.locale.number(&value)) == without_spaces(number)
    });
    if prints_the_same && !suffix.contains(char::is_numeric) {
        format!("{{{{ {value} }}}}{suffix}")
    } else {
        format!("{{{{ \"{word}\" }}}}")
    }
}

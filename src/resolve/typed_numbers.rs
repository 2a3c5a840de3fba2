//! Holds the numbers that a writer typed against the page's setting `typed_numbers`.

mod claim_words;

use super::names_by_value::NamesByValue;
use super::resolver::Resolver;
use crate::base::diagnostic::{Code, Diagnostic, Severity};
use crate::document::{Citation, Document, Kind, Node, TypedNumber, TypedNumbers, numerals};
use crate::facts::Typed;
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

/// Checks the page once its nodes are resolved. A translation follows the setting of its `source`.
pub(super) fn check(resolver: &mut Resolver<'_>, source: &Document) -> Computed {
    if resolver.written_in.is_source() {
        claim_words::check(resolver.citations, resolver.document, &mut resolver.report);
    }
    let settings = &resolver.lookup.scope.project.settings;
    let setting = source.front.typed_numbers.or(settings.typed_numbers);
    let is_citing = source.nodes().any(|node| cites_module(resolver, node));
    if !is_citing && setting != Some(TypedNumbers::Deny) {
        return Computed::None;
    }
    let mut words = resolver.document.words_with_a_leading_digit();
    words.retain(TypedNumber::is_by_hand);
    let formulas = resolver.document.nodes().filter_map(lone_number);
    let formulas = Vec::from_iter(formulas.filter(TypedNumber::is_by_hand));
    let in_modules = typed_in_modules(resolver);
    let is_all_computed = words.is_empty() && formulas.is_empty() && in_modules.is_empty();
    // The source's page reports these for all its translations.
    if setting != Some(TypedNumbers::Allow) && resolver.written_in.is_source() {
        resolver.report.extend(in_modules);
    }
    if setting != Some(TypedNumbers::Allow) {
        warn_of_printed_values(resolver);
        // An edit to the source never breaks an accepted translation.
        let severity = if resolver.is_stale {
            Severity::Warning
        } else {
            Severity::Error
        };
        deny(resolver, &words, false, severity);
        deny(resolver, &formulas, true, severity);
    }
    let is_computed =
        |node: &Node| cites_module(resolver, node) && !matches!(node.kind, Kind::Link(_));
    match resolver.document.nodes().any(is_computed) {
        false => Computed::None,
        true if is_all_computed => Computed::All,
        true => Computed::Some,
    }
}

/// Returns an error for each number that is typed into a value, figure or table which the page shows.
fn typed_in_modules(resolver: &Resolver<'_>) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    for (kind, written) in resolver.document.nodes().filter_map(Node::citation) {
        let Some(cited) = resolver.citations.find(written) else {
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
                .and_then(|name| resolver.lookup.module(name));
            errors.push(error.at(&upstream.unwrap_or(cited.module).source, typed.span.clone()));
        }
    }
    errors
}

/// A citation without a module is an error of its own, and says nothing about the page's other numbers.
fn cites_module(resolver: &Resolver<'_>, node: &Node) -> bool {
    let constant = node
        .placeholder()
        .and_then(|placeholder| resolver.citations.constant(placeholder));
    let has_module = |(kind, name)| resolver.citations.cited(kind, name).is_ok();
    constant.is_none() && node.citation().is_some_and(has_module)
}

/// Warns of each typed number that a placeholder of the page prints too. This reaches into formulas.
fn warn_of_printed_values(resolver: &mut Resolver<'_>) {
    for typed in &resolver.document.typed_numbers {
        let Some(name) = resolver.printed.name_of(&typed.text) else {
            continue;
        };
        let message = format!(
            "{} is typed here, and is also the value of `{name}`",
            typed.text
        );
        let hint = format!(
            "write `{{{{ {name} }}}}`, which cannot go out of date, or in a formula `\\fact{{{name}}}`; \
             if you mean another number, declare it as {}, or `\\fact{{{}}}` in a formula",
            as_constant(&typed.text, resolver.text_language()),
            numerals::value(&typed.text, resolver.text_language().locale.decimal_mark()),
        );
        let warning = Diagnostic::warning(Code::TypedNumber, message).hint(hint);
        resolver.report.push(typed.location.mark(warning));
    }
}

fn deny(resolver: &mut Resolver<'_>, words: &[TypedNumber], is_formula: bool, severity: Severity) {
    let facts = resolver.citations.module.and_then(|module| module.facts());
    let names = facts
        .filter(|_| !words.is_empty())
        .map(NamesByValue::of_module)
        .unwrap_or_default();
    let language = resolver.text_language();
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
            _ if !resolver.written_in.is_source() => IN_A_TRANSLATION.to_owned(),
            Some(named) => format!(
                "write {named}, which has this value today; \
                 if that is chance, use the right placeholder, or declare it as {constant}"
            ),
            None => format!(
                "use a placeholder for a computed value; if this number never changes, declare it as {constant}"
            ),
        };
        let error = typed_error(&word.text).hint(hint).with_severity(severity);
        resolver.report.push(word.location.mark(error));
    }
}

/// Returns the number of a formula that is nothing else, such as `$115$` or `$-1{,}500\,\%$`.
fn lone_number(node: &Node) -> Option<TypedNumber> {
    let Kind::Formula(formula) = &node.kind else {
        return None;
    };
    // A bare 0 or 1 is nearly always mathematics, such as a bit or an empty sum, and not a result.
    if matches!(formula.latex.trim().trim_end_matches(['.', ',']), "0" | "1") {
        return None;
    }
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

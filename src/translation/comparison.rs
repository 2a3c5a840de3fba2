//! Checks that a translation cites what its source cites, and types no number of its own.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::alignment::Alignment;
use super::segment_checks::quote;
use crate::base::diagnostic::{Code, Diagnostic, nearest};
use crate::document::{Citation, Document, Location, Node, TypedNumber, numerals};
use crate::locale::{Locale, Placeholder};

/// A translation that is being updated may follow either of the two source texts.
pub(super) struct Comparison<'a> {
    pub translation: &'a Document,
    /// The source text that the translation was made from.
    pub made_from: &'a Document,
    /// Today's source text.
    pub current: &'a Document,
    pub alignment: &'a Alignment,
    pub source_locale: &'a Locale,
    pub locale: &'a Locale,
}

type Citations<'a> = IndexMap<(Citation, &'a str), &'a Node>;

impl Comparison<'_> {
    /// A translation that `has_errors` of its own may only seem to have lost something, so losses are not reported.
    pub(super) fn differences(&self, has_errors: bool) -> Vec<Diagnostic> {
        let cited = self.translation.citations();
        let wanted = self.made_from.citations();
        let is_stale = !std::ptr::eq(self.made_from, self.current);
        let wanted_today = is_stale.then(|| self.current.citations());
        let wanted_today = wanted_today.as_ref().unwrap_or(&wanted);
        let new_numbers = self.new_numbers();

        let mut found = Vec::new();
        let mut misspelled = HashSet::new();
        for (citation, node) in &cited {
            if !wanted.contains_key(citation) && !wanted_today.contains_key(citation) {
                // A constant that looks like another is another number, and no slip of the pen.
                let is_constant = node.placeholder().and_then(Placeholder::constant).is_some();
                let (meant, original) = if is_constant {
                    (None, self.alignment.original_of(node.location.span().start))
                } else {
                    (likely_meant(*citation, &wanted), None)
                };
                misspelled.extend(meant.map(|name| (citation.0, name)));
                let error = self.not_in_source(*citation, meant, original);
                found.push(node.location.mark(error));
            }
        }
        if !has_errors {
            for (citation, node) in &wanted {
                let is_lost = !cited.contains_key(citation) && wanted_today.contains_key(citation);
                if is_lost && !misspelled.contains(citation) {
                    found.push(self.lost(*citation, &node.location, &new_numbers));
                }
            }
            found.extend(self.lost_labels());
        }
        found.extend(new_numbers.into_iter().map(new_number_warning));
        found
    }

    fn not_in_source(
        &self,
        (kind, name): (Citation, &str),
        meant: Option<&str>,
        original: Option<&Location>,
    ) -> Diagnostic {
        let hint = match (meant, original) {
            (Some(meant), _) => format!("did you mean `{meant}`?"),
            (None, Some(original)) => format!("follow the source; {}", quote(original)),
            (None, None) => format!(
                "names are not translated: use those of {}",
                self.current.source.path()
            ),
        };
        let message = format!("the source text does not have `{}`", kind.spell(name));
        Diagnostic::error(Code::TranslationDiffers, message).hint(hint)
    }

    /// The message points at a number that was typed in the same segment, since that is the usual slip.
    fn lost(
        &self,
        (kind, name): (Citation, &str),
        original: &Location,
        new_numbers: &[&TypedNumber],
    ) -> Diagnostic {
        let message = format!("this translation has lost `{}`", kind.spell(name));
        let hint = format!(
            "put it back, and never type a number in its place; {}",
            quote(original)
        );
        let error = Diagnostic::error(Code::TranslationDiffers, message).hint(hint);
        let Some(segment) = self.alignment.counterpart(original.span().start) else {
            return error.at(&self.translation.source, 0..0);
        };
        let mut typed = new_numbers.iter().map(|number| &number.location);
        let suspect = typed.find(|number| {
            kind == Citation::Value && segment.span().contains(&number.span().start)
        });
        suspect.unwrap_or(&segment).mark(error)
    }

    /// Each text is read as its own language would: 2,500 is another number in German than in English.
    fn new_numbers(&self) -> Vec<&TypedNumber> {
        let value = |number: &TypedNumber, locale: &Locale| {
            numerals::value(&number.text, locale.decimal_mark())
        };
        let in_sources = self
            .made_from
            .typed_numbers
            .iter()
            .chain(&self.current.typed_numbers);
        let known: HashSet<String> = in_sources
            .map(|number| value(number, self.source_locale))
            .collect();
        let typed = self.translation.typed_numbers.iter();
        typed
            .filter(|number| !known.contains(&value(number, self.locale)))
            .collect()
    }

    fn lost_labels(&self) -> Vec<Diagnostic> {
        let Document {
            source,
            front,
            phrases,
            ..
        } = self.translation;
        let mut warnings = Vec::new();
        for (exhibit, labels) in &self.made_from.phrases.labels {
            let (kind, name) = (exhibit.0.name(), &exhibit.1);
            let translated = phrases.labels.get(exhibit);
            for key in labels.keys() {
                if !translated.is_some_and(|labels| labels.contains_key(key)) {
                    let message = format!("the {kind} `{name}` has lost its label `{key}`");
                    let hint = format!(
                        "add `{key} = \"…\"` under [{kind}s.{name}] at the top of the page"
                    );
                    let warning = Diagnostic::warning(Code::Label, message).hint(hint);
                    warnings.push(warning.at(source, front.find_key(source, name)));
                }
            }
        }
        warnings
    }
}

fn likely_meant<'a>((kind, name): (Citation, &str), wanted: &Citations<'a>) -> Option<&'a str> {
    let of_kind = wanted.keys().filter(|(other, _)| *other == kind);
    nearest(name, of_kind.map(|(_, name)| *name))
}

fn new_number_warning(number: &TypedNumber) -> Diagnostic {
    let message = format!("the source text does not have the number {}", number.text);
    let hint = "use the source's placeholder, or its number with this language's points and commas";
    number
        .location
        .mark(Diagnostic::warning(Code::TypedNumber, message).hint(hint))
}

//! Whether a translation cites what its source text cites, and types no number of its own.

use std::collections::HashSet;

use crate::base::diagnostic::{Code, Diagnostic, nearest};
use crate::base::source::Span;
use crate::locale::Locale;
use crate::prose::{Document, Kind, numbers};

pub(crate) struct Comparison<'a> {
    pub translation: &'a Document,
    /// The text that it was made from, and today's. A translation that is being updated may follow either.
    pub sources: [&'a Document; 2],
    /// The source's, and the translation's.
    pub locales: [&'a Locale; 2],
}

impl Comparison<'_> {
    /// A translation that is not `is_sound` has errors of its own, and may only seem to have lost something.
    pub(crate) fn differences(&self, is_sound: bool) -> Vec<Diagnostic> {
        let (translation, [source, today]) = (self.translation, self.sources);
        let (has, wanted) = (translation.citations(), source.citations());
        let wanted_today = (!std::ptr::eq(source, today)).then(|| today.citations());
        let wanted_today = wanted_today.as_ref().unwrap_or(&wanted);
        let (mut found, mut misspelled) = (Vec::new(), HashSet::new());
        for ((kind, name), span) in has
            .iter()
            .filter(|(cited, _)| !wanted.contains_key(*cited) && !wanted_today.contains_key(*cited))
        {
            let meant = nearest(
                name,
                wanted
                    .keys()
                    .filter(|cited| cited.0 == *kind)
                    .map(|(_, name)| *name),
            );
            misspelled.extend(meant.map(|meant| (*kind, meant)));
            let hint = match meant {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!(
                    "names are not translated: use those of {}",
                    today.source.path()
                ),
            };
            let message = format!("the source text does not have `{}`", kind.spell(name));
            found.push(
                Diagnostic::error(Code::TranslationDiffers, message)
                    .at(&translation.source, span.clone())
                    .hint(hint),
            );
        }
        let new_numbers = self.new_numbers();
        let is_lost = |cited: &(Kind, &str)| {
            !has.contains_key(cited)
                && wanted_today.contains_key(cited)
                && !misspelled.contains(cited)
        };
        for ((kind, name), at) in wanted
            .iter()
            .filter(|(cited, _)| is_sound && is_lost(cited))
        {
            let place = source.source.place(at.clone());
            let original = format!(
                "{}:{} has: {}",
                source.source.path(),
                place.line,
                place.excerpt.trim()
            );
            let span = likely_place(
                translation,
                source,
                at,
                if *kind == Kind::Value {
                    &new_numbers
                } else {
                    &[]
                },
            );
            let error = Diagnostic::error(
                Code::TranslationDiffers,
                format!("this translation has lost `{}`", kind.spell(name)),
            );
            found.push(error.at(&translation.source, span).hint(format!(
                "put it back, and never type a number in its place; {original}"
            )));
        }
        for (typed, span) in new_numbers {
            let warning = Diagnostic::warning(
                Code::TypedNumber,
                format!("the source text does not have the number {typed}"),
            );
            let hint = "use the source's placeholder, or its number with this language's points and commas";
            found.push(warning.at(&translation.source, span.clone()).hint(hint));
        }
        found.extend(lost_labels(translation, source).filter(|_| is_sound));
        found
    }

    /// Each text is read as its own language would: 2,500 is another number in German than in English.
    fn new_numbers(&self) -> Vec<&(String, Span)> {
        let in_sources = self.sources.iter().flat_map(|source| &source.typed);
        let known: HashSet<String> = in_sources
            .map(|(typed, _)| numbers::value(typed, self.locales[0].decimal_mark()))
            .collect();
        let is_new =
            |typed: &str| !known.contains(&numbers::value(typed, self.locales[1].decimal_mark()));
        self.translation
            .typed
            .iter()
            .filter(|(typed, _)| is_new(typed))
            .collect()
    }
}

/// The typed number nearest to where the source has the citation, or else the line at the same share of the text.
fn likely_place(
    translation: &Document,
    source: &Document,
    at: &Span,
    numbers: &[&(String, Span)],
) -> Span {
    let text = translation.source.text();
    let share = at.start as f64 / source.source.text().len().max(1) as f64;
    let guess = text.floor_char_boundary((share * text.len() as f64) as usize);
    let after = numbers.partition_point(|(_, span)| span.start < guess);
    let neighbours = numbers[after.saturating_sub(1)..].iter().take(2);
    neighbours
        .map(|(_, span)| span.clone())
        .min_by_key(|span| span.start.abs_diff(guess))
        .unwrap_or_else(|| {
            let start = text[..guess]
                .trim_end_matches('\n')
                .rfind('\n')
                .map_or(0, |end| end + 1);
            start..guess
        })
}

fn lost_labels<'a>(
    translation: &'a Document,
    source: &'a Document,
) -> impl Iterator<Item = Diagnostic> + 'a {
    let wanted = source
        .labels
        .iter()
        .flat_map(|(owner, labels)| labels.keys().map(move |key| (owner, key)));
    wanted
        .filter(|(owner, key)| {
            translation
                .labels
                .get(*owner)
                .is_none_or(|labels| !labels.contains_key(*key))
        })
        .map(|((kind, name), key)| {
            Diagnostic::warning(
                Code::Label,
                format!("the {} `{name}` has lost its label `{key}`", kind.name()),
            )
            .at(
                &translation.source,
                translation.front.find_key(&translation.source, name),
            )
            .hint(format!(
                "add `{key} = \"…\"` under [{}s.{name}] at the top of the page",
                kind.name()
            ))
        })
}

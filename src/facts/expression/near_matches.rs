//! Finds likely typos: text that matches nothing in the facts, while nearly the same text does.
//!
//! `r.os == 'linux'` is false for every row if the data says `Linux`, and a claim could hold for
//! that reason alone.

use std::collections::HashSet;
use std::sync::LazyLock;

use icu_normalizer::DecomposingNormalizerBorrowed;
use regex::{Regex, RegexBuilder};

use super::fault::error;
use super::functions::has_part;
use super::syntax::Function;
use crate::base::diagnostic::Diagnostic;
use crate::facts::Fact;

/// In a shorter word, one other letter is usually another word, as with `gz` and `xz`.
const SHORTEST_WITH_A_TYPO: usize = 4;
/// Longer text is prose, not a label that someone would retype.
const LONGEST_LABEL: usize = 200;

/// Returns an error if `wanted` is not among `known`, but a near match is.
pub(super) fn of_text<'a>(
    wanted: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Option<Diagnostic> {
    if wanted.len() > LONGEST_LABEL || known.clone().any(|text| text == wanted) {
        return None;
    }
    let folded = fold(wanted);
    let mut seen = HashSet::new();
    let labels = known.filter(|text| text.len() <= LONGEST_LABEL && seen.insert(*text));
    let near = labels.filter_map(|text| Some((typos(&folded, &fold(text))?, text)));
    let (_, nearest) = near.min_by_key(|(typos, _)| *typos)?;
    Some(near_miss(wanted, nearest))
}

/// Returns the error for a `part` that none of `known` has, unless capitals are ignored.
pub(super) fn of_part<'a>(
    function: Function,
    part: &str,
    mut known: impl Iterator<Item = &'a str> + Clone,
) -> Option<Diagnostic> {
    if known.clone().any(|text| has_part(function, text, part)) {
        return None;
    }
    let lowercase = part.to_lowercase();
    let nearest = known.find(|text| has_part(function, &text.to_lowercase(), &lowercase))?;
    Some(near_miss(part, nearest))
}

/// Returns an error if `has` finds `key` in no table, but would find a near match.
pub(super) fn of_key<'a>(
    key: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Option<Diagnostic> {
    let hint = format!(
        "spell it as the facts do; if the difference is meant, write `string('{key}') in …`"
    );
    Some(of_text(key, known)?.hint(hint))
}

/// Returns the error for a `pattern` that none of `known` matches, unless capitals are ignored.
pub(super) fn of_pattern<'a>(
    pattern: &str,
    mut known: impl Iterator<Item = &'a str> + Clone,
) -> Option<Diagnostic> {
    // A class of letters, such as `[A-Z]`, asks about capitals on purpose.
    static LETTER_CLASS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\[[^\]]*[A-Za-z[^\x00-\x7f]]-|\[:|\\[pP]").expect("the pattern is valid")
    });
    if pattern.len() > LONGEST_LABEL || LETTER_CLASS.is_match(pattern) {
        return None;
    }
    // Evaluation reports a pattern that does not compile.
    let exact = Regex::new(pattern).ok()?;
    if known.clone().any(|text| exact.is_match(text)) {
        return None;
    }
    let loose = RegexBuilder::new(pattern)
        .case_insensitive(true)
        .build()
        .ok()?;
    let nearest = known.find(|text| loose.is_match(text))?;
    Some(near_miss(pattern, nearest))
}

fn near_miss(wanted: &str, nearest: &str) -> Diagnostic {
    let (wanted, nearest) = (Fact::from(wanted), Fact::from(nearest));
    error(
        format!("the text {wanted} matches nothing here, but the facts have {nearest}"),
        "spell it as the facts do; if the difference is meant, put the text in string(…)",
    )
}

/// Leaves out capitals, accents, and what stands between words.
fn fold(text: &str) -> String {
    let is_accent = |c: char| ('\u{300}'..='\u{36f}').contains(&c);
    let decomposed = DecomposingNormalizerBorrowed::new_nfkd().normalize(text);
    let mut folded = decomposed.to_lowercase();
    folded.retain(|c| !(is_accent(c) || c.is_whitespace() || c == '-' || c == '_'));
    folded
}

/// Returns the number of mistyped letters, 0 or 1, if the texts nearly match. Texts with different
/// digits never do, as `run1` and `run2` are two things.
fn typos(wanted: &str, other: &str) -> Option<usize> {
    if wanted == other {
        return (!wanted.is_empty()).then_some(0);
    }
    let digits = |text: &str| text.replace(|c: char| !c.is_numeric(), "");
    let length = wanted.chars().count();
    let is_typo = length >= SHORTEST_WITH_A_TYPO
        && length.abs_diff(other.chars().count()) <= 1
        && digits(wanted) == digits(other)
        && strsim::osa_distance(wanted, other) == 1;
    is_typo.then_some(1)
}

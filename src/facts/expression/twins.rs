//! Finds text that matches nothing in the facts, while nearly the same text does.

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
const SHORTEST_WITH_A_SLIP: usize = 4;
/// Longer text is prose, not a label that someone would retype.
const LONGEST_LABEL: usize = 200;

/// Returns the error for `wanted`, if it is none of `known` but has a twin there.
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
    let twins = labels.filter_map(|text| Some((slips(&folded, &fold(text))?, text)));
    let (_, twin) = twins.min_by_key(|(slips, _)| *slips)?;
    Some(near_miss(wanted, twin))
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
    let twin = known.find(|text| has_part(function, &text.to_lowercase(), &lowercase))?;
    Some(near_miss(part, twin))
}

/// Returns the error for a key that `has` finds in no table, while it would find a twin.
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
    let twin = known.find(|text| loose.is_match(text))?;
    Some(near_miss(pattern, twin))
}

fn near_miss(wanted: &str, twin: &str) -> Diagnostic {
    let (wanted, twin) = (Fact::from(wanted), Fact::from(twin));
    error(
        format!("the text {wanted} matches nothing here, but the facts have {twin}"),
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

/// Returns how many letters are mistyped, if the two are twins. Other digits make another thing.
fn slips(wanted: &str, other: &str) -> Option<usize> {
    if wanted == other {
        return (!wanted.is_empty()).then_some(0);
    }
    let digits = |text: &str| text.replace(|c: char| !c.is_numeric(), "");
    let length = wanted.chars().count();
    let is_slip = length >= SHORTEST_WITH_A_SLIP
        && length.abs_diff(other.chars().count()) <= 1
        && digits(wanted) == digits(other)
        && strsim::osa_distance(wanted, other) == 1;
    is_slip.then_some(1)
}

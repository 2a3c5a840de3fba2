//! Finds the stems that tie the forms of a word together: `heaps` and `heaped` share `heap`.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::HashMap;

use foldhash::fast::RandomState;
use icu_normalizer::ComposingNormalizerBorrowed;
use smol_str::SmolStr;

use super::terms::{fold, letters};
use crate::base::ordering::Order as _;

/// So many of a site's endings are published.
const ENDINGS: usize = 300;
const SHORTEST_STEM: usize = 3;
/// No language has a longer word, and a stemmer may take long over one.
const LONGEST_WORD_BYTES: usize = 128;

/// An ending, and what to put in its place.
type Ending<'a> = (&'a str, &'a str);

pub(super) struct Stems {
    #[cfg(feature = "search")]
    stemmer: Option<frostem::Stemmer>,
    /// Endings that change a stem, which Snowball's stemmers miss.
    irregular: &'static [Ending<'static>],
    is_german: bool,
}

impl Stems {
    /// `language` is the first part of a tag.
    pub(super) fn of(language: &str) -> Self {
        Self {
            #[cfg(feature = "search")]
            stemmer: frostem::Stemmer::try_from_name(match language {
                "nb" | "nn" => "no",
                _ => language,
            })
            .ok(),
            irregular: match language {
                "es" => &[("ces", "z")],
                "fr" => &[("eux", "eu"), ("oux", "ou")],
                "pl" => &[("ów", ""), ("ek", "k"), ("eł", "ł"), ("cie", "t")],
                "ru" => &[("ок", "к"), ("ек", "к")],
                "uk" => &[("ок", "к"), ("ці", "к"), ("ень", "н"), ("ець", "ц")],
                _ => &[],
            },
            is_german: language == "de",
        }
    }

    /// Returns the folded stems of a spelling in lower case. Numbers and options have none.
    pub(super) fn of_spelling(&self, spelling: &str) -> Vec<SmolStr> {
        let Some(word) = letters(spelling).filter(|word| word.len() <= LONGEST_WORD_BYTES) else {
            return Vec::new();
        };
        let word = match word.is_ascii() {
            true => Cow::Borrowed(&*word),
            false => ComposingNormalizerBorrowed::new_nfkc().normalize(&word),
        };
        let mut stems = vec![fold(&self.stem(&word))];
        for (ending, regular) in self.irregular {
            let regular = word.strip_suffix(ending).map(|it| [it, regular].concat());
            let regular = regular.filter(|it| it.chars().count() >= SHORTEST_STEM);
            stems.extend(regular.as_deref().map(fold));
        }
        // Without German keys, one types `Zuege` for `Züge`.
        if self.is_german && word.contains(['ä', 'ö', 'ü']) {
            let typed = |word: &str| {
                word.replace('ä', "ae")
                    .replace('ö', "oe")
                    .replace('ü', "ue")
            };
            stems.push(fold(&typed(&word)));
        }
        stems
    }

    fn stem<'a>(&self, word: &'a str) -> Cow<'a, str> {
        #[cfg(feature = "search")]
        if let Some(stemmer) = self.stemmer {
            return stemmer.stem(word);
        }
        word.into()
    }

    /// Returns the commonest ways from a term to its stem, with which the browser stems a form that the site lacks.
    pub(super) fn endings<'a>(
        &self,
        terms_and_stems: impl Iterator<Item = (&'a str, &'a str)>,
    ) -> Vec<(SmolStr, SmolStr)> {
        let mut counts = HashMap::<Ending<'_>, u32, RandomState>::default();
        for (term, stem) in terms_and_stems {
            let same = term.chars().zip(stem.chars()).take_while(|(a, b)| a == b);
            let shared = same.map(|(c, _)| c.len_utf8()).sum();
            if shared < term.len() {
                *counts
                    .entry((&term[shared..], &stem[shared..]))
                    .or_default() += 1;
            }
        }
        let mut seen = Vec::from_iter(counts);
        seen.order_by_key(|(ending, count)| (Reverse(*count), *ending));
        let commonest = seen.iter().take(ENDINGS).map(|(ending, _)| ending);
        let all = self.irregular.iter().chain(commonest);
        all.map(|(from, to)| (fold(from), fold(to))).collect()
    }
}

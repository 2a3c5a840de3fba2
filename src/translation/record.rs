//! The comment at the end of a `.source/` copy, which holds what the Markdown alone cannot tell.
//!
//! ```text
//! <!-- proofpress
//! untranslated: 5d41402abc
//! pairs: 0cc175b9c0=92eb5ffee6 4a8a08f09d=8277e0910d+e1671797c5 =8fa14cdd75
//! included: ["{{#include part.txt}}","The price rose."]
//! -->
//! ```
//!
//! Here the second segment was split in two, and the last one is a note of the translator's own.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::base::source::Source;

const OPENING: &str = "\n<!-- proofpress\n";
const CLOSING: &str = "-->\n";

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Record {
    /// `new language` wrote the page, and it has not been accepted since.
    pub is_copied: bool,
    /// The source's segments that the page only repeats. Any other that it repeats is the same in both languages.
    pub untranslated: BTreeSet<Stamp>,
    /// The translations that `import` wrote, which are therefore no hand edits.
    pub imported: BTreeSet<Stamp>,
    /// The imported segments whose links differ from their source's, until `accept` confirms them.
    pub unconfirmed: BTreeSet<Stamp>,
    /// The copy's segments that only hold the place of a source text which is not known.
    pub unknown: BTreeSet<Stamp>,
    /// Which segments of the page stood for which of the copy, in the copy's order.
    pub pairs: Vec<Pair>,
    /// The text of each include in the copy's prose, by its line up to the end of the directive.
    pub included: BTreeMap<String, String>,
}

/// Some segments of the source, and their translation. Either may be empty.
#[derive(Clone, PartialEq)]
pub(crate) struct Pair {
    pub source: Vec<Stamp>,
    pub own: Vec<Stamp>,
}

/// A short hash of a text. Users' files hold these, so the hash must stay as it is.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Stamp(u64);

pub(crate) fn stamp(text: &str) -> Stamp {
    Stamp(xxhash_rust::xxh3::xxh3_64(text.as_bytes()) >> 24)
}

impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:010x}", self.0)
    }
}

fn stamps(text: &str) -> impl Iterator<Item = Stamp> {
    text.split([' ', '\t', '+'])
        .filter_map(|hex| u64::from_str_radix(hex, 16).ok().map(Stamp))
}

impl Record {
    pub(crate) fn copied() -> Self {
        Self {
            is_copied: true,
            ..Self::default()
        }
    }

    /// Parts a copy into the source text and its record. An editor may have left spaces at the ends of lines.
    pub(crate) fn split(copy: Source) -> (Source, Self) {
        let parts = copy.text().trim_end().strip_suffix(CLOSING.trim_end());
        let parts = parts.and_then(|text| text.rsplit_once(OPENING.trim_end()));
        let Some((text, lines)) =
            parts.filter(|(_, lines)| lines.trim_start_matches([' ', '\t']).starts_with('\n'))
        else {
            return (copy, Self::default());
        };
        let mut record = Self::default();
        for (name, value) in lines.lines().filter_map(|line| line.split_once(':')) {
            match name {
                "accepted" => record.is_copied = value.trim() == "no",
                "untranslated" => record.untranslated.extend(stamps(value)),
                "imported" => record.imported.extend(stamps(value)),
                "unconfirmed" => record.unconfirmed.extend(stamps(value)),
                "unknown" => record.unknown.extend(stamps(value)),
                "included" => record
                    .included
                    .extend(serde_json::from_str::<(String, String)>(value).ok()),
                "pairs" => {
                    let sides = value
                        .split_whitespace()
                        .filter_map(|pair| pair.split_once(['=']));
                    record.pairs.extend(sides.map(|(source, own)| Pair {
                        source: stamps(source).collect(),
                        own: stamps(own).collect(),
                    }));
                }
                _ => {}
            }
        }
        (Source::new(copy.path(), text), record)
    }

    /// Returns the text of a copy of `source` with this record.
    pub(crate) fn after(&self, source: &str) -> String {
        let each = |stamps: &BTreeSet<Stamp>| Vec::from_iter(stamps.iter().map(Stamp::to_string));
        let joined =
            |stamps: &[Stamp]| Vec::from_iter(stamps.iter().map(Stamp::to_string)).join("+");
        let pair = |pair: &Pair| format!("{}={}", joined(&pair.source), joined(&pair.own));
        // A `-->` in the text would end the comment.
        let include = |include| {
            serde_json::json!(include)
                .to_string()
                .replace('>', "\\u003e")
        };
        let mut lines = String::new();
        for (name, items, in_a_row) in [
            (
                "accepted",
                Vec::from_iter(self.is_copied.then(|| "no".to_owned())),
                1,
            ),
            ("untranslated", each(&self.untranslated), 8),
            ("imported", each(&self.imported), 8),
            ("unconfirmed", each(&self.unconfirmed), 8),
            ("unknown", each(&self.unknown), 8),
            ("pairs", self.pairs.iter().map(pair).collect(), 5),
            ("included", self.included.iter().map(include).collect(), 1),
        ] {
            for row in items.chunks(in_a_row) {
                lines += &format!("{name}: {}\n", row.join(" "));
            }
        }
        match lines.is_empty() {
            true => source.to_owned(),
            false => format!("{source}{OPENING}{lines}{CLOSING}"),
        }
    }
}

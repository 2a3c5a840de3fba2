//! The comment at the end of a `.source/` copy, which holds what the Markdown alone cannot tell.

use std::collections::BTreeSet;

use crate::base::source::Source;

const OPENING: &str = "\n<!-- proofpress\n";
const CLOSING: &str = "-->\n";
const UNTRANSLATED: &str = "untranslated";
const IMPORTED: &str = "imported";

/// Each set holds the `stamp` of some texts.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Record {
    /// The source's segments that the page only repeats. Any other that it repeats is the same in both languages.
    pub untranslated: BTreeSet<String>,
    /// The translations that `import` wrote, which are therefore no hand edits.
    pub imported: BTreeSet<String>,
}

/// Returns a short hash of a text. Users' files hold these, so the hash must stay as it is.
pub(crate) fn stamp(text: &str) -> String {
    format!("{:010x}", xxhash_rust::xxh3::xxh3_64(text.as_bytes()) >> 24)
}

impl Record {
    /// Parts a copy into the source text and its record.
    pub(crate) fn split(copy: Source) -> (Source, Self) {
        let parts = copy.text().trim_end().strip_suffix(CLOSING.trim_end());
        let Some((text, lines)) = parts.and_then(|text| text.rsplit_once(OPENING)) else {
            return (copy, Self::default());
        };
        let mut record = Self::default();
        for (name, stamps) in lines.lines().filter_map(|line| line.split_once(':')) {
            let stamps = stamps.split_whitespace().map(str::to_owned);
            match name {
                UNTRANSLATED => record.untranslated.extend(stamps),
                IMPORTED => record.imported.extend(stamps),
                _ => {}
            }
        }
        (Source::new(copy.path(), text), record)
    }

    /// Returns the text of a copy of `source` with this record.
    pub(crate) fn after(&self, source: &str) -> String {
        let mut lines = String::new();
        for (name, stamps) in [
            (UNTRANSLATED, &self.untranslated),
            (IMPORTED, &self.imported),
        ] {
            for row in Vec::from_iter(stamps.iter().map(String::as_str)).chunks(8) {
                lines += &format!("{name}: {}\n", row.join(" "));
            }
        }
        match lines.is_empty() {
            true => source.to_owned(),
            false => format!("{source}{OPENING}{lines}{CLOSING}"),
        }
    }
}

//! Language tags: their one spelling, and what the pinned table knows of each language.

use icu_locale::LanguageIdentifier;

use crate::base::diagnostic::{Code, Diagnostic};

const LANGUAGES: &str = include_str!("languages.tsv");

/// Country codes and old codes that people type for a language.
const MISTAKEN: [(&str, &str); 16] = [
    ("ua", "uk"),
    ("jp", "ja"),
    ("cz", "cs"),
    ("gr", "el"),
    ("cn", "zh"),
    ("dk", "da"),
    ("kr", "ko"),
    ("by", "be"),
    ("kz", "kk"),
    ("vn", "vi"),
    ("rs", "sr"),
    ("iw", "he"),
    ("in", "id"),
    ("tl", "fil"),
    ("gb", "en-GB"),
    ("us", "en-US"),
];

pub(super) struct Row {
    pub code: &'static str,
    pub forms: &'static str,
    pub own_name: &'static str,
}

pub(super) fn rows() -> impl Iterator<Item = Row> {
    LANGUAGES
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| {
            let mut cells = line.split('\t');
            Some(Row {
                code: cells.next()?,
                forms: cells.next()?,
                own_name: cells.next()?,
            })
        })
}

/// `pt-BR` for `pt_br`; `None` for what is no tag at all.
pub(crate) fn canonical(typed: &str) -> Option<String> {
    identifier(typed).map(|id| id.to_string())
}

fn identifier(typed: &str) -> Option<LanguageIdentifier> {
    typed.trim().replace('_', "-").parse().ok()
}

/// ICU answers an unknown tag with root data, so tags are checked against the table.
pub(super) fn look_up(typed: &str) -> Result<(LanguageIdentifier, Row), Diagnostic> {
    let known = identifier(typed).and_then(|id| {
        Some((
            id.clone(),
            rows().find(|row| row.code == id.language.as_str())?,
        ))
    });
    known.ok_or_else(|| {
        let lower = typed.to_lowercase();
        let mistaken = MISTAKEN
            .iter()
            .find(|(wrong, _)| lower.split(['-', '_']).next() == Some(wrong));
        let named = || {
            rows()
                .find(|row| row.own_name.to_lowercase() == lower)
                .map(|row| row.code)
        };
        let hint = match mistaken.map(|(_, right)| *right).or_else(named) {
            Some(right) => format!("did you mean `{right}`?"),
            None => {
                "use the language's two- or three-letter code, such as `de`, `uk` or `pt-BR`".into()
            }
        };
        Diagnostic::error(
            Code::Language,
            format!("`{typed}` is not a known language tag"),
        )
        .hint(hint)
    })
}

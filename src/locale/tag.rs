//! Normalises language tags, and looks them up in `languages.tsv`.

use icu_locale::LanguageIdentifier;

use crate::base::diagnostic::{Code, Diagnostic};

const LANGUAGES: &str = include_str!("languages.tsv");

/// Country codes and old codes that people type for a language, each with the right tag.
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

/// Returns the language of a tag, such as `pt` for `pt-BR`.
pub(crate) fn primary(tag: &str) -> &str {
    tag.split('-').next().unwrap_or(tag)
}

/// A line of `languages.tsv`.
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

/// Returns the standard spelling of a tag, such as `pt-BR` for `pt_br`, if it is a tag at all.
pub(crate) fn canonical(typed: &str) -> Option<String> {
    identifier(typed).map(|id| id.to_string())
}

pub(super) fn identifier(typed: &str) -> Option<LanguageIdentifier> {
    typed.trim().replace('_', "-").parse().ok()
}

/// Finds a tag in the table. ICU cannot check it, since it answers an unknown tag with root data.
pub(super) fn look_up(typed: &str) -> Result<(LanguageIdentifier, Row), Diagnostic> {
    if let Some(id) = identifier(typed)
        && let Some(row) = rows().find(|row| row.code == id.language.as_str())
    {
        return Ok((id, row));
    }
    let hint = match intended_tag(typed) {
        Some(tag) => format!("did you mean `{tag}`?"),
        None => {
            "use the language's two- or three-letter code, such as `de`, `uk` or `pt-BR`".into()
        }
    };
    let message = format!("`{typed}` is not a known language tag");
    Err(Diagnostic::error(Code::Language, message).hint(hint))
}

/// Returns the tag that was meant by a country code or by a language's own name.
fn intended_tag(typed: &str) -> Option<&'static str> {
    let typed = typed.to_lowercase();
    let language = typed.split(['-', '_']).next()?;
    if let Some((_, tag)) = MISTAKEN.iter().find(|(wrong, _)| *wrong == language) {
        return Some(tag);
    }
    let row = rows().find(|row| row.own_name.to_lowercase() == typed)?;
    Some(row.code)
}

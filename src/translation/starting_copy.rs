//! The copy of a source page that a translator starts from, and the mark by which it is known again.

use std::sync::Arc;

use super::wording;
use crate::base::source::Source;
use crate::document::{Document, Kind, Node, PageParts};
use crate::locale::Locale;

/// This comment stands in the copy's front matter, followed by its `fingerprint`.
pub(crate) const MARK: &str = "# untranslated: ";

/// The fingerprint is stored in users' files, so the hash and `wording` must stay as they are.
fn fingerprint(source: &Source) -> String {
    format!(
        "{:016x}",
        xxhash_rust::xxh3::xxh3_64(wording(source).as_bytes())
    )
}

fn recorded(translation: &Source) -> Option<&str> {
    let front = PageParts::of(translation, &mut Vec::new()).front?;
    translation.text()[front]
        .lines()
        .find_map(|line| line.strip_prefix(MARK))
        .map(str::trim)
}

/// Tells whether the page is such a copy, with not a word changed since.
pub(crate) fn is_untouched(translation: &Source) -> bool {
    recorded(translation).is_some_and(|recorded| {
        let unmarked = translation
            .text()
            .replacen(&format!("{MARK}{recorded}"), MARK, 1);
        recorded == fingerprint(&Source::new("", unmarked))
    })
}

/// Tells whether the page was started from another text than today's `source`.
pub(crate) fn is_outdated(translation: &Source, source: &Document, locale: &Locale) -> bool {
    recorded(translation).is_some_and(|recorded| {
        let copy = with_forms_of(locale, source);
        recorded != fingerprint(&copy) && recorded != noted_fingerprint(&copy, source, locale)
    })
}

/// Returns the text of the copy of `source` for a translator into `locale`.
pub(crate) fn of(source: &Document, locale: &Locale) -> String {
    let copy = with_forms_of(locale, source);
    with_notes(
        &copy,
        source,
        locale,
        &noted_fingerprint(&copy, source, locale),
    )
}

/// The notes count as words in the front matter that `wording` does not know as such.
fn noted_fingerprint(copy: &Source, source: &Document, locale: &Locale) -> String {
    fingerprint(&Source::new("", with_notes(copy, source, locale, "")))
}

fn with_notes(copy: &Source, source: &Document, locale: &Locale, fingerprint: &str) -> String {
    let notes = format!(
        "{}# The next line tells the site that this is only a copy, until you change a word.\n{MARK}{fingerprint}\n",
        plural_comment(locale),
    );
    match source.front.span.start {
        0 => format!("+++\n{notes}+++\n\n{}", copy.text()),
        start => format!("{}{notes}{}", &copy.text()[..start], &copy.text()[start..]),
    }
}

/// Returns the text with as many plural forms as the language has, so that it previews while half translated.
pub(super) fn with_forms_of(locale: &Locale, source: &Document) -> Source {
    let (text, wanted) = (source.source.text(), locale.plurals.names().len());
    let mut nodes: Vec<&Node> = source.nodes().collect();
    nodes.retain(|node| Arc::ptr_eq(&node.location.source, &source.source));
    nodes.sort_by_key(|node| node.location.span().start);
    let (mut copy, mut from) = (String::new(), 0);
    for node in nodes {
        let Kind::Value(placeholder) = &node.kind else {
            continue;
        };
        if placeholder.forms.is_empty() {
            continue;
        }
        // A placeholder that cannot be traced to its own bytes in the file is left as it is.
        let (span, written) = (node.location.span(), node.location.text());
        if span.start < from || !written.starts_with("{{") || !written.ends_with("}}") {
            continue;
        }
        let adapted = placeholder.with_form_count(wanted);
        copy += &format!("{}{adapted}", &text[from..span.start]);
        from = span.end;
    }
    Source::new(source.source.path(), copy + &text[from..])
}

pub(crate) fn plural_comment(locale: &Locale) -> String {
    format!(
        "# Keep the names inside {{{{ }}}} as they are: the site puts the numbers there.\n\
         # Plural forms follow a colon, with / between them, and # in a form places the number.\n\
         # In this language, {}.\n",
        locale.explain_forms()
    )
}

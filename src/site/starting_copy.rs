//! The copy of a source page that a translator starts from, and the mark by which it is known again.

use crate::base::source::Source;
use crate::locale::Locale;
use crate::locale::Placeholder;
use crate::prose::{Document, Hole, Layout, wording};

/// In the copy's front matter, followed by its `fingerprint`.
pub(crate) const MARK: &str = "# untranslated: ";

/// Stored in users' files, so the hash, `wording` and `with_forms_of` must stay as they are.
fn fingerprint(source: &Source) -> String {
    format!(
        "{:016x}",
        xxhash_rust::xxh3::xxh3_64(wording(source).as_bytes())
    )
}

fn recorded(translation: &Source) -> Option<&str> {
    let (front, _) = Layout::of(translation, &mut Vec::new()).front?;
    translation.text()[front]
        .lines()
        .find_map(|line| line.strip_prefix(MARK))
        .map(str::trim)
}

/// Whether the page is such a copy, with not a word changed since.
pub(crate) fn is_untouched(translation: &Source) -> bool {
    recorded(translation).is_some_and(|recorded| recorded == fingerprint(translation))
}

/// Whether the page was started from another text than today's `source`.
pub(crate) fn is_outdated(translation: &Source, source: &Document, locale: &Locale) -> bool {
    recorded(translation)
        .is_some_and(|recorded| recorded != fingerprint(&with_forms_of(locale, source)))
}

pub(crate) fn of(source: &Document, locale: &Locale) -> String {
    let copy = with_forms_of(locale, source);
    let notes = format!(
        "{}# The next line tells the site that this is only a copy, until you change a word.\n{MARK}{}\n",
        plural_comment(locale),
        fingerprint(&copy)
    );
    match source.front.span.start {
        0 => format!("+++\n{notes}+++\n\n{}", copy.text()),
        start => format!("{}{notes}{}", &copy.text()[..start], &copy.text()[start..]),
    }
}

/// The text with as many plural forms as the language has, so that it previews while half translated.
fn with_forms_of(locale: &Locale, source: &Document) -> Source {
    let (text, wanted) = (source.source.text(), locale.plurals.names().len());
    let mut holes: Vec<_> = source.holes.iter().collect();
    holes.sort_by_key(|(_, span)| span.start);
    let (mut copy, mut from) = (String::new(), 0);
    for (hole, span) in holes {
        let Hole::Value(Placeholder { name, forms }) = hole else {
            continue;
        };
        let is_whole = span.start >= from
            && text[span.clone()].starts_with("{{")
            && text[span.clone()].ends_with("}}");
        if let Some((last, others)) = forms.split_last().filter(|_| is_whole) {
            let forms = others
                .iter()
                .take(wanted - 1)
                .chain(std::iter::repeat(last))
                .take(wanted)
                .cloned()
                .collect();
            copy += &format!(
                "{}{}",
                &text[from..span.start],
                Placeholder {
                    name: name.clone(),
                    forms
                }
            );
            from = span.end;
        }
    }
    Source::new("", copy + &text[from..])
}

pub(crate) fn plural_comment(locale: &Locale) -> String {
    format!(
        "# Keep the names inside {{{{ }}}} as they are: the site puts the numbers there.\n\
         # Plural forms follow a colon, with / between them, and # in a form places the number.\n\
         # In this language, {}.\n",
        locale.explain_forms()
    )
}

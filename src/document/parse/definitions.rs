//! pulldown-cmark takes any line that starts with a colon for a definition. Ours needs a space after it.

use pulldown_cmark::Options;

use crate::document::dialect::{Dialect, Titles};

/// Returns `text` with a neutral mark for the first colon of each line such as `:smile:` or `:::`, if it has one.
pub(super) fn mask(text: &str, dialect: &Dialect) -> Option<String> {
    let has_lists = dialect.extensions.contains(Options::ENABLE_DEFINITION_LIST);
    if !has_lists || dialect.titles == Titles::MdBook {
        return None;
    }
    let mut masked = None;
    for at in memchr::memchr_iter(b':', text.as_bytes()) {
        let starts_line = text[..at]
            .trim_end_matches([' ', '\t', '>'])
            .ends_with('\n');
        if starts_line && !text[at + 1..].starts_with([' ', '\t']) {
            let masked: &mut String = masked.get_or_insert_with(|| text.to_owned());
            masked.replace_range(at..=at, "%");
        }
    }
    masked
}

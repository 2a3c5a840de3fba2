//! The ids of headings, as the extension `toc` makes them.

use icu_normalizer::DecomposingNormalizerBorrowed;

use super::extensions::Extension;
use crate::document::dialect::Dialect;

pub(super) fn toc(dialect: &mut Dialect, extension: &mut Extension<'_>) {
    let slugify = extension.options["slugify"].to_string();
    dialect.heading_id = Box::new(move |words, tries| {
        let slug = slug(words, &slugify);
        match tries + usize::from(slug.is_empty()) {
            0 => slug,
            number => format!("{slug}_{number}"),
        }
    });
}

/// Makes a heading's id as the function does that `toc` has as its `slugify`, here written as JSON.
///
/// "Café & bar" is `cafe-bar` by default, and `café--bar` with those of pymdownx.
pub(super) fn slug(words: &str, slugify: &str) -> String {
    let is_kept = |c: &char| c.is_alphanumeric() || c.is_whitespace() || "_-".contains(*c);
    if slugify.contains("pymdownx.slugs") {
        let is_lower = slugify.contains("\"lower") || slugify.contains("uslugify\"");
        let slug = String::from_iter(words.trim().chars().filter(is_kept)).replace(' ', "-");
        return if is_lower { slug.to_lowercase() } else { slug };
    }
    let mut words = words.to_owned();
    if !slugify.contains("slugify_unicode") {
        words = DecomposingNormalizerBorrowed::new_nfkd()
            .normalize(&words)
            .into_owned();
        words.retain(|c| c.is_ascii());
    }
    let mut slug = String::new();
    words.retain(|c| is_kept(&c));
    for letter in words.trim().to_lowercase().chars() {
        match letter {
            _ if letter != '-' && !letter.is_whitespace() => slug.push(letter),
            _ if !slug.ends_with('-') => slug.push('-'),
            _ => {}
        }
    }
    slug
}

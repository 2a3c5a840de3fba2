//! Puts a MkDocs project's dialect together from its `markdown_extensions`.

use icu_normalizer::DecomposingNormalizerBorrowed;
use pulldown_cmark::Options;
use serde_json::{Map, Value};

use super::{SCISSORS, snippet};
use crate::document::dialect::Dialect;
use crate::document::source::Directive;

const READ: &str = "toc tables fenced_code meta admonition footnotes codehilite pymdownx.details \
    pymdownx.tabbed pymdownx.superfences pymdownx.highlight pymdownx.snippets pymdownx.tasklist";

impl Dialect {
    /// Returns the dialect, and the names of the extensions that it does not read in full.
    ///
    /// `extensions` has the options of each. `folder` is that of `mkdocs.yml`, where a snippet's path starts.
    pub(crate) fn mkdocs(extensions: &Map<String, Value>, folder: &str) -> (Self, Vec<String>) {
        let mut dialect = Self::plain();
        let is_read = |name: &&String| READ.split_whitespace().any(|it| it == *name);
        let mut unread = Vec::from_iter(extensions.keys().filter(|it| !is_read(it)).cloned());
        let has_formulas = extensions.contains_key("pymdownx.arithmatex");
        dialect.extensions.set(Options::ENABLE_MATH, has_formulas);
        dialect.includes.clear();
        if let Some(options) = extensions.get("pymdownx.snippets") {
            let paths = &options["base_path"];
            let first = paths.as_str().or(paths[0].as_str()).unwrap_or(".");
            if !paths[1].is_null() || !options["auto_append"].is_null() {
                unread.push("pymdownx.snippets".into());
            }
            let base = format!("{folder}{}/", first.replace("$config_dir", "."));
            dialect.includes.push((
                SCISSORS,
                Box::new(move |line, at| {
                    Some(Directive {
                        base: base.clone(),
                        from_root: Some("after `--8<--`, a path starts from `base_path`"),
                        ..snippet(line, at)?
                    })
                }),
            ));
        }
        let slugify = extensions.get("toc").map(|it| it["slugify"].to_string());
        let slugify = slugify.unwrap_or_default();
        dialect.heading_id = Box::new(move |words, tries| {
            let slug = slug(words, &slugify);
            match tries + usize::from(slug.is_empty()) {
                0 => slug,
                number => format!("{slug}_{number}"),
            }
        });
        (dialect, unread)
    }
}

/// Makes a heading's id as the function does that `toc` has as its `slugify`, here written as JSON.
///
/// "Café & bar" is `cafe-bar` by default, and `café--bar` with those of pymdownx.
fn slug(words: &str, slugify: &str) -> String {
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

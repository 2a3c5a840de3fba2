//! Finds a tag and its attributes in the text, with their positions, before that is parsed as HTML.

use std::sync::LazyLock;

use regex::Regex;

use crate::base::source::Span;

/// A start tag or an end tag.
pub(super) struct Tag<'a> {
    pub text: &'a str,
    pub name: &'a str,
    pub is_end: bool,
}

pub(super) fn pattern(written: &str) -> Regex {
    Regex::new(written).expect("the pattern is valid")
}

impl<'a> Tag<'a> {
    pub(super) fn at_start(text: &'a str) -> Option<Self> {
        static TAG: LazyLock<Regex> = LazyLock::new(|| {
            pattern(r#"^</?[a-zA-Z][a-zA-Z0-9-]*(?:[ \t\n/](?:="[^"]*"|='[^']*'|[^<>])*)?>"#)
        });
        let text = text.starts_with('<').then(|| TAG.find(text))??.as_str();
        let inside = text.trim_start_matches(['<', '/']);
        Some(Self {
            text,
            name: inside.split([' ', '\t', '\n', '/', '>']).next()?,
            is_end: text.starts_with("</"),
        })
    }

    /// Returns the span of an attribute with the space before it, and its value without quotes.
    pub(super) fn attribute(&self, name: &str) -> Option<(Span, &'a str)> {
        static ATTRIBUTE: LazyLock<Regex> =
            LazyLock::new(|| pattern(r#"\s+([^\s=>/]+)(?:\s*=\s*("[^"]*"|'[^']*'|[^\s>]*))?"#));
        let mut all = ATTRIBUTE.captures_iter(self.text);
        let found = all.find(|found| found[1].eq_ignore_ascii_case(name))?;
        let value = found.get(2).map_or("", |value| value.as_str());
        Some((found.get(0)?.range(), value.trim_matches(['"', '\''])))
    }
}

//! What keeps code true: the placeholders in code and addresses, and what a build does with a block.

use super::{Kind, Location, Node, Target};
use crate::base::source::Span;
use crate::locale::placeholder;

/// What the words after a fence ask a build to do with the block.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Execution {
    pub is_run: bool,
    /// It says what the block before it prints.
    pub is_output: bool,
    pub is_hidden: bool,
    /// The file that it is saved as.
    pub save: Option<String>,
}

/// A `{{ name }}` in code or in an address.
pub(crate) struct Braces {
    pub span: Span,
    pub name: String,
    /// A backslash stands before it.
    pub is_escaped: bool,
}

impl Execution {
    /// Tells whether the block has a part in the run of its page.
    pub(crate) fn takes_part(&self) -> bool {
        self.is_run || self.is_output || self.save.is_some()
    }
}

impl Braces {
    pub(crate) fn all_in(text: &str) -> Vec<Self> {
        if !text.contains("{{") {
            return Vec::new();
        }
        let read = |found: placeholder::Found| {
            Some(Self {
                name: found.parsed.ok().filter(|it| it.forms.is_empty())?.name,
                is_escaped: text[..found.span.start].ends_with('\\'),
                span: found.span,
            })
        };
        let found = placeholder::find(text, |_| false);
        found.into_iter().filter_map(read).collect()
    }

    /// Returns those that are written as `{{ @MODULE.name }}`.
    pub(crate) fn facts_in(text: &str) -> Vec<Self> {
        let mut all = Self::all_in(text);
        all.retain(|it| !it.is_escaped && it.name.starts_with('@'));
        all
    }
}

/// Returns the name in the `{{#include @MODULE.name}}` that `text` starts with.
pub(crate) fn included_fact(text: &str) -> Option<&str> {
    let inside = text.strip_prefix("{{")?.trim_start();
    let (name, _) = inside.strip_prefix("#include ")?.split_once("}}")?;
    Some(name.trim()).filter(|name| name.starts_with('@'))
}

impl Node {
    /// Returns the text of code, or an address, as it is written.
    pub(crate) fn code_or_address(&self) -> Option<&str> {
        match &self.kind {
            Kind::Code(code) => Some(code),
            Kind::CodeBlock(block) => Some(&block.code),
            Kind::Link(target) | Kind::Image(target) | Kind::Address(target) => match &**target {
                Target::Local(url) | Target::Raw(url) | Target::External(url) => Some(url),
                Target::Claim(_) => None,
            },
            _ => None,
        }
    }

    /// Returns each `@MODULE.name` that this code or address names, with its place.
    pub(crate) fn facts_in_code(&self) -> Vec<(String, Location)> {
        let Some(text) = self.code_or_address() else {
            return Vec::new();
        };
        let mut rest = self.location.span();
        let located = |braces: Braces| {
            let source = &self.location.source;
            let found = source.find(&text[braces.span], rest.clone());
            rest.start = found.as_ref().map_or(rest.start, |span| span.end);
            let span = found.unwrap_or_else(|| self.location.span());
            (braces.name, Location::new(source, span))
        };
        Braces::facts_in(text).into_iter().map(located).collect()
    }

    /// Returns the name of the text that this node includes as Markdown.
    pub(crate) fn included_fact(&self) -> Option<&str> {
        matches!(self.kind, Kind::Value(_)).then(|| included_fact(self.text()))?
    }
}

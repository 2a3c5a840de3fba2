//! mdBook's Markdown: CommonMark with GitHub's tables and alerts, definition lists, and `{#id}` after a heading.
//!
//! `dialect` puts it together from the switches of `book.toml`. `directives` carries out `{{#include file:setup}}` and
//! its like, and `parts` finds the lines that one names. `code` hides lines such as `# use std::io;`. Our own dialect
//! borrows `include` and `select`.

mod code;
mod directives;
mod icons;
mod parts;

use std::collections::HashMap;

pub(crate) use directives::expand;
pub(super) use parts::{ANCHORS, select};
use pulldown_cmark::Options;

use super::{Dialect, InlineSyntax, Titles, github, numbered_id};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::base::url::scheme;
use crate::document::source::Directive;
use crate::document::tree::{Excerpt, Formula, Kind, Node, Target};

pub(super) const INCLUDE: &str = "include ";

/// The settings of `book.toml` that change how a chapter is read.
#[derive(Clone)]
pub(crate) struct Switches {
    pub smart_punctuation: bool,
    pub definition_lists: bool,
    pub admonitions: bool,
    pub mathjax: bool,
    pub diagrams: bool,
    /// The prefix that hides a line, by the language of the code.
    pub hidelines: HashMap<String, String>,
    /// Rust code is a whole program for the playground, and may be edited there.
    pub is_runnable: bool,
    pub is_editable: bool,
}

pub(crate) fn dialect(switches: Switches) -> Dialect {
    let mut extensions = github::EXTENSIONS | Options::ENABLE_HEADING_ATTRIBUTES;
    extensions.set(
        Options::ENABLE_SMART_PUNCTUATION,
        switches.smart_punctuation,
    );
    extensions.set(Options::ENABLE_DEFINITION_LIST, switches.definition_lists);
    extensions.set(Options::ENABLE_GFM, switches.admonitions);
    let inline = switches.mathjax.then(|| Box::new(formulas) as InlineSyntax);
    Dialect {
        extensions,
        inline: inline.into_iter().collect(),
        rewrites: Vec::new(),
        code: Box::new(move |info| code::finish(&mut info.block, &switches)),
        heading_id: Box::new(heading_id),
        titles: Titles::MdBook,
        blocks: Vec::new(),
        closing_fences: b"",
        includes: Vec::new(),
        // Every word is a class.
        fence_options: vec![Box::new(|_, _| true)],
        passes: vec![Box::new(icons::draw)],
        words_for_id: Box::new(|_| None),
        hidden_in_heading: |_| None,
        link: Box::new(link),
        warns_of_foreign_syntax: false,
        ..Dialect::plain()
    }
}

/// Reads `{{#include file:part}}`, and `{{#rustdoc_include file:part}}`, in our own dialect.
pub(super) fn include(line: &str, at: usize) -> Option<Directive<'_>> {
    let inside = line[at..]
        .strip_prefix("{{")?
        .trim_start_matches([' ', '\t'])
        .strip_prefix('#')?;
    let rustdoc = inside.strip_prefix("rustdoc_");
    let inside = rustdoc.unwrap_or(inside).strip_prefix(INCLUDE)?;
    let (argument, after) = inside.split_at(inside.find(['{', '}', '\n'])?);
    let end = line.len() - after.strip_prefix("}}")?.len();
    Some(Directive {
        joins_parts: rustdoc.is_some(),
        ..Directive::new(at..end, argument.trim())
    })
}

fn link(url: &str) -> Result<Target, Diagnostic> {
    Ok(match scheme(url) {
        None if !url.is_empty() && !url.starts_with("//") => Target::Local(url.to_owned()),
        _ => Target::External(url.to_owned()),
    })
}

/// Keeps letters, digits, `_` and `-`, and has a hyphen for each space: `cups--pots`, and then `cups--pots-1`.
pub(crate) fn heading_id(words: &str, tries: usize) -> String {
    let mut id = words
        .trim()
        .to_lowercase()
        .replace(char::is_whitespace, "-");
    id.retain(|c| c.is_alphanumeric() || "_-".contains(c));
    numbered_id(&id, tries)
}

/// Finds formulas as MathJax does, in the text that Markdown has made: a chapter writes `\\(` to get `\(`.
fn formulas(text: Excerpt<'_>) -> Vec<(Span, Node)> {
    let mut pairs = vec![("\\(", "\\)"), ("\\[", "\\]"), ("$$", "$$")];
    let (mut found, mut read) = (Vec::new(), 0);
    for (start, _) in text.text.match_indices(['\\', '$']) {
        let opens =
            |(opening, _): &(&str, &str)| start >= read && text.text[start..].starts_with(opening);
        let Some(index) = pairs.iter().position(opens) else {
            continue;
        };
        let Some((latex, _)) = text.text[start + 2..].split_once(pairs[index].1) else {
            // No later one is closed either.
            pairs.remove(index);
            continue;
        };
        read = start + latex.len() + 4;
        let formula = Formula {
            // Smart punctuation has been here too.
            latex: latex
                .replace(['‘', '’'], "'")
                .replace('–', "--")
                .replace('…', "..."),
            is_display: pairs[index].0 != "\\(",
            start: text.in_file(start + 2),
            ..Formula::default()
        };
        found.push((
            start..read,
            Node::leaf(Kind::Formula(formula.into()), text.locate(start..read)),
        ));
    }
    found
}

//! Where Python-Markdown reads running text unlike CommonMark, and the extensions that change such rules.

use pulldown_cmark::Options;

use crate::base::source::Span;
use crate::document::dialect::foreign::REACH;
use crate::document::dialect::inlines::{
    ESCAPED, Found, Inlines, NODE, Page, is_word, replace, replace_escaped,
};
use crate::document::dialect::mkdocs::extensions::Extension;
use crate::document::dialect::{Dialect, FormulaBrackets};
use crate::document::tree::{Kind, Node, Syntax, walk_mut};

/// The marks that a backslash escapes, and those that extensions add. Before any other, it is shown.
const ESCAPES: [(&str, &str); 8] = [
    ("toc", "\\`*_{}[]()>#+-.!"),
    ("tables", "|"),
    ("smarty", "\"'"),
    ("pymdownx.arithmatex", "$"),
    ("pymdownx.caret", "^"),
    ("pymdownx.mark", "="),
    ("pymdownx.tilde", "~"),
    ("pymdownx.escapeall", "\"$%&',/:;<=?@^~"),
];

/// Leaves a dialect with the inline syntax that every project has. `is_on` tells which extensions this one has.
pub(in super::super) fn reset(dialect: &mut Dialect, is_on: &dyn Fn(&str) -> bool) {
    dialect
        .extensions
        .remove(Options::ENABLE_MATH | Options::ENABLE_STRIKETHROUGH);
    dialect.inline.clear();
    let escapes = String::from_iter(ESCAPES.iter().filter(|it| is_on(it.0)).map(|it| it.1));
    dialect.passes = vec![
        Box::new(|root, page| replace(root, &|it| it.contains(']'), &mut |it| links(it, page))),
        Box::new(|root, _| walk_mut(&mut root.children, &mut undo_autolink)),
        Box::new(move |root, _| replace_escaped(root, &mut |it| backslashes(it, &escapes))),
    ];
}

/// Finds `[words](my file.md)`, whose address has a space, and `[words] [label]`.
fn links(inlines: &Inlines<'_>, page: &mut dyn Page) -> Found {
    let (text, mut found, mut open) = (&inlines.text, Found::new(), Vec::new());
    for (at, bracket) in text.match_indices(['[', ']']) {
        if inlines.in_link || found.last().is_some_and(|(span, _)| at < span.end) {
            continue;
        }
        if bracket == "[" {
            open.push(at);
            continue;
        }
        let Some(first) = open.pop() else { continue };
        let (after, is_image) = (&text[at + 1..], text[..first].ends_with('!'));
        let start = first - usize::from(is_image);
        let (end, kind, title) = if let Some(length) = parenthesis(after) {
            let end = at + 1 + length;
            let (url, title) = split_title(text, at + 2..end - 1);
            let location = inlines.locate(start..end);
            let target = page.target_of(inlines.written(url).trim(), is_image, &location);
            let title = title.map(|title| {
                Node::new(
                    Kind::Attribute("title".into()),
                    location,
                    inlines.words(title),
                )
            });
            let kind = if is_image { Kind::Image } else { Kind::Link };
            (end, kind(target.into()), title)
        } else if after
            .strip_prefix([' ', '\n'])
            .is_some_and(|it| it.starts_with(NODE))
            && let label = inlines.node_at(at + 2)
            && let Kind::Link(target) = &label.kind
            && label.text().ends_with(']')
            && label.text().matches('[').count() == 1
        {
            let title = label
                .children
                .last()
                .filter(|it| matches!(it.kind, Kind::Attribute(_)));
            let kind = if is_image { Kind::Image } else { Kind::Link };
            (at + 3, kind(target.clone()), title.cloned())
        } else {
            continue;
        };
        let mut children = inlines.slice(first + 1..at);
        children.extend(title);
        found.push(inlines.node(start..end, kind, children));
        open.clear();
    }
    found
}

/// To CommonMark, `<std::vector>` is an address with the scheme `std`. Python-Markdown asks for `://` or a mail's `@`.
fn undo_autolink(node: &mut Node) {
    let text = node.location.text();
    if matches!(node.kind, Kind::Link(_))
        && text.starts_with('<')
        && !text.contains("://")
        && !text.contains('@')
    {
        *node = Node::stand_in(&text.replace("\\>", ">"), node.location.clone(), true);
    }
}

/// Returns the length of the parenthesis that `text` starts with.
fn parenthesis(text: &str) -> Option<usize> {
    let mut depth = 1;
    let closes = |byte: u8| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 0
    };
    Some(
        text.strip_prefix('(')?
            .bytes()
            .take(REACH)
            .position(closes)?
            + 2,
    )
}

/// Parts `my file.md "Title"` into the address and the title.
fn split_title(text: &str, span: Span) -> (Span, Option<Span>) {
    let inside = text[span.clone()].trim_end();
    let quote = inside.chars().next_back().filter(|it| "\"'".contains(*it));
    match quote.and_then(|quote| inside[..inside.len() - 1].find(quote)) {
        Some(at) => (
            span.start..span.start + at,
            Some(span.start + at + 1..span.start + inside.len() - 1),
        ),
        None => (span, None),
    }
}

/// Puts back each backslash that escapes nothing, as in `C:\%TEMP%`.
fn backslashes(inlines: &Inlines<'_>, escapes: &str) -> Found {
    let restore = |(at, _): (usize, &str)| {
        let location = inlines.locate(at..at + 1);
        let (before, mark) = (
            &location.source.text()[..location.span().start],
            location.text(),
        );
        let is_shown = before.ends_with('\\') && !escapes.contains(mark);
        let backslash = Node::stand_in("\\", location.clone(), false);
        is_shown.then(|| {
            (
                at..at + 1,
                [vec![backslash], inlines.slice(at..at + 1)].concat(),
            )
        })
    };
    inlines
        .text
        .match_indices(ESCAPED)
        .filter_map(restore)
        .collect()
}

/// With `smart_enable`, asterisks inside a word are text, as underscores always are.
pub(in super::super) fn betterem(dialect: &mut Dialect, extension: &mut Extension<'_>) {
    let find = |inlines: &Inlines<'_>| -> Found {
        let undo = |(at, _): (usize, &str)| {
            let (text, node) = (&inlines.text, inlines.node_at(at));
            let marks = match node.kind {
                Kind::Emphasis => 1,
                Kind::Strong => 2,
                _ => return None,
            };
            let joins = |c| is_word(c) && c != '_';
            let is_in_word = text[..at].ends_with(joins) || text[at + 1..].starts_with(joins);
            let length = is_in_word.then(|| node.text().len())?;
            let stars = |span| Node::stand_in(&"**"[..marks], node.locate(span), false);
            let ends = [stars(0..marks), stars(length.saturating_sub(marks)..length)];
            Some((
                at..at + 1,
                [&ends[..1], &node.children, &ends[1..]].concat(),
            ))
        };
        inlines.text.match_indices(NODE).filter_map(undo).collect()
    };
    if matches!(
        extension.options["smart_enable"].as_str(),
        Some("all" | "asterisk")
    ) {
        dialect.passes.push(Box::new(move |root, _| {
            replace(root, &|_| true, &mut |it| find(it))
        }));
    }
}

/// Reads the language of inline code from `#!python ` or `:::python ` at its start.
pub(in super::super) fn inlinehilite(dialect: &mut Dialect, extension: &mut Extension<'_>) {
    extension.is_partly_read = !extension.options["custom_inline"].is_null();
    let usual = extension.options["style_plain_text"]
        .as_str()
        .map(str::to_owned);
    dialect.passes.push(Box::new(move |root, _| {
        walk_mut(&mut root.children, &mut |node| {
            let Kind::Code(code) = &node.kind else { return };
            let after_colons = || Some(code.strip_prefix(":::")?.trim_start_matches(':'));
            let named = code.strip_prefix("#!").or_else(after_colons);
            let named = named.and_then(|rest| rest.split_once(char::is_whitespace));
            let named = named.filter(|it| it.0.chars().all(|c| is_word(c) || "#.+-".contains(c)));
            if let Some((language, code)) = named.or(usual.as_deref().zip(Some(&**code))) {
                let language = node.excerpt().with_text(language).literal(Syntax::Plain);
                let kind = Kind::Code(code.trim().into());
                *node = Node::new(kind, node.location.clone(), Vec::from_iter(language));
            }
        });
    }));
}

pub(in super::super) fn arithmatex(dialect: &mut Dialect, extension: &mut Extension<'_>) {
    let has = |option: &str, syntax: &str| {
        let listed = extension.options[option].as_array();
        listed.is_none_or(|listed| listed.iter().any(|it| it == syntax))
    };
    dialect.extensions.insert(Options::ENABLE_MATH);
    dialect.formula_brackets = FormulaBrackets {
        round: has("inline_syntax", "round"),
        square: has("block_syntax", "square"),
        environments: has("block_syntax", "begin"),
    };
    extension.is_partly_read = !has("inline_syntax", "dollar");
}

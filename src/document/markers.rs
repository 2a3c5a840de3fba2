//! Reads the line that opens a block, in our spelling and in those of MkDocs and Quarto.

use super::attributes;
use super::blocks::{Block, BlockKind, Fold};
use super::headings::is_id;
use crate::base::diagnostic::{Code, Diagnostic, suggest};
use crate::base::source::Span;

/// The line of colons or slashes that ends a block: its character and its length.
pub(super) type Fence = (u8, usize);

pub(super) enum Marker {
    Block(Opening),
    /// Quarto's set of tabs, in which each heading starts a tab.
    Tabset(Fence),
    /// The line looks like the start of a block, but is shown as text.
    Unknown(Option<Fence>, Diagnostic),
}

#[derive(Clone)]
pub(super) struct Opening {
    pub block: Block,
    /// Where the title stands in the line. It may be empty.
    pub title: Span,
    /// A block without a fence holds the lines that are indented below it.
    pub fence: Option<Fence>,
    /// A heading on the first line inside is the title, as in Quarto.
    pub takes_heading: bool,
    /// This tab does not join the tabs before it.
    pub starts_row: bool,
}

impl Opening {
    pub(super) fn new(kind: BlockKind, title: Span, fence: Option<Fence>) -> Self {
        Self {
            block: Block::new(kind),
            title,
            fence,
            takes_heading: false,
            starts_row: false,
        }
    }
}

/// `line` has no space at either end.
pub(super) fn opening(line: &str) -> Option<Marker> {
    let (fence, rest) = leading_run(line)?;
    let marker = match fence {
        _ if rest.is_empty() => return None,
        (b':', _) => colons(line, rest.trim_start(), fence),
        (b'/', _) => slashes(line, rest.strip_prefix(' ')?.trim_start(), fence)?,
        (b'!' | b'?', 3) => admonition(line, rest)?,
        (b'=', 3) => tab(line, rest)?,
        _ => return None,
    };
    Some(match marker {
        Marker::Block(tab) if tab.block.kind == BlockKind::Tab && tab.title.is_empty() => {
            let warning = shown_as_text("this tab has no name").hint("write `:::tab[Name]`");
            Marker::Unknown(tab.fence, warning)
        }
        other => other,
    })
}

pub(super) fn closing(line: &str) -> Option<Fence> {
    let (fence, rest) = leading_run(line)?;
    (rest.is_empty() && b":/".contains(&fence.0)).then_some(fence)
}

/// Splits off three or more of one ASCII character.
pub(super) fn leading_run(line: &str) -> Option<(Fence, &str)> {
    let first = line.bytes().next().filter(u8::is_ascii)?;
    let length = line.bytes().take_while(|byte| *byte == first).count();
    (length >= 3).then(|| ((first, length), &line[length..]))
}

pub(super) fn shown_as_text(reason: &str) -> Diagnostic {
    Diagnostic::warning(
        Code::Block,
        format!("{reason}, so the line is shown as text"),
    )
}

pub(super) fn misread() -> Diagnostic {
    Diagnostic::warning(
        Code::Block,
        "this block or formula is tangled with the code or HTML around it",
    )
    .hint("close what is open above it, and put an empty line before and after it")
}

fn unknown(name: &str, fence: Option<Fence>) -> Marker {
    let warning = shown_as_text(&format!("there is no block `{name}`"));
    // mkdocstrings names a Python object here, and writes no closing line.
    if name.contains('.') {
        let hint =
            "documentation is not drawn from source code: write it out, or use `{{#include file}}`";
        return Marker::Unknown(None, warning.hint(hint));
    }
    Marker::Unknown(fence, warning.hint(suggest(name, BlockKind::names())))
}

fn split_name(text: &str) -> (&str, &str) {
    let is_in_name = |c: char| c.is_alphanumeric() || "-_.".contains(c);
    text.split_at(text.find(|c| !is_in_name(c)).unwrap_or(text.len()))
}

/// Returns the span of `tail`, which ends `line`.
fn span_of_tail(line: &str, tail: &str) -> Span {
    line.len() - tail.len()..line.len()
}

/// Reads `:::note[Title]{#id}`, `:::note Title` and `::: {.callout-note title="Title"}`.
fn colons(line: &str, rest: &str, fence: Fence) -> Marker {
    let (name, rest) = split_name(rest);
    let rest = rest.trim_start();
    let list_start = match rest.rfind("]{").or(rest.rfind("] {")) {
        _ if rest.starts_with('{') && !rest.starts_with("{{") => Some(0),
        Some(bracket) if rest.starts_with('[') => Some(bracket + 1),
        _ => rest.rfind("{#"),
    };
    let (words, list) = rest.split_at(
        list_start
            .filter(|_| rest.ends_with('}'))
            .unwrap_or(rest.len()),
    );
    let start = span_of_tail(line, rest).start;
    let mut title = start..start + words.trim_end().len();
    if words.starts_with('[') && words.trim_end().ends_with(']') {
        title = title.start + 1..title.end - 1;
    }

    let attributes = attributes::parse(list);
    let prefixed = |prefix: char| {
        attributes
            .iter()
            .filter_map(move |item| item.key.strip_prefix(prefix))
    };
    let id = prefixed('#').next();
    let names = || {
        std::iter::once(name)
            .chain(prefixed('.'))
            .filter(|name| !name.is_empty())
    };
    if names().any(|name| name == "panel-tabset") {
        return Marker::Tabset(fence);
    }
    let by_name = names().find_map(|name| BlockKind::named(name.trim_start_matches("callout-")));
    let by_id = || BlockKind::named(id.filter(|_| name.is_empty())?.split_once('-')?.0);
    let Some(kind) = by_name.or_else(by_id) else {
        return unknown(names().next().unwrap_or(rest), Some(fence));
    };
    if id.is_some_and(|id| !is_id(id))
        || line[title.clone()].starts_with('[') && !words.contains(']')
    {
        let hint = "write `:::note[Title]{#id}`; an id has only letters, digits, `-`, `_` and `.`";
        return Marker::Unknown(
            Some(fence),
            shown_as_text("this title or id is malformed").hint(hint),
        );
    }

    let mut opening = Opening::new(kind, title, Some(fence));
    opening.block.id = id.map(str::to_owned);
    let offset = span_of_tail(line, list).start;
    for item in &attributes {
        match (item.key, item.value) {
            ("title" | "name", Some(_)) if opening.title.is_empty() => {
                opening.title = offset + item.value_span.start..offset + item.value_span.end;
            }
            ("collapse", Some("false")) | ("open", None) => opening.block.fold = Fold::Open,
            ("collapse", _) => opening.block.fold = Fold::Closed,
            _ => {}
        }
    }
    opening.takes_heading =
        opening.title.is_empty() && (name.is_empty() || name.starts_with("callout-"));
    Marker::Block(opening)
}

/// Reads `/// note | Title`.
fn slashes(line: &str, rest: &str, fence: Fence) -> Option<Marker> {
    let (name, rest) = split_name(rest);
    let title = match rest.trim_start() {
        "" => "",
        rest => rest.strip_prefix('|')?.trim_start(),
    };
    Some(match BlockKind::named(name) {
        Some(kind) => Marker::Block(Opening::new(kind, span_of_tail(line, title), Some(fence))),
        None => unknown(name, Some(fence)),
    })
}

/// Reads `!!! note "Title"`, and `???` or `???+` for one that folds.
fn admonition(line: &str, rest: &str) -> Option<Marker> {
    let (name, after) = split_name(rest.trim_start_matches('+').trim_start());
    let (classes, quoted) = after.split_at(after.find('"').unwrap_or(after.len()));
    let is_layout = |class| matches!(class, "inline" | "end" | "annotate");
    let title = match quoted {
        "" => Some(line.len()..line.len()),
        _ => quoted_title(line, quoted),
    };
    let title = title.filter(|_| !quoted.is_empty() || classes.split_whitespace().all(is_layout));
    match (BlockKind::named(name), title) {
        (Some(kind), Some(title)) => {
            let mut opening = Opening::new(kind, title, None);
            if line.starts_with('?') {
                opening.block.fold = if rest.starts_with('+') {
                    Fold::Open
                } else {
                    Fold::Closed
                };
            }
            Some(Marker::Block(opening))
        }
        (Some(_), None) => {
            let warning = shown_as_text("this title is not between straight quotes");
            Some(Marker::Unknown(
                None,
                warning.hint("write `!!! note \"Title\"`"),
            ))
        }
        (None, title) => title.map(|_| unknown(name, None)),
    }
}

/// Reads `=== "Name"`.
fn tab(line: &str, rest: &str) -> Option<Marker> {
    let quoted = rest.trim_start_matches(['!', '+']).trim_start();
    let Some(title) = quoted_title(line, quoted) else {
        let warning =
            shown_as_text("this name is not between straight quotes").hint("write `=== \"Name\"`");
        return quoted
            .starts_with(['"', '“', '„', '«'])
            .then_some(Marker::Unknown(None, warning));
    };
    Some(Marker::Block(Opening {
        starts_row: rest.starts_with('!'),
        ..Opening::new(BlockKind::Tab, title, None)
    }))
}

fn quoted_title(line: &str, quoted: &str) -> Option<Span> {
    quoted.strip_prefix('"')?.strip_suffix('"')?;
    Some(span_of_tail(line, quoted).start + 1..line.len() - 1)
}

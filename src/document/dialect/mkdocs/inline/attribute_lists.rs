//! Lists such as `{ #id .wide width=300 }`: right after an inline element, at the end of a heading or a table's cell,
//! or on the last line of a paragraph or a list's item.

use crate::base::diagnostic::Code;
use crate::base::source::Span;
use crate::document::dialect::Dialect;
use crate::document::dialect::attributes::{self, Attribute};
use crate::document::dialect::foreign::REACH;
use crate::document::dialect::inlines::{Found, Inlines, NODE, Page, Pass, replace};
use crate::document::dialect::mkdocs::extensions::Extension;
use crate::document::tree::{Kind, Node, TOC_LABEL, descendants, walk_mut};

/// None of these runs a script or names an address, and nor does `aria-…` or `data-…`.
const ALLOWED: &str = "align alt class colspan decoding dir download height hidden hreflang id lang loading \
    referrerpolicy rel role rowspan scope style tabindex target title translate type width";
/// These are prose, so they are translated and may hold placeholders.
const WORDS: [&str; 3] = ["alt", "aria-label", "title"];

/// What counts as a list.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Lists {
    /// Anything in braces, as in Python-Markdown.
    Any,
    /// Only what starts with an id, a class or a known attribute, so that `## The set {x}` keeps its text.
    Evident,
}

pub(in super::super) fn attr_list(dialect: &mut Dialect, _: &mut Extension<'_>) {
    dialect.hidden_in_heading = |_| None;
    dialect.passes.push(pass(Lists::Any));
}

pub(crate) fn pass(lists: Lists) -> Pass {
    Box::new(move |root, page| {
        let mut has_any = false;
        replace(root, &|text| text.contains('{'), &mut |inlines| {
            let found = find(inlines, lists, page);
            has_any |= !found.is_empty();
            found
        });
        if has_any {
            walk_mut(&mut root.children, &mut give_heading_its_id);
        }
    })
}

fn find(inlines: &Inlines<'_>, lists: Lists, page: &mut dyn Page) -> Found {
    let (text, mut found) = (&inlines.text, Found::new());
    for (start, _) in text.match_indices('{') {
        let is_read = found.last().is_some_and(|(span, _)| start < span.end);
        let Some(end) = length(&text[start..]).filter(|_| !is_read) else {
            continue;
        };
        let inside = start + 1 + usize::from(text[start + 1..].starts_with(':'))..start + end - 1;
        let (list, items) = (start..start + end, attributes::parse(&text[inside.clone()]));
        let is_list = |first: &Attribute<'_>| match lists {
            Lists::Any => !first.key.starts_with(':'),
            Lists::Evident => is_evident(first, inlines.parent),
        };
        if !items.first().is_some_and(is_list) {
            continue;
        }
        let of_block = ends_block(inlines, &list, lists);
        if !of_block && !follows_element(inlines, start) {
            continue;
        }
        let read = |item| attribute(inlines, item, inside.start, page);
        let children = Vec::from_iter(items.iter().flat_map(read));
        let (_, node) = inlines.node(list.clone(), Kind::Attributes { of_block }, children);
        found.push(match of_block {
            true => (text[..start].trim_ascii_end().len()..text.len(), node),
            false => (list, node),
        });
    }
    found
}

/// Returns the length of the list that `text` starts with. It ends on its line, at the first `}` outside quotes.
fn length(text: &str) -> Option<usize> {
    let (bytes, mut quote) = (text.as_bytes(), None);
    for at in 1..bytes.len().min(REACH) {
        match (bytes[at], quote) {
            (b'\n', _) | (b'{', None) => return None,
            (b'}', None) => return Some(at + 1),
            (mark @ (b'"' | b'\''), None) if bytes[at - 1] == b'=' => quote = Some(mark),
            (mark, Some(open)) if mark == open => quote = None,
            _ => {}
        }
    }
    None
}

fn is_evident(item: &Attribute<'_>, parent: &Kind) -> bool {
    let class = item.key.strip_prefix('.').unwrap_or_default();
    match item.value {
        Some(_) => is_allowed(item.key) || matches!(parent, Kind::Heading(_)),
        None => {
            item.key.starts_with('#') || item.key == "-" || class.starts_with(char::is_alphabetic)
        }
    }
}

fn is_allowed(name: &str) -> bool {
    let is_plain = name.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'-');
    let is_free = name.starts_with("aria-") || name.starts_with("data-");
    is_plain && is_free || ALLOWED.split_whitespace().any(|it| it == name)
}

fn ends_block(inlines: &Inlines<'_>, list: &Span, lists: Lists) -> bool {
    let before = &inlines.text[..list.start];
    let last = before.trim_ascii_end().len().checked_sub(1);
    // The id after a formula that stands apart is the equation's.
    let follows_equation = last.is_some_and(
        |last| matches!(&inlines.node_at(last).kind, Kind::Formula(it) if it.is_display),
    );
    let is_placed = match inlines.parent {
        Kind::Heading(_) if lists == Lists::Evident => !before.ends_with('{'),
        Kind::Heading(_) | Kind::TableCell { .. } | Kind::Term(_) => before.ends_with(' '),
        Kind::Paragraph | Kind::Item | Kind::Definition => {
            last.is_some() && inlines.starts_line(list.start)
        }
        _ => false,
    };
    is_placed && !follows_equation && inlines.text[list.end..].trim().is_empty()
}

fn follows_element(inlines: &Inlines<'_>, at: usize) -> bool {
    use Kind::{Code, Emphasis, Icon, Image, Link, Strikethrough, Strong, Styled};
    inlines.text[..at].ends_with(NODE)
        && matches!(
            inlines.node_at(at - 1).kind,
            Code(_) | Emphasis | Icon(_) | Image(_) | Link(_) | Strikethrough | Strong | Styled(_)
        )
}

/// Returns the nodes of one item of a list whose inside starts at `offset`, or reports why it is dropped.
fn attribute(
    inlines: &Inlines<'_>,
    item: &Attribute<'_>,
    offset: usize,
    page: &mut dyn Page,
) -> Vec<Node> {
    let mut value = offset + item.value_span.start..offset + item.value_span.end;
    let key_end = match item.value {
        Some(_) => inlines.text[..value.start].rfind('=').unwrap_or_default(),
        None => value.start,
    };
    let start = key_end - item.key.len();
    let location = inlines.locate(start..value.end.max(start + 1));
    let mut name = inlines.written(start..key_end).to_lowercase();
    if item.value.is_none() && item.key.starts_with(['#', '.']) {
        value = start + 1..key_end;
        name = if item.key.starts_with('#') {
            "id"
        } else {
            "class"
        }
        .into();
    }
    let written = inlines.written(value.clone());
    let children = match &*name {
        TOC_LABEL => inlines.slice(value.clone()),
        name if WORDS.contains(&name) => inlines.words(value.clone()),
        _ if written.is_empty() => Vec::new(),
        _ => vec![Node::stand_in(&written, location.clone(), false)],
    };
    let values = |nodes: &[Node]| descendants(nodes).filter_map(Node::placeholder).count();
    let hint = if !is_allowed(&name) {
        format!("a list takes `#id`, `.class`, `aria-…`, `data-…` and these: {ALLOWED}")
    } else if values(&children) < values(&inlines.slice(value)) {
        "a placeholder works only in `title`, `alt` and `aria-label`".into()
    } else if name == "id" && !is_id(&written) {
        "write an id without spaces, quotes and the signs `<>&%#\\`".into()
    } else if name == "style" && !is_plain_style(&written) {
        "give it a class, and write this style in a style sheet".into()
    } else {
        let id = (name == "id").then(|| Node::leaf(Kind::Id(written.into()), location.clone()));
        let attribute = Node::new(Kind::Attribute(name.into()), location, children);
        return id.into_iter().chain([attribute]).collect();
    };
    let message = format!("the attribute `{name}` is left out");
    page.report(location.warning(Code::Syntax, &message, &hint));
    Vec::new()
}

fn is_id(text: &str) -> bool {
    let is_unfit = |c: char| c.is_whitespace() || c.is_control() || "\"'<>&%#\\".contains(c);
    !text.is_empty() && !text.contains(is_unfit)
}

/// A style moves to a style sheet, where it must neither load a file nor reach past its own rule.
fn is_plain_style(style: &str) -> bool {
    let mut depth = 0;
    let is_plain = |c: char| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth >= 0 && (c.is_alphanumeric() || " !#%()*+,-./:;_".contains(c))
    };
    let is_closed = style.chars().all(is_plain) && depth == 0;
    is_closed && !style.contains("/*") && !style.to_lowercase().contains("url(")
}

/// Moves the id from a heading's list into the heading. A list that says nothing else goes, so no translator sees it.
fn give_heading_its_id(node: &mut Node) {
    let (Kind::Heading(heading), Some(list)) = (&mut node.kind, node.children.last_mut()) else {
        return;
    };
    if !matches!(list.kind, Kind::Attributes { of_block: true }) {
        return;
    }
    if let Some(id) = take_id(list) {
        (heading.id, heading.is_id_chosen) = (id, true);
    }
    if list
        .children
        .iter()
        .all(|it| is_named(it, TOC_LABEL) && it.children.is_empty())
    {
        node.edit_children(|children| drop(children.pop()));
    }
}

fn is_named(item: &Node, name: &str) -> bool {
    matches!(&item.kind, Kind::Attribute(own) if &**own == name)
}

/// Removes the id from a list, and returns it.
pub(crate) fn take_id(list: &mut Node) -> Option<String> {
    let id = list
        .children
        .iter()
        .rev()
        .find_map(|item| match &item.kind {
            Kind::Id(id) => Some(id.to_string()),
            _ => None,
        })?;
    let is_other = |it: &Node| !matches!(it.kind, Kind::Id(_)) && !is_named(it, "id");
    list.edit_children(|items| items.retain(is_other));
    Some(id)
}

//! Keeps a translation, which is text from outside, to the HTML that its source has.
//!
//! A tag may differ in the attributes that hold words: `<abbr title="Zeit">` may stand for `<abbr title="time">`.

use std::collections::HashSet;

use html5gum::Token;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::html_events::tokens;
use crate::base::url::scheme;
use crate::document::{Document, Kind, Node, Syntax, TOC_LABEL, Target};

const TRANSLATED: [&str; 9] = [
    "alt",
    "aria-label",
    TOC_LABEL,
    "dir",
    "label",
    "lang",
    "placeholder",
    "title",
    "value",
];

/// With no attributes but those above, these only mark words: a Persian text needs `<span dir="ltr">C++</span>`.
const FREE: [&str; 4] = ["<span []>", "</span>", "<bdi []>", "</bdi>"];

/// Returns the nodes of `translation` with markup that `source` lacks, and that markup.
pub(super) fn added<'a>(translation: &'a Document, source: &Document) -> Vec<(&'a Node, String)> {
    let mut found = in_page(translation);
    if !found.is_empty() {
        let known: HashSet<String> = in_page(source)
            .into_iter()
            .map(|(_, markup)| markup)
            .collect();
        found.retain(|(_, markup)| !known.contains(markup));
    }
    found
}

/// Tells whether a page that was put together from parts closes as many of its tags as its source does.
pub(super) fn pairs_up_like(page: &Document, source: &Document) -> bool {
    let depth = |page: &Document, name: &str| -> isize {
        let step = |node: &Node| match &node.kind {
            Kind::StartTag(tag) => isize::from(**tag == *name),
            Kind::EndTag(tag) => -isize::from(**tag == *name),
            _ => 0,
        };
        page.nodes().map(step).sum()
    };
    let closed = source.nodes().filter_map(|node| match &node.kind {
        Kind::EndTag(name) => Some(&**name),
        _ => None,
    });
    HashSet::<&str>::from_iter(closed)
        .into_iter()
        .all(|name| depth(page, name) == depth(source, name))
}

fn in_page(page: &Document) -> Vec<(&Node, String)> {
    let mut found = Vec::new();
    find(&page.body, &mut found);
    find(&page.footnotes, &mut found);
    found
}

pub(super) fn refusal(node: &Node) -> Diagnostic {
    let (what, hint) = match node.kind {
        Kind::Image(_) => ("image from another site", "use the source's image"),
        Kind::Attributes { .. } => (
            "list of attributes",
            "copy it from the source, and translate only its `title`",
        ),
        _ => (
            "HTML",
            "copy tags and scripts from the source as they are; to show `<` as text, write `\\<`",
        ),
    };
    let message = format!("the source does not have this {what}, and a translation may add none");
    node.location
        .mark(Diagnostic::error(Code::TranslationDiffers, message).hint(hint))
}

/// Adds each node that is markup, in one spelling for all languages. An image from another site counts too.
pub(super) fn find<'a>(nodes: &'a [Node], found: &mut Vec<(&'a Node, String)>) {
    for node in nodes {
        let markup = markup(node).filter(|markup| !FREE.contains(&markup.as_str()));
        found.extend(markup.map(|markup| (node, markup)));
        if !matches!(node.kind, Kind::StartTag(_) | Kind::RawTag) {
            find(&node.children, found);
        }
    }
}

fn markup(node: &Node) -> Option<String> {
    match &node.kind {
        Kind::Image(target) => match &**target {
            Target::External(url) => Some(url.clone()),
            _ => None,
        },
        Kind::StartTag(name) => Some(start_tag(name, attributes(node))),
        Kind::Attributes { .. } => Some(start_tag("", attributes(node))),
        Kind::RawTag => raw_tag(node),
        Kind::Text(text) => {
            let opens_tag = |after: &str| {
                !after.starts_with(|c: char| c.is_whitespace() || c.is_numeric() || c == '=')
            };
            let is_markup = match text.syntax {
                // This tag is not allowed, and would be shown as text.
                Syntax::Plain => !text.is_prose && node.text().starts_with('<'),
                // A browser would close this tag at the next `>` of the page.
                Syntax::Html => node.text().split('<').skip(1).any(opens_tag),
                Syntax::Entities => false,
            };
            is_markup.then(|| node.text().to_owned())
        }
        _ => None,
    }
}

fn attributes(tag: &Node) -> impl Iterator<Item = (String, String)> {
    tag.children.iter().filter_map(|item| match &item.kind {
        Kind::Attribute(key) => Some((key.to_string(), written(&item.children))),
        _ => None,
    })
}

/// A comment is no markup unless it holds a `<`. A script or a style comes with all that is inside it.
fn raw_tag(node: &Node) -> Option<String> {
    let text = written(&node.children);
    let first = tokens(&text, false).next();
    let tag = match first {
        Some(Token::Comment(_)) if text.ends_with("-->") && text.matches('<').count() == 1 => {
            return None;
        }
        Some(Token::StartTag(tag)) if text.matches('<').count() == 1 => tag,
        _ => return Some(text + inside_of_script(node)),
    };
    let as_text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let attributes = tag
        .attributes
        .iter()
        .map(|(key, value)| (as_text(key), as_text(value)));
    Some(start_tag(&as_text(&tag.name), attributes) + inside_of_script(node))
}

fn inside_of_script(tag: &Node) -> &str {
    let starts = |text: &str, start: &str| {
        text.get(..start.len())
            .is_some_and(|text| text.eq_ignore_ascii_case(start))
    };
    let name = tag.text().strip_prefix('<').unwrap_or_default();
    let Some(name) = ["script", "style"]
        .into_iter()
        .find(|known| starts(name, known))
    else {
        return "";
    };
    let rest = &tag.location.source.text()[tag.location.span().end..];
    // Only the exact end tag is sure to end it: a browser reads on past `</scripts>`.
    let end = format!("</{name}>");
    let length = rest
        .match_indices('<')
        .map(|(at, _)| at)
        .find(|at| starts(&rest[*at..], &end));
    &rest[..length.unwrap_or(rest.len())]
}

/// A link's address is left to the check of links, and a local picture to that of attached files.
fn start_tag(name: &str, attributes: impl Iterator<Item = (String, String)>) -> String {
    let is_fixed =
        |(key, value): &(String, String)| match (name, key.as_str(), scheme(value).as_deref()) {
            ("a", "href", None | Some("http" | "https" | "mailto")) => false,
            ("img", "src", None) => value.trim_start().starts_with(['/', '\\']),
            _ => name == "param" || !TRANSLATED.contains(&key.as_str()),
        };
    format!("<{name} {:?}>", Vec::from_iter(attributes.filter(is_fixed)))
}

fn written(nodes: &[Node]) -> String {
    let part = |node: &Node| match &node.kind {
        Kind::Address(target) => {
            let (Target::Claim(url)
            | Target::Local(url)
            | Target::Raw(url)
            | Target::External(url)) = &**target;
            url.clone()
        }
        Kind::Id(_) => String::new(),
        _ => node.text().to_owned(),
    };
    nodes.iter().map(part).collect()
}

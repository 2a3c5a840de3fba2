//! Finds HTML that is valid here, but relies on another tool's theme, plugins or addresses.

use html5gum::StartTag;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;
use crate::base::url::scheme;
use crate::document::builder::Builder;

pub(super) const TAGS: &str = "pages have no tags: write the list of links out, or delete it";
pub(in crate::document) const REDIRECT: &str = "delete this page, and list its old address under `aliases` in the front matter of the page that it leads to";

/// The classes of icon fonts start with one of these words.
const ICON_SETS: &str = "bi codicon fa fab far fas glyphicon icon iconify mdi octicon twemoji";

/// Reports a start tag that is passed on, and will not do what it did. `span` is its place in the file.
pub(in crate::document) fn in_tag(builder: &mut Builder<'_>, tag: &StartTag<usize>, span: Span) {
    let after = builder.source.text().get(span.end..).unwrap_or_default();
    let (message, hint) = if is_icon(tag, after) {
        (
            "this icon is an empty element, and shows nothing without its font",
            "use a word, an emoji or an image; if your own styles draw it, put a comment such as `<!-- icon -->` inside it",
        )
    } else if is_local_redirect(tag) {
        (
            "the address of this redirect is not adapted or checked, and may lead to no page",
            REDIRECT,
        )
    } else {
        return;
    };
    let warning = Diagnostic::warning(Code::ForeignSyntax, message).hint(hint);
    builder.report(warning, span);
}

pub(in crate::document) fn in_comment(builder: &mut Builder<'_>, comment: &str, span: Span) {
    let words = comment.trim_start_matches("<!--").trim_start();
    if words.starts_with("material/tags") {
        let message = "Material's list of tags is not understood, and shows nothing";
        let warning = Diagnostic::warning(Code::ForeignSyntax, message).hint(TAGS);
        builder.report(warning, span);
    }
}

fn attribute<'a>(tag: &'a StartTag<usize>, name: &str) -> Option<&'a str> {
    let mut attributes = tag.attributes.iter();
    let (_, value) = attributes.find(|(key, _)| &key[..] == name.as_bytes())?;
    std::str::from_utf8(value).ok()
}

/// Other empty elements are often anchors, or places that a script fills.
fn is_icon(tag: &StartTag<usize>, after: &str) -> bool {
    let end_tag = match &tag.name[..] {
        b"i" => "</i>",
        b"em" => "</em>",
        b"span" => "</span>",
        _ => return false,
    };
    let names_icon = |class: &str| {
        let word = class.split('-').next().unwrap_or_default();
        end_tag == "</i>" || ICON_SETS.split(' ').any(|set| set == word)
    };
    let next = after.trim_start().get(..end_tag.len());
    let is_empty = tag.self_closing || next.is_some_and(|next| next.eq_ignore_ascii_case(end_tag));
    let classes = attribute(tag, "class").unwrap_or_default();
    is_empty && classes.split_whitespace().any(names_icon)
}

/// Tells whether the tag is a `<meta>` that sends the reader to another address of this site.
pub(in crate::document) fn is_local_redirect(tag: &StartTag<usize>) -> bool {
    let is_refresh = *tag.name == b"meta"
        && attribute(tag, "http-equiv").is_some_and(|kind| kind.eq_ignore_ascii_case("refresh"));
    let is_local = |(_, target): (&str, &str)| {
        let address = match target.split_once('=') {
            Some((key, address)) if key.trim().eq_ignore_ascii_case("url") => address,
            _ => target,
        };
        let address = address.trim_matches([' ', '\'', '"']);
        !address.is_empty() && scheme(address).is_none() && !address.starts_with("//")
    };
    is_refresh
        && attribute(tag, "content")
            .and_then(|content| content.split_once([';', ',']))
            .is_some_and(is_local)
}

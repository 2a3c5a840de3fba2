//! Finds HTML that is valid here, but relies on another tool's theme, plugins or addresses.

use html5gum::{StartTag, Token};

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::html_events::tokens;
use crate::document::parse::{REDIRECT, attribute, is_local_redirect};
use crate::document::tree::Node;

pub(super) const TAGS: &str = "pages have no tags: write the list of links out, or delete it";

/// The classes of icon fonts start with one of these words.
const ICON_SETS: &str = "bi codicon fa fab far fas glyphicon icon iconify mdi octicon twemoji";

/// Warns of a start tag that is passed on, and will not do what it did.
pub(super) fn in_tag(node: &Node) -> Option<Diagnostic> {
    let may_matter = |tag: &str| tag.contains("class") || tag.contains("refresh");
    let written = Some(node.text()).filter(|tag| may_matter(&tag.to_ascii_lowercase()))?;
    let Token::StartTag(tag) =
        tokens(written, false).find(|token| !matches!(token, Token::Error(_)))?
    else {
        return None;
    };
    let (_, after) = node.excerpt().split_file(written.len());
    let (message, hint) = if is_icon(&tag, after) {
        let hint = "name it as in `:fontawesome-solid-print:` or `:material-home:`; if your own styles draw it, put a comment such as `<!-- icon -->` inside it";
        (
            "this icon is an empty element, and shows nothing without its font",
            hint,
        )
    } else {
        let message =
            "the address of this redirect is not adapted or checked, and may lead to no page";
        is_local_redirect(&tag).then_some((message, REDIRECT))?
    };
    Some(node.location.warning(Code::ForeignSyntax, message, hint))
}

/// Warns of the comment `<!-- material/tags -->` in a block of HTML.
pub(super) fn in_comment(block: &Node) -> Option<Diagnostic> {
    let (before, _) = block.text().split_once("material/tags")?;
    let start = before.trim_end().strip_suffix("<!--")?.len();
    let message = "Material's list of tags is not understood, and shows nothing";
    let location = block.locate(start..block.text().len());
    Some(location.warning(Code::ForeignSyntax, message, TAGS))
}

/// Tells whether the tag starts an empty element with an icon's class. Other empty elements are often anchors.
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

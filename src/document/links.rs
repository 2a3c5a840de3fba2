//! Links and images, and the claims, figures, tables and cards that are written like them.

use pulldown_cmark::LinkType;

use super::builder::Builder;
use super::{Citation, Exhibit, Kind, Node, Target};
use crate::base::diagnostic::{Code, Diagnostic, nearest};
use crate::base::source::Span;
use crate::base::url::scheme;

/// The citations that are written as the scheme of an address.
const SCHEMES: [Citation; 4] = [
    Citation::Claim,
    Citation::Figure,
    Citation::Table,
    Citation::Card,
];

/// A link or an image as it is written.
pub(super) struct Written<'a> {
    pub url: &'a str,
    pub title: &'a str,
    pub words: Vec<Node>,
    pub span: Span,
}

pub(super) fn link(builder: &mut Builder<'_>, style: LinkType, written: Written<'_>) -> Node {
    let target = match citation(written.url) {
        // Without words, this refers to the exhibit by its number.
        Some((kind @ (Citation::Figure | Citation::Table), name)) if written.words.is_empty() => {
            Target::Local(format!("#{}", kind.spell(&name)))
        }
        Some((Citation::Claim, name)) => Target::Claim(name),
        Some((kind, name)) => {
            let message = format!("a {} is written like an image", kind.name());
            let hint = format!(
                "put `!` in front: `![what it shows]({})`",
                kind.spell(&name)
            );
            builder.report(
                Diagnostic::error(Code::Link, message).hint(hint),
                written.span.clone(),
            );
            Target::External(String::new())
        }
        None if style == LinkType::Email => Target::External(format!("mailto:{}", written.url)),
        None => target(builder, written.url, false, written.span.clone()),
    };
    written.into_node(builder, Kind::Link(target.into()))
}

/// Returns an image or an exhibit. An exhibit is a block, so it needs `allows_blocks`.
pub(super) fn image(
    builder: &mut Builder<'_>,
    written: Written<'_>,
    allows_blocks: bool,
) -> Option<Node> {
    let is_blank =
        |node: &Node| matches!(node.kind, Kind::Text(_)) && node.text().trim().is_empty();
    let (message, hint) = match citation(written.url) {
        None => {
            let target = target(builder, written.url, true, written.span.clone());
            return Some(written.into_node(builder, Kind::Image(target.into())));
        }
        Some((Citation::Claim, _)) => (
            "a claim is written like a link".into(),
            "remove the `!` in front, or put a space after it",
        ),
        Some((kind, _)) if !allows_blocks => (
            format!("a {} cannot stand here", kind.name()),
            "give it a paragraph of its own",
        ),
        Some((kind, _)) if written.words.iter().all(is_blank) => (
            format!("this {} has no caption", kind.name()),
            "say what it shows between the square brackets",
        ),
        Some((kind, name)) => {
            let exhibit = Kind::Exhibit(
                Exhibit {
                    kind,
                    name,
                    ids: Vec::new(),
                    number: None,
                }
                .into(),
            );
            return Some(Node::new(
                exhibit,
                builder.location(written.span),
                written.words,
            ));
        }
    };
    builder.report(
        Diagnostic::error(Code::Link, message).hint(hint),
        written.span,
    );
    None
}

impl Written<'_> {
    fn into_node(mut self, builder: &mut Builder<'_>, kind: Kind) -> Node {
        let location = builder.location(self.span.clone());
        if !self.title.is_empty() {
            let title = builder.phrase_at(self.title, self.span.start);
            self.words.push(Node::new(
                Kind::Attribute("title".into()),
                location.clone(),
                title,
            ));
        }
        Node::new(kind, location, self.words)
    }
}

fn citation(url: &str) -> Option<(Citation, String)> {
    let (scheme, name) = url.split_once(':')?;
    let kind = SCHEMES
        .into_iter()
        .find(|kind| scheme.eq_ignore_ascii_case(kind.name()))?;
    Some((kind, name.trim().to_owned()))
}

/// Returns where an `href` or `src` leads. An address that is refused leads nowhere.
pub(super) fn target(builder: &mut Builder<'_>, url: &str, is_image: bool, span: Span) -> Target {
    checked_target(url, is_image).unwrap_or_else(|error| {
        builder.report(error, span);
        Target::External(String::new())
    })
}

fn checked_target(url: &str, is_image: bool) -> Result<Target, Diagnostic> {
    if url.contains("{{") {
        return Err(
            Diagnostic::error(Code::Link, "a placeholder does not work in an address")
                .hint("write the real address in its place; only an address that truly has a brace takes %7B for it"),
        );
    }
    let is_inline_image = is_image && url.trim_start().starts_with("data:image/");
    match scheme(url).as_deref() {
        None if url.is_empty() || url.starts_with("//") => Ok(Target::External(url.to_owned())),
        None => Ok(Target::Local(url.to_owned())),
        Some("javascript" | "vbscript" | "data") if !is_inline_image => Err(Diagnostic::error(
            Code::ScriptUrl,
            "this address would run a script",
        )
        .hint("link to a page or a file")),
        Some("file") => Err(Diagnostic::error(
            Code::Link,
            "readers cannot open a file on your computer",
        )
        .hint("copy it beside the page, and link to its name")),
        Some(other) => match nearest(other, SCHEMES.map(Citation::name)) {
            Some(meant) => Err(Diagnostic::error(
                Code::Link,
                format!("`{other}:` is not known here"),
            )
            .hint(format!("did you mean `{meant}:`, in a Markdown link?"))),
            None => Ok(Target::External(url.to_owned())),
        },
    }
}

//! Links and images, and the claims, figures, tables and cards that are written like them.

use pulldown_cmark::LinkType;

use super::builder::Builder;
use super::{Fragment, Hole, Kind};
use crate::base::diagnostic::{Code, Diagnostic, nearest};
use crate::base::source::Span;
use crate::base::url::scheme;
use crate::html::without_tags;

const KINDS: [Kind; 4] = [Kind::Claim, Kind::Figure, Kind::Table, Kind::Card];

pub(super) fn link(
    builder: &mut Builder<'_>,
    kind: LinkType,
    url: &str,
    title: &str,
    words: Fragment,
    span: Span,
) -> String {
    let title = title_attribute(builder, title, &span);
    match citation(url) {
        Some((Kind::Claim, name)) => {
            let href = builder.hole(Hole::Claim(name.clone()), span);
            let html = format!(r#"<a class="claim" href="{href}"{title}>{}</a>"#, words.0);
            builder.document.claims.entry(name).or_insert(words);
            html
        }
        Some((kind, name)) => {
            let error = Diagnostic::error(
                Code::Link,
                format!("a {} is written like an image", kind.name()),
            );
            builder.complain(
                error.hint(format!(
                    "put `!` in front: `![what it shows]({})`",
                    kind.spell(&name)
                )),
                span,
            );
            words.0
        }
        None if kind == LinkType::Email => format!(
            r#"<a href="mailto:{}"{title}>{}</a>"#,
            escape_url(url),
            words.0
        ),
        None => format!(
            r#"<a href="{}"{title}>{}</a>"#,
            address(builder, url, false, span),
            words.0
        ),
    }
}

pub(super) fn image(
    builder: &mut Builder<'_>,
    url: &str,
    title: &str,
    words: Fragment,
    may_be_block: bool,
    span: Span,
) -> String {
    let (message, hint) = match citation(url) {
        None => {
            let title = title_attribute(builder, title, &span);
            let alternative = without_tags(
                &words
                    .0
                    .replace("<img src", "<")
                    .replace("\" alt=\"", ">")
                    .replace("\" />", ""),
            )
            .replace('"', "&quot;");
            return format!(
                r#"<img src="{}" alt="{alternative}"{title} />"#,
                address(builder, url, true, span)
            );
        }
        Some((Kind::Claim, _)) => (
            "a claim is written like a link".into(),
            "remove the `!` in front, or put a space after it",
        ),
        Some((kind, _)) if !may_be_block => (
            format!("a {} cannot stand here", kind.name()),
            "give it a paragraph of its own",
        ),
        Some((kind, _)) if words.0.trim().is_empty() => (
            format!("this {} has no caption", kind.name()),
            "say what it shows between the square brackets",
        ),
        Some((kind, name)) => {
            return builder.hole(
                Hole::Exhibit {
                    kind,
                    name,
                    caption: words,
                },
                span,
            );
        }
    };
    builder.complain(Diagnostic::error(Code::Link, message).hint(hint), span);
    String::new()
}

fn citation(url: &str) -> Option<(Kind, String)> {
    let (scheme, name) = url.split_once(':')?;
    KINDS
        .into_iter()
        .find(|kind| scheme.eq_ignore_ascii_case(kind.name()))
        .map(|kind| (kind, name.trim().to_owned()))
}

fn title_attribute(builder: &mut Builder<'_>, title: &str, span: &Span) -> String {
    if title.is_empty() {
        String::new()
    } else {
        format!(r#" title="{}""#, builder.phrase(title, |_| span.start).0)
    }
}

/// The value of an `href` or `src`: a hole for an address within the site.
pub(super) fn address(builder: &mut Builder<'_>, url: &str, is_image: bool, span: Span) -> String {
    let is_picture = is_image && url.trim_start().starts_with("data:image/");
    let error = match scheme(url).as_deref() {
        _ if url.contains("{{") => {
            Diagnostic::error(Code::Link, "a placeholder does not work in an address")
                .hint("write the address out, with %7B for a brace")
        }
        None if url.is_empty() || url.starts_with("//") => return escape_url(url),
        None => {
            return builder.hole(
                Hole::Link {
                    url: url.to_owned(),
                    raw: false,
                },
                span,
            );
        }
        Some("javascript" | "vbscript" | "data") if !is_picture => {
            Diagnostic::error(Code::ScriptUrl, "this address would run a script")
                .hint("link to a page or a file")
        }
        Some("file") => {
            Diagnostic::error(Code::Link, "readers cannot open a file on your computer")
                .hint("copy it beside the page, and link to its name")
        }
        Some(other) => match nearest(other, KINDS.map(Kind::name)) {
            Some(kind) => Diagnostic::error(Code::Link, format!("`{other}:` is not known here"))
                .hint(format!("did you mean `{kind}:`, in a Markdown link?")),
            None => return escape_url(url),
        },
    };
    builder.complain(error, span);
    String::new()
}

fn escape_url(url: &str) -> String {
    let mut escaped = String::new();
    let _ = pulldown_cmark_escape::escape_href(&mut escaped, url);
    escaped
}

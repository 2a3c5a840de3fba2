//! HTML written in a page: the harmless part of it, or all of it with `raw_html = true`.

use html5gum::{StartTag, Token};

use super::Context;
use super::html_values::addresses;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::html_events::tokens;
use crate::base::limits;
use crate::base::ordering::Order as _;
use crate::base::url::scheme;
use crate::document::tree::{Excerpt, Kind, Location, Node, Syntax, Target};

const TAGS: &str = "a abbr aside b bdi bdo blockquote br caption cite code dd del details dfn div dl dt \
    em figcaption figure hr i img ins kbd li mark ol p pre q rp rt ruby s samp small span strong \
    sub summary sup table tbody td tfoot th thead time tr u ul var wbr";
const ATTRIBUTES: &str = "align alt class colspan datetime dir height href id lang loading name \
    open reversed rowspan scope src start title width";
const VOID: &str = "br hr img wbr";
/// HTML supplies the end of these tags by itself.
const SELF_ENDING: &str = "p li dt dd tr td th thead tbody rt rp";
/// The text inside these tags is literal.
const CODE: &str = "code pre script style textarea";
/// Browsers do not show what is inside these tags, so one that stays open hides the rest of the page.
const HIDING: &str = "audio canvas dialog iframe noscript object select template video";

pub(crate) const REDIRECT: &str = "delete this page, and list its old address under `aliases` in the front matter of the page that it leads to";

pub(super) fn listed(list: &str, name: &str) -> bool {
    list.split(' ').any(|known| known == name)
}

fn text_of(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// Remembers the open tags of a page, so that none of them closes or swallows a part of the template.
#[derive(Default)]
pub(super) struct Sanitiser {
    open: Vec<(String, Location)>,
    /// The tags that are shown as text. Their end tags need no second warning.
    refused: Vec<String>,
    /// How many tags such as `<code>` are open.
    pub code_depth: usize,
    pub in_link: bool,
}

impl Sanitiser {
    pub(super) fn parse(&mut self, context: &mut Context<'_>, html: Excerpt<'_>) -> Vec<Node> {
        let passes_all = context.options.raw_html;
        let (mut nodes, mut from) = (Vec::new(), 0);
        for token in tokens(html.text, passes_all) {
            let (span, is_tag) = match &token {
                Token::StartTag(tag) => (tag.span.start..tag.span.end, true),
                Token::EndTag(tag) => (tag.span.start..tag.span.end, true),
                Token::Comment(comment) => (comment.span.start..comment.span.end, false),
                _ => continue,
            };
            // The tokenizer also calls `<?php … ?>` and the like comments. Unless all passes, they stay text.
            let is_markup = |text: &str| is_tag || passes_all || text.starts_with("<!--");
            if span.start < from || !html.text.get(span.clone()).is_some_and(is_markup) {
                continue;
            }
            nodes.extend(self.between_tags(context, html.part(from..span.start)));
            from = span.end;
            let written = html.part(span);
            match &token {
                Token::StartTag(tag) if *tag.name == b"a" => self.in_link = !tag.self_closing,
                Token::EndTag(tag) if *tag.name == b"a" => self.in_link = false,
                _ => {}
            }
            match token {
                Token::StartTag(tag) if passes_all => {
                    nodes.push(self.raw_start_tag(context, &tag, written))
                }
                Token::StartTag(tag) => nodes.extend(self.start_tag(context, &tag, written)),
                Token::EndTag(tag) => {
                    nodes.extend(self.end_tag(context, &text_of(&tag.name), written))
                }
                _ if passes_all => nodes.push(raw_tag(written)),
                _ if written.text.ends_with("-->") => {}
                _ => {
                    let message = "this comment never ends, and would hide the rest of the page";
                    let error =
                        written
                            .location()
                            .error(Code::RawHtml, message, "close it with `-->`");
                    context.report.push(error);
                }
            }
        }
        nodes.extend(self.between_tags(context, html.after(from)));
        nodes
    }

    fn between_tags(&self, context: &mut Context<'_>, html: Excerpt<'_>) -> Vec<Node> {
        let syntax = match context.options.raw_html {
            true => Syntax::Html,
            false => Syntax::Entities,
        };
        let mut brackets = html.text.match_indices('<').map(|(at, _)| at);
        if syntax == Syntax::Entities
            && let Some(at) = brackets.find(|at| !html.text[at + 1..].starts_with(' '))
        {
            let warning = html.locate(at..at + 1).mark(shown_as_text("this HTML"));
            context.report.push(warning);
        }
        match self.code_depth {
            0 => context.phrase(html, syntax),
            _ => Vec::from_iter(html.literal(syntax)),
        }
    }

    /// Keeps a tag as it is written, but for the local addresses in its attributes, and its placeholders.
    fn raw_start_tag(
        &mut self,
        context: &mut Context<'_>,
        tag: &StartTag<usize>,
        written: Excerpt<'_>,
    ) -> Node {
        let (name, location) = (text_of(&tag.name), written.location());
        let is_closed_here = tag.self_closing && (listed(HIDING, &name) || listed(CODE, &name));
        self.code_depth += usize::from(listed(CODE, &name) && !is_closed_here);
        let mut replacements = context.values_in_tag(&name, written);
        for (span, url) in addresses(written.text) {
            if is_local(&url) && !url.contains("{{") {
                let address = Kind::Address(Target::Raw(url).into());
                replacements.push((span, vec![Node::leaf(address, location.clone())]));
            }
        }
        replacements.order_by_key(|(span, _)| span.start);
        let (mut parts, mut from) = (ids(tag, &location), 0);
        for (span, nodes) in replacements {
            if span.start >= from {
                parts.extend(written.part(from..span.start).literal(Syntax::Html));
                parts.extend(nodes);
                from = span.end;
            }
        }
        parts.extend(written.after(from).literal(Syntax::Html));
        if is_closed_here {
            let message = format!("browsers take `<{name}/>` for a tag that is never closed");
            let hint = format!("write `<{name}></{name}>`");
            context
                .report
                .push(location.warning(Code::RawHtml, &message, &hint));
            parts.push(Node::leaf(Kind::EndTag(name.into()), location.clone()));
        } else if listed(HIDING, &name) {
            self.open.push((name, location.clone()));
        }
        Node::new(Kind::RawTag, location, parts)
    }

    fn start_tag(
        &mut self,
        context: &mut Context<'_>,
        tag: &StartTag<usize>,
        written: Excerpt<'_>,
    ) -> Vec<Node> {
        let (name, location) = (text_of(&tag.name), written.location());
        if let Some(objection) = self.objection(&name, tag) {
            // Tags that are nested too deep get one error, not one each.
            if !objection.is_error() || self.refused.last() != Some(&name) {
                context.report.push(location.mark(objection));
            }
            self.refused.push(name);
            return Vec::from_iter(written.literal(Syntax::Plain));
        }
        let leaf = |kind| Node::leaf(kind, location.clone());
        let mut attributes = ids(tag, &location);
        for (key, value) in &tag.attributes {
            let (key, value) = (text_of(key), text_of(value));
            let value = match key.as_str() {
                _ if value.is_empty() => Vec::new(),
                "href" | "src" => {
                    let target = context.target(&value, name == "img", &location);
                    vec![leaf(Kind::Address(target.into()))]
                }
                "alt" | "title" => {
                    context.phrase(Excerpt::pinned(&value, &location), Syntax::Plain)
                }
                _ => Vec::from_iter(written.with_text(&value).literal(Syntax::Plain)),
            };
            let kind = Kind::Attribute(key.into());
            attributes.push(Node::new(kind, location.clone(), value));
        }
        let kind = Kind::StartTag(name.as_str().into());
        let mut nodes = vec![Node::new(kind, location.clone(), attributes)];
        match (listed(VOID, &name), tag.self_closing) {
            (false, true) => nodes.push(leaf(Kind::EndTag(name.into()))),
            (false, false) if !listed(SELF_ENDING, &name) => {
                self.code_depth += usize::from(listed(CODE, &name));
                self.open.push((name, location));
            }
            _ => {}
        }
        nodes
    }

    fn objection(&self, name: &str, tag: &StartTag<usize>) -> Option<Diagnostic> {
        let mut keys = tag.attributes.keys().map(|key| text_of(key));
        if is_local_redirect(tag) {
            Some(shown_as_text("this redirect").hint(REDIRECT))
        } else if !listed(TAGS, name) {
            Some(shown_as_text(&format!("the tag `<{name}>`")))
        } else if let Some(key) = keys.find(|key| !listed(ATTRIBUTES, key)) {
            Some(shown_as_text(&format!("a tag with the attribute `{key}`")))
        } else {
            (self.open.len() >= limits::NESTING).then(|| limits::too_deep("this HTML"))
        }
    }

    fn end_tag(
        &mut self,
        context: &mut Context<'_>,
        name: &str,
        written: Excerpt<'_>,
    ) -> Option<Node> {
        self.code_depth -= usize::from(self.code_depth > 0 && listed(CODE, name));
        if context.options.raw_html {
            self.open.pop_if(|(open, _)| open == name);
            return Some(raw_tag(written));
        }
        if self.refused.pop_if(|refused| refused == name).is_some() {
            return written.literal(Syntax::Plain);
        }
        if let Some(index) = self.open.iter().rposition(|(open, _)| open == name) {
            self.open.remove(index);
        } else if !listed(SELF_ENDING, name) {
            let warning = shown_as_text(&format!("`</{name}>` closes nothing, and"));
            context.report.push(written.location().mark(warning));
            return written.literal(Syntax::Plain);
        }
        Some(Node::leaf(Kind::EndTag(name.into()), written.location()))
    }

    /// Returns the end tags that the page forgot.
    pub(super) fn finish(self, report: &mut Vec<Diagnostic>) -> impl Iterator<Item = Node> {
        self.open.into_iter().rev().map(|(name, location)| {
            let hint = format!("add `</{name}>` where it should end");
            let message = format!("`<{name}>` is never closed");
            report.push(location.warning(Code::RawHtml, &message, &hint));
            Node::leaf(Kind::EndTag(name.into()), location)
        })
    }
}

fn raw_tag(written: Excerpt<'_>) -> Node {
    let markup = Vec::from_iter(written.literal(Syntax::Html));
    Node::new(Kind::RawTag, written.location(), markup)
}

fn ids(tag: &StartTag<usize>, location: &Location) -> Vec<Node> {
    let ids = ["id", "name"]
        .into_iter()
        .filter_map(|key| attribute(tag, key));
    ids.map(|id| Node::leaf(Kind::Id(id.into()), location.clone()))
        .collect()
}

pub(crate) fn attribute<'a>(tag: &'a StartTag<usize>, name: &str) -> Option<&'a str> {
    std::str::from_utf8(tag.attributes.get(name.as_bytes())?).ok()
}

fn is_local(url: &str) -> bool {
    scheme(url).is_none() && !url.starts_with("//")
}

/// Tells whether the tag is a `<meta>` that sends the reader to another address of this site.
pub(crate) fn is_local_redirect(tag: &StartTag<usize>) -> bool {
    let kind = attribute(tag, "http-equiv").unwrap_or_default();
    let content = attribute(tag, "content").unwrap_or_default();
    let (_, target) = content.split_once([';', ',']).unwrap_or_default();
    let address = match target.split_once('=') {
        Some((key, address)) if key.trim().eq_ignore_ascii_case("url") => address,
        _ => target,
    };
    let address = address.trim_matches([' ', '\'', '"']);
    let is_refresh = *tag.name == b"meta" && kind.eq_ignore_ascii_case("refresh");
    is_refresh && !address.is_empty() && is_local(address)
}

fn shown_as_text(what: &str) -> Diagnostic {
    Diagnostic::warning(Code::RawHtml, format!("{what} is shown as text")).hint(
        "use Markdown, or backticks if it is meant as text; `raw_html = true` in site.toml passes all HTML",
    )
}

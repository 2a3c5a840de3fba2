//! HTML written in a page: the harmless part of it, or all of it with `raw_html = true`.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::builder::{Builder, Excerpt};
use super::{Kind, Location, Node, Nodes, Syntax, Target, foreign, links, raw_values};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::source::Span;
use crate::base::url::scheme;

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

fn listed(list: &str, name: &str) -> bool {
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
    code_depth: usize,
    in_link: bool,
    /// The nodes of the HTML that is being parsed.
    nodes: Vec<Node>,
}

/// A tag or comment as it is written, and its span in the file.
struct Written<'a> {
    text: &'a str,
    span: Span,
}

impl Written<'_> {
    /// Returns a node that keeps `text`, which is a part of the tag, as it is.
    fn part(&self, builder: &Builder<'_>, text: &str, syntax: Syntax) -> Option<Node> {
        builder.literal(Excerpt {
            text,
            offset: &|at| self.span.start + at,
            syntax,
        })
    }

    fn as_text(&self, builder: &Builder<'_>) -> Option<Node> {
        self.part(builder, self.text, Syntax::Plain)
    }

    fn as_raw_tag(&self, builder: &Builder<'_>) -> Node {
        let markup = Vec::from_iter(self.part(builder, self.text, Syntax::Html));
        Node::new(Kind::RawTag, builder.location(self.span.clone()), markup)
    }
}

impl Sanitiser {
    pub(super) fn in_code(&self) -> bool {
        self.code_depth > 0
    }

    pub(super) fn in_link(&self) -> bool {
        self.in_link
    }

    /// Returns the nodes of `html`. `offset` maps its positions to those in the file.
    pub(super) fn parse(
        &mut self,
        builder: &mut Builder<'_>,
        html: &str,
        offset: &dyn Fn(usize) -> usize,
    ) -> Vec<Node> {
        let passes_all = builder.options.raw_html;
        let mut emitter = DefaultEmitter::<usize>::new_with_span();
        emitter.naively_switch_states(passes_all);
        let is_comment = |at: usize| html.get(at..).is_some_and(|rest| rest.starts_with("<!--"));
        let mut from = 0;
        for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
            let within = match &token {
                Token::StartTag(tag) => tag.span,
                Token::EndTag(tag) => tag.span,
                Token::Comment(comment) if passes_all || is_comment(comment.span.start) => {
                    comment.span
                }
                _ => continue,
            };
            let (Some(before), Some(text)) = (
                html.get(from..within.start),
                html.get(within.start..within.end),
            ) else {
                continue;
            };
            self.between_tags(builder, before, &|at| offset(from + at));
            let written = Written {
                text,
                span: offset(within.start)..offset(within.end),
            };
            match &token {
                Token::StartTag(tag) if *tag.name == b"a" => self.in_link = !tag.self_closing,
                Token::EndTag(tag) if *tag.name == b"a" => self.in_link = false,
                Token::Comment(_) => foreign::in_comment(builder, text, written.span.clone()),
                _ => {}
            }
            match token {
                Token::StartTag(tag) if passes_all => self.raw_start_tag(builder, &tag, &written),
                Token::StartTag(tag) => self.start_tag(builder, &tag, written),
                Token::EndTag(tag) => self.end_tag(builder, &text_of(&tag.name), written),
                _ if passes_all => self.nodes.push(written.as_raw_tag(builder)),
                _ if text.ends_with("-->") => {}
                _ => {
                    let message = "this comment never ends, and would hide the rest of the page";
                    let error =
                        Diagnostic::error(Code::RawHtml, message).hint("close it with `-->`");
                    builder.report(error, written.span);
                }
            }
            from = within.end;
        }
        self.between_tags(builder, &html[from..], &|at| offset(from + at));
        std::mem::take(&mut self.nodes)
    }

    fn between_tags(
        &mut self,
        builder: &mut Builder<'_>,
        text: &str,
        offset: &dyn Fn(usize) -> usize,
    ) {
        let syntax = if builder.options.raw_html {
            Syntax::Html
        } else {
            Syntax::Entities
        };
        let mut brackets = text.match_indices('<').map(|(at, _)| at);
        if syntax == Syntax::Entities
            && let Some(at) = brackets.find(|at| !text[at + 1..].starts_with(' '))
        {
            builder.report(shown_as_text("this HTML"), offset(at)..offset(at) + 1);
        }
        let excerpt = Excerpt {
            text,
            offset,
            syntax,
        };
        if self.in_code() {
            self.nodes.extend(builder.literal(excerpt));
        } else {
            builder.phrase(excerpt, &mut self.nodes);
        }
    }

    /// Keeps a tag as it is written, but for the local addresses in its `href` and `src`, and its placeholders.
    fn raw_start_tag(
        &mut self,
        builder: &mut Builder<'_>,
        tag: &StartTag<usize>,
        written: &Written<'_>,
    ) {
        let name = text_of(&tag.name);
        foreign::in_tag(builder, tag, written.span.clone());
        self.code_depth += usize::from(listed(CODE, &name));
        let location = builder.location(written.span.clone());
        let mut replacements = raw_values::fill(builder, &name, written.text, written.span.start);
        for (key, value) in &tag.attributes {
            let (key, value) = (text_of(key), text_of(value));
            let is_local =
                scheme(&value).is_none() && !value.starts_with("//") && !value.contains("{{");
            match key.as_str() {
                "id" | "name" => drop(builder.anchors.ids.insert(value)),
                "href" | "src" if is_local => {
                    if let Some(at) = written.text.find(&format!("{key}=\"{value}\"")) {
                        let start = at + key.len() + 2;
                        let span = start..start + value.len();
                        let address = Kind::Address(Target::Raw(value).into());
                        replacements.push((span, vec![Node::leaf(address, location.clone())]));
                    }
                }
                _ => {}
            }
        }
        replacements.sort_by_key(|(span, _)| span.start);
        let (mut parts, mut from) = (Vec::new(), 0);
        for (span, nodes) in replacements {
            let Some(before) = written.text.get(from..span.start) else {
                continue;
            };
            parts.extend(written.part(builder, before, Syntax::Html));
            parts.extend(nodes);
            from = span.end;
        }
        parts.extend(written.part(builder, &written.text[from..], Syntax::Html));
        self.nodes.push(Node::new(Kind::RawTag, location, parts));
    }

    fn start_tag(
        &mut self,
        builder: &mut Builder<'_>,
        tag: &StartTag<usize>,
        written: Written<'_>,
    ) {
        let name = text_of(&tag.name);
        if let Err(objection) = self.check_allowed(&name, tag) {
            // A tower of tags that is too deep gets one error, not one for each tag.
            if !objection.is_error() || self.refused.last() != Some(&name) {
                builder.report(objection, written.span.clone());
            }
            self.refused.push(name);
            return self.nodes.extend(written.as_text(builder));
        }
        foreign::in_tag(builder, tag, written.span.clone());
        let location = builder.location(written.span.clone());
        let mut attributes = Vec::new();
        for (key, value) in &tag.attributes {
            let key = text_of(key);
            let value = attribute_value(builder, &name, &key, &text_of(value), &written);
            attributes.push(Node::new(
                Kind::Attribute(key.into()),
                location.clone(),
                value,
            ));
        }
        self.nodes.push(Node::new(
            Kind::StartTag(name.as_str().into()),
            location.clone(),
            attributes,
        ));
        if listed(VOID, &name) {
            return;
        }
        if tag.self_closing {
            self.nodes
                .push(Node::leaf(Kind::EndTag(name.into()), location));
        } else if !listed(SELF_ENDING, &name) {
            self.code_depth += usize::from(listed(CODE, &name));
            self.open.push((name, location));
        }
    }

    fn check_allowed(&self, name: &str, tag: &StartTag<usize>) -> Result<(), Diagnostic> {
        if foreign::is_local_redirect(tag) {
            return Err(shown_as_text("this redirect").hint(foreign::REDIRECT));
        }
        if !listed(TAGS, name) {
            return Err(shown_as_text(&format!("the tag `<{name}>`")));
        }
        let mut keys = tag.attributes.keys().map(|key| text_of(key));
        if let Some(key) = keys.find(|key| !listed(ATTRIBUTES, key)) {
            return Err(shown_as_text(&format!("a tag with the attribute `{key}`")));
        }
        if self.open.len() >= limits::NESTING {
            return Err(limits::too_deep("this HTML"));
        }
        Ok(())
    }

    fn end_tag(&mut self, builder: &mut Builder<'_>, name: &str, written: Written<'_>) {
        self.code_depth = self
            .code_depth
            .saturating_sub(usize::from(listed(CODE, name)));
        if builder.options.raw_html {
            return self.nodes.push(written.as_raw_tag(builder));
        }
        if self.refused.pop_if(|refused| refused == name).is_some() {
            return self.nodes.extend(written.as_text(builder));
        }
        if let Some(index) = self.open.iter().rposition(|(open, _)| open == name) {
            self.open.remove(index);
        } else if !listed(SELF_ENDING, name) {
            self.nodes.extend(written.as_text(builder));
            return builder.report(
                shown_as_text(&format!("`</{name}>` closes nothing, and")),
                written.span,
            );
        }
        self.nodes.push(Node::leaf(
            Kind::EndTag(name.into()),
            builder.location(written.span),
        ));
    }

    /// Returns the end tags that the page forgot.
    pub(super) fn finish(self, builder: &mut Builder<'_>) -> Vec<Node> {
        let mut end_tags = Vec::new();
        for (name, location) in self.open.into_iter().rev() {
            let warning = Diagnostic::warning(Code::RawHtml, format!("`<{name}>` is never closed"))
                .hint(format!("add `</{name}>` where it should end"));
            builder.report_at(warning, &location);
            end_tags.push(Node::leaf(Kind::EndTag(name.into()), location));
        }
        end_tags
    }
}

fn attribute_value(
    builder: &mut Builder<'_>,
    tag: &str,
    key: &str,
    value: &str,
    written: &Written<'_>,
) -> Nodes {
    let span = written.span.clone();
    match key {
        _ if value.is_empty() => Nodes::default(),
        "href" | "src" => {
            let target = links::target(builder, value, tag == "img", span.clone());
            [Node::leaf(
                Kind::Address(target.into()),
                builder.location(span),
            )]
            .into()
        }
        "alt" | "title" => builder.phrase_at(value, span.start),
        _ => {
            if key == "id" || key == "name" {
                builder.anchors.ids.insert(value.to_owned());
            }
            written
                .part(builder, value, Syntax::Plain)
                .into_iter()
                .collect()
        }
    }
}

fn shown_as_text(what: &str) -> Diagnostic {
    Diagnostic::warning(Code::RawHtml, format!("{what} is shown as text")).hint(
        "use Markdown, or backticks if it is meant as text; `raw_html = true` in site.toml passes all HTML",
    )
}

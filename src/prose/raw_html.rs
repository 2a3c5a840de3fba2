//! HTML written in a page: the harmless part of it, or with `raw_html = true` all of it.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::builder::Builder;
use super::{Hole, links};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::source::Span;
use crate::base::text::escape;
use crate::base::url::scheme;

const TAGS: &str = "a abbr b bdi bdo blockquote br caption cite code dd del details dfn div dl dt em figcaption figure hr i img ins kbd li \
    mark ol p pre q rp rt ruby s samp small span strong sub summary sup table tbody td tfoot th thead time tr u ul var wbr";
const ATTRIBUTES: &str = "align alt class colspan datetime dir height href id lang loading name open reversed rowspan scope src start title width";
const VOID: [&str; 4] = ["br", "hr", "img", "wbr"];
/// Tags whose end HTML supplies by itself.
const SELF_ENDING: [&str; 11] = [
    "p", "li", "dt", "dd", "tr", "td", "th", "thead", "tbody", "rt", "rp",
];
/// Tags whose text is literal.
const CODE: [&str; 5] = ["code", "pre", "script", "style", "textarea"];

fn listed(list: &str, name: &str) -> bool {
    list.split(' ').any(|known| known == name)
}

fn text_of(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// Remembers the open tags of a page, so that none of them closes or swallows a part of the template.
#[derive(Default)]
pub(super) struct Sanitiser {
    open: Vec<(String, Span)>,
    /// Tags shown as text, whose end tags need no second warning.
    refused: Vec<String>,
    code_depth: usize,
}

impl Sanitiser {
    pub(super) fn in_code(&self) -> bool {
        self.code_depth > 0
    }

    /// `offset` maps the bytes of `html` to the file's.
    pub(super) fn clean(
        &mut self,
        builder: &mut Builder<'_>,
        html: &str,
        offset: impl Fn(usize) -> usize,
    ) -> String {
        let pass_all = builder.options.raw_html;
        let mut emitter = DefaultEmitter::<usize>::new_with_span();
        emitter.naively_switch_states(pass_all);
        let (mut cleaned, mut from) = (String::new(), 0);
        for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
            let within = match &token {
                Token::StartTag(tag) => tag.span.start..tag.span.end,
                Token::EndTag(tag) => tag.span.start..tag.span.end,
                Token::Comment(comment)
                    if pass_all
                        || html
                            .get(comment.span.start..)
                            .is_some_and(|rest| rest.starts_with("<!--")) =>
                {
                    comment.span.start..comment.span.end
                }
                _ => continue,
            };
            let (Some(before), Some(written)) =
                (html.get(from..within.start), html.get(within.clone()))
            else {
                continue;
            };
            cleaned += &self.between_tags(builder, before, |at| offset(from + at));
            let span = offset(within.start)..offset(within.end);
            cleaned += &match token {
                Token::StartTag(tag) if pass_all => self.pass(builder, &tag, written, span),
                Token::StartTag(tag) => self.start(builder, &tag, written, span),
                Token::EndTag(tag) => self.end(builder, &text_of(&tag.name), written, span),
                _ if pass_all => written.to_owned(),
                _ if written.ends_with("-->") => String::new(),
                _ => {
                    let error = Diagnostic::error(
                        Code::RawHtml,
                        "this comment never ends, and would hide the rest of the page",
                    );
                    builder.complain(error.hint("close it with `-->`"), span);
                    String::new()
                }
            };
            from = within.end;
        }
        cleaned + &self.between_tags(builder, &html[from..], |at| offset(from + at))
    }

    /// Entities stay as they are written.
    fn between_tags(
        &self,
        builder: &mut Builder<'_>,
        text: &str,
        offset: impl Fn(usize) -> usize,
    ) -> String {
        let pass_all = builder.options.raw_html;
        if let Some(at) = text
            .match_indices('<')
            .map(|(at, _)| at)
            .find(|at| !pass_all && !text[at + 1..].starts_with(' '))
        {
            builder.complain(shown_as_text("this HTML"), offset(at)..offset(at) + 1);
        }
        let html = if self.in_code() {
            escape(text).into_owned()
        } else {
            builder.phrase(text, offset).0
        };
        let html = if pass_all {
            html.replace("&lt;", "<")
                .replace("&gt;", ">")
                .replace("&quot;", "\"")
        } else {
            html
        };
        html.replace("&amp;", "&")
    }

    fn pass(
        &mut self,
        builder: &mut Builder<'_>,
        tag: &StartTag<usize>,
        written: &str,
        span: Span,
    ) -> String {
        let name = text_of(&tag.name);
        self.code_depth += usize::from(CODE.contains(&name.as_str()));
        let mut html = written.to_owned();
        for (key, value) in &tag.attributes {
            let (key, value) = (text_of(key), text_of(value));
            let quoted = format!("{key}=\"{value}\"");
            if key == "id" || key == "name" {
                builder.document.ids.insert(value);
            } else if (key == "href" || key == "src")
                && scheme(&value).is_none()
                && !value.starts_with("//")
                && html.contains(&quoted)
            {
                let hole = builder.hole(
                    Hole::Link {
                        url: value,
                        raw: true,
                    },
                    span.clone(),
                );
                html = html.replacen(&quoted, &format!("{key}=\"{hole}\""), 1);
            }
        }
        html
    }

    fn start(
        &mut self,
        builder: &mut Builder<'_>,
        tag: &StartTag<usize>,
        written: &str,
        span: Span,
    ) -> String {
        let name = text_of(&tag.name);
        let attributes: Vec<(String, String)> = tag
            .attributes
            .iter()
            .map(|(key, value)| (text_of(key), text_of(value)))
            .collect();
        let refusal = match attributes.iter().find(|(key, _)| !listed(ATTRIBUTES, key)) {
            _ if !listed(TAGS, &name) => Some(shown_as_text(&format!("the tag `<{name}>`"))),
            Some((key, _)) => Some(shown_as_text(&format!("a tag with the attribute `{key}`"))),
            None => (self.open.len() >= limits::NESTING).then(|| limits::too_deep("this HTML")),
        };
        if let Some(refusal) = refusal {
            // One error for a whole tower of tags.
            if !refusal.is_error() || self.refused.last() != Some(&name) {
                builder.complain(refusal, span);
            }
            self.refused.push(name);
            return escape(written).into_owned();
        }
        let mut html = format!("<{name}");
        for (key, value) in attributes {
            let value = match key.as_str() {
                "href" | "src" => links::address(builder, &value, name == "img", span.clone()),
                "alt" | "title" => builder.phrase(&value, |_| span.start).0,
                _ => {
                    builder
                        .document
                        .ids
                        .extend((key == "id" || key == "name").then(|| value.clone()));
                    escape(&value).into_owned()
                }
            };
            html += &if value.is_empty() && key != "alt" {
                format!(" {key}")
            } else {
                format!(" {key}=\"{value}\"")
            };
        }
        if tag.self_closing && !VOID.contains(&name.as_str()) {
            return format!("{html}></{name}>");
        }
        if !VOID.contains(&name.as_str()) && !SELF_ENDING.contains(&name.as_str()) {
            self.code_depth += usize::from(CODE.contains(&name.as_str()));
            self.open.push((name, span));
        }
        html + ">"
    }

    fn end(&mut self, builder: &mut Builder<'_>, name: &str, written: &str, span: Span) -> String {
        self.code_depth = self
            .code_depth
            .saturating_sub(usize::from(CODE.contains(&name)));
        if builder.options.raw_html {
            return written.to_owned();
        }
        if self.refused.last().is_some_and(|refused| refused == name) {
            self.refused.pop();
        } else if let Some(index) = self.open.iter().rposition(|(open, _)| open == name) {
            self.open.remove(index);
            return format!("</{name}>");
        } else if SELF_ENDING.contains(&name) {
            return format!("</{name}>");
        } else {
            builder.complain(
                shown_as_text(&format!("`</{name}>` closes nothing, and")),
                span,
            );
        }
        escape(written).into_owned()
    }

    /// The end tags that the page forgot.
    pub(super) fn finish(self, builder: &mut Builder<'_>) -> String {
        let ends = self.open.into_iter().rev().map(|(name, span)| {
            let warning = Diagnostic::warning(Code::RawHtml, format!("`<{name}>` is never closed"));
            builder.complain(
                warning.hint(format!("add `</{name}>` where it should end")),
                span,
            );
            format!("</{name}>")
        });
        ends.collect()
    }
}

fn shown_as_text(what: &str) -> Diagnostic {
    Diagnostic::warning(Code::RawHtml, format!("{what} is shown as text"))
        .hint("use Markdown, or backticks if it is meant as text; `raw_html = true` in site.toml passes all HTML")
}

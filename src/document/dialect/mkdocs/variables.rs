//! The plain variables of the plugin macros, such as `{{ version }}` and `{{ config.site_name }}`.
//!
//! They come from `extra` and from the page's front matter, and are filled in before the text is Markdown. Comments and
//! `{% raw %}` are read too. Anything else of Jinja stays as it is written, with a warning.

use std::sync::Arc;

use regex::{Regex, escape};
use serde_json::{Value, json};

use super::extensions::Extension;
use crate::base::diagnostic::{Code, Report};
use crate::base::source::Source;
use crate::document::dialect::Dialect;
use crate::document::source::{Includer, PageParts, Spliced};

const DELIMITERS: [(&str, &str, &str); 3] = [
    ("block", "{%", "%}"),
    ("variable", "{{", "}}"),
    ("comment", "{#", "#}"),
];

struct Plugin {
    syntax: Regex,
    config: Value,
    is_on_by_default: bool,
}

pub(super) fn switch_on(dialect: &mut Dialect, extension: &mut Extension<'_>) {
    let options = extension.options;
    let [
        (block, block_end),
        (value, value_end),
        (comment, comment_end),
    ] = DELIMITERS.map(|(kind, start, end)| {
        let own = |side, default| {
            escape(
                options[format!("j2_{kind}_{side}_string")]
                    .as_str()
                    .unwrap_or(default),
            )
        };
        (own("start", start), own("end", end))
    });
    let tag = |name| format!(r"{block}-?\s*{name}\s*-?{block_end}");
    let pattern = format!(
        r#"(?s){}(?<raw>.*?){}|{value}(?<value>\s*'[^']*'\s*|\s*"[^"]*"\s*|.*?){value_end}|(?<comment>{comment}.*?{comment_end})|{block}.*?{block_end}"#,
        tag("raw"),
        tag("endraw")
    );
    let syntax = Regex::new(&pattern);
    extension.is_partly_read = syntax.is_err() || options["force_render_paths"].is_string();
    let Ok(syntax) = syntax else {
        return;
    };
    let plugin = Plugin {
        syntax,
        config: extension.config.clone(),
        is_on_by_default: options["render_by_default"] != false,
    };
    dialect
        .preprocessors
        .push(Box::new(move |text, page, includer| {
            plugin.fill(text, page, includer)
        }));
}

impl Plugin {
    fn fill(&self, text: Spliced, page: &Arc<Source>, includer: &mut Includer<'_>) -> Spliced {
        let front = PageParts::of(page, &mut Vec::new())
            .front
            .map(|span| &page.text()[span]);
        let meta: Value = front
            .and_then(|it| serde_saphyr::from_str(it).ok())
            .unwrap_or_default();
        if !meta["render_macros"]
            .as_bool()
            .unwrap_or(self.is_on_by_default)
        {
            return text;
        }
        let about = json!({ "meta": meta, "title": meta["title"] });
        let variable = |name: &str| match name {
            "config" => Some(&self.config),
            "extra" => self.config.get(name),
            "page" => Some(&about),
            _ => meta.get(name).or(self.config["extra"].get(name)),
        };
        let (mut filled, mut copied) = (Spliced::default(), 0);
        for found in self.syntax.captures_iter(&text.text) {
            let span = found.get_match().range();
            let location = text.locate(span.clone());
            let expression = found
                .name("value")
                .map(|it| it.as_str().trim_matches('-').trim());
            let value = expression.and_then(|it| evaluate(it, &variable));
            if value.is_none() && found.name("raw").or(found.name("comment")).is_none() {
                // `{{ @MODULE.name }}` is our own placeholder.
                if !expression.is_some_and(|it| it.starts_with('@')) {
                    let message = "this is no plain variable of `extra` or the front matter, so it is shown as text";
                    let hint = "macros, filters and tags are not carried out: write out what it stands for";
                    includer
                        .report
                        .push(location.warning(Code::Unsupported, message, hint));
                }
                continue;
            }
            let value = value.unwrap_or_default();
            let spent = includer.includes.spend(value.len());
            if includer
                .report
                .keep(spent.map_err(|error| location.mark(error)))
                .is_none()
            {
                break;
            }
            filled.push_part(&text, copied..span.start);
            filled.push_part(&text, found.name("raw").map_or(0..0, |it| it.range()));
            filled.push_stand_in(&value, location);
            copied = span.end;
        }
        filled.push_part(&text, copied..text.text.len());
        filled
    }
}

/// Reads a quoted text, or a path such as `team.members[0]["name"]` that leads to a text, a number or a truth value.
fn evaluate<'a>(expression: &str, variable: &dyn Fn(&str) -> Option<&'a Value>) -> Option<String> {
    fn quoted(text: &str) -> Option<&str> {
        let inside = |quote| {
            text.strip_prefix(quote)?
                .strip_suffix(quote)
                .filter(|it| !it.contains(quote))
        };
        inside('"').or(inside('\''))
    }
    if let Some(text) = quoted(expression) {
        return Some(text.to_owned());
    }
    let mut steps = expression
        .split(['.', '['])
        .map(|step| step.trim_end_matches(']'));
    let first = variable(steps.next()?)?;
    let value = steps.try_fold(first, |value, step| match value {
        Value::Array(items) => items.get(step.parse::<usize>().ok()?),
        _ => value.get(quoted(step).unwrap_or(step)),
    })?;
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        Value::Bool(is_true) => Some(if *is_true { "True" } else { "False" }.to_owned()),
        _ => None,
    }
}

//! The TOML or YAML block at the top of a page.

use std::fmt;

use indexmap::IndexMap;
use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, Visitor};
use toml::Spanned;
use toml::de::DeValue;

use crate::base::diagnostic::{Code, Diagnostic, Report, Severity};
use crate::base::limits;
use crate::base::source::{Source, Span};
use crate::files::toml_text::{TomlText, unknown_key};

const KEYS: [&str; 9] = [
    "title", "summary", "figures", "tables", "claims", "draft", "aliases", "weight", "extra",
];

type Texts = IndexMap<String, String>;

#[derive(Default)]
pub(crate) struct FrontMatter {
    pub title: Option<String>,
    pub summary: Option<String>,
    pub figures: IndexMap<String, Texts>,
    pub tables: IndexMap<String, Texts>,
    pub claims: Texts,
    pub draft: bool,
    pub aliases: Vec<String>,
    pub weight: Option<i64>,
    pub extra: serde_json::Map<String, serde_json::Value>,
    /// The lines between the fences.
    pub span: Span,
    unknown: Vec<String>,
}

/// Where a page's parts lie.
pub(crate) struct Layout {
    /// The lines between the fences, and whether they are YAML.
    pub front: Option<(Span, bool)>,
    pub body: Span,
}

impl Layout {
    pub(crate) fn of(source: &Source, report: &mut Vec<Diagnostic>) -> Self {
        let text = source.text();
        let whole = Self {
            front: None,
            body: 0..text.len(),
        };
        let mut lines = text.split_inclusive('\n').scan(0, |at, line| {
            *at += line.len();
            Some((line.trim(), *at - line.len()..*at))
        });
        let Some((fence @ ("+++" | "---"), opening)) = lines.find(|(line, _)| !line.is_empty())
        else {
            return whole;
        };
        let is_yaml = fence == "---";
        // `---` also draws a line across the page: front matter starts with a key.
        let first = text[opening.end..]
            .lines()
            .map(str::trim)
            .find(|line| !line.is_empty() && !line.starts_with('#'));
        let is_key = |line: &str| {
            line.split_once([':', '='])
                .is_some_and(|(key, _)| !key.trim().contains(' '))
        };
        if is_yaml && !first.is_some_and(|line| line == "---" || is_key(line)) {
            return whole;
        }
        // An indented fence is part of a value of several lines.
        let closes = |line: &str, span: &Span| {
            (line == fence || is_yaml && line == "...")
                && !(is_yaml && text[span.start..].starts_with("  "))
        };
        let Some((_, closing)) = lines.find(|(line, span)| closes(line, span)) else {
            let error =
                Diagnostic::error(Code::Syntax, "the front matter that starts here never ends")
                    .at(source, opening);
            report.push(error.hint(format!(
                "put `{fence}` on a line of its own below the title and the summary"
            )));
            return Self {
                front: None,
                body: text.len()..text.len(),
            };
        };
        Self {
            front: Some((opening.end..closing.start, is_yaml)),
            body: closing.end..text.len(),
        }
    }

    pub(crate) fn read(&self, source: &Source, report: &mut Vec<Diagnostic>) -> FrontMatter {
        let Some((span, is_yaml)) = self.front.clone() else {
            return FrontMatter::default();
        };
        let read = if is_yaml {
            read_yaml(source, span.clone())
        } else {
            read_toml(source, span.clone())
        };
        let front = FrontMatter {
            span,
            ..report.keep(read).unwrap_or_default()
        };
        for key in &front.unknown {
            let warning = unknown_key(key, KEYS).with_severity(Severity::Warning);
            report.push(warning.at(source, front.find_key(source, key)));
        }
        front
    }
}

impl FrontMatter {
    /// The first line of the front matter that sets `key`, or the first mention of it.
    pub(crate) fn find_key(&self, source: &Source, key: &str) -> Span {
        let text = &source.text()[self.span.clone()];
        let starts_line = |at: &usize| {
            text[..*at]
                .trim_end_matches([' ', '"'])
                .chars()
                .next_back()
                .is_none_or(|c| c == '\n')
        };
        let at = text
            .match_indices(key)
            .map(|(at, _)| at)
            .find(starts_line)
            .or_else(|| text.find(key));
        at.map_or(self.span.start..self.span.start, |at| {
            self.span.start + at..self.span.start + at + key.len()
        })
    }
}

fn read_toml(source: &Source, span: Span) -> Result<FrontMatter, Diagnostic> {
    let toml = TomlText::part(source, span);
    toml.read(Spanned::new(0..0, DeValue::Table(toml.parse()?)))
}

fn read_yaml(source: &Source, span: Span) -> Result<FrontMatter, Diagnostic> {
    let options = serde_saphyr::options! { with_snippet: false, budget: serde_saphyr::budget! { max_depth: limits::NESTING } };
    let read = serde_saphyr::from_str_with_options::<Option<FrontMatter>>(
        &source.text()[span.clone()],
        options,
    );
    read.map(Option::unwrap_or_default).map_err(|error| {
        let offset = error
            .location()
            .and_then(|location| location.span().byte_offset())
            .unwrap_or(0);
        let at = (span.start + offset as usize).min(span.end.saturating_sub(1));
        // The parser may point at the line before the one that needs quotes.
        let needs_quotes = |line: &&str| {
            line.split_once(": ").is_some_and(|(_, value)| {
                !value.trim_start().starts_with(['"', '\'', '['])
                    && (value.contains(": ") && !value.starts_with('{') || value.starts_with("{{"))
            })
        };
        let culprit = source.text()[span.clone()]
            .lines()
            .find(needs_quotes)
            .and_then(|line| source.find(line, span.clone()));
        let at = culprit
            .filter(|line| !line.contains(&at))
            .map_or(at, |line| line.start);
        let reason = error.to_string();
        let diagnostic = if reason.to_lowercase().contains("depth") || reason.contains("recursion")
        {
            limits::too_deep("this front matter")
        } else {
            // The parser counts lines from the fence, so its own position would mislead.
            let reason = reason
                .split(" at line ")
                .next()
                .and_then(|reason| reason.split(", set ").next())
                .unwrap_or_default();
            Diagnostic::error(Code::Syntax, format!("this is not valid YAML: {reason}"))
                .hint(yaml_remedy(&source.place(at..at).excerpt, reason))
        };
        diagnostic.at(source, at..at + 1)
    })
}

fn yaml_remedy(line: &str, reason: &str) -> String {
    let quoted =
        |key: &str, value: &str| format!("{}: {:?}", key.trim(), value.trim().trim_matches('"'));
    match (line.split_once(':'), line.split_once('=')) {
        _ if reason.contains("duplicate") => {
            "a key may stand only once: delete one of the two".into()
        }
        (_, Some((key, value))) if !key.contains(':') => {
            format!("between `---` lines, write {}", quoted(key, value))
        }
        (Some(("draft", _)), _) => "write `draft: true` or `draft: false`".into(),
        (Some(("aliases", _)), _) => "write a list, as in `aliases: [old-name]`".into(),
        (Some(("weight", _)), _) => "write a whole number, as in `weight: 2`".into(),
        (Some((key, value)), _) if !value.trim().is_empty() => {
            format!("put the text in straight quotes: {}", quoted(key, value))
        }
        _ => "each line is `key: \"text\"`, indented with spaces and not with tabs".into(),
    }
}

/// By hand, to keep the unknown keys: serde's `flatten` would lose the position of every error.
impl<'de> Deserialize<'de> for FrontMatter {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for FrontMatter {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("keys such as `title`")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            match key.as_str() {
                "title" => self.title = map.next_value()?,
                "summary" => self.summary = map.next_value()?,
                "figures" => self.figures = map.next_value()?,
                "tables" => self.tables = map.next_value()?,
                "claims" => self.claims = map.next_value()?,
                "draft" => self.draft = map.next_value()?,
                "aliases" => self.aliases = map.next_value()?,
                "weight" => self.weight = map.next_value()?,
                "extra" => self.extra = map.next_value()?,
                _ => {
                    map.next_value::<IgnoredAny>()?;
                    self.unknown.push(key);
                }
            }
        }
        Ok(self)
    }
}

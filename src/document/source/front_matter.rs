//! The TOML or YAML block at the top of a page.

use std::fmt;

use serde::de::{DeserializeOwned, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, Visitor};
use toml::Spanned;
use toml::de::DeValue;

use super::as_written::keep_digits;
use super::lines;
use crate::base::diagnostic::{Code, Diagnostic, Report, Severity};
use crate::base::limits;
use crate::base::source::{Source, Span};
use crate::document::tree::FrontMatter;
use crate::files::toml_text::{TomlText, unknown_key};

const KEYS: [&str; 15] = [
    "title",
    "summary",
    "description",
    "image",
    "figures",
    "tables",
    "claims",
    "draft",
    "aliases",
    "weight",
    "hide",
    "watch",
    "typed_numbers",
    "macros",
    "extra",
];
/// These would change what another tool publishes, so in its projects they are passed over.
const ONLY_OURS: [&str; 4] = ["summary", "image", "aliases", "weight"];
/// The toml crate hands a date to serde as a table with this one key.
const TOML_DATE: &str = "$__toml_private_datetime";

/// Where the front matter and the body of a page lie in its file.
pub(crate) struct PageParts {
    /// The lines between the fences.
    pub front: Option<Span>,
    pub(super) is_yaml: bool,
    pub body: Span,
}

impl PageParts {
    pub(crate) fn of(source: &Source, report: &mut Vec<Diagnostic>) -> Self {
        let text = source.text();
        let body_alone = |body| Self {
            front: None,
            is_yaml: false,
            body,
        };
        let mut lines = lines(text);
        let Some((fence @ ("+++" | "---"), opening)) = lines.find(|(line, _)| !line.is_empty())
        else {
            return body_alone(0..text.len());
        };
        let is_yaml = fence == "---";
        if is_yaml && !starts_like_yaml(&text[opening.end..]) {
            return body_alone(0..text.len());
        }
        let closes = |(line, span): &(&str, Span)| {
            if !is_yaml {
                return *line == fence;
            }
            // An indented fence is part of a value of several lines.
            ["---", "..."].contains(line) && !text[span.start..].starts_with("  ")
        };
        let Some((_, closing)) = lines.find(closes) else {
            let message = "the front matter that starts here never ends";
            let hint =
                format!("put `{fence}` on a line of its own below the title and the summary");
            let error = Diagnostic::error(Code::Syntax, message).hint(hint);
            report.push(error.at(source, opening));
            return body_alone(text.len()..text.len());
        };
        Self {
            front: Some(opening.end..closing.start),
            is_yaml,
            body: closing.end..text.len(),
        }
    }

    pub(crate) fn read_front_matter(
        &self,
        source: &Source,
        report: &mut Vec<Diagnostic>,
    ) -> FrontMatter {
        let front = self.read_keys(source, false, report);
        for key in &front.unknown_keys {
            let warning = unknown_key(key, KEYS).with_severity(Severity::Warning);
            report.push(warning.at(source, front.find_key(source, key)));
        }
        front
    }

    pub(super) fn read_keys(
        &self,
        source: &Source,
        is_foreign: bool,
        report: &mut Vec<Diagnostic>,
    ) -> FrontMatter {
        let Some(span) = self.front.clone() else {
            return FrontMatter::default();
        };
        let read = if self.is_yaml { read_yaml } else { read_toml };
        let keys = Keys {
            front: FrontMatter::default(),
            is_foreign,
        };
        let keys = report
            .keep(read(source, span.clone(), keys))
            .unwrap_or_default();
        FrontMatter { span, ..keys }
    }
}

/// In Markdown `---` also draws a rule across the page, so it opens front matter only if keys follow.
fn starts_like_yaml(text: &str) -> bool {
    let is_content = |line: &&str| !line.trim().is_empty() && !line.trim_start().starts_with('#');
    let mut lines = text.lines().filter(is_content);
    let Some(first) = lines.clone().next().map(str::trim) else {
        return false;
    };
    let Some((key, _)) = first.split_once([':', '=']) else {
        return first == "---";
    };
    if !key.trim().contains(' ') {
        return true;
    }
    // A first key such as `date created` could start a sentence, so the rest of the block decides.
    let block: Vec<&str> = lines
        .clone()
        .take_while(|line| !["---", "..."].contains(&line.trim_end()))
        .collect();
    let is_closed = lines.nth(block.len()).is_some();
    let has_our_key = block.iter().any(|line| {
        line.split_once(':')
            .is_some_and(|(key, _)| KEYS.contains(&key))
    });
    let is_yaml = |line: &&str| {
        line.starts_with([' ', '-']) || line.contains(": ") || line.trim_end().ends_with(':')
    };
    is_closed && (has_our_key || (!text.starts_with('\n') && block.iter().all(is_yaml)))
}

fn read_toml(source: &Source, span: Span, keys: Keys) -> Result<FrontMatter, Diagnostic> {
    let toml = TomlText::part(source, span);
    toml.read_with(keys, Spanned::new(0..0, DeValue::Table(toml.parse()?)))
}

fn read_yaml(source: &Source, span: Span, keys: Keys) -> Result<FrontMatter, Diagnostic> {
    let options = serde_saphyr::options! { with_snippet: false, budget: serde_saphyr::budget! { max_depth: limits::NESTING } };
    let text = &source.text()[span.clone()];
    let read = serde_saphyr::with_deserializer_from_str_with_options(text, options, |yaml| {
        yaml.deserialize_option(keys)
    });
    let mut front = read.map_err(|error| yaml_error(&error, source, span))?;
    // Where any type may stand, YAML would take `NO` for false, `010` for ten and `1.10` for 1.1.
    let options =
        serde_saphyr::options! { strict_booleans: true, leading_zero_numbers_as_strings: true };
    if !front.extra.is_empty()
        && let Ok(Extra { extra }) = serde_saphyr::from_str_with_options(text, options)
    {
        let mut all = serde_json::json!({ "extra": extra });
        keep_digits(&mut all, text);
        front.extra = serde_json::from_value(all["extra"].take()).unwrap_or(extra);
    }
    if front.description.is_some()
        && let Ok(Description { description }) = serde_saphyr::from_str(text)
    {
        front.description = Some(description);
    }
    Ok(front)
}

#[derive(serde::Deserialize)]
struct Extra {
    extra: serde_json::Map<String, serde_json::Value>,
}

#[derive(serde::Deserialize)]
struct Description {
    description: String,
}

fn yaml_error(error: &serde_saphyr::Error, source: &Source, span: Span) -> Diagnostic {
    let offset = error
        .location()
        .and_then(|location| location.span().byte_offset());
    let mut at = (span.start + offset.unwrap_or(0) as usize).min(span.end.saturating_sub(1));
    // The parser may point at the line before the one that needs quotes.
    let unquoted = source.text()[span.clone()]
        .lines()
        .find(|line| needs_quotes(line));
    if let Some(line) = unquoted.and_then(|line| source.find(line, span))
        && !line.contains(&at)
    {
        at = line.start;
    }
    let reason = error.to_string();
    if reason.to_lowercase().contains("depth") || reason.contains("recursion") {
        return limits::too_deep("this front matter").at(source, at..at + 1);
    }
    // The parser counts lines from the fence, so its own position would mislead.
    let reason = reason.split(" at line ").next().unwrap_or_default();
    let reason = reason.split(", set ").next().unwrap_or_default();
    Diagnostic::error(Code::Syntax, format!("this is not valid YAML: {reason}"))
        .hint(yaml_remedy(&source.place(at..at).excerpt, reason))
        .at(source, at..at + 1)
}

/// Tells whether the value on a line has a colon or a placeholder, which YAML takes for its own syntax.
fn needs_quotes(line: &str) -> bool {
    let Some((_, value)) = line.split_once(": ") else {
        return false;
    };
    let is_delimited = value.trim_start().starts_with(['"', '\'', '[']);
    let has_colon = value.contains(": ") && !value.starts_with('{');
    !is_delimited && (has_colon || value.starts_with("{{"))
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
        (Some(("typed_numbers", _)), _) => {
            "write `typed_numbers: allow` or `typed_numbers: deny`".into()
        }
        (Some(("aliases", _)), _) => "write a list, as in `aliases: [old-name]`".into(),
        (Some(("watch", _)), _) => "write a list, as in `watch: [../tool.py]`".into(),
        (Some(("weight", _)), _) => "write a whole number, as in `weight: 2`".into(),
        (Some((key, value)), _) if !value.trim().is_empty() => {
            format!("put the text in straight quotes: {}", quoted(key, value))
        }
        _ => "each line is `key: \"text\"`, indented with spaces and not with tabs".into(),
    }
}

/// The front matter of one of our pages, or of a page in another tool's project.
struct Keys {
    front: FrontMatter,
    is_foreign: bool,
}

impl Keys {
    /// Reads the value of `key`. In another tool's project, one of another shape is not meant for us.
    fn ours<'de, T: DeserializeOwned + Default, A: MapAccess<'de>>(
        &mut self,
        key: &str,
        map: &mut A,
    ) -> Result<T, A::Error> {
        if !self.is_foreign {
            return map.next_value().map(or_empty);
        }
        let value = serde_json::from_value(map.next_value()?).ok();
        (self.front.unknown_keys).extend(value.is_none().then(|| key.to_owned()));
        Ok(or_empty(value.flatten()))
    }
}

/// A derived reader could collect the unknown keys only with `flatten`, which loses the position of every error.
impl<'de> DeserializeSeed<'de> for Keys {
    type Value = FrontMatter;

    fn deserialize<D: Deserializer<'de>>(self, keys: D) -> Result<FrontMatter, D::Error> {
        keys.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for Keys {
    type Value = FrontMatter;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("keys such as `title`")
    }

    fn visit_none<E>(self) -> Result<FrontMatter, E> {
        Ok(self.front)
    }

    fn visit_some<D: Deserializer<'de>>(self, keys: D) -> Result<FrontMatter, D::Error> {
        self.deserialize(keys)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<FrontMatter, A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            let is_passed_over = self.is_foreign && ONLY_OURS.contains(&&*key);
            match if is_passed_over { "" } else { &key } {
                "title" => self.front.title = map.next_value()?,
                "summary" => self.front.summary = map.next_value()?,
                // Other tools keep a table under these keys, which means nothing here.
                "description" => self.front.description = text_if_any(map.next_value()?),
                "image" => {
                    self.front.image = map
                        .next_value::<serde_json::Value>()?
                        .as_str()
                        .map(str::to_owned)
                }
                "figures" => self.front.figures = self.ours(&key, &mut map)?,
                "tables" => self.front.tables = self.ours(&key, &mut map)?,
                "claims" => self.front.claims = self.ours(&key, &mut map)?,
                "draft" => self.front.draft = self.ours(&key, &mut map)?,
                "aliases" => self.front.aliases = map.next_value::<Aliases>()?.0,
                // Other tools also have `hide: true`, and names for parts that we lack.
                "hide" => {
                    let parts: serde_json::Value = map.next_value()?;
                    let parts = parts
                        .as_array()
                        .map_or(std::slice::from_ref(&parts), Vec::as_slice);
                    self.front.hide = parts.iter().cloned().filter_map(text_if_any).collect();
                }
                "watch" => self.front.watch = self.ours(&key, &mut map)?,
                "weight" => self.front.weight = map.next_value()?,
                "typed_numbers" => self.front.typed_numbers = self.ours(&key, &mut map)?,
                "macros" => self.front.macros = self.ours(&key, &mut map)?,
                "extra" => {
                    self.front.extra = self.ours(&key, &mut map)?;
                    self.front.extra.values_mut().for_each(dates_to_text);
                }
                _ => {
                    map.next_value::<IgnoredAny>()?;
                    self.front.unknown_keys.push(key);
                }
            }
        }
        Ok(self.front)
    }
}

/// YAML gives nothing for a key that is left empty, as in `draft:`.
fn or_empty<T: Default>(value: Option<T>) -> T {
    value.unwrap_or_default()
}

fn text_if_any(value: serde_json::Value) -> Option<String> {
    let other = || (value.is_number() || value.is_boolean()).then(|| value.to_string());
    value.as_str().map(str::to_owned).or_else(other)
}

fn dates_to_text(value: &mut serde_json::Value) {
    if let Some(date) = value.get_mut(TOML_DATE) {
        *value = date.take();
    } else if let Some(table) = value.as_object_mut() {
        table.values_mut().for_each(dates_to_text);
    } else if let Some(list) = value.as_array_mut() {
        list.iter_mut().for_each(dates_to_text);
    }
}

#[derive(serde::Deserialize)]
#[serde(try_from = "serde_json::Value")]
struct Aliases(Vec<String>);

impl TryFrom<serde_json::Value> for Aliases {
    type Error = &'static str;

    fn try_from(value: serde_json::Value) -> Result<Self, Self::Error> {
        let aliases = match value {
            serde_json::Value::String(alias) => Ok(Some(vec![alias])),
            list => serde_json::from_value(list),
        };
        let aliases = aliases.map_err(|_| "expected an address in quotes, or a list of them")?;
        Ok(Self(or_empty(aliases)))
    }
}

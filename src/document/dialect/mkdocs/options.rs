//! The options below the first line of a `///` block, and the selector of `/// html | div.wide#plan`.

use serde_json::{Map, Value};

use super::blocks::{set_type, title_case};
use crate::base::diagnostic::{Code, Diagnostic, Severity};
use crate::base::limits;
use crate::base::text::escape;
use crate::document::dialect::attributes;
use crate::document::dialect::blocks::{Opening, split_name};
use crate::document::tree::{Block, Fold};
use crate::files::toml_text::unknown_key;

const KEYS: [&str; 6] = ["type", "open", "new", "select", "markdown", "attrs"];

#[derive(Default)]
pub(crate) struct BlockOptions(Map<String, Value>);

impl BlockOptions {
    /// Indented lines that are no keys with values are the block's content.
    pub(crate) fn read(lines: &[&str]) -> Option<Self> {
        let options =
            serde_saphyr::options! { budget: serde_saphyr::budget! { max_depth: limits::NESTING } };
        let yaml = (!lines.is_empty()).then(|| lines.join("\n").replace('\t', "    "))?;
        serde_saphyr::from_str_with_options(&yaml, options)
            .ok()
            .map(Self)
    }

    pub(crate) fn text(&self, key: &str) -> &str {
        self.0.get(key).and_then(Value::as_str).unwrap_or_default()
    }

    pub(crate) fn unknown(&self) -> impl Iterator<Item = Diagnostic> {
        let keys = self.0.keys().filter(|key| !KEYS.contains(&key.as_str()));
        keys.map(|key| unknown_key(key, KEYS).with_severity(Severity::Warning))
    }

    pub(crate) fn apply(&self, opening: &mut Opening) {
        let (block, kind) = (&mut opening.block, self.text("type"));
        let is_set = |key| self.0.get(key) == Some(&Value::Bool(true));
        if !kind.is_empty() {
            set_type(block, kind, title_case(kind));
        }
        if is_set("open") && block.fold == Fold::Closed {
            block.fold = Fold::Open;
        }
        block
            .classes
            .extend(is_set("select").then(|| "selected".to_owned()));
        opening.starts_row |= is_set("new");
        Selector::default().with(self).apply(block);
    }
}

#[derive(Default)]
pub(crate) struct Selector {
    pub name: String,
    classes: Vec<String>,
    attributes: Vec<(String, String)>,
}

impl Selector {
    /// Reads `div.wide#plan[lang="de"]`.
    pub(crate) fn read(text: &str) -> Self {
        let (words, lists) = text.split_once('[').unwrap_or((text, ""));
        let mut selector = Self::default();
        for word in words
            .replace('.', " .")
            .replace('#', " #")
            .split_whitespace()
        {
            match word.split_at_checked(1) {
                Some((".", class)) => selector.set("class", class),
                Some(("#", id)) => selector.set("id", id),
                _ => selector.name = split_name(word).0.to_lowercase(),
            }
        }
        for item in attributes::parse(&lists.trim_end_matches(']').replace("][", " ")) {
            selector.set(item.key, item.value.unwrap_or(item.key));
        }
        selector
    }

    /// Adds what the option `attrs` has.
    pub(crate) fn with(mut self, options: &BlockOptions) -> Self {
        for (key, value) in options
            .0
            .get("attrs")
            .and_then(Value::as_object)
            .into_iter()
            .flatten()
        {
            self.set(key, value.as_str().unwrap_or(&value.to_string()));
        }
        self
    }

    fn set(&mut self, key: &str, value: &str) {
        match key {
            "class" => self
                .classes
                .extend(value.split_whitespace().map(str::to_owned)),
            _ => self
                .attributes
                .push((split_name(key).0.to_owned(), value.to_owned())),
        }
    }

    /// A block takes only an id and classes.
    pub(crate) fn apply(self, block: &mut Block) {
        block.classes.extend(self.classes);
        if let Some((_, id)) = self.attributes.into_iter().rfind(|(key, _)| key == "id") {
            block.id = Some(id);
        }
    }

    /// Returns a note for each attribute that is not among the `taken`.
    pub(crate) fn dropped(self, taken: &[&str]) -> impl Iterator<Item = Diagnostic> {
        let class = (!self.classes.is_empty()).then(|| "class".to_owned());
        let keys = self.attributes.into_iter().map(|(key, _)| key).chain(class);
        keys.filter(|key| !taken.contains(&key.as_str()))
            .map(|key| {
                let message = format!("the attribute `{key}` of this block is left out");
                Diagnostic::note(Code::Unsupported, message)
                    .hint("put a `/// html | div` with this attribute around the block")
            })
    }

    pub(crate) fn start_tag(&self) -> String {
        let class =
            (!self.classes.is_empty()).then(|| ("class".to_owned(), self.classes.join(" ")));
        let all = class.iter().chain(&self.attributes);
        let written = all.map(|(key, value)| format!(" {key}=\"{}\"", escape(value)));
        let name = if self.name.is_empty() {
            "div"
        } else {
            &self.name
        };
        format!("<{name}{}>", String::from_iter(written))
    }
}

//! Reads `mkdocs.yml` into values that know their place, with `INHERIT` and its tags carried out.
//!
//! ```yaml
//! site_url: !ENV [SITE_URL, "https://example.org/"]   # the variable, or else the last item
//! slugify: !!python/name:pymdownx.slugs.uslugify      # the text "pymdownx.slugs.uslugify". Nothing is run
//! ```

use std::fmt;
use std::sync::Arc;

use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_saphyr::{Spanned, Tagged};

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::source::{Source, Span};
use crate::files::Files;

const MAX_PARENTS: usize = 10;

#[derive(Clone)]
pub(super) struct Node {
    kind: Kind,
    pub source: Arc<Source>,
    pub span: Span,
}

#[derive(Clone)]
enum Kind {
    Scalar(Value),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

/// Reads a file over those that it inherits from. Each is added to `sources`, the file itself first.
pub(super) fn load(
    files: &Files,
    path: &str,
    sources: &mut Vec<Arc<Source>>,
) -> Result<Node, Diagnostic> {
    let source = Arc::new(files.text(path)?);
    sources.push(source.clone());
    let node = parse(&source)?;
    let Some(parent) = node.get("INHERIT") else {
        return Ok(node);
    };
    if sources.len() > MAX_PARENTS {
        let message = format!("these files inherit in a circle, or more than {MAX_PARENTS} deep");
        return Err(parent.mark(Diagnostic::error(Code::Limit, message).hint("remove this line")));
    }
    let parent_path = files
        .beside(path, &parent.text()?)
        .map_err(|it| parent.mark(it))?;
    Ok(load(files, &parent_path, sources)?.under(node))
}

fn parse(source: &Arc<Source>) -> Result<Node, Diagnostic> {
    let options = serde_saphyr::options! {
        with_snippet: false,
        strict_booleans: true,
        duplicate_keys: serde_saphyr::DuplicateKeyPolicy::LastWins,
        budget: serde_saphyr::budget! { max_depth: limits::NESTING },
    };
    let read = serde_saphyr::from_str_with_options(source.text(), options).map_err(|error| {
        // An error of syntax has a line and a column, and no byte offset.
        let (line, column) = error
            .location()
            .map_or((1, 1), |it| (it.line(), it.column()));
        let before = source
            .text()
            .split_inclusive('\n')
            .take(line.saturating_sub(1) as usize);
        let start: usize = before.map(str::len).sum();
        let letter = source.text()[start..]
            .char_indices()
            .nth(column.saturating_sub(1) as usize);
        let (at, reason) = (start + letter.map_or(0, |(at, _)| at), error.to_string());
        let reason = reason.split(" at line ").next().unwrap_or_default();
        // Such a space looks like any other, and the parser may stumble only on a later line.
        let (at, hint) = match source.text().find(":\u{a0}") {
            Some(colon) if colon <= at || !source.text()[at..colon].contains('\n') => (
                colon,
                "a no-break space follows this colon: type a plain one",
            ),
            _ => (
                at,
                "check the indentation, and put quotes around text that has a colon",
            ),
        };
        Diagnostic::error(Code::Syntax, format!("this is not valid YAML: {reason}"))
            .hint(hint)
            .at(source, at..at + 1)
    })?;
    let node = Node::of(read, source);
    node.entries()?;
    Ok(node)
}

impl Node {
    fn of(written: Written, source: &Arc<Source>) -> Self {
        let Tagged(value, tag) = written.value;
        let node = |kind, at: serde_saphyr::Location| {
            let start = at.span().byte_offset().unwrap_or(0) as usize;
            let span = start..start + at.span().byte_len().unwrap_or(1) as usize;
            Self {
                kind,
                source: source.clone(),
                span,
            }
        };
        let text = |text: &str| node(Kind::Scalar(text.into()), written.referenced);
        let entry = |(key, value): (Spanned<String>, Written)| {
            (
                node(Kind::Scalar(key.value.into()), key.referenced),
                Self::of(value, source),
            )
        };
        let kind = match value {
            Raw::Scalar(value) => Kind::Scalar(value),
            Raw::List(items) => {
                Kind::List(items.into_iter().map(|it| Self::of(it, source)).collect())
            }
            Raw::Map(entries) => Kind::Map(entries.into_iter().map(entry).collect()),
        };
        let (mut node, tag) = (node(kind, written.referenced), tag.unwrap_or_default());
        if tag == "!ENV" {
            return node.or_environment();
        } else if tag == "!relative" && node.is_null() {
            return text("$docs_dir");
        } else if let Some((_, name)) = tag.split_once("python/name:") {
            return text(name);
        } else if let Some((_, name)) = tag.split_once("python/object/apply:") {
            let arguments = node.entries().unwrap_or_default().iter().cloned();
            node.kind = Kind::Map(arguments.chain([(text("!"), text(name))]).collect());
        }
        node
    }

    /// Returns the first variable that is set. The last of two or more items is the default.
    fn or_environment(self) -> Self {
        let (names, default) = match &self.kind {
            Kind::List(items) if items.len() > 1 => (&items[..items.len() - 1], items.last()),
            Kind::List(items) => (&items[..], None),
            _ => (std::slice::from_ref(&self), None),
        };
        let set = names
            .iter()
            .find_map(|it| std::env::var(it.text().ok()?).ok());
        let kind = match (set, default) {
            (None, Some(default)) => default.kind.clone(),
            (set, _) => Kind::Scalar(set.into()),
        };
        Self { kind, ..self }
    }

    /// Merges tables key by key. Anything else, a list too, is replaced whole.
    fn under(self, own: Self) -> Self {
        let (Kind::Map(mut merged), Kind::Map(entries)) = (self.kind, &own.kind) else {
            return own;
        };
        for (key, value) in entries.iter().cloned() {
            match merged
                .iter_mut()
                .find(|(known, _)| known.json() == key.json())
            {
                Some(entry) => *entry = (key, entry.1.clone().under(value)),
                None => merged.push((key, value)),
            }
        }
        Self {
            kind: Kind::Map(merged),
            ..own
        }
    }

    pub(super) fn mark(&self, diagnostic: Diagnostic) -> Diagnostic {
        diagnostic.at(&self.source, self.span.clone())
    }

    fn misfit(&self, wanted: &str) -> Diagnostic {
        let error = Diagnostic::error(Code::BadValue, "this value does not fit here");
        self.mark(error.hint(format!("write {wanted}")))
    }

    fn is_null(&self) -> bool {
        matches!(self.kind, Kind::Scalar(Value::Null))
    }

    /// A key without a value counts as absent.
    pub(super) fn get(&self, key: &str) -> Option<&Self> {
        let is_it = |name: &Self| matches!(&name.kind, Kind::Scalar(name) if name == key);
        let (_, value) = self.entries().ok()?.iter().rfind(|(name, _)| is_it(name))?;
        Some(value).filter(|value| !value.is_null())
    }

    pub(super) fn text(&self) -> Result<String, Diagnostic> {
        match &self.kind {
            Kind::Scalar(Value::String(text)) => Ok(text.clone()),
            Kind::Scalar(value) if !value.is_null() => Ok(value.to_string()),
            _ => Err(self.misfit("text")),
        }
    }

    /// Python's YAML also takes `yes`, `off` and the like.
    pub(super) fn flag(&self) -> Result<bool, Diagnostic> {
        match self.text().unwrap_or_default().to_lowercase().as_str() {
            "true" | "yes" | "on" | "1" => Ok(true),
            "false" | "no" | "off" | "0" | "" => Ok(false),
            _ => Err(self.misfit("true or false")),
        }
    }

    pub(super) fn items(&self) -> Result<&[Self], Diagnostic> {
        match &self.kind {
            Kind::List(items) => Ok(items),
            _ => Err(self.misfit("a list, with `- ` before each item")),
        }
    }

    pub(super) fn entries(&self) -> Result<&[(Self, Self)], Diagnostic> {
        match &self.kind {
            Kind::Map(entries) => Ok(entries),
            _ => Err(self.misfit("keys with their values, as in `name: value`")),
        }
    }

    /// Reads plugins or extensions: a table, or a list of names of which each may have options.
    ///
    /// Each is given as its name and its options. Where there are none, the name stands in for them.
    pub(super) fn named(&self) -> Result<Vec<(&Self, &Self)>, Diagnostic> {
        let items = self.items().unwrap_or(std::slice::from_ref(self));
        let mut named = Vec::new();
        for item in items {
            match &item.kind {
                Kind::Scalar(Value::String(_)) => named.push((item, item)),
                _ => named.extend(
                    item.entries()?
                        .iter()
                        .map(|(name, options)| (name, options)),
                ),
            }
        }
        Ok(named)
    }

    pub(super) fn json(&self) -> Value {
        let entry = |(key, value): &(Self, Self)| (key.text().unwrap_or_default(), value.json());
        match &self.kind {
            Kind::Scalar(value) => value.clone(),
            Kind::List(items) => items.iter().map(Self::json).collect(),
            Kind::Map(entries) => entries.iter().map(entry).collect(),
        }
    }
}

type Written = Spanned<Tagged<Raw>>;

enum Raw {
    Scalar(Value),
    List(Vec<Written>),
    Map(Vec<(Spanned<String>, Written)>),
}

impl<'de> Deserialize<'de> for Raw {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RawVisitor)
    }
}

struct RawVisitor;

macro_rules! scalars {
    ($($visit:ident($kind:ty)),*) => {$(
        fn $visit<E>(self, value: $kind) -> Result<Raw, E> {
            Ok(Raw::Scalar(value.into()))
        }
    )*};
}

impl<'de> Visitor<'de> for RawVisitor {
    type Value = Raw;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    scalars!(
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_f64(f64),
        visit_str(&str)
    );

    fn visit_unit<E>(self) -> Result<Raw, E> {
        Ok(Raw::Scalar(Value::Null))
    }

    fn visit_none<E>(self) -> Result<Raw, E> {
        Ok(Raw::Scalar(Value::Null))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Raw, A::Error> {
        let items = std::iter::from_fn(|| list.next_element().transpose());
        items.collect::<Result<_, _>>().map(Raw::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Raw, A::Error> {
        let entries = std::iter::from_fn(|| map.next_entry().transpose());
        entries.collect::<Result<_, _>>().map(Raw::Map)
    }
}

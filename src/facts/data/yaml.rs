//! Reads YAML as facts. Only `true` and `false` are truth values, so the country `no` stays text.

use std::fmt;

use indexmap::IndexMap;
use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::source::Source;
use crate::facts::Fact;

/// The most keys and values in one file.
const MAX_NODES: usize = 4_000_000;
const TOO_LARGE: &str = "this number is not finite, or is past the limit of 64 bits";

pub(super) fn parse(source: &Source) -> Result<Fact, Diagnostic> {
    let budget = serde_saphyr::budget! { max_depth: limits::NESTING, max_nodes: MAX_NODES, max_events: 3 * MAX_NODES };
    let options =
        serde_saphyr::options! { with_snippet: false, strict_booleans: true, budget: budget };
    let read = serde_saphyr::from_str_with_options(source.text(), options);
    read.map(|Yaml(fact)| fact).map_err(|error: serde_saphyr::Error| {
        let offset = error.location().and_then(|it| it.span().byte_offset());
        let (at, reason) = (offset.unwrap_or(0) as usize, error.to_string());
        let reason = reason.split(" at line ").next().unwrap_or_default();
        let reason = reason.split(", set ").next().unwrap_or_default();
        Diagnostic::error(Code::Data, format!("this YAML cannot be read as facts: {reason}"))
            .hint("write one document, give each key once, indent with spaces, and put text in quotes")
            .at(source, at..at + 1)
    })
}

struct Yaml(Fact);

impl<'de> Deserialize<'de> for Yaml {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        parser.deserialize_any(YamlVisitor).map(Self)
    }
}

struct YamlVisitor;

impl<'de> Visitor<'de> for YamlVisitor {
    type Value = Fact;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table, a list, text or a number of up to 64 bits")
    }

    fn visit_unit<E>(self) -> Result<Fact, E> {
        Ok(Fact::Null)
    }

    fn visit_none<E>(self) -> Result<Fact, E> {
        Ok(Fact::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Fact, E> {
        Ok(Fact::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Fact, E> {
        Ok(Fact::Int(value))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Fact, E> {
        i64::try_from(value)
            .map(Fact::Int)
            .map_err(|_| E::custom(TOO_LARGE))
    }

    /// The parser gives a whole number past 64 bits as a float, which cannot be told from one that was written so.
    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Fact, E> {
        let fits = value.abs() < i64::MAX as f64;
        fits.then_some(Fact::Float(value))
            .ok_or_else(|| E::custom(TOO_LARGE))
    }

    fn visit_str<E>(self, text: &str) -> Result<Fact, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Fact, A::Error> {
        let mut items = Vec::new();
        while let Some(Yaml(item)) = list.next_element()? {
            items.push(item);
        }
        Ok(Fact::list(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Fact, A::Error> {
        let mut entries = IndexMap::new();
        while let Some((key, Yaml(value))) = table.next_entry::<String, Yaml>()? {
            entries.insert(key, value);
        }
        Ok(Fact::table(entries))
    }
}

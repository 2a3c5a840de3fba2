//! Reads JSON as facts. serde_json parses it, and a visitor refuses what would be lost silently.

use std::fmt;

use indexmap::IndexMap;
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use super::{json_errors, number, repeated_key};
use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::base::source::{Source, Span};
use crate::base::text::composed;
use crate::facts::{Fact, SharedKeys, Text};

pub(super) fn parse(source: &Source) -> Result<Fact, Diagnostic> {
    let mut visitor = JsonVisitor {
        source,
        token: 0..0,
        depth: 0,
        failure: None,
        keys: Vec::new(),
        key_spans: Vec::new(),
        shared_keys: SharedKeys::default(),
        empty_list: Fact::List([].into()),
        empty_table: Fact::table(IndexMap::new()),
    };
    let mut parser = serde_json::Deserializer::from_str(source.text());
    let parsed = visitor.deserialize(&mut parser);
    parsed
        .and_then(|fact| parser.end().map(|()| fact))
        .map_err(|error| match visitor.failure {
            Some(failure) => failure,
            None => json_errors::explain(&error, source, visitor.token),
        })
}

struct JsonVisitor<'a> {
    source: &'a Source,
    /// The span of the latest key, scalar or opening bracket. It is tracked here because serde_json
    /// gives a visitor neither positions nor the digits as written.
    token: Span,
    depth: usize,
    /// The check that failed, which serde's own error cannot carry.
    failure: Option<Diagnostic>,
    /// The keys read so far of all the tables that are open, and where each stands.
    keys: Vec<Text>,
    key_spans: Vec<Span>,
    shared_keys: SharedKeys,
    /// All empty lists share one value, and so do all empty tables. Otherwise `[],` would take a
    /// hundred bytes of memory each time.
    empty_list: Fact,
    empty_table: Fact,
}

impl JsonVisitor<'_> {
    fn advance(&mut self) {
        self.token = json_errors::next_token(self.source.text(), self.token.end);
    }

    fn fail<E: de::Error>(&mut self, failure: Diagnostic) -> E {
        self.failure = Some(failure.at(self.source, self.token.clone()));
        E::custom("a check failed")
    }
}

impl<'de> DeserializeSeed<'de> for &mut JsonVisitor<'_> {
    type Value = Fact;

    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<Fact, D::Error> {
        self.advance();
        let token = &self.source.text()[self.token.clone()];
        if self.depth == limits::NESTING && matches!(token, "[" | "{") {
            return Err(self.fail(limits::too_deep("this value")));
        }
        self.depth += 1;
        let fact = parser.deserialize_any(&mut *self);
        self.depth -= 1;
        fact
    }
}

impl<'de> Visitor<'de> for &mut JsonVisitor<'_> {
    type Value = Fact;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Fact, E> {
        Ok(Fact::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Fact, E> {
        Ok(Fact::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Fact, E> {
        Ok(Fact::Int(value))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Fact, E> {
        i64::try_from(value).map_or_else(|_| self.visit_f64(value as f64), |n| Ok(Fact::Int(n)))
    }

    /// serde_json rounds huge whole numbers, and makes tiny decimals zero. Those are read again
    /// from their digits, and refused if they do not fit.
    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Fact, E> {
        let is_exact = value != 0.0 && value.abs() < i64::MAX as f64;
        let digits = &self.source.text()[self.token.clone()];
        // A token such as `0.0.1` is no number, and serde_json is about to refuse the rest of it.
        if is_exact || digits.parse::<f64>().is_err() {
            return Ok(Fact::Float(value));
        }
        number::decimal(digits).map_err(|failure| self.fail(failure))
    }

    /// Composes accents, as is done for pages. An escape such as `e\u0301` would otherwise not
    /// match `é`.
    fn visit_str<E>(self, text: &str) -> Result<Fact, E> {
        Ok(composed(text).as_ref().into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Fact, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(&mut *self)? {
            items.push(item);
        }
        if items.is_empty() {
            return Ok(self.empty_list.clone());
        }
        Ok(Fact::List(items.into()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Fact, A::Error> {
        let (first, mut values) = (self.keys.len(), Vec::new());
        while let Some(key) = table.next_key_seed(&mut *self)? {
            if let Fact::Text(key) = key {
                self.keys.push(key);
                self.key_spans.push(self.token.clone());
                values.push(table.next_value_seed(&mut *self)?);
            }
        }
        if values.is_empty() {
            return Ok(self.empty_table.clone());
        }
        let table = self.shared_keys.table(&self.keys[first..], values);
        let table = table.map_err(|twice| {
            self.token = self.key_spans[first + twice].clone();
            self.fail(repeated_key(&self.keys[first + twice]))
        })?;
        self.keys.truncate(first);
        self.key_spans.truncate(first);
        Ok(table)
    }
}

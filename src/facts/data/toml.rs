//! Reads TOML as facts.

use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind::{Comma, Equals, LeftSquareBracket};

use super::{number, repeated_key};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::source::Source;
use crate::base::text::composed;
use crate::facts::{Fact, SharedKeys, Text};
use crate::files::toml_text::{TomlText, Value};

/// The most values in one file. The parser takes some hundreds of bytes for each.
const MAX_VALUES: usize = 10_000_000;

pub(super) fn read(source: &Source) -> Result<Fact, Diagnostic> {
    check_size(source, MAX_VALUES)?;
    let text = TomlText::whole(source);
    let shared_keys = SharedKeys::default();
    Converter { text, shared_keys }.table(text.parse()?, 0)
}

/// Refuses more than `limit` values, by counting the signs that come before a value.
pub(super) fn check_size(source: &Source, limit: usize) -> Result<(), Diagnostic> {
    let tokens = toml_parser::Source::new(source.text()).lex();
    let mut signs =
        tokens.filter(|token| matches!(token.kind(), Equals | Comma | LeftSquareBracket));
    let Some(sign) = signs.nth(limit) else {
        return Ok(());
    };
    let message = format!("this file is past the limit of {limit} values in TOML");
    Err(Diagnostic::error(Code::Limit, message)
        .at(source, sign.span().start()..sign.span().end())
        .hint("save it as JSON, which takes less memory to read"))
}

struct Converter<'a> {
    text: TomlText<'a>,
    shared_keys: SharedKeys,
}

impl Converter<'_> {
    fn table(&mut self, entries: DeTable<'_>, depth: usize) -> Result<Fact, Diagnostic> {
        let (mut keys, mut spans) = (Vec::new(), Vec::new());
        let mut values = Vec::with_capacity(entries.len());
        for (key, value) in entries {
            keys.push(Text::new(composed(key.get_ref())));
            spans.push(key.span());
            values.push(self.fact(value, depth)?);
        }
        let table = self.shared_keys.table(&keys, values);
        table.map_err(|twice| {
            self.text
                .locate(repeated_key(&keys[twice]), spans[twice].clone())
        })
    }

    fn fact(&mut self, value: Value<'_>, depth: usize) -> Result<Fact, Diagnostic> {
        let (text, span) = (self.text, value.span());
        let locate = |error| text.locate(error, span.clone());
        match value.into_inner() {
            DeValue::String(string) => Ok(composed(&string).as_ref().into()),
            DeValue::Integer(whole) => number::whole(whole.as_str(), whole.radix()).map_err(locate),
            DeValue::Float(float) => number::float(float.as_str()).map_err(locate),
            DeValue::Boolean(truth) => Ok(Fact::Bool(truth)),
            DeValue::Datetime(date) => Ok(date.to_string().into()),
            _ if depth == limits::NESTING => Err(locate(limits::too_deep("this value"))),
            DeValue::Array(items) => items
                .into_iter()
                .map(|item| self.fact(item, depth + 1))
                .collect::<Result<_, _>>()
                .map(Fact::List),
            DeValue::Table(entries) => self.table(entries, depth + 1),
        }
    }
}

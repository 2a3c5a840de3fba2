//! Reads TOML as facts.

use indexmap::IndexMap;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind::{Comma, Equals, LeftSquareBracket};

use super::{number, repeated_key};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::source::Source;
use crate::base::text::composed;
use crate::facts::Fact;
use crate::files::toml_text::{TomlText, Value};

/// The most values in one file. The parser takes some hundreds of bytes for each.
const MAX_VALUES: usize = 10_000_000;

pub(super) fn read(source: &Source) -> Result<Fact, Diagnostic> {
    check_size(source, MAX_VALUES)?;
    let text = TomlText::whole(source);
    table(text, text.parse()?, 0)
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

fn table(text: TomlText<'_>, entries: DeTable<'_>, depth: usize) -> Result<Fact, Diagnostic> {
    let mut facts = IndexMap::with_capacity(entries.len());
    for (key, value) in entries {
        let name = composed(key.get_ref()).into_owned();
        let fact = fact(text, value, depth)?;
        if facts.insert(name, fact).is_some() {
            return Err(text.locate(repeated_key(key.get_ref()), key.span()));
        }
    }
    Ok(Fact::table(facts))
}

fn fact(text: TomlText<'_>, value: Value<'_>, depth: usize) -> Result<Fact, Diagnostic> {
    let span = value.span();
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
            .map(|item| fact(text, item, depth + 1))
            .collect::<Result<_, _>>()
            .map(Fact::List),
        DeValue::Table(entries) => table(text, entries, depth + 1),
    }
}

//! TOML with spans, and its errors reworded for people who do not program.

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};
use toml_parser::lexer::TokenKind;

use crate::base::diagnostic::{Code, Diagnostic, Report, suggest};
use crate::base::limits;
use crate::base::source::{Source, Span};

pub(crate) type Value<'a> = Spanned<DeValue<'a>>;

/// A file, or the front matter of one, that holds TOML.
#[derive(Clone, Copy)]
pub(crate) struct TomlText<'a> {
    source: &'a Source,
    offset: usize,
    text: &'a str,
}

impl<'a> TomlText<'a> {
    pub(crate) fn whole(source: &'a Source) -> Self {
        Self {
            source,
            offset: 0,
            text: source.text(),
        }
    }

    pub(crate) fn part(source: &'a Source, span: Span) -> Self {
        Self {
            source,
            offset: span.start,
            text: &source.text()[span],
        }
    }

    /// The top table. Its spans are relative to this text: report them through `locate`.
    pub(crate) fn parse(self) -> Result<DeTable<'a>, Diagnostic> {
        self.check_nesting()?;
        DeTable::parse(self.text)
            .map(Spanned::into_inner)
            .map_err(|error| self.syntax_error(&error))
    }

    pub(crate) fn locate(self, diagnostic: Diagnostic, span: Span) -> Diagnostic {
        diagnostic.at(
            self.source,
            self.offset + span.start..self.offset + span.end,
        )
    }

    pub(crate) fn read<T: DeserializeOwned>(self, value: Value<'_>) -> Result<T, Diagnostic> {
        let whole = value.span();
        T::deserialize(ValueDeserializer::from(value))
            .map_err(|error| self.locate(reword(error.message()), error.span().unwrap_or(whole)))
    }

    /// One error for each key of `table` that is not `known`.
    pub(crate) fn unknown_keys(self, table: &DeTable<'_>, known: &[&str]) -> Vec<Diagnostic> {
        let unknown = table
            .keys()
            .filter(|key| !known.contains(&key.get_ref().as_ref()));
        unknown
            .map(|key| {
                self.locate(
                    unknown_key(key.get_ref(), known.iter().copied()),
                    key.span(),
                )
            })
            .collect()
    }

    /// The parser recurses, so depth is measured on the tokens first.
    fn check_nesting(self) -> Result<(), Diagnostic> {
        let (mut open, mut dots) = (Vec::new(), 0);
        for token in toml_parser::Source::new(self.text).lex() {
            let depth = open.last().copied().unwrap_or(0);
            let reached = match token.kind() {
                TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => {
                    open.push(depth + std::mem::take(&mut dots) + 1);
                    open[open.len() - 1]
                }
                // The last dot may be a decimal point.
                TokenKind::Dot => {
                    dots += 1;
                    depth + dots - 1
                }
                TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                    open.pop();
                    continue;
                }
                TokenKind::Comma | TokenKind::Newline => {
                    dots = 0;
                    continue;
                }
                _ => continue,
            };
            // The keys that lead to a value get some room: what reads the value counts its depth exactly.
            if reached > limits::NESTING + 8 {
                return Err(self.locate(
                    limits::too_deep("this value"),
                    token.span().start()..token.span().end(),
                ));
            }
        }
        Ok(())
    }

    fn syntax_error(self, error: &toml::de::Error) -> Diagnostic {
        let span = error.span().unwrap_or(0..0);
        let line = self
            .source
            .place(self.offset + span.start..self.offset + span.end)
            .excerpt;
        let diagnostic = Diagnostic::error(
            Code::Syntax,
            format!("this is not valid TOML: {}", error.message()),
        );
        self.locate(diagnostic.hint(syntax_remedy(&line, error.message())), span)
    }
}

/// The keys of a TOML table, each read apart so that all their errors come together.
pub(crate) struct Sections<'a> {
    pub toml: TomlText<'a>,
    pub table: DeTable<'a>,
}

impl<'a> Sections<'a> {
    pub(crate) fn take<T: DeserializeOwned>(
        &mut self,
        key: &str,
        report: &mut Vec<Diagnostic>,
    ) -> Option<T> {
        report.keep(self.toml.read(self.table.remove(key)?))
    }

    /// The named entries of a section such as `[claims]`.
    pub(crate) fn entries(
        &mut self,
        key: &str,
        report: &mut Vec<Diagnostic>,
    ) -> Vec<(Spanned<String>, Value<'a>)> {
        let Some(section) = self.table.remove(key) else {
            return Vec::new();
        };
        let span = section.span();
        let DeValue::Table(table) = section.into_inner() else {
            let error = Diagnostic::error(Code::BadValue, format!("`{key}` is not a section"));
            report.push(self.toml.locate(
                error.hint(format!(
                    "write `[{key}]` on a line, and named entries below it"
                )),
                span,
            ));
            return Vec::new();
        };
        table
            .into_iter()
            .map(|(name, value)| {
                (
                    Spanned::new(name.span(), name.into_inner().into_owned()),
                    value,
                )
            })
            .collect()
    }
}

pub(crate) const CURLY_QUOTES: &[char] = &[
    '“', '”', '„', '‟', '«', '»', '‘', '’', '‚', '「', '」', '＂',
];

fn syntax_remedy(line: &str, message: &str) -> String {
    let retyped = |key: &str, value: &str| {
        let bare = value.trim_matches(|c: char| {
            CURLY_QUOTES.contains(&c) || c == '"' || c == '\'' || c.is_whitespace()
        });
        format!(
            "{} = \"{}\"",
            key.trim(),
            bare.replace('\\', "\\\\").replace('"', "\\\"")
        )
    };
    if message.contains("duplicate") {
        return "a key or a [section] may stand only once: delete or rename one of the two".into();
    }
    match line.split_once('=').map(|(key, value)| (key, value.trim())) {
        Some((key, _)) if key.contains(['\u{a0}', '\u{202f}']) || line.contains("=\u{a0}") => {
            "this line has a no-break space outside the quotes: delete the spaces around `=` and type them again".into()
        }
        Some((_, value)) if value.starts_with(['[', '{']) && value.contains(CURLY_QUOTES) => {
            "type straight quotes (\") in place of the curly ones".into()
        }
        Some((_, value)) if value.starts_with(['[', '{']) => "check the commas, quotes and closing brackets".into(),
        Some((key, value)) if value.starts_with(CURLY_QUOTES) || value.ends_with(CURLY_QUOTES) => {
            format!("type straight quotes in place of the curly ones: {}", retyped(key, value))
        }
        Some((_, value)) if value.starts_with(|c: char| c.is_ascii_digit() || c == '-') => {
            "write a number as 1092 or 2.24, and text in straight quotes".into()
        }
        Some((key, value)) => format!("text goes in straight quotes, on one line: {}", retyped(key, value)),
        None => match line.split_once(':') {
            Some((key, value)) => format!("type `=` in place of the colon: {}", retyped(key, value)),
            None => "each line is `key = \"text\"`, a `[section]`, or a comment that starts with `#`".into(),
        },
    }
}

pub(crate) fn unknown_key<'a>(key: &str, known: impl IntoIterator<Item = &'a str>) -> Diagnostic {
    Diagnostic::error(Code::UnknownKey, format!("unknown key `{key}`")).hint(suggest(key, known))
}

/// Serde's messages, which name Rust types, in plain words.
pub(crate) fn reword(message: &str) -> Diagnostic {
    let mut quoted = message.split('`').skip(1).step_by(2);
    let name = quoted.next().unwrap_or_default();
    if message.starts_with("unknown field") {
        return unknown_key(name, quoted);
    }
    if message.starts_with("unknown variant") {
        return Diagnostic::error(Code::BadValue, format!("`{name}` is not known here"))
            .hint(suggest(name, quoted));
    }
    if message.starts_with("missing field") {
        return Diagnostic::error(Code::MissingKey, format!("`{name}` is missing"))
            .hint(format!("add `{name} = …` here"));
    }
    let Some((found, expected)) = message.rsplit_once(", expected ") else {
        return Diagnostic::error(Code::BadValue, message).hint("correct this value");
    };
    let expected = match expected {
        "u8" => "a whole number from 0 to 255",
        "u16" | "u32" | "u64" | "usize" => "a whole number, not negative and within its limit",
        "i32" | "i64" => "a whole number within the limit of 64 bits",
        "f64" => "a number",
        "a string" => "text in straight quotes",
        "a boolean" => "true or false, without quotes",
        "a sequence" => "a list in square brackets",
        table if table == "a map" || table.starts_with("struct ") => "a table of keys and values",
        other => other,
    };
    let unquoted = if found.contains("string \"") && expected.contains("number") {
        ", without quotes"
    } else {
        ""
    };
    let found = found.split_once(": ").map_or(found, |(_, found)| found);
    let found = match found {
        "sequence" => "a list",
        "map" => "a table",
        _ => found
            .strip_prefix("string ")
            .unwrap_or_else(|| found.split('`').nth(1).unwrap_or(found)),
    };
    Diagnostic::error(Code::BadValue, format!("{found} does not fit here"))
        .hint(format!("write {expected}{unquoted}"))
}

/// The span of the value that `keys` lead to, or of the last one on the way that exists.
pub(crate) fn span_under(value: &Value<'_>, keys: &[String]) -> Span {
    let mut at = value;
    for key in keys {
        let by_index = || at.get_ref().get(key.parse::<usize>().ok()?);
        let Some(next) = at.get_ref().get(key.as_str()).or_else(by_index) else {
            break;
        };
        at = next;
    }
    at.span()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn failure(text: &str) -> String {
        TomlText::whole(&Source::new("a.toml", text))
            .parse()
            .unwrap_err()
            .to_string()
    }

    #[test]
    fn a_slip_in_quoting_gets_the_line_to_type() {
        for line in [
            "title = “Nim”",
            "title = \"Nim”",
            "title = Nim",
            "title: Nim",
            "title = « Nim »",
        ] {
            assert!(
                failure(line).ends_with("title = \"Nim\""),
                "{}",
                failure(line)
            );
        }
    }

    #[test]
    fn nesting_is_measured_before_parsing() {
        let nested = |depth| format!("a = {}1.5{}", "[".repeat(depth), "]".repeat(depth));
        assert!(
            TomlText::whole(&Source::new("a.toml", nested(100)))
                .parse()
                .is_ok()
        );
        assert!(failure(&nested(10_000)).contains("limit of 100"));
        assert!(failure(&format!("{}b = 1", "a.".repeat(10_000))).contains("limit of 100"));
    }
}

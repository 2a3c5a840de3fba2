//! Parses TOML with spans, and rewords its errors for people who do not program.

use std::marker::PhantomData;

use serde::de::{DeserializeOwned, DeserializeSeed};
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

    /// Parses the top table. Its spans are relative to this text: report them through `locate`.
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

    /// Returns a part of the text as it stands in the file, with its quotes and escapes.
    pub(crate) fn written(self, span: Span) -> &'a str {
        self.text.get(span).unwrap_or_default()
    }

    pub(crate) fn read<T: DeserializeOwned>(self, value: Value<'_>) -> Result<T, Diagnostic> {
        self.read_with(PhantomData, value)
    }

    pub(crate) fn read_with<'de, T: DeserializeSeed<'de>>(
        self,
        reader: T,
        value: Value<'de>,
    ) -> Result<T::Value, Diagnostic> {
        let whole = value.span();
        let read = reader.deserialize(ValueDeserializer::from(value));
        read.map_err(|error| self.misfit(error, whole))
    }

    fn misfit(self, error: toml::de::Error, whole: Span) -> Diagnostic {
        self.locate(reword(error.message()), error.span().unwrap_or(whole))
    }

    /// Returns an error for each key of `table` that is not `known`.
    pub(crate) fn unknown_keys(self, table: &DeTable<'_>, known: &[&str]) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        for key in table.keys() {
            let name = key.get_ref().as_ref();
            if !known.contains(&name) {
                let error = unknown_key(name, known.iter().copied());
                errors.push(self.locate(error, key.span()));
            }
        }
        errors
    }

    /// Measures the depth on the tokens, since the parser recurses and could overflow the stack.
    fn check_nesting(self) -> Result<(), Diagnostic> {
        let mut open_depths = Vec::new();
        let mut dots = 0;
        for token in toml_parser::Source::new(self.text).lex() {
            let depth = open_depths.last().copied().unwrap_or(0);
            let reached = match token.kind() {
                TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => {
                    let inner = depth + dots + 1;
                    dots = 0;
                    open_depths.push(inner);
                    inner
                }
                // The last dot may be a decimal point.
                TokenKind::Dot => {
                    dots += 1;
                    depth + dots - 1
                }
                TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                    open_depths.pop();
                    continue;
                }
                TokenKind::Comma | TokenKind::Newline => {
                    dots = 0;
                    continue;
                }
                _ => continue,
            };
            // The slack is for the keys that lead to a value, whose reader applies the exact limit.
            if reached > limits::NESTING + 8 {
                let span = token.span().start()..token.span().end();
                return Err(self.locate(limits::too_deep("this value"), span));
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

/// A TOML table whose keys are read one by one, so that all their errors are reported.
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

    /// Takes the text under `key` through `parse`, whose error is the remedy. `what` names a good value.
    pub(crate) fn take_text<T>(
        &mut self,
        key: &str,
        what: &str,
        parse: impl Fn(&str) -> Result<T, String>,
        report: &mut Vec<Diagnostic>,
    ) -> Option<T> {
        let text: Spanned<String> = self.take(key, report)?;
        report.keep(parse(text.get_ref()).map_err(|hint| {
            let error = Diagnostic::error(Code::BadValue, format!("this is not {what}")).hint(hint);
            self.toml.locate(error, text.span())
        }))
    }

    /// Takes the named entries of a section such as `[claims]`.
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
            let hint = format!("write `[{key}]` on a line, and named entries below it");
            report.push(self.toml.locate(error.hint(hint), span));
            return Vec::new();
        };
        let entries = table.into_iter().map(|(name, value)| {
            let name = Spanned::new(name.span(), name.into_inner().into_owned());
            (name, value)
        });
        entries.collect()
    }
}

pub(crate) const CURLY_QUOTES: &[char] = &[
    '“', '”', '„', '‟', '«', '»', '‘', '’', '‚', '「', '」', '＂',
];

/// Returns the hint for a line that the parser refused with `message`.
fn syntax_remedy(line: &str, message: &str) -> String {
    if message.contains("duplicate") {
        return "a key or a [section] may stand only once: delete or rename one of the two".into();
    }
    if let Some((key, value)) = line.split_once('=') {
        if key.contains(['\u{a0}', '\u{202f}']) || line.contains("=\u{a0}") {
            return "this line has a no-break space outside the quotes: \
                    delete the spaces around `=` and type them again"
                .into();
        }
        return value_remedy(key, value.trim());
    }
    if let Some((key, value)) = line.split_once(':') {
        return format!(
            "type `=` in place of the colon: {}",
            quoted_line(key, value)
        );
    }
    "each line is `key = \"text\"`, a `[section]`, or a comment that starts with `#`".into()
}

fn value_remedy(key: &str, value: &str) -> String {
    let is_nested = value.starts_with(['[', '{']);
    let mended = quoted_line(key, value);
    if is_nested && value.contains(CURLY_QUOTES) {
        "type straight quotes (\") in place of the curly ones".into()
    } else if is_nested {
        "check the commas, quotes and closing brackets".into()
    } else if value.starts_with(CURLY_QUOTES) || value.ends_with(CURLY_QUOTES) {
        format!("type straight quotes in place of the curly ones: {mended}")
    } else if value.starts_with(|c: char| c.is_ascii_digit() || c == '-') {
        "write a number as 1092 or 2.24, and text in straight quotes".into()
    } else {
        format!("text goes in straight quotes, on one line: {mended}")
    }
}

/// Returns the line `key = "value"`, with straight quotes in place of any that `value` has.
fn quoted_line(key: &str, value: &str) -> String {
    let is_quote = |c: char| CURLY_QUOTES.contains(&c) || c == '"' || c == '\'';
    let bare = value.trim_matches(|c: char| is_quote(c) || c.is_whitespace());
    let escaped = bare.replace('\\', "\\\\").replace('"', "\\\"");
    format!("{} = \"{escaped}\"", key.trim())
}

pub(crate) fn unknown_key<'a>(key: &str, known: impl IntoIterator<Item = &'a str>) -> Diagnostic {
    Diagnostic::error(Code::UnknownKey, format!("unknown key `{key}`")).hint(suggest(key, known))
}

/// Puts a message of serde's, which names Rust types, into plain words.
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
    let expected = describe_expected(expected);
    let is_quoted_number = found.contains("string \"") && expected.contains("number");
    let unquoted = if is_quoted_number {
        ", without quotes"
    } else {
        ""
    };
    let message = format!("{} does not fit here", describe_found(found));
    Diagnostic::error(Code::BadValue, message).hint(format!("write {expected}{unquoted}"))
}

fn describe_expected(expected: &str) -> &str {
    match expected {
        "u8" => "a whole number from 0 to 255",
        "u16" | "u32" | "u64" | "usize" => "a whole number, not negative and within its limit",
        "i32" | "i64" => "a whole number within the limit of 64 bits",
        "f64" => "a number",
        "a string" => "text in straight quotes",
        "a boolean" => "true or false, without quotes",
        "a sequence" => "a list in square brackets",
        table if table == "a map" || table.starts_with("struct ") => "a table of keys and values",
        other => other,
    }
}

/// Extracts the value from words such as `invalid type: string "3"`.
fn describe_found(words: &str) -> &str {
    let found = words.split_once(": ").map_or(words, |(_, found)| found);
    let in_backticks = found.split('`').nth(1);
    match found {
        "sequence" => "a list",
        "map" => "a table",
        _ => found
            .strip_prefix("string ")
            .or(in_backticks)
            .unwrap_or(found),
    }
}

/// Returns the span of the value that `keys` lead to, or of the last one on the way that exists.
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

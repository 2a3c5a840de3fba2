//! JSON as facts. serde_json only unescapes strings here: it rounds large whole numbers and drops repeated keys.

use std::borrow::Cow;

use indexmap::IndexMap;

use super::{brief, number};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::source::{Source, Span};
use crate::base::text::composed;
use crate::facts::Fact;
use crate::files::toml_text::CURLY_QUOTES;

pub(super) fn parse(source: &Source) -> Result<Fact, Diagnostic> {
    let empty = (Fact::List([].into()), Fact::table(IndexMap::new()));
    let mut parser = Parser {
        source,
        text: source.text(),
        at: 0,
        empty_list: empty.0,
        empty_table: empty.1,
    };
    let fact = parser.value(0)?;
    match parser.peek() {
        None => Ok(fact),
        Some(_) => Err(parser.unexpected(
            "the end",
            "there must be one value only: put several in a list, [a, b]",
        )),
    }
}

struct Parser<'a> {
    source: &'a Source,
    text: &'a str,
    at: usize,
    /// Shared, or three bytes of input would take a hundred of memory.
    empty_list: Fact,
    empty_table: Fact,
}

impl<'a> Parser<'a> {
    /// The next byte after any white space.
    fn peek(&mut self) -> Option<u8> {
        let bytes = self.text.as_bytes();
        while matches!(bytes.get(self.at), Some(b' ' | b'\t' | b'\n' | b'\r')) {
            self.at += 1;
        }
        bytes.get(self.at).copied()
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    fn value(&mut self, depth: usize) -> Result<Fact, Diagnostic> {
        match self.peek() {
            Some(b'[' | b'{') if depth == limits::NESTING => {
                Err(limits::too_deep("this value").at(self.source, self.at..self.at + 1))
            }
            Some(b'[') => self.list(depth + 1),
            Some(b'{') => self.table(depth + 1),
            Some(b'"') => Ok(self.string()?.as_ref().into()),
            _ => self.scalar(),
        }
    }

    fn list(&mut self, depth: usize) -> Result<Fact, Diagnostic> {
        self.at += 1;
        if self.eat(b']') {
            return Ok(self.empty_list.clone());
        }
        let mut items = vec![self.value(depth)?];
        while self.goes_on(b']')? {
            items.push(self.value(depth)?);
        }
        Ok(Fact::List(items.into()))
    }

    fn table(&mut self, depth: usize) -> Result<Fact, Diagnostic> {
        self.at += 1;
        if self.eat(b'}') {
            return Ok(self.empty_table.clone());
        }
        let mut entries = IndexMap::new();
        loop {
            if self.peek() != Some(b'"') {
                return Err(self.unexpected(
                    "a key",
                    "a key goes in straight double quotes, and a decimal has a point",
                ));
            }
            let start = self.at;
            let key = self.string()?;
            if entries.contains_key(key.as_ref()) {
                return Err(Diagnostic::error(
                    Code::Data,
                    format!("the key `{}` stands twice", brief(&key)),
                )
                .at(self.source, start..self.at)
                .hint("delete or rename one of the two"));
            }
            if !self.eat(b':') {
                return Err(self.unexpected("`:`", "put a colon between a key and its value"));
            }
            entries.insert(key.into_owned(), self.value(depth)?);
            if !self.goes_on(b'}')? {
                entries.shrink_to_fit();
                return Ok(Fact::table(entries));
            }
        }
    }

    /// Takes the comma or the closing bracket after an item.
    fn goes_on(&mut self, close: u8) -> Result<bool, Diagnostic> {
        if self.eat(close) {
            return Ok(false);
        }
        if !self.eat(b',') {
            let expected = format!("`,` or `{}`", char::from(close));
            return Err(self.unexpected(
                &expected,
                "look for a missing comma, quote or bracket before this",
            ));
        }
        let comma = self.at - 1;
        if self.peek() == Some(close) {
            return Err(self
                .invalid("a comma follows the last item", comma..comma + 1)
                .hint("delete this comma"));
        }
        Ok(true)
    }

    fn string(&mut self) -> Result<Cow<'a, str>, Diagnostic> {
        let (start, bytes) = (self.at, self.text.as_bytes());
        let (mut end, mut has_escapes) = (start + 1, false);
        loop {
            match bytes.get(end) {
                Some(b'"') => break,
                Some(b'\\') => (end, has_escapes) = (end + 2, true),
                None | Some(b'\n') => {
                    let open =
                        self.invalid("this text has no closing quote on its line", start..end);
                    return Err(open.hint("add the quote; a line break inside text is written \\n"));
                }
                Some(..b' ') => {
                    let control = self.invalid(
                        "this text holds a tab or another control character",
                        end..end + 1,
                    );
                    return Err(control.hint("delete it, or write it as an escape such as \\t"));
                }
                Some(_) => end += 1,
            }
        }
        self.at = end + 1;
        if !has_escapes {
            return Ok(Cow::Borrowed(&self.text[start + 1..end]));
        }
        let unescaped: String = serde_json::from_str(&self.text[start..=end]).map_err(|error| {
            let at = start + error.column().saturating_sub(1);
            self.invalid("this escape is unknown or incomplete", at..at + 1)
                .hint("write a backslash as \\\\, and any other character as itself")
        })?;
        // Pages name facts with composed accents.
        Ok(Cow::Owned(composed(&unescaped).into_owned()))
    }

    fn word(&self) -> &'a str {
        let rest = &self.text[self.at..];
        &rest[..rest
            .bytes()
            .take_while(|byte| byte.is_ascii_alphanumeric() || b"+-._".contains(byte))
            .count()]
    }

    fn scalar(&mut self) -> Result<Fact, Diagnostic> {
        let word = self.word();
        let fact = match word {
            "null" => Ok(Fact::Null),
            "true" | "false" => Ok(Fact::Bool(word == "true")),
            _ if is_whole(word) => number::whole(word, 10),
            _ if is_float(word) => number::float(word),
            _ if number::is_not_finite(word) => Err(number::not_finite(word)),
            _ => return Err(self.unexpected("a value", value_remedy(word))),
        };
        self.at += word.len();
        fact.map_err(|error| error.at(self.source, self.at - word.len()..self.at))
    }

    fn invalid(&self, why: &str, span: Span) -> Diagnostic {
        Diagnostic::error(Code::Syntax, format!("this is not valid JSON: {why}"))
            .at(self.source, span)
    }

    fn unexpected(&self, expected: &str, remedy: &str) -> Diagnostic {
        let Some(next) = self.text[self.at..].chars().next() else {
            let end = self.text.trim_end().len();
            let remedy = if end == 0 {
                "write a table such as {\"count\": 3}"
            } else {
                "it is cut short: complete it"
            };
            return self
                .invalid(&format!("it ends where {expected} should be"), end..end)
                .hint(remedy);
        };
        let remedy = match next {
            '`' => "delete the lines of backticks around the JSON",
            '/' | '#' => "JSON has no comments: delete this one",
            _ if next == '\'' || CURLY_QUOTES.contains(&next) => {
                "type straight double quotes (\") in place of these"
            }
            _ if next.is_whitespace() => {
                "this is a special kind of space: delete it and type a plain one"
            }
            _ => remedy,
        };
        let word = self.word();
        let found = match word {
            "" if next.is_control() || next.is_whitespace() => next.escape_unicode().to_string(),
            "" => next.to_string(),
            _ => brief(word),
        };
        self.invalid(
            &format!("`{found}` stands where {expected} should be"),
            self.at..self.at + word.len().max(1),
        )
        .hint(remedy)
    }
}

fn value_remedy(word: &str) -> &'static str {
    match word {
        "True" | "False" | "TRUE" | "FALSE" | "None" | "NULL" | "undefined" => {
            "write true, false or null"
        }
        _ if word.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c)) => {
            "write a number as 1092, -0.5 or 1e6, and a date or a code in double quotes"
        }
        _ => "write a number, text in double quotes, true, false, null, a [list] or a {table}",
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_whole(word: &str) -> bool {
    let digits = word.strip_prefix('-').unwrap_or(word);
    is_digits(digits) && (digits == "0" || !digits.starts_with('0'))
}

fn is_float(word: &str) -> bool {
    let (mantissa, exponent) = word.split_once(['e', 'E']).unwrap_or((word, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    is_whole(whole)
        && is_digits(fraction)
        && is_digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent))
}

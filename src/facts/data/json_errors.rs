//! Gives serde_json's errors a span and a remedy.

use super::{brief, number};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::{Source, Span};
use crate::files::toml_text::CURLY_QUOTES;

/// Rewords a syntax error. `token` is the last one that the parser began to read.
pub(super) fn explain(error: &serde_json::Error, source: &Source, token: Span) -> Diagnostic {
    let (text, message) = (source.text(), error.to_string());
    let reason = message.split(" at line ").next().unwrap_or_default();
    let lines_before = text.split_inclusive('\n').take(error.line() - 1);
    let after = lines_before.map(str::len).sum::<usize>() + error.column();
    let mut at = text.floor_char_boundary(after.saturating_sub(1));

    let word = &text[token.clone()];
    let is_word = word.bytes().next().is_some_and(is_word_byte) && token.start <= at;
    let remedy = if is_word && serde_json::from_str::<serde_json::Value>(word).is_err() {
        let is_huge = reason == "number out of range" && word.parse::<f64>().is_ok();
        if (is_huge || number::is_not_finite(word))
            && let Err(failure) = number::decimal(word)
        {
            return failure.at(source, token);
        }
        at = token.start;
        value_remedy(word)
    } else if error.is_eof() {
        at = text.trim_end().len();
        match at {
            0 => "write a table such as {\"count\": 3}",
            _ => "it is cut short: complete it",
        }
    } else if reason == "trailing comma" {
        at = text[..at].rfind(',').unwrap_or(at);
        "delete this comma"
    } else {
        remedy(reason, text[at..].chars().next().unwrap_or_default())
    };
    let length = text[at..]
        .bytes()
        .take_while(|&byte| is_word_byte(byte))
        .count();
    let found = match &text[at..at + length] {
        "" => String::new(),
        word => format!(", at `{}`", brief(word)),
    };
    let message = format!("this is not valid JSON: {reason}{found}");
    Diagnostic::error(Code::Syntax, message)
        .at(source, at..at + length.max(1))
        .hint(remedy)
}

fn remedy(reason: &str, found: char) -> &'static str {
    let is_control = reason.starts_with("control character");
    match (reason, found) {
        (_, '\n') if is_control => "add the closing quote; a line break inside text is written \\n",
        _ if is_control => "delete it, or write it as an escape such as \\t",
        _ if reason.contains("escape") || reason.contains("unicode") => {
            "this escape is unknown or incomplete: write a backslash as \\\\, and any other character as itself"
        }
        (_, '`') => "delete the lines of backticks around the JSON",
        (_, '/' | '#') => "JSON has no comments: delete this one",
        _ if found == '\'' || CURLY_QUOTES.contains(&found) => {
            "type straight double quotes (\") in place of these"
        }
        _ if found.is_whitespace() => {
            "this is a special kind of space: delete it and type a plain one"
        }
        ("key must be a string", _) => {
            "a key goes in straight double quotes, and a decimal has a point"
        }
        ("expected `:`", _) => "put a colon between a key and its value",
        ("trailing characters", _) => "there must be one value only: put several in a list, [a, b]",
        _ if reason.starts_with("expected `,`") => {
            "look for a missing comma, quote or bracket before this"
        }
        _ => value_remedy(""),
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

/// Returns the span of the first key, scalar or opening bracket at or after `from`.
pub(super) fn next_token(text: &str, from: usize) -> Span {
    let bytes = text.as_bytes();
    let is_between = |byte: &&u8| b" \t\n\r,:]}".contains(byte);
    let start = from + bytes[from..].iter().take_while(is_between).count();
    let length = match &bytes[start..] {
        [b'[' | b'{', ..] => 1,
        string @ [b'"', ..] => {
            let mut end = 1;
            while end < string.len() && string[end] != b'"' {
                end += if string[end] == b'\\' { 2 } else { 1 };
            }
            string.len().min(end + 1)
        }
        rest => rest.iter().take_while(|&&byte| is_word_byte(byte)).count(),
    };
    start..start + length
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"+-._".contains(&byte)
}

//! Splits an expression into tokens.

use super::fault::{At, Fault, error};
use crate::base::diagnostic::{Diagnostic, lookalike};
use crate::base::source::Span;
use crate::facts::past_64_bits;

#[derive(Clone, PartialEq)]
pub(super) enum Token<'a> {
    /// A whole number without its sign. It is unsigned because -9223372036854775808 fits an `i64`
    /// only with its minus.
    Whole(u64),
    Fraction(f64),
    Text(String),
    Name(&'a str),
    Symbol(&'static str),
    End,
}

/// Longer symbols come first, so that `<=` is not read as `<`.
const SYMBOLS: [&str; 24] = [
    "==", "!=", "<=", ">=", "&&", "||", "<", ">", "!", "+", "-", "*", "/", "%", "?", ":", ".", ",",
    "(", ")", "[", "]", "{", "}",
];

/// Returns the first token at or after the byte `from`.
pub(super) fn token_at(text: &str, from: usize) -> Result<(Token<'_>, Span), Fault> {
    let rest = skip_blanks(&text[from..]);
    let start = text.len() - rest.len();
    let is_digit = |c: char| c.is_ascii_digit();
    let unprefixed = rest.strip_prefix(['r', 'R']).unwrap_or(rest);
    let (token, length) = if rest.is_empty() {
        (Token::End, 0)
    } else if rest.strip_prefix('.').unwrap_or(rest).starts_with(is_digit) {
        number(rest).at(&(start..start + leading(rest, is_name_character)))?
    } else if unprefixed.starts_with(['"', '\'']) {
        quoted(rest).at(&(start..text.len()))?
    } else if rest.starts_with(is_name_character) {
        let length = leading(rest, is_name_character);
        (Token::Name(&rest[..length]), length)
    } else if let Some(symbol) = SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)) {
        (Token::Symbol(symbol), symbol.len())
    } else {
        return Err(unreadable(
            text,
            &(start..text.ceil_char_boundary(start + 1)),
        ));
    };
    Ok((token, start..start + length))
}

/// Returns the error for a token that cannot stand at `span`.
pub(super) fn unreadable(text: &str, span: &Span) -> Fault {
    let line = text[span.start..].lines().next().unwrap_or_default();
    let rest: String = line.chars().take(24).collect();
    let place = if rest.is_empty() {
        "at its end".into()
    } else {
        format!("at `{rest}`")
    };
    let hint = lookalike(line).unwrap_or(
        "compare with `==`, join with `&&` and `||`, index with `list[0]`, raise with `pow(a, b)`, and close every bracket",
    );
    let message = format!("this expression cannot be read {place}");
    Fault::new(error(message, hint), span)
}

fn skip_blanks(mut text: &str) -> &str {
    loop {
        text = text.trim_ascii_start();
        let Some(comment) = text.strip_prefix("//") else {
            return text;
        };
        text = &comment[leading(comment, |c| c != '\n')..];
    }
}

fn is_name_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Returns the length of the longest start of `text` whose characters all pass `test`.
fn leading(text: &str, test: impl Fn(char) -> bool) -> usize {
    text.find(|c| !test(c)).unwrap_or(text.len())
}

fn number(text: &str) -> Result<(Token<'_>, usize), Diagnostic> {
    let digits_from = |at: usize| leading(&text[at..], |c| c.is_ascii_digit());
    let whole = |digits: Span, radix| {
        let value = u64::from_str_radix(&text[digits.clone()], radix)
            .map_err(|_| past_64_bits(&&text[..digits.end]))?;
        let suffix = usize::from(text[digits.end..].starts_with(['u', 'U']));
        Ok((Token::Whole(value), digits.end + suffix))
    };
    if let Some(hexadecimal) = text.strip_prefix("0x").or(text.strip_prefix("0X"))
        && let length @ 1.. = leading(hexadecimal, |c| c.is_ascii_hexdigit())
    {
        return whole(2..2 + length, 16);
    }
    let whole_length = digits_from(0);
    let mut end = whole_length;
    if text[end..].starts_with('.') && digits_from(end + 1) > 0 {
        end += 1 + digits_from(end + 1);
    }
    if text[end..].starts_with(['e', 'E']) {
        let exponent = end + 1 + usize::from(text[end + 1..].starts_with(['+', '-']));
        if digits_from(exponent) > 0 {
            end = exponent + digits_from(exponent);
        }
    }
    if end == whole_length {
        return whole(0..end, 10);
    }
    match text[..end].parse::<f64>() {
        Ok(fraction) if fraction.is_finite() => Ok((Token::Fraction(fraction), end)),
        _ => Err(error(
            format!("{} is not a finite number", &text[..end]),
            "numbers go up to about 1e308",
        )),
    }
}

/// Reads text in single, double or tripled quotes. After an `r`, a backslash is itself.
fn quoted(text: &str) -> Result<(Token<'_>, usize), Diagnostic> {
    let is_raw = text.starts_with(['r', 'R']);
    let opened = &text[usize::from(is_raw)..];
    let is_tripled = opened.starts_with("'''") || opened.starts_with("\"\"\"");
    let (quote, mut rest) = opened.split_at(if is_tripled { 3 } else { 1 });
    let mut content = String::new();
    while !rest.starts_with(quote) {
        let next = rest.chars().next().filter(|c| is_tripled || *c != '\n');
        let (character, length) = match next {
            Some('\\') if !is_raw => escape(rest).ok_or_else(|| unknown_escape(rest))?,
            Some(character) => (character, character.len_utf8()),
            None => {
                let hint = lookalike(text).map_or(format!("end it with {quote}"), str::to_owned);
                return Err(error("this text has no closing quote", hint));
            }
        };
        content.push(character);
        rest = &rest[length..];
    }
    Ok((Token::Text(content), text.len() - rest.len() + quote.len()))
}

/// Returns the character that the escape at the start of `text` stands for, and the escape's length.
fn escape(text: &str) -> Option<(char, usize)> {
    let by_code = |digits: Span, radix| {
        let end = digits.end;
        let digits = text.get(digits).filter(|digits| !digits.starts_with('+'))?;
        let code = u32::from_str_radix(digits, radix).ok()?;
        Some((char::from_u32(code)?, end))
    };
    let character = match text.chars().nth(1)? {
        'x' | 'X' => return by_code(2..4, 16),
        'u' => return by_code(2..6, 16),
        'U' => return by_code(2..10, 16),
        '0'..='3' => return by_code(1..4, 8),
        'a' => '\x07',
        'b' => '\x08',
        'f' => '\x0c',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'v' => '\x0b',
        itself @ ('\\' | '\'' | '"' | '`' | '?') => itself,
        _ => return None,
    };
    Some((character, 2))
}

fn unknown_escape(text: &str) -> Diagnostic {
    let written: String = text.chars().take(2).collect();
    error(
        format!("this text has the unknown escape `{written}`"),
        r"put an r before the opening quote to keep backslashes as they are: r'\d+'",
    )
}

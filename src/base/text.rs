//! Scanning, escaping and normalising text.

use std::borrow::Cow;

use icu_normalizer::ComposingNormalizerBorrowed;

/// Tells whether any byte passes `test`. The loop has no early exit, so it is vectorised, and
/// faster than `any` on a text without a match.
#[inline]
pub(crate) fn has_byte(text: &str, test: impl Fn(u8) -> bool) -> bool {
    text.bytes().fold(false, |any, byte| any | test(byte))
}

/// Returns a table that tells for each byte whether it is one of `bytes`.
pub(crate) const fn byte_set(mut bytes: &[u8]) -> [bool; 256] {
    let mut set = [false; 256];
    while let [byte, rest @ ..] = bytes {
        set[*byte as usize] = true;
        bytes = rest;
    }
    set
}

/// Makes text safe as content and in a double-quoted attribute, in HTML and XML alike.
pub(crate) fn escape(text: &str) -> Cow<'_, str> {
    let is_control = |byte: u8| byte.is_ascii_control() & !matches!(byte, b'\n' | b'\t');
    let is_special = |byte: u8| matches!(byte, b'&' | b'<' | b'>' | b'"') | is_control(byte);
    if !has_byte(text, is_special) {
        return Cow::Borrowed(text);
    }
    let (mut escaped, mut rest) = (String::with_capacity(text.len() + 16), text);
    while let Some(at) = rest.bytes().position(is_special) {
        escaped += &rest[..at];
        escaped += match rest.as_bytes()[at] {
            b'&' => "&amp;",
            b'<' => "&lt;",
            b'>' => "&gt;",
            b'"' => "&quot;",
            _ => "\u{fffd}",
        };
        rest = &rest[at + 1..];
    }
    Cow::Owned(escaped + rest)
}

/// Returns the text in Unicode's normal form C.
pub(crate) fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        Cow::Borrowed(text)
    } else {
        ComposingNormalizerBorrowed::new_nfc().normalize(text)
    }
}

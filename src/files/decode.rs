//! Decodes a file's bytes into text with composed accents and `\n` line ends.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Source;
use crate::base::text::composed;

/// Decodes UTF-8, or UTF-16 that has a byte order mark. `path` names the file in messages.
pub(crate) fn decode(path: &str, bytes: Vec<u8>) -> Result<Source, Diagnostic> {
    decode_as(path, bytes, UTF_8)
}

/// Decodes `encoding`, unless a byte order mark names another.
pub(super) fn decode_as(
    path: &str,
    bytes: Vec<u8>,
    encoding: &'static Encoding,
) -> Result<Source, Diagnostic> {
    let (text, _, is_malformed) = encoding.decode(&bytes);
    let text = text.trim_start_matches('\u{feff}').to_owned();
    drop(bytes);
    let text = normalise(text);

    // UTF-16 without its mark can be valid UTF-8, but it is full of zero bytes.
    let fault = if is_malformed {
        text.find(['\0', char::REPLACEMENT_CHARACTER])
    } else {
        text.find('\0')
    };
    if let Some(at) = fault {
        let readable = Source::new(path, text.replace('\0', " "));
        let message = format!("this file is not {}", encoding.name());
        return Err(Diagnostic::error(Code::Encoding, message)
            .at(&readable, at..at + 1)
            .hint("open the file in your editor, choose “Save As” and pick the encoding UTF-8"));
    }

    let source = Source::new(path, text);
    if let Some(at) = conflict_marker(source.text()) {
        let remedy = "keep the version you want and delete the lines with `<<<<<<<`, `=======` and `>>>>>>>`";
        return Err(
            Diagnostic::error(Code::Conflict, "this file still has git conflict markers")
                .at(&source, at..at + 7)
                .hint(remedy),
        );
    }
    Ok(source)
}

/// Composes accents, and ends every line with `\n`.
fn normalise(mut text: String) -> String {
    if text.contains('\r') {
        // CR CR LF is what a CRLF file becomes when a tool converts it a second time.
        text = text
            .replace("\r\r\n", "\n")
            .replace("\r\n", "\n")
            .replace('\r', "\n");
    }
    if let Cow::Owned(changed) = composed(&text) {
        text = changed;
    }
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text
}

/// Finds a git conflict marker at the start of a line.
/// `>>>>>>>` alone is also seven nested quotes, so it counts only below a `=======`.
fn conflict_marker(text: &str) -> Option<usize> {
    let starting_a_line = |marker: &str| {
        memchr::memmem::find_iter(text.as_bytes(), marker)
            .find(|&at| at == 0 || text.as_bytes()[at - 1] == b'\n')
    };
    starting_a_line("<<<<<<< ")
        .or_else(|| starting_a_line(">>>>>>> ").filter(|&at| text[..at].contains("\n=======\n")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let clean = "é й\n\nb\n";
        let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
            "\u{feff}é й\r\n\r\nb"
                .encode_utf16()
                .flat_map(to_bytes)
                .collect()
        };
        let saved: [Vec<u8>; 6] = [
            "\u{feff}é й\n\nb\n".into(),
            "é й\r\rb\r".into(),
            "é й\r\r\n\r\r\nb".into(),
            "e\u{301} и\u{306}\n\nb".into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ];
        for bytes in saved {
            assert_eq!(decode("a.md", bytes).unwrap().text(), clean);
        }
    }

    #[test]
    fn a_legacy_encoding_is_refused_at_its_first_bad_line() {
        let bytes = encoding_rs::WINDOWS_1251
            .encode("title\r\n\r\nПравило Бутона")
            .0
            .into_owned();
        let message = decode("a.md", bytes).unwrap_err().to_string();
        assert!(
            message.starts_with("a.md:3:1: error: this file is not UTF-8\n  help: open the file"),
            "{message}"
        );
    }

    #[test]
    fn conflict_markers_are_refused_but_deep_quotes_are_not() {
        assert!(
            decode("a.md", "a\n<<<<<<< HEAD\nb\n".into())
                .unwrap_err()
                .to_string()
                .starts_with("a.md:2:1")
        );
        assert!(decode("a.md", "a\n=======\nb\n>>>>>>> main\n".into()).is_err());
        assert!(decode("a.md", ">>>>>>> quoted\n".into()).is_ok());
    }
}

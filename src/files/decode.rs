//! Decodes a file's bytes into text with composed accents and `\n` line ends.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::{Source, Span};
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
    as_prose(as_written(path, bytes, encoding)?)
}

/// Changes nothing but the ends of the lines, as a listing needs.
pub(super) fn as_written(
    path: &str,
    bytes: Vec<u8>,
    encoding: &'static Encoding,
) -> Result<Source, Diagnostic> {
    let (text, _, is_malformed) = encoding.decode(&bytes);
    let mut text = text.trim_start_matches('\u{feff}').to_owned();
    drop(bytes);
    if text.contains('\r') {
        // CR CR LF is what a CRLF file becomes when a tool converts it a second time.
        text = text
            .replace("\r\r\n", "\n")
            .replace("\r\n", "\n")
            .replace('\r', "\n");
    }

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
    Ok(Source::new(path, text))
}

/// Composes accents, ends the last line, and refuses conflict markers. A page may show those in a code block.
pub(crate) fn as_prose(file: Source) -> Result<Source, Diagnostic> {
    let (path, mut text) = file.into_parts();
    if let Cow::Owned(changed) = composed(&text) {
        text = changed;
    }
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    let source = Source::new(path, text);
    let text = source.text();
    let mut marker = conflict_marker(text);
    if marker.is_some() && super::strip_ending(source.path(), &["md", "markdown"]).is_some() {
        let is_marker = |at: &usize| {
            ["<<<<<<< ", ">>>>>>> "]
                .iter()
                .any(|it| text[*at..].starts_with(it))
        };
        marker = unfenced_lines(text).map(|line| line.start).find(is_marker);
    }
    if let Some(at) = marker {
        let remedy = "keep the version you want and delete the lines with `<<<<<<<`, `=======` and `>>>>>>>`";
        return Err(
            Diagnostic::error(Code::Conflict, "this file still has git conflict markers")
                .at(&source, at..at + 7)
                .hint(remedy),
        );
    }
    Ok(source)
}

/// Returns the lines of Markdown that lie outside its code fences, for a reader that needs no more of its structure.
pub(crate) fn unfenced_lines(text: &str) -> impl Iterator<Item = Span> {
    let (mut end, mut open) = (0, "");
    text.split_inclusive('\n').filter_map(move |line| {
        end += line.len();
        let rest = line.trim().trim_start_matches(['`', '~']);
        let fence = &line.trim()[..line.trim().len() - rest.len()];
        if open.is_empty() && (fence.len() < 3 || rest.contains('`')) {
            return Some(end - line.len()..end);
        } else if open.is_empty() {
            open = fence;
        } else if fence.starts_with(open) && rest.is_empty() {
            open = "";
        }
        None
    })
}

/// Finds a git conflict marker at the start of a line.
/// `>>>>>>>` alone is also seven nested quotes, so it counts only below a `=======`.
pub(crate) fn conflict_marker(text: &str) -> Option<usize> {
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

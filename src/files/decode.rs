//! The one way from a file's bytes to its text: UTF-8, composed accents, `\n` line ends.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1251, WINDOWS_1252};

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Source;
use crate::base::text::composed;

const SAVE_AGAIN: &str =
    "open the file in your editor, choose “Save As” and pick the encoding UTF-8";

pub(crate) fn decode(path: &str, bytes: Vec<u8>) -> Result<Source, Diagnostic> {
    let mut text = match Encoding::for_bom(&bytes) {
        Some((encoding, mark)) if encoding != UTF_8 => encoding
            .decode_without_bom_handling_and_without_replacement(&bytes[mark..])
            .map(Cow::into_owned)
            .ok_or_else(|| not_utf8(path, "", 0, "damaged UTF-16"))?,
        _ => String::from_utf8(bytes).map_err(|error| {
            let bytes = error.as_bytes();
            not_utf8(
                path,
                &String::from_utf8_lossy(bytes),
                error.utf8_error().valid_up_to(),
                likely_encoding(bytes),
            )
        })?,
    };
    if let Some(at) = text.find('\0') {
        return Err(not_utf8(
            path,
            &text.replace('\0', " "),
            at,
            "UTF-16 without its mark, or not text at all",
        ));
    }
    if text.starts_with('\u{feff}') {
        text = text.trim_start_matches('\u{feff}').to_owned();
    }
    if text.contains('\r') {
        text = unix_line_ends(&text);
    }
    if let Cow::Owned(normalised) = composed(&text) {
        text = normalised;
    }
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    let source = Source::new(path, text);
    match conflict_marker(source.text()) {
        None => Ok(source),
        Some(at) => Err(Diagnostic::error(Code::Conflict, "this file still has git conflict markers")
            .at(&source, at..at + 7)
            .hint("keep the version you want and delete the lines with `<<<<<<<`, `=======` and `>>>>>>>`")),
    }
}

fn unix_line_ends(text: &str) -> String {
    // CR CR LF is what a CRLF file becomes when a tool converts it a second time.
    text.replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

fn not_utf8(path: &str, readable: &str, at: usize, likely: &str) -> Diagnostic {
    let at = unix_line_ends(&readable[..at]).len();
    Diagnostic::error(
        Code::Encoding,
        format!("this file is not UTF-8; it is probably {likely}"),
    )
    .at(&Source::new(path, unix_line_ends(readable)), at..at + 1)
    .hint(SAVE_AGAIN)
}

fn likely_encoding(bytes: &[u8]) -> &'static str {
    if bytes.contains(&0) {
        return "UTF-16 without its mark";
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(1 << 16)], false);
    match detector.guess(None, Utf8Detection::Deny) {
        // The detector takes short Russian for Hebrew, which has no letters in this range.
        guess
            if guess == encoding_rs::WINDOWS_1255
                && bytes.iter().any(|byte| (0xC0..0xE0).contains(byte)) =>
        {
            WINDOWS_1251.name()
        }
        guess if guess == WINDOWS_1252 => "windows-1252 (Latin-1)",
        guess => guess.name(),
    }
}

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
    fn a_legacy_encoding_is_named_at_its_first_bad_line() {
        let bytes = WINDOWS_1251
            .encode("title\r\n\r\nПравило Бутона")
            .0
            .into_owned();
        let message = decode("a.md", bytes).unwrap_err().to_string();
        assert!(
            message.starts_with(
                "a.md:3:1: error: this file is not UTF-8; it is probably windows-1251"
            ),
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

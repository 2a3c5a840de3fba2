//! Writes what was really printed into a page, and changes no other byte of its file.

use std::ops::Range;
use std::sync::Arc;

use super::transcript::{continuation, is_command, is_powershell};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::ordering::Order as _;
use crate::base::source::Source;
use crate::document::Braces;
use crate::files::decode;

/// New lines for a stretch of a file.
pub(crate) struct Mend {
    pub source: Arc<Source>,
    /// The lines to replace, counted from 0.
    pub(super) replaced: Range<usize>,
    pub(super) lines: Vec<NewLine>,
}

pub(super) enum NewLine {
    /// The file's own line of this number.
    Kept(usize),
    Text(String),
}

/// Returns the status that a line such as `[exit 1]` states.
pub(super) fn stated_status(line: &str) -> Option<i32> {
    line.strip_prefix("[exit ")?.strip_suffix(']')?.parse().ok()
}

/// Spells a printed line so that it is read back as output. An empty `[..]` keeps `$ rm x` from becoming a command.
pub(super) fn as_output(line: &str, is_first: bool) -> String {
    let marks = ["```", "~~~", "--8<--", "<<<<<<<", ">>>>>>>"];
    let is_misread = is_command(line)
        || is_powershell(line)
        || is_first && continuation(line).is_some()
        || line == "..."
        || stated_status(line).is_some()
        || marks.iter().any(|mark| line.trim_start().starts_with(mark));
    let has_braces = line.contains("{{#") || !Braces::all_in(line).is_empty();
    let line = if has_braces {
        line.replace("{{", "{[..]{")
    } else {
        line.to_owned()
    };
    if is_misread {
        format!("[..]{line}")
    } else {
        line
    }
}

/// Returns the bytes of a file after its `mends`, of which there is at least one. `saved` is the file as it is now.
pub(crate) fn mended(saved: Vec<u8>, mends: &[&Mend]) -> Result<String, Diagnostic> {
    let source = &mends[0].source;
    let refusal = |why: &str, hint: &str| {
        let message = format!("this file was not updated, since {why}");
        Diagnostic::error(Code::Run, message)
            .in_file(source.path())
            .hint(hint)
    };
    if decode(source.path(), saved.clone())?.text() != source.text() {
        return Err(refusal(
            "its text is not the one that was run",
            "run the command again",
        ));
    }
    let saved = String::from_utf8(saved).unwrap_or_default();
    let lines = Vec::from_iter(saved.split_inclusive('\n'));
    if lines.len() != source.text().lines().count() {
        return Err(refusal(
            "of the way it is saved",
            "save it as UTF-8, with LF or CRLF line ends",
        ));
    }
    let mut mends = mends.to_vec();
    // Two pages may include the same block.
    mends.order_by_key(|mend| mend.replaced.start);
    mends.dedup_by_key(|mend| mend.replaced.start);
    let (mut text, mut copied) = (String::new(), 0);
    for mend in mends {
        text.extend(lines[copied..mend.replaced.start].iter().copied());
        let line_end = if text.ends_with("\r\n") { "\r\n" } else { "\n" };
        for line in &mend.lines {
            if !text.ends_with('\n') {
                text += line_end;
            }
            match line {
                NewLine::Kept(number) => text += lines[*number],
                NewLine::Text(line) => text.extend([line.as_str(), line_end]),
            }
        }
        copied = mend.replaced.end;
    }
    text.extend(lines[copied..].iter().copied());
    if text.len() as u64 > limits::TEXT_BYTES {
        return Err(refusal(
            "it would pass the limit for a page",
            "write `...` for most of the output",
        ));
    }
    Ok(text)
}

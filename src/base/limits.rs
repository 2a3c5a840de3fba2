//! Limits that several parts share. Any other limit stands beside its code, and its name starts with `MAX_`.
//!
//! `tests/manual.rs` fails unless the manual gives each of them. A bound that users never meet, such as the size of
//! a cache, has another name.

use crate::base::diagnostic::{Code, Diagnostic};

/// The largest size of a Markdown, settings or template file.
pub(crate) const TEXT_BYTES: u64 = 8 << 20;
/// The largest size of a data file or of a command's output.
pub(crate) const DATA_BYTES: u64 = 64 << 20;
/// The most that one block which runs may print.
pub(crate) const BLOCK_OUTPUT_BYTES: usize = 16 << 20;
/// The largest size of a diagram's source.
pub(crate) const DIAGRAM_BYTES: usize = 64 << 10;
/// The most levels of nesting in Markdown, formulas, data, trees and expressions.
pub(crate) const NESTING: usize = 100;

/// Refuses a file of `size` bytes that is past its `limit`.
pub(crate) fn check_size(path: &str, size: u64, limit: u64) -> Result<(), Diagnostic> {
    if size <= limit {
        return Ok(());
    }
    let message = format!("this file is larger than the limit of {} MiB", limit >> 20);
    let error = Diagnostic::error(Code::Limit, message).in_file(path);
    Err(error.hint("split it into smaller files"))
}

/// Returns the error for passing `NESTING`. `what` is its subject, such as "this formula".
pub(crate) fn too_deep(what: &str) -> Diagnostic {
    Diagnostic::error(
        Code::Limit,
        format!("{what} is nested deeper than the limit of {NESTING} levels"),
    )
    .hint("flatten it, or split it into parts")
}

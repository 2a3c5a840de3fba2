//! What every other layer builds on.
//!
//! A `source::Source` is a file's text, and a `diagnostic::Diagnostic` is an error or a warning
//! with a `code` and a place in a source: `Diagnostic::error(Code::Syntax, "…").at(&source, 4..9)`
//! prints as `a.md:1:5: error: …`. The rest are small tools: `limits`, `progress`, `parallel` work,
//! `ordering`, escaping `text`, `url`s, `colour`s, reading `html_events`, and the `digest` and `dependency`
//! that the preview's cache uses.

mod code;
pub(crate) mod colour;
pub(crate) mod dependency;
pub(crate) mod diagnostic;
pub(crate) mod digest;
pub(crate) mod html_events;
pub(crate) mod limits;
pub(crate) mod ordering;
pub(crate) mod parallel;
pub(crate) mod progress;
pub(crate) mod source;
pub(crate) mod text;
pub(crate) mod url;

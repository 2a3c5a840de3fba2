//! What every other layer builds on: source text, diagnostics, limits and progress.

mod code;
pub(crate) mod dependency;
pub(crate) mod diagnostic;
pub(crate) mod digest;
pub(crate) mod html_events;
pub(crate) mod limits;
pub(crate) mod progress;
pub(crate) mod source;
pub(crate) mod text;
pub(crate) mod url;

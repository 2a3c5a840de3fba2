//! Finds where an error in an expression stands in the module's file.

use toml::Spanned;

use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::facts::Fault;
use crate::files::toml_text::TomlText;

pub(super) fn locate(toml: TomlText<'_>, expression: &Spanned<String>, fault: Fault) -> Diagnostic {
    toml.locate(fault.diagnostic, span_of(toml, expression, fault.span))
}

/// Returns where the `part` of an expression stands in the file.
pub(super) fn span_of(toml: TomlText<'_>, expression: &Spanned<String>, part: Span) -> Span {
    let quoted = expression.span();
    match find(toml.written(quoted.clone()), expression.get_ref(), part) {
        Some(found) => quoted.start + found.start..quoted.start + found.end,
        None => quoted,
    }
}

/// Finds the part `span` of `text` in `written`, which is `text` with TOML's quotes and escapes.
fn find(written: &str, text: &str, span: Span) -> Option<Span> {
    let is_tripled = written.starts_with("'''") || written.starts_with("\"\"\"");
    let quotes = if is_tripled { 3 } else { 1 };
    let inside = written.get(quotes..written.len().checked_sub(quotes)?)?;
    // Only a line break after the opening quotes may have been dropped.
    if inside.ends_with(text) {
        let start = quotes + inside.len() - text.len();
        return Some(start + span.start..start + span.end);
    }
    let part = text[span.clone()].lines().next()?;
    if text.matches(part).count() != inside.matches(part).count() {
        return None;
    }
    let earlier = text[..span.start].matches(part).count();
    let (at, _) = inside.match_indices(part).nth(earlier)?;
    Some(quotes + at..quotes + at + part.len())
}

//! Finds other tools' syntax in code blocks.
//!
//! Most text there is meant as it stands, so only what those tools surely replace is reported.

use super::{Advice, INCLUDE, directive, includes, shown_as_text};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::document::CodeBlock;
use crate::document::builder::Builder;
use crate::document::parser::Run;

/// A block in one of these languages shows another tool's syntax on purpose.
const QUOTING: [&str; 3] = ["text", "md", "markdown"];
/// A block in one of these languages may be a template.
const TEMPLATES: &str =
    "django hbs html j2 jinja jinja2 liquid njk nunjucks tera twig txt xml yaml yml";

/// Returns whether the block has an include that is not understood.
pub(in crate::document) fn in_code(
    builder: &mut Builder<'_>,
    block: &CodeBlock,
    run: &Run,
    span: Span,
) -> bool {
    let language = block.language.split(',').next().unwrap_or_default();
    if let Some(advice) = in_fence(language, &block.info) {
        builder.report(shown_as_text(advice), span);
    }
    if QUOTING.contains(&language) {
        return false;
    }
    let mut found = unread_includes(builder.source.path(), &run.text);
    let has_include = !found.is_empty();
    found.extend(hidden_lines(language, &run.text));
    found.extend(terminal_markup(language, &run.text));
    found.extend(raw_tags(language, &run.text));
    for (warning, part) in found {
        let at = run.offsets.in_file(part.start);
        builder.report(warning, at..at + part.len());
    }
    has_include
}

fn in_fence(language: &str, info: &str) -> Option<Advice> {
    if language == "mermaid" {
        return Some((
            "a Mermaid diagram",
            "export it as SVG and show that as an image, or mark the block `text`",
        ));
    }
    info.contains("hidelines=").then_some((
        "what `hidelines` hides in mdBook",
        "delete `hidelines=` and every line of the block that starts with its prefix, \
         or include a part of a file with `{{#include path:anchor}}`",
    ))
}

/// Returns each line without the space around it, and its span with that space.
fn lines(code: &str) -> impl Iterator<Item = (&str, Span)> {
    code.split_inclusive('\n').scan(0, |end, line| {
        *end += line.len();
        Some((line.trim(), *end - line.len()..*end))
    })
}

fn unread_includes(page: &str, code: &str) -> Vec<(Diagnostic, Span)> {
    let warn = |(line, span): (&str, Span)| {
        let (_, advice) = directive(line)
            .filter(|(length, advice)| *length == line.len() && advice.1 == INCLUDE)?;
        let remedy = includes::remedy(line, page, true).unwrap_or_else(|| INCLUDE.to_owned());
        Some((shown_as_text(advice).hint(remedy), span))
    };
    let braced = lines(code).filter(|(line, _)| line.starts_with('{'));
    braced.filter_map(warn).collect()
}

fn hidden_lines(language: &str, code: &str) -> Option<(Diagnostic, Span)> {
    if language != "rust" {
        return None;
    }
    let (_, first) = lines(code).find(|(line, _)| *line == "#" || line.starts_with("# "))?;
    let advice = (
        "a line that `#` hides in mdBook",
        "delete every such line of this block, not only this first one, \
         or include a part of a file with `{{#include path:anchor}}`",
    );
    Some((shown_as_text(advice), first))
}

/// Termynal colours a session with tags.
fn terminal_markup(language: &str, code: &str) -> Option<(Diagnostic, Span)> {
    if language != "console" {
        return None;
    }
    let tags = ["<font color=", "<span style=", "<u style="];
    let (_, first) = lines(code).find(|(line, _)| tags.iter().any(|tag| line.contains(tag)))?;
    let advice = (
        "HTML in a `console` block",
        "delete every tag of this block, keep the words between them, and write entities such as `&lt;` as their characters; if the tags are meant, mark the block `text`",
    );
    Some((shown_as_text(advice), first))
}

fn raw_tags(language: &str, code: &str) -> Option<(Diagnostic, Span)> {
    let is_template = |known: &str| known.eq_ignore_ascii_case(language);
    if language.is_empty() || !code.contains("endraw") || TEMPLATES.split(' ').any(is_template) {
        return None;
    }
    let (_, first) = lines(code).find(|(line, _)| line.replace(' ', "").contains("{%raw%}"))?;
    let advice = (
        "`{% raw %}`",
        "delete it and `{% endraw %}`, since braces in code need no guard; if the tags are meant, mark the block `jinja`",
    );
    Some((shown_as_text(advice), first))
}

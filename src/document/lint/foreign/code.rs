//! Finds other tools' syntax in code blocks.
//!
//! Most text there is meant as it stands, so only what those tools surely replace is reported.

use std::cell::LazyCell;
use std::collections::HashSet;

use super::{includes, shown_as_text};
use crate::base::diagnostic::Diagnostic;
use crate::document::dialect::foreign::{self, Advice};
use crate::document::source::lines;
use crate::document::tree::{CodeBlock, Node};

/// A block in one of these languages shows another tool's syntax on purpose.
const QUOTING: [&str; 3] = ["text", "md", "markdown"];
/// A block in one of these languages may be a template.
const TEMPLATES: &str =
    "django hbs html j2 jinja jinja2 liquid njk nunjucks tera twig txt xml yaml yml";

pub(super) fn check(node: &Node, block: &CodeBlock, report: &mut Vec<Diagnostic>) {
    let language = &*block.language;
    if QUOTING.contains(&language) {
        return;
    }
    // The block is read as the page has it, since an included file is not the page's to mend.
    let (text, (before, _)) = (node.text(), node.excerpt().split_file(0));
    let is_quoted = before.trim_end_matches(' ').ends_with('>');
    let is_prefix = |c: char| c.is_whitespace() || is_quoted && c == '>';
    let is_template = |known: &str| known.eq_ignore_ascii_case(language);
    let may_have_raw =
        text.contains("endraw") && !language.is_empty() && !TEMPLATES.split(' ').any(is_template);
    // An extension may have carried out an include, which then is not among these.
    let shown = LazyCell::new(|| HashSet::<_>::from_iter(block.code.lines().map(str::trim)));
    let mut given = Vec::new();
    for (line, span) in lines(text) {
        let line = line.trim_start_matches(is_prefix);
        let location = || {
            let end = span.start + text[span.clone()].trim_end().len();
            node.locate(end - line.len()..end)
        };
        if let Some(advice) = foreign::include(line).filter(|_| shown.contains(line)) {
            let remedy = includes::remedy(line, node.location.source.path(), true);
            report.push(shown_as_text(&location(), advice, remedy));
        } else if let Some(advice) =
            in_line(language, line, may_have_raw).filter(|it| !given.contains(it))
        {
            report.push(shown_as_text(&location(), advice, None));
            given.push(advice);
        }
    }
}

/// Returns advice that holds for the whole block, so it is given at the first such line only.
fn in_line(language: &str, line: &str, may_have_raw: bool) -> Option<Advice> {
    // Termynal colours a session with these tags.
    let tags = ["<font color=", "<span style=", "<u style="];
    if language == "console" && tags.iter().any(|tag| line.contains(tag)) {
        let remedy = "delete every tag of this block, keep the words between them, and write entities such as `&lt;` as their characters; if the tags are meant, mark the block `text`";
        Some(("HTML in a `console` block", remedy))
    } else if may_have_raw && line.replace(' ', "").contains("{%raw%}") {
        let remedy = "delete it and `{% endraw %}`, since braces in code need no guard; if the tags are meant, mark the block `jinja`";
        Some(("`{% raw %}`", remedy))
    } else {
        None
    }
}

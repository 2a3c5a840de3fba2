//! Code blocks, highlighted at build time with a few classes that the theme colours.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::grammars::highlighted;
use crate::base::text::escape;
use crate::document::CodeBlock;

const SESSIONS: [&str; 3] = ["console", "shell-session", "shellsession"];

/// Keeps the HTML of one page's code blocks, so that its translations need not highlight them again.
#[derive(Default)]
pub(super) struct CodeCache(RefCell<HashMap<CodeKey, String>>);

/// The language, the classes, the code, and the marked and hidden lines of a block.
type CodeKey = (String, Vec<String>, String, [Vec<RangeInclusive<usize>>; 2]);

impl CodeCache {
    pub(super) fn html_of(&self, block: &CodeBlock) -> String {
        let key = (
            block.language.to_string(),
            block.classes.clone(),
            block.code.to_string(),
            [block.marked.clone(), block.hidden.clone()],
        );
        self.0
            .borrow_mut()
            .entry(key)
            .or_insert_with(|| code_block(block))
            .clone()
    }
}

fn code_block(block: &CodeBlock) -> String {
    // Words after a comma are options, as in `rust,ignore`.
    let name = block
        .language
        .split(',')
        .next()
        .unwrap_or_default()
        .to_lowercase();
    let html = match &*name {
        "" => None,
        name if SESSIONS.contains(&name) => Some(session(&block.code)),
        grammar => highlighted(&block.code, grammar),
    };
    let mut html = html.unwrap_or_else(|| escape(&block.code).into_owned());
    if !block.marked.is_empty() || !block.hidden.is_empty() {
        html = with_marks(&html, block);
    }
    match &*block.language {
        "" => format!("<pre><code>{html}</code></pre>\n"),
        language => format!(
            "<pre><code class=\"language-{}\">{html}</code></pre>\n",
            escape(
                &block
                    .classes
                    .iter()
                    .fold(language.to_owned(), |all, class| all + " " + class)
            )
        ),
    }
}

/// Highlights the commands of a terminal session, and leaves their output plain.
fn session(code: &str) -> String {
    let line = |line: &str| {
        let command = line
            .strip_prefix("$ ")
            .and_then(|command| highlighted(command, "bash"));
        match command {
            Some(command) => format!("<span class=\"hl-comment\">$</span> {command}"),
            None => escape(line).into_owned(),
        }
    };
    code.split_inclusive('\n').map(line).collect()
}

/// Wraps the marked and the hidden lines. A span that runs over their start or end is split there.
fn with_marks(html: &str, block: &CodeBlock) -> String {
    let (mut result, mut open) = (String::new(), "");
    for (number, line) in (1..).zip(html.split_inclusive('\n')) {
        let reopened = open;
        if let Some(at) = line.rfind('<') {
            let tag = line[at..].split_inclusive('>').next().unwrap_or_default();
            open = if tag == "</span>" { "" } else { tag };
        }
        let closing = if open.is_empty() { "" } else { "</span>" };
        let line = format!("{reopened}{line}{closing}");
        let is_among =
            |ranges: &[RangeInclusive<usize>]| ranges.iter().any(|lines| lines.contains(&number));
        if is_among(&block.hidden) {
            result += &format!("<span class=\"hidden-line\">{line}</span>");
        } else if is_among(&block.marked) {
            result += &format!("<mark>{line}</mark>");
        } else {
            result += &line;
        }
    }
    result
}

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

/// The language, the code and the marked lines of a block.
type CodeKey = (String, String, Vec<RangeInclusive<usize>>);

impl CodeCache {
    pub(super) fn html_of(&self, block: &CodeBlock) -> String {
        let key = (
            block.language.to_string(),
            block.code.to_string(),
            block.marked.to_vec(),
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
    if !block.marked.is_empty() {
        html = with_marks(&html, &block.marked);
    }
    match &*block.language {
        "" => format!("<pre><code>{html}</code></pre>\n"),
        language => format!(
            "<pre><code class=\"language-{}\">{html}</code></pre>\n",
            escape(language)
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

/// Wraps the marked lines. A span that runs over their start or end is split there.
fn with_marks(html: &str, marked: &[RangeInclusive<usize>]) -> String {
    let (mut result, mut open) = (String::new(), "");
    for (number, line) in (1..).zip(html.split_inclusive('\n')) {
        let reopened = open;
        if let Some(at) = line.rfind('<') {
            let tag = line[at..].split_inclusive('>').next().unwrap_or_default();
            open = if tag == "</span>" { "" } else { tag };
        }
        let closing = if open.is_empty() { "" } else { "</span>" };
        let line = format!("{reopened}{line}{closing}");
        if marked.iter().any(|lines| lines.contains(&number)) {
            result += &format!("<mark>{line}</mark>");
        } else {
            result += &line;
        }
    }
    result
}

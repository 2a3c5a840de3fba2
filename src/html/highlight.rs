//! Code blocks, highlighted at build time with a few classes that the theme colours.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use syntect::easy::ScopeRegionIterator;
use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxSet};

use crate::base::text::escape;
use crate::document::CodeBlock;

/// The grammars backtrack, so a line longer than this leaves its block plain.
const LONGEST_LINE: usize = 1000;

static SYNTAXES: LazyLock<SyntaxSet> = LazyLock::new(two_face::syntax::extra_newlines);

static CLASSES: LazyLock<Vec<(Scope, &str)>> = LazyLock::new(|| {
    let classes = [
        ("comment", "comment"),
        ("string", "string"),
        ("constant", "constant"),
        ("keyword.operator", ""),
        ("keyword", "keyword"),
        ("storage", "keyword"),
        ("entity", "name"),
        ("support", "name"),
        ("variable.function", "name"),
        ("markup.heading", "name"),
        ("markup.inserted", "string"),
        ("markup.deleted", "keyword"),
    ];
    classes
        .into_iter()
        .filter_map(|(scope, class)| Some((Scope::new(scope).ok()?, class)))
        .collect()
});

/// Names that GitHub knows and the grammars do not, each with the grammar that serves.
const ALIASES: [(&str, &str); 8] = [
    ("shell", "bash"),
    ("shellscript", "bash"),
    ("python3", "python"),
    ("jinja", "jinja2"),
    ("jsonc", "json"),
    ("csharp", "cs"),
    ("golang", "go"),
    ("docker", "dockerfile"),
];
const SESSIONS: [&str; 3] = ["console", "shell-session", "shellsession"];

pub(super) fn code_block(block: &CodeBlock) -> String {
    // Words after a comma are options, as in `rust,ignore`.
    let name = block
        .language
        .split(',')
        .next()
        .unwrap_or_default()
        .to_lowercase();
    let alias = ALIASES.iter().find(|(alias, _)| *alias == name);
    let html = match alias.map_or(&*name, |(_, grammar)| grammar) {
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

fn highlighted(code: &str, language: &str) -> Option<String> {
    if language == "text" || code.lines().any(|line| line.len() > LONGEST_LINE) {
        return None;
    }
    let (mut state, mut scopes) = (
        ParseState::new(SYNTAXES.find_syntax_by_token(language)?),
        ScopeStack::new(),
    );
    let (mut html, mut open) = (String::new(), "");
    let mut switch = |html: &mut String, class: &'static str| {
        if class != open {
            *html += if open.is_empty() { "" } else { "</span>" };
            *html += &if class.is_empty() {
                String::new()
            } else {
                format!("<span class=\"hl-{class}\">")
            };
            open = class;
        }
    };
    for line in code.split_inclusive('\n') {
        let changes = state.parse_line(line, &SYNTAXES).ok()?;
        for (text, change) in ScopeRegionIterator::new(&changes, line) {
            scopes
                .apply(change)
                .ok()
                .filter(|()| scopes.len() <= 4 * crate::base::limits::NESTING)?;
            if !text.is_empty() {
                let class_of =
                    |scope: &Scope| CLASSES.iter().find(|(known, _)| known.is_prefix_of(*scope));
                switch(
                    &mut html,
                    scopes
                        .as_slice()
                        .iter()
                        .rev()
                        .find_map(class_of)
                        .map_or("", |(_, class)| class),
                );
                html += &escape(text);
            }
        }
    }
    switch(&mut html, "");
    Some(html)
}

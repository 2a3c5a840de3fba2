//! Code blocks, highlighted at build time with a few classes that the theme colours.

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

pub(super) fn code_block(CodeBlock { info, code }: &CodeBlock) -> String {
    let Some(language) = info.split_whitespace().next() else {
        return format!("<pre><code>{}</code></pre>\n", escape(code));
    };
    // Words after a comma are options, as in `rust,ignore`.
    let grammar = language.split(',').next().unwrap_or_default();
    let html = highlighted(code, grammar).unwrap_or_else(|| escape(code).into_owned());
    format!(
        "<pre><code class=\"language-{}\">{html}</code></pre>\n",
        escape(language)
    )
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

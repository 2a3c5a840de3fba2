//! Highlights code at build time, with a few classes that the theme colours. No span runs over the end of a line.
//!
//! In a terminal session the prompts and the commands get a span each, by which the copy button knows them.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::grammars::{TOKEN, highlighted};
use crate::base::text::escape;
use crate::run::{Typed, typed};

/// In these languages, any line may start with a prompt.
const SESSIONS: &str = "console shell-session shellsession sh-session pwsh-session ps1con doscon";
/// A block in one of these is a session if its first line, apart from comments, starts with a prompt.
const SHELLS: [&str; 11] = [
    "",
    "text",
    "bash",
    "sh",
    "shell",
    "zsh",
    "powershell",
    "pwsh",
    "ps1",
    "bat",
    "cmd",
];

/// Keeps the HTML of one page's code by its language and text, so that translations need not highlight it again.
#[derive(Default)]
pub(super) struct CodeCache(
    RefCell<HashMap<(String, String), Rc<str>, foldhash::fast::RandomState>>,
);

impl CodeCache {
    pub(super) fn html_of(&self, language: &str, code: &str) -> Rc<str> {
        let (mut known, key) = (
            self.0.borrow_mut(),
            (language.to_lowercase(), code.to_owned()),
        );
        let html = known.entry(key).or_insert_with_key(|(language, _)| {
            let html = session(code, language).unwrap_or_else(|| in_grammar(code, language));
            html.into()
        });
        html.clone()
    }
}

/// Returns HTML without the spans that only colour a token.
pub(super) fn without_colours(html: &str) -> String {
    let (mut plain, mut from) = (String::with_capacity(html.len()), 0);
    let (bytes, closing) = (html.as_bytes(), "</span>");
    for start in memchr::memmem::find_iter(bytes, TOKEN) {
        let name = html[start + TOKEN.len()..].trim_start_matches(|c: char| c.is_ascii_lowercase());
        if let Some(text) = name.strip_prefix("\">")
            && let Some(length) = memchr::memchr(b'<', text.as_bytes())
            && let Some(rest) = text[length..].strip_prefix(closing)
        {
            plain.extend([&html[from..start], &text[..length]]);
            from = html.len() - rest.len();
        }
    }
    plain + &html[from..]
}

fn in_grammar(code: &str, grammar: &str) -> String {
    let html = (!grammar.is_empty()).then(|| highlighted(code, grammar));
    html.flatten().unwrap_or_else(|| escape(code).into_owned())
}

/// Highlights the commands of a terminal session, and leaves their output plain.
fn session(code: &str, language: &str) -> Option<String> {
    let is_session = SESSIONS.split(' ').any(|it| it == language);
    let lines = (is_session || SHELLS.contains(&language)).then(|| Vec::from_iter(code.lines()))?;
    let is_comment = |line: &str| !is_session && line.starts_with('#');
    let first = lines
        .iter()
        .position(|line| !line.is_empty() && !is_comment(line))?;
    if !is_session && typed(&lines[first..=first])[0].is_none() {
        return None;
    }
    let line = |(line, typed): (&&str, Option<Typed>)| match typed {
        Some(Typed { prompt, grammar }) => format!(
            "<span class=\"hl-prompt\">{}</span><span class=\"hl-command\">{}</span>\n",
            escape(&line[..prompt]),
            in_grammar(&line[prompt..], grammar)
        ),
        None => in_grammar(line, if is_comment(line) { "bash" } else { "" }) + "\n",
    };
    Some(lines.iter().zip(typed(&lines)).map(line).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_span_that_colours_plain_text_is_taken_out() {
        let coloured =
            r#"<span class="hl-keyword">if</span> <span class="hl-name">a &lt; b</span>"#;
        assert_eq!(without_colours(coloured), "if a &lt; b");
        for kept in [
            r#"<span class="hl-name" hidden>a</span>"#,
            r#"<span class="hl-name"><span hidden>a</span>b</span>"#,
        ] {
            assert_eq!(without_colours(kept), kept);
        }
    }
}

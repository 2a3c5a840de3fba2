//! The plugin gh-admonitions, which respells the alerts of GitHub and GitLab before a page is Markdown.
//!
//! ```text
//! > [!TIP] Title      >>> [!TIP] Title      !!! tip "Title"
//! > Text              Text                      Text
//!                     >>>
//! ```

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::extensions::Extension;
use crate::document::dialect::Dialect;
use crate::document::source::{Spliced, lines};
use crate::files::unfenced_lines;

static ALERT: LazyLock<Regex> = LazyLock::new(|| {
    let head = r" {0,3}\[!(note|tip|important|warning|caution)\] *(.*)\n";
    let pattern = format!(r"(?im)^>{head}((?:>.*\n?)+)|^>>>{head}((?:.*\n)+?)>>>");
    Regex::new(&pattern).expect("the pattern is valid")
});

pub(super) fn switch_on(dialect: &mut Dialect, _: &mut Extension<'_>) {
    let preprocessors = &mut dialect.preprocessors;
    preprocessors.push(Box::new(|text, _, _| respell(&text)));
}

fn respell(text: &Spliced) -> Spliced {
    let prose: HashSet<_> = unfenced_lines(&text.text).map(|it| it.start).collect();
    let (mut respelled, mut copied) = (Spliced::default(), 0);
    for found in ALERT.captures_iter(&text.text) {
        let parts = Vec::from_iter(found.iter().flatten());
        let (whole, kind, title, body) = (parts[0], parts[1], parts[2], parts[3]);
        if !prose.contains(&whole.start()) {
            continue;
        }
        let quote = if title.is_empty() { "" } else { "\"" };
        let opening = format!("!!! {} {quote}", kind.as_str());
        respelled.push_part(text, copied..whole.start());
        respelled.push_stand_in(&opening, text.locate(whole.start()..title.start()));
        respelled.push_part(text, title.range());
        respelled.push_stand_in(
            &format!("{quote}\n"),
            text.locate(title.end()..body.start()),
        );
        for (_, line) in lines(body.as_str()) {
            let (start, end) = (body.start() + line.start, body.start() + line.end);
            let mark = match found.get(1) {
                Some(_) => 1 + usize::from(text.text[start..].starts_with("> ")),
                None => 0,
            };
            respelled.push_stand_in("    ", text.locate(start..start + mark));
            respelled.push_part(text, start + mark..end);
        }
        copied = whole.end();
    }
    respelled.push_part(text, copied..text.text.len());
    respelled
}

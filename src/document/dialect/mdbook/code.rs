//! mdBook's code blocks: the flags after the language, as in `rust,should_panic`, and the lines that are hidden.

use super::Switches;
use crate::document::tree::CodeBlock;

pub(super) fn finish(block: &mut CodeBlock, switches: &Switches) {
    let mut flags = block
        .info
        .split([' ', '\t', ','])
        .filter(|word| !word.is_empty());
    block.language = flags.next().unwrap_or_default().to_owned();
    block.classes = flags.map(str::to_owned).collect();
    let has = |flag: &str| block.classes.iter().any(|it| it == flag);
    let is_rust = block.language == "rust";
    let runs = has("mdbook-runnable")
        || (switches.is_runnable && !["ignore", "noplayground", "noplaypen"].into_iter().any(has));
    if is_rust && runs && !(switches.is_editable && has("editable")) {
        block.code = as_program(&block.code);
    }
    let own = block
        .classes
        .iter()
        .find_map(|flag| flag.strip_prefix("hidelines="));
    let prefix = own.or(switches.hidelines.get(&block.language).map(String::as_str));
    let mut code = String::new();
    for (number, line) in (1..).zip(block.code.split_inclusive('\n')) {
        let (indent, text) = line.split_at(line.len() - line.trim_start_matches([' ', '\t']).len());
        let (text, is_hidden) = match (is_rust, text.strip_prefix('#')) {
            // `##` is how a line that shows starts with `#`.
            (true, Some(rest)) if rest.starts_with('#') => (rest, false),
            (true, Some(rest @ ("" | "\n"))) => (rest, true),
            (true, Some(rest)) if rest.starts_with(' ') => (&rest[1..], true),
            (false, _) if let Some(rest) = prefix.and_then(|it| text.strip_prefix(it)) => {
                (rest, true)
            }
            _ => (text, false),
        };
        code.extend([indent, text]);
        match block.hidden.last_mut() {
            Some(lines) if is_hidden && *lines.end() + 1 == number => {
                *lines = *lines.start()..=number
            }
            _ => block.hidden.extend(is_hidden.then_some(number..=number)),
        }
    }
    block.code = code;
}

/// Puts a hidden `fn main` around code that has none, so that it runs as it is copied.
fn as_program(code: &str) -> String {
    if code.is_empty() || code.contains("fn main") || code.contains("quick_main!") {
        return code.to_owned();
    }
    // The attributes of the crate stay outside.
    let is_head = |line: &&str| line.trim().is_empty() || line.trim_start().starts_with("#![");
    let (head, body) = code.split_at(
        code.split_inclusive('\n')
            .take_while(is_head)
            .map(str::len)
            .sum(),
    );
    let end = if body.is_empty() || body.ends_with('\n') {
        ""
    } else {
        "\n"
    };
    format!("# #![allow(unused)]\n{head}# fn main() {{\n{body}{end}# }}\n")
}

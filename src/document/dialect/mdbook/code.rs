//! mdBook's code blocks: the flags after the language, as in `rust,should_panic`, and the lines that are hidden.

use super::Switches;
use crate::document::dialect::fences::hide_lines;
use crate::document::tree::CodeBlock;

pub(super) fn finish(block: &mut CodeBlock, switches: &Switches) {
    let mut flags = block
        .info
        .split([' ', '\t', ','])
        .filter(|word| !word.is_empty());
    block.language = flags.next().unwrap_or_default().to_owned();
    block.classes = flags.map(str::to_owned).collect();
    block.is_diagram = switches.diagrams && block.language == "mermaid";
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
    let prefix = prefix.filter(|_| !is_rust).map(str::to_owned);
    hide_lines(block, prefix.as_deref());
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

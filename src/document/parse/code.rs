//! What every dialect reads in code and addresses: `run`, `save` and `hidden` after a fence, and placeholders.

use crate::document::dialect::attributes;
use crate::document::tree::{Braces, Execution, Kind, Node};

/// Notes in each code block what a build does with it. An `output` block belongs to the code block before it.
pub(super) fn read_executions(nodes: &mut [Node]) {
    read_in_order(nodes, &mut false);
}

fn read_in_order(nodes: &mut [Node], follows_run: &mut bool) {
    for node in nodes {
        let Kind::CodeBlock(block) = &mut node.kind else {
            read_in_order(&mut node.children, follows_run);
            continue;
        };
        let mut execution = Execution {
            is_output: *follows_run && block.language == "output",
            ..Execution::default()
        };
        for (index, item) in attributes::parse(&block.info).iter().enumerate() {
            // Options may follow commas, as in `rust,run`, or be classes, as in `{.sh .run}`.
            for word in item.key.split(',').skip(usize::from(index == 0)) {
                match (&*word.trim_start_matches('.').to_lowercase(), item.value) {
                    ("save", Some(file)) => execution.save = Some(file.to_owned()),
                    ("run", None) => execution.is_run = true,
                    ("hidden", None) => execution.is_hidden = true,
                    _ => {}
                }
            }
        }
        execution.is_hidden &= execution.takes_part();
        *follows_run = execution.is_run;
        block.execution = execution;
    }
}

/// Markdown ends an address at a space, so this hides those of a placeholder: `](v{{ @m.n }})` gives `](v{{%@m.n%}})`.
pub(super) fn mask_addresses(text: &str) -> Option<String> {
    let mut masked: Option<String> = None;
    for Braces { span, .. } in Braces::facts_in(text) {
        let before = &masked.as_deref().unwrap_or(text)[..span.start];
        let word = before
            .rsplit(char::is_whitespace)
            .next()
            .unwrap_or_default();
        let is_open = |opening: &str, closing: char| {
            let address = word.rsplit_once(opening);
            address.is_some_and(|(_, address)| !address.contains(closing))
        };
        let is_defined = before[..before.len() - word.len()].ends_with("]: ");
        if is_open("](", ')') || is_open("<http", '>') || is_defined {
            let hidden = text[span.clone()]
                .replace("{{ ", "{{%")
                .replace(" }}", "%}}");
            let masked = masked.get_or_insert_with(|| text.to_owned());
            masked.replace_range(span, &hidden);
        }
    }
    masked
}

pub(super) fn unmask(address: &str) -> String {
    address.replace("{{%", "{{ ").replace("%}}", " }}")
}

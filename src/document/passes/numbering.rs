//! Numbers a page's blocks, figures and tables, and notes which style sheets and scripts it needs.

use std::collections::{HashMap, HashSet};

use crate::base::ordering::Order as _;
use crate::base::url;
use crate::document::tree::{BlockKind, Document, Kind, LineKind, Marking, Node, Uses};

pub(super) fn number(document: &mut Document) {
    let addresses = document.nodes().filter_map(Node::reference);
    let ids = addresses.map(|address| url::decode(url::split(address).2).to_string());
    let mut references = Vec::from_iter(ids);
    references.order();

    let mut counts: HashMap<BlockKind, u32> = HashMap::new();
    let mut next = |kind| *counts.entry(kind).and_modify(|n| *n += 1).or_insert(1);
    let (mut uses, mut named) = (Uses::default(), HashSet::new());
    document.walk_mut(|node| match &mut node.kind {
        Kind::Block(block) => {
            block.number =
                (block.kind.is_numbered() && block.label.is_none()).then(|| next(block.kind));
            uses.grids |= block.kind.is_grid();
            uses.callouts |= block.kind.is_callout() && !block.classes.is_empty();
            uses.blocks = true;
        }
        // An exhibit gets a number only if it has an id, or if a link such as `[](table:rows)` names it.
        Kind::Exhibit(exhibit) => {
            let name = exhibit.kind.spell(&exhibit.name);
            exhibit.ids.retain(|id| *id != name);
            let kind = exhibit.block_kind();
            if kind.is_some()
                && references.binary_search(&name).is_ok()
                && named.insert(name.clone())
            {
                exhibit.ids.push(name);
            }
            exhibit.number = kind.filter(|_| !exhibit.ids.is_empty()).map(&mut next);
            uses.blocks |= exhibit.number.is_some();
        }
        Kind::Heading(heading) => uses.blocks |= !heading.is_title,
        Kind::Task(_) | Kind::DefinitionList | Kind::Marked(Marking::Untranslated) => {
            uses.blocks = true
        }
        Kind::CodeBlock(block) => {
            let is_changed = |line: &LineKind| matches!(line, LineKind::Added | LineKind::Removed);
            uses.code_lines |= block.numbers.is_some()
                || block.annotations > 0
                || block.lines.iter().any(is_changed);
            uses.diagrams |= block.is_diagram;
            (uses.blocks, uses.code) = (true, true);
        }
        Kind::Tabs => uses.tabs = true,
        Kind::Styled(_) | Kind::Icon(_) | Kind::Attributes { .. } => uses.inline = true,
        Kind::Image(_) | Kind::StartTag(_) | Kind::RawTag => {
            let written = node.code_or_address().unwrap_or(node.text());
            let signs = ["#only-", "-mode-only", "md-button"];
            uses.inline |= signs.iter().any(|sign| written.contains(sign));
        }
        _ => {}
    });
    uses.formulas = document.uses.formulas;
    (document.uses, document.references) = (uses, references);
}

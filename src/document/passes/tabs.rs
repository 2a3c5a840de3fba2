//! Gives each tab of a MkDocs page the id that pymdownx does, so that links to it keep working.

use std::collections::{HashMap, HashSet};

use smol_str::SmolStr;

use super::anchors::words;
use crate::document::dialect::TabIds;
use crate::document::tree::{Kind, Node};

struct Walk<'a> {
    rule: Option<&'a TabIds>,
    taken: &'a mut HashSet<SmolStr>,
    rows: usize,
    /// The last number that was put after each id to make it new.
    tries: HashMap<String, usize>,
}

pub(super) fn assign(body: &mut [Node], rule: Option<&TabIds>, taken: &mut HashSet<SmolStr>) {
    Walk {
        rule,
        taken,
        rows: 0,
        tries: HashMap::new(),
    }
    .blocks(body, None);
}

impl Walk<'_> {
    /// `heading` is the id of the last heading before the nodes, or before a block around them.
    fn blocks(&mut self, nodes: &mut [Node], mut heading: Option<SmolStr>) {
        for node in nodes.iter_mut().filter(|node| node.kind.is_block()) {
            match &node.kind {
                Kind::Heading(own) => heading = Some((&own.id).into()),
                Kind::Tabs => self.row(&mut node.children, heading.as_deref()),
                _ => {}
            }
            self.blocks(&mut node.children, heading.clone());
        }
    }

    fn row(&mut self, tabs: &mut [Node], heading: Option<&str>) {
        self.rows += 1;
        for (index, tab) in tabs.iter_mut().enumerate() {
            let name = tab.title().map_or(String::new(), |title| {
                words(&title.children, Default::default())
            });
            let first = match self.rule {
                Some(rule) => rule.of(&name, heading),
                None => format!("__tabbed_{}_{}", self.rows, index + 1),
            };
            let (mut id, tries) = (first.clone(), self.tries.entry(first.clone()).or_default());
            while id.is_empty() || !self.taken.insert((&id).into()) {
                *tries += 1;
                id = format!("{first}_{tries}");
            }
            if let Kind::Block(block) = &mut tab.kind {
                block.automatic_id = Some(id);
            }
        }
    }
}

//! Numbers a page's blocks, figures and tables, and notes what its references and its blocks need.

use std::collections::HashMap;

use super::builder::Builder;
use super::{BlockKind, Citation, Exhibit, Kind, Location, Node, Target, descendants};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::url;

/// What a page has that needs a style sheet or a script.
#[derive(Clone, Copy, Default)]
pub(crate) struct Uses {
    /// A block, a code block, a task, a number in a caption, or a heading with its link.
    pub blocks: bool,
    pub code: bool,
    pub tabs: bool,
}

struct Numbering<'a, 'b> {
    builder: &'a mut Builder<'b>,
    references: &'a [String],
    counts: HashMap<BlockKind, u32>,
    uses: Uses,
}

/// Returns what the page uses, and the ids that its references name, on whichever page.
pub(super) fn number(builder: &mut Builder<'_>, parts: [&mut [Node]; 2]) -> (Uses, Vec<String>) {
    let fragments = parts
        .iter()
        .flat_map(|nodes| descendants(nodes))
        .filter_map(Node::reference);
    let mut references: Vec<String> = fragments
        .map(|written| url::decode(url::split(written).2).to_string())
        .collect();
    references.sort();
    let mut numbering = Numbering {
        builder,
        references: &references,
        counts: HashMap::new(),
        uses: Uses::default(),
    };
    for nodes in parts {
        numbering.visit(nodes);
    }
    (numbering.uses, references)
}

impl Numbering<'_, '_> {
    fn visit(&mut self, nodes: &mut [Node]) {
        for node in nodes {
            match &mut node.kind {
                Kind::Block(block) => {
                    block.number = self.register(block.kind, block.id.as_deref(), &node.location);
                    self.uses.blocks = true;
                }
                Kind::Exhibit(exhibit) => self.exhibit(exhibit, &node.location),
                Kind::Heading(heading) => self.uses.blocks |= !heading.is_title,
                Kind::Task(_) => self.uses.blocks = true,
                Kind::CodeBlock(_) => (self.uses.blocks, self.uses.code) = (true, true),
                Kind::Tabs => self.uses.tabs = true,
                _ => {}
            }
            self.visit(&mut node.children);
        }
    }

    /// An exhibit gets a number only if it has an id, or if the page refers to it by its name.
    fn exhibit(&mut self, exhibit: &mut Exhibit, location: &Location) {
        let Some(kind) = exhibit.block_kind() else {
            return;
        };
        let name = exhibit.kind.spell(&exhibit.name);
        let is_named = self.references.binary_search(&name).is_ok()
            && !self.builder.anchors.ids.contains(&name);
        if !is_named && exhibit.ids.is_empty() {
            return;
        }
        exhibit.number = self.register(kind, exhibit.ids.first().map(String::as_str), location);
        self.uses.blocks = true;
        if is_named && let Some(number) = exhibit.number {
            self.builder.anchors.ids.insert(name.clone());
            self.builder
                .anchors
                .numbered
                .insert(name.clone(), (kind, number));
            exhibit.ids.push(name);
        }
    }

    fn register(&mut self, kind: BlockKind, id: Option<&str>, location: &Location) -> Option<u32> {
        let count = self.counts.entry(kind).or_default();
        *count += 1;
        let number = kind.is_numbered().then_some(*count);
        if let Some(id) = id {
            let anchors = &mut self.builder.anchors;
            anchors
                .numbered
                .extend(number.map(|number| (id.to_owned(), (kind, number))));
            if !anchors.ids.insert(id.to_owned()) {
                let error = Diagnostic::error(
                    Code::DuplicateId,
                    format!("the id `{id}` is taken on this page"),
                );
                self.builder
                    .report_at(error.hint("choose another"), location);
            }
        }
        number
    }
}

impl Exhibit {
    /// Returns the kind of block that it is counted with. A card is not counted.
    pub(crate) fn block_kind(&self) -> Option<BlockKind> {
        match self.kind {
            Citation::Figure => Some(BlockKind::Figure),
            Citation::Table => Some(BlockKind::Table),
            _ => None,
        }
    }
}

impl Node {
    /// Returns the address of a link such as `[](#id)`, which takes its words from what it leads to.
    pub(crate) fn reference(&self) -> Option<&str> {
        match &self.kind {
            Kind::Link(target) if self.children.is_empty() => match &**target {
                Target::Local(address) => Some(address),
                _ => None,
            },
            _ => None,
        }
    }
}

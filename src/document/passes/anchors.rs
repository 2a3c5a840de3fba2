//! Gives each heading an id, and lists all the ids that a link to the page may name.

use std::collections::{HashMap, HashSet};

use smol_str::{SmolStr, format_smolstr};

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::ordering::distinct;
use crate::document::dialect::{Dialect, Titles};
use crate::document::math;
use crate::document::parse::Options;
use crate::document::tree::{Anchors, Document, Kind, Node, StandIn};

pub(super) fn assign(document: &mut Document, options: Options<'_>, report: &mut Vec<Diagnostic>) {
    // An id that is made from a heading's words gives way to one that is chosen further down.
    let chosen: HashSet<SmolStr> = document
        .nodes()
        .flat_map(chosen_ids)
        .map(SmolStr::from)
        .collect();
    let mut taken = HashSet::from_iter(options.reserved_ids.iter().map(SmolStr::new));
    let (mut anchors, mut tries) = (Anchors::default(), HashMap::new());
    document.walk_mut(|node| {
        for id in chosen_ids(node) {
            if !taken.insert(id.into()) {
                let message = format!("the id `{id}` is taken on this page");
                report.push(
                    node.location
                        .error(Code::DuplicateId, &message, "choose another"),
                );
            }
            let numbered = match &node.kind {
                Kind::Block(block) => Some(block.kind).zip(block.number),
                Kind::Exhibit(exhibit) => exhibit.block_kind().zip(exhibit.number),
                _ => None,
            };
            anchors
                .numbered
                .extend(numbered.map(|it| (id.to_owned(), it)));
        }
        let mut free_id = |nodes: &[Node]| {
            let words = words(nodes, options.dialect);
            let nth = |tries| (options.dialect.heading_id)(&words, tries);
            let mut id = nth(0);
            // Counting on from the last try keeps many equal headings to linear time.
            let tries = tries.entry(id.clone()).or_insert(0);
            while chosen.contains(&*id) || !taken.insert((&id).into()) {
                *tries += 1;
                id = nth(*tries);
            }
            id
        };
        match &mut node.kind {
            Kind::Term(id) if options.dialect.titles == Titles::MdBook => {
                *id = Some(free_id(&node.children).into());
            }
            Kind::Heading(heading) => {
                if !heading.is_id_chosen {
                    heading.id = free_id(&node.children);
                }
                taken.extend(heading.alias.iter().map(SmolStr::from));
                anchors
                    .headings
                    .extend((!heading.is_title).then(|| (&heading.id).into()));
            }
            Kind::FootnoteReference { number, occurrence } => {
                taken.insert(format_smolstr!("fn:{number}"));
                taken.insert(format_smolstr!("fnref:{number}:{occurrence}"));
            }
            Kind::Id(id) => drop(taken.insert(SmolStr::new(&**id))),
            _ => {}
        }
    });
    if let Some(structure) = &options.dialect.structure {
        super::tabs::assign(&mut document.body, structure.tab_ids.as_ref(), &mut taken);
    }
    anchors.ids = distinct(taken);
    document.anchors = anchors;
}

/// Returns the ids that the page gives to a node with `{#id}` or `\label{id}`.
fn chosen_ids(node: &Node) -> Vec<&str> {
    match &node.kind {
        Kind::Heading(heading) if heading.is_id_chosen => vec![&heading.id],
        Kind::Block(block) => Vec::from_iter(block.id.as_deref()),
        Kind::CodeBlock(block) => Vec::from_iter(block.id.as_deref()),
        Kind::Attributes { .. } => {
            let ids = node.children.iter().filter_map(|item| match &item.kind {
                Kind::Id(id) => Some(&**id),
                _ => None,
            });
            ids.collect()
        }
        Kind::Exhibit(exhibit) => exhibit.ids.iter().map(String::as_str).collect(),
        Kind::Formula(formula) => {
            let labels = formula.prepared.stand_ins.iter().filter_map(|it| match it {
                (StandIn::Tag(_, label), _) => label.as_deref(),
                _ => None,
            });
            labels.collect()
        }
        _ => Vec::new(),
    }
}

pub(super) fn words(nodes: &[Node], dialect: &Dialect) -> String {
    let mut words = String::new();
    nodes
        .iter()
        .for_each(|node| write_words(node, dialect, &mut words));
    words
}

/// Appends the words that an id is made from. Published links rely on them, so 10³ gives `103`.
///
/// A placeholder gives its name, so that the id stays the same when the value changes.
pub(super) fn write_words(node: &Node, dialect: &Dialect, text: &mut String) {
    if let Some(words) = (dialect.words_for_id)(node) {
        return text.push_str(&words);
    }
    let name_of = |node: &Node| Some(node.citation()?.1.replace('.', "-"));
    match &node.kind {
        Kind::Text(_) => *text += node.text(),
        Kind::Code(code) => *text += code,
        Kind::Break => text.push(' '),
        Kind::FootnoteReference { number, .. } => *text += &number.to_string(),
        Kind::Value(_) => text.extend(name_of(node)),
        Kind::Formula(_) => {
            let names = Vec::from_iter(node.children.iter().filter_map(name_of));
            *text += &math::characters(&node.to_mathml(&names).unwrap_or_default());
        }
        Kind::Image(_) | Kind::Attribute(_) | Kind::RawTag => {}
        _ => node
            .children
            .iter()
            .for_each(|child| write_words(child, dialect, text)),
    }
}

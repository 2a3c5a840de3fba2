//! What readers see of a translation that is stale or half done: a tree of nodes from both pages.
//!
//! The translation `[a, b]` of a source that is now `[A, N, B']` gives `[a, N, b]`, with `N` marked as untranslated
//! and `b` as stale. No text is parsed again.

use std::collections::{HashMap, HashSet};
use std::ptr::from_ref;

use super::alignment::{Alignment, Group, Status};
use super::markup;
use super::outline::{Outline, OutlineNodes, Place, Role};
use super::plan::{Fill, Stretch, plan};
use super::token::TokenKind;
use crate::base::diagnostic::Report;
use crate::document::{Citation, Document, Kind, Marking, Node, Options, runs};

/// A page, with the nodes of its outline.
pub(super) type Tree<'a> = (&'a Document, OutlineNodes<'a>);

/// The segments to put in place of each unit, by the address of its first node.
type Replacements = HashMap<*const Node, Vec<Vec<Node>>>;

struct Splicer<'a> {
    alignment: &'a Alignment,
    source: Tree<'a>,
    own: Tree<'a>,
    fills: Vec<Fill>,
    replacements: Replacements,
    /// The ids that translated headings take over from their source's, by the address of their first node.
    ids: HashMap<*const Node, &'a str>,
}

pub(super) fn is_shown_as_written(alignment: &Alignment) -> bool {
    let is_shown = |group: &Group| {
        matches!(
            group.status,
            Status::Translated | Status::Omitted | Status::Moved
        ) && missing_id(alignment, group).is_none()
    };
    !alignment.is_stale() && alignment.groups.iter().all(is_shown)
}

/// Returns `None` if the two do not make one page, as when both use the same id.
pub(super) fn shown(
    alignment: &Alignment,
    source: Tree<'_>,
    own: Tree<'_>,
    options: Options<'_>,
) -> Option<Document> {
    let fill = |group: &Group| match group.status == Status::Untranslated || group.is_hidden {
        true => Fill::Source,
        false => Fill::Keep(None),
    };
    let (source_page, fills) = (source.0, alignment.groups.iter().map(fill).collect());
    let (replacements, ids) = Default::default();
    let (mut page, mut report) = (
        Splicer {
            alignment,
            source,
            own,
            fills,
            replacements,
            ids,
        }
        .page(),
        Vec::new(),
    );
    page.finish(options, &mut report);
    // A footnote may have gone with its source, or have another label there.
    let numbers = HashSet::<u32>::from_iter(page.footnotes.iter().filter_map(footnote_number));
    let is_dangling =
        |node: &Node| footnote_number(node).is_some_and(|number| !numbers.contains(&number));
    if page.nodes().any(is_dangling) {
        page.walk_mut(|node| {
            node.edit_children(|children| children.retain(|child| !is_dangling(child)))
        });
        page.finish(options, &mut report);
    }
    page.uses.blocks |= page.shows_untranslated();
    let is_sound = !report.has_errors()
        && markup::added(&page, source_page).is_empty()
        && markup::pairs_up_like(&page, source_page);
    is_sound.then_some(page)
}

impl Splicer<'_> {
    fn page(mut self) -> Document {
        let (
            Alignment {
                own, new, groups, ..
            },
            mut page,
        ) = (self.alignment, self.own.0.clone());
        let (in_front, stretches) = plan(self.alignment, &self.fills);
        // New blocks go after the latest block of the translation, which is `None` at the top of the page.
        let (mut latest, mut after, mut removed) =
            (None, HashMap::<_, Vec<Node>>::new(), HashSet::new());
        for index in in_front {
            let group = &groups[index];
            match own
                .pick(&group.own)
                .chain(new.pick(&group.new))
                .next()
                .map(|unit| &unit.place)
            {
                Some(Place::Front(key)) if group.status != Status::Omitted => {
                    page.phrases.set(key, self.segments(index).concat())
                }
                Some(Place::Block(block)) => {
                    self.replace_in_own(index);
                    latest = Some(from_ref(self.own.1.blocks[*block]));
                }
                _ => {}
            }
        }
        for stretch in &stretches {
            let own_blocks = Vec::from_iter(
                stretch.blocks[2]
                    .iter()
                    .map(|block| from_ref(self.own.1.blocks[*block])),
            );
            latest = own_blocks.last().copied().or(latest);
            if stretch.is_kept {
                stretch
                    .groups
                    .iter()
                    .for_each(|index| self.replace_in_own(*index));
            } else {
                removed.extend(own_blocks);
                after
                    .entry(latest)
                    .or_default()
                    .extend(self.rebuilt(stretch));
            }
        }
        let mut blocks = after.remove(&None).unwrap_or_default();
        for block in self.own.0.body.iter().chain(&self.own.0.footnotes) {
            if !removed.contains(&from_ref(block)) {
                blocks.extend(self.filled(std::slice::from_ref(block)));
            }
            blocks.extend(after.remove(&Some(from_ref(block))).unwrap_or_default());
        }
        let (footnotes, body): (Vec<_>, Vec<_>) = blocks
            .into_iter()
            .partition(|block| matches!(block.kind, Kind::Footnote { .. }));
        (page.body, page.footnotes) = (body.into(), footnotes.into());
        page.front.macros = self
            .source
            .0
            .front
            .macros
            .clone()
            .into_iter()
            .chain(page.front.macros)
            .collect();
        page
    }

    /// Returns what a group says, as the marked nodes of each unit.
    fn segments(&self, index: usize) -> Vec<Vec<Node>> {
        let (group, new) = (&self.alignment.groups[index], &*self.alignment.new);
        let (outline, tree, units, marking) = match self.fills[index] {
            _ if group.is_removed() => return Vec::new(),
            Fill::Keep(_) if !group.own.is_empty() => (
                &self.alignment.own,
                &self.own,
                &group.own,
                (group.status == Status::Stale).then_some(Marking::Stale),
            ),
            _ => (new, &self.source, &group.new, Some(Marking::Untranslated)),
        };
        let marking = marking.filter(|_| self.alignment.has_words(group));
        let segment = |unit: &usize| {
            let nodes = tree.1.units[*unit];
            match (marking, outline.units[*unit].role) {
                (None, _) => nodes.to_vec(),
                (Some(marking), Role::Html) => marked_between_tags(nodes, marking),
                (Some(marking), _) => vec![marked(nodes.to_vec(), marking)],
            }
        };
        units.iter().map(segment).collect()
    }

    fn replace_in_own(&mut self, index: usize) {
        let group = &self.alignment.groups[index];
        let places = Vec::from_iter(
            group
                .own
                .iter()
                .map(|unit| self.own.1.units[*unit].as_ptr()),
        );
        let id = missing_id(self.alignment, group).filter(|id| !self.own.0.anchors.contains(id));
        self.ids.extend(places.first().copied().zip(id));
        self.replace(&places, index);
    }

    /// Puts one segment of a group in each place, and the rest in the last.
    fn replace(&mut self, places: &[*const Node], index: usize) {
        let mut segments = self.segments(index).into_iter();
        for (number, place) in (1..).zip(places) {
            let count = if number == places.len() {
                usize::MAX
            } else {
                1
            };
            self.replacements
                .insert(*place, segments.by_ref().take(count).collect());
        }
    }

    /// Returns the source's blocks with the translated segments, and then the translator's own notes.
    fn rebuilt(&mut self, stretch: &Stretch) -> Vec<Node> {
        let mut notes = Vec::new();
        for &index in &stretch.groups {
            let new = &self.alignment.groups[index].new;
            match new.is_empty() {
                true => notes.extend(self.segments(index).into_iter().map(as_block)),
                false => self.replace(
                    &Vec::from_iter(new.iter().map(|unit| self.source.1.units[*unit].as_ptr())),
                    index,
                ),
            }
        }
        let blocks = Vec::from_iter(
            stretch.blocks[1]
                .iter()
                .map(|block| self.source.1.blocks[*block]),
        );
        blocks
            .into_iter()
            .flat_map(|block| self.filled(std::slice::from_ref(block)))
            .chain(notes)
            .collect()
    }

    /// Returns a copy of `nodes` with the replacements made.
    fn filled(&mut self, nodes: &[Node]) -> Vec<Node> {
        let mut copy = Vec::new();
        for run in runs(nodes) {
            match (self.replacements.remove(&run.as_ptr()), run) {
                (Some(segments), _) if segments.len() > 1 => {
                    copy.extend(segments.into_iter().map(as_block))
                }
                (Some(segments), _) => copy.extend(segments.into_iter().flatten()),
                (None, [block]) if block.kind.is_block() => {
                    let children = self.filled(&block.children);
                    let mut block_copy =
                        Node::new(block.kind.clone(), block.location.clone(), children);
                    // Links to the heading's automatic id still work.
                    if let (Kind::Heading(heading), Some(id)) =
                        (&mut block_copy.kind, self.ids.get(&block.children.as_ptr()))
                    {
                        heading.alias = Some(std::mem::replace(&mut heading.id, (*id).to_owned()));
                        heading.is_id_chosen = true;
                    }
                    match (&block.kind, &block_copy.children[..]) {
                        (Kind::Paragraph | Kind::Item, []) if !block.children.is_empty() => {}
                        (
                            Kind::Paragraph,
                            [
                                Node {
                                    kind: Kind::Paragraph,
                                    ..
                                },
                                ..,
                            ],
                        ) => copy.extend(block_copy.children),
                        _ => copy.push(block_copy),
                    }
                }
                (None, _) => copy.extend_from_slice(run),
            }
        }
        copy
    }
}

/// Returns the id that the source has chosen for a heading, if the translation has none.
fn missing_id<'a>(alignment: &'a Alignment, group: &'a Group) -> Option<&'a str> {
    let id_in = |outline: &'a Outline, units| {
        outline
            .tokens(units)
            .find(|token| token.kind == TokenKind::Id)
    };
    let is_heading = alignment
        .own
        .pick(&group.own)
        .any(|unit| unit.role == Role::Heading && unit.block().is_some());
    let id = id_in(&alignment.new, &group.new)
        .filter(|_| is_heading && id_in(&alignment.own, &group.own).is_none());
    id.map(|token| token.value.as_str())
}

fn footnote_number(node: &Node) -> Option<u32> {
    match node.kind {
        Kind::Footnote { number } | Kind::FootnoteReference { number, .. } => Some(number),
        _ => None,
    }
}

fn as_block(mut segment: Vec<Node>) -> Node {
    match segment[0].kind.is_block() {
        true => segment.remove(0),
        false => Node::new(Kind::Paragraph, segment[0].location.clone(), segment),
    }
}

/// The tags in a block of HTML need not pair up, so only the text between them is marked.
fn marked_between_tags(nodes: &[Node], marking: Marking) -> Vec<Node> {
    let is_prose = |node: &Node| {
        matches!(&node.kind, Kind::Value(_))
            || matches!(&node.kind, Kind::Text(text) if text.is_prose)
    };
    let mark = |run: &[Node]| match is_prose(&run[0]) && !run.iter().all(Node::is_blank) {
        true => vec![marked(run.to_vec(), marking)],
        false => run.to_vec(),
    };
    nodes
        .chunk_by(|left, right| is_prose(left) && is_prose(right))
        .flat_map(mark)
        .collect()
}

fn marked(mut nodes: Vec<Node>, marking: Marking) -> Node {
    if marking == Marking::Untranslated {
        mark_claims(&mut nodes);
    }
    Node::new(Kind::Marked(marking), nodes[0].location.clone(), nodes)
}

/// The words of a claim's link are shown again among the evidence, away from their segment.
fn mark_claims(nodes: &mut [Node]) {
    for node in nodes {
        if !matches!(node.citation(), Some((Citation::Claim, _))) {
            mark_claims(&mut node.children);
            continue;
        }
        let children = Vec::from(std::mem::take(&mut node.children)).into_iter();
        let (title, words): (Vec<_>, Vec<_>) =
            children.partition(|child| matches!(child.kind, Kind::Attribute(_)));
        let words = (!words.is_empty()).then(|| marked(words, Marking::Untranslated));
        node.children = words.into_iter().chain(title).collect();
    }
}

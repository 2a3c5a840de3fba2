//! Marks the segments of a translated page that a reader should know about.

use std::sync::Arc;

use super::{Citation, Document, Kind, Location, Node, Nodes, Syntax, descendants};
use crate::base::source::Span;

/// What sets a segment apart from the translated text around it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Marking {
    /// The segment is the source's, and so is its language.
    Untranslated,
    /// The source's segment has changed since this one was translated.
    Stale,
}

impl Document {
    /// Marks the segments of the body and the footnotes that start in `spans`, which are sorted.
    pub(crate) fn mark_segments(&mut self, spans: &[(Span, Marking)]) {
        let source = self.source.clone();
        let marking_of = |node: &Node| {
            let start = node.location.span().start;
            let (span, marking) =
                spans.get(spans.partition_point(|(span, _)| span.end <= start))?;
            let is_marked = span.contains(&start) && Arc::ptr_eq(&node.location.source, &source);
            is_marked.then_some(*marking)
        };
        mark_within(&mut self.body, false, &marking_of);
        mark_within(&mut self.footnotes, false, &marking_of);
        self.uses.blocks = self.uses.blocks || self.shows_untranslated();
    }

    /// Tells whether readers see a segment marked as untranslated, which the styles of blocks do.
    ///
    /// The title, which is often a name, carries no mark, and nor do labels or the sentences of claims.
    pub(crate) fn shows_untranslated(&self) -> bool {
        let is_title = |node: &&Node| matches!(&node.kind, Kind::Heading(it) if it.is_title);
        let blocks = self.body.iter().filter(|node| !is_title(node));
        let texts = [&self.phrases.summary, &self.footnotes].into_iter();
        texts
            .map(|nodes| &nodes[..])
            .chain(blocks.map(std::slice::from_ref))
            .flat_map(descendants)
            .any(|node| matches!(node.kind, Kind::Marked(Marking::Untranslated)))
    }

    /// Marks the text of the front matter that has the dotted `key`, such as `["claims", "faster"]`.
    pub(crate) fn mark_phrase(&mut self, key: &[String], marking: Marking) {
        let phrases = &mut self.phrases;
        let nodes = match key {
            [key] if key == "title" => phrases.title.as_mut(),
            [_] => Some(&mut phrases.summary),
            [_, claim] => phrases.claims.get_mut(claim),
            [section, name, label] => {
                let is_figure = section == "figures";
                let kind = if is_figure {
                    Citation::Figure
                } else {
                    Citation::Table
                };
                let labels = phrases.labels.get_mut(&(kind, name.clone()));
                labels.and_then(|labels| labels.get_mut(label))
            }
            _ => None,
        };
        if let Some(nodes) = nodes.filter(|nodes| !nodes.is_empty()) {
            *nodes = [marked(std::mem::take(nodes).into(), marking)].into();
            self.uses.blocks = self.uses.blocks || self.shows_untranslated();
        }
    }

    /// Gives `id` to the heading whose text starts at `position`. Links to its automatic id still work.
    pub(crate) fn adopt_heading_id(&mut self, position: usize, id: &str) {
        if self.anchors.contains(id) {
            return;
        }
        let Some(heading) = find_heading(&mut self.body, position) else {
            return;
        };
        let Kind::Heading(details) = &mut heading.kind else {
            return;
        };
        let automatic = std::mem::replace(&mut details.id, id.to_owned());
        let mut children = Vec::from(std::mem::take(&mut heading.children));
        children.extend(anchor(&automatic, &heading.location));
        heading.children = children.into();
        self.anchors.rename_heading(&automatic, id);
    }
}

/// Tags in an HTML block need not pair up, so there only the text between them is marked.
fn mark_within(nodes: &mut Nodes, is_html: bool, marking_of: &impl Fn(&Node) -> Option<Marking>) {
    let (mut done, mut run) = (Vec::new(), Vec::new());
    let end_run = |run: &mut Vec<Node>, done: &mut Vec<Node>| {
        let has_text = |node: &&Node| !node.text().trim().is_empty();
        match run.iter().rfind(has_text).and_then(marking_of) {
            Some(marking) => done.push(marked(std::mem::take(run), marking)),
            None => done.append(run),
        }
    };
    for mut node in std::mem::take(nodes) {
        let is_prose = match &node.kind {
            Kind::Text(text) => text.is_prose,
            kind => matches!(kind, Kind::Value(_)),
        };
        if node.kind.is_block() {
            let is_html = matches!(node.kind, Kind::HtmlBlock);
            mark_within(&mut node.children, is_html, marking_of);
        } else if is_prose || !is_html {
            run.push(node);
            continue;
        }
        end_run(&mut run, &mut done);
        done.push(node);
    }
    end_run(&mut run, &mut done);
    *nodes = done.into();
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
        let is_claim = node
            .citation()
            .is_some_and(|(kind, _)| kind == Citation::Claim);
        if !is_claim {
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

fn find_heading(nodes: &mut [Node], position: usize) -> Option<&mut Node> {
    let node = nodes
        .iter_mut()
        .find(|node| node.location.span().contains(&position))?;
    match node.kind {
        Kind::Heading(_) => Some(node),
        _ => find_heading(&mut node.children, position),
    }
}

/// Returns the nodes of an empty element with this id.
fn anchor(id: &str, location: &Location) -> [Node; 2] {
    let start = location.span().start;
    let text = Node::of_text(&location.source, id, |_| start, Syntax::Plain, false);
    let attribute = Node::new(Kind::Attribute("id".into()), location.clone(), [text]);
    [
        Node::new(Kind::StartTag("span".into()), location.clone(), [attribute]),
        Node::leaf(Kind::EndTag("span".into()), location.clone()),
    ]
}

//! Marks the segments of a translated page that a reader should know about.

use std::sync::Arc;

use crate::base::source::Span;
use crate::document::tree::{Citation, Document, Kind, Marking, Node, Nodes, descendants};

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
        if let Some(nodes) = self.phrases.get_mut(key).filter(|nodes| !nodes.is_empty()) {
            *nodes = [marked(std::mem::take(nodes).into(), marking)].into();
            self.uses.blocks = self.uses.blocks || self.shows_untranslated();
        }
    }

    /// Gives `id` to the heading whose text starts at `position`. Links to its automatic id still work.
    pub(crate) fn adopt_heading_id(&mut self, position: usize, id: &str) {
        if let Err(place) = self.anchors.ids.binary_search(&id.into())
            && let Some(Kind::Heading(heading)) = find_heading(&mut self.body, position)
        {
            let automatic = std::mem::replace(&mut heading.id, id.to_owned());
            let listed = self.anchors.headings.iter_mut();
            listed
                .filter(|it| **it == automatic)
                .for_each(|it| *it = id.into());
            self.anchors.ids.insert(place, id.into());
            (heading.alias, heading.is_id_chosen) = (Some(automatic), true);
        }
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

fn find_heading(nodes: &mut [Node], position: usize) -> Option<&mut Kind> {
    let holds_it = |node: &&mut Node| node.location.span().contains(&position);
    let node = nodes.iter_mut().find(holds_it)?;
    match node.kind {
        Kind::Heading(_) => Some(&mut node.kind),
        _ => find_heading(&mut node.children, position),
    }
}

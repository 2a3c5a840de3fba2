//! Lets a dialect read syntax that spans inline nodes, as `==very *new*==` spans a text and an emphasis.
//!
//! `replace` shows each run of siblings as one string, here `==very ␂==`. A pass finds its syntax in that string, and
//! `Inlines::slice` gives it the nodes of any part.

use crate::base::diagnostic::Diagnostic;
use crate::base::source::{Source, Span};
use crate::document::tree::{Kind, Location, Node, Style, Syntax, Target, runs};

/// This stands for a node that is not prose.
pub(super) const NODE: char = '\u{2}';
/// This stands for a character that is written with a backslash or as an entity, and so is no syntax.
pub(super) const ESCAPED: char = '\u{1}';

/// Changes a page's tree. The node holds the body and the footnotes.
pub(crate) type Pass = Box<dyn Fn(&mut Node, &mut dyn Page) + Send + Sync>;
/// Parts of a run, in order and apart, each with the nodes that take its place.
pub(super) type Found = Vec<(Span, Vec<Node>)>;

/// What a pass may ask of the page that is being parsed.
pub(crate) trait Page {
    fn report(&mut self, found: Diagnostic);
    /// Returns where the address of a link or an image leads.
    fn target_of(&mut self, url: &str, is_image: bool, location: &Location) -> Target;
    /// Reads the file at `path` from the project's root, if there is one.
    fn file(&mut self, path: &str, from: &Location) -> Option<Source>;
    /// Returns the tag of the language that the file at `location` is written in.
    fn language(&self, location: &Location) -> Option<&str>;
}

/// Inline nodes that follow each other.
pub(super) struct Inlines<'a> {
    pub text: String,
    pub parent: &'a Kind,
    pub in_link: bool,
    nodes: &'a [Node],
    /// Where each node starts in `text`.
    starts: Vec<usize>,
}

/// Lets `find` replace parts of each run under `root`, from the innermost out. A run is passed over unless one of its
/// texts has the `sign`.
pub(super) fn replace(
    root: &mut Node,
    sign: &dyn Fn(&str) -> bool,
    find: &mut dyn FnMut(&Inlines<'_>) -> Found,
) {
    replace_within(root, false, &|node| sign(node.text()), find);
}

/// Does as `replace` for each run that has a backslash in the file, which its texts may have lost.
pub(super) fn replace_escaped(root: &mut Node, find: &mut dyn FnMut(&Inlines<'_>) -> Found) {
    let has_backslash = |node: &Node| {
        let (file, span) = (node.location.source.text(), node.location.span());
        file[..span.start].ends_with('\\') || node.location.text().contains('\\')
    };
    replace_within(root, false, &has_backslash, find);
}

fn replace_within(
    node: &mut Node,
    in_link: bool,
    sign: &dyn Fn(&Node) -> bool,
    find: &mut dyn FnMut(&Inlines<'_>) -> Found,
) {
    let in_link = in_link || matches!(node.kind, Kind::Link(_));
    let mut has_sign = false;
    for child in &mut node.children {
        has_sign = has_sign || is_prose(child) && sign(child);
        if holds_prose(child) {
            replace_within(child, in_link, sign, find);
        }
    }
    let (mut changes, mut end) = (Vec::new(), 0);
    for run in runs(&node.children).take_while(|_| has_sign) {
        end += run.len();
        let inlines = Inlines::new(run, &node.kind, in_link);
        let (mut nodes, mut from) = (Vec::new(), 0);
        for (span, new) in find(&inlines) {
            nodes.extend(inlines.slice(from..span.start).into_iter().chain(new));
            from = span.end;
        }
        if from > 0 {
            nodes.extend(inlines.slice(from..inlines.text.len()));
            changes.push((end - run.len()..end, nodes));
        }
    }
    for (run, nodes) in changes.into_iter().rev() {
        node.edit_children(|children| drop(children.splice(run, nodes)));
    }
}

pub(super) fn is_prose(node: &Node) -> bool {
    matches!(&node.kind, Kind::Text(text) if text.is_prose && text.syntax == Syntax::Plain)
}

fn holds_prose(node: &Node) -> bool {
    match &node.kind {
        Kind::Styled(style) => !matches!(style, Style::Abbreviation | Style::Keys),
        Kind::Emphasis | Kind::Strong | Kind::Strikethrough | Kind::Link(_) => true,
        kind => kind.is_block(),
    }
}

/// Tells whether a character counts as part of a word, as `\w` does in a regular expression.
pub(super) fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

impl<'a> Inlines<'a> {
    fn new(nodes: &'a [Node], parent: &'a Kind, in_link: bool) -> Self {
        let (mut text, mut starts) = (String::new(), Vec::new());
        for node in nodes {
            starts.push(text.len());
            match node.kind {
                _ if is_prose(node) => push_masked(node, &mut text),
                Kind::Break => text.push('\n'),
                _ => text.push(NODE),
            }
        }
        Self {
            text,
            parent,
            in_link,
            nodes,
            starts,
        }
    }

    fn index_at(&self, at: usize) -> usize {
        self.starts.partition_point(|start| *start <= at) - 1
    }

    pub(super) fn node_at(&self, at: usize) -> &'a Node {
        &self.nodes[self.index_at(at)]
    }

    /// Returns each node that `span` touches, and the part of its text if it is cut.
    fn parts(&self, span: Span) -> impl Iterator<Item = (&'a Node, Option<Span>)> {
        let touched = match span.is_empty() {
            true => 0..0,
            false => self.index_at(span.start)..self.index_at(span.end - 1) + 1,
        };
        touched.map(move |index| {
            let start = self.starts[index];
            let end = self.starts.get(index + 1).map_or(self.text.len(), |it| *it);
            let part = span.start.max(start) - start..span.end.min(end) - start;
            let is_cut = part.len() < end - start;
            (&self.nodes[index], is_cut.then_some(part))
        })
    }

    pub(super) fn slice(&self, span: Span) -> Vec<Node> {
        let cut = |(node, part): (&Node, Option<Span>)| match part {
            Some(part) => node.excerpt().part(part).prose(Syntax::Plain),
            None => Some(node.clone()),
        };
        self.parts(span).filter_map(cut).collect()
    }

    /// Returns the nodes for an attribute's value: texts and placeholders, and all else as it is written.
    pub(super) fn words(&self, span: Span) -> Vec<Node> {
        let as_text = |node: Node| match node.kind {
            Kind::Text(_) | Kind::Value(_) => Some(node),
            _ => node.excerpt().literal(Syntax::Plain),
        };
        self.slice(span).into_iter().filter_map(as_text).collect()
    }

    /// Returns the characters of a part, with the source of each node that is not prose.
    pub(super) fn written(&self, span: Span) -> String {
        let text = |(node, part): (&'a Node, Option<Span>)| {
            part.map_or(node.text(), |part| &node.text()[part])
        };
        self.parts(span).map(text).collect()
    }

    /// `span` must not be empty.
    pub(super) fn locate(&self, span: Span) -> Location {
        let of = |at: usize| {
            let index = self.index_at(at);
            let (node, at) = (&self.nodes[index], at - self.starts[index]);
            match is_prose(node) {
                true => node.locate(at..at + 1),
                false => node.location.clone(),
            }
        };
        of(span.start).through(&of(span.end - 1))
    }

    /// Tells whether `at` is the first on its line of the file. Chinese lines are joined without a line break.
    pub(super) fn starts_line(&self, at: usize) -> bool {
        let location = self.locate(at..at + 1);
        let before = &location.source.text()[..location.span().start];
        let before = before.trim_end_matches([' ', '\t', '>']);
        before.is_empty() || before.ends_with('\n')
    }

    /// Returns the replacement of `span` by one node.
    pub(super) fn node(&self, span: Span, kind: Kind, children: Vec<Node>) -> (Span, Vec<Node>) {
        let node = Node::new(kind, self.locate(span.clone()), children);
        (span, vec![node])
    }

    /// Returns the replacement of `span` by other characters.
    pub(super) fn respelled(&self, span: Span, text: &str) -> (Span, Vec<Node>) {
        let node = Node::stand_in(text, self.locate(span.clone()), true);
        (span, vec![node])
    }
}

fn push_masked(node: &Node, text: &mut String) {
    let excerpt = node.excerpt();
    let is_escaped = |at: usize| {
        let (before, rest) = excerpt.split_file(at);
        let backslashes = before.len() - before.trim_end_matches('\\').len();
        backslashes % 2 == 1 || rest.starts_with('&') && !excerpt.text[at..].starts_with('&')
    };
    let mut from = 0;
    for (at, byte) in excerpt.text.bytes().enumerate() {
        // A control character of the page's own must not be taken for a node.
        if byte == NODE as u8 || byte.is_ascii_punctuation() && is_escaped(at) {
            text.push_str(&excerpt.text[from..at]);
            text.push(ESCAPED);
            from = at + 1;
        }
    }
    text.push_str(&excerpt.text[from..]);
}

//! A page as a list of the units that are translated, compared and replaced one at a time.
//!
//! A unit is a segment, as `document::runs` cuts them, or a block that has none, such as code. So `- One\n- Two` is
//! one block with two units.

use std::collections::HashSet;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use super::digest::Digest;
use super::inline;
use super::record::{Stamp, stamp};
use super::token::{self, Token, TokenKind};
use crate::base::ordering::Order as _;
use crate::base::ordering::distinct;
use crate::base::source::{Source, Span};
use crate::document::{Document, Kind, Location, Node, descendants, runs};
use crate::locale::Locale;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    /// A text of the front matter other than the title.
    Phrase,
    /// The page's title counts as a heading, wherever it is written.
    Heading,
    /// A paragraph or a list item.
    Text,
    Cell,
    Caption,
    /// The title of a callout or the like, or the name of a tab.
    Title,
    Html,
    /// A block without segments, such as code or a rule.
    Verbatim,
}

#[derive(Clone)]
pub(super) enum Place {
    /// The parts of a dotted key in the front matter.
    Front(Vec<String>),
    /// The index of a block in `Outline::blocks`.
    Block(usize),
}

/// The innermost kind of block that sets a unit apart from the page's plain paragraphs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Nesting {
    None,
    List,
    /// A quote, a callout or the like.
    Box,
}

/// A segment, or a block that has none.
pub(super) struct Unit {
    pub role: Role,
    pub place: Place,
    pub in_footnote: bool,
    pub nesting: Nesting,
    /// This is a code block that includes a file.
    pub is_listing: bool,
    /// The record knows the unit by this.
    pub stamp: Stamp,
    pub location: Location,
    /// The inline Markdown as it is wrapped, or the whole of a block.
    pub lines: String,
    /// A unit without words, such as a lone placeholder, is the same in every language.
    pub words: usize,
    /// A hash of all that the unit says but its plural forms, however it is spelled and wrapped.
    pub content: u64,
    pub forms: Vec<String>,
    pub tokens: Vec<Token>,
}

pub(super) struct Outline {
    pub source: Arc<Source>,
    /// The lines between the fences of the front matter.
    pub front: Span,
    /// The summary has the key `description`.
    pub has_description: bool,
    /// The phrases come first, then the title, the body and the footnotes.
    pub units: Vec<Unit>,
    /// The whole lines of each outermost block that has a unit.
    pub blocks: Vec<Span>,
    /// A hash of the kinds of its blocks and their order, which is the same in every language.
    pub layout: u64,
}

/// The nodes of each unit and each block of an outline, which does not keep them itself.
#[derive(Default)]
pub(super) struct OutlineNodes<'a> {
    pub units: Vec<&'a [Node]>,
    pub blocks: Vec<&'a Node>,
}

impl Unit {
    /// Returns the unit as a translator is given it.
    pub(super) fn text(&self) -> String {
        match (&self.place, self.role) {
            (Place::Front(_), _) => self.lines.trim().to_owned(),
            (_, Role::Verbatim | Role::Html) => self.lines.clone(),
            _ => inline::unwrapped(&self.lines),
        }
    }

    pub(super) fn block(&self) -> Option<usize> {
        match self.place {
            Place::Block(block) => Some(block),
            Place::Front(_) => None,
        }
    }

    /// Returns a hash of its tokens, which a translation shares, or else of its text.
    pub(super) fn signature(&self) -> u128 {
        let tokens = self.tokens.iter().map(|token| u128::from(token.digest()));
        tokens
            .reduce(|sum, digest| sum + digest)
            .unwrap_or(self.content.into())
    }

    /// Returns the file in which the unit was written, which may be one that the page includes.
    pub(super) fn file(&self) -> &str {
        self.location.source.trace(self.location.span()).0.path()
    }

    pub(super) fn says_the_same_as(&self, other: &Self) -> bool {
        self.content == other.content && self.forms == other.forms
    }

    /// Tells whether this is the `original` untranslated, though perhaps with more or fewer plural forms.
    pub(super) fn is_copy_of(&self, original: &Self) -> bool {
        self.content == original.content
            && self.forms.iter().all(|form| original.forms.contains(form))
    }
}

impl Outline {
    pub(super) fn of(document: &Document, locale: &Locale) -> Self {
        Self::with_nodes(document, locale).0
    }

    pub(super) fn with_nodes<'a>(
        document: &'a Document,
        locale: &'a Locale,
    ) -> (Self, OutlineNodes<'a>) {
        let mut builder = OutlineBuilder {
            outline: Self {
                source: document.source.clone(),
                front: document.front.span.clone(),
                has_description: document.front.summary.is_none()
                    && document.front.description.is_some(),
                units: Vec::new(),
                blocks: Vec::new(),
                layout: 0,
            },
            nodes: OutlineNodes::default(),
            locale,
            in_footnote: false,
            nesting: Nesting::None,
            includes: distinct(document.includes.iter().map(|it| it.location.span().start)),
            layout: Xxh3Default::new(),
            digest: Digest::default(),
        };
        builder.read_front_matter(document);
        for block in document
            .body
            .iter()
            .filter(|block| is_in(&document.source, block))
        {
            builder.read_outermost(block);
        }
        // A translation may refer to its footnotes in another order, so they are taken as they are written.
        let mut footnotes: Vec<&Node> = document.footnotes.iter().collect();
        footnotes.retain(|footnote| is_in(&document.source, footnote));
        footnotes.order_by_key(|footnote| footnote.location.span().start);
        builder.in_footnote = true;
        for footnote in footnotes {
            builder.read_outermost(footnote);
        }
        let mut outline = builder.outline;
        outline.layout = builder.layout.finish();
        (outline, builder.nodes)
    }

    /// Tells whether two source texts are the same, however they are spelled and wrapped.
    pub(super) fn says_the_same_as(&self, other: &Self) -> bool {
        fn in_order(outline: &Outline) -> Vec<(Option<&Vec<String>>, &Unit)> {
            let units = outline.units.iter().map(|unit| match &unit.place {
                Place::Front(key) => (Some(key), unit),
                Place::Block(_) => (None, unit),
            });
            let mut units = Vec::from_iter(units);
            units.order_by_key(|(key, _)| *key);
            units
        }
        // The tokens hold the ids.
        self.layout == other.layout
            && self.units.len() == other.units.len()
            && (in_order(self).into_iter().zip(in_order(other))).all(
                |((key, unit), (other_key, other))| {
                    key == other_key && unit.says_the_same_as(other) && unit.tokens == other.tokens
                },
            )
    }

    pub(super) fn pick<'a>(
        &'a self,
        indices: &'a [usize],
    ) -> impl Iterator<Item = &'a Unit> + Clone {
        indices.iter().map(|index| &self.units[*index])
    }

    pub(super) fn tokens<'a>(
        &'a self,
        indices: &'a [usize],
    ) -> impl Iterator<Item = &'a Token> + Clone {
        self.pick(indices).flat_map(|unit| &unit.tokens)
    }

    /// Returns the text of some units, with a blank line between two.
    pub(super) fn text(&self, indices: &[usize]) -> String {
        Vec::from_iter(self.pick(indices).map(Unit::text)).join("\n\n")
    }

    pub(super) fn stamps(&self, indices: &[usize]) -> Vec<Stamp> {
        self.pick(indices).map(|unit| unit.stamp).collect()
    }

    pub(super) fn all_tokens(&self) -> HashSet<&Token> {
        self.units.iter().flat_map(|unit| &unit.tokens).collect()
    }

    /// Returns the index of the first unit that is found by its order, and not by a key.
    pub(super) fn first_in_order(&self) -> usize {
        self.units.partition_point(|unit| unit.role == Role::Phrase)
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = (&[String], usize)> {
        let phrases = self.units[..self.first_in_order()].iter().enumerate();
        phrases.filter_map(|(index, unit)| match &unit.place {
            Place::Front(key) => Some((&key[..], index)),
            Place::Block(_) => None,
        })
    }

    /// Returns the file from the end of its front matter on.
    pub(super) fn body(&self) -> &str {
        &self.source.text()[self.front.end..]
    }

    /// Returns the indices of the units in a block.
    pub(super) fn units_in(&self, block: usize) -> Span {
        let start_of = |block| {
            self.units
                .partition_point(|unit| unit.block() < Some(block))
        };
        start_of(block)..start_of(block + 1)
    }

    /// Returns what stands before, between and after the units of a block.
    pub(super) fn gaps_in(&self, block: usize) -> impl Iterator<Item = Span> {
        let Span { mut start, end } = self.blocks[block];
        let spans = self.units[self.units_in(block)]
            .iter()
            .map(|unit| unit.location.span());
        spans
            .chain(std::iter::once(end..end))
            .map(move |span| std::mem::replace(&mut start, span.end).min(span.start)..span.start)
    }

    /// Returns the markup of a block, without its white space.
    pub(super) fn markup_of(&self, block: usize) -> Vec<Vec<&str>> {
        let gaps = self.gaps_in(block);
        gaps.map(|gap| self.source.text()[gap].split_ascii_whitespace().collect())
            .collect()
    }
}

fn is_in(file: &Arc<Source>, node: &Node) -> bool {
    Arc::ptr_eq(&node.location.source, file)
}

struct OutlineBuilder<'a> {
    outline: Outline,
    nodes: OutlineNodes<'a>,
    locale: &'a Locale,
    in_footnote: bool,
    nesting: Nesting,
    /// Where the page's directives start.
    includes: Vec<usize>,
    layout: Xxh3Default,
    digest: Digest,
}

impl<'a> OutlineBuilder<'a> {
    fn read_front_matter(&mut self, document: &'a Document) {
        let (front, phrases) = (&document.front, &document.phrases);
        if let Some(summary) = front.summary.as_ref().or(front.description.as_ref()) {
            self.add_phrase(&["summary"], summary, &phrases.summary);
        }
        for (name, nodes) in &phrases.claims {
            self.add_phrase(&["claims", name], &front.claims[name], nodes);
        }
        for ((kind, name), labels) in &phrases.labels {
            let section = format!("{}s", kind.name());
            let texts = if section == "figures" {
                &front.figures
            } else {
                &front.tables
            };
            for (key, nodes) in labels {
                self.add_phrase(&[&section, name, key], &texts[name][key], nodes);
            }
        }
        if let (Some(title), Some(nodes)) = (&front.title, &phrases.title) {
            self.add_phrase(&["title"], title, nodes);
        }
    }

    fn add_phrase(&mut self, key: &[&str], text: &str, nodes: &'a [Node]) {
        let Some(first) = nodes.first() else {
            return;
        };
        let role = if key == ["title"] {
            Role::Heading
        } else {
            Role::Phrase
        };
        let place = Place::Front(key.iter().map(|part| (*part).to_owned()).collect());
        let location = inline::locate(nodes).unwrap_or_else(|| first.location.clone());
        self.add(role, place, location, text.to_owned(), nodes);
    }

    fn read_outermost(&mut self, block: &'a Node) {
        let units_before = self.outline.units.len();
        self.read_block(block);
        if self.outline.units.len() > units_before {
            self.nodes.blocks.push(block);
            let (file, span) = (self.outline.source.text(), block.location.span());
            let start = file[..span.start].rfind('\n').map_or(0, |end| end + 1);
            self.outline
                .blocks
                .push(start..file[..span.end].trim_ascii_end().len());
        }
    }

    fn read_block(&mut self, block: &'a Node) {
        let (place, first_unit) = (
            Place::Block(self.outline.blocks.len()),
            self.outline.units.len(),
        );
        if block.shows_nothing() {
            return;
        }
        self.add_to_layout(block);
        if matches!(block.kind, Kind::CodeBlock(_) | Kind::Rule) {
            let (start, text) = (block.location.span().start, block.text().trim_ascii_end());
            let location = Location::new(&self.outline.source, start..start + text.len());
            return self.add(
                Role::Verbatim,
                place,
                location,
                text.to_owned(),
                std::slice::from_ref(block),
            );
        }
        let role = match block.kind {
            Kind::Heading(_) => Role::Heading,
            Kind::TableCell { .. } => Role::Cell,
            Kind::Exhibit(_) => Role::Caption,
            Kind::Title => Role::Title,
            Kind::HtmlBlock => Role::Html,
            _ => Role::Text,
        };
        let around = self.nesting;
        self.nesting = match block.kind {
            Kind::Item | Kind::DefinitionList => Nesting::List,
            Kind::Quote | Kind::Block(_) => Nesting::Box,
            _ => around,
        };
        for run in runs(&block.children) {
            let is_own = |node: &Node| is_in(&self.outline.source, node);
            let (Some(first), Some(last)) =
                (run.iter().position(is_own), run.iter().rposition(is_own))
            else {
                continue;
            };
            let run = &run[first..=last];
            if run[0].kind.is_block() {
                self.read_block(&run[0]);
            } else if let Some(location) = inline::locate(run) {
                let lines = match role {
                    Role::Html => location.text().to_owned(),
                    _ => inline::lines(&location),
                };
                self.add(role, place.clone(), location, lines, run);
                self.add_token_of(block);
            }
        }
        self.nesting = around;
        if !matches!(block.kind, Kind::Paragraph) {
            self.layout.write_u8(0);
        }
        if let Kind::Block(details) = &block.kind
            && let Some(id) = details
                .id
                .as_deref()
                .filter(|id| block.text().contains(&format!("#{id}")))
            && let Some(unit) = self.outline.units.get_mut(first_unit)
        {
            unit.tokens
                .push(Token::new(TokenKind::Id, id, &block.location));
        }
    }

    /// A list's items may be paragraphs or bare text, which is only a matter of blank lines.
    fn add_to_layout(&mut self, block: &Node) {
        let layout = &mut self.layout;
        match &block.kind {
            Kind::Paragraph => return,
            Kind::Heading(heading) => heading.shown_level().hash(layout),
            Kind::List(start) => start.hash(layout),
            Kind::Task(is_done) => is_done.hash(layout),
            Kind::Block(block) => (block.kind, block.fold as u8).hash(layout),
            Kind::Exhibit(exhibit) => (exhibit.kind, &exhibit.ids).hash(layout),
            _ => {}
        }
        std::mem::discriminant(&block.kind).hash(layout);
    }

    /// A caption carries its figure, and a heading its id.
    fn add_token_of(&mut self, block: &Node) {
        let Some(unit) = self.outline.units.last_mut() else {
            return;
        };
        if let Some((kind, name)) = block.citation() {
            unit.tokens
                .push(Token::new(TokenKind::Cited(kind), name, &block.location));
            unit.content ^= xxh3_64(name.as_bytes());
        }
        if let Kind::Heading(heading) = &block.kind
            && heading.is_id_chosen
        {
            unit.tokens
                .push(Token::new(TokenKind::Id, &heading.id, &block.location));
        }
    }

    fn add(
        &mut self,
        role: Role,
        place: Place,
        location: Location,
        lines: String,
        nodes: &'a [Node],
    ) {
        let (content, words) = self.digest.of(nodes);
        let forms = descendants(nodes).filter_map(|node| match &node.kind {
            Kind::Value(placeholder) => Some(&placeholder.forms),
            _ => None,
        });
        let forms: Vec<String> = forms.flatten().cloned().collect();
        self.nodes.units.push(nodes);
        if role != Role::Phrase {
            self.layout.write_u8(1);
        }
        let mut unit = Unit {
            role,
            place,
            in_footnote: self.in_footnote,
            nesting: self.nesting,
            is_listing: role == Role::Verbatim
                && self
                    .includes
                    .get(
                        self.includes
                            .partition_point(|at| *at < location.span().start),
                    )
                    .is_some_and(|at| location.span().contains(at)),
            stamp: Stamp::default(),
            location,
            lines,
            words: words + usize::from(!forms.is_empty()),
            content,
            forms,
            tokens: token::find(nodes, self.locale),
        };
        unit.stamp = match nodes.first().map(|node| &node.kind) {
            Some(Kind::CodeBlock(block)) => stamp(&block.without_hidden_lines()),
            _ => stamp(&unit.text()),
        };
        self.outline.units.push(unit);
    }
}

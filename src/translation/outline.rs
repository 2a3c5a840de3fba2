//! A page as a list of the units that are translated, compared and replaced one at a time.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::digest::Digest;
use super::inline;
use super::token::{self, Token, TokenKind};
use crate::base::source::{Source, Span};
use crate::document::{Document, Kind, Location, Node, descendants};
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
    /// A block without segments, such as code, a rule or an include.
    Verbatim,
}

#[derive(Clone)]
pub(super) enum Place {
    /// The parts of a dotted key in the front matter.
    Front(Vec<String>),
    /// The index of a block in `Outline::blocks`.
    Block(usize),
}

/// A segment, or a block that has none.
pub(super) struct Unit {
    pub role: Role,
    pub place: Place,
    pub in_footnote: bool,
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

    /// Also returns the nodes of each unit.
    pub(super) fn with_nodes<'a>(
        document: &'a Document,
        locale: &'a Locale,
    ) -> (Self, Vec<&'a [Node]>) {
        let mut reader = Reader {
            outline: Self {
                source: document.source.clone(),
                front: document.front.span.clone(),
                has_description: document.front.summary.is_none()
                    && document.front.description.is_some(),
                units: Vec::new(),
                blocks: Vec::new(),
            },
            nodes: Vec::new(),
            locale,
            in_footnote: false,
            digest: Digest::default(),
        };
        reader.read_front_matter(document);
        let mut includes = document.include_spans.iter().peekable();
        for block in document
            .body
            .iter()
            .filter(|block| is_in(&document.source, block))
        {
            while let Some(include) =
                includes.next_if(|include| include.start < block.location.span().end)
            {
                if include.start < block.location.span().start {
                    reader.add_include(include);
                }
            }
            reader.read_outermost(block);
        }
        let is_in_footnote = |include: &Span| {
            document
                .footnotes
                .iter()
                .any(|note| note.location.span().contains(&include.start))
        };
        for include in includes.filter(|include| !is_in_footnote(include)) {
            reader.add_include(include);
        }
        // A translation may refer to its footnotes in another order, so they are taken as they are written.
        let mut footnotes: Vec<&Node> = document.footnotes.iter().collect();
        footnotes.retain(|footnote| is_in(&document.source, footnote));
        footnotes.sort_by_key(|footnote| footnote.location.span().start);
        reader.in_footnote = true;
        for footnote in footnotes {
            reader.read_outermost(footnote);
        }
        (reader.outline, reader.nodes)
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

    /// Returns the markup of a block, which is what stands between its units.
    pub(super) fn markup_of(&self, block: usize) -> Vec<Vec<&str>> {
        let Span { mut start, end } = self.blocks[block];
        let spans = self.units[self.units_in(block)]
            .iter()
            .map(|unit| unit.location.span());
        let mut markup = Vec::new();
        for span in spans.chain(std::iter::once(end..end)) {
            let between = self
                .source
                .text()
                .get(start..span.start)
                .unwrap_or_default();
            markup.push(between.split_ascii_whitespace().collect());
            start = span.end;
        }
        markup
    }
}

fn is_in(file: &Arc<Source>, node: &Node) -> bool {
    Arc::ptr_eq(&node.location.source, file)
}

struct Reader<'a> {
    outline: Outline,
    nodes: Vec<&'a [Node]>,
    locale: &'a Locale,
    in_footnote: bool,
    digest: Digest,
}

impl<'a> Reader<'a> {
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

    /// Included text belongs to its own file, so the page has only the line that includes it.
    fn add_include(&mut self, include: &Span) {
        let text = self.outline.source.text()[include.clone()]
            .trim_ascii_end()
            .to_owned();
        let location = Location::new(
            &self.outline.source,
            include.start..include.start + text.len(),
        );
        let (place, content) = (
            Place::Block(self.outline.blocks.len()),
            xxh3_64(text.as_bytes()),
        );
        self.outline.blocks.push(location.span());
        self.add(Role::Verbatim, place, location, text, &[]);
        if let Some(unit) = self.outline.units.last_mut() {
            unit.content = content;
        }
    }

    fn read_outermost(&mut self, block: &'a Node) {
        let units_before = self.outline.units.len();
        self.read_block(block);
        if self.outline.units.len() > units_before {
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
        let are_inline =
            |left: &Node, right: &Node| !left.kind.is_block() && !right.kind.is_block();
        for run in block.children.chunk_by(are_inline) {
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
            && let Some(rest) = block
                .location
                .source
                .text()
                .get(unit.location.span().end..block.location.span().end)
            && rest.contains(&format!("#{}", heading.id))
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
        self.nodes.push(nodes);
        self.outline.units.push(Unit {
            role,
            place,
            in_footnote: self.in_footnote,
            location,
            lines,
            words: words + usize::from(!forms.is_empty()),
            content,
            forms,
            tokens: token::find(nodes, self.locale),
        });
    }
}

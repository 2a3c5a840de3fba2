//! The blocks of `pymdownx.blocks`, from `/// name | argument` to a line of as many slashes.
//!
//! Indented lines right below the first are its options, in YAML.

use std::collections::HashMap;

use super::html::{self, Content};
use super::{Part, Reader, Row, Shape, State, indented};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::source::Span;
use crate::document::dialect::blocks::{Opening, split_fence};
use crate::document::dialect::{BlockOptions, CaptionType, Selector, Slashes};
use crate::document::parse::blocks::Frame;
use crate::document::parse::line::INDENT;
use crate::document::tree::{BlockKind, Kind};

pub(super) struct Unclosed {
    slashes: usize,
    content: Content,
    role: Role,
}

/// What a block becomes when it ends.
enum Role {
    Block,
    Definitions,
    /// Its start tag.
    Html(String),
}

/// The caption of the block before it.
pub(super) struct Caption {
    kind: CaptionType,
    figure: Box<Opening>,
    is_above: bool,
    /// A number such as `2.1`, or `^1` for one level further down.
    number: String,
}

/// For each type of caption, the last number and how many levels the figures around this place take.
#[derive(Default)]
pub(super) struct Counters(HashMap<String, (Vec<u32>, usize)>);

impl<'a> Reader<'a> {
    pub(super) fn slashes(&mut self, parent: &mut Part<'a>, rows: &[Row<'a>]) -> usize {
        let (text, span) = (rows[0].line.content(), rows[0].line.span());
        let Some((kind, mut opening)) = self.structure.slashes(text) else {
            return self.text(parent, &rows[..1], State::Page);
        };
        let lines = rows[1..=indented(&rows[1..], INDENT)].iter();
        let lines = Vec::from_iter(lines.map(|row| &row.line.text[row.line.at..]));
        let options = BlockOptions::read(&lines);
        let taken = 1 + options.as_ref().map_or(0, |_| lines.len());
        let options = options.unwrap_or_default();
        self.faults
            .extend(options.unknown().map(|it| (it, span.clone())));
        options.apply(&mut opening);

        let argument = &text[opening.title.clone()];
        let attributes = match kind {
            Slashes::Html => Selector::default(),
            Slashes::Caption(_) => Selector::read(argument).with(&options),
            _ => Selector::default().with(&options),
        };
        let dropped = attributes.dropped(match kind {
            Slashes::Definitions => &[],
            _ => &["id", "class"],
        });
        self.faults.extend(dropped.map(|it| (it, span.clone())));
        let (slashes, mut content) = (opening.fence.map_or(0, |it| it.1), Content::Blocks);
        let (part, role) = match kind {
            Slashes::Block(_) => (self.titled(opening, span), Role::Block),
            Slashes::Definitions => (Part::node(Kind::DefinitionList, span), Role::Definitions),
            Slashes::Html => {
                let selector = Selector::read(argument).with(&options);
                content = match options.text("markdown") {
                    "block" => Content::Blocks,
                    "inline" => Content::Words,
                    "raw" | "html" => Content::Raw,
                    _ => Content::of(&selector.name).unwrap_or(Content::Words),
                };
                let mut part = Part::new(Shape::Group, span);
                let is_html = options.text("markdown") == "html"
                    || options.text("markdown") != "raw"
                        && matches!(&*selector.name, "script" | "style");
                if content == Content::Raw && is_html {
                    part.shape = Shape::Html;
                }
                (part, Role::Html(selector.start_tag()))
            }
            Slashes::Caption(kind) => {
                let caption = Caption::new(kind, argument, &options);
                (Part::new(Shape::Caption(caption), span), Role::Block)
            }
        };
        parent.loosen();
        parent.push(part).unclosed = Some(Unclosed {
            slashes,
            content,
            role,
        });
        taken
    }

    /// Gives rows to a block that is not closed yet, up to its last line.
    pub(super) fn more_of_slashes(&mut self, block: &mut Part<'a>, rows: &[Row<'a>]) -> usize {
        let Some(Unclosed {
            slashes, content, ..
        }) = block.unclosed
        else {
            return rows.len();
        };
        let is_last = |row: &Row<'_>| {
            !row.is_indented(INDENT)
                && split_fence(row.line.content()) == Some(((b'/', slashes), ""))
        };
        let last = rows.iter().position(is_last);
        let inside = &rows[..last.unwrap_or(rows.len())];
        match (content, inside) {
            (Content::Blocks, _) => self.blocks(block, inside, State::Page),
            (Content::Raw, [first, .., end] | [first @ end]) => {
                let start = block
                    .children
                    .pop()
                    .map_or(first.line.start + first.line.at, |it| it.span.start);
                block.push(Part::new(Shape::Html, start..end.end()));
            }
            _ => self.markup(block, inside),
        }
        let Some(last) = last else {
            return rows.len();
        };
        // Of two blocks with as many slashes, the inner one ends first.
        let inner = block.children.last_mut();
        match inner.filter(|inner| inner.awaits(slashes)) {
            Some(inner) => drop(self.more_of_slashes(inner, &rows[last..=last])),
            None => self.close(block, rows[last].line.span()),
        }
        last + 1
    }

    fn close(&self, block: &mut Part<'a>, end: Span) {
        let (start, children) = (block.span.clone(), std::mem::take(&mut block.children));
        let Some(Unclosed { content, role, .. }) = block.unclosed.take() else {
            return;
        };
        block.span.end = end.end;
        match role {
            Role::Block => block.children = children,
            Role::Definitions => block.children = children.into_iter().flat_map(entries).collect(),
            Role::Html(tag) => {
                let mut children = children;
                if content == Content::Raw && !matches!(block.shape, Shape::Html) {
                    for text in &mut children {
                        let escaped = crate::base::text::escape(&self.text[text.span.clone()]);
                        text.shape = Shape::Tag(escaped.into_owned());
                    }
                }
                *block = html::in_tags(&tag, start, children, end);
            }
        }
    }

    /// Closes the blocks that the page forgot, and makes a figure of each caption and the block before it.
    pub(super) fn finish_slashes(&mut self, part: &mut Part<'a>, counters: &mut Counters) {
        if !self.structure.has_slashes() {
            return;
        }
        let mut finished: Vec<Part<'a>> = Vec::new();
        let mut figures = 0;
        for mut child in std::mem::take(&mut part.children) {
            if let Some(Unclosed { slashes, .. }) = child.unclosed {
                let warning = Diagnostic::warning(Code::Block, "this block is never closed");
                let hint = format!(
                    "add a line of `{}` where it should end",
                    "/".repeat(slashes)
                );
                self.faults.push((warning.hint(hint), child.span.clone()));
                let end = child.span.end;
                self.close(&mut child, end..end);
            }
            // Captions in a row make figures within figures.
            figures = if matches!(child.shape, Shape::Caption(_)) {
                figures + 1
            } else {
                0
            };
            let is_title = |part: &Part<'_>| matches!(part.kind(), Some(Kind::Title));
            if let Shape::Caption(caption) = &child.shape
                && !child.children.iter().any(is_title)
            {
                let mut title = Part::node(Kind::Title, child.span.clone());
                title.children = std::mem::take(&mut child.children);
                child
                    .children
                    .extend(finished.pop_if(|_| figures + self.depth < limits::NESTING));
                child.span.start = child.children.first().unwrap_or(&title).span.start;
                let place = if caption.is_above {
                    0
                } else {
                    child.children.len()
                };
                child.children.insert(place, title);
            }
            finished.push(child);
        }
        self.depth += 1;
        for child in &mut finished {
            match std::mem::replace(&mut child.shape, Shape::Group) {
                Shape::Caption(caption) => {
                    let (name, around) = (
                        caption.kind.name.clone(),
                        counters.depth(&caption.kind.name),
                    );
                    child.shape = Shape::Frame(Frame::Block(caption.numbered(counters)));
                    self.finish_slashes(child, counters);
                    counters.0.entry(name).or_default().1 = around;
                }
                shape => {
                    child.shape = shape;
                    self.finish_slashes(child, counters);
                }
            }
        }
        self.depth -= 1;
        part.children = finished;
    }
}

impl Counters {
    fn depth(&self, name: &str) -> usize {
        self.0.get(name).map_or(0, |(_, depth)| *depth)
    }
}

impl Caption {
    /// Reads an argument such as `< 2.1 #plan.wide`, of which each part may be missing.
    fn new(kind: &CaptionType, argument: &str, options: &BlockOptions) -> Self {
        let rest = argument.trim_start_matches(['<', '>', ' ']);
        let selector = rest.trim_start_matches(|c: char| c == '^' || c.is_ascii_digit());
        let selector = match selector.len() < rest.len() {
            true => rest.split_once(' ').map_or("", |(_, selector)| selector),
            false => rest,
        };
        let mut figure = Box::new(Opening::new(BlockKind::Figure, 0..0, Some((b'/', 3))));
        figure.block.classes = kind.classes.split_whitespace().map(str::to_owned).collect();
        Selector::read(selector)
            .with(options)
            .apply(&mut figure.block);
        Self {
            kind: kind.clone(),
            figure,
            is_above: argument.starts_with('<') || kind.is_above && !argument.starts_with('>'),
            number: rest[..rest.len() - selector.len()].trim().to_owned(),
        }
    }

    /// A number of its own is taken if it is ahead of the count.
    fn numbered(mut self, counters: &mut Counters) -> Box<Opening> {
        let (count, depth) = counters.0.entry(self.kind.name.clone()).or_default();
        let own: Vec<u32> = self
            .number
            .split('.')
            .map_while(|it| it.parse().ok())
            .collect();
        let further = self.number.strip_prefix('^').and_then(|it| it.parse().ok());
        let levels = match own.len() {
            0 => *depth + 1 + further.unwrap_or(0_usize).min(limits::NESTING),
            levels => levels,
        };
        *depth = levels;
        let block = &mut self.figure.block;
        block.label = Some(String::new());
        let is_counted = self.kind.is_automatic && levels <= self.kind.deepest;
        if self.kind.prefix.is_empty() || !is_counted && own.is_empty() {
            return self.figure;
        }
        let steps = u32::from(levels <= count.len());
        count.resize(levels, 1);
        count[levels - 1] = count[levels - 1].saturating_add(steps);
        if own > *count || !is_counted {
            *count = own;
        }
        let number = Vec::from_iter(count.iter().map(u32::to_string));
        block.label = Some(self.kind.prefix.replace("{}", &number.join(".")));
        let id = format!("__{}_{}", self.kind.name, number.join("_"));
        block.id.get_or_insert(id);
        self.figure
    }
}

/// In `/// define`, each item of a list is a definition, and any other block a term.
fn entries(mut part: Part<'_>) -> Vec<Part<'_>> {
    match (part.kind(), &part.shape) {
        (Some(Kind::List(_)), _) => {
            for item in &mut part.children {
                item.shape = Shape::Frame(Frame::Node(Kind::Definition));
            }
            return part.children;
        }
        (_, Shape::Paragraph(lines)) => part.shape = Shape::Words(lines.clone()),
        _ => {}
    }
    let mut term = Part::node(Kind::Term(None), part.span.clone());
    term.push(part);
    vec![term]
}

impl Part<'_> {
    /// Tells whether this block, or one that is open within it, ends with so many slashes.
    fn awaits(&self, slashes: usize) -> bool {
        let inner = || self.children.last().is_some_and(|it| it.awaits(slashes));
        (self.unclosed.as_ref()).is_some_and(|open| open.slashes == slashes || inner())
    }

    pub(super) fn innermost_unclosed(&mut self) -> &mut Self {
        match self.children.last().is_some_and(|it| it.unclosed.is_some()) {
            true => self.descend(1).innermost_unclosed(),
            false => self,
        }
    }
}

//! A page's Markdown and front matter, parsed once into a tree.
//!
//! A document depends on its own file and those that it includes. Facts, words and other pages come in when it is resolved.

mod addresses;
mod anchors;
mod attributes;
#[cfg(test)]
mod block_tests;
mod blocks;
mod builder;
mod cjk;
mod code;
mod digits;
mod footnotes;
mod foreign;
pub(crate) mod formula;
mod front_matter;
mod headings;
mod includes;
mod line;
mod links;
mod markdown;
mod markers;
mod markings;
mod numbering;
pub(crate) mod numbers;
mod parser;
mod prices;
mod raw_html;
mod raw_values;
mod scanner;
mod segments;
mod slips;
mod spliced;
#[cfg(test)]
mod tests;
mod tree;

use std::sync::Arc;

pub(crate) use anchors::Anchors;
pub(crate) use blocks::{Block, BlockKind, Fold};
use builder::Builder;
pub(crate) use code::{CodeBlock, needs_escape};
pub(crate) use digits::{TypedNumbers, words as words_with_digits};
pub(crate) use front_matter::{FrontMatter, PageParts};
pub(crate) use includes::{Include, Loader};
use indexmap::IndexMap;
pub(crate) use markings::Marking;
pub(crate) use numbering::Uses;
use numbers::TypedNumber;
pub(crate) use tree::{
    Alignment, Citation, Exhibit, Heading, Kind, Location, Node, Nodes, Syntax, Target, descendants,
};

use crate::base::diagnostic::Diagnostic;
use crate::base::source::Source;

pub(crate) struct Document {
    pub source: Arc<Source>,
    pub front: FrontMatter,
    pub phrases: Phrases,
    pub body: Nodes,
    /// The footnotes that the text refers to, in the order of their numbers.
    pub footnotes: Nodes,
    pub anchors: Anchors,
    pub typed_numbers: Vec<TypedNumber>,
    pub has_formulas: bool,
    pub uses: Uses,
    /// The ids that its links without words name, on whichever page.
    pub references: Vec<String>,
    /// The paths that its includes read or looked for.
    pub included: Vec<String>,
    /// Its directives, and those in the files that they read.
    pub includes: Vec<Include>,
}

/// The texts of the front matter. They may hold placeholders, but no Markdown.
#[derive(Default)]
pub(crate) struct Phrases {
    pub title: Option<Nodes>,
    pub summary: Nodes,
    /// The sentence for each claim, by the claim's name.
    pub claims: IndexMap<String, Nodes>,
    /// The labels of each figure and table, by its kind and name, and then by key.
    pub labels: IndexMap<(Citation, String), IndexMap<String, Nodes>>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Options<'a> {
    pub loader: Option<&'a dyn Loader>,
    pub raw_html: bool,
    /// The macros of the whole site.
    pub macros: Option<&'a formula::Macros>,
    /// The ids that the page's template uses.
    pub reserved_ids: &'static [&'static str],
}

impl Document {
    /// Always returns a document, so that later stages can report their errors in the same run.
    pub(crate) fn parse(
        source: Arc<Source>,
        options: Options<'_>,
        report: &mut Vec<Diagnostic>,
    ) -> Self {
        let parts = PageParts::of(&source, report);
        let front = parts.read_front_matter(&source, report);
        let mut builder = Builder::new(source, options, report);
        builder.formulas.macros = options
            .macros
            .cloned()
            .unwrap_or_default()
            .with(&front.macros);
        let phrases = builder.phrases(&front);
        let (mut body, mut footnotes) =
            parser::parse(&mut builder, parts.body, phrases.title.as_deref());
        let (uses, references) = numbering::number(&mut builder, [&mut body, &mut footnotes]);
        builder.finish_formulas();
        let mut document = Self {
            source: builder.source,
            front,
            phrases,
            body,
            footnotes,
            anchors: builder.anchors.into(),
            typed_numbers: Vec::new(),
            has_formulas: builder.has_formulas,
            uses,
            references,
            included: builder.includes.files,
            includes: builder.includes.directives,
        };
        document.typed_numbers = numbers::typed_in(&document);
        document
    }

    /// Visits every node: those of the front matter, then the body, then the footnotes.
    pub(crate) fn nodes(&self) -> impl Iterator<Item = &Node> {
        self.phrases
            .iter()
            .chain([&*self.body, &*self.footnotes])
            .flat_map(descendants)
    }

    /// Returns the title of the front matter, or else the text of the first heading.
    pub(crate) fn title(&self) -> Option<&[Node]> {
        let first_heading = || Some(&*self.headings().next()?.0.children);
        self.phrases.title.as_deref().or_else(first_heading)
    }

    /// Returns the id of the heading that moved out of the body to become the title.
    pub(crate) fn title_id(&self) -> Option<&str> {
        let (_, first) = self.headings().next()?;
        first.is_title.then_some(&first.id)
    }

    fn headings(&self) -> impl Iterator<Item = (&Node, &Heading)> {
        descendants(&self.body).filter_map(|node| match &node.kind {
            Kind::Heading(heading) => Some((node, &**heading)),
            _ => None,
        })
    }

    /// Returns each thing that the page cites, with the node that first does so.
    pub(crate) fn citations(&self) -> IndexMap<(Citation, &str), &Node> {
        let mut cited = IndexMap::new();
        for node in self.nodes() {
            if let Some(citation) = node.citation() {
                cited.entry(citation).or_insert(node);
            }
        }
        cited
    }
}

impl Phrases {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &[Node]> {
        let labels = self.labels.values().flat_map(IndexMap::values);
        let heading = self.title.iter().chain([&self.summary]);
        heading
            .chain(self.claims.values())
            .chain(labels)
            .map(|nodes| &**nodes)
    }
}

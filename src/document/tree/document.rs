//! One page: its front matter, its nodes, and what follows from them.

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::Deserialize;
use smol_str::SmolStr;

use super::{
    BlockKind, Citation, Descendants, Heading, Kind, Location, Node, Nodes, descendants, walk_mut,
};
use crate::base::source::{Source, Span};

#[derive(Clone)]
pub(crate) struct Document {
    pub source: Arc<Source>,
    pub front: FrontMatter,
    pub phrases: Phrases,
    pub body: Nodes,
    /// The footnotes that the text refers to, in the order of their numbers.
    pub footnotes: Nodes,
    /// The paths that its includes read or looked for.
    pub included: Vec<String>,
    /// Its includes, and those in the files that they read.
    pub includes: Vec<Include>,

    // `Document::finish` works out the rest from the nodes.
    pub anchors: Anchors,
    pub typed_numbers: Vec<TypedNumber>,
    pub uses: Uses,
    /// The ids that its links without words name, on whichever page. They are sorted.
    pub references: Vec<String>,
}

/// An include that a page carried out, or tried to.
#[derive(Clone)]
pub(crate) struct Include {
    pub location: Location,
    /// The file that it read, which is absent if there was none.
    pub file: Option<String>,
    pub part: String,
    pub is_listing: bool,
    /// The rest of the file is published too, as hidden lines.
    pub shows_rest: bool,
    /// The pieces of text in its place, with their origins. Only an include in the page's own prose keeps them.
    pub text: Vec<(String, Location)>,
}

type Texts = IndexMap<String, String>;

/// The keys at the top of a page, as they are written.
#[derive(Clone, Default)]
pub(crate) struct FrontMatter {
    pub title: Option<String>,
    pub summary: Option<String>,
    /// Other tools' name for the summary.
    pub description: Option<String>,
    /// The picture for link previews.
    pub image: Option<String>,
    pub figures: IndexMap<String, Texts>,
    pub tables: IndexMap<String, Texts>,
    pub claims: Texts,
    pub draft: bool,
    pub aliases: Vec<String>,
    pub weight: Option<i64>,
    /// The parts of the frame that the page does without, such as `toc`.
    pub hide: Vec<String>,
    /// The files whose change makes the preview run the page's blocks again.
    pub watch: Vec<String>,
    pub typed_numbers: Option<TypedNumbers>,
    pub macros: Texts,
    pub extra: serde_json::Map<String, serde_json::Value>,
    pub unknown_keys: Vec<String>,
    /// Material's `search.exclude`.
    pub is_unsearched: bool,
    /// The lines between the fences.
    pub span: Span,
}

/// The texts of the front matter, as nodes. They may hold placeholders, and the title Markdown too.
#[derive(Clone, Default)]
pub(crate) struct Phrases {
    pub title: Option<Nodes>,
    pub summary: Nodes,
    /// The sentence for each claim, by the claim's name.
    pub claims: IndexMap<String, Nodes>,
    /// The labels of each figure and table, by its kind and name, and then by key.
    pub labels: IndexMap<(Citation, String), IndexMap<String, Nodes>>,
}

/// The ids that a link to a page may name.
#[derive(Clone, Default, Hash)]
pub(crate) struct Anchors {
    /// All ids, sorted.
    pub ids: Vec<SmolStr>,
    /// The ids of the headings in reading order, without the one that became the title.
    pub headings: Vec<SmolStr>,
    /// The ids that GitHub would give to another heading, each with that heading's id here.
    pub doubtful: Vec<(SmolStr, SmolStr)>,
    /// The kind and number of each numbered block, figure and table, by its id.
    pub numbered: BTreeMap<String, (BlockKind, u32)>,
}

/// What a page has that needs a style sheet or a script.
#[derive(Clone, Copy, Default)]
pub(crate) struct Uses {
    /// A block, a code block, a task, a number in a caption, or a heading with its link.
    pub blocks: bool,
    pub code: bool,
    /// Line numbers, added or removed lines, or annotations.
    pub code_lines: bool,
    pub diagrams: bool,
    pub tabs: bool,
    /// An icon, styled text, a button, or an image for one theme.
    pub inline: bool,
    pub grids: bool,
    /// A callout of one of Material's types, or one that floats.
    pub callouts: bool,
    pub formulas: bool,
}

/// A number as the writer typed it, such as `1,092` or `7-5-3`.
#[derive(Clone)]
pub(crate) struct TypedNumber {
    pub text: String,
    pub location: Location,
}

/// The setting `typed_numbers`, of a site or of a page.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum TypedNumbers {
    Allow,
    Deny,
}

impl Document {
    /// Returns the texts of the front matter, then the body, then the footnotes.
    pub(crate) fn parts(&self) -> Vec<&[Node]> {
        let mut parts = self.phrases.all();
        parts.extend([&*self.body, &*self.footnotes]);
        parts
    }

    /// Visits every node of all `parts`.
    pub(crate) fn nodes(&self) -> Descendants<'_> {
        Descendants(self.parts().iter().rev().map(|it| it.iter()).collect())
    }

    /// Visits every node that Markdown can make: those of the title, the body and the footnotes.
    pub(crate) fn walk_mut(&mut self, mut visit: impl FnMut(&mut Node)) {
        let title = self.phrases.title.iter_mut();
        for nodes in title.chain([&mut self.body, &mut self.footnotes]) {
            walk_mut(nodes, &mut visit);
        }
    }

    /// Returns the inline nodes of the front matter's title, or else those of a first heading that names the page.
    pub(crate) fn title(&self) -> Option<&[Node]> {
        let first_heading = || {
            let (node, heading) = self.first_heading()?;
            let names_page = (heading.is_title || heading.level == 1) && !heading.is_only_shown;
            names_page.then_some(&*node.children)
        };
        self.phrases.title.as_deref().or_else(first_heading)
    }

    /// Returns the id of the heading that moved out of the body to become the title.
    pub(crate) fn title_id(&self) -> Option<&str> {
        let (_, first) = self.first_heading()?;
        first.is_title.then_some(&first.id)
    }

    pub(crate) fn first_heading(&self) -> Option<(&Node, &Heading)> {
        descendants(&self.body).find_map(|node| match &node.kind {
            Kind::Heading(heading) => Some((node, &**heading)),
            _ => None,
        })
    }
}

impl FrontMatter {
    /// Returns where the front matter sets `key`, or else where it first mentions it.
    pub(crate) fn find_key(&self, source: &Source, key: &str) -> Span {
        let text = &source.text()[self.span.clone()];
        let starts_line = |at: &usize| {
            let before = text[..*at].trim_end_matches([' ', '"']);
            before.is_empty() || before.ends_with('\n')
        };
        let mut mentions = text.match_indices(key).map(|(at, _)| at);
        let start = self.span.start;
        match mentions.find(starts_line).or_else(|| text.find(key)) {
            Some(at) => start + at..start + at + key.len(),
            None => start..start,
        }
    }
}

impl Phrases {
    pub(crate) fn all(&self) -> Vec<&[Node]> {
        let mut all = Vec::from_iter(self.title.as_deref());
        all.push(&self.summary);
        for texts in [&self.claims].into_iter().chain(self.labels.values()) {
            all.extend(texts.values().map(|nodes| &**nodes));
        }
        all
    }

    /// Sets the text with a dotted key, such as `["claims", "faster"]`. One with no nodes is removed.
    pub(crate) fn set(&mut self, key: &[String], nodes: Vec<Node>) {
        let nodes = Some(Nodes::from(nodes)).filter(|nodes| !nodes.is_empty());
        let (texts, name) = match key {
            [_, claim] => (&mut self.claims, claim),
            [section, exhibit, label] => {
                let kind = if section == "figures" {
                    Citation::Figure
                } else {
                    Citation::Table
                };
                (
                    self.labels.entry((kind, exhibit.clone())).or_default(),
                    label,
                )
            }
            [key] if key == "title" => return self.title = nodes,
            _ => return self.summary = nodes.unwrap_or_default(),
        };
        match nodes {
            Some(nodes) => drop(texts.insert(name.clone(), nodes)),
            None => drop(texts.shift_remove(name)),
        }
    }
}

impl Anchors {
    pub(crate) fn contains(&self, id: &str) -> bool {
        self.ids.binary_search_by(|known| (**known).cmp(id)).is_ok()
    }
}

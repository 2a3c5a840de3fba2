//! A page's Markdown, parsed once into HTML with holes for what depends on facts, language or other pages.

mod blocks;
mod builder;
mod formula;
mod front_matter;
mod headings;
mod highlight;
mod links;
mod markdown;
pub(crate) mod numbers;
mod prices;
mod raw_html;
mod slips;
mod wording;

use std::collections::HashSet;
use std::sync::Arc;

use crate::locale::{Placeholder, placeholder};
pub(crate) use formula::misplaced_placeholder;
pub(crate) use front_matter::{FrontMatter, Layout};
use indexmap::IndexMap;
pub(crate) use wording::wording;

use crate::base::diagnostic::Diagnostic;
use crate::base::source::{Source, Span};

/// HTML in which `\0N\0` stands for hole number N. Decoding refuses NUL, so no text can forge one.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Fragment(String);

pub(crate) struct Document {
    pub source: Arc<Source>,
    pub front: FrontMatter,
    pub title: Option<Fragment>,
    /// The id of the heading that serves as the title.
    pub title_id: Option<String>,
    pub summary: Fragment,
    /// By the kind and name of a figure or table, then by key.
    pub labels: IndexMap<(Kind, String), IndexMap<String, Fragment>>,
    /// What each claim says: its sentence in the front matter, or else the first words that stand on it.
    pub claims: IndexMap<String, Fragment>,
    pub body: Fragment,
    pub headings: Vec<Heading>,
    pub ids: HashSet<String>,
    pub holes: Vec<(Hole, Span)>,
    /// Runs of two digits or more in the text.
    pub typed: Vec<(String, Span)>,
    pub has_formulas: bool,
    /// The CSS that the formulas' `data-style` attributes stand for.
    pub formula_styles: String,
}

pub(crate) struct Heading {
    pub level: u8,
    pub id: String,
    pub text: Fragment,
}

pub(crate) enum Hole {
    Value(Placeholder),
    /// A value in a formula, and whether it needs brackets there if it is negative.
    Operand {
        placeholder: Placeholder,
        is_bound: bool,
    },
    /// The URL of a claim's evidence.
    Claim(String),
    Exhibit {
        kind: Kind,
        name: String,
        caption: Fragment,
    },
    /// A URL within the site. One that `raw_html` passed through stays as it is if it leads nowhere.
    Link {
        url: String,
        raw: bool,
    },
    Word(&'static str),
    /// `{{name}}` in a formula: harmless LaTeX, unless the name is that of a fact.
    Lookalike(String),
    /// In a footnote that is left out.
    Unused,
}

/// What a page can cite of its module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Value,
    Claim,
    Figure,
    Table,
    Card,
}

#[derive(Clone, Copy)]
pub(crate) struct Options {
    pub raw_html: bool,
    /// The ids that the page's template uses.
    pub reserved_ids: &'static [&'static str],
}

impl Kind {
    pub(crate) fn name(self) -> &'static str {
        ["value", "claim", "figure", "table", "card"][self as usize]
    }

    /// As a page writes it.
    pub(crate) fn spell(self, name: &str) -> String {
        if self == Self::Value {
            format!("{{{{ {name} }}}}")
        } else {
            format!("{}:{name}", self.name())
        }
    }
}

impl Document {
    /// Always gives a document, so that later stages can report their errors in the same run.
    pub(crate) fn parse(
        source: Arc<Source>,
        options: Options,
        report: &mut Vec<Diagnostic>,
    ) -> Self {
        let layout = Layout::of(&source, report);
        let front = layout.read(&source, report);
        let mut builder = builder::Builder::new(source, front, &layout, options, report);
        markdown::convert(&mut builder, layout.body);
        builder.document
    }

    /// Each thing that the page cites, with the place where it first does.
    pub(crate) fn citations(&self) -> IndexMap<(Kind, &str), Span> {
        let mut cited = IndexMap::new();
        for (hole, span) in &self.holes {
            let citation = match hole {
                Hole::Value(placeholder) | Hole::Operand { placeholder, .. } => {
                    (Kind::Value, placeholder.name.as_str())
                }
                Hole::Claim(name) => (Kind::Claim, name.as_str()),
                Hole::Exhibit { kind, name, .. } => (*kind, name.as_str()),
                Hole::Link { .. } | Hole::Word(_) | Hole::Lookalike(_) | Hole::Unused => continue,
            };
            cited.entry(citation).or_insert_with(|| span.clone());
        }
        cited
    }
}

impl Fragment {
    /// The HTML, with what `hole` appends in place of each hole.
    pub(crate) fn fill(&self, mut hole: impl FnMut(usize, &mut String)) -> String {
        let mut html = String::with_capacity(self.0.len() + self.0.len() / 8);
        for (index, piece) in self.0.split('\0').enumerate() {
            match piece.parse() {
                Ok(number) if index % 2 == 1 => hole(number, &mut html),
                _ => html.push_str(piece),
            }
        }
        html
    }
}

#[cfg(test)]
mod tests;

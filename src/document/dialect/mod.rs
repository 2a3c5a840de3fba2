//! How one tool's Markdown is read.
//!
//! Each tool has a folder with the parts of its syntax. A part is a function that recognises one spelling, and says
//! what it stands for in the one tree that all dialects share. A `Dialect` is a list of such parts. `parse` asks each
//! in turn, and knows no tool's spelling itself. `own` puts our dialect together, mostly from the parts of the others.
//!
//! To read `%%% note`, write a function like `mkdocs::admonition` and add it to `blocks`. To read `:smile:`, write one
//! like `github::addresses` and add it to `inline`. A part that has settings is a closure that holds them.

pub(crate) mod attributes;
pub(crate) mod blocks;
pub(crate) mod fences;
pub(crate) mod foreign;
mod github;
mod icons;
pub(crate) mod inlines;
pub(crate) mod mdbook;
mod mkdocs;
mod own;
mod quarto;

use std::sync::{Arc, LazyLock};

use attributes::Attribute;
use blocks::BlockStart;
use fences::FenceInfo;
pub(crate) use mkdocs::{BlockOptions, CaptionType, Selector, Slashes, Structure, TabIds};

use crate::base::diagnostic::Diagnostic;
use crate::base::source::{Source, Span};
use crate::document::source::{Directive, Includer, Spliced};
use crate::document::tree::{BlockKind, Excerpt, Node, Target};

pub(crate) struct Dialect {
    /// What pulldown-cmark reads beyond CommonMark. `ENABLE_MATH` switches `$` formulas on.
    pub extensions: pulldown_cmark::Options,
    /// With this, the blocks of a page are read as by Python-Markdown, and not as CommonMark.
    pub structure: Option<Structure>,
    pub titles: Titles,
    /// The folders that hold the posts of Material's blog, which may be drafts.
    pub post_folders: Vec<String>,
    /// The ways to open a block. The first that knows a line reads it.
    pub blocks: Vec<BlockSyntax>,
    /// Further names for the kinds of block, with spaces between them.
    pub block_names: Vec<(BlockKind, &'static str)>,
    /// The characters of which a line of three or more closes a block.
    pub closing_fences: &'static [u8],
    /// The ways to include a file, each with a text that all its directives hold, for a quick search.
    pub includes: Vec<(&'static str, IncludeSyntax)>,
    pub select: Select,
    /// These change a page's whole text in turn, before it is Markdown.
    pub preprocessors: Vec<Preprocessor>,
    /// The options after a code fence. The first that knows an option reads it.
    pub fence_options: Vec<FenceOption>,
    /// Finishes a code block once its options are read.
    pub code: Box<dyn Fn(&mut FenceInfo<'_>) + Send + Sync>,
    /// The syntax within running text. Each reads what the earlier ones left, and placeholders come last.
    pub inline: Vec<InlineSyntax>,
    /// Tells whether the brace that a text starts with may open a placeholder.
    pub is_placeholder: fn(Excerpt<'_>) -> bool,
    /// The syntax that spans several nodes, such as an `{#id}` after an image. Each is run on every node with children,
    /// and on every code block.
    pub rewrites: Vec<Rewrite>,
    /// The syntax that spans inline nodes, such as `==very *new*==`. They run in this order, after the rewrites.
    pub passes: Vec<inlines::Pass>,
    pub formula_brackets: FormulaBrackets,
    /// Finds a part of a heading's line that must not be read as Markdown, and is dropped.
    pub hidden_in_heading: fn(&str) -> Option<Span>,
    pub heading_id: HeadingId,
    pub words_for_id: WordsForId,
    pub link: LinkSyntax,
    /// A page gets a warning where it seems to use the syntax of another tool.
    pub warns_of_foreign_syntax: bool,
}

/// Whose rule says which heading is a page's title, and what its front matter means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Titles {
    Own,
    MkDocs,
    /// In a book, the terms of definition lists also have ids as headings do.
    MdBook,
}

/// Reads the line that opens a block. The line has no space at either end, and starts with a run such as `:::`.
type BlockSyntax = Box<dyn Fn(&str, &Dialect) -> Option<BlockStart> + Send + Sync>;
/// Reads the include that starts at a position in the first line of a text.
type IncludeSyntax = Box<dyn Fn(&str, usize) -> Option<Directive<'_>> + Send + Sync>;
/// Returns the lines of a file, each with whether an include asks for it, and adds any warning to the list.
type Select = Box<
    dyn Fn(&Source, &Directive<'_>, &mut Vec<Diagnostic>) -> Result<Vec<(Span, bool)>, Diagnostic>
        + Send
        + Sync,
>;
/// Takes the text of a page, and the page's file.
type Preprocessor = Box<dyn Fn(Spliced, &Arc<Source>, &mut Includer<'_>) -> Spliced + Send + Sync>;
/// Reads one option, and returns whether it knew it.
type FenceOption = Box<dyn for<'a> Fn(&Attribute<'a>, &mut FenceInfo<'a>) -> bool + Send + Sync>;
/// Returns the parts of a text that it reads, in order, each with the node that takes its place.
pub(crate) type InlineSyntax = Box<dyn Fn(Excerpt<'_>) -> Vec<(Span, Node)> + Send + Sync>;
type Rewrite = Box<dyn Fn(&mut Node) + Send + Sync>;
/// Makes an id from a heading's words. The number counts the tries before this one, whose ids were taken.
type HeadingId = Box<dyn Fn(&str, usize) -> String + Send + Sync>;
/// Returns the words that a node of a heading gives to its id, if they are not those that it shows.
type WordsForId = Box<dyn Fn(&Node) -> Option<String> + Send + Sync>;
/// Says where the address of a link or an image leads.
type LinkSyntax = Box<dyn Fn(&str) -> Result<Target, Diagnostic> + Send + Sync>;

/// Which of LaTeX's own ways to write a formula are read: `\(x\)`, `\[x\]` and `\begin{align}`.
#[derive(Clone, Copy, Default)]
pub(crate) struct FormulaBrackets {
    pub round: bool,
    pub square: bool,
    pub environments: bool,
}

/// The default is our own dialect.
impl Default for &Dialect {
    fn default() -> Self {
        static OWN: LazyLock<Dialect> = LazyLock::new(own::dialect);
        &OWN
    }
}

impl Dialect {
    /// Our own dialect for pages that were not written for it: only `{{ @MODULE.name }}` is a placeholder.
    pub(crate) fn plain() -> Self {
        Self {
            is_placeholder: |text| {
                let inside = text.split_file(0).1.strip_prefix("{{");
                inside.is_some_and(|inside| inside.trim_start().starts_with('@'))
            },
            ..Self::own()
        }
    }

    pub(crate) fn own() -> Self {
        own::dialect()
    }

    pub(crate) fn may_include(&self, text: &str) -> bool {
        self.includes.iter().any(|(sign, _)| text.contains(sign))
    }

    pub(crate) fn include_at<'a>(&self, line: &'a str, at: usize) -> Option<Directive<'a>> {
        self.includes.iter().find_map(|(_, read)| read(line, at))
    }

    /// Tells whether, in code, a backslash before `at` is an escape that keeps a directive as text.
    pub(crate) fn takes_escape(&self, line: &str, at: usize) -> bool {
        (line[at..].starts_with("{{#") && !self.includes.is_empty())
            || self.include_at(line, at).is_some()
    }

    /// Tells whether code needs one more backslash before `at` to be shown as it is written.
    pub(crate) fn needs_escape(&self, line: &str, at: usize, is_block: bool) -> bool {
        match line[..at].ends_with('\\') {
            true => self.takes_escape(line, at),
            false => is_block && self.include_at(line, at).is_some(),
        }
    }
}

/// Returns `setup` at the first try, and then `setup-1`. A heading with no slug is `section`.
fn numbered_id(slug: &str, tries: usize) -> String {
    let slug = if slug.is_empty() { "section" } else { slug };
    match tries {
        0 => slug.to_owned(),
        _ => format!("{slug}-{tries}"),
    }
}

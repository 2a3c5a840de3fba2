//! Turns a page's text into a tree.
//!
//! pulldown-cmark does the Markdown, and knows neither includes nor blocks such as `:::note`. So the text is prepared:
//!
//! 1. `includes` splices in other files. For MkDocs, `python` then finds the blocks, and leaves a flat text.
//! 2. `scanner` finds the blocks, and respells `:::note[Title]` as the heading `# Title #` with a note of its meaning.
//! 3. pulldown-cmark reads the result. Only where it has misread `prices`, `addresses` or `cjk` emphasis does it
//!    read it a second time, with the misleading characters masked.
//! 4. `builder` makes nodes of its events, with the help of `blocks`, `text`, `links`, `formulas` and `html`.
//! 5. The dialect's rewrites run over the nodes, and then its `passes`.

mod addresses;
mod blocks;
mod brackets;
mod builder;
mod cjk;
mod code;
mod definitions;
mod fences;
mod formulas;
mod html;
mod html_values;
mod includes;
mod line;
mod links;
mod passes;
mod phrases;
mod prices;
mod python;
mod scanner;
mod tags;
mod text;

use std::sync::Arc;

use builder::TreeBuilder;
pub(crate) use formulas::misplaced_placeholder;
pub(super) use html::{REDIRECT, attribute, is_local_redirect};
use pulldown_cmark::{Event, Parser, TagEnd};

use super::dialect::{Dialect, Titles};
use super::math::Macros;
use super::source::{Includes, Loader, PageParts, Spliced};
use super::tree::{Document, Kind, Location, Nodes, walk_mut};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::{Source, Span};

#[derive(Clone, Copy, Default)]
pub(crate) struct Options<'a> {
    pub dialect: &'a Dialect,
    pub loader: Option<&'a dyn Loader>,
    pub raw_html: bool,
    /// The macros of the whole site.
    pub macros: Option<&'a Macros>,
    /// The ids that the page's template uses.
    pub reserved_ids: &'static [&'static str],
}

/// What all the steps share while one page is parsed.
struct Context<'a> {
    options: Options<'a>,
    includes: Includes,
    report: Vec<Diagnostic>,
}

/// Returns a document that is not finished: it has no numbers or ids yet, and its footnotes are as they are written.
pub(super) fn page(
    source: Arc<Source>,
    options: Options<'_>,
    report: &mut Vec<Diagnostic>,
) -> Document {
    let mut parts = PageParts::of(&source, report);
    let is_in =
        |folder: &String| folder.is_empty() || source.path().contains(&format!("/{folder}/"));
    let is_post = options.dialect.post_folders.iter().any(is_in);
    let front = match options.dialect.titles {
        Titles::Own => parts.read_front_matter(&source, report),
        Titles::MkDocs => parts.read_as_mkdocs(&source, is_post, report),
        Titles::MdBook => parts.read_as_mdbook(&source, report),
    };
    let mut context = Context {
        options,
        includes: Includes::default(),
        report: Vec::new(),
    };
    let phrases = context.phrases(&source, &front);
    let mut written = Spliced::default();
    written.push_file(&Location::new(&source, parts.body));
    let written = context.prepared(written, &source);
    let (body, footnotes) = context.markdown(written);
    report.append(&mut context.report);
    Document {
        source,
        front,
        phrases,
        body,
        footnotes,
        included: context.includes.files,
        includes: context.includes.done,
        anchors: Default::default(),
        typed_numbers: Vec::new(),
        uses: Default::default(),
        references: Vec::new(),
    }
}

impl Context<'_> {
    /// Returns the blocks of a text, and its footnotes.
    fn markdown(&mut self, written: Spliced) -> (Nodes, Nodes) {
        let dialect = self.options.dialect;
        let (written, mut marks) = match &dialect.structure {
            Some(structure) => python::flatten(&written, dialect, structure, &mut self.report),
            None => (written, Default::default()),
        };
        let written = brackets::respell(written, &mut marks, dialect);
        let (markdown, sentinels) =
            scanner::respell(written, &mut marks, dialect, &mut self.report);
        let text = markdown.text.as_str();
        let read = |text| Parser::new_ext(text, dialect.extensions).into_offset_iter();
        let first = (text.contains('$') || addresses::may_misread(text) || cjk::may_misread(text))
            .then(|| Vec::from_iter(read(text)));
        let masked = first
            .as_ref()
            .and_then(|events| mask(text, events, dialect));
        let masked = code::mask_addresses(masked.as_deref().unwrap_or(text)).or(masked);
        let masked = definitions::mask(masked.as_deref().unwrap_or(text), dialect).or(masked);
        let builder = TreeBuilder::new(
            self,
            &markdown,
            masked.as_deref().unwrap_or(text),
            sentinels,
            marks,
        );
        let (mut body, mut footnotes) = match (first, &masked) {
            (_, Some(masked)) => builder.build(&mut read(masked)),
            (Some(events), None) => builder.build(&mut events.into_iter()),
            (None, None) => builder.build(&mut read(text)),
        };
        for nodes in [&mut body, &mut footnotes] {
            walk_mut(nodes, &mut |node| {
                if !node.children.is_empty() || matches!(node.kind, Kind::CodeBlock(_)) {
                    dialect.rewrites.iter().for_each(|rewrite| rewrite(node));
                }
            });
            code::read_executions(nodes);
        }
        self.run_passes(body, footnotes)
    }
}

/// Returns `text` with a neutral mark for each character that has misled pulldown-cmark, if there is one.
///
/// Each mark is as long as the character that it hides, so all positions stay true.
fn mask(text: &str, events: &[(Event<'_>, Span)], dialect: &Dialect) -> Option<String> {
    use TagEnd::{CodeBlock, Heading, Item, Paragraph, TableCell};
    let ends_block = |(event, _): &(Event<'_>, Span)| {
        matches!(
            event,
            Event::End(Paragraph | Heading(_) | Item | TableCell | CodeBlock)
        )
    };
    let (mut masked, may_be_cjk) = (None, cjk::may_misread(text));
    for block in events.split(ends_block) {
        let letters = may_be_cjk.then(|| cjk::blocking_letters(text, block));
        for at in prices::signs(text, block)
            .into_iter()
            .chain(addresses::marks(text, block, dialect))
            .chain(letters.unwrap_or_default())
        {
            let span = at..text.ceil_char_boundary(at + 1);
            let mark = ["%", "§", "。", "\u{10100}"][span.len() - 1];
            let masked = masked.get_or_insert_with(|| text.to_owned());
            masked.replace_range(span, mark);
        }
    }
    masked
}

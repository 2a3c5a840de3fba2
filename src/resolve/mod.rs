//! Ties pages to the rest of the site: facts, claims, exhibits, links and navigation.
//!
//! `Index` comes first: it knows every page's address, title and place in the navigation. [`page`]
//! then walks one page in one language with a `Resolver`, and gives each node an `Element` that says
//! what it stands for. The node `{{ single }}` gets the text "1,092", and `[rules](nim.md#rule)` gets
//! the URL `../nim/#rule`. On the way it gathers the page's `Evidence`, and notes in `Shown` what the
//! page shows of each module.
//!
//! ```text
//! index, book, navigation, sidebar     what all pages know of one another; `heads` fills in the titles
//! lookup                               a page's reads of the rest of the site, recorded for the preview
//! citations, links, exhibits           what one name, one link or one figure stands for
//! resolver                             the walk over a page's nodes, which uses those three
//! evidence, downloads, typed_numbers   what is gathered or checked once the walk is done
//! ```

mod book;
mod checks;
mod citations;
mod code;
mod diagrams;
mod downloads;
mod element;
mod evidence;
mod exhibits;
mod heads;
mod index;
mod links;
mod lookup;
mod names_by_value;
mod navigation;
mod preview_image;
mod printed;
mod redirects;
mod references;
mod resolver;
mod shown;
mod sidebar;
mod source_files;
mod title;
mod typed_numbers;

pub(crate) use book::Chapter;
pub(crate) use checks::check_modules;
pub(crate) use downloads::Download;
pub(crate) use element::{Address, Element, Resolution, plain_text, write_text};
pub(crate) use evidence::Evidence;
pub(crate) use index::{CONTACT, Entry, EntryId, Index, humanised, without_number_prefix};
pub(crate) use lookup::{Lookup, Scope};
pub(crate) use printed::{Item, Mention, Mentions, add_sentences, mentions};
pub(crate) use redirects::{Redirect, redirects};
pub(crate) use references::block_name;
use resolver::Resolver;
pub(crate) use shown::{Shown, ShownParts};
pub(crate) use sidebar::{Row, Section};
pub(crate) use title::{Piece, Title};
pub(crate) use typed_numbers::Computed;

use crate::base::diagnostic::Diagnostic;
use crate::base::digest::Digest;
use crate::document::{Document, Node};
use crate::locale::{Language, LanguageId};
use crate::project::Page;

/// A page in one language with every reference resolved. The parsed page stays as it was.
pub(crate) struct ResolvedPage<'a> {
    /// The translation, or the source where it stands in.
    pub document: &'a Document,
    /// The language that the text, its numbers and its labels are in.
    pub text_language: &'a Language,
    pub is_translated: bool,
    /// Only its links make one document differ from one language's address to another's. This is their digest.
    pub link_digest: Digest,
    /// The title in the front matter.
    pub title: Option<Vec<Element<'a>>>,
    pub body: Vec<Element<'a>>,
    pub footnotes: Vec<Element<'a>>,
    pub evidence: Vec<Evidence<'a>>,
    pub downloads: Vec<Download>,
    pub computed: Computed,
    /// The pages of the modules that this page's module calls related.
    pub related: Vec<EntryId>,
    pub shown: Shown,
    /// The full address of the image for link previews.
    pub image: Option<String>,
}

/// Resolves `page` as it is shown at its address in `language`.
pub(crate) fn page<'a>(
    lookup: &'a Lookup<'a>,
    entry: &'a Entry<'a>,
    page: &'a Page,
    language: LanguageId,
    report: &mut Vec<Diagnostic>,
) -> ResolvedPage<'a> {
    let written_in = entry.heads[language].written_in;
    let mut resolver = Resolver::new(lookup, entry, page, language, written_in);
    let document = resolver.document;
    let body = resolver.resolve(&document.body);
    let footnotes = resolver.resolve(&document.footnotes);
    let title = document.phrases.title.as_ref();
    let title = title.map(|title| resolver.resolve(title));
    let link_digest = resolver.link_digest;
    resolver.resolve(&document.phrases.summary);
    let evidence = evidence::evidence(&mut resolver, &page.source);
    let downloads = downloads::downloads(&mut resolver);
    let image = preview_image::preview_image(&mut resolver, &page.source);
    // What is resolved from here on is only checked, and not shown.
    let shown = std::mem::take(&mut resolver.shown);
    for phrase in document.phrases.all() {
        resolver.resolve(phrase);
    }
    exhibits::check_labels(resolver.citations, document, &mut resolver.report);
    let computed = typed_numbers::check(&mut resolver, &page.source);
    let related = entry.module.iter().flat_map(|module| &module.related);
    let related = related
        .filter_map(|(name, _)| lookup.entry_id(name))
        .collect();
    report.append(&mut resolver.report);
    ResolvedPage {
        document,
        text_language: resolver.text_language(),
        is_translated: !written_in.is_source(),
        link_digest,
        title,
        body,
        footnotes,
        evidence,
        downloads,
        shown,
        computed,
        related,
        image,
    }
}

/// Returns a function that gives the words of a source page's nodes, with today's values.
pub(crate) fn source_words<'a>(
    lookup: &'a Lookup<'a>,
    entry: &'a Entry<'a>,
    page: &'a Page,
) -> impl FnMut(&'a [Node]) -> String {
    let mut resolver = Resolver::new(lookup, entry, page, LanguageId::SOURCE, LanguageId::SOURCE);
    move |nodes| resolver.plain_text(nodes)
}

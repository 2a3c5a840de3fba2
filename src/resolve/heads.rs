//! Builds the `Index`. A title may hold values, so each page is resolved that far before any is resolved whole.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::index::{Entry, Head, Index, default_title};
use super::lookup::{Lookup, Scope};
use super::navigation::Navigation;
use super::references::block_name;
use super::resolver::Resolver;
use super::title::Title;
use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::parallel;
use crate::document::{Citation, Document, Kind, Marking, Node};
use crate::locale::{LanguageId, PerLanguage};
use crate::module::Modules;
use crate::project::{Page, Project};
use crate::translation::State;

impl<'a> Index<'a> {
    pub(crate) fn build(
        project: &Project,
        modules: &'a Modules,
        pages: &[Arc<Page>],
        report: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut index = Self::of_names(project, modules, pages);
        let scope = Scope {
            project,
            modules,
            index: &index,
        };
        let referred = referred_ids(project, pages);
        let describe =
            |(page, entry): (&Arc<Page>, &Entry<'_>)| heads(scope, entry, page, &referred);
        let described = parallel::map(pages.iter().zip(&index.entries), describe);
        for (entry, (heads, found)) in index.entries.iter_mut().zip(described) {
            entry.heads = heads;
            report.extend(found);
        }
        index.navigation = Navigation::new(&index, project, report);
        index
    }
}

fn heads(
    scope: Scope<'_>,
    entry: &Entry<'_>,
    page: &Page,
    referred: &HashSet<&str>,
) -> (PerLanguage<Head>, Vec<Diagnostic>) {
    let lookup = Lookup::new(scope);
    let mut report = Vec::new();
    let head = |language| {
        let written_in = shown_language(&lookup, entry, page, language);
        // Errors in the title and the summary are reported when the whole page is resolved.
        let mut resolver = Resolver::new(&lookup, entry, page, language, written_in);
        let document = resolver.document;
        let title = document.title().map(|title| resolver.title(title));
        let language_of = |nodes: &[Node]| match nodes.first().map(|node| &node.kind) {
            Some(Kind::Marked(Marking::Untranslated)) => LanguageId::SOURCE,
            _ => written_in,
        };
        Head {
            title_in: language_of(document.title().unwrap_or_default()),
            summary_in: language_of(&document.phrases.summary),
            title: title
                .unwrap_or_else(|| default_title(&entry.name, scope.project, language).into()),
            summary: resolver.plain_text(&document.phrases.summary),
            picture: picture(&mut resolver, &mut report),
            written_in,
            state: page.editions[language].state,
            anchors: document.anchors.clone(),
            updated: None,
            anchor_texts: anchor_texts(&mut resolver, referred),
        }
    };
    (scope.project.languages.ids().map(head).collect(), report)
}

/// The source stands in for a missing translation, and for a stale one that no longer fits its values.
fn shown_language<'a>(
    lookup: &'a Lookup<'a>,
    entry: &'a Entry<'a>,
    page: &'a Page,
    language: LanguageId,
) -> LanguageId {
    let edition = &page.editions[language];
    let fits_the_values = |document: &'a Document| {
        let resolver = Resolver::new(lookup, entry, page, language, language);
        let parts = document
            .phrases
            .all()
            .into_iter()
            .chain([&*document.body, &*document.footnotes]);
        !parts.flatten().any(|node| resolver.no_longer_fits(node))
    };
    let is_usable = edition
        .translation
        .as_deref()
        .is_some_and(|document| edition.state != State::Stale || fits_the_values(document));
    if is_usable {
        language
    } else {
        LanguageId::SOURCE
    }
}

/// Returns each id that some reference names. Only the headings with these ids need their text kept.
fn referred_ids<'a>(project: &Project, pages: &'a [Arc<Page>]) -> HashSet<&'a str> {
    let in_each_language =
        |page: &'a Arc<Page>| project.languages.ids().map(|id| page.document(id));
    let documents = pages.iter().flat_map(in_each_language);
    documents
        .flat_map(|it| &it.references)
        .map(String::as_str)
        .collect()
}

/// Returns the words of each heading and unnumbered block of the page whose id is `referred` to.
fn anchor_texts(resolver: &mut Resolver<'_>, referred: &HashSet<&str>) -> BTreeMap<String, Title> {
    let mut texts = BTreeMap::new();
    if referred.is_empty() {
        return texts;
    }
    for node in resolver.document.nodes() {
        let (id, words) = match &node.kind {
            Kind::Heading(heading) => (Some(&heading.id), Some(node)),
            Kind::Block(block) => (block.id.as_ref(), node.title()),
            _ => continue,
        };
        if let Some(id) = id.filter(|id| referred.contains(id.as_str())) {
            let text = match (words, &node.kind) {
                (_, Kind::Block(block))
                    if let Some(label) = block.label.as_deref()
                        && (words.is_none() || block.kind.is_numbered() && !label.is_empty()) =>
                {
                    label.trim_end_matches('.').to_owned().into()
                }
                (None, Kind::Block(block)) => {
                    block_name(resolver.text_language(), block.kind, None).into()
                }
                _ => resolver.title(words.map_or(&[], |words| &words.children)),
            };
            texts.insert(id.clone(), text);
        }
    }
    texts
}

/// Returns the first panel of the figure that the page's module names as its `picture`, as SVG.
fn picture(resolver: &mut Resolver<'_>, report: &mut Vec<Diagnostic>) -> Option<String> {
    let module = resolver.citations.module?;
    let (name, span) = module.picture.as_ref()?;
    let cited = resolver
        .citations
        .cited(Citation::Figure, name)
        .transpose()?;
    let figure = cited.and_then(|cited| resolver.drawer(Citation::Figure, name).figure(cited));
    let figure = figure.map_err(|error| error.or_at(&module.source, span.clone()));
    Some(report.keep(figure)??.panels.first()?.svg.to_decoration())
}

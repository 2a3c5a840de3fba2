//! The last stages: each page is resolved and written, and the files are gathered.

use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;

use super::Cache;
use crate::base::dependency::Dependency;
use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::html::{self, File, HtmlPage, Renderer, Theme};
use crate::output::Output;
use crate::output::links::{self, TemplateLinks};
use crate::project::{Page, Project};
use crate::resolve::{self, Attachment, EntryId, Lookup, ResolvedPage, Shown};
use crate::search::PageText;

/// What one page in all its languages, or some other part of the site, adds to the output.
#[derive(Clone, Default)]
pub(crate) struct Rendered {
    files: Vec<File>,
    attachments: Vec<Attachment>,
    shown: Shown,
    links: Vec<TemplateLinks>,
    /// The text to search, by the path of its page.
    texts: Vec<(String, PageText)>,
    report: Vec<Diagnostic>,
    pub dependencies: Vec<Dependency>,
}

/// Whether the text of the pages is wanted, for a site that has search.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Text {
    Kept,
    Dropped,
}

/// Renders the pages in parallel, and returns the results in a fixed order.
pub(super) fn site(
    renderer: &Renderer<'_>,
    pages: Vec<Arc<Page>>,
    text: Text,
    cache: &dyn Cache,
) -> Vec<Rendered> {
    let scope = renderer.scope;
    let is_searched = text == Text::Kept && scope.project.settings.search;
    let cached = |id: EntryId, page: Option<&Page>| {
        let key = page.map_or(&scope.index.entries[id].folder, |page| &page.name);
        cache.rendered(key, &|| entry(renderer, id, page, is_searched))
    };
    let folders = (pages.len()..scope.index.entries.len())
        .into_par_iter()
        .map(|id| cached(id, None));
    // Each page is dropped once it is rendered, which keeps the peak of memory near the size of the output.
    let pages = pages
        .into_par_iter()
        .enumerate()
        .map(|(id, page)| cached(id, Some(&page)));
    let mut rendered: Vec<Rendered> = pages.collect();
    // A folder's list of pages can be long, so it waits for the memory that their trees give back.
    rendered.par_extend(folders);
    let mut shown = Shown::default();
    for part in &mut rendered {
        shown.extend(std::mem::take(&mut part.shown));
    }
    rendered.push(Rendered {
        files: html::facts_files(scope, shown),
        ..Rendered::default()
    });
    rendered.push(root_files(renderer, is_searched));
    rendered
}

/// Renders one entry of the index in every language. A folder without a page of its own has no `page`.
fn entry(renderer: &Renderer<'_>, id: EntryId, page: Option<&Page>, is_searched: bool) -> Rendered {
    let scope = renderer.scope;
    let entry = &scope.index.entries[id];
    let lookup = Lookup::new(scope);
    let entry_renderer = renderer.entry(id);
    let mut rendered = Rendered::default();
    for language in scope.project.languages.ids() {
        let resolved =
            page.map(|page| resolve::page(&lookup, entry, page, language, &mut rendered.report));
        if let Some(html) = entry_renderer.render(language, resolved.as_ref(), &mut rendered.report)
        {
            rendered.add(html, resolved.as_ref(), renderer.theme, is_searched);
        }
        if let Some(page) = resolved {
            rendered.attachments.extend(page.attachments);
            rendered.shown.extend(page.shown);
        }
    }
    if let Some(page) = page {
        for redirect in renderer.redirects(entry, page, &mut rendered.report) {
            rendered.add(redirect, None, renderer.theme, is_searched);
        }
    }
    rendered.dependencies = lookup.into_dependencies();
    let of_page = page.iter().flat_map(|page| &page.dependencies).cloned();
    rendered.dependencies.extend(of_page.chain([
        Dependency::Settings,
        Dependency::Theme,
        Dependency::Entry(entry.folder.clone()),
        Dependency::Navigation(entry.folder.clone()),
    ]));
    rendered
}

fn root_files(renderer: &Renderer<'_>, is_searched: bool) -> Rendered {
    let mut rendered = Rendered::default();
    for page in renderer.root_pages(&mut rendered.report) {
        rendered.add(page, None, renderer.theme, is_searched);
    }
    rendered.files.extend(html::text_files(renderer.scope));
    rendered
}

impl Rendered {
    fn add(
        &mut self,
        html: HtmlPage,
        resolved: Option<&ResolvedPage<'_>>,
        theme: &Theme,
        is_searched: bool,
    ) {
        self.links.push(TemplateLinks::of(&html, theme));
        if is_searched {
            self.texts
                .push((html.file.path.clone(), PageText::of(&html, resolved)));
        }
        self.files.extend(html.style_sheet);
        self.files.push(html.file);
    }

    /// Drops what only a cache needs, which would otherwise be held until the end of a build.
    pub(super) fn without_dependencies(self) -> Self {
        Self {
            dependencies: Vec::new(),
            ..self
        }
    }
}

pub(super) fn assemble(
    project: &Project,
    theme: &Theme,
    static_files: Vec<File>,
    parts: Vec<Rendered>,
    report: &mut Vec<Diagnostic>,
) -> Output {
    let mut output = Output::default();
    let (mut template_links, mut attachments) = (Vec::new(), BTreeSet::new());
    let static_part = Rendered {
        files: static_files,
        ..Rendered::default()
    };
    for part in std::iter::once(static_part).chain(parts) {
        report.extend(part.report);
        attachments.extend(part.attachments);
        template_links.extend(part.links);
        output.texts.extend(part.texts);
        for file in part.files {
            output.add(file, report);
        }
    }
    for Attachment { path, file } in attachments {
        if let Some(contents) = report.keep(project.files.contents(&file)) {
            output.add(File::with_contents(path, contents, &file), report);
        }
    }
    output.check_folders(report);
    // After these errors, a link may be broken only because its target was not made.
    if !report
        .iter()
        .any(|found| matches!(found.0.code, Code::Template | Code::SameUrl))
    {
        let site_path = project.settings.base_url.path();
        links::check(
            &output.files,
            &template_links,
            site_path,
            &theme.templates,
            report,
        );
    }
    output
}

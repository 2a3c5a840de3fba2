//! The last stages: each page is resolved and written, and the files are gathered.

use std::collections::HashSet;
use std::sync::Arc;

use super::Cache;
use crate::base::dependency::Dependency;
use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::base::parallel;
use crate::html::{self, File, HtmlPage, Renderer, Theme};
use crate::output::Output;
use crate::output::links::{self, TemplateLinks};
use crate::project::Page;
use crate::resolve::{self, EntryId, Lookup, Redirect, ResolvedPage, Shown};
use crate::search::PageText;

/// What one page in all its languages, or some other part of the site, adds to the output.
#[derive(Clone, Default)]
pub(crate) struct Rendered {
    files: Vec<File>,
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

/// Renders the pages in parallel, and gathers their files in a fixed order, after the `static_files`.
pub(super) fn site(
    renderer: &Renderer<'_>,
    pages: Vec<Arc<Page>>,
    static_files: Vec<File>,
    text: Text,
    cache: &dyn Cache,
    report: &mut Vec<Diagnostic>,
) -> Output {
    let scope = renderer.scope;
    let is_searched = text == Text::Kept && scope.project.settings.search;
    let mut shown = Shown::default();
    let redirects = resolve::redirects(scope, &pages, &mut shown, report);
    // A page that we make unasked, such as a folder's list of pages, gives way to a static file or a redirect.
    let own_files = static_files.iter().map(|file| &file.path);
    let own_files = own_files.chain(redirects.iter().map(|redirect| &redirect.file));
    let own_files: HashSet<String> = own_files.cloned().collect();
    let is_replaced = |path: &str| own_files.contains(path);

    let cached = |id: EntryId, page: Option<&Page>| {
        let name = &scope.index.entries[id].name;
        cache.rendered(name, &|| entry(renderer, id, page, is_searched))
    };
    let folders = pages.len()..scope.index.entries.len();
    // Each page is dropped once it is rendered, which keeps the peak of memory near the size of the output.
    let mut parts = parallel::map(pages.into_iter().enumerate(), |(id, page)| {
        cached(id, Some(&page))
    });
    // A folder's list of pages can be long, so it waits for the memory that their trees give back.
    parts.extend(parallel::map(folders, |id| {
        cached(id, None).without(is_replaced)
    }));
    parts.push(root_files(renderer, is_searched, is_replaced));
    let render = |it: &Redirect| redirect(renderer, it, is_searched);
    parts.extend(parallel::map(&redirects, render));

    let (mut output, mut links) = (Output::new(redirects), Vec::new());
    output.add_all(static_files, report);
    for part in parts {
        report.extend(part.report);
        shown.extend(part.shown);
        links.extend(part.links);
        output.texts.extend(part.texts);
        output.add_all(part.files, report);
    }
    output.add_all(html::facts_files(scope, shown.modules), report);
    for (address, file) in shown.attachments {
        if let Some(contents) = report.keep(scope.project.files.contents(&file)) {
            output.add(File::with_contents(address, contents, &file), report);
        }
    }
    output.add_all(html::llms_files(scope, &output.files), report);
    check(&output, &links, renderer, report);
    output
}

/// Checks the paths of the files, and the links that the templates wrote.
fn check(
    output: &Output,
    links: &[TemplateLinks],
    renderer: &Renderer<'_>,
    report: &mut Vec<Diagnostic>,
) {
    output.check_folders(report);
    // After these errors, a link may be broken only because its target was not made.
    let hides_files = |found: &Diagnostic| matches!(found.0.code, Code::Template | Code::SameUrl);
    if !report.iter().any(hides_files) {
        let site_path = renderer.scope.project.settings.base_url.path();
        let templates = &renderer.theme.templates;
        links::check(&output.files, links, site_path, templates, report);
    }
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
            rendered.shown.extend(page.shown);
        }
    }
    rendered.dependencies = lookup.into_dependencies();
    let of_page = page.iter().flat_map(|page| &page.dependencies).cloned();
    rendered.dependencies.extend(of_page.chain([
        Dependency::Settings,
        Dependency::Theme,
        Dependency::Entry(entry.name.clone()),
        Dependency::Navigation(entry.name.clone()),
    ]));
    rendered
}

fn redirect(renderer: &Renderer<'_>, redirect: &Redirect, is_searched: bool) -> Rendered {
    let mut rendered = Rendered::default();
    if let Some(page) = rendered.report.keep(renderer.redirect(redirect)) {
        rendered.add(page, None, renderer.theme, is_searched);
    }
    rendered
}

fn root_files(
    renderer: &Renderer<'_>,
    is_searched: bool,
    is_replaced: impl Fn(&str) -> bool,
) -> Rendered {
    let mut rendered = Rendered::default();
    for page in renderer.root_pages(&mut rendered.report) {
        rendered.add(page, None, renderer.theme, is_searched);
    }
    rendered
        .files
        .extend(html::text_files(renderer.scope, &is_replaced));
    rendered.without(is_replaced)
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
        let text = is_searched.then(|| PageText::of(&html, resolved));
        self.texts
            .push((html.file.path.clone(), text.unwrap_or_default()));
        self.files.extend(html.style_sheet);
        self.files.extend(html.copy);
        self.files.push(html.file);
    }

    fn without(mut self, is_replaced: impl Fn(&str) -> bool) -> Self {
        self.files.retain(|file| !is_replaced(&file.path));
        self.links.retain(|links| !is_replaced(&links.page));
        self.texts.retain(|(path, _)| !is_replaced(path));
        self
    }

    /// Drops what only a cache needs, which would otherwise be held until the end of a build.
    pub(super) fn without_dependencies(self) -> Self {
        Self {
            dependencies: Vec::new(),
            ..self
        }
    }
}
